"""Which names there are, and what to tell someone who has used a wrong one."""

from collections.abc import Collection
from difflib import get_close_matches

SQUARES = {
    "wall": "#",
    "floor": " ",
    "goal": ".",
    "box": "$",
    "box_on_goal": "*",
    "player": "@",
    "player_on_goal": "+",
}
_NUMBERS = ("clue", "empty")
#: By game, the names of its cells.
CELLS = {
    "sudoku": (*_NUMBERS, "clue_from_0"),
    "kakuro": ("open", "blank", "sums"),
    "sokoban": tuple(SQUARES),
    "bridges": _NUMBERS,
    "shikaku": _NUMBERS,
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
#: Grammars from before these names had a meaning may use them as plain rules.
LATER = ("short_row", "clue_from_0", *BOXES, "solution", *POSITIONS, "count", "length")
_OWN = {"sudoku": BOXES, "kakuro": (*SUMS, "length"), "scrabbler": ("rack", "score")}


def of_game(game: str) -> tuple[str, ...]:
    """But for the notes. Any game knows `solution`, if only to refuse it."""
    shared = ("puzzle", *ROWS, "title", "height", "width")
    return (*shared, *CELLS[game], *_OWN.get(game, ()), "solution", *POSITIONS, "count")


def is_note(name: str) -> bool:
    return name.startswith(NOTE) and name != NOTE


def is_later(name: str) -> bool:
    return name in LATER or is_note(name)


def is_header(name: str) -> bool:
    """Whether it may also stand in front of the first puzzle, and is then about the whole file."""
    return name == "title" or name in SIZES or is_note(name)


def without_file(name: str) -> str:
    """Lark puts the name of its file in front of what is imported."""
    name = str(name)  # Lark gives a rule's name as a token, which is slow to compare
    return name if name.startswith("_") else name.rpartition("__")[2]


def nearest(name: str, choices: Collection[str]) -> str | None:
    """The name that this one may be a misspelling of."""
    swapped = [choice for choice in choices if sorted(choice) == sorted(name)]
    return next(iter(swapped + get_close_matches(name, choices, 1, 0.75)), None)
