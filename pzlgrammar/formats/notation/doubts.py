"""Signs that a grammar loses or moves cells, though the puzzle that it gives could be right.

Each is an error, unless the grammar has a comment such as `// meant: other-shape`.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from pzlgrammar.engine import Fault
from pzlgrammar.engine.patterns import shortest_match
from pzlgrammar.formats.notation.declaration import Declaration, way_out
from pzlgrammar.formats.notation.line_ends import lost_line_ends
from pzlgrammar.formats.standard.names import CELLS, CLUES, FILLERS, SUMS
from pzlgrammar.formats.standard.parts import Part
from pzlgrammar.formats.standard.sheets import Sheet
from pzlgrammar.words import count, listed, quoted

_GREEDY_HINT = "/[0-9]+/ takes all the digits that touch; for a digit a cell, write /[0-9]/"
_FRAME = " \t\n|+-=!:,;/"


class _Gap(NamedTuple):
    """The text before a row's first cell, between two cells, or after the last."""

    where: str
    start: int
    text: str


class Doubts:
    def __init__(
        self, declaration: Declaration, sheet: Sheet, between: Callable[[int, int], str]
    ) -> None:
        """`between` gives the file's text from one position to another."""
        self._declaration, self._sheet, self._between = declaration, sheet, between
        self._game = declaration.game
        self._rows = [row for row in sheet.rows if row.value]
        if sheet.loose:
            self._rows = [Part("row", sheet.loose, sheet.loose[0].start, sheet.loose[-1].end)]
        self._cells = [cell for row in self._rows for cell in row.value]
        # Where a cell may be no text at all, its place is not known, and no field lacks one.
        self._has_places = all(0 <= cell.start < cell.end for cell in self._cells)
        self._gaps = [gap for row in self._rows for gap in self._gaps_in(row) if self._has_places]
        self._zeros = [c for c in self._cells if c.name == "clue" and not c.value.strip(" 0")]
        self._has_empty = any(cell.name == FILLERS[self._game] for cell in self._cells)
        # A sudoku is square, so it cannot lose cells unnoticed.
        self._may_lack_cells = not (self._zeros or self._has_empty or self._game == "sudoku")

    def require_none(self) -> None:
        for doubt in self._all():
            if doubt.code not in self._declaration.meant:
                raise doubt.with_hint(way_out(doubt.code))

    def cause_of(self, fault: Fault) -> Fault:
        """The fault of a puzzle that cannot be built, or the doubt that explains it."""
        if doubt := next(self._lost_line_ends(), None):
            return doubt if doubt.code not in self._declaration.meant else fault
        is_packed = all(gap.where != "inner" for gap in self._gaps)
        is_greedy = is_packed and self._long_clues and self._declaration.meanings.cells_may_touch
        return fault.with_hint(_GREEDY_HINT) if is_greedy and fault.code != "limit" else fault

    def _all(self) -> Iterator[Fault]:
        yield from self._lost_line_ends()
        yield from self._joined_puzzles()
        yield from self._rules_with_no_cell()
        yield from self._text_with_no_cell()
        yield from self._empty_fields()
        yield from self._other_shape()
        yield from self._joined_sums()
        yield from self._joined_digits()
        yield from self._zero_clues()
        yield from self._lost_digits()

    @property
    def _long_clues(self) -> list[Part]:
        return [c for c in self._cells if c.name in CLUES and c.value.isdigit() and c.value[1:]]

    def _lost_line_ends(self) -> Iterator[Fault]:
        return lost_line_ends(self._declaration.terminals, self._sheet, self._between)

    def _joined_puzzles(self) -> Iterator[Fault]:
        starts = [cell.start for cell in [*self._cells, *self._sheet.placed]]
        for title in self._sheet.titles[1:] if starts else ():
            if min(starts) < title.start < max(starts):
                message = "a further `title` stands among the cells, so two puzzles seem to be one"
                hint = "for several puzzles, write `start: puzzle+` and a rule `puzzle`"
                yield Fault("joined-puzzles", message, title.start, hint)

    def _gaps_in(self, row: Part) -> Iterator[_Gap]:
        """Only those that are not empty."""
        cells: Sequence[Part] = row.value
        spans = [("front", row.start, cells[0].start), ("end", cells[-1].end, row.end)]
        spans[1:1] = [("inner", a.end, b.start) for a, b in pairwise(cells) if a.end < b.start]
        for where, start, end in spans:
            if text := self._between(start, end).strip("\n"):
                yield _Gap(where, start, text)

    def _rules_with_no_cell(self) -> Iterator[Fault]:
        choices = self._declaration.meanings.choices_with_no_cell
        rules = {symbol.name for symbol in choices if not symbol.is_terminal}
        for part in (part for part in self._sheet.unnamed if part.value in rules):
            if not (text := self._between(part.start, part.end).strip("\n")):
                continue
            is_a_frame = not text.strip(_FRAME)
            if not is_a_frame or self._may_lack_cells or self._is_uneven(re.escape(text)):
                cell = "square" if self._game == "sokoban" else "cell"
                message = (
                    f"the rule `{part.value}` has no standard name, so this text gives no {cell}"
                )
                hint = f"if it is one, call it {listed(CELLS[self._game], 'or')}"
                yield Fault("unnamed-text", message, part.start, hint)

    def _text_with_no_cell(self) -> Iterator[Fault]:
        grammar, is_a_board = self._declaration.grammar, self._game == "sokoban"
        terminals = [
            s.name for s in self._declaration.meanings.choices_with_no_cell if s.is_terminal
        ]
        for name in [*terminals, *grammar.ignores] if is_a_board else terminals:
            regex = grammar.regex(name)
            if self._is_uneven(regex) if is_a_board else self._may_lack_cells:
                for gap in self._gaps:
                    if (found := re.search(regex, gap.text)) and found[0].strip("\n"):
                        cells = "squares" if is_a_board else "cells"
                        message = f"{quoted(found[0])} stands among the {cells}, but gives none"
                        hint = f"if it is one, give it a rule such as `{FILLERS[self._game]}`"
                        yield Fault("unnamed-text", message, gap.start + found.start(), hint)

    def _is_uneven(self, regex: str) -> bool:
        """Whether it stands between some squares of a board only, or in front of some rows only.

        A board's rows may be ragged, so no count of cells shows that one was lost.
        """
        places = [gap.where for gap in self._gaps if re.search(regex, gap.text)]
        inner = len(self._cells) - len(self._rows)
        is_uneven = 0 < places.count("inner") < inner or 0 < places.count("front") < len(self._rows)
        return self._game == "sokoban" and is_uneven

    def _empty_fields(self) -> Iterator[Fault]:
        for mark in ",;\t|" if self._may_lack_cells else ",;":
            marked = [gap for gap in self._gaps if mark in gap.text]
            places = [gap.where for gap in marked]
            # A mark at the edge of every row is a frame, but for a comma at the start.
            is_odd = {
                where: self._may_lack_cells and places.count(where) < len(self._rows)
                for where in ("front", "end")
            }
            is_odd["front"] |= self._may_lack_cells and mark in ",;"
            for gap in marked:
                is_doubled = 2 * mark in gap.text.replace(" ", "") and not self._is_spelt(2 * mark)
                if is_doubled or is_odd.get(gap.where):
                    message = f"an empty field beside this {quoted(mark)} gives no cell"
                    hint = f"if it is one, add a rule `{FILLERS[self._game]}:` that matches nothing"
                    yield Fault("empty-field", message, gap.start + gap.text.find(mark), hint)

    def _is_spelt(self, marks: str) -> bool:
        """Whether the grammar has these as one separator, such as ";;"."""
        grammar = self._declaration.grammar
        return any(marks == shortest_match(grammar.regex(name)) for name in grammar.terminals)

    def _other_shape(self) -> Iterator[Fault]:
        if not (cells := self._sheet.loose) or not self._has_places:
            return
        starts_a_line = ["\n" in self._between(a.start, b.start) for a, b in pairwise(cells)]
        lengths = [len(list(run)) + 1 for is_new, run in groupby(starts_a_line) if not is_new]
        lines = sum(starts_a_line) + 1
        width = len(self._sheet.table(self._game)[0]) if lines > 1 else 0
        if width and lengths == [len(cells) // lines] * lines and lengths[0] != width:
            message = f"{count(lines, 'line')} of {count(lengths[0], 'cell')} "
            message += f"are cut into {count(len(cells) // width, 'row')} of {width}"
            hint = "if each line is a row, call its rule `row`"
            yield Fault("other-shape", message, cells[0].start, hint)

    def _joined_sums(self) -> Iterator[Fault]:
        if self._game != "kakuro" or not any(gap.text.isspace() for gap in self._gaps):
            return
        for cell, after in pairwise(self._cells):
            sums = [p for p in cell.value if p.name in SUMS] if cell.name == "sums" else []
            is_cut = sums and sums[-1].end == cell.end == after.start
            if is_cut and re.search(r"\S[ \t]", text := self._between(cell.start, cell.end)):
                message = f"{quoted(text)} is read as one `sums`, though a gap stands in it"
                hint = "write the spaces between cells into the grammar, in place of %ignore"
                yield Fault("joined-cells", message, cell.start, hint)

    def _joined_digits(self) -> Iterator[Fault]:
        """Rows of digits that touch, each of which has become one number."""
        clues = self._long_clues
        is_one_column = len(self._cells) == len(self._sheet.rows) > 1
        are_alike = len({len(clue.value) for clue in clues}) == 1
        if is_one_column and are_alike and self._declaration.meanings.cells_may_touch:
            if len(clues) == len(self._cells):
                message = f"{quoted(clues[0].value)} is read as one `clue`, which is all of its row"
                yield Fault("joined-cells", message, clues[0].start, _GREEDY_HINT)

    def _zero_clues(self) -> Iterator[Fault]:
        if self._zeros and self._has_empty:
            message = "this `clue` of 0 would be an empty cell, though the puzzle also has `empty`"
            hint = "if 0 is the first value, call the rule `clue_from_0`"
            if self._game != "sudoku":
                hint = "if 0 is an empty cell too, let `empty` take it"
            yield Fault("zero-clue", message, self._zeros[0].start, hint)

    def _lost_digits(self) -> Iterator[Fault]:
        cells = [cell for cell in [*self._cells, *self._sheet.placed] if cell.name == "open"]
        if len({cell.value.strip() for cell in cells if not cell.position or cell.value}) > 1:
            for cell in (cell for cell in cells if re.search("[1-9]", cell.value)):
                message = f"`open` drops this {quoted(cell.value)}, and the open cells differ"
                hint = "if it is the cell's digit of the solution, call the rule `digit`"
                yield Fault("lost-digits", message, cell.start, hint)
