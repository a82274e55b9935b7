"""A comment whose line end is not ignored must not split a puzzle unnoticed."""

import io

import pytest

import pzlgrammar as pzl

CELLS = 'clue: /[1-8]/\nempty: "."\n'
ROWS = 'row: (clue | empty)+ "\\n"\n' + CELLS
COMMENTS = "%ignore /#.*/\n"
PLAIN = 'start: puzzle+\npuzzle: row+ "\\n"*\n' + ROWS
PARTED = 'start: puzzle ("\\n"+ puzzle)*\npuzzle: row+\n' + ROWS
LISTED = 'start: puzzle+\npuzzle: (x y clue "\\n")+ "\\n"*\nx: /[0-9]/\ny: /[0-9]/\nclue: /[1-8]/\n'


def read(grammar, text):
    errors = []
    puzzles = pzl.iter_load(
        io.StringIO(text), "bridges", notation=io.StringIO(grammar), on_error=errors.append
    )
    return [p.cells.tolist() for p in puzzles], [(error.code, error.line) for error in errors]


@pytest.mark.parametrize("grammar", [PLAIN, PARTED])
@pytest.mark.parametrize("comments", ["# a\n", "# a\n# b\n"])
def test_both_halves_are_refused(grammar, comments):
    puzzles, errors = read(grammar + COMMENTS, f"1.1\n{comments}2.2\n\n3.3\n")
    assert puzzles == [[[3, 0, 3]]]
    assert errors == [("split-puzzle", 2), ("split-puzzle", 2 + comments.count("\n"))]


def test_a_line_of_several_ignored_marks():
    grammar = PLAIN + '%ignore "-"\n%ignore "+"\n'
    assert read(grammar, "1.1\n-+-\n2.2\n") == ([], [("split-puzzle", 2), ("split-puzzle", 3)])


def test_a_list_by_position_is_split_too():
    assert read(LISTED + COMMENTS, "001\n# a\n201\n") == (
        [],
        [("split-puzzle", 2), ("split-puzzle", 3)],
    )


def test_in_a_long_file():
    whole = "1.1\n2.2\n# a\n\n" * 3000
    puzzles, errors = read(PLAIN + COMMENTS, whole + "1.1\n2.2\n# a\n1.1\n2.2\n\n" + whole)
    assert puzzles == [[[1, 0, 1], [2, 0, 2]]] * 6000
    assert errors == [("split-puzzle", 12003), ("split-puzzle", 12004)]


@pytest.mark.parametrize("ignores", ["%ignore /^#.*\\n/m\n", "%ignore /^#.*\\n/m\n" + COMMENTS])
def test_the_advice_gives_one_puzzle(ignores):
    assert read(PLAIN + ignores, "1.1\n# a\n2.2\n") == ([[[1, 0, 1], [2, 0, 2]]], [])


@pytest.mark.parametrize(
    ("grammar", "text"),
    [
        ("// meant: split-puzzle\n" + PLAIN, "1.1\n# a\n2.2\n"),
        (PLAIN, "1.1\n# a\n\n2.2\n# b\n"),
        (PLAIN, "1.1\n\n# a\n2.2# b\n"),
        ('start: puzzle+\npuzzle: row "\\n"*\n' + ROWS, "1.1\n# a\n2.2\n"),
        ('start: puzzle+\npuzzle: ">\\n" row+ "\\n"*\n' + ROWS, ">\n1.1\n# a\n>\n2.2\n"),
        (
            'start: "h" height "\\n" puzzle+\nheight: /[0-9]/\npuzzle: row+ "\\n"*\n' + ROWS,
            "h1\n1.1\n# a\n2.2\n",
        ),
    ],
)
def test_a_comment_between_two_whole_puzzles(grammar, text):
    assert read(grammar + COMMENTS, text) == ([[[1, 0, 1]], [[2, 0, 2]]], [])


def test_a_comment_in_a_puzzle_that_goes_on():
    grammar = 'start: puzzle+\npuzzle: row+ "\\n"* "by " note_author "\\n"\nnote_author: /[a-z]+/\n'
    assert read(grammar + ROWS + COMMENTS, "1.1\n# a\nby ann\n") == ([[[1, 0, 1]]], [])
