"""The grammar that reads a notation also writes it."""
# ruff: noqa: E501

import io
import itertools
from unittest import mock

import pytest
from cases import EXAMPLES

import pzlgrammar as pzl
from pzlgrammar.formats.notation.writing.phrases import Joiner

NOTATIONS = EXAMPLES / "notations"
CELLS = 'clue: /[1-8]/\nempty: "."\n'
ROWS = 'row: (clue | empty)+ "\\n"\n' + CELLS
SUMS = "down: N\nacross: N\nN: /[0-9]+/\n"
BRIDGES = pzl.loads("102\n000\n001\n", "bridges")
KAKURO = pzl.loads(".3,7\n4**\n6**\n", "kakuro")
SHIKAKU = pzl.Shikaku([[12, 0, 0, 0], [0] * 4, [0] * 4])


def written(puzzles, grammar):
    return pzl.dumps(puzzles, notation=io.StringIO(grammar))


@pytest.mark.parametrize("grammar", sorted(NOTATIONS.glob("*.lark")), ids=lambda path: path.stem)
def test_each_example_writes_its_own_file_back(grammar):
    game = {"islands": "bridges"}.get(grammar.stem, grammar.stem)
    puzzles = pzl.load_all(grammar.with_suffix(".map"), game, notation=grammar)
    text = pzl.dumps(puzzles, notation=grammar)
    back = pzl.loads_all(text, game, notation=grammar)
    assert [(p, p.title) for p in back] == [(p, p.title) for p in puzzles]
    assert "".join(text.split()) == "".join(grammar.with_suffix(".map").read_text().split())


@pytest.mark.parametrize(
    ("puzzles", "grammar", "text"),
    [
        (BRIDGES, 'start: "{"? row+ ("}" "\\n")?\n' + ROWS, "1.2\n...\n..1\n"),
        (BRIDGES, 'start: "#" title "\\n" row+\ntitle: /[0-9]+/\n' + ROWS, "#1\n1.2\n...\n..1\n"),
        (BRIDGES, 'start: (clue | " ")+ "\\n"\nclue: /[0-9]+/', "1 0 2 0 0 0 0 0 1\n"),
        (BRIDGES, 'start: row+\nrow: clue+ "\\n"\nclue: /[0-9]{2}/', "010002\n000000\n000001\n"),
        (
            BRIDGES,
            'start: short_row+\nshort_row: (clue | empty)* ";\\n"\n' + CELLS,
            "1.2;\n;\n..1;\n",
        ),
        (
            BRIDGES,
            'start: clue+\nclue: y_from_1 x_from_1 N "\\n"\nx_from_1: N\ny_from_1: N\n'
            'N: /[0-9]+/\n%ignore " "',
            "1 1 1\n1 3 2\n3 3 1\n",
        ),
        (SHIKAKU, 'start: row+\nrow: clue+ "\\n"\nclue: /[0-9a-z]/', "c000\n0000\n0000\n"),
        (
            [BRIDGES] * 2,
            'start: puzzle+\npuzzle: row+ "\\n"?\n' + ROWS,
            "1.2\n...\n..1\n\n1.2\n...\n..1\n",
        ),
        (
            [BRIDGES] * 2,
            'start: count ":" width "[" puzzle ("," puzzle)* "]\\n"\npuzzle: (clue | empty)+\n'
            "count: /[0-9]+/\nwidth: /[0-9]+/\n" + CELLS,
            "2:3[1.2.....1,1.2.....1]\n",
        ),
        (
            KAKURO,
            'start: row+\nrow: (open | blank | sums)+ "\\n"\nopen: "o"\nblank: "x"\n'
            'sums: down? "/" across?\n%ignore " "\n' + SUMS,
            "x 3/0 7/0\n0/4 o o\n0/6 o o\n",
        ),
        (
            KAKURO,
            'start: row+\nrow: (open | sums)+ "\\n"\nopen: "o"\nsums: "(" across "," down ")"\n'
            + SUMS,
            "(0,0)(0,3)(0,7)\n(4,0)oo\n(6,0)oo\n",
        ),
    ],
)
def test_the_text(puzzles, grammar, text):
    assert written(puzzles, grammar) == text


@pytest.mark.parametrize(
    ("puzzles", "grammar", "words"),
    [
        (SHIKAKU, "start: row+\n" + ROWS, "cannot spell the `clue` 12"),
        ([BRIDGES] * 2, "start: row+\n" + ROWS, "holds one puzzle"),
        (BRIDGES, "start: _ID row+\n_ID: /#[a-z]+/\n" + ROWS, "needs _ID, whose text is not known"),
        (BRIDGES, "start: note_by row+\nnote_by: /[a-z]+/\n" + ROWS, "needs a `note_by`"),
        (BRIDGES, "start: row~4\n" + ROWS, "do not make this grid of 3 by 3"),
        (SHIKAKU, 'start: (clue ",")+ "\\n"\nclue: /[0-9]+/', "which make no square"),
        (
            KAKURO,
            'start: row+\nrow: sums+ "\\n"\nsums: down "/" across ";"\n' + SUMS,
            "no rule `open`",
        ),
        (KAKURO, 'start: sums+\nsums: x "," y "," down "\\n"\nx: N\ny: N\n' + SUMS, "by position"),
        (pzl.load(EXAMPLES / "sumpuzzle.txt"), "start: row+\n" + ROWS, "but not sumpuzzle"),
    ],
)
def test_what_cannot_be_written_is_named(puzzles, grammar, words):
    with pytest.raises(pzl.WriteError, match=words):
        written(puzzles, grammar)


