"""Writes Sokoban levels as pzl loads them, or with their notes and solutions."""

import re
from collections.abc import Iterator, Mapping
from operator import itemgetter

from pzlgrammar.engine import INSTALLED, Export, Options, Source, Window, value_of_text
from pzlgrammar.errors import ParseError, WriteError
from pzlgrammar.formats.notes import Kind
from pzlgrammar.formats.sokoban.boards import Board, players_in
from pzlgrammar.formats.sokoban.reader import read
from pzlgrammar.formats.sokoban.transformers import ORDER
from pzlgrammar.puzzles.sokoban import Sokoban, Solution

_MOVES_A_LINE = 70


def write(export: Export) -> Iterator[str]:
    if export.chosen_layout == "sok":
        heading = _notes(export.title, export.metadata, export)
        yield "".join(f"{line}\n" for line in heading)
        yield from _readable(_sok(export, heading), export)
    else:
        export.keep_heading()
        yield from _readable(_pzl(export), export)


def layouts_like(first: Sokoban, text: str, implied: str | None) -> list[str]:
    has_pzls_header = re.match(r"Level [0-9]+\n+'|'", text)
    return ["pzl", "sok"] if has_pzls_header and not implied else ["sok"]


def _readable(levels: Iterator[tuple[Sokoban, str]], export: Export) -> Iterator[str]:
    """Refuse a broken level whose text would be that of a damaged file, such as half a board."""
    previous, was_odd = "", False
    for number, (level, text) in enumerate(levels, 1):
        has_walls_in_its_notes = text.count("#") > "".join(level.rows).count("#")
        is_odd = players_in(level.rows) != 1 or has_walls_in_its_notes
        if is_odd or was_odd:
            window = Window(Source.of_text(previous + text), export.format, Options(INSTALLED))
            for error in (event for event in read(window) if isinstance(event, ParseError)):
                which = f"levels {number - 1} and {number}" if previous else "level 1"
                raise WriteError(
                    f"{which} would be read as damage ({error.message}); json and slc can hold it"
                )
        previous, was_odd = text, is_odd
        yield text


def _pzl(export: Export) -> Iterator[tuple[Sokoban, str]]:
    for number, level in enumerate(export.each(Sokoban), 1):
        export.keep(level, "title")
        lines = _header(level.title, number, export) + _board(level, number, export)
        yield level, ("\n" if number > 1 else "") + "\n".join(lines) + "\n"


def _sok(export: Export, heading: list[str]) -> Iterator[tuple[Sokoban, str]]:
    """Each board and each solution has a title line above it, and notes under it."""
    notes = heading
    for number, level in enumerate(export.each(Sokoban), 1):
        parts: list[tuple[Sokoban | Solution, list[str]]] = [(level, _board(level, number, export))]
        parts += [(solution, _moves(solution, export)) for solution in level.solutions]
        lines: list[str] = []
        for part, body in filter(itemgetter(1), parts):
            title = [part.title] if part.title and _is_a_title_line(part.title, body) else []
            # SOK readers take a lone note for the next title, so comment lines keep it company.
            lines += ["::"] * (3 - len(notes) if notes and not title else 0)
            lines += ([""] if lines or notes or number > 1 else []) + title + body
            lines += (notes := _notes(None if title else part.title, part.metadata, export))
        yield level, "\n".join(lines) + "\n"


def _is_a_title_line(title: str, body: list[str]) -> bool:
    """A line of stars is text by itself, but a row above a board."""
    if not title.isprintable() or ("*" in title and isinstance(_read_back([title, *body]), Board)):
        return False
    note = _read_back([title])
    return getattr(note, "kind", None) is Kind.TEXT and getattr(note, "text", None) == title


def _read_back(lines: list[str]) -> object:
    """What the reader makes of these lines, if they are one board or note."""
    pieces = value_of_text(ORDER, INSTALLED, "\n".join(lines) + "\n")
    return pieces[0] if isinstance(pieces, list) and len(pieces) == 1 else None


def _board(level: Sokoban, number: int, export: Export) -> list[str]:
    plain = [row or "-" for row in level.rows]
    # A bar shows that a row of nothing but stars is no rule.
    for lines in (plain, [row + "|" if set(row) <= set("* ") else row for row in plain]):
        if isinstance(board := _read_back(lines), Board) and board.rows == level.rows:
            if lines is not plain or "" in level.rows:
                export.remark(
                    "a board with an empty row, or with stars for its rim, is not pzl's form"
                )
            return lines
    raise WriteError(
        f"level {number} would not be read back as it is: each row must start and end with a wall "
        "or a box on a goal; json and slc can hold it"
    )


def _header(title: str | None, number: int, export: Export) -> list[str]:
    return [] if title is None else [f"Level {number}", f"'{export.on_one_line(title)}'"]


def _notes(title: str | None, metadata: Mapping[str, str], export: Export) -> list[str]:
    """Every line has its key before it, or stands in a block, so none can be taken for a board."""
    lines = [] if title is None else _property("title", title, export)
    for key, value in metadata.items():
        if key == "title" or not _reads_back_as_a_note(key, export.writable(value)):
            export.leave_out_keys([key])
        elif key == "comment" and "\n" in value:
            lines += _comment(export.writable(value), export)
        else:
            lines += _property(key, value, export)
    return lines


def _reads_back_as_a_note(key: str, value: str) -> bool:
    """Not every key is one for the reader, and `Solution: R` would be moves."""
    if key == "comment" or not key.isprintable():
        return key == "comment" and bool(value.strip())
    notes = (_read_back([f"{key.capitalize()}: {line}".rstrip()]) for line in value.split("\n"))
    return all(getattr(note, "key", None) == key for note in notes)


def _property(key: str, value: str, export: Export) -> list[str]:
    lines = export.writable(value).split("\n")
    if any(line != line.strip() for line in lines):
        export.leave_out("the spaces around titles and notes")
    return [f"{key.capitalize()}: {line.strip()}".rstrip() for line in lines]


def _comment(text: str, export: Export) -> list[str]:
    block = ["Comment:", *(line.rstrip(" \t") for line in text.split("\n")), "Comment-End:"]
    kept = getattr(_read_back(block), "text", None)
    if kept != text:
        export.leave_out("the spaces around titles and notes")
    if kept is not None:
        return block
    # The text holds a marker line of its own.
    return [f"Comment: {line.strip()}" for line in text.split("\n") if line.strip()]


def _moves(solution: Solution, export: Export) -> list[str]:
    moves = solution.moves
    lines = [moves[start : start + _MOVES_A_LINE] for start in range(0, len(moves), _MOVES_A_LINE)]
    if len(lines) > 1 and not lines[-1].strip("[]{}*"):
        lines[-2:] = [lines[-2] + lines[-1]]
    if getattr(_read_back(lines), "kind", None) is not Kind.MOVES:
        export.leave_out("a solution without moves")
        return []
    return lines
