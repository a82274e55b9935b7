"""The public functions that write."""

import os
from collections.abc import Iterable, Iterator
from typing import Literal

from pzlgrammar.api import table
from pzlgrammar.api.files import Writable, replace_file, write_to
from pzlgrammar.api.session import File, Notation, notation_in
from pzlgrammar.engine import Export
from pzlgrammar.errors import warn
from pzlgrammar.formats.notation import for_writing
from pzlgrammar.puzzles import Puzzle

#: The formats that can be written, so that a type checker finds a misspelt one.
FormatName = Literal[
    "sudoku", "kakuro", "sumpuzzle", "sokoban", "scrabbler", "bridges", "shikaku", "json", "csv",
    "slc", "opensudoku", "puzzlink", "tatham", "cgp", "ipuz", "grid", "pzprv3", "svg",
]  # fmt: skip


def dumps(
    puzzle_or_iterable: Puzzle | Iterable[Puzzle],
    format: FormatName | None = None,
    *,
    layout: str | None = None,
    notation: File | None = None,
) -> str:
    """Write one puzzle or several as text, by default as their pzl program loads them."""
    return "".join(_text(export_of(puzzle_or_iterable, format, layout, "", notation_in(notation))))


def dump(
    puzzle_or_iterable: Puzzle | Iterable[Puzzle],
    destination: str | os.PathLike[str] | Writable,
    format: FormatName | None = None,
    *,
    layout: str | None = None,
    notation: File | None = None,
) -> None:
    """Write to an open file, or replace a path atomically. Its extension can name the format."""
    grammar = notation_in(notation)
    if isinstance(destination, str | os.PathLike):
        export = export_of(puzzle_or_iterable, format, layout, os.fspath(destination), grammar)
        replace_file(destination, _text(export))
    elif hasattr(destination, "write"):
        write_to(destination, _text(export_of(puzzle_or_iterable, format, layout, "", grammar)))
    else:
        raise TypeError(f"expected a path or an open file, not {type(destination).__name__}")


def export_of(
    subject: Puzzle | Iterable[Puzzle],
    format: str | None,
    layout: str | None,
    path: str = "",
    notation: Notation | None = None,
) -> Export:
    """The extension of the path stands in for a format or a layout that is not named."""
    if notation:
        game = table.named(format) if format else None
        return Export(subject, game, layout, table.FORMATS, lambda own: for_writing(own, *notation))
    named = table.by_extension(path) if format is None else table.named(format)
    export = Export(subject, named, layout, table.FORMATS)
    export.implied_layout = export.format.extensions.get(table.extension(path))
    return export


def _text(export: Export) -> Iterator[str]:
    """The warning comes before a file is replaced, so that as an error it keeps the old one."""
    yield from export.text()
    if warning := export.warning:
        warn(warning)
