"""The public functions that write."""

import os
from collections.abc import Iterable, Iterator

from pzlgrammar.api import folders, table
from pzlgrammar.api.files import Writable, replace_file, write_to
from pzlgrammar.api.original import Original
from pzlgrammar.api.session import File, notation_in
from pzlgrammar.api.target import Target
from pzlgrammar.engine import Export
from pzlgrammar.errors import WriteError, warn
from pzlgrammar.puzzles import Puzzle


def dumps(
    puzzle_or_iterable: Puzzle | Iterable[Puzzle],
    format: table.FormatName | None = None,
    *,
    layout: str | None = None,
    notation: File | None = None,
) -> str:
    """Write one puzzle or several as text, by default as their pzl program loads them.

    format: the game's own name, or json, csv, grid, slc, opensudoku, puzzlink, tatham, cgp, ipuz,
        pzprv3 or svg. Only json keeps everything.
    layout: for a format that has several.
        sudoku: rows, line, sdk, bars, spaced, framed, marked, candidates, candidates-line,
            candidates-boxed, annotated, fields, hodoku, sdk-full, ss, sdx
        sokoban: pzl, sok
        json: lines, array
        csv: puzzles, cells
        svg: puzzle, solution
    notation: a grammar of your own to write in, as a path or an open file.

    If the format has no place for a title, a note or a solution, a `PuzzleWarning` names what is
    left out. If it cannot hold the puzzle itself, `WriteError` is raised.
    """
    return "".join(_text(Target(format, layout, notation_in(notation)).export(puzzle_or_iterable)))


def dump(
    puzzle_or_iterable: Puzzle | Iterable[Puzzle],
    destination: str | os.PathLike[str] | Writable,
    format: table.FormatName | None = None,
    *,
    layout: str | None = None,
    notation: File | None = None,
) -> None:
    """Write to an open file, or replace a path atomically. Its extension can name the format.

    `format`, `layout` and `notation` are those of `dumps`, whose help lists them.

    A file that the puzzles were read from keeps its format. If anything of it would be lost, a
    `WriteError` says what, and the file stays as it was.
    """
    target = Target(format, layout, notation_in(notation))
    if isinstance(destination, str | os.PathLike):
        path = os.fspath(destination)
        _dump_to_path(puzzle_or_iterable, path, target._replace(extension=table.extension(path)))
    elif hasattr(destination, "write"):
        write_to(destination, _text(target.export(puzzle_or_iterable)))
    else:
        raise TypeError(f"expected a path or an open file, not {type(destination).__name__}")


def _dump_to_path(subject: Puzzle | Iterable[Puzzle], path: str, target: Target) -> None:
    if os.path.isfile(path):
        from pzlgrammar.api import saving  # it is slow to import

        subject = traced = saving.Traced(subject, path)
        if traced.origin:
            saving.save(traced, Original(path, traced.origin), target, warn)
            return
    if not (target.format or target.notation) and folders.is_named_as_a_picture_or_document(path):
        raise WriteError(f"no format is written as .{target.extension}; name one, such as svg")
    replace_file(path, _text(target.export(subject)))


def _text(export: Export) -> Iterator[str]:
    """The warning comes before a file is replaced, so that as an error it keeps the old one."""
    yield from export.text()
    if warning := export.warning:
        warn(warning)
