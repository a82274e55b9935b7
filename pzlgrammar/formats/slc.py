"""Sokoban level collections in XML."""

from collections.abc import Iterator

from pzlgrammar.engine import Event, Export, Fault, Format, Window
from pzlgrammar.engine.codes import LATE_NOTE
from pzlgrammar.errors import ParseError
from pzlgrammar.formats import xml_text
from pzlgrammar.formats.sokoban.boards import ERRORS, board_of, hidden_data
from pzlgrammar.formats.sokoban.transformers import XsbTransformer
from pzlgrammar.formats.xml_text import Document, Element, Notes
from pzlgrammar.puzzles import Metadata, Sokoban, trusted
from pzlgrammar.words import quoted

_SIZES = {"Width", "Height", "MaxWidth", "MaxHeight"}
_HEADING = {"description": "Description", "email": "Email", "url": "Url"}
#: The writer puts any text into these, so there it cannot be taken for lost rows.
_WRITTEN = ("Title", *_HEADING.values())


def read(window: Window) -> Iterator[Event]:
    document, notes = Document(window, ["SokobanLevels"], ["LevelCollection"]), Notes(window)
    for element in document:
        if element.name == "Level":
            yield from notes.close()
            level = _level(element, document, XsbTransformer.of(window.grammars))
            yield from _with_its_size_checked(level, element, window)
        elif element.name == "LevelCollection":
            for key, value in _named(element):
                yield from notes.add(key, value, element)
        elif element.name != "SokobanLevels" and (element.name == "L" or element.holds_data):
            yield document.misplaced(element, "Level")
        elif element.name not in _WRITTEN and (error := _hiding_rows(element, document)):
            yield error
        elif element.name != "SokobanLevels":
            yield from notes.add(element.name.lower(), element.text, element)
    yield from document.omissions()


def _named(element: Element) -> list[tuple[str, str]]:
    skipped = _SIZES | {"Id"}
    return [(key.lower(), value) for key, value in element.attributes.items() if key not in skipped]


def _level(element: Element, document: Document, squares: XsbTransformer) -> Event:
    rows = [child for child in element.children if child.name == "L"]
    for row in rows:
        if row.children or (fault := squares.stray_character(row.text, 0)):
            fault = Fault("bad-xml", "a row holds only text") if row.children else fault
            assert fault is not None
            row.column += len("<L>") + fault.at
            return document.error(fault, row)
    for child in element.children:
        if child.holds_data:
            return document.misplaced(child, "L")
        if child.name != "L" and (error := _hiding_rows(child, document)):
            return error
    if element.text.strip():
        return document.error(Fault("bad-xml", "this level has text outside its rows"), element)
    try:
        board = board_of("\n".join(row.text for row in rows).translate(squares.spelling))
    except Fault as fault:
        return document.error(fault, element)
    others = [(child.name, child.text.strip()) for child in element.children if child.name != "L"]
    metadata = Metadata(_named(element) + others)
    title = element.attributes.get("Id")
    return trusted(Sokoban, rows=board, title=title, metadata=metadata, line=element.line)


def _hiding_rows(element: Element, document: Document) -> ParseError | None:
    hides_rows = any(hidden_data("", element.text, document.grammars))
    return document.hiding_data(element, "L") if hides_rows else None


def _with_its_size_checked(level: Event, element: Element, window: Window) -> Iterator[Event]:
    if not isinstance(level, Sokoban) or not (doubt := _doubt_of_its_size(level, element)):
        yield level
    elif level.check():
        yield window.error(doubt.moved(element.column - 1), element.line)
    else:
        yield from (window.warning(doubt.moved(element.column - 1), element.line), level)


def _doubt_of_its_size(level: Sokoban, element: Element) -> Fault | None:
    """A stated size may count the floor around the board, or not."""
    rows = [child.text for child in element.children if child.name == "L"]
    sizes = {
        "Width": (max(map(len, level.rows)), max(map(len, rows))),
        "Height": (len(level.rows), len(rows)),
    }
    for name, (least, most) in sizes.items():
        stated = element.attributes.get(name, "").strip()
        if stated and stated.lstrip("0") not in map(str, range(least, most + 1)):
            message = f"this level's {name} is stated as {quoted(stated)}, but is {least}"
            return Fault("stated-size", message, hint="check its rows for a lost square or row")
    return None


def write(export: Export) -> Iterator[str]:
    def owner(puzzle_or_job: Sokoban | Export) -> str | None:
        notes = puzzle_or_job.metadata
        return export.writable(notes[key]) if (key := _owner_key(puzzle_or_job)) else None

    export.keep_heading(title=True, keys=[*_HEADING, _owner_key(export)])
    yield xml_text.DECLARATION + "<SokobanLevels>\n"
    heading = {"Title": export.title} | {
        name: export.metadata.get(key) for key, name in _HEADING.items()
    }
    for name, text in heading.items():
        if text or name in ("Title", "Description"):  # the schema requires these
            yield f"  {xml_text.element(name, export.writable(text or ''))}\n"
    yield f"  <LevelCollection{xml_text.attributes({'Copyright': owner(export) or ''})}>\n"
    for number, level in enumerate(export.each(Sokoban), 1):
        export.keep(level, "title", keys=[_owner_key(level)])
        attributes = {
            "Id": export.writable(level.title or str(number)),
            "Width": max(map(len, level.rows)),
            "Height": len(level.rows),
            "Copyright": owner(level),
        }
        rows = "".join(f"      <L>{row}</L>\n" for row in level.rows)
        yield f"    <Level{xml_text.attributes(attributes)}>\n{rows}    </Level>\n"
    yield "  </LevelCollection>\n</SokobanLevels>\n"


def _owner_key(annotated: Sokoban | Export) -> str:
    """The format has one attribute for both the author and the holder of the copyright."""
    return next((key for key in ("copyright", "author") if key in annotated.metadata), "")


FORMAT = Format(
    name="slc",
    summary="Sokoban level collections in XML",
    holds="sokoban",
    read=read,
    write=write,
    sign=xml_text.sign("SokobanLevels"),
    hidden_data=hidden_data,
    is_free_form=True,
    declared_encoding=xml_text.declared_encoding,
    shared_errors="unexpected-character hidden-data",
    errors=xml_text.ERRORS
    | ERRORS
    | {"stated-size": "A level states another size than it has, and is unsound."},
    warnings=LATE_NOTE | {"stated-size": "A sound level states another size than it has."},
)
