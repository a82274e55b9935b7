"""The OpenSudoku app's XML."""

import re
from collections.abc import Iterator

from pzlgrammar.engine import Event, Fault, Format, Job, Window
from pzlgrammar.formats import xml_text
from pzlgrammar.formats.sudoku.drafts import Draft, symbols, values
from pzlgrammar.formats.sudoku.writer import require_usual_box
from pzlgrammar.formats.xml_text import Document, Element, Notes
from pzlgrammar.puzzles import Sudoku
from pzlgrammar.words import character, count

# The collection's notes, by the elements that hold them.
_ELEMENTS = {
    "title": "name",
    "author": "author",
    "description": "description",
    "comment": "comment",
    "created": "created",
    "source": "source",
    "level": "level",
    "url": "sourceURL",
}
_KEYS = {element: key for key, element in _ELEMENTS.items()}


def read(window: Window) -> Iterator[Event]:
    document, notes = Document(window, "opensudoku", ["folder"]), Notes(window)
    for element in document:
        if element.name == "game":
            yield from notes.close()
            yield _game(element, document)
        elif element.name == "folder":
            yield from notes.add("title", element.attributes.get("name", ""), element)
        elif element.children or "data" in element.attributes:
            message = f"found <{element.name[:40]}> where a <game> should be"
            yield document.error(Fault("bad-xml", message), element)
        elif element.name != "opensudoku":
            yield from notes.add(_KEYS.get(element.name, element.name), element.text, element)


def _game(element: Element, document: Document) -> Event:
    notes = dict(element.attributes)
    cells = notes.pop("data", "").strip()
    if cells.startswith("version:"):
        fault = Fault(
            "unsupported", "this is one of the app's saved games, not a grid of 81 digits"
        )
    elif stray := cells.lstrip("0123456789."):
        fault = Fault("unexpected-character", f"found {character(stray[0])}, expected a digit")
    elif len(cells) != 81:
        fault = Fault("cell-count", f"this game has {count(len(cells), 'cell')}, expected 81")
    else:
        draft = Draft(values(cells))
        draft.title, draft.line = notes.pop("name", None), element.line
        draft.notes = list(notes.items())
        return draft.puzzle()
    return document.error(fault, element)


def write(job: Job) -> Iterator[str]:
    job.keep_heading(title=True, keys=_ELEMENTS.keys() - {"title"})
    yield xml_text.DECLARATION + "<opensudoku>\n"
    for key, name in _ELEMENTS.items():
        if text := job.title if key == "title" else job.metadata.get(key):
            yield f"  {xml_text.element(name, job.writable(text))}\n"
    for puzzle in job.each(Sudoku):
        require_usual_box(puzzle, "opensudoku", [9])
        # The app ignores attributes that it does not know, so they can carry the title and notes.
        notes = {
            key: job.writable(value)
            for key, value in puzzle.metadata.items()
            if re.fullmatch("(?!data$|name$|xml)[a-z][a-z0-9_-]*", key)
        }
        job.keep(puzzle, "title", keys=notes)
        title = puzzle.title and job.writable(puzzle.title)
        attributes = {"data": symbols(puzzle.givens.flat, "0"), "name": title} | notes
        yield f"  <game{xml_text.attributes(attributes)}/>\n"
    yield "</opensudoku>\n"


FORMAT = Format(
    name="opensudoku",
    summary="the OpenSudoku app's XML",
    holds="sudoku",
    read=read,
    write=write,
    sign=xml_text.sign("opensudoku"),
    keeps_spaces=True,
    declared_encoding=xml_text.declared_encoding,
    shared_errors="unexpected-character cell-count unsupported",
    errors=xml_text.ERRORS,
    warnings=xml_text.WARNINGS,
)
