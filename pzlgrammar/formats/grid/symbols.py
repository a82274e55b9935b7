"""The characters of the grid grammars, for the patterns that only guess what a line is."""

#: Each of these is a placeholder of `FromGrammar`, for the grammar `grid`.
CELL = "<NUMBER EMPTY PACKED_EMPTY>"
PACKED_CELL = "<PACKED_CLUE PACKED_EMPTY>"
#: With those of a kakuro, in both of its grammars. A comma may also part two cells, so it is none.
ANY_CELL = (
    f"{CELL}<grid_kakuro.OPEN grid_kakuro._BACKSLASH>"
    "<puzzlekit.OPEN puzzlekit.BLANK puzzlekit._BETWEEN_SUMS except ,>"
)
