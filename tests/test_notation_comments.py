"""An ignored comment must not split, join or shift a puzzle's rows unnoticed."""

import io
import re

import pytest

import pzlgrammar as pzl

CELLS = 'clue: /[1-8]/\nempty: "."\n'
ROWS = 'row: (clue | empty)+ "\\n"\n' + CELLS
COMMENTS = "%ignore /#.*/\n"
PLAIN = 'start: puzzle+\npuzzle: row+ "\\n"*\n' + ROWS
PARTED = 'start: puzzle ("\\n"+ puzzle)*\npuzzle: row+\n' + ROWS
LISTED = 'start: puzzle+\npuzzle: (x y clue "\\n")+ "\\n"*\nx: /[0-9]/\ny: /[0-9]/\nclue: /[1-8]/\n'


def read(grammar, text, game="bridges"):
    errors = []
    puzzles = pzl.iter_load(
        io.StringIO(text), game, notation=io.StringIO(grammar), on_error=errors.append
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


ALONE = "start: row+\n" + ROWS
ONE_LINE = 'start: puzzle+\npuzzle: clue+ "\\n"\n' + CELLS
BLOCKS = "%import common.C_COMMENT\n%ignore C_COMMENT\n"
LEVEL = (
    'start: short_row+\nshort_row: square+ "\\n"\n'
    'square: "#" -> wall | " " -> floor | "." -> goal | "$" -> box | "@" -> player\n'
)


def error_of(grammar, text, game="bridges"):
    with pytest.raises(pzl.ParseError) as caught:
        pzl.loads_all(text, game, notation=io.StringIO(grammar))
    return caught.value


def advice_in(error):
    return re.search(r"%ignore /.*/m", str(error))[0] + "\n"


@pytest.mark.parametrize("comment", ["/* a\n b */", "/* a\n\n b */ /* c */"])
def test_a_comment_of_several_lines_splits_too(comment):
    puzzles, errors = read(PLAIN + BLOCKS + '%ignore " "\n', f"1.1\n{comment}\n2.2\n")
    assert puzzles == []
    assert errors == [("split-puzzle", 2), ("split-puzzle", 3 + comment.count("\n"))]


def test_half_a_sudoku_is_blamed_on_the_comment():
    error = error_of(PLAIN + COMMENTS, "1...\n..2.\n# a\n.3..\n...4\n", "sudoku")
    assert (error.code, error.line) == ("split-puzzle", 3)


@pytest.mark.parametrize(
    ("grammar", "ignores", "text", "line", "meant"),
    [
        (ALONE, r"/ *#.*\n/", "1.1 # a\n2.2\n", 1, [[[1, 0, 1], [2, 0, 2]]]),
        (ALONE, r"/ *#.*\n/", "1\n1 # a\n2\n", 2, [[[1], [1], [2]]]),
        (PLAIN, r"/ *#.*\n/", "1.1 # a\n\n2.2\n", 1, [[[1, 0, 1]], [[2, 0, 2]]]),
        (PARTED, r"/ *#.*\n?/", "1.1 # a\n\n2.2\n", 1, [[[1, 0, 1]], [[2, 0, 2]]]),
        (PLAIN, r"/^\s*#.*\n/m", "1.1\n\n# a\n2.2\n", 3, [[[1, 0, 1]], [[2, 0, 2]]]),
        (PLAIN, r"/\s*#.*/", "1.1\n\n# a\n2.2\n", 3, [[[1, 0, 1]], [[2, 0, 2]]]),
        (PLAIN, r"/^#.*\n+/m", "1.1\n# a\n\n2.2\n", 2, [[[1, 0, 1]], [[2, 0, 2]]]),
        (LISTED, r"/#.*\n+/", "001\n# a\n\n102\n", 2, [[[1]], [[0, 2]]]),
        (ONE_LINE, r"/#.*\n/", "1#a\n2#b\n3#c\n4\n", 1, [[[1]], [[2]], [[3]], [[4]]]),
    ],
)
def test_a_comment_that_takes_another_line_end(grammar, ignores, text, line, meant):
    error = error_of(f"{grammar}%ignore {ignores}\n", text)
    assert (error.code, error.line) == ("misread-comment", line)
    assert read(grammar + advice_in(error), text) == (meant, [])


@pytest.mark.parametrize(
    ("ignores", "text"),
    [
        (r"/;.*\n/", "#####\n#@$.# ; a\n#####\n"),
        (r"/;.*\n/", "#####\n  ; a\n#@$.#\n#####\n"),
        (r"/;.*/", "#####\n  ; a\n#@$.#\n#####\n"),
    ],
)
def test_a_comment_that_moves_a_levels_squares(ignores, text):
    error = error_of(f"{LEVEL}%ignore {ignores}\n", text, "sokoban")
    assert (error.code, error.line) == ("misread-comment", 2)
    mended = io.StringIO(LEVEL + advice_in(error))
    assert pzl.loads(text, notation=mended).rows == ("#####", "#@$.#", "#####")


def test_floor_between_a_row_and_its_comment_is_harmless():
    grammar = LEVEL.replace('"\\n"', '"\\n"+') + "%ignore /;.*\\n/\n"
    level = pzl.loads("#####  ; a\n\n#@$.#\n#####\n", notation=io.StringIO(grammar))
    assert level.rows == ("#####", "#@$.#", "#####")


def test_only_the_joined_puzzles_of_a_long_file_are_lost():
    whole = "1.1\n# a\n2.2\n\n" * 6000
    puzzles, errors = read(PLAIN + "%ignore /#.*\\n/\n", whole + "1.1# a\n\n2.2\n\n" + whole)
    assert puzzles == [[[1, 0, 1], [2, 0, 2]]] * 12000
    assert errors == [("misread-comment", 24001)]


@pytest.mark.parametrize(
    ("grammar", "text"),
    [
        (PLAIN + "%ignore /\\s*#.*/\n", "1.1 # a\n# b\n2.2\n"),
        (PLAIN + '%ignore /#.*\\n/\n%ignore " "\n', "1.1\n  # a\n2.2\n"),
        (ALONE + "%ignore /\\s*#.*\\n+/\n", "# a\n\n1.1\n2.2\n"),
        (ALONE + "%ignore /^#.*\\n+/m\n", "1.1\n# a\n\n2.2\n"),
        (ALONE + BLOCKS, "1./* a\n b */1\n2.2\n"),
        (ALONE + "%ignore /\\\\\\n/\n", "1.\\\n1\n2.2\n"),
        ("// meant: misread-comment\n" + ALONE + "%ignore /#.*\\n/\n", "1.# a\n1\n2.2\n"),
        (
            'start: puzzle+\npuzzle: ">\\n" row+\n' + ROWS + "%ignore /^#.*\\n+/m\n",
            ">\n1.1\n# a\n\n2.2\n",
        ),
    ],
)
def test_a_comment_that_changes_nothing(grammar, text):
    assert read(grammar, text) == ([[[1, 0, 1], [2, 0, 2]]], [])


def test_a_comment_above_the_first_row_gets_advice_that_works():
    text = "# a\n1.1 # b\n  # c\n2.2\n# d\n"
    error = error_of(ALONE + COMMENTS, text)
    assert read(ALONE + advice_in(error), text) == ([[[1, 0, 1], [2, 0, 2]]], [])


@pytest.mark.parametrize("comment", ["; a", "; a,, b", ";; a | b"])
def test_the_marks_in_a_comment_are_no_separators(comment):
    grammar = 'start: row+\nrow: clue ("," clue)* "\\n"\nclue: /[1-8]/\n%ignore / *;.*/\n'
    assert read(grammar, f"1,1 {comment}\n2,2\n") == ([[[1, 1], [2, 2]]], [])


def test_a_comment_line_is_no_empty_row():
    grammar = 'start: short_row+\nshort_row: (clue | empty)* "\\n"\n' + CELLS
    error = error_of(grammar + COMMENTS, text := "1.1\n# a\n2.2\n")
    assert (error.code, error.line) == ("misread-comment", 2)
    assert read(grammar + advice_in(error), text) == ([[[1, 0, 1], [2, 0, 2]]], [])


TITLED = 'start: puzzle+\npuzzle: ("# Title: " title "\\n")? row+\ntitle: /.+/\n' + ROWS
SOLVED = LEVEL.replace("short_row+", 'short_row+ ("; " solution "\\n")?') + "solution: /[LR]+/\n"
FIELDS = 'start: row+\nrow: clue (";" clue)* "\\n"\n' + CELLS


@pytest.mark.parametrize(
    ("grammar", "ignores", "text", "place"),
    [
        (TITLED, r"/^#.*\n/m", "# a\n1.1\n# Title: Two\n2.2\n", (3, 1)),
        (TITLED.replace('")?', '")'), r"/^#.*\n/m", "# Title: One\n1.1\n", (1, 1)),
        (SOLVED, r"/^;.*\n/m", "#####\n#@$.#\n#####\n; R\n", (4, 1)),
        (FIELDS, r"/^;.*\n|;.*/m", "; a\n1;1\n2;2\n", (2, 2)),
        (LEVEL, r"/^# .*\n/m", "# 1\n#####\n#@$.#\n#   #\n#####\n", (4, 1)),
        (LEVEL, r"/^#[^# ].*\n/m", "#easy\n#####\n#@$.#\n#####\n", (3, 1)),
        (LEVEL, r"/;.*\s*/", "; a\n  ###\n### #\n#@$.#\n#####\n", (2, 1)),
    ],
)
def test_data_that_is_taken_for_a_comment(grammar, ignores, text, place):
    game = "sokoban" if "wall" in grammar else "bridges"
    error = error_of(f"{grammar}%ignore {ignores}\n", text, game)
    assert (error.code, error.line, error.column) == ("misread-comment", *place)


def test_a_priority_tells_a_title_from_a_comment():
    grammar = TITLED.replace('"# Title: "', "_MARK") + '_MARK.2: "# Title: "\n%ignore /^#.*\\n/m\n'
    puzzles = pzl.loads_all("# a\n1\n# Title: Two\n2\n", "bridges", notation=io.StringIO(grammar))
    assert [(p.title, p.cells.tolist()) for p in puzzles] == [(None, [[1]]), ("Two", [[2]])]


def test_the_puzzles_above_data_in_a_comment_are_given():
    grammar = io.StringIO(TITLED.replace("row+", 'row+ "\\n"?') + "%ignore /^#.*\\n/m\n")
    text = io.StringIO("1\n\n2\n\n3\n# Title: a\n4\n")
    puzzles = pzl.iter_load(text, "bridges", notation=grammar)
    assert [next(puzzles).cells.tolist() for _ in range(2)] == [[[1]], [[2]]]
    with pytest.raises(pzl.ParseError, match="misread-comment"):
        next(puzzles)


@pytest.mark.parametrize(
    ("grammar", "text"),
    [
        (FIELDS + "%ignore /^;.*\\n/m\n", "; a\n1;1\n;1;1\n2;2\n"),
        (FIELDS.replace(";", "/") + "%ignore / *\\/\\/.*/\n", "1/1 // 3\n2/2\n"),
    ],
)
def test_a_comment_that_only_starts_like_a_separator(grammar, text):
    assert read(grammar, text) == ([[[1, 1], [2, 2]]], [])


def test_a_comment_that_only_starts_like_a_wall():
    grammar = io.StringIO(LEVEL + "%ignore /^#[a-z].*\\n/m\n")
    level = pzl.loads("#easy\n#####\n#@$.#\n#####\n", notation=grammar)
    assert level.rows == ("#####", "#@$.#", "#####")


@pytest.mark.parametrize("spaces", ["", "%import common.WS_INLINE\n%ignore WS_INLINE\n"])
@pytest.mark.parametrize(
    ("ignores", "comment"),
    [
        ("/;.*/", ";; a"),
        (r"/\/\/.*/", "// a"),
        (r"/\*.*/", "* a"),
        ("/--.*/", "-- a"),
        ("/REM .*/", "REM a"),
        (r"/\/\*.*?\*\//", "/* a */"),
    ],
)
def test_the_advice_is_for_the_files_kind_of_comment(spaces, ignores, comment):
    text = f"1.1\n{comment}\n\t{comment}\n2.2 {comment}\n{comment}\n3.3\n"
    error = error_of(f"{PLAIN}{spaces}%ignore {ignores}\n", text)
    assert read(PLAIN + spaces + advice_in(error), text) == (
        [[[1, 0, 1], [2, 0, 2], [3, 0, 3]]],
        [],
    )


def test_a_greedy_block_comment_does_not_swallow_a_puzzle():
    greedy = "%ignore /\\/\\*.*\\*\\/\\n/s\n"
    error = error_of(PLAIN + greedy, text := "/* a */\n1.1\n\n/* b */\n2.2\n")
    assert (error.code, error.line) == ("misread-comment", 2)
    assert read(PLAIN + advice_in(error), text) == ([[[1, 0, 1]], [[2, 0, 2]]], [])
    assert read(PLAIN + greedy, "/* a */ /* b */\n1.1\n") == ([[[1, 0, 1]]], [])


@pytest.mark.parametrize(
    ("ignores", "comment"),
    [(r"/\(.*?\)/", "(a)"), ("/[a-z]+/", "easy"), (r"/<!--.*?-->/", "<!--a-->")],
)
def test_no_advice_drops_the_cells_after_a_comment_that_ends_sooner(ignores, comment):
    error = error_of(f"{PLAIN}%ignore {ignores}\n", f"1.1\n{comment}\n2{comment}.2\n")
    assert error.code == "split-puzzle"
    assert "write: %ignore" not in str(error)
    assert "take the whole line" in str(error)
