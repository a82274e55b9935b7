"""Solutions are kept, verified against every rule, replayed and drawn."""
# ruff: noqa: E501

import json
import pickle
from xml.etree import ElementTree

import pytest
from cases import PUZZLE, SOLUTION, SOLVED, example, read

import pzlgrammar as pzl
from pzlgrammar import Bridge, Rectangle

KAKURO, BRIDGES, SHIKAKU, SUDOKU, SUMS = SOLVED.values()
CROSS = pzl.Bridges([[0, 1, 0], [1, 0, 1], [0, 1, 0]])
ROOM = pzl.Sokoban(["#######", "#@$ . #", "# $$  #", "# ..  #", "#######"])


def faults(puzzle, solution):
    problems = [p for p in puzzle.replace(solution=solution).check() if p.code == "wrong-solution"]
    return [(p.message.removeprefix("in the solution, "), list(p.cells)) for p in problems]


@pytest.mark.parametrize("puzzle", SOLVED.values(), ids=SOLVED)
def test_a_solution_is_sound_and_kept(puzzle):
    assert puzzle.check() == [] and puzzle == puzzle.replace(solution=None)
    for copy in (pzl.loads(pzl.dumps(puzzle, "json")), pickle.loads(pickle.dumps(puzzle))):
        assert copy.solution == puzzle.solution
    with pytest.warns(pzl.PuzzleWarning, match="leaves out the solution"):
        pzl.dumps(puzzle)


def test_pieces_are_put_in_reading_order():
    turned = [Bridge(end, start, count) for start, end, count in reversed(BRIDGES.solution)]
    assert BRIDGES.replace(solution=turned).solution == BRIDGES.solution
    assert SHIKAKU.solution == (Rectangle(0, 0, 2, 2), Rectangle(0, 2, 2, 1))
    assert "solution" not in SHIKAKU.replace(solution=None).to_dict()


@pytest.mark.parametrize(
    ("puzzle", "solution", "fault"),
    [
        (KAKURO, [[0, 0, 0], [0, 0, 2], [0, 3, 4]], ("r2c2 has no digit", [(1, 1)])),
        (KAKURO, [[5, 0, 0], [0, 1, 2], [0, 3, 4]], ("r1c1 has 5, but is no cell to solve", [(0, 0)])),
        (KAKURO, [[0, 0, 0], [0, 2, 1], [0, 2, 5]], ("the down run at r2c2 repeats 2", [(1, 1), (2, 1)])),
        (KAKURO, [[0, 0, 0], [0, 1, 2], [0, 3, 5]], ("the across run at r3c2 adds up to 8, not 7", [(2, 1), (2, 2)])),
        (SUMS, [[6, 8, 5], [1, 4, 3], [7, 9, 2]], ("r2c2 has 4, where 9 is given", [(1, 1)])),
        (SUMS, [[6, 8, 5], [1, 9, 3], [7, 4, 6]], ("6 stands at r1c1 and r3c3", [(0, 0), (2, 2)])),
        (SUMS, [[8, 6, 5], [1, 9, 3], [7, 4, 2]], ("column 1 does not make 14", [(0, 0), (1, 0), (2, 0)])),
        (BRIDGES, [((0, 0), (2, 2), 1)], ("the bridge between r1c1 and r3c3 does not join two neighbouring islands", [(0, 0), (2, 2)])),
        (BRIDGES, [((0, 0), (0, 2), 2)] * 2, ("4 bridges are between r1c1 and r1c3; the most is 2", [(0, 0), (0, 2)])),
        (BRIDGES, [((0, 0), (0, 2), 1)], ("the island at r1c1 has 1 bridge, not 2", [(0, 0)])),
        (BRIDGES, [((0, 0), (0, 2), 2)], ("the island at r3c3 is not joined to the first one", [(2, 2)])),
        (CROSS, [((0, 1), (2, 1), 1), ((1, 0), (1, 2), 1)], ("two bridges cross at r2c2", [(1, 1)])),
        (SHIKAKU, [(0, 0, 2, 2)], ("no rectangle covers r1c3", [(0, 2), (1, 2)])),
        (SHIKAKU, [(0, 0, 2, 3)], ("the rectangle at r1c1 holds 2 clues", [(0, 0), (1, 2)])),
        (SHIKAKU, [(0, 0, 1, 3), (1, 0, 1, 3)], ("the rectangle at r1c1 has 3 cells, not 4", [(0, 0)])),
        (SHIKAKU, [(0, 0, 2, 2), (1, 1, 1, 2)], ("the rectangle at r2c2 overlaps another at r2c2", [(1, 1)])),
    ],
)  # fmt: skip
def test_each_rule(puzzle, solution, fault):
    assert fault in faults(puzzle, solution)


@pytest.mark.parametrize(
    ("puzzle", "solution"),
    [
        (KAKURO, [[1, 2], [3, 4]]),
        (SUMS, [[10] * 3] * 3),
        (BRIDGES, [((0, 0), (0, 3), 1)]),
        (BRIDGES, [((0, 0), (0, 2), 0)]),
        (SHIKAKU, [(1, 0, 2, 1)]),
        (SHIKAKU, [{"top": 0, "left": 0}]),
    ],
)
def test_an_impossible_shape_is_refused(puzzle, solution):
    with pytest.raises(pzl.PuzzleError):
        puzzle.replace(solution=solution)


