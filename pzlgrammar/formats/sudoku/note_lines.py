"""Titles and notes as lines of a sudoku file. Each line is tried on the reader's grammars."""

from collections.abc import Mapping, Sequence
from typing import Any

from pzlgrammar.engine import INSTALLED, Export, value_of_text
from pzlgrammar.formats.notes import Kind, Note
from pzlgrammar.formats.sudoku import resemblances


def value_of(lines: Sequence[str], export: Export) -> Any:
    """What the reader makes of these lines, if they are one record."""
    return value_of_text(export.format.order, INSTALLED, "\n".join(lines) + "\n")


def lines_of(text: str, export: Export) -> list[str]:
    """The lines of a note, as far as a reader would keep them."""
    lines = [line.strip() for line in export.writable(text).split("\n") if line.strip()]
    if "\n".join(lines) != export.writable(text):
        export.leave_out("the spaces and empty lines in titles and notes")
    return lines


def title_lines(title: str | None, export: Export) -> list[str]:
    """A title stands bare if it starts with a word, as "Grid 01" does. Any other needs its key."""
    for text in lines_of(export.on_one_line(title or ""), export):
        starts_with_a_word = text[:2].isalpha() and "x" not in text[:2].lower()
        note = value_of([text], export) if starts_with_a_word else None
        is_bare = isinstance(note, Note) and (note.kind, note.text) == (Kind.TEXT, text)
        if is_bare and not _looks_like_cells("title", text):
            return [text]
        return _keyed("title", [text], export)
    return []


def note_lines(metadata: Mapping[str, str], export: Export) -> list[str]:
    if "title" in metadata:  # it would be read as the title
        export.leave_out_keys(["title"])
    keys = (key for key in metadata if key != "title")
    return [line for key in keys for line in _keyed(key, lines_of(metadata[key], export), export)]


def heading_lines(export: Export) -> list[str]:
    title = _keyed("title", lines_of(export.title or "", export), export)
    return title + note_lines(export.metadata, export)


def _keyed(key: str, texts: list[str], export: Export) -> list[str]:
    """Only a comment may look like cells, and there only a well-known key is one."""
    if key == "comment":
        forms = ["# ", "# Comment: "]
    elif _looks_like_cells(key, "\n".join(texts)):
        forms = [f"# {key.capitalize()}: "]
    else:
        forms = [f"{key.capitalize()}: ", f"# {key.capitalize()}: "]
    lines = []
    for text in texts:
        readable = (form + text for form in forms if _reads_as(form + text, key, text, export))
        if (line := next(readable, None)) is None:
            export.leave_out_keys([key])
            return []
        lines.append(line)
    return lines


def _reads_as(line: str, key: str, text: str, export: Export) -> bool:
    note = value_of([line], export) if key.isprintable() else None
    return isinstance(note, Note) and (note.key, note.text) == (key, text)


def _looks_like_cells(key: str, text: str) -> bool:
    return any(resemblances.hidden_data(key, text, INSTALLED)) or bool(
        resemblances.rows_in(text, INSTALLED)
    )
