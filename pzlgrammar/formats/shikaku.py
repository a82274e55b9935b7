"""pzl's shikaku format."""

import re
from collections.abc import Iterator, Sequence
from typing import ClassVar

from pzlgrammar import limits
from pzlgrammar.engine import (
    Export,
    Fault,
    Format,
    FromGrammar,
    Grammars,
    Plan,
    Sign,
    Stop,
    Token,
    Transformer,
    rule,
)
from pzlgrammar.errors import WriteError
from pzlgrammar.formats.rectangles import common_width, is_rows_of_digits
from pzlgrammar.puzzles import Shikaku, flat_grid
from pzlgrammar.words import cell_name

_BACKSLASH_HINT = "a clue from 10 to 99 is a backslash and two digits, such as \\12"
_LONG = 8000
_MARKS = FromGrammar("shikaku", "<LARGE_CLUE except 0-9>")
_CELLS = FromGrammar("shikaku", "[<UNKNOWNS CLUE>\n]*")
_has_a_large_clue = Sign.of_lines(
    "<LARGE_CLUE except 0-9>",
    r"[<UNKNOWNS CLUE>.]*+[<LARGE_CLUE except 0-9>][0-9][<UNKNOWNS LARGE_CLUE>.]*+\n",
    grammar="shikaku",
)

#: A row's cells, and the tokens that they were made of.
Row = tuple[list[int], Sequence[Token]]


class ShikakuTransformer(Transformer):
    """A large clue loses its backslash, and the rows must have equally many cells."""

    grammar_name, start_rule = "shikaku", "start"
    most_tokens = limits.CELL_TOKENS
    longest_line = 20 * limits.SIDE
    names: ClassVar = {
        "UNKNOWNS": "a digit",
        "CLUE": "a digit",
        "LARGE_CLUE": "a backslash clue",
        "_NL": "",
    }
    hints: ClassVar = {
        ".-_*xXoO": "write 0 for a cell without a clue",
        " \t,": "write the cells with no space or comma between them, and 0 for an unknown one",
        "/": _BACKSLASH_HINT,
    }

    @rule("UNKNOWNS CLUE LARGE_CLUE")
    def row(self, *words: Token) -> Row:
        cells: list[int] = []
        for word in words:
            if word.type == "UNKNOWNS":
                cells += bytes(len(word))
            else:
                cells.append(int(word[1:] if word.type == "LARGE_CLUE" else word))
        if len(cells) > limits.SIDE:
            raise Fault.too_wide(f"a row of {len(cells):,} cells", words[-1])
        return cells, words

    @rule()
    def start(self, *rows: Row) -> Plan:
        width = common_width([(row, words[-1].end_pos) for row, words in rows], _BACKSLASH_HINT)
        plan = Plan(Shikaku, cells=flat_grid([cell for row, _ in rows for cell in row], width))
        return plan.placed(lambda: (_places(words) for _, words in rows))

    def explain(self, stop: Stop) -> Fault:
        if stop.found in list(_MARKS.text(self.grammars)):
            message = "this backslash is not followed by a clue from 10 to 99"
            return Fault("bad-clue", message, stop.at, _BACKSLASH_HINT)
        return super().explain(stop)


def _places(words: Sequence[Token]) -> Iterator[int]:
    for word in words:
        if word.type == "UNKNOWNS":
            yield from range(word.start_pos, word.end_pos)
        else:
            yield word.start_pos


def sign(head: str, grammars: Grammars) -> Sign:
    """A backslash clue, or rows of digits that add up to their own number."""
    if not is_rows_of_digits(head, grammars):
        return _has_a_large_clue(head, grammars)
    # Only the start of a large grid is seen, and that need not add up.
    is_large = len(head) > _LONG and head.count("\n") <= limits.SIDE
    total = sum(digit * head.count(str(digit)) for digit in range(1, 10))
    adds_up = total == len(head) - head.count("\n") and _CELLS.pattern(grammars).fullmatch(head)
    return Sign.CLEAR if is_large or adds_up else Sign.NONE


def write(export: Export) -> Iterator[str]:
    puzzle = export.only(Shikaku)
    for position, area in puzzle.clues.items():
        if area > 99:
            raise WriteError(
                f"the clue {area} at {cell_name(position)} does not fit pzl's shikaku format, "
                "which stops at 99; json, puzzlink and tatham can hold it"
            )
    for row in puzzle.cells:
        yield "".join(f"\\{area}" if area > 9 else str(area) for area in row) + "\n"


FORMAT = Format(
    name="shikaku",
    summary="pzl's rows of digits and backslash numbers",
    write=write,
    sign=sign,
    needs_clean_check=lambda head: not re.search(r"[^0-9\s]", head),
    order=[ShikakuTransformer],
    strict_order=[ShikakuTransformer],
    single=True,
    rigid=True,
    shared_errors="editor-mark unexpected-character blank-line row-length",
    errors={"bad-clue": "A backslash is not followed by a clue from 10 to 99."},
)
