"""A note hides no puzzle: one look at every title and note that a reader gives."""

import re
from collections import Counter
from collections.abc import Callable, Iterator

from pzlgrammar.engine.events import Event, Heading
from pzlgrammar.engine.faults import Fault
from pzlgrammar.engine.window import Window
from pzlgrammar.errors import PuzzleWarning
from pzlgrammar.puzzles import Puzzle

#: Gives the pieces of a note that have the look of puzzle data. It is told the note's key.
Finder = Callable[[str, str], Iterator[str]]

_MOST_WARNINGS = 10  # for each key, so that a column of grids does not give a million
_COMMENT = re.compile(r"\s*(?:;|//|#(?![-_ #@$.*+]*#))")


def with_hidden_data(events: Iterator[Event], window: Window, find: Finder) -> Iterator[Event]:
    warned: Counter[str] = Counter()
    for event in events:
        if isinstance(event, Puzzle | Heading):
            for key, text in _notes(event):
                for piece in find(key, text) if warned[key] < _MOST_WARNINGS else ():
                    note = next(line for line in text.split("\n") if piece in line)
                    if warning := _warning(piece, note, getattr(event, "line", None) or 1, window):
                        warned[key] += 1
                        yield warning
                        break
        yield event


def _notes(annotated: object) -> Iterator[tuple[str, str]]:
    if title := getattr(annotated, "title", None):
        yield "title", title
    yield from getattr(annotated, "metadata", {}).items()
    for part in getattr(annotated, "solutions", ()):
        yield from _notes(part)


def _warning(piece: str, note: str, start: int, window: Window) -> PuzzleWarning | None:
    """Find the note in the file. A whole line behind a comment marker may hold anything."""
    lines = [(line, text) for line, text in window.lines() if piece in text]
    lines = [(line, text) for line, text in lines if note in text] or lines
    if any(_COMMENT.match(text) for _, text in lines):
        return None
    line, text = min(lines, key=lambda pair: abs(pair[0] - start), default=(start, ""))
    message = "this looks like puzzle data, but is read as a title or a note"
    hint = "mend the line if it holds a puzzle, or else put a comment marker at its start"
    return window.warning(Fault("hidden-data", message, max(0, text.find(piece)), hint), line)
