"""The public functions that write."""

import os
from collections.abc import Iterable, Iterator
from typing import Literal

from pzlgrammar.api import table
from pzlgrammar.api.files import Writable, replace_file, write_to
from pzlgrammar.api.session import File, Notation, notation_in
from pzlgrammar.engine import Job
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
    return "".join(_text(job_for(puzzle_or_iterable, format, layout, "", notation_in(notation))))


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
        job = job_for(puzzle_or_iterable, format, layout, os.fspath(destination), grammar)
        replace_file(destination, _text(job))
    elif hasattr(destination, "write"):
        write_to(destination, _text(job_for(puzzle_or_iterable, format, layout, "", grammar)))
    else:
        raise TypeError(f"expected a path or an open file, not {type(destination).__name__}")


def job_for(
    subject: Puzzle | Iterable[Puzzle],
    format: str | None,
    layout: str | None,
    path: str = "",
    notation: Notation | None = None,
) -> Job:
    """The extension of the path stands in for a format or a layout that is not named."""
    if notation:
        game = table.named(format) if format else None
        return Job(subject, game, layout, table.FORMATS, lambda own: for_writing(own, *notation))
    named = table.by_extension(path) if format is None else table.named(format)
    job = Job(subject, named, layout, table.FORMATS)
    job.implied_layout = job.format.extensions.get(table.extension(path))
    return job


def _text(job: Job) -> Iterator[str]:
    """The warning comes before a file is replaced, so that as an error it keeps the old one."""
    yield from job.text()
    if warning := job.warning:
        warn(warning)
