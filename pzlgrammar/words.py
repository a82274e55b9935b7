"""Small helpers for text that people read."""

import unicodedata
from collections.abc import Collection, Iterable

_CHARACTER_NAMES = {" ": "a space", "\t": "a tab", "\n": "the end of the line"}


def printable(text: str) -> str:
    """Escape whatever could move a terminal's cursor or reorder its text."""
    if text.isprintable():
        return text
    return "".join(
        char if char.isprintable() or unicodedata.category(char) == "Zs" else ascii(char)[1:-1]
        for char in text
    )


def display_width(text: str) -> int:
    return sum(
        0 if unicodedata.combining(char) else 1 + (unicodedata.east_asian_width(char) in "WF")
        for char in text
    )


def character(char: str) -> str:
    """Name a character so that look-alikes and invisible ones can be told apart."""
    if char in _CHARACTER_NAMES:
        return _CHARACTER_NAMES[char]
    if char.isascii() and char.isprintable():
        return quoted(char)
    name = unicodedata.name(char, "a control character").lower()
    return f"{quoted(char)} (U+{ord(char):04X}, {name})"


def quoted(text: str) -> str:
    """Quote a piece of a file, which may be of any length."""
    text = printable(text if len(text) <= 30 else text[:27] + "...")
    return f'"{text}"' if "'" in text else f"'{text}'"


def count(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listed(items: Iterable[str], conjunction: str = "and") -> str:
    *others, last = items
    return f"{', '.join(others)} {conjunction} {last}" if others else last


def cell_name(position: tuple[int, int]) -> str:
    """Name a cell as solvers do, counting from 1: r3c5."""
    return f"r{position[0] + 1}c{position[1] + 1}"


def nearest(name: str, choices: Collection[str]) -> str | None:
    """The name that this one may be a misspelling of."""
    from difflib import get_close_matches  # it is slow to import

    same_letters = [c for c in choices if sorted(c.lower()) == sorted(name.lower())]
    return next(iter(same_letters + get_close_matches(name, choices, 1, 0.75)), None)
