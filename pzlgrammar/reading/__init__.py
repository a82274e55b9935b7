"""From a file to puzzles: decoding, streaming, detection, and errors with their places."""
