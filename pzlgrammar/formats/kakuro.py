"""pzl's kakuro format."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, ClassVar

from pzlgrammar import limits
from pzlgrammar.engine import (
    Export,
    Fault,
    Format,
    FromGrammar,
    Plan,
    Sign,
    Stop,
    Token,
    Transformer,
    rule,
)
from pzlgrammar.errors import WriteError
from pzlgrammar.puzzles import flat_grid
from pzlgrammar.puzzles.kakuro import LARGEST_SUM, Clue, Kakuro, KakuroCell
from pzlgrammar.words import cell_name, quoted

OPEN, BLANK = KakuroCell.OPEN, KakuroCell.BLANK
_SLASHES = FromGrammar("kakuro", "<BOTH_SUMS except 0-9>")


class KakuroTransformer(Transformer):
    """Short rows are filled up with blanks.

    A lone sum gets its direction from the cell to solve that is below it or to its right.
    """

    grammar_name, start_rule = "kakuro", "start"
    most_tokens = limits.CELL_TOKENS
    longest_line = 20 * limits.SIDE
    names: ClassVar = {
        "OPEN": "* (a cell to solve)",
        "BLANK": ". (a blank)",
        "LONE_SUM": "a sum",
        "BOTH_SUMS": "a sum",
        "_COMMA": "",
        "_NL": "",
    }
    hints: ClassVar = {
        ",": "one comma is enough, and a blank cell is a dot",
        " \t": "pzl separates cells with a comma, not with a space",
        "oO_": "write * for a cell to solve",
        "#xX-": "write a dot for a blank cell",
    }

    @rule("OPEN BLANK LONE_SUM BOTH_SUMS")
    def row(self, *words: Token) -> Sequence[Token]:
        if len(words) > limits.SIDE:
            raise Fault.too_wide(f"a row of {len(words):,} cells", words[limits.SIDE])
        return words

    @rule()
    def start(self, *rows: Sequence[Token]) -> Plan:
        if len(rows) > limits.SIDE:
            raise Fault.too_wide(f"a grid of {len(rows):,} rows", rows[limits.SIDE][0])
        width = max(map(len, rows))
        cells: list[Any] = []
        for row in rows:
            cells += [OPEN if w.type == "OPEN" else BLANK if w.type == "BLANK" else w for w in row]
            cells += [BLANK] * (width - len(row))
        for index, word in enumerate(cells):
            if word is OPEN or word is BLANK:
                continue
            if word.type == "BOTH_SUMS":
                down, across = re.findall("[0-9]+", word)
                cells[index] = Clue(int(down), int(across))
            else:
                cells[index] = _lone_sum(word, *_runs_from(index, cells, width))
        plan = Plan(Kakuro, cells=flat_grid(cells, width))
        return plan.placed(lambda: ([word.start_pos for word in row] for row in rows))

    def explain(self, stop: Stop) -> Fault:
        slash = stop.found in list(_SLASHES.text(self.grammars))
        if digits := re.compile("[0-9]+").match(stop.text, stop.at + slash):
            message = f"{quoted(digits[0])} is not a sum from 1 to {LARGEST_SUM}"
            hint = "is a comma missing? 2,3 is two cells and 23 is one"
            if digits[0][0] == "0":
                hint = "write a dot for a blank, and a lone sum without a slash"
            if not self.grammar.pattern("LONE_SUM").fullmatch(digits[0]):
                return Fault("bad-sum", message, digits.start(), hint)
        if slash:
            message = "a slash needs a sum on each side: down first, then across"
            return Fault("bad-sum", message, stop.at, "write a lone sum without a slash")
        return super().explain(stop)


class SpacedTransformer(KakuroTransformer):
    """The tree is that of `kakuro.lark`, and means the same."""

    grammar_name = "kakuro_spaced"

    def doubt(self, plan: Plan, text: str) -> Fault | None:
        """Two tabs may only keep the columns in line, or a spreadsheet's blank is between them."""
        if not (tabs := re.search(r"(?m)(?:^|\t) *\t", text)):
            return None
        is_even = len({len(row.split()) for row in text.splitlines()}) == 1
        if is_even and not plan.build().check():
            return None
        message = "found an empty field beside this tab, which may be a cell"
        return Fault(
            "empty-field",
            message,
            tabs.end() - 1,
            "write a dot for a blank, and one tab between cells",
        )


def _runs_from(index: int, cells: Sequence[object], width: int) -> tuple[bool, bool]:
    """Whether a cell to solve is below this one, and whether one is to its right."""
    below = index + width < len(cells) and cells[index + width] is OPEN
    return below, (index + 1) % width > 0 and cells[index + 1] is OPEN


def _lone_sum(word: Token, below: bool, right: bool) -> Clue:
    if below != right:
        return Clue(int(word), None) if below else Clue(None, int(word))
    if below:
        message = f"the sum {word} could be down or across: both neighbours are cells to solve"
        raise Fault("lone-sum", message, word, "give both sums, down first, such as 23/19")
    message = f"the sum {word} has no cell to solve below it or to its right"
    raise Fault("lone-sum", message, word, "check this row and the next for a missing cell")


def write(export: Export) -> Iterator[str]:
    grid = export.only(Kakuro).cells
    for number, row in enumerate(grid):
        line = ""
        for column, cell in enumerate(row):
            if isinstance(cell, Clue):
                stated = (cell.down is not None, cell.across is not None)
                implied = _runs_from(number * grid.width + column, grid.flat, grid.width)
                if not all(stated) and stated != implied:
                    raise WriteError(
                        f"the lone sum at {cell_name((number, column))} cannot be written in pzl's "
                        "kakuro format: its neighbours would not show which way it runs"
                    )
                line += ("," if line[-1:].isdigit() else "") + "/".join(str(s) for s in cell if s)
            else:
                line += cell.value
        yield line + "\n"


FORMAT = Format(
    name="kakuro",
    summary="pzl's rows of sums and stars",
    write=write,
    sign=Sign.of_lines(
        "<OPEN>",
        r"[<BLANK BOTH_SUMS _COMMA> \t]*[0-9][<_COMMA> \t]*+[<OPEN>]",
        r"[<BLANK>][<BLANK _COMMA> \t]*+[0-9].*\n[<BLANK BOTH_SUMS _COMMA> \t]*+[<OPEN>]",
        grammar="kakuro",
    ),
    order=[KakuroTransformer, SpacedTransformer],
    strict_order=[KakuroTransformer],
    single=True,
    shared_errors="unexpected-character blank-line",
    errors={
        "bad-sum": "A sum is not from 1 to 45, or a slash lacks one.",
        "lone-sum": "A lone sum's neighbours do not show which way it runs.",
        "empty-field": "A ragged or unsound kakuro has an empty field between two tabs.",
    },
)
