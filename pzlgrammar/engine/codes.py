"""The codes that belong to no one format. Tests hold all codes to the cases."""

ERRORS = {
    "empty": "The file holds no puzzle.",
    "binary": "The file is not text.",
    "encoding": "The bytes are not valid in the encoding that was named or marked.",
    "compression": "A gzip file is damaged or cut short.",
    "limit": "Something is past one of the limits. The message names it.",
    "unknown-format": "No format was named, and the text resembles none.",
    "ambiguous-format": "No format was named, and `check()` does not single one out.",
    "other-game": "The puzzle is of another game than was named, or than its file's first.",
    "several-puzzles": "`load` or `loads` found a second puzzle.",
    "not-pzl": "In strict mode: a format, or a line, that pzl does not load.",
}
#: What only a notation gives.
OF_NOTATIONS = {
    "bad-position": "A position is off the grid, or is given twice.",
    "unnamed-text": "Text that is a choice beside cells gives no cell.",
    "empty-field": "An empty field between a row's separators gives no cell.",
    "other-shape": "Lines of equal length are cut into another shape.",
    "joined-cells": "One `sums` or `clue` seems to be several cells.",
    "zero-clue": "A puzzle has both `empty` and a `clue` of 0, which is empty too.",
    "lost-digits": "The `open` cells hold differing digits.",
    "ignored-line-end": "`%ignore` takes the line end of a row or a puzzle.",
    "joined-puzzles": "A `title` or a blank line seems to part one puzzle's cells.",
    "split-puzzle": "A comment that `%ignore` takes seems to cut one puzzle in two.",
    "misread-comment": "`%ignore` takes too much or too little around a comment.",
}
WARNINGS = {
    "guessed-encoding": "A line is not UTF-8, and was read as Windows-1252. Given once a file.",
    "hidden-data": "Beside a sound puzzle, a title or a note has the look of puzzle data.",
    "left-out": "A writer left out what its format cannot hold. The message names it.",
}
#: Codes that mean the same in every format that gives them.
SHARED = {
    "editor-mark": "In strict mode: a byte-order mark, a lone carriage return or a Ctrl-Z.",
    "unexpected-character": "A character that cannot stand where it does.",
    "unexpected-end": "The file ends before the puzzle does.",
    "blank-line": "A blank line where the format takes none.",
    "extra-line": "A line after the end of the puzzle.",
    "row-length": "A row has too many or too few cells.",
    "row-count": "A grid has too many or too few rows.",
    "cell-count": "A grid has too many or too few cells.",
    "bad-cell": "A cell holds what its game or size does not allow.",
    "hidden-data": "A note has the look of puzzle data, so a puzzle would be lost in it.",
    "bad-size": "No such puzzle can have the stated size.",
    "unsupported": "The puzzle has something that the objects cannot hold. The message names it.",
}
NOT_KEPT = {"not-kept": "The file has moves or an answer that the puzzle has no place for."}
LATE_NOTE = {"late-note": "A note on several puzzles comes after the first, too late to be kept."}
