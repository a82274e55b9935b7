"""From puzzles to a file: what a format cannot hold, and writing without losing the old file."""
