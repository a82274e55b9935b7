"""Positions, short rows, notes and the other names; and the errors for cells that would get lost."""
# ruff: noqa: E501

import io

import pytest
from cases import EXAMPLES

import pzlgrammar as pzl

NUMBERS = "".join(f"{name}: N\n" for name in ("width", "height", "count", "x", "y", "clue"))
NUMBERS += 'N: /[0-9]+/\n%ignore " "\n'
ISLANDS = 'start: width height "\\n" count "\\n" (x y clue "\\n")*\n' + NUMBERS
CELLS = 'clue: /[1-9]/\nempty: "."\n'
ROWS = 'row: (clue | empty)+ "\\n"\n' + CELLS
SUMS = "down: N\nacross: N\nN: /[0-9]+/\n"


def read(grammar, game, text):
    return pzl.loads(text, game, notation=io.StringIO(grammar))


def test_cells_by_position():
    assert read(ISLANDS, "bridges", "3 2\n2\n2 1 4\n0 1 5\n").cells.tolist() == [
        [0, 0, 0],
        [5, 0, 4],
    ]
    assert read(ISLANDS, "bridges", "2 1\n0\n").cells.tolist() == [[0, 0]]


@pytest.mark.parametrize(
    ("text", "code", "line"),
    [
        ("3 2\n2\n0 0 1\n0 0 2\n", "bad-position", 4),
        ("3 2\n1\n0 2 1\n", "bad-position", 3),
        ("3 2\n2\n0 0 1\n", "cell-count", 2),
        ("3 2\n1\n", "cell-count", 2),
        ("3 501\n1\n0 0 1\n", "limit", 1),
    ],
)
def test_a_list_that_contradicts_itself(text, code, line):
    with pytest.raises(pzl.ParseError) as caught:
        read(ISLANDS, "bridges", text)
    assert (caught.value.code, caught.value.line) == (code, line)


def test_kakuro_runs_make_their_open_cells():
    grammar = 'start: sums+\nsums: ("D" y x down | "A" y x across) length "\\n"\n' + SUMS
    grammar += 'x: N\ny: N\nlength: N\n%ignore " "\n'
    text = "D 0 1 3 2\nD 0 2 7 2\nA 1 0 4 2\nA 2 0 6 2\n"
    assert read(grammar, "kakuro", text) == pzl.loads(".3,7\n4**\n6**\n", "kakuro")


def test_a_goal_joins_the_box_that_is_laid_on_it():
    grammar = 'start: row+ box\nrow: (wall | player | goal)+ "\\n"\nbox: x_from_1 y_from_1 "\\n"\n'
    grammar += 'wall: "#"\nplayer: "P"\ngoal: "G"\nx_from_1: /[a1-9]/\ny_from_1: /[1-9]/\n'
    assert read(grammar, "sokoban", "####\n#PG#\n####\n32\n").rows[1] == "#@*#"


def test_short_rows_notes_and_values_from_0():
    grammar = 'start: "by " note_author "\\n" short_row+\nshort_row: (clue_from_0 | empty)+ "\\n"\n'
    grammar += 'note_author: /[^\\n]+/\nclue_from_0: /[0-3]/\nempty: "."\n'
    sudoku = read(grammar, "sudoku", "by Al B\n0\n.3\n.\n..1\n")
    assert sudoku.givens.tolist() == [[1, 0, 0, 0], [0, 4, 0, 0], [0] * 4, [0, 0, 2, 0]]
    assert sudoku.metadata == {"author": "Al B"}


def test_a_solution_is_not_appended_to_its_puzzle():
    grammar = 'start: row+ "=\\n" solution\nsolution: row+\n' + ROWS
    text = "1...\n....\n....\n....\n=\n1234\n3412\n2143\n4321\n"
    assert read(grammar, "sudoku", text).solution[1, 0] == 3
    with pytest.raises(pzl.PuzzleError, match="lark:2: a shikaku notation has no `solution`"):
        read(grammar, "shikaku", text)


