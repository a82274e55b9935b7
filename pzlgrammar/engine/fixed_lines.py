"""The simplest `UnitPattern`: a line of so many characters from one set.

Byte operations check a whole block of those several times as fast as a regular expression.
"""

import re
from collections.abc import Iterator, Sequence
from typing import Any

# What `UnitPattern` makes of one terminal such as `CELL~81 "\n"`: (?P<_0>(?>(?:cell){81}\n))
_REPEATS_IN_A_LINE = re.compile(
    r"\(\?P<_0>\(\?>\(\?:(?P<cell>.*)\)\{(?P<length>[0-9]+)\}\\\n\)\)"
).fullmatch
# With a lookahead, an atomic group or an anchor, a character's neighbours could matter.
_SEES_ITS_NEIGHBOURS = re.compile(r"\(\?[=!>]|\\[bBZ]|(?<!\\)\$").search
_LINE_FEED = ord("\n")


class FixedLines(Sequence[str]):
    """Lines of one length, cut from their text only when they are asked for."""

    def __init__(self, text: str, width: int) -> None:
        self.text, self._starts = text, range(0, len(text), width)

    def __len__(self) -> int:
        return len(self._starts)

    def __iter__(self) -> Iterator[str]:
        return (self.text[at : at + self._starts.step] for at in self._starts)

    def __getitem__(self, key: Any) -> Any:
        at, width = self._starts[key], self._starts.step
        if isinstance(at, range):
            return FixedLines(self.text[at.start : at.stop], width)
        return self.text[at : at + width]


class FixedLinePattern:
    def __init__(self, characters: bytes, length: int) -> None:
        # The table turns each of the characters into "c", so that all sound lines look alike.
        self._line = b"c" * length + b"\n"
        self._table = bytearray(b"?" * 256)
        self._table[_LINE_FEED] = _LINE_FEED
        for code in characters:
            self._table[code] = ord("c")

    @classmethod
    def of(cls, regex: str) -> "FixedLinePattern | None":
        """None unless the regular expression is that simple."""
        match = _REPEATS_IN_A_LINE(regex)
        if not match or _SEES_ITS_NEIGHBOURS(cell := match["cell"]):
            return None
        try:
            is_cell = re.compile(cell).fullmatch
            re.compile(f"(?<={cell})")  # which fails unless all choices are of one width
        except re.error:
            return None
        characters = bytes(code for code in range(128) if is_cell(chr(code)))
        if not characters or _LINE_FEED in characters:
            return None
        return cls(characters, int(match["length"]))

    def lines(self, text: str) -> FixedLines | None:
        """All of a text, if it is only such lines."""
        if not text.isascii():
            return None
        is_all = text.encode().translate(self._table) == self._line * (len(text) // len(self._line))
        return FixedLines(text, len(self._line)) if is_all else None


def size_of(texts: Sequence[str]) -> int:
    return len(texts.text) if isinstance(texts, FixedLines) else sum(map(len, texts))
