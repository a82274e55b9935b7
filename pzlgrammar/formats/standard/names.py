"""Which names there are."""

SQUARES = {
    "wall": "#",
    "floor": " ",
    "goal": ".",
    "box": "$",
    "box_on_goal": "*",
    "player": "@",
    "player_on_goal": "+",
}
_NUMBER_CELLS = ("clue", "empty")
#: By game, the names of its cells.
CELLS = {
    "sudoku": (*_NUMBER_CELLS, "clue_from_0"),
    "kakuro": ("open", "blank", "sums", "digit"),
    "sokoban": tuple(SQUARES),
    "bridges": _NUMBER_CELLS,
    "shikaku": _NUMBER_CELLS,
    "scrabbler": ("tile", "empty"),
}
ALL_CELLS = frozenset(name for names in CELLS.values() for name in names)
#: By game, the cell that fills up a short row.
FILLERS = dict.fromkeys(CELLS, "empty") | {"kakuro": "blank", "sokoban": "floor"}
SUMS = ("down", "across")
ROWS = ("row", "short_row")
BOXES = ("box_width", "box_height")
SIZES = ("height", "width", *BOXES)
COLUMNS, LINES = ("x", "x_from_1"), ("y", "y_from_1")
POSITIONS = (*COLUMNS, *LINES)
#: The start of a note's name. The rest is its key.
NOTE = "note_"
#: The names that hold other names. The rest hold text.
CONTAINERS = ("puzzle", *ROWS, "sums")
#: The names whose text is a number. A clue may be a letter too.
NUMBERS = (*SIZES, *SUMS, *POSITIONS, "count", "length", "digit", "score")
CLUES = ("clue", "clue_from_0")
_OWN = {"sudoku": BOXES, "kakuro": (*SUMS, "length"), "scrabbler": ("rack", "score")}


def of_game(game: str) -> tuple[str, ...]:
    """But for the notes. Any game knows `solution`, if only to refuse it."""
    shared = ("puzzle", *ROWS, "title", "height", "width")
    return (*shared, *CELLS[game], *_OWN.get(game, ()), "solution", *POSITIONS, "count")


def is_note(name: str) -> bool:
    return name.startswith(NOTE) and name != NOTE


def is_standard(name: str) -> bool:
    """In any game."""
    return is_note(name) or any(name in of_game(game) for game in CELLS)


def is_header(name: str) -> bool:
    """Whether it may also stand in front of the first puzzle, and is then about the whole file."""
    return name == "title" or name in SIZES or is_note(name)
