"""A note hides no puzzle: one look at every title and note that a reader gives."""

from collections import Counter
from collections.abc import Callable, Iterator

from pzlgrammar.engine.events import Event, Heading
from pzlgrammar.engine.faults import Fault
from pzlgrammar.engine.grammars import Grammars
from pzlgrammar.engine.window import Window
from pzlgrammar.errors import PuzzleWarning
from pzlgrammar.puzzles import Puzzle

#: Gives the pieces of a note that have the look of puzzle data. It is told the note's key.
Finder = Callable[[str, str, Grammars], Iterator[str]]

_MOST_WARNINGS = 10  # for each key, so that a column of grids does not give a million
_NEAR = 4096  # characters


def with_hidden_data(
    events: Iterator[Event], window: Window, find: Finder, is_a_comment: Callable[[str], bool]
) -> Iterator[Event]:
    """The same events, with a warning before each that has puzzle data in a note."""
    warned: Counter[str] = Counter()
    for event in events:
        for key, text in _notes(event) if isinstance(event, Puzzle | Heading) else ():
            start = getattr(event, "line", None) or 1
            for piece in find(key, text, window.grammars) if warned[key] < _MOST_WARNINGS else ():
                lines = _lines_with(piece, text, start, window)
                # A whole line behind a comment marker may hold anything.
                if not any(is_a_comment(line) for _, line in lines):
                    warned[key] += 1
                    yield _warning(piece, lines, start, window)
                    break
        yield event


def _notes(annotated: object) -> Iterator[tuple[str, str]]:
    if title := getattr(annotated, "title", None):
        yield "title", title
    yield from getattr(annotated, "metadata", {}).items()
    for part in getattr(annotated, "solutions", ()):
        yield from _notes(part)


def _lines_with(piece: str, note: str, start: int, window: Window) -> list[tuple[int, str]]:
    """The lines of the file that this piece of a note may have come from, with their numbers."""
    whole = next(line for line in note.split("\n") if piece in line)
    return _nearest_lines(whole, start, window) or _nearest_lines(piece, start, window)


def _warning(piece: str, lines: list[tuple[int, str]], start: int, window: Window) -> PuzzleWarning:
    line, text = min(lines, key=lambda pair: abs(pair[0] - start), default=(start, ""))
    message = "this looks like puzzle data, but is read as a title or a note"
    hint = "mend the line if it holds a puzzle, or else put a comment marker at its start"
    return window.warning(Fault("hidden-data", message, max(0, text.find(piece)), hint), line)


def _nearest_lines(wanted: str, start: int, window: Window) -> list[tuple[int, str]]:
    """The last line with this text above the line `start`, and the first from there on."""
    text, origin = window.text, window.start_of(start)
    if origin is None:
        origin, start = window.at, window.line
    for reach in (_NEAR, len(text)):
        above = text.rfind(wanted, max(0, origin - reach), origin)
        below = text.find(wanted, origin, origin + reach)
        numbers = []
        if above >= 0:
            numbers.append(start - text.count("\n", above, origin))
        if below >= 0:
            numbers.append(start + text.count("\n", origin, below))
        if numbers:
            return [(number, window.line_text(number) or "") for number in numbers]
    return []
