"""Puzzles as pictures: text for a terminal, and SVG for a page."""
