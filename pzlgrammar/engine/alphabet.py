"""Translating the characters of a token by what the grammar says of each."""

from collections.abc import Callable


class Alphabet(dict[int, str | None]):
    """A table for `str.translate` that asks about each character once, whatever its script."""

    def __init__(self, meaning: Callable[[str], str | None]) -> None:
        self._meaning = meaning

    def __missing__(self, code: int) -> str | None:
        return self.setdefault(code, self._meaning(chr(code)))