def test_what_has_no_place_is_left_out_with_a_warning():
    puzzle = pzl.Bridges([[1, 1]], title="Two", metadata={"author": "Al", "date": "May"})
    grammar = 'start: (note_author ":")? row+\nnote_author: /[A-Za-z]+/\n' + ROWS
    with pytest.warns(
        pzl.PuzzleWarning, match=r"lark leaves out the title and the metadata \(date\)"
    ):
        assert written(puzzle, grammar) == "Al:11\n"


def test_it_streams_and_numbers_the_puzzles():
    class Full(Exception):
        pass

    class Disk(io.StringIO):
        def write(self, text):
            if super().write(text) and self.tell() > 2000:
                raise Full

    grammar = 'start: puzzle+\npuzzle: "#" title "\\n" row+\ntitle: /[0-9]+/\n' + ROWS
    with pytest.raises(Full):
        pzl.dump(itertools.repeat(BRIDGES), disk := Disk(), notation=io.StringIO(grammar))
    back = pzl.loads_all(disk.getvalue(), "bridges", notation=io.StringIO(grammar))
    assert [puzzle.title for puzzle in back] == [str(n) for n in range(1, len(back) + 1)]


def test_convert_to_a_notation(cli):
    grammar = NOTATIONS / "islands.lark"
    assert cli("convert", "-", "-f", "bridges", "--to", grammar, stdin="101\n") == (
        0,
        "3x1\n2\n0,0=1\n2,0=1\n",
        "",
    )
    assert cli("convert", "-", "--to", "nothing.lark")[0] == 2


SQUARES = 'square: "W" -> wall | "p" -> player | "b" -> box | "g" -> goal | FLOOR -> floor\n'
RAGGED = pzl.Sokoban(["#####", "#@$.##", "######"])


@pytest.mark.parametrize(
    ("rules", "floor", "first_line"),
    [
        ('start: row+\nrow: square+ "\\n"', ".", "WWWWW."),
        ('start: row+\nrow: square+ "\\n"', " ", "WWWWW"),
        ('start: row+\nrow: square+ "|\\n"', " ", "WWWWW |"),
        ('start: row+ width "\\n"\nrow: square+ "\\n"\nwidth: /[0-9]/', " ", "WWWWW "),
        ('start: short_row+\nshort_row: square+ "\\n"', ".", "WWWWW"),
    ],
)
def test_a_row_is_as_wide_as_the_grid(rules, floor, first_line):
    assert written(RAGGED, f'{rules}\n{SQUARES}FLOOR: "{floor}"').split("\n")[0] == first_line


@pytest.mark.parametrize(
    ("rules", "text"),
    [
        ('start: row+\nrow: x "," y "," clue "\\n"', "0,0,1\n2,0,2\n2,2,1\n"),
        ('start: (_field _field _field "\\n")+\n_field: "v" clue | "x" x | "y" y', "x0y0v1\nx2y0v2\nx2y2v1\n"),
    ],
)  # fmt: skip
def test_a_list_is_written_with_every_position(rules, text):
    assert written(BRIDGES, f"{rules}\nx: N\ny: N\nclue: N\nN: /[0-9]/") == text


def test_a_refusal_names_the_rule_or_the_pattern():
    grammar = (
        f'start: row+ solution "\\n"\nrow: square+ "\\n"\nsolution: /[udlr]+/\n{SQUARES}FLOOR: "."'
    )
    with pytest.raises(pzl.WriteError, match="it needs a `solution`, which the puzzle lacks"):
        written(RAGGED, grammar)
    with pytest.raises(pzl.WriteError, match=r"the `clue` 12 with the pattern /\[1-8\]/"):
        written(SHIKAKU, "start: row+\n" + ROWS)


def test_nine_times_the_cells_take_about_nine_times_the_steps():
    def joins(side):
        with mock.patch.object(Joiner, "join", autospec=True, side_effect=Joiner.join) as join:
            pzl.dumps(
                pzl.Shikaku([[side] + [0] * (side - 1)] * side), notation=NOTATIONS / "shikaku.lark"
            )
        return join.call_count

    assert joins(30) < 10 * joins(10)


def test_a_space_that_is_ignored_stands_after_a_keyword():
    grammar = 'start: "p" "hashi" width "x" height "\\n" row+\nwidth: /[0-9]/\nheight: /[0-9]/\n%ignore " "\n'
    assert written(BRIDGES, grammar + ROWS).startswith("p hashi 3x3\n1 . 2\n")
