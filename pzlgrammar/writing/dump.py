"""The public functions that write."""

import os
from collections.abc import Iterable, Iterator

from pzlgrammar import formats
from pzlgrammar.errors import warn
from pzlgrammar.puzzles.base import Puzzle
from pzlgrammar.writing.files import Writable, replace_file, write_to
from pzlgrammar.writing.job import Job


def dumps(
    puzzle_or_iterable: Puzzle | Iterable[Puzzle],
    format: str | None = None,
    *,
    layout: str | None = None,
) -> str:
    """Write one puzzle or several as text, by default as their pzl program loads them."""
    return "".join(_text(Job(puzzle_or_iterable, format, layout)))


def dump(
    puzzle_or_iterable: Puzzle | Iterable[Puzzle],
    destination: str | os.PathLike[str] | Writable,
    format: str | None = None,
    *,
    layout: str | None = None,
) -> None:
    """Write to an open file, or replace a path atomically. Its extension can name the format."""
    if isinstance(destination, str | os.PathLike):
        if format is None and (implied := formats.by_extension(os.fspath(destination))):
            format = implied.name
        replace_file(destination, _text(Job(puzzle_or_iterable, format, layout)))
    elif hasattr(destination, "write"):
        write_to(destination, _text(Job(puzzle_or_iterable, format, layout)))
    else:
        raise TypeError(f"expected a path or an open file, not {type(destination).__name__}")


def _text(job: Job) -> Iterator[str]:
    """The warning comes before a file is replaced, so that as an error it keeps the old one."""
    yield from job.text()
    if warning := job.warning:
        warn(warning)