def test_replay():
    after = ROOM.replay("RR *l D")
    assert after.rows == ("#######", "#   * #", "# @$  #", "# *.  #", "#######")
    assert (after.is_solved, after.replay(pzl.Solution("urd")).is_solved) == (False, True)


@pytest.mark.parametrize(
    ("moves", "message"),
    [
        ("u", "move 1 ('u' from r2c2) walks into a wall"),
        ("dr", "move 2 ('r' from r3c2) pushes a box into another"),
        ("rrrr", "move 4 ('r' from r2c5) pushes a box into a wall"),
    ],
)
def test_an_illegal_move(moves, message):
    with pytest.raises(pzl.PuzzleError) as caught:
        ROOM.replay(moves)
    [problem] = ROOM.replace(solutions=[pzl.Solution(moves)]).check()
    assert (str(caught.value), problem.message) == (message, f"in solution 1, {message}")


def test_what_is_not_judged():
    assert ROOM.replace(solutions=[pzl.Solution("r"), pzl.Solution("[uu]u")]).check() == []
    with pytest.raises(pzl.PuzzleError, match="walks off the board"):
        pzl.Sokoban(["#@"]).replay("r")


@pytest.mark.parametrize("game", ["kakuro", "bridges", "shikaku", "sudoku"])
def test_pzprv3_and_puzzlekit_carry_solutions(game):
    solved = SOLVED[game]
    written = pzl.loads(pzl.dumps(solved, "pzprv3"))
    record = read(f"json/puzzlekit-{game}")[0]
    for puzzle in (written, record, read(f"pzprv3/{game}")[0]):
        assert (puzzle, puzzle.solution) == (solved, solved.solution)


@pytest.mark.parametrize(
    ("game", "marks"),
    [("bridges", "- 2 -\n- - b\n1 - -"), ("shikaku", "1 1 2\n1 2 2"), ("kakuro", "1 2\n3 4")],
)
def test_marks_that_are_no_solution_are_an_error(game, marks):
    problem = pzl.dumps(SOLVED[game].replace(solution=None), "grid")
    with pytest.raises(pzl.ParseError, match=f"'solution' is no answer in {game}"):
        pzl.loads(json.dumps({"problem": problem, "solution": marks}))


def test_a_records_moves_are_a_solution():
    record = {"problem": "######\n#@$ .#\n######", "answer": "R"}
    assert [problem.code for problem in pzl.loads(json.dumps(record)).check()] == ["wrong-solution"]
    with pytest.raises(pzl.ParseError, match="'answer' is no answer in sokoban"):
        pzl.loads(json.dumps(record | {"answer": "east"}))


def test_an_unfinished_pzprv3_answer():
    [sudoku] = read("pzprv3/progress")
    assert (sudoku.entries[0, 0], sudoku.candidates[0, 1], sudoku.solution) == (4, (1, 2), None)
    assert sudoku.metadata == {"author": "Ann/Bo"}
    assert pzl.loads(pzl.dumps(sudoku, "pzprv3")).to_dict() == sudoku.to_dict()
    with pytest.warns(pzl.PuzzleWarning, match="the solution, which is wrong"):
        pzl.dumps(BRIDGES.replace(solution=[]), "pzprv3")


def test_a_game_record_is_its_last_position():
    game = pzl.loads(example("gcg"), "scrabbler")
    assert list(game.board)[6:10] == [
        "........s......",
        ".......QUILT...",
        "........N......",
        "...............",
    ]
    assert (game.racks, game.scores, game.title) == (("AEGRT", "?EO"), (53, 2), "A short game")
    assert game.metadata["note"] == "It was challenged,\nand taken back."
    with pytest.raises(pzl.WriteError, match="can be read, but not written"):
        pzl.dumps(game, "gcg")


@pytest.mark.parametrize(
    ("game", "drawing"),
    [
        ("bridges", "(2)═════(3)\n         │\n ·   ·   │\n         │\n ·   ·  (1)\n"),
        ("shikaku", "┌───────┬───┐\n│ 4   · │ · │\n│       │   │\n│ ·   · │ 2 │\n└───────┴───┘\n"),
    ],
)
def test_show_draws_a_solution(cli, game, drawing):
    assert cli("show", "-", "--solution", stdin=pzl.dumps(SOLVED[game], "json"))[1] == drawing


def test_show_marks_the_cells_that_break_a_rule(cli):
    lines = cli("show", "-", "-f", "sudoku", stdin=f"1{PUZZLE[1:]}")[1].splitlines()
    assert lines[1].startswith("│ 1! ·  1!│") and "! row 1 has 1 twice, at r1c1 and r1c3" in lines
    assert "!" not in cli("show", "-", stdin=f"{PUZZLE} {SOLUTION}")[1]


@pytest.mark.parametrize(
    ("game", "shapes"),
    [("kakuro", 4), ("bridges", 3), ("shikaku", 2), ("sudoku", 10), ("sumpuzzle", 8)],
)
def test_svg_draws_a_solution_only_when_asked(cli, game, shapes):
    def in_pen(*options):
        svg = cli("convert", "-", "--to", "svg", *options, stdin=pzl.dumps(SOLVED[game], "json"))[1]
        return sum("#1d5bbf" in shape.attrib.values() for shape in ElementTree.XML(svg).iter())

    assert (in_pen(), in_pen("--solution")) == (0, shapes)
