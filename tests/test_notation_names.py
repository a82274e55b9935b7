"""Positions, short rows, notes and the other names; and the warnings for cells that get lost."""

import io
import warnings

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
    "rules",
    [
        'start: x row+ y\nx: "<"\ny: ">\\n"\n',
        "start: note_top solution _END\nnote_top: _TOP\n_TOP: /<+/\n_END: />\\n/\nsolution: row+\n",
        'start: count row+ length\ncount: "<"\nlength: ">" "\\n"\n',
    ],
)
def test_a_later_name_that_holds_nothing_is_a_plain_rule(rules):
    bridges = read(rules + ROWS, "bridges", "<1.1\n>\n")
    assert (bridges.cells.tolist(), bridges.metadata) == ([[1, 0, 1]], {})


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
        ('row: (clue | empty | "|")+ _N', "bridges", "1.|.1\n", None),
        ('row: (clue | empty | bar)+ _N\nbar: "|"', "bridges", "1.|.1\n", None),
        ('row: clue (comma clue)* ","? _N\ncomma: ","', "bridges", "1,1,\n1,1,\n", None),
        ('row: (clue "!"?)+ _N', "bridges", "1!1\n", None),
        ('row: clue+ _N\n%ignore " "', "bridges", " 1   1\n1 1\n", None),
    ],
)
def test_which_rows_get_a_warning(rules, game, text, expected):
    grammar = f'start: row+\n{rules}\n_N: "\\n"\n{CELLS}'
    assert warnings_of(grammar, game, text) == ([expected] if expected else [])


def test_lines_that_are_cut_into_another_shape():
    grammar = 'start: line+\nline: (clue | empty)+ "\\n"\n' + CELLS
    assert warnings_of(grammar, "shikaku", "8.......\n8.......\n") == [("other-shape", 1, 1)]
    assert warnings_of(grammar, "shikaku", "2.\n2.\n") == []


def test_sums_that_reach_across_a_gap():
    grammar = 'start: row+\nrow: (open | sums)+ "\\n"\nopen: "o"\nsums: down? "/" across?\n'
    grammar += SUMS + '%ignore " "\n'
    assert warnings_of(grammar, "kakuro", "/ 3/\n/3 o\n") == [("joined-cells", 1, 1)]
    assert warnings_of(grammar, "kakuro", "3/ 4 o\n") == []


def warnings_of(grammar, game, text):
    with warnings.catch_warnings(record=True, action="always") as caught:
        read(grammar, game, text)
    return [(each.message.code, each.message.line, each.message.column) for each in caught]


@pytest.mark.parametrize("name", ["transform", "_meanings"])
def test_a_plain_rule_may_have_any_name(name):
    grammar = f"start: {name}+\n{name}: puzzle\npuzzle: row\n" + ROWS
    assert read(grammar, "bridges", "1.1\n").cells.tolist() == [[1, 0, 1]]
