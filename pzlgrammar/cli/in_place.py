"""The guards on converting onto a file that the conversion reads."""

import os
import sys
from collections.abc import Iterable, Iterator

from pzlgrammar.cli.selection import Selection
from pzlgrammar.engine import Batch, Export, Grammars, Heading, Omission
from pzlgrammar.errors import Diagnostic, WriteError
from pzlgrammar.puzzles import Puzzle
from pzlgrammar.puzzles.sokoban import Sokoban

_HARMLESS = ("guessed-encoding", "nearly-a-solution", "uneven-rows", "uneven-tabs")


def is_same_file(file: str, output: str) -> bool:
    try:
        source = os.fstat(sys.stdin.fileno()) if file == "-" else os.stat(file)
        return os.path.isfile(output) and os.path.samestat(source, os.stat(output))
    except (OSError, ValueError):
        return False


def refuse_a_grammar(output: str, grammars: Iterable[Grammars]) -> None:
    for path in (each.path(name) for each in grammars for name in each.edited):
        if is_same_file(path, output):
            raise WriteError(f"refusing to overwrite the grammar {path}; write to another file")


def losing_nothing(
    pieces: Iterator[str], export: Export, selection: Selection, file: str
) -> Iterator[str]:
    """What is lost is known only at the end, but that is still before the file is replaced."""
    yield from pieces
    if not export.format.read:
        loss: str | None = f"{export.format.name} cannot be read back"
    elif export.loses_something and export.warning:
        loss = export.warning.message
    else:
        loss = _lost_in_reading(selection, file)
    if loss:
        raise WriteError(f"refusing to overwrite the input: {loss}; write to another file")


def _lost_in_reading(selection: Selection, file: str) -> str | None:
    """Reads the file again, to see what never reached the writer."""
    if file == "-":
        return "standard input cannot be read again, to see that nothing is lost"
    reading, keeps_heading = selection.reading, selection.title or selection.metadata
    same = (i for i, input in enumerate(selection.inputs) if is_same_file(input.path, file))
    given = max(selection.given[index] for index in same)
    # Strict mode passes over titles and notes, which the default mode finds.
    with reading.session(file, strict=False) as (session, _):
        puzzles = 0
        for event in session.events:
            if isinstance(event, Diagnostic) and event.code not in _HARMLESS:
                return event.message
            if isinstance(event, Omission):
                return f"reading passes over {event.what}"
            puzzles += event.size if isinstance(event, Batch) else isinstance(event, Puzzle)
            has_notes = getattr(event, "title", None) or getattr(event, "metadata", None)
            if puzzles > given:
                return "some of its puzzles are left out"
            if has_notes and isinstance(event, Heading) and not keeps_heading:
                return "its own title and notes are left out"
            if reading.strict and has_notes and not isinstance(event, Sokoban):
                return "strict mode passes over its titles and notes"
    return None
