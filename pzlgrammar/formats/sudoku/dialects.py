"""The transformer of `sudoku_dialects.lark`."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from pzlgrammar.formats.notes import Kind, Note, known_note
from pzlgrammar.formats.sudoku.drafts import Candidates, Draft, candidates, values, with_entries
from pzlgrammar.formats.sudoku.layouts import CellReader
from pzlgrammar.formats.sudoku.spreadsheets import spreadsheet_number
from pzlgrammar.parsing.faults import Fault, Word
from pzlgrammar.parsing.grammar import Grammar
from pzlgrammar.words import count, quoted

_HEADER_KEYS = {
    "A": "author",
    "D": "description",
    "C": "comment",
    "B": "date",
    "S": "source",
    "L": "level",
    "U": "url",
}
_HODOKU_KEYS = ("technique", "digits", "deleted candidates", "eliminations", "placements", "extra")
_SEPARATORS = " \t,;:"
_NEARLY_A_GRID = r"(?<![^ \t,;:])[0-9.]{73,80}(?![^ \t,;:])"


class Progress(NamedTuple):
    """What a player has added to the grid before: digits by cell index, candidates or a note."""

    digits: dict[int, int] | None = None
    candidates: Candidates | None = None
    note: tuple[str, str] | None = None


class DialectTransformer(CellReader):
    grammar_name = "sudoku_dialects"

    def __init__(self, grammar: Grammar) -> None:
        super().__init__(grammar)
        self._no_stand_ins = self._all_but("ANY_CELL")

    def line(self, words: list[Word]) -> Draft:
        draft = Draft(values(next(word for word in words if word.type == "CELLS").lstrip()))
        for word in words:
            if word.type in ("ID", "REMARK"):
                _refuse_lost_grid(word, draft)
            small_field = len(word) == 16 and len(draft.givens) != 16
            if word.type == "SECOND_GRID" and not small_field:
                draft.solution = _solution(word, draft)
            elif word.type != "CELLS":
                key = {"ID": "id", "RATING": "rating"}.get(word.type, "comment")
                text = word.strip(_SEPARATORS) if key == "id" else _without_marker(word)
                draft.notes += [(key, text)] if text else []
        return draft

    def hodoku(self, words: list[Word]) -> Draft:
        technique, cells, *further = words
        draft = with_entries(re.findall(r"\+?[^+]", cells), "+")
        fields = [*technique[1:-1].split(":"), *"".join(further)[1:].split(":", 3)]
        draft.notes = [(key, text) for key, text in zip(_HODOKU_KEYS, fields, strict=False) if text]
        return draft

    def grid(self, rows: list[Word]) -> Draft:
        lines, comments = self._without_comments(rows)
        draft = self._grid(lines)
        draft.notes = comments
        draft.framed = not self.grammar.pattern("CELL").match(rows[0].lstrip())
        return draft

    def stand_in_grid(self, rows: list[Word]) -> Draft:
        return self._grid(rows, self._no_stand_ins)

    def candidates(self, rows: list[Word]) -> Draft:
        return self._groups(rows, rows, entry="u?")

    def marked(self, words: list[Word]) -> Draft:
        shape, *lines = words
        width, height = map(int, shape.split(","))
        if not (2 <= width <= 5 and 2 <= height <= 5):
            raise Fault("bad-size", "a box's width and height must each be from 2 to 5", shape)
        side = width * height
        cell = re.compile(r"\*?[0-9.]{1,2}" if side > 9 else r"\*?[0-9.]")
        rows = [line for line in lines if not self.grammar.pattern("RULE").match(line)]
        cells = []
        for number, row in enumerate(rows, 1):
            found = list(cell.finditer(row[: 8 * side * side]))
            if len(found) != (side if len(rows) > 1 else side * side):
                message = f"row {number} has {count(len(found), 'cell')}, expected {side}"
                raise Fault("row-length", message, row.start_pos + len(row) - 1)
            for match in found:
                if re.search(r"[0-9]\.", match[0]) or int(match[0].strip("*.") or 0) > side:
                    message = f"{quoted(match[0])} is not a number from 1 to {side}"
                    raise Fault("bad-cell", message, row.start_pos + match.start())
            cells += [match[0] for match in found]
        if len(cells) != side * side:
            message = f"this grid has {count(len(rows), 'row')}, expected {side}"
            raise Fault("row-count", message, lines[-1])
        draft = with_entries(cells, "*")
        draft.box = width, height
        return draft

    def loose(self, words: list[Word]) -> Draft:
        [text] = words
        lines, comments = self._without_comments(self._lines_of_cells(text))
        most = re.search("[0-9.]{73,81}", lines[0]) if len(lines) == 1 else None
        draft = self._loose(lines, text)
        draft.notes = comments
        if most and len(most[0]) < 81:
            at = text.start_pos + most.end()
            if re.search(_NEARLY_A_GRID, lines[0]):
                raise Fault("cell-count", f"this grid has {len(most[0])} cells, expected 81", at)
            message = f"this grid has {len(most[0])} cells, and other digits make it up to 81"
            draft.warning = Fault("uneven-rows", message, at, "check the line for a typo")
        return draft

    def loose_stand_ins(self, words: list[Word]) -> Draft:
        return self._loose(self._lines_of_cells(words[0]), words[0], self._no_stand_ins)

    def loose_candidates(self, words: list[Word]) -> Draft:
        lines, comments = self._without_comments(self._lines_of_cells(words[0]))
        draft = self._groups(["\n".join(lines)], words, entry="u?")
        draft.notes = comments
        return draft

    def state(self, rows: list[Word]) -> Progress:
        return Progress({i: digit for i, digit in enumerate(self._grid(rows).givens) if digit})

    def pencil_marks(self, rows: list[Word]) -> Progress:
        groups = [candidates(group, [row]) for row in rows for group in row.strip().split(",")]
        return Progress(candidates=groups)

    def colours(self, rows: list[Word]) -> Progress:
        return Progress(note=("colours", "".join(rows).strip()))

    def entry(self, words: list[Word]) -> Progress:
        [word] = words
        if (index := int(word[1:3])) > 80:
            raise Fault("bad-entry", f"there is no cell {index}: they go from 00 to 80", word)
        return Progress({index: int(word[3])})

    def elimination(self, words: list[Word]) -> Progress:
        return Progress(note=("eliminations", words[0].strip()))

    def header(self, words: list[Word]) -> Note:
        return Note(Kind.HEADER, words[0][2:].strip(), _HEADER_KEYS.get(words[0][1], "comment"))

    def comment(self, words: list[Word]) -> Note:
        text = _without_marker(words[0])
        if known := known_note(text):
            return Note(Kind.LABEL, known[1], known[0])
        return Note(Kind.LABEL, text)

    def property(self, words: list[Word]) -> Note:
        key, _, value = words[0].partition(":")
        return Note(Kind.PROPERTY, value.strip(), key.strip().lower(), words[0].strip())

    def words(self, words: list[Word]) -> Note:
        line = words[0].strip()
        return Note(Kind.TEXT, line.removeprefix("%").strip(), raw=line)

    def decoration(self, _: list[Word]) -> Note:
        return Note(Kind.RULE)

    def _without_comments(self, rows: Sequence[str]) -> tuple[list[str], list[tuple[str, str]]]:
        found = [(row, self.grammar.pattern("ROW_COMMENT").search(row)) for row in rows]
        comments = [("comment", _without_marker(match[0])) for _, match in found if match]
        return [row[: match.start()] if match else row for row, match in found], comments

    def _lines_of_cells(self, text: str) -> list[str]:
        """The first line of a loose grid, and the others that its line breaks did not skip."""
        first, _, rest = text.partition("\n")
        return [
            first,
            *filter(None, self.grammar.pattern("BREAK").sub("\n", f"\n{rest}").split("\n")),
        ]


def _refuse_lost_grid(field: Word, draft: Draft) -> None:
    """What is left of a puzzle must not pass for an id, or its solution becomes the puzzle."""
    text = field.strip(_SEPARATORS)
    if fault := spreadsheet_number(text, field):
        raise fault
    if field.type == "ID" and 0 not in draft.givens and re.fullmatch("[0-9.]{17,}", text):
        message = f"this puzzle has {len(text)} cells, expected {len(draft.givens)}"
        raise Fault("cell-count", message, field.start_pos + len(text))


def _solution(word: Word, draft: Draft) -> bytes:
    size, cells = len(draft.givens), values(word)
    if len(cells) != size:
        message = f"this second grid has {count(len(cells), 'cell')}, expected {size}"
        raise Fault("cell-count", message, word)
    if draft.solution:
        raise Fault("bad-solution", "found a third grid", word, "put each puzzle on its own line")
    for index, digit in enumerate(cells):
        if not 0 < digit * digit <= size:
            message = f"a second grid on a line is its solution, and cannot hold {word[index]!r}"
            hint = "put each puzzle on its own line"
            raise Fault("bad-solution", message, word.start_pos + index, hint)
    return cells


def _without_marker(comment: str) -> str:
    text = comment.strip()
    return text.lstrip(text[0]).strip() if text.startswith(("#", "//", ";")) else text
