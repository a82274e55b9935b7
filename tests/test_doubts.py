"""A doubt about cells is an error. It costs its own puzzle, and no part of that puzzle is given."""
# ruff: noqa: E501

import io
import json
import textwrap
import warnings

import pytest
from cases import LEVEL, OTHER, PUZZLE, SOLUTION, example, line_of, rows_of

import pzlgrammar as pzl

NEARLY = "76" + SOLUTION[2:]
OTHERS_SOLUTION = SOLUTION[::-1]
ROOM = "######\n#    #\n#    #\n#@$ .#\n#    #\n######\n"
ISLES = "2 - 2\n- - -\n1 - 1\n"
TALL = "2 - - 1\n- - - -\n- - - -\n3 - - 2\n"
GAME = "#player1 al Al\n#player2 bo Bo\n>al: AEHLLOS 8G HELLO +18 18\n"


def told(text, format=None):
    """Each puzzle's line, and each error's code and line, in order. Any warning fails the test."""
    events = []
    stream = pzl.iter_load(io.StringIO(text), format, on_error=lambda e: events.append((e.code, e.line)))  # fmt: skip
    for puzzle in stream:
        events.append(puzzle.line)
    return events


def lines(*texts):
    return "".join(f"{text}\n" for text in texts)


@pytest.mark.parametrize("format", [None, "sudoku"])
@pytest.mark.parametrize(
    ("text", "events"),
    [
        (lines(PUZZLE, NEARLY, OTHER, OTHERS_SOLUTION), [1, ("nearly-a-solution", 2), 3]),
        (lines(PUZZLE[1:], SOLUTION, OTHER, OTHERS_SOLUTION), [("cell-count", 1), ("lone-solution", 2), 3]),
        (lines(PUZZLE[1:], SOLUTION), [("cell-count", 1), ("lone-solution", 2)]),
        (lines(SOLUTION, OTHER, OTHERS_SOLUTION), [("lone-solution", 1), 2]),
        (lines(PUZZLE, SOLUTION, OTHERS_SOLUTION), [1, ("lone-solution", 3)]),
        (lines(SOLUTION[1:], SOLUTION, OTHERS_SOLUTION), [("cell-count", 1), 2, 3]),
        (lines(PUZZLE, OTHER.replace(".", "o"), OTHERS_SOLUTION, PUZZLE), [1, ("hidden-data", 2), ("lone-solution", 3), 4]),
        (lines(PUZZLE, f"{PUZZLE} # easy{OTHER}", OTHER), [1, ("hidden-data", 2), 3]),
        (lines(PUZZLE, f"# {OTHER}", OTHER), [1, 3]),
        (lines(PUZZLE, *(f"row {row}" for row in rows_of(OTHER).split()), OTHER), [1, ("hidden-data", 2), 11]),
        (lines("Source: https://puzz.link/p?sudoku/9/9/h1g", PUZZLE), [2]),
        (lines(PUZZLE, "", rows_of(PUZZLE).replace("\n2", "2\n", 1), OTHER), [1, ("uneven-rows", 3), 13]),
        (lines("1F" + "." * 254, "0F" + "." * 254, "1G" + "." * 254), [1, ("mixed-numbering", 2), 3]),
    ],
)  # fmt: skip
def test_sudoku(text, events, format):
    assert told(text, format) == events


@pytest.mark.parametrize("width", [40, 60, 72, 80])
@pytest.mark.parametrize("layout", ["line", "spaced", "bars"])
def test_a_line_that_is_merely_wrapped_is_read(layout, width):
    text = pzl.dumps(pzl.loads(PUZZLE), layout=layout).replace("\n", " ")
    wrapped = textwrap.fill(text, width, break_on_hyphens=False)
    assert line_of(pzl.loads(wrapped, "sudoku").givens) == PUZZLE


