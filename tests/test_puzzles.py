"""The puzzle objects and their rules."""

import copy
import pickle
from itertools import combinations, product

import numpy
import pytest
import strategies as some
from cases import PUZZLE, SOLUTION, example, read
from hypothesis import given

import pzlgrammar as pzl

EMPTY = [[0] * 4] * 4


def test_a_grid():
    grid = pzl.Grid([[1, 2, 3], [4, 5, 600]])
    assert (grid.height, grid.width, len(grid)) == (2, 3, 2)
    assert (grid[1, 0], grid[-1, -1], grid[0]) == (4, 600, (1, 2, 3))
    assert list(grid) == [(1, 2, 3), (4, 5, 600)]
    assert numpy.asarray(grid).tolist() == grid.tolist() == [[1, 2, 3], [4, 5, 600]]
    assert grid == pzl.Grid(grid) != pzl.Grid([[1, 2], [3, 4], [5, 600]])
    for outside in ((0, 3), (2, 0), (0, -4), 2):
        with pytest.raises(IndexError):
            grid[outside]


def test_every_grid_becomes_an_array_of_its_own_shape():
    kakuro, game = pzl.loads(example("kakuro")), pzl.loads(example("scrabbler"))
    candidates = pzl.loads(example("sudoku-candidates")).candidates
    shapes = [numpy.asarray(grid).shape for grid in (kakuro.cells, game.board, candidates)]
    assert shapes == [(14, 12), (15, 15), (9, 9)]
    assert pzl.Bridges(numpy.array([[1, 0, 1]], "uint8")) == pzl.Bridges([[1, 0, 1]])


@given(some.puzzles)
def test_puzzles_are_immutable_values(puzzle):
    for change in (lambda: setattr(puzzle, "title", "x"), lambda: delattr(puzzle, "title")):
        with pytest.raises(AttributeError):
            change()
    with pytest.raises(TypeError):
        puzzle.metadata["key"] = "value"
    annotated = puzzle.replace(title="x", metadata={"Key": "value"}, line=3)
    assert (annotated.title, annotated.metadata, annotated.line) == ("x", {"key": "value"}, 3)
    assert len({puzzle, annotated, copy.deepcopy(puzzle), pickle.loads(pickle.dumps(puzzle))}) == 1


def test_what_equality_compares():
    plain = pzl.loads(PUZZLE)
    assert plain == pzl.loads(f"{PUZZLE} {SOLUTION}")
    assert plain != pzl.loads(example("sudoku-marked"))
    assert pzl.Bridges([[2]]) != pzl.Shikaku([[2]])
    assert pzl.Sokoban(["  ###  ", "   #"]) == pzl.Sokoban(
        ["###", " #"], solutions=[{"moves": "u"}]
    )


@pytest.mark.parametrize(
    ("game", "fields", "why"),
    [
        (pzl.Sudoku, {"givens": [[0] * 9] * 8}, "must be 8 by 8"),
        (pzl.Sudoku, {"givens": [[0] * 5] * 5}, "cannot be cut into boxes"),
        (pzl.Sudoku, {"givens": [[5] * 4] * 4}, "from 0 to 4, not 5"),
        (pzl.Sudoku, {"givens": EMPTY, "box_width": 3, "box_height": 3}, "do not fit"),
        (
            pzl.Sudoku,
            {"givens": [[1] * 4] * 4, "entries": [[2] * 4] * 4},
            "both a given and an entry",
        ),
        (pzl.Sudoku, {"givens": EMPTY, "solution": [[1]]}, "must be 4 by 4"),
        (pzl.Bridges, {"cells": [[9]]}, "from 0 to 8"),
        (pzl.Bridges, {"cells": [[1, 0], [1]]}, "row 2 has 1 cell"),
        (pzl.Bridges, {"cells": []}, "at least one cell"),
        (pzl.Bridges, {"cells": [[True]]}, "whole number"),
        (pzl.Shikaku, {"cells": [[1.5]]}, "whole number"),
        (pzl.Shikaku, {"cells": [[0] * 501]}, "limit of 500"),
        (pzl.Kakuro, {"cells": [[pzl.Clue(46, None)]]}, "from 1 to 45"),
        (pzl.Kakuro, {"cells": [["x"]]}, "kakuro cell must be"),
        (pzl.Sokoban, {"rows": ["#x#"]}, "cannot hold 'x'"),
        (pzl.Sokoban, {"rows": ["@$."]}, "at least one wall"),
        (pzl.SumPuzzle, {"cells": [[0] * 3] * 3, "across": [], "down": []}, "must have 3 items"),
        (
            pzl.Scrabbler,
            {"board": ["." * 15] * 15, "racks": ["A" * 8, ""], "scores": [0, 0]},
            "at most 7",
        ),
    ],
)
def test_constructors_refuse_impossible_shapes(game, fields, why):
    with pytest.raises(pzl.PuzzleError, match=why):
        game(**fields)