@pytest.mark.parametrize(
    ("grammar", "game", "line"),
    [
        ('start: x row+\nx: "<"\n' + ROWS, "bridges", 2),
        ('start: row+ count\ncount: "<"\n' + ROWS, "bridges", 2),
        ("start: row+ score\nscore: _N\n_N: /[0-9]/\n" + ROWS, "bridges", 2),
        ("start: solution\nsolution: row+\n" + ROWS, "sudoku", 2),
        ("start: width row+\nwidth: x\nx: /[0-9]/\n" + ROWS, "bridges", 3),
        ('start: puzzle row+\npuzzle: "<"\n' + ROWS, "bridges", 2),
        ("start: sums+\nsums: down\ndown: digit+\ndigit: /[0-9]/\n", "kakuro", 4),
    ],
)
def test_a_standard_name_that_is_used_for_something_else_must_be_renamed(grammar, game, line):
    with pytest.raises(pzl.PuzzleError, match=f"lark:{line}: .*rename the rule"):
        read(grammar, game, "1.1\n")


def test_another_games_name_may_group_or_be_a_piece_of_a_text():
    grammar = (
        'start: row+\nrow: tile+ "\\n"\ntile: clue | empty\nclue: digit\ndigit: /[1-8]/\nempty: "."'
    )
    assert read(grammar, "bridges", "1.1\n").cells.tolist() == [[1, 0, 1]]


DIGITS = 'start: row+\nrow: (open | blank | sums | digit)+ "\\n"\nopen: "o"\nblank: "#"\n'
DIGITS += 'digit: /[0-9]/\nsums: "[" down? ":" across? "]"\n' + SUMS


@pytest.mark.parametrize(
    ("cells", "solution"),
    [("12", [[0, 0, 0], [0, 1, 2]]), ("00", None), ("o0", None)],
)
def test_a_kakuros_digits_are_its_solution(cells, solution):
    kakuro = read(DIGITS, "kakuro", f"#[1:][2:]\n[:3]{cells}\n")
    assert kakuro == pzl.loads(".1,2\n3**\n", "kakuro")
    assert kakuro.to_dict().get("solution") == solution
    written = "12" if solution else "oo"
    assert pzl.dumps(kakuro, notation=io.StringIO(DIGITS)) == f"#[1:][2:]\n[:3]{written}\n"


@pytest.mark.parametrize("cells", ["1o", "10"])
def test_a_kakuro_with_givens_is_refused(cells):
    with pytest.raises(pzl.ParseError, match=r"2:5: error\[unsupported\]: only some cells"):
        read(DIGITS, "kakuro", f"#[1:][2:]\n[:3]{cells}\n")


def test_the_scrabbler_example():
    folder = EXAMPLES / "notations"
    game = pzl.load(folder / "scrabbler.map", "scrabbler", notation=folder / "scrabbler.lark")
    assert "".join(game.board[7, column] for column in range(5, 10)) == ".CaT."
    assert (game.racks, game.scores) == (("ABEGORS", "DEILNU?"), (8, 0))


def test_a_count_before_the_puzzles_is_theirs():
    grammar = 'start: count "\\n" puzzle+\ncount: /[0-9]+/\npuzzle: row\n' + ROWS
    assert len(pzl.loads_all("2\n1.1\n2.2\n", "bridges", notation=io.StringIO(grammar))) == 2
    with pytest.raises(pzl.ParseError, match="has 2 puzzles, but its count is stated as 3"):
        pzl.loads_all("3\n1.1\n2.2\n", "bridges", notation=io.StringIO(grammar))


@pytest.mark.parametrize(
    ("rules", "game", "text", "expected"),
    [
        ('row: (clue | dot)+ _N\ndot: "o"', "bridges", "1o1\n1o1\n", ("unnamed-text", 1, 2)),
        ('row: (clue | empty | dot)+ _N\ndot: "o"', "shikaku", "1.o1\n", ("unnamed-text", 1, 3)),
        ('row: (clue | "o")+ _N', "bridges", "1o1\n", ("unnamed-text", 1, 2)),
        ('row: clue? ("," clue?)* _N', "bridges", "1,1\n1,,1\n", ("empty-field", 2, 2)),
        ('row: clue? ("," clue?)* _N', "bridges", "1,1,\n,1,1\n", ("empty-field", 1, 4)),
        ("row: (zero | empty)+ _N\nzero: /0/ -> clue", "shikaku", ".0\n", ("zero-clue", 1, 2)),
        ('row: (clue | _dot)+ _N\n_dot: "o"', "bridges", "1o1\n", ("unnamed-text", 1, 2)),
        ('row: clue (";;" clue)* _N', "bridges", "1;;1\n", None),
        ('row: (clue | empty | "|")+ _N', "bridges", "1.|.1\n", None),
        ('row: (clue | empty | bar)+ _N\nbar: "|"', "bridges", "1.|.1\n", None),
        ('row: clue (comma clue)* ","? _N\ncomma: ","', "bridges", "1,1,\n1,1,\n", None),
        ('row: (clue "!"?)+ _N', "bridges", "1!1\n", None),
        ('row: clue+ _N\n%ignore " "', "bridges", " 1   1\n1 1\n", None),
    ],
)
def test_which_rows_are_in_doubt(rules, game, text, expected):
    grammar = f'start: row+\n{rules}\n_N: "\\n"\n{CELLS}'
    assert doubts_of(grammar, game, text) == ([expected] if expected else [])