def test_a_stray_blank_line_is_passed_over_only_where_the_rows_fit():
    rows, others = rows_of(PUZZLE), rows_of(PUZZLE.translate(str.maketrans("12", "21")))
    assert line_of(pzl.loads(f"{rows[:20]}\n{rows[20:]}").givens) == PUZZLE
    assert told(f"{rows[:20]}\n{others[20:]}", "sudoku") == [("uneven-rows", 4)]


@pytest.mark.parametrize(
    ("damaged", "code", "line"),
    [
        (ROOM.replace("#\n#@", "#\n\n#@"), "board-parts", 5),
        (ROOM.replace("\n", "\n\n"), "board-parts", 5),
        (ROOM.replace("#\n#@", "#\n; so\n#@"), "board-parts", 5),
        (ROOM + LEVEL, "board-parts", 5),
        ("########\n", "board-parts", 5),
        ("#####\n##12#\n##34#\n#####\n", "doubtful-run-lengths", 6),
        ("\t#####\n    #@$.#\n\t#####\n", "uneven-tabs", 5),
        ("Title: A#####\n#@$.#\n#####\n", "hidden-data", 5),
        ('"#####",\n"#@$.#",\n"#####",\n', "hidden-data", 5),
        ("HHHHH\nHpbgH\nHHHHH\n", "other-symbols", 5),
    ],
)
def test_sokoban(damaged, code, line):
    assert told(f"{LEVEL}\n{damaged}\n{LEVEL}") == [1, (code, line), 6 + damaged.count("\n")]


def test_tabs_are_read_where_the_board_shows_their_width():
    level = pzl.loads("\t###\n#########@#\n#.       $#\n###########\n")
    assert level.rows[0] == " " * 8 + "###"


@pytest.mark.parametrize("format", [None, "bridges"])
@pytest.mark.parametrize(
    ("damaged", "code", "line"),
    [
        (TALL.replace("-\n-", "-\n\n-"), "split-grid", 8),
        (TALL.replace("\n", "\n\n").rstrip() + "\n", "split-grid", 7),
        ("4 4\n" + TALL.replace("-\n-", "-\n\n-"), "bad-size", 5),
        ("2 - - - 1 - -\nab - - - - - -\n3 - - - 2 - -\n", "hidden-data", 6),
        ("0,0,2\n5,0,3\n5,2,1\n", "position-list", 5),
    ],
)
def test_grid(damaged, code, line, format):
    after = 7 + damaged.count("\n") - 1
    assert told(f"{ISLES}\n{damaged}\n3 3\n{ISLES}", format) == [1, (code, line), after]


@pytest.mark.parametrize(
    ("text", "format"),
    [
        (f"{LEVEL}\n#####\n# $.#\n#####\n\n{LEVEL}", None),
        (f"{LEVEL}\n#########\n#@$.#@$.#\n#########\n\n{LEVEL}", None),
        (f"{ISLES}\n1 - 2\n- - -\n\n{ISLES}", "bridges"),
        (f"{ISLES}\n2 3\n1 - 2\n- 1 1\n\n{ISLES}", "bridges"),
        (lines(PUZZLE, "11" + OTHER[2:], PUZZLE), None),
    ],
)
def test_an_unsound_puzzle_with_no_other_explanation_loads(text, format):
    assert [bool(puzzle.check()) for puzzle in pzl.loads_all(text, format)] == [False, True, False]


@pytest.mark.parametrize(
    ("record", "code"),
    [
        ({"puzzle": [None if c == "." else int(c) - 1 for c in PUZZLE]}, "null-and-zero"),
        ({"puzzle": "11" + PUZZLE[2:], "size": 16}, "stated-size"),
        ({"puzzle": PUZZLE, "solution": "unknown"}, "bad-puzzle"),
        ({"puzzle": PUZZLE, "solution": 6.7e80}, "bad-puzzle"),
        ({"puzzle": f"{PUZZLE}\n{NEARLY}"}, "doubtful-grid"),
    ],
)
def test_json(record, code):
    sound = json.dumps({"puzzle": OTHER})
    assert told(lines(sound, json.dumps(record), sound)) == [1, (code, 2), 3]