@pytest.mark.parametrize(
    ("case", "code", "cells"),
    [
        ("kakuro/sums-differ", "sums-differ", ()),
        ("kakuro/impossible-sum", "impossible-sum", ((1, 1), (2, 1))),
        ("kakuro/run-without-sum", "run-without-sum", ((1, 2), (2, 2))),
        ("sumpuzzle/digit-twice", "repeated-digit", ((0, 0), (1, 1))),
        ("sumpuzzle/impossible-total", "impossible-total", ((2, 0), (2, 1), (2, 2))),
        ("sokoban/open-board", "open-board", ((0, 1),)),
        ("sokoban/no-player", "player-count", ()),
        ("scrabbler/too-many-tiles", "too-many-tiles", ((3, 7),)),
        ("scrabbler/tiles-apart", "tiles-apart", ((0, 0),)),
        ("bridges/too-few-neighbours", "too-few-neighbours", ((0, 0),)),
        ("bridges/islands-apart", "islands-apart", ((2, 1), (2, 3))),
        ("shikaku/no-rectangle-fits", "no-rectangle-fits", ((0, 0),)),
    ],
)
def test_a_broken_rule_names_its_cells(case, code, cells):
    [problem] = read(case)[0].check()
    assert (problem.code, problem.cells) == (code, cells)


def test_sudoku_units():
    messages = [problem.message for problem in read("sudoku/digit-twice")[0].check()]
    assert messages == [
        "row 1 has 1 twice, at r1c1 and r1c3",
        "column 1 has 1 twice, at r1c1 and r8c1",
        "box 1 has 1 twice, at r1c1 and r1c3",
    ]
    givens = [[0] * 6 for _ in range(6)]
    givens[0][0] = givens[2][1] = 1
    assert pzl.Sudoku(givens).check() == []
    assert len(pzl.Sudoku(givens, box_width=2, box_height=3).check()) == 1


def test_boxes_on_goals_can_be_the_outer_wall():
    assert pzl.Sokoban([" #**#", "#@$. #", " ####"]).check() == []


@given(some.bridges)
def test_the_bridges_check_agrees_with_a_plain_search(puzzle):
    islands = puzzle.islands

    def room(row, column):
        for down, right in ((0, 1), (1, 0), (0, -1), (-1, 0)):
            line = ((row + down * step, column + right * step) for step in range(1, 26))
            yield min(2, next((islands[at] for at in line if at in islands), 0))

    crowded = [at for at, needs in islands.items() if sum(room(*at)) < needs]
    assert [p.cells[0] for p in puzzle.check() if p.code == "too-few-neighbours"] == crowded


@given(some.shikakus)
def test_a_rectangle_fits_exactly_where_trying_them_all_finds_one(puzzle):
    clues, grid = puzzle.clues, puzzle.cells

    def fits(clue, area):
        boxes = product(
            combinations(range(grid.height + 1), 2), combinations(range(grid.width + 1), 2)
        )
        covers = (list(product(range(*rows), range(*columns))) for rows, columns in boxes)
        return any(len(cells) == area and clues.keys() & cells == {clue} for cells in covers)

    unfit = [problem.cells[0] for problem in puzzle.check() if problem.code == "no-rectangle-fits"]
    assert unfit == [clue for clue, area in clues.items() if not fits(clue, area)]
