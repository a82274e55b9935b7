"""ipuz, the open JSON format for puzzles: its plain sudoku."""

import html
import json
import re
from collections.abc import Iterator, Mapping
from datetime import date
from typing import Any

from pzlgrammar.engine import Event, Export, Fault, Format, Omission, Window
from pzlgrammar.errors import PuzzleError
from pzlgrammar.formats import json_text
from pzlgrammar.formats.sudoku.pzl_lines import require_usual_box
from pzlgrammar.puzzles import Sudoku, fields
from pzlgrammar.words import quoted

VERSION = "http://ipuz.org/v2"
KIND = "http://ipuz.org/sudoku#1"
_TEXT_FIELDS = (
    "author editor copyright publisher publication url uniqueid intro explanation annotation "
    "notes difficulty origin date"
).split()
_HTML_FIELDS = set(
    "title author editor copyright publisher publication intro explanation notes".split()
)
_OTHER_FIELDS = "version kind title puzzle saved solution boxes empty charset dimensions".split()
_VARIANTS = {"cages": "killer", "diagonals": "diagonal", "zones": "zoned", "regions": "jigsaw"}
_LETTERS = "123456789ABCDEFGHIJKLMNOP"


def read(window: Window) -> Iterator[Event]:
    if not window.skip(json_text.SPACE):
        return
    line, callback = window.line, re.match(r"[\w$.]+\s*\(\s*", window.ahead(200))  # JSONP
    window.advance(callback.end() if callback else 0)
    try:
        data, size = json_text.value_at(window)
        puzzle = _sudoku(data, line)
        window.advance(size)
        if window.skip(json_text.SPACE + (");" if callback else "")):
            raise Fault("bad-json", "this is not valid JSON: extra data")
    except PuzzleError as error:
        raise window.error(json_text.refusal(error)) from None
    except Fault as fault:
        raise window.error(fault) from None
    yield puzzle
    yield from _omissions(data)


def _omissions(data: Mapping[str, Any]) -> Iterator[Omission]:
    if not _LETTERS.startswith(str(data.get("charset") or "")):
        yield Omission("its letters")
    if any(re.search("<[/A-Za-z]", str(data.get(key))) for key in _HTML_FIELDS):
        yield Omission("the meaning of its HTML tags")  # they are written as text
    grids = (data.get(name) or () for name in ("puzzle", "saved", "solution"))
    cells = (cell for rows in grids for row in rows for cell in row if isinstance(cell, dict))
    if any(cell.keys() - {"given", "value", "cell", "hints"} for cell in cells):
        yield Omission("the styles of its cells")


def _sudoku(data: Any, line: int) -> Sudoku:
    if not isinstance(data, dict) or "ipuz.org" not in str(data.get("version")):
        raise PuzzleError(f"an ipuz file is an object whose 'version' is {VERSION}")
    json_text.refuse_repeated_keys(data)
    _refuse_other_games(data)
    givens = _digits(data, "puzzle")
    if isinstance(size := data.get("dimensions"), dict):
        if any(size.get(side, len(givens)) != len(givens) for side in ("width", "height")):
            raise PuzzleError(f"the 'dimensions' are not those of the {len(givens)} rows")
    entries = candidates = None
    if saved := data.get("saved") and _digits(data, "saved"):
        fields.number_grid("saved", saved, side=len(givens))
        fields.number_grid("givens", givens, side=len(givens))
        rows = [
            list(zip(*row, strict=True)) for row in zip(givens, saved, data["saved"], strict=True)
        ]
        # Some programs repeat the givens among the saved digits.
        entries = [[0 if digit == given else digit for given, digit, _ in row] for row in rows]
        candidates = [[() if g or d else _hints(cell, data) for g, d, cell in row] for row in rows]
    return Sudoku(
        givens,
        entries=entries,
        candidates=candidates,
        solution=data.get("solution") and _digits(data, "solution"),
        title=_text(data, "title"),
        metadata=_notes(data),
        line=line,
    )


def _notes(data: Mapping[str, Any]) -> dict[str, str]:
    """The text fields, and then whatever else the puzzle has no place for."""
    notes = {key: str(_text(data, key)) for key in _TEXT_FIELDS if data.get(key) is not None}
    others = (key for key in data if key not in (*_TEXT_FIELDS, *_OTHER_FIELDS))
    return notes | {key: json_text.as_a_note(data[key]) for key in others if data[key] is not None}


def _text(data: Mapping[str, Any], key: str) -> Any:
    """A field's text. Of its HTML, the entities are read and the tags are kept."""
    if key not in _HTML_FIELDS or not isinstance(text := data.get(key), str):
        return data.get(key)
    return re.sub(r"&#?\w{1,30};", lambda entity: html.unescape(entity[0]), text)


