"""The OpenSudoku app's XML."""

import re
from collections.abc import Iterator

from pzlgrammar.engine import Event, Export, Fault, Format, Window
from pzlgrammar.engine.codes import LATE_NOTE
from pzlgrammar.formats import xml_text
from pzlgrammar.formats.sudoku.drafts import Draft, symbols, values, with_entries
from pzlgrammar.formats.sudoku.pzl_lines import require_usual_box
from pzlgrammar.formats.sudoku.resemblances import hidden_data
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
_ROOTS = ("opensudoku", "opensudoku2")
_FOLDER_NAMES = ("name", "folder_name")
_MASK = "[0-9]{1,2}|[0-4][0-9]{2}|50[0-9]|51[01]"  # nine bits
#: By the version of a saved game, how a cell's notes are written.
_NOTES = {
    "1": r"-|(?:[1-9],){1,9}",
    "2": rf"(?:{_MASK})\|?",
    "3": _MASK,
    "4": rf"(?:{_MASK})\|(?:{_MASK})",
    "5": rf"(?:{_MASK})\|(?:{_MASK})\|[0-9]",  # the last is the cell's colour
}
_NAMELESS = "Sudoku"  # the app imports a file only if it has a name
_KEYS = {element: key for key, element in _ELEMENTS.items()}


def read(window: Window) -> Iterator[Event]:
    document, notes = Document(window, _ROOTS, ["folder"]), Notes(window)
    for element in document:
        if element.name == "game":
            yield from notes.close()
            yield _game(element, document)
        elif element.name == "folder":
            for key, text in element.attributes.items():
                yield from notes.add("title" if key in _FOLDER_NAMES else key, text, element)
        elif element.name not in _ROOTS and element.holds_data:
            yield document.misplaced(element, "game")
        elif not _is_written(element) and any(hidden_data("", element.text, document.grammars)):
            yield document.hiding_data(element, "game")
        elif element.name not in _ROOTS:
            yield from notes.add(_KEYS.get(element.name, element.name), element.text, element)
    yield from document.omissions()


def _is_written(element: Element) -> bool:
    """The writer puts any text into these, so there it cannot be taken for a lost game."""
    return element.name in _KEYS and not element.is_stray


def _game(element: Element, document: Document) -> Event:
    notes = dict(element.attributes)
    cells = (notes.pop("data", None) or notes.pop("cells_data", "")).strip()
    try:
        if element.children or element.text.strip():
            raise Fault("bad-xml", "a <game> holds nothing but its attributes")
        draft = _saved_game(cells) if cells.startswith("version:") else _givens(cells)
    except Fault as fault:
        return document.error(fault, element)
    draft.title, draft.line = notes.pop("name", None), element.line
    draft.notes += notes.items()
    return draft.puzzle()


def _givens(cells: str) -> Draft:
    if stray := cells.lstrip("0123456789."):
        raise Fault("unexpected-character", f"found {character(stray[0])}, expected a digit")
    if len(cells) != 81:
        raise Fault("cell-count", f"this game has {count(len(cells), 'cell')}, expected 81")
    return Draft(values(cells))


def _saved_game(data: str) -> Draft:
    """A version, and then each cell's value, its notes, and whether the player may edit it."""
    version = re.match(r"version: ([1-5])\s+", data)
    if not version:
        raise Fault("unsupported", "this saved game is not of a version from 1 to 5")
    cell, body = rf"([0-9])\|({_NOTES[version[1]]})\|([01])\|", data[version.end() :]
    if not re.fullmatch(f"(?:{cell}){{81}}", body):
        raise Fault("unsupported", "this saved game is not 81 cells of a value, notes and a flag")
    cells = re.findall(cell, body)
    draft = with_entries([(int(editable), value) for value, _, editable in cells])
    notes = [marks for _, marks, _ in cells]
    if version[1] == "5":
        notes, colours = [marks[:-2] for marks in notes], "".join(marks[-1] for marks in notes)
        if colours.strip("0"):
            draft.notes.append(
                ("colours", "\n".join(colours[at : at + 9] for at in range(0, 81, 9)))
            )
    draft.candidates = [_candidates(marks, is_mask=version[1] != "1") for marks in notes]
    return draft


def _candidates(notes: str, *, is_mask: bool) -> tuple[int, ...]:
    masks = [int(mask) for mask in notes.split("|") if mask] if is_mask else []
    noted = (d for d in range(1, 10) if any(m >> d - 1 & 1 for m in masks) or f"{d}," in notes)
    return tuple(noted)


def write(export: Export) -> Iterator[str]:
    export.keep_heading(title=True, keys=_ELEMENTS.keys() - {"title"})
    yield xml_text.DECLARATION + "<opensudoku>\n"
    for key, name in _ELEMENTS.items():
        if (
            text := (export.title if (export.title or "").strip() else _NAMELESS)
            if key == "title"
            else export.metadata.get(key)
        ):
            yield f"  {xml_text.element(name, export.writable(text))}\n"
    for puzzle in export.each(Sudoku):
        require_usual_box(puzzle, "opensudoku", [9])
        # The app ignores attributes that it does not know, so they can carry the title and notes.
        notes = {
            key: export.writable(value)
            for key, value in puzzle.metadata.items()
            if re.fullmatch("(?!(?:cells_)?data$|name$|xml)[a-z][a-z0-9_-]*", key)
        }
        export.keep(puzzle, "title", keys=notes)
        title = puzzle.title and export.writable(puzzle.title)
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
    hidden_data=hidden_data,
    is_free_form=True,
    declared_encoding=xml_text.declared_encoding,
    shared_errors="unexpected-character cell-count unsupported hidden-data",
    errors=xml_text.ERRORS,
    warnings=LATE_NOTE,
)
