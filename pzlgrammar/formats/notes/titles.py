"""The titles of grids: a `Title:` line, or else the last line of words above the grid."""

from pzlgrammar.formats.notes.lines import Kind, Note
from pzlgrammar.formats.notes.sides import Titles

PLAIN_TITLES = Titles(above=("title", Kind.TEXT), under=["title"])


def title_and_notes(
    above: list[Note], under: list[Note]
) -> tuple[str | None, list[tuple[str, str]]]:
    notes = [note for note in above + under if note.text]
    named = (note for note in notes if note.key == "title")
    words = (note for note in reversed(above) if note.kind is Kind.TEXT)
    title = next(named, None) or next(words, None)
    return title and title.text, [(note.key, note.text) for note in notes if note is not title]