def _hints(cell: Any, data: Mapping[str, Any]) -> list[int]:
    """A saved cell's pencil marks."""
    hints = (
        cell.get("hints", ()) if isinstance(cell, dict) else cell if isinstance(cell, list) else ()
    )
    return [_digit(hint, data, "hints") for hint in fields.sequence("hints", hints)]


def _refuse_other_games(data: Mapping[str, Any]) -> None:
    kinds = [fields.text("a kind", kind) for kind in fields.sequence("kind", data.get("kind"))]
    games = [
        kind.partition("#")[0].partition("ipuz.org/")[2] for kind in kinds if "ipuz.org/" in kind
    ]
    other = next((game for game in games if game not in ("sudoku", "sudoku/wordoku")), None)
    if other or not games:
        raise Fault(
            "unsupported", f"this ipuz file holds {quoted(other or 'another game')}, not sudoku"
        )
    for field, name in _VARIANTS.items():
        if data.get(field):
            raise Fault("unsupported", f"this is a {name} sudoku, which cannot be read")
    if re.search(
        r'"(?:lessthan|greaterthan|equal)": "', json.dumps([data.get("puzzle"), data.get("styles")])
    ):
        raise Fault("unsupported", "this sudoku has inequality signs, which cannot be read")
    if data.get("boxes") is False:
        raise Fault("unsupported", "this is a Latin square, without boxes, which cannot be read")
    if data.get("boxes") not in (None, True):
        raise Fault("unsupported", "this is a jigsaw sudoku, which cannot be read")


def _digits(data: Mapping[str, Any], field: str) -> list[list[int]]:
    return fields.grid(field, data.get(field), lambda cell: _digit(cell, data, field)).tolist()


def _digit(cell: Any, data: Mapping[str, Any], field: str) -> int:
    charset = data.get("charset")
    symbols = charset if isinstance(charset, str) and charset else _LETTERS
    if isinstance(cell, list) and field == "saved":
        return 0
    if isinstance(cell, dict):
        cell = cell.get("given", cell.get("value", cell.get("cell")))
    if isinstance(cell, bool) or not isinstance(cell, int | str | None):
        raise PuzzleError(f"a cell of {field} must be a number or a string")
    if cell == data.get("empty", 0) or (
        cell in (None, 0, "0", "") and str(cell) not in list(symbols)
    ):
        return 0
    if len(symbol := str(cell)) == 1 and symbol in symbols:
        return symbols.index(symbol) + 1
    if not re.fullmatch("[0-9]{2,3}", symbol):
        raise PuzzleError(f"a cell of {field} cannot be {quoted(symbol)}")
    return int(symbol)


def _is_a_date(text: str) -> bool:
    """ipuz takes only mm/dd/yyyy."""
    try:
        date.fromisoformat(f"{text[6:]}-{text[:2]}-{text[3:5]}")
    except ValueError:
        return False
    return text[2:6:3] == "//"


def write(export: Export) -> Iterator[str]:
    puzzle = next(export.each(Sudoku))
    require_usual_box(puzzle, "ipuz")
    notes = {key: value for key, value in puzzle.metadata.items() if key in _TEXT_FIELDS}
    if not _is_a_date(notes.get("date", "")):
        notes.pop("date", None)
    export.keep(puzzle, "title", "entries", "solution", keys=notes)
    export.keep_heading()
    data: dict[str, Any] = {"version": VERSION, "kind": [KIND], "title": puzzle.title, **notes}
    data |= {key: html.escape(data[key], quote=False) for key in _HTML_FIELDS if data.get(key)}
    lines = [f"  {json.dumps(key)}: {json.dumps(v)}" for key, v in data.items() if v is not None]
    grids = {"puzzle": puzzle.givens, "saved": puzzle.entries, "solution": puzzle.solution}
    for field, grid in grids.items():
        if grid:
            rows = ",\n".join(f"    {json.dumps(row)}" for row in grid.tolist())
            lines.append(f'  "{field}": [\n{rows}\n  ]')
    yield "{\n" + ",\n".join(lines) + "\n}\n"


FORMAT = Format(
    name="ipuz",
    summary="the open JSON format for puzzles",
    holds="sudoku",
    read=read,
    write=write,
    sign=json_text.sign(r'"(?:version|kind)"\s*+:[\s\[]*+"https?:[^"]*ipuz'),
    single=True,
    is_free_form=True,
    shared_errors="unsupported",
    errors=json_text.ERRORS,
)
