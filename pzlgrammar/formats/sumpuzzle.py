"""pzl's sum puzzle format."""

from collections.abc import Iterator
from typing import Any, ClassVar

from pzlgrammar.engine import (
    Export,
    Fault,
    Format,
    Plan,
    Sign,
    Stop,
    Token,
    Transformer,
    number,
    rule,
)
from pzlgrammar.puzzles import Grid
from pzlgrammar.puzzles.sumpuzzle import OPERATORS, SumPuzzle, equation

_LINES = ("an equation", "the down operators") * 2 + ("an equation", "the three down totals")


class SumPuzzleTransformer(Transformer):
    """Each line of down operators is dealt out to the three down equations."""

    grammar_name, start_rule = "sumpuzzle", "start"
    names: ClassVar = {
        "GIVEN": "a digit {GIVEN}",
        "UNKNOWN": "a dot",
        "OPERATOR": "an operator ({OPERATOR})",
        "TOTAL": "a total",
        "_EQUALS": "=",
        "_FILLER": "the filler #",
    }
    hints: ClassVar = {
        "*X×": "write x for multiplication",
        ":÷": "write / for division",
        "−–": "write a plain - for minus",
        "0?_": "write a dot for an unknown value",
        " \t": "the format has no spaces; # keeps the columns",
    }

    @rule("UNKNOWN GIVEN OPERATOR TOTAL")
    def equation(self, *words: Token) -> tuple[list[Token], list[Token], int]:
        first, left, second, right, third, total = words
        return [first, second, third], _operators(left, right), number(total)

    @rule("OPERATOR")
    def down_operators(self, left: Token, middle: Token, right: Token) -> list[Token]:
        return _operators(left, middle, right)

    @rule("TOTAL")
    def down_totals(self, left: Token, middle: Token, right: Token) -> list[int]:
        return [number(left), number(middle), number(right)]

    @rule()
    def start(self, *lines: Any) -> Plan:
        top, upper, middle, lower, bottom, totals = lines
        rows = (top, middle, bottom)
        return Plan(
            SumPuzzle,
            cells=Grid([int(w) if w.type == "GIVEN" else 0 for w in row[0]] for row in rows),
            across=tuple(equation("across", n, row[1], row[2]) for n, row in enumerate(rows)),
            down=tuple(equation("down", n, (upper[n], lower[n]), totals[n]) for n in range(3)),
        ).placed(lambda: ([word.start_pos for word in row[0]] for row in rows))

    def explain(self, stop: Stop) -> Fault:
        lines = stop.text.count("\n", 0, stop.at)
        if not stop.found and lines < len(_LINES):
            message = f"the file ends after {lines} of the six lines, expected {_LINES[lines]}"
            return Fault("unexpected-end", message, stop.at - 1)
        return super().explain(stop)


def _operators(*symbols: Token) -> list[Token]:
    for symbol in symbols:
        if symbol not in OPERATORS:  # only an edited grammar lets such a one in
            raise ValueError(f"{symbol} is none of the operators {' '.join(OPERATORS)}")
    return list(symbols)


def write(export: Export) -> Iterator[str]:
    puzzle = export.only(SumPuzzle)
    for row, (digits, across) in enumerate(zip(puzzle.cells, puzzle.across, strict=True)):
        first, second, third = (digit or "." for digit in digits)
        yield f"{first}{across.operators[0]}{second}{across.operators[1]}{third}={across.total}\n"
        below = (down.operators[row] if row < 2 else str(down.total) for down in puzzle.down)
        yield "#".join(below) + "\n"


FORMAT = Format(
    name="sumpuzzle",
    summary="pzl's six lines of equations",
    write=write,
    sign=Sign.of_lines(
        "<_FILLER _EQUALS>",
        r" *+(?:[0-9<UNKNOWN>] *+[<OPERATOR>*X] *+){2}[0-9<UNKNOWN>] *+[<_EQUALS>]",
        r"(?:[<OPERATOR>][<_FILLER>]){2}[<OPERATOR>]",
        grammar="sumpuzzle",
    ),
    order=[SumPuzzleTransformer],
    strict_order=[SumPuzzleTransformer],
    single=True,
    rigid=True,
    shared_errors="editor-mark unexpected-character unexpected-end blank-line extra-line",
)
