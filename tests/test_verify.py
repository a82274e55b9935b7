"""`verify` passes an answer only if it solves the puzzle, and never raises for an answer."""

import json

import numpy
import pytest
from cases import OTHER, PUZZLE, SOLUTION, example, rows_of
from hypothesis import given
from hypothesis import strategies as st

import pzlgrammar as pzl

SUDOKU = pzl.loads(PUZZLE)
ROWS = [list(map(int, row)) for row in rows_of(SOLUTION).split()]
LEVEL = pzl.Sokoban(["#######", "#@$  .#", "#######"])
SUM = pzl.loads(example("sumpuzzle"))
KAKURO = pzl.loads(".4,6\n3**\n7**\n")
BRIDGES = pzl.Bridges([[2, 0, 3], [0, 0, 0], [0, 0, 1]])
SHIKAKU = pzl.Shikaku([[4, 0, 0], [0, 0, 2]])
SIX = "123456 456123 231564 564231 312645 645312".split()


def codes(puzzle, answer):
    return sorted({problem.code for problem in pzl.verify(puzzle, answer)})


@pytest.mark.parametrize(
    ("puzzle", "answer"),
    [
        (SUDOKU, ROWS),
        (SUDOKU, numpy.array(ROWS)),
        (SUDOKU, list(map(int, SOLUTION))),
        (SUDOKU, pzl.loads(SOLUTION)),
        (SUDOKU, SOLUTION),
        (SUDOKU, json.dumps(ROWS)),
        (SUDOKU, "\n".join(",".join(map(str, row)) for row in ROWS)),
        (SUDOKU, f"Here it is:\n```\n{rows_of(SOLUTION)}```\nDone."),
        (SUDOKU, f"The puzzle:\n{rows_of(PUZZLE)}\nThe solution:\n{rows_of(SOLUTION)}"),
        (SUDOKU, pzl.dumps([SUDOKU, pzl.loads(SOLUTION)], "grid")),
        (pzl.Sudoku([[0] * 6] * 6), "\n".join(SIX)),
        (SUDOKU, f"The answer is {SOLUTION}."),
        (SUDOKU, f"<answer>{SOLUTION}</answer>"),
        (SUDOKU, json.dumps({"solution": ROWS})),
        (SUDOKU, json.dumps([PUZZLE, SOLUTION])),
        (SUDOKU, rows_of(SOLUTION).split()),
        (SUDOKU, numpy.array(ROWS, dtype=float)),
        (LEVEL, "Solution: R, R, R"),
        (LEVEL, "```\nRRR\n```"),
        (KAKURO, "[[0,0,0],[0,1,2],[0,3,4]]"),
        (SHIKAKU, [[1, 1, 2], [1, 1, 2]]),
        (LEVEL, "RRR"),
        (LEVEL, "r r\nr"),
        (LEVEL, "3R"),
        (LEVEL, ["R", "R", "R"]),
        (LEVEL, pzl.Solution("RRR")),
        (SUM, "685193742"),
        (SUM, "6 8 5\n1 9 3\n7 4 2\n"),
        (SUM, [[6, 8, 5], [1, 9, 3], [7, 4, 2]]),
        (KAKURO, "3 3\n- - -\n- 1 2\n- 3 4\n"),
        (KAKURO, [[0, 0, 0], [0, 1, 2], [0, 3, 4]]),
        (BRIDGES, "- 2 -\n- - a\n- - -"),
        (BRIDGES, [pzl.Bridge((0, 0), (0, 2), 2), ((0, 2), (2, 2), 1)]),
        (SHIKAKU, "1 1 2\n1 1 2"),
        (SHIKAKU, [(0, 0, 2, 2), (0, 2, 2, 1)]),
    ],
)
def test_a_right_answer_has_no_problem(puzzle, answer):
    assert pzl.verify(puzzle, answer) == []


@pytest.mark.parametrize(
    ("puzzle", "answer", "wanted"),
    [
        (SUDOKU, None, ["no-answer"]),
        (SUDOKU, " \n", ["no-answer"]),
        (SUDOKU, "I give up.", ["unreadable-answer"]),
        (SUDOKU, SOLUTION[1:], ["unreadable-answer"]),
        (SUDOKU, "1234341221434321", ["unreadable-answer"]),
        (SUDOKU, f"{SOLUTION}\n{SOLUTION[::-1]}", ["unreadable-answer"]),
        (SUDOKU, 7, ["unreadable-answer"]),
        (SUDOKU, PUZZLE, ["wrong-solution"]),
        (SUDOKU, f"{PUZZLE}\n76{SOLUTION[2:]}", ["wrong-solution"]),
        (SUDOKU, f"{PUZZLE}\n.{SOLUTION[1:]}", ["wrong-solution"]),
        (SUDOKU, SOLUTION[::-1], ["solution-contradicts-given"]),
        (SUDOKU, f"{OTHER} {SOLUTION[::-1]}", ["unreadable-answer"]),
        (pzl.loads(f"{PUZZLE} {SOLUTION}"), PUZZLE, ["wrong-solution"]),
        (LEVEL, "", ["no-answer"]),
        (LEVEL, "R", ["wrong-solution"]),
        (LEVEL, "RRRR", ["illegal-move"]),
        (LEVEL, "[RRR]", ["unreadable-answer"]),
        (SUDOKU, f"{SOLUTION}\n# Final: {SOLUTION[::-1]}", ["unreadable-answer"]),
        (SUDOKU, [[6.5, *ROWS[0][1:]], *ROWS[1:]], ["unreadable-answer"]),
        (LEVEL, "0R", ["unreadable-answer"]),
        (LEVEL, ["RRR", "L"], ["unreadable-answer"]),
        (pzl.Sokoban(["#*#"]), "R", ["player-count"]),
        (SUM, "685193724", ["wrong-solution"]),
        (SUM, "68519374", ["unreadable-answer"]),
        (KAKURO, "- - -\n- 2 1\n- 2 5", ["wrong-solution"]),
        (BRIDGES, [], ["wrong-solution"]),
        (BRIDGES, "- 2 -\n- a -\n- - -", ["unreadable-answer"]),
        (SHIKAKU, "1 1 1\n2 2 2", ["wrong-solution"]),
    ],
)
def test_any_other_answer_has_a_problem(puzzle, answer, wanted):
    assert codes(puzzle, answer) == wanted


def test_a_problem_has_its_cells():
    message = "the moves leave a box at r2c4, which is no goal"
    assert pzl.verify(LEVEL, "R") == [pzl.Problem("wrong-solution", message, ((1, 3),))]
    assert pzl.verify(SUDOKU, f"{PUZZLE}\n.{SOLUTION[1:]}")[0].cells == ((0, 0),)


def test_a_word_game_has_no_answer():
    with pytest.raises(pzl.PuzzleError, match="no answer"):
        pzl.verify(pzl.loads(example("scrabbler")), "HELLO")


_JUNK = st.recursive(
    st.none() | st.integers() | st.floats() | st.text("0129 \n,-.ab[]()uR#") | st.binary(),
    lambda inner: st.lists(inner, max_size=9) | st.dictionaries(st.text(max_size=5), inner),
)


@given(st.sampled_from([SUDOKU, SUM, KAKURO, BRIDGES, SHIKAKU]), _JUNK)
def test_junk_is_a_problem_and_no_exception(puzzle, answer):
    assert pzl.verify(puzzle, answer) and isinstance(pzl.verify(LEVEL, answer), list)