def test_null_and_zero_are_both_empty_where_the_values_reach_the_side():
    cells = [int(cell) if cell != "." else [None, 0][at % 2] for at, cell in enumerate(PUZZLE)]
    assert line_of(pzl.loads(json.dumps({"puzzle": cells})).givens) == PUZZLE


@pytest.mark.parametrize(
    "line",
    [">bo AT 9G AT +7 7", "bo: AT 9G AT +7 7", ">bo: AT 9G AT", "and >bo: AT 9G AT +7 7"],
)
def test_a_damaged_move_is_not_lost_in_a_note(line):
    assert told(f"{GAME}#note Good.\n{line}\n") == [("hidden-data", 5)]


def test_a_question_that_lacks_rows():
    assert told("".join(example("pzprv3").splitlines(True)[:5])) == [("missing-rows", 5)]


@pytest.mark.parametrize(
    ("puzzles", "format"),
    [
        ([pzl.loads(PUZZLE), pzl.loads(NEARLY, "sudoku")], "sudoku"),
        ([pzl.loads(PUZZLE), pzl.loads(".." + SOLUTION[2:])], "sudoku"),
        ([pzl.Sokoban(["#####", "#   #"]), pzl.Sokoban(["#@$.#", "#####"])], "sokoban"),
        ([pzl.Sokoban((LEVEL * 2).split())], "sokoban"),
        ([pzl.Bridges([[1, 1, 2], [2, 1, 4]])], "grid"),
    ],
)
def test_a_writer_refuses_the_text_of_a_damaged_file(puzzles, format):
    with pytest.raises(pzl.WriteError, match="json"):
        pzl.dumps(puzzles, format)
    assert list(pzl.loads_all(pzl.dumps(puzzles, "json"))) == puzzles


@pytest.mark.parametrize(("format", "layout"), [("sokoban", "pzl"), ("sokoban", "sok"), ("slc", None)])  # fmt: skip
@pytest.mark.parametrize("rows", [LEVEL.split(), ["#@$.#", "#####"]])
def test_a_row_in_a_title_that_we_wrote_is_only_a_warning(format, layout, rows):
    text = pzl.dumps(pzl.Sokoban(rows, title="#@$.#"), format, layout=layout)
    with pytest.warns(pzl.PuzzleWarning, match="hidden-data"):
        assert pzl.loads(text, format).title == "#@$.#"


def test_strict_mode_does_as_pzl_would_with_a_warning():
    with warnings.catch_warnings(record=True, action="always") as caught:
        halves = pzl.loads_all("#####\n\n#@$.#\n#####\n", "sokoban", strict=True)
        uneven = pzl.loads(rows_of(PUZZLE).replace("\n2", "2\n", 1), "sudoku", strict=True)
    assert (len(halves), line_of(uneven.givens)) == (2, PUZZLE)
    assert {warning.message.code for warning in caught} == {"board-parts", "uneven-rows"}


@pytest.mark.parametrize(
    ("text", "format", "words"),
    [
        (json.dumps([list(row) for row in rows_of(PUZZLE.replace(".", "x")).split()]), "sudoku", "found 'x'"),
        (" ".join("A" + "." * 255), "sudoku", "this 16x16 with letters"),
        ("1..4....6..3.3..6.5..2....5..2.1..4.", "sudoku", "has 36 cells"),
        ("7\n" + "1;0;0;0;\n" * 4, "csv", "<text>:2:1"),
        ("4 5\n.WWW.\nWW.WW\nWpbgW\nWWWWW\n", "sokoban", "another set of symbols"),
        ("pzprv3.1 v:\nsudoku\n4\n", None, "variant"),
    ],
)  # fmt: skip
def test_an_error_names_the_cause(text, format, words):
    with pytest.raises(pzl.ParseError, match=words):
        pzl.loads(text, format)


