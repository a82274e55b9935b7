"""The public functions that write."""

import os
import warnings
from collections.abc import Iterable
from typing import IO

from pzlgrammar import formats
from pzlgrammar.puzzles.base import Puzzle
from pzlgrammar.writing.files import replace_file, write_to
from pzlgrammar.writing.job import Job


def dumps(
    puzzle_or_iterable: Puzzle | Iterable[Puzzle],
    format: str | None = None,
    *,
    layout: str | None = None,
) -> str:
    """Write one puzzle or several as text, by default as their pzl program loads them."""
    job = Job(puzzle_or_iterable, format, layout)
    text = "".join(job.text())
    _warn(job)
    return text


def dump(
    puzzle_or_iterable: Puzzle | Iterable[Puzzle],
    destination: str | os.PathLike[str] | IO[str] | IO[bytes],
    format: str | None = None,
    *,
    layout: str | None = None,
) -> None:
    """Write to an open file, or replace a path atomically. Its extension can name the format."""
    if isinstance(destination, str | os.PathLike):
        if format is None and (implied := formats.by_extension(os.fspath(destination))):
            format = implied.name
        job = Job(puzzle_or_iterable, format, layout)
        replace_file(destination, job.text())
    else:
        job = Job(puzzle_or_iterable, format, layout)
        write_to(destination, job.text())
    _warn(job)


def _warn(job: Job) -> None:
    if warning := job.warning:
        warnings.warn(warning, stacklevel=3)