def test_lines_that_are_cut_into_another_shape():
    grammar = 'start: line+\nline: (clue | empty)+ "\\n"\n' + CELLS
    assert doubts_of(grammar, "shikaku", "8.......\n8.......\n") == [("other-shape", 1, 1)]
    assert doubts_of(grammar, "shikaku", "2.\n2.\n") == []


def test_sums_that_reach_across_a_gap():
    grammar = 'start: row+\nrow: (open | sums)+ "\\n"\nopen: "o"\nsums: down? "/" across?\n'
    grammar += SUMS + '%ignore " "\n'
    assert doubts_of(grammar, "kakuro", "/ 3/\n/3 o\n") == [("joined-cells", 1, 1)]
    assert doubts_of(grammar, "kakuro", "3/ 4 o\n") == []


@pytest.mark.parametrize(
    ("grammar", "game", "text", "expected"),
    [
        ('start: row+\nrow: open+ "\\n"\nopen: /[.0-9]/', "kakuro", "..\n.5\n", ("lost-digits", 2, 2)),
        ('start: row+\nrow: open+ "\\n"\nopen: "1"', "kakuro", "11\n", None),
        ('start: row+\nrow: clue+ "\\n"\nclue: /[0-9]+/', "shikaku", "20\n02\n", ("joined-cells", 1, 1)),
        ('start: row+\nrow: clue ("," clue)* "\\n"\nclue: /[0-9]+/', "shikaku", "20\n12\n", None),
        ('start: (title row+)+\ntitle: /[a-z]+\\n/\n' + ROWS, "bridges", "a\n1\nb\n1\n", ("joined-puzzles", 3, 1)),
        ('start: title+ row+\ntitle: /[a-z]+\\n/\n' + ROWS, "bridges", "a\nb\n1\n", None),
    ],
)  # fmt: skip
def test_further_doubts(grammar, game, text, expected):
    assert doubts_of(grammar, game, text) == ([expected] if expected else [])


@pytest.mark.parametrize(
    ("rules", "text", "line"),
    [
        ('start: row+\nrow: (clue | empty)+ "\\n"?', "2.2\n1.1\n", 1),
        ("start: row+\nrow: (clue | empty)+", "2.2\n1.1\n", 1),
        ('start: row ("\\n" row)*\nrow: (clue | empty)+', "2.2\n1.1\n", 1),
        ('start: puzzle+\npuzzle: (clue | empty)+ "\\n"?', "2.\n2.\n", 1),
        ('start: puzzle+\npuzzle: row+ "\\n\\n"?\nrow: (clue | empty)+ ";"', "2;\n2;\n\n1;\n", 2),
        ('start: row+\nrow: "(" (clue | empty)+ ")"', "(2.\n2)\n", None),
        ('start: row ("/" row)*\nrow: (clue | empty)+', "2.\n2/1.1\n", None),
    ],
)
def test_a_line_end_that_is_ignored(rules, text, line):
    doubts = doubts_of(f"{rules}\n{CELLS}%import common.WS\n%ignore WS\n", "bridges", text)
    assert [doubt[:2] for doubt in doubts] == ([("ignored-line-end", line)] if line else [])


def doubts_of(grammar, game, text):
    """Each must go once the line that its hint gives is in the grammar."""
    try:
        read(grammar, game, text)
    except pzl.ParseError as error:
        comment = error.hint.rpartition("grammar: ")[2]
        assert comment == f"// meant: {error.code}" and read(f"{comment}\n{grammar}", game, text)
        return [(error.code, error.line, error.column)]
    return []


@pytest.mark.parametrize("name", ["transform", "_meanings"])
def test_a_plain_rule_may_have_any_name(name):
    grammar = f"start: {name}+\n{name}: puzzle\npuzzle: row\n" + ROWS
    assert read(grammar, "bridges", "1.1\n").cells.tolist() == [[1, 0, 1]]
