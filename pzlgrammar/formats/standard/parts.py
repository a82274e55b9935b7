"""The parts of a text that have standard names, and the numbers that they hold."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from pzlgrammar import limits
from pzlgrammar.engine import Fault
from pzlgrammar.formats.standard.names import ALL_CELLS, ROWS, SUMS
from pzlgrammar.words import quoted

#: The name of a token that no standard name has taken yet. Its value is the token.
TEXT = "<text>"
#: The name of a rule that is no standard one and kept nothing. Its value is the rule's name.
NOTHING = "<nothing>"
_DECIMAL = re.compile("[0-9]+").fullmatch
_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
_IN_CELLS = ALL_CELLS | {*SUMS, "length"}


class Part(NamedTuple):
    name: str
    #: The parts that a container holds, or else text.
    value: Any
    start: int
    end: int
    #: The rule that it stands in.
    rule: str = ""
    #: The row and the column of a cell that is listed by its position.
    position: tuple[int, int] | None = None
    #: Whether its text is of several tokens, with other text between them.
    has_gaps: bool = False


class Misplaced(Exception):
    """The grammar puts a part where it has no meaning, so it would be lost."""

    def __init__(self, part: Part, within: str) -> None:
        self.part, self.within = part, within


def cell_count(parts: Sequence[Part]) -> int:
    in_rows = sum(cell_count(part.value) for part in parts if part.name in ROWS)
    return in_rows + sum(part.name in ALL_CELLS for part in parts)


def is_number(part: Part) -> bool:
    return bool(_DECIMAL(part.value.strip()))


def number_in(part: Part) -> int:
    if part.has_gaps:
        message = f"the digits of this `{part.name}` stand apart, so they may be several numbers"
        hint = "make a number one terminal, such as /[0-9]+/, inside which nothing is ignored"
        raise Fault("bad-cell" if part.name in _IN_CELLS else "bad-size", message, part.start, hint)
    if not _DECIMAL(text := part.value.strip()):
        wanted = "a number or a letter" if part.name.startswith("clue") else "a number"
        message = f"found {quoted(text)} as `{part.name}`, expected {wanted}"
        hint = f"if the rest is punctuation, put it outside the rule `{part.name}`"
        code = "bad-cell" if part.name in _IN_CELLS else "bad-size"
        raise Fault(code, message, part.start, hint if re.search("[0-9]", text) else None)
    if len(text) > limits.DIGITS:
        raise Fault.limit("a number", f"{limits.DIGITS} digits", part.start)
    return int(text)


def clue_in(cell: Part) -> int:
    """0 for an empty cell."""
    if cell.name == "empty":
        return 0
    letter = cell.value.strip().upper()
    number = (
        _LETTERS.index(letter) + 10 if len(letter) == 1 and letter in _LETTERS else number_in(cell)
    )
    return number + 1 if cell.name == "clue_from_0" else number
