"""Which of a sudoku file's lines can be titles, and which of them wins."""

from pzlgrammar.formats.notes import Kind, Note, Titles
from pzlgrammar.formats.sudoku.drafts import Draft

TITLES = Titles(above=("title", Kind.TEXT), under=["title"])


def annotate(draft: Draft, above: list[Note], under: list[Note]) -> None:
    """The title is a `Title:` line, or else the last line of words above the grid."""
    notes = [note for note in above + under if note.text]
    named = (note for note in notes if note.key == "title")
    words = (note for note in reversed(above) if note.kind is Kind.TEXT)
    if title := next(named, None) or next(words, None):
        draft.title = title.text
    draft.notes += [(note.key, note.text) for note in notes if note is not title]
