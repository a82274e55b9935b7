"""pzl's bridges format."""

from collections.abc import Iterator
from typing import ClassVar

from pzlgrammar.engine import Export, Format, Plan, Sign, Token, Transformer, rule
from pzlgrammar.formats.rectangles import Row, common_width, is_rows_of_digits
from pzlgrammar.puzzles import Bridges, flat_grid

_VALUES = bytes(int(chr(code)) if chr(code) in "123456789" else 0 for code in range(256))


class BridgesTransformer(Transformer):
    """The rows must be of equal length, and each digit is one cell."""

    grammar_name, start_rule, parts = "bridges", "start", "POINT"
    names: ClassVar = {"POINTS": "a digit {POINT}", "_NL": "a digit {POINT}"}
    hints: ClassVar = {
        ".-_*xXoO": "write 0 for an empty point",
        "9": "an island has at most 8 bridges, two on each side",
        " \t,": "write the digits with no space or comma between them, and 0 for an empty point",
    }

    @rule("POINTS")
    def row(self, points: Token) -> Row:
        return points, points.start_pos + len(points)

    @rule()
    def start(self, *rows: tuple[str, int]) -> Plan:
        width = common_width(rows)
        digits = "".join([points for points, _ in rows]).encode("ascii", "replace")
        if digits.lower() != digits.upper():  # only an edited grammar lets letters in
            raise ValueError("a letter is neither a number of bridges nor plainly an empty point")
        plan = Plan(Bridges, cells=flat_grid(digits.translate(_VALUES), width))
        return plan.placed(lambda: (range(end - width, end) for _, end in rows))


def write(export: Export) -> Iterator[str]:
    for row in export.only(Bridges).cells:
        yield "".join(map(str, row)) + "\n"


FORMAT = Format(
    name="bridges",
    summary="pzl's rows of digits",
    write=write,
    sign=lambda head, grammars: Sign.CLEAR if is_rows_of_digits(head, grammars) else Sign.NONE,
    needs_clean_check=lambda head: True,
    order=[BridgesTransformer],
    strict_order=[BridgesTransformer],
    single=True,
    rigid=True,
    shared_errors="editor-mark unexpected-character blank-line row-length",
)
