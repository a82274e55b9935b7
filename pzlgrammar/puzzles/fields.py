"""Checks on the values that constructors are given."""

import operator
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, TypeVar

from pzlgrammar import limits
from pzlgrammar.errors import PuzzleError
from pzlgrammar.puzzles.grid import Grid
from pzlgrammar.words import quoted

Item = TypeVar("Item")
Rows = Iterable[Iterable[int]]

LARGEST: int = 10**limits.DIGITS - 1


class TooLarge(PuzzleError):
    """A value is past one of the limits. Readers report it with the code `limit`."""


class Metadata(Mapping[str, str]):
    """An immutable map of lower-case keys to text. A repeated key's values are joined."""

    __slots__ = ("_items",)

    def __init__(self, pairs: Iterable[tuple[str, str]] = ()) -> None:
        values: dict[str, list[str]] = {}
        for key, value in pairs:
            values.setdefault(key.lower(), []).append(str(value))
        self._items = {key: "\n".join(lines) for key, lines in values.items()}

    def __getitem__(self, key: str) -> str:
        return self._items[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._items)

    def __len__(self) -> int:
        return len(self._items)

    def __or__(self, other: Mapping[str, str]) -> "Metadata":
        """As for a dict: the other's values win."""
        if not isinstance(other, Mapping):
            return NotImplemented
        return Metadata({**self, **metadata(other)}.items())

    def __ror__(self, other: Mapping[str, str]) -> "Metadata":
        if not isinstance(other, Mapping):
            return NotImplemented
        return metadata(other) | self

    def __hash__(self) -> int:
        return hash(frozenset(self._items.items()))

    def __repr__(self) -> str:
        return repr(self._items)

    def __reduce__(self) -> tuple[Any, ...]:
        return Metadata, (list(self._items.items()),)


NO_METADATA = Metadata()


def metadata(value: object) -> Metadata:
    if value is None:
        return NO_METADATA
    if not isinstance(value, Mapping):
        raise _wrong("metadata", "a mapping of strings to strings", value)
    return Metadata(
        (text("a metadata key", key), text("a metadata value", item)) for key, item in value.items()
    )


def title(value: object) -> str | None:
    return None if value is None else text("title", value)


def text(name: str, value: object, alphabet: str | None = None) -> str:
    if not isinstance(value, str):
        raise _wrong(name, "a string", value)
    if alphabet is not None and (stray := value.lstrip(alphabet)):
        raise PuzzleError(f"{name} cannot hold {quoted(stray[0])}")
    return str(value)


def integer(name: str, value: Any, low: int = -LARGEST, high: int = LARGEST) -> int:
    try:
        number = operator.index(value)
    except TypeError:
        raise _wrong(name, "a whole number", value) from None
    if isinstance(value, bool):
        raise _wrong(name, "a whole number", value)
    if abs(number) > LARGEST:
        raise TooLarge(f"{name} is past the limit of {limits.DIGITS} digits")
    if not low <= number <= high:
        span = f"{low} or more" if high == LARGEST else f"from {low} to {high}"
        raise PuzzleError(f"{name} must be {span}, not {number}")
    return number


def sequence(name: str, value: object, length: int | None = None) -> list[Any]:
    if isinstance(value, Mapping | str) or not isinstance(value, Iterable):
        raise _wrong(name, "a list", value)
    items = list(value)
    if length is not None and len(items) != length:
        raise PuzzleError(f"{name} must have {length} items, not {len(items)}")
    return items


def record(name: str, value: object, required: set[str], optional: set[str]) -> Mapping[str, Any]:
    if not isinstance(value, Mapping):
        raise _wrong(name, "a mapping", value)
    if missing := required - set(value):
        raise PuzzleError(f"{name} lacks the field {quoted(min(missing))}")
    if unknown := set(value) - required - optional:
        raise PuzzleError(f"{name} has no field {quoted(min(map(str, unknown)))}")
    return value


def parts(name: str, value: object, names: tuple[str, ...]) -> list[Any]:
    """The fields of a named tuple, given by name or in order."""
    if isinstance(value, Mapping):
        return list(map(record(name, value, set(names), set()).get, names))
    return sequence(name, value, len(names))


def digits_for(cells: Grid[Any], solution: object) -> Grid[int] | None:
    if solution is None:
        return None
    digits = number_grid("solution", solution, 9)
    if (digits.height, digits.width) != (cells.height, cells.width):
        sizes = f"{cells.width} by {cells.height}, not {digits.width} by {digits.height}"
        raise PuzzleError(f"solution must be {sizes}")
    return digits


def lines(name: str, value: object, alphabet: str) -> list[str]:
    """Rows given as strings, or as lists of characters."""
    label = f"a row of {name}"
    joined = (
        row if isinstance(row, str) else "".join(text(label, c) for c in sequence(label, row))
        for row in sequence(name, value)
    )
    return [text(label, row, alphabet) for row in joined]


def grid(name: str, value: object, cell: Callable[[Any], Item]) -> Grid[Item]:
    rows = [sequence(f"a row of {name}", row) for row in sequence(name, value)]
    within_side_limit(len(rows), max(map(len, rows), default=0))
    return Grid(map(cell, row) for row in rows)


def number_grid(name: str, value: object, high: int = LARGEST, side: int = 0) -> Grid[int]:
    label = f"each number in {name}"
    numbers = grid(name, value, lambda cell: integer(label, cell, 0, high))
    if side:
        square(name, numbers, side)
    return numbers


def square(name: str, cells: Grid[Any], side: int) -> None:
    if (cells.height, cells.width) != (side, side):
        raise PuzzleError(f"{name} must be {side} by {side}, not {cells.width} by {cells.height}")


def within_side_limit(height: int, width: int) -> None:
    if max(height, width) > limits.SIDE:
        raise TooLarge(
            f"a grid of {width:,} by {height:,} is past the limit of {limits.SIDE} cells a side"
        )


def _wrong(name: str, wanted: str, value: object) -> PuzzleError:
    found = quoted(value) if isinstance(value, str) else type(value).__name__
    return PuzzleError(f"{name} must be {wanted}, not {found}")
