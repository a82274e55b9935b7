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
    "sudoku": _NUMBERS,
    "kakuro": ("open", "blank", "sums"),
    "sokoban": tuple(SQUARES),
    "bridges": _NUMBERS,
    "shikaku": _NUMBERS,
}
SUMS = ("down", "across")
HEADERS = ("title", "height", "width")
#: The names that hold other names. The rest hold text.
CONTAINERS = ("puzzle", "row", "sums")


def of_game(game: str) -> tuple[str, ...]:
    return ("puzzle", "row", *HEADERS, *CELLS[game], *SUMS * (game == "kakuro"))


def nearest(name: str, choices: Collection[str]) -> str | None:
    """The name that this one may be a misspelling of."""
    swapped = [choice for choice in choices if sorted(choice) == sorted(name)]
    return next(iter(swapped + get_close_matches(name, choices, 1, 0.75)), None)
