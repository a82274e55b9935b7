"""Which of a Sokoban file's lines can be titles, and which of them wins."""

import re

from pzlgrammar.formats.notes import BLANK, Kind, Note, Side, Titles, with_prose_restored

#: The `sok` layout names its collection with a `Title:` line, also above a single level.
TITLES = Titles(
    above=("title", Kind.NAME, Kind.LABEL, Kind.TEXT),
    under=("title", Kind.LABEL),
    headings=["title"],
)

_LONGEST_TITLE_OF_MOVES = 20
_NUMBER = re.compile(r"(?i)(?:level *)?#?([0-9]{1,9})\.?").fullmatch


def number_in(title: str) -> int | None:
    """The number of a title that is nothing else, such as "Level 3"."""
    return int(match[1]) if (match := _NUMBER(title)) else None


def candidates(above: list[Note], under: list[Note]) -> list[Note]:
    """A level's name, label and line of text, the strongest first. A `Title:` beats them all."""
    labels_under = [note for note in under if note.kind is Kind.LABEL]
    nearest = {note.kind: note for note in labels_under[:1] + above}
    return [nearest[kind] for kind in TITLES.above if isinstance(kind, Kind) and kind in nearest]


def with_a_word_for_moves(notes: list[Note], *, titles_stand_apart: bool) -> list[Note]:
    """A level may be called Lulu, which is also four moves. These notes stand above a board."""
    filled = [index for index, note in enumerate(notes) if note is not BLANK]
    if not filled or (note := notes[index := filled[-1]]).kind is not Kind.MOVES:
        return notes
    stands_alone = index == 0 or notes[index - 1] is BLANK
    is_short = len(note.raw) <= _LONGEST_TITLE_OF_MOVES and "\n" not in note.raw
    if stands_alone and is_short and (index == len(notes) - 1 or titles_stand_apart):
        return [*notes[:index], note._replace(kind=Kind.TEXT, text=note.raw), *notes[index + 1 :]]
    return notes


def ends_in_a_title_apart(notes: list[Note]) -> bool:
    last = next((note for note in reversed(notes) if note is not BLANK), BLANK)
    return last.kind is Kind.TEXT and not last.side and notes[-1] is BLANK


def without_false_titles(notes: list[Note]) -> list[Note]:
    """Mark what belongs to a solution, and the lines of a longer text. Neither can be a title."""
    return _with_prose(_with_solutions(with_prose_restored(notes)))


def _with_solutions(notes: list[Note]) -> list[Note]:
    """Moves are about the board above, with the line of text over them and the keys under them."""
    marked, last_filled, is_under_moves = list(notes), None, False
    for index, note in enumerate(notes):
        if note is BLANK:
            is_under_moves = False
            continue
        if note.kind is Kind.MOVES:
            is_under_moves = True
            if last_filled is not None and notes[last_filled].kind in (Kind.TEXT, Kind.NAME):
                marked[last_filled] = notes[last_filled]._replace(side=Side.UNDER)
        if is_under_moves and note.kind in (Kind.MOVES, Kind.PROPERTY):
            marked[index] = note._replace(side=Side.UNDER)
        last_filled = index
    return marked


def _with_prose(notes: list[Note]) -> list[Note]:
    is_text = [note.kind is Kind.TEXT and not note.side for note in notes]
    marked = list(notes)
    for index, note in enumerate(notes):
        if is_text[index]:
            follows_text = index > 0 and is_text[index - 1]
            precedes_text = index + 1 < len(notes) and is_text[index + 1]
            if precedes_text or (follows_text and number_in(note.text) is None):
                marked[index] = note._replace(kind=Kind.PROSE)
    return marked
