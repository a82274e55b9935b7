"""What goes wrong in a parse, placed by offset. The reader adds the file, line and column."""

from typing import Any, NamedTuple

from pzlgrammar import limits


class Word(str):
    """A token. It has the two attributes of `lark.Token` that transformers use, and costs less."""

    __slots__ = ("start_pos", "type")
    type: str
    start_pos: int


class Fault(Exception):
    """Text that is not the format. Without a place, it is where the puzzle starts."""

    def __init__(
        self, code: str, message: str, at: int | Word | None = None, hint: str | None = None
    ) -> None:
        self.code = code
        self.message = message
        self.at = at.start_pos if isinstance(at, str) else at
        self.hint = hint


class Stop(NamedTuple):
    """Where the parser could go no further."""

    text: str
    start: int
    at: int
    expected: frozenset[str]
    built: list[Any]

    @property
    def found(self) -> str:
        return self.text[self.at : self.at + 1]

    @property
    def line_start(self) -> int:
        return self.text.rfind("\n", 0, self.at) + 1


def too_long(at: int | None = None) -> Fault:
    size = f"{limits.PUZZLE_TEXT // limits.MIB} MiB"
    return Fault("limit", f"one puzzle's text is past the limit of {size}", at)


def too_wide(what: str, at: int | Word | None = None) -> Fault:
    return Fault("limit", f"{what} is past the limit of {limits.SIDE} cells a side", at)


def too_many_parts(most: int, at: int) -> Fault:
    size_limits = f"{limits.SIDE} cells a side and {most:,} rows, fields or other tokens"
    return Fault("limit", f"this puzzle is past the limits of {size_limits}", at)


def too_deep(at: int | None = None) -> Fault:
    return Fault("limit", f"nesting is past the limit of {limits.NESTING} levels", at)


def number(digits: str, at: Word | None = None) -> int:
    """Convert a token, unless it has so many digits that converting it would take long."""
    if len(digits.lstrip("-")) > limits.DIGITS:
        place = at or getattr(digits, "start_pos", None)
        raise Fault("limit", f"a number is past the limit of {limits.DIGITS} digits", place)
    return int(digits)
