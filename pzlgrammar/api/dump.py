"""The public functions that write."""

import os
from collections.abc import Iterable, Iterator

from pzlgrammar.api import table
from pzlgrammar.api.files import Writable, replace_file, write_to
from pzlgrammar.engine import Job
from pzlgrammar.errors import warn
from pzlgrammar.puzzles import Puzzle


def dumps(
    puzzle_or_iterable: Puzzle | Iterable[Puzzle],
    format: str | None = None,
    *,
    layout: str | None = None,
) -> str:
    """Write one puzzle or several as text, by default as their pzl program loads them."""
    return "".join(_text(job_for(puzzle_or_iterable, format, layout)))


def dump(
    puzzle_or_iterable: Puzzle | Iterable[Puzzle],
    destination: str | os.PathLike[str] | Writable,
    format: str | None = None,
    *,
    layout: str | None = None,
) -> None:
    """Write to an open file, or replace a path atomically. Its extension can name the format."""
    if isinstance(destination, str | os.PathLike):
        job = job_for(puzzle_or_iterable, format, layout, os.fspath(destination))
        replace_file(destination, _text(job))
    elif hasattr(destination, "write"):
        write_to(destination, _text(job_for(puzzle_or_iterable, format, layout)))
    else:
        raise TypeError(f"expected a path or an open file, not {type(destination).__name__}")


def job_for(
    subject: Puzzle | Iterable[Puzzle], format: str | None, layout: str | None, path: str = ""
) -> Job:
    """The extension of the path stands in for a format or a layout that is not named."""
    named = table.by_extension(path) if format is None else table.named(format)
    job = Job(subject, named, layout, table.FORMATS)
    job.implied_layout = job.format.extensions.get(table.extension(path))
    return job


def _text(job: Job) -> Iterator[str]:
    """The warning comes before a file is replaced, so that as an error it keeps the old one."""
    yield from job.text()
    if warning := job.warning:
        warn(warning)
