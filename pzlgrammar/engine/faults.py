"""What goes wrong in a text, placed by offset. The window adds the file, line and column."""

from typing import TYPE_CHECKING

import lark

from pzlgrammar import limits

if TYPE_CHECKING:

    class Token(lark.Token):
        """A token that comes from a parse always has its place."""

        start_pos: int
        end_pos: int
        line: int
        column: int
else:
    Token = lark.Token

Place = int | Token | None


class Fault(Exception):
    """Text that is not the format.

    `at` is an offset into the text in which it was found. Whoever cut that text out of a longer
    one adds its start with `moved`, until the offset counts from the window's place.
    """

    def __init__(self, code: str, message: str, at: Place = None, hint: str | None = None) -> None:
        self.code = code
        self.message = message
        self.at = at.start_pos if isinstance(at, Token) else at or 0
        self.hint = hint

    def moved(self, offset: int) -> "Fault":
        return Fault(self.code, self.message, self.at + offset, self.hint)

    def with_hint(self, hint: str) -> "Fault":
        """A copy with one more line of hint."""
        return Fault(
            self.code, self.message, self.at, f"{self.hint}\n{hint}" if self.hint else hint
        )

    @classmethod
    def other_game(cls, found: str, wanted: str | None) -> "Fault":
        return cls("other-game", f"this is a {found} puzzle, not {wanted}")

    @classmethod
    def limit(cls, what: str, limit: str, at: Place = None) -> "Fault":
        return cls("limit", f"{what} is past the limit of {limit}", at)

    @classmethod
    def too_long(cls, at: Place = None) -> "Fault":
        return cls.limit("one puzzle's text", f"{limits.PUZZLE_TEXT // limits.MIB} MiB", at)

    @classmethod
    def too_wide(cls, what: str, at: Place = None) -> "Fault":
        return cls.limit(what, f"{limits.SIDE} cells a side", at)

    @classmethod
    def too_deep(cls, at: Place = None) -> "Fault":
        return cls.limit("nesting", f"{limits.NESTING} levels", at)

    @classmethod
    def too_many_parts(cls, most: int) -> "Fault":
        size_limits = f"{limits.SIDE} cells a side and {most:,} rows, fields or other tokens"
        return cls("limit", f"this puzzle is past the limits of {size_limits}")


def number(token: Token) -> int:
    """Convert a token, unless it has so many digits that converting it would take long."""
    if len(token.lstrip("-")) > limits.DIGITS:
        raise Fault.limit("a number", f"{limits.DIGITS} digits", token)
    return int(token)
