"""The grid grammars have the standard names. What is left to Python is finding the size."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import ClassVar

from lark import Token, Tree

from pzlgrammar import limits
from pzlgrammar.engine import Fault, Plan, Transformer
from pzlgrammar.engine.internals import without_file
from pzlgrammar.formats.notes import BLANK, Kind, Note
from pzlgrammar.formats.standard import names
from pzlgrammar.formats.standard.games import plan_of
from pzlgrammar.formats.standard.parts import Misplaced, Part
from pzlgrammar.formats.standard.sheets import Sheet
from pzlgrammar.formats.standard.trees import Parts, Vocabulary
from pzlgrammar.words import count, listed, quoted

#: Any other record must leave nothing in the tree, as blank lines do.
_RECORDS = ("puzzle", "comment", "title")
_NAMES = {*_RECORDS, "size", "row", *names.ALL_CELLS, *names.SUMS}


class WrongSize(Fault):
    """A grid has not its stated size. The rows that it lacks may stand behind a stray line."""

    width = missing_rows = 0


class PlainGrid(Sheet):
    """A sheet without the rows that were its size."""

    def __init__(self, parts: Sequence[Part], *, is_kakuro: bool) -> None:
        sizes = [part for part in parts if part.name == "size"]
        super().__init__([part for part in parts if part.name != "size"], parts[0].start)
        self.is_kakuro = is_kakuro
        self.stated_size = [
            int(n) for part in sizes for n in re.findall("[0-9]{1,100}", part.value)
        ]
        if not sizes and not is_kakuro:
            self._take_size()
        self.width = self.common_width(self.rows)
        if self.stated_size and not _states(self.stated_size, self.rows):
            shape = f"{count(len(self.rows), 'row')} of {count(self.width, 'cell')}"
            if _states(self.stated_size[:-1], self.rows):
                shape = count(_clues(self.rows), "clue")
            stated = " ".join(map(str, self.stated_size))
            fault = WrongSize(
                "bad-size", f"the size says {stated}, but the grid has {shape}", self.start
            )
            fault.width, fault.missing_rows = self.width, self._stated_height() - len(self.rows)
            raise fault
        self._require_one_empty_symbol()

    def plan(self, game: str) -> Plan:
        return plan_of(self, game)

    @property
    def is_packed(self) -> bool:
        """Whether the cells of each row touch."""
        return all(map(_is_packed, self.rows))

    @property
    def is_bare_digits(self) -> bool:
        cells = (cell for row in self.rows for cell in row.value)
        return not self.stated_size and self.is_packed and all(c.value.isdigit() for c in cells)

    @property
    def may_be_a_list(self) -> bool:
        """Whether each row is three numbers, as in a list of positions."""
        if self.is_kakuro or self.width != 3 or self.is_packed:
            return False
        return all(cell.value.isdigit() for row in self.rows for cell in row.value)

    def _stated_height(self) -> int:
        first, *others = self.stated_size[:2]
        return others[0] if others and first == self.width else first

    def _take_size(self) -> None:
        """Rows are the size if they state it, or if they could be a size and not be rows."""
        rows = self.rows
        numbers = [_integers(row) for row in rows[:2]]
        choices = [
            (lines, [n for line in numbers[:lines] for n in line])
            for lines in (2, 1)
            if lines < len(rows) and all(numbers[:lines]) and sum(map(len, numbers[:lines])) <= 3
        ]
        [(usual, _)] = Counter(len(row.value) for row in reversed(rows)).most_common(1)
        true = [choice for choice in choices if _states(choice[1], rows[choice[0] :])]
        claimed = [choice for choice in choices if len(rows[choice[0] - 1].value) != usual]
        if true or claimed:
            lines, self.stated_size = (true or claimed)[0]
            self.rows = rows[lines:]

    def _require_one_empty_symbol(self) -> None:
        empties = [cell for row in self.rows for cell in row.value if cell.name == "empty"]
        if len(symbols := Counter(map(_empty_symbol, empties))) > 1:
            [(usual, _)] = symbols.most_common(1)
            odd = next(cell for cell in empties if _empty_symbol(cell) != usual)
            message = f"found {quoted(odd.value)}, but this grid's empty cells are {quoted(usual)}"
            raise Fault("unexpected-character", message, odd.start, f"write {usual} for each")


class GridTransformer(Transformer):
    """The standard names give the cells, and rows that state the size are taken off the top.

    A comment loses its `#`. The last title above a grid is its title, and any other a comment.
    An empty field between tabs is an error.
    """

    grammar_name = "grid"
    most_tokens = limits.CELL_TOKENS
    names: ClassVar = dict.fromkeys(
        "NUMBER EMPTY PACKED_CLUE PACKED_EMPTY OPEN BLANK SUM NO_SUMS _BETWEEN_SUMS".split(),
        "a cell",
    ) | {
        "_BACKSLASH": "a backslash",
        "_SPACE": "a space",
        "_COMMA": "a comma",
        "_END": "the end of the line",
        "TITLE": "a title",
        **dict.fromkeys(["SIZE", "SIZE_APART", "COMMENT", "_BLANK"], ""),
    }

    def value_of(self, tree: Tree[Token]) -> PlainGrid | Note | Fault:
        try:
            if not (parts := Parts(Vocabulary(_NAMES, without_file)).transform(tree)):
                return BLANK
            record, *others = parts
            if others or record.name not in _RECORDS:
                raise self.misfit(tree.data, f"it knows only {listed(_RECORDS)}", "value_of")
            if record.name == "puzzle":
                return PlainGrid(record.value, is_kakuro=self.grammar_name != "grid")
        except Fault as fault:
            return fault
        except Misplaced as error:
            cause = f"{quoted(str(error.part.value))} has no standard name"
            raise self.misfit(error.part.rule or error.within, cause, "value_of") from None
        if record.name == "comment":
            marked = record.value.strip()  # it starts with its marker, which may be repeated
            return Note(Kind.LABEL, marked.lstrip(marked[:1]).strip())
        return Note(Kind.TEXT, record.value.strip())


class BackslashTransformer(GridTransformer):
    """The standard names give the cells, and the size is checked against them."""

    grammar_name = "grid_kakuro"


class PuzzlekitTransformer(GridTransformer):
    """The standard names give the cells, and the size is checked against them."""

    grammar_name = "puzzlekit"


ORDER = (GridTransformer, BackslashTransformer, PuzzlekitTransformer)


def _empty_symbol(cell: Part) -> str:
    """Zeros may be padded, as numbers are."""
    return str(cell.value.lstrip("0") or "0")


def _is_packed(row: Part) -> bool:
    return bool(row.end - row.value[0].start == len(row.value))


def _integers(row: Part) -> list[int]:
    """The numbers of a row that could be a size."""
    if len(row.value) > 3:
        return []
    words = [cell.value for cell in row.value]
    words = ["".join(words)] if _is_packed(row) else words
    is_size = all(word.isdigit() and word[0] != "0" and len(word) < 7 for word in words)
    return list(map(int, words)) if is_size else []


def _states(size: Sequence[int], rows: Sequence[Part]) -> bool:
    shape, clues = [len(rows), len(rows[-1].value)], [_clues(rows)]
    sides = [shape, shape[::-1], *([shape[:1]] if shape[0] == shape[1] else [])]
    return any(list(size) in (side, side + clues) for side in sides)


def _clues(rows: Sequence[Part]) -> int:
    return sum(cell.name == "clue" for row in rows for cell in row.value)
