"""`check` puts a broken rule at its first cell."""

import json

import pytest
from cases import EXAMPLES, OTHER, PUZZLE, SOLUTION, example

import pzlgrammar as pzl

TWO_FOURS = pzl.loads(PUZZLE.replace("49", "44"), "sudoku")


@pytest.fixture
def place(cli):
    def first(text, *options):
        status, output, _ = cli("check", "-", "--output-format", "json", *options, stdin=text)
        found = next(n for n in map(json.loads, output.splitlines()) if n["cells"])
        assert status == 1
        return found["line"], found["column"]

    return first


@pytest.mark.parametrize(
    ("format", "text", "expected"),
    [
        ("kakuro", example("kakuro").replace("\n23***", "\n3***"), (7, 2)),
        ("kakuro", "\n\n. 4  30\n3 * *\n7 * *\n", (4, 5)),
        ("bridges", "101\n000\n108\n", (3, 3)),
        ("shikaku", "\\1200007\n000000\n", (1, 1)),
        ("shikaku", "00000\\120\n0300003\n", (1, 6)),
        ("sumpuzzle", example("sumpuzzle").replace("=-5", "=99"), (3, 1)),
        ("sokoban", "; a\n\n  #####\n###-p-#\n#@$.--#\n#######\n", (4, 5)),
        ("kakuro", "3 3\n- 4, 30,\n,3 0 0\n,7 0 0\n", (3, 6)),
        ("pzprv3", "pzprv3/hashikake/1/3/1 . 8/", (1, 26)),
        ("sudoku", f"{OTHER}\n" * 5000 + f"4 {PUZZLE.replace('49', '44')} 1.5\n", (5001, 7)),
        ("sudoku", f"{PUZZLE} {SOLUTION.replace('67', '77', 1)}\n", (1, 83)),
    ],
    ids=lambda value: str(value)[:9],
)
def test_the_cell(place, format, text, expected):
    assert place(text, "-f", format) == expected


@pytest.mark.parametrize(
    ("format", "layout"),
    [("sudoku", name) for name in "rows line sdk bars spaced framed marked candidates".split()]
    + [(name, None) for name in "json csv ipuz opensudoku puzzlink tatham pzprv3".split()],
)
def test_a_sudoku_in_any_format(place, format, layout):
    text = pzl.dumps(TWO_FOURS, format, layout=layout)
    line, column = place(text, "-f", format)
    before, rest = (
        text.split("\n")[line - 1][: column - 1],
        text.split("\n")[line - 1][column - 1 :],
    )
    assert "1" in before and rest.replace(" ", "").replace(",", "").replace("_", "")[:2] == "44"


def test_a_notation(place):
    grammar = EXAMPLES / "notations" / "sokoban.lark"
    assert place("> A\n  =====\n  =BQP=\n  =====\n", "-f", "sokoban", "--notation", grammar) == (
        3,
        5,
    )
