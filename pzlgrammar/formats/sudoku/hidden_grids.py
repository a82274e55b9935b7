"""A note hides no puzzle: where one has the look of a grid, it is a damaged grid."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from pzlgrammar.engine import Fault, Grammars, Window
from pzlgrammar.errors import ParseError
from pzlgrammar.formats.notes import Kind, Note
from pzlgrammar.formats.sudoku import resemblances
from pzlgrammar.formats.sudoku.drafts import Draft
from pzlgrammar.formats.symbols import Symbols

_HINT = "write 0 or a dot for each unknown cell; if this is no puzzle, put # at the line's start"
_OWN_LINE_HINT = "give each puzzle its own line, or move this to a line that starts with #"


def among(notes: Sequence[Note], window: Window) -> list[tuple[range, ParseError]]:
    """The error for each damaged grid among these notes, with the indexes of its lines."""
    found: list[tuple[range, ParseError]] = []
    for lines, piece in sorted(_pieces(notes, window.grammars), key=lambda pair: pair[0].start):
        note = notes[lines.start]
        is_new = not found or found[-1][0].stop <= lines.start
        if is_new and not Symbols.of(window.grammars).is_a_comment(note.raw):
            at = max(0, (window.line_text(note.line) or "").find(piece))
            found.append((lines, window.error(_fault(note.raw, at, _HINT), note.line)))
    return found


def in_notes_of(draft: Draft, text: str, window: Window) -> Fault | None:
    """The fault for a grid in the id or a remark of the puzzle that has this text."""
    for key, note in draft.notes:
        for piece in resemblances.hidden_data(key, note, window.grammars):
            line = next((line for line in text.split("\n") if note in line), "")
            if not Symbols.of(window.grammars).is_a_comment(line):
                return _fault(note, max(0, text.rfind(piece)), _OWN_LINE_HINT)
    return None


def in_field(key: str, text: str, grammars: Grammars) -> Fault | None:
    """The fault for a grid in a table's field that has no column of its own."""
    return (
        _fault(text, 0, _OWN_LINE_HINT)
        if any(resemblances.hidden_data(key, text, grammars))
        else None
    )


def _pieces(notes: Sequence[Note], grammars: Grammars) -> Iterator[tuple[range, str]]:
    """Most of a grid on one line, or most of its rows on lines of one form."""
    rows: dict[object, list[tuple[int, str]]] = defaultdict(list)
    for index, note in enumerate(notes):
        if note.raw and note.kind in (Kind.TEXT, Kind.PROPERTY):
            if piece := next(resemblances.hidden_data(note.key, note.text, grammars), None):
                yield range(index, index + 1), piece
            rows[note.form] += [(index, row) for row in resemblances.rows_in(note.text, grammars)]
    for found in rows.values():
        if len(found) >= resemblances.MOST_ROWS and found[0][0] < found[-1][0]:
            yield range(found[0][0], found[-1][0] + 1), found[0][1]


def _fault(text: str, at: int, hint: str) -> Fault:
    if resemblances.has_a_link(text):
        return Fault("hidden-data", "this link seems to hold a puzzle, but not 81 cells", at, hint)
    return Fault("hidden-data", "this looks like a grid, but cannot be read as one", at, hint)
