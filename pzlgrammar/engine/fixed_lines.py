"""The simplest `UnitPattern`: a line of so many characters from one set.

Byte operations check a whole block of those several times as fast as a regular expression.
"""

import re
from collections.abc import Iterator, Sequence
from typing import Any

# A regular expression for so many repeats of one pattern, and a line feed.
_REPEATS_IN_A_LINE = re.compile(r"\(\?P<_0>\(\?>\(\?:(.*)\)\{([0-9]+)\}\\\n\)\)").fullmatch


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
        self._line = b"c" * length + b"\n"
        table = (b"\n" if c == 10 else b"c" if c in characters else b"?" for c in range(256))
        self._table = b"".join(table)

    @classmethod
    def of(cls, regex: str) -> "FixedLinePattern | None":
        """None unless the regular expression is that simple."""
        if not (match := _REPEATS_IN_A_LINE(regex)) or re.search(
            r"\(\?[=!>]|\\[bBZ]|(?<!\\)\$", match[1]
        ):
            return None
        try:
            is_one = re.compile(match[1]).fullmatch
            re.compile(f"(?<={match[1]})")  # which fails unless all choices are of one width
        except re.error:
            return None
        characters = bytes(code for code in range(128) if is_one(chr(code)))
        return cls(characters, int(match[2])) if characters and 10 not in characters else None

    def lines(self, text: str) -> FixedLines | None:
        """All of a text, if it is only such lines."""
        if not text.isascii():
            return None
        is_all = text.encode().translate(self._table) == self._line * (len(text) // len(self._line))
        return FixedLines(text, len(self._line)) if is_all else None


def size_of(texts: Sequence[str]) -> int:
    return len(texts.text) if isinstance(texts, FixedLines) else sum(map(len, texts))
