"""Drafts a notation from one file, by trying.

`shapes` cut a line into fields, and `layouts` finds the lines that are rows. `numbers`, `kakuro`,
`sokoban` and `lists` guess what the fields mean, and `surroundings` what the other lines do.
`search` takes the likeliest guess whose puzzles are sound, and `notation` writes it down.
"""