def test_a_json_pair_is_a_puzzle_and_its_solution():
    frame = {"columns": ["puzzle", "solution"], "index": [0, 1, 2, 3], "data": [[PUZZLE, SOLUTION]] * 4}  # fmt: skip
    puzzles = pzl.loads_all(json.dumps(frame))
    assert [line_of(p.solution) for p in puzzles] == [SOLUTION] * 4
    assert puzzles.metadata["index"] == "[0, 1, 2, 3]"
    assert told(json.dumps([[PUZZLE[1:], SOLUTION], [PUZZLE, SOLUTION]])) == [("bad-puzzle", 1), 1]
    assert len(pzl.loads_all(json.dumps([OTHER, SOLUTION]))) == 2


@pytest.mark.parametrize("keys", [("ids", "puzzles"), ("puzzles", "ids")])
@pytest.mark.parametrize("count", [4, 16, 81])
def test_a_list_of_figures_beside_the_puzzles_is_no_puzzle(keys, count):
    values = {"ids": [number % 4 + 1 for number in range(count)], "puzzles": [PUZZLE] * count}
    puzzles = pzl.loads_all(json.dumps({key: values[key] for key in keys}))
    assert (len(puzzles), json.loads(puzzles.metadata["ids"])) == (count, values["ids"])


def test_a_list_of_positions_that_says_so_is_refused_even_if_it_is_sound_as_a_grid():
    islands = [[0, 0, 2], [0, 2, 2], [2, 0, 2], [2, 2, 2]]
    rows = lines(*(",".join(map(str, island)) for island in islands))
    assert told(rows, "bridges") == [1]
    assert told("row,col,value\n" + rows, "bridges") == [("position-list", 2)]
    assert told(json.dumps({"width": 3, "height": 3, "islands": islands})) == [("position-list", 1)]


@pytest.mark.parametrize("spaces", ["", " "])
def test_rows_in_another_symbol_are_one_error_and_nobodys_title(spaces):
    other = lines(*map(spaces.join, rows_of(OTHER.replace("0", ".").replace(".", "o")).split()))
    errors = []
    text = f"{rows_of(PUZZLE)}\n{other}\n{rows_of(PUZZLE)}"
    puzzles = list(pzl.iter_load(io.StringIO(text), on_error=errors.append))
    assert [(puzzle.title, dict(puzzle.metadata)) for puzzle in puzzles] == [(None, {})] * 2
    assert [error.message for error in errors] == ["found 'o' in a grid, expected a digit or a dot"]


def test_a_move_needs_its_angle_bracket():
    move = "bo: DOGSEIO J8 .OD +9 9\n"
    assert told(GAME + move) == [("unexpected-character", 4)]
    assert pzl.loads(f"{GAME} >{move}").scores == (18, 9)


@pytest.mark.parametrize("size", ["", "3 3\n"])
@pytest.mark.parametrize(
    "layout", ["Title: {}\nAuthor: {}\n{grid}", "{}\nAuthor: {}\n{grid}", "{grid}Title: {}\nAuthor: {}\n"]
)  # fmt: skip
def test_a_grids_keys_are_its_notes(layout, size):
    pairs = [("Hall", "Ann"), ("Yard", "Bob")]
    puzzles = pzl.loads_all("\n".join(layout.format(*pair, grid=size + ISLES) for pair in pairs))
    assert [(puzzle.title, puzzle.metadata["author"]) for puzzle in puzzles] == pairs


def test_a_title_that_looks_like_a_key_is_read_back_from_a_grid():
    puzzle = pzl.loads(ISLES, "bridges").replace(title="Author: Ann", metadata={"comment": "Hi"})
    assert [p.to_dict() for p in pzl.loads_all(pzl.dumps([puzzle] * 2, "grid"))] == [puzzle.to_dict()] * 2  # fmt: skip
