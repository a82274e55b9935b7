"""All of the input becomes a puzzle or a note, or is named in a warning or an error."""
# ruff: noqa: E501

import csv
import io
import json
import warnings

import pytest
from cases import LEVEL, OTHER, PUZZLE, SOLUTION, line_of, read, rows_of

import pzlgrammar as pzl

GAME = "#player1 al Al\n#player2 bo Bo\n>al: AEHLLOS 8G HELLO +18 18\n"


def cells(text, between, empty):
    return "".join(between.join(row).replace(".", empty) + "\n" for row in rows_of(text).split())


def told(text, format=None):
    """The puzzles, and the codes of the errors and warnings."""
    errors = []
    with warnings.catch_warnings(record=True, action="always") as caught:
        puzzles = list(pzl.iter_load(io.StringIO(text), format, on_error=errors.append))
    return puzzles, [error.code for error in errors] + [w.message.code for w in caught]


@pytest.mark.parametrize("format", [None, "sudoku"])
@pytest.mark.parametrize(
    "text",
    [
        *(cells(PUZZLE, between, "-1") for between in (" ", ",", ";", "\t")),
        json.dumps([int(cell) if cell != "." else -1 for cell in PUZZLE]),
    ],
)
def test_minus_one_is_an_empty_cell(text, format):
    assert line_of(pzl.loads(text, format).givens) == PUZZLE


@pytest.mark.parametrize("between", [" | ", " "])
def test_a_negative_number_is_never_a_given_however_long_the_file(between):
    grid = cells(PUZZLE, " | ", "0") + "\n"
    puzzles, codes = told(
        grid * 40 + cells(OTHER, between, "-1").replace("-1", "0", 50) + "\n" + grid * 40, "sudoku"
    )
    assert ([line_of(p.givens) for p in puzzles], codes) == ([PUZZLE] * 80, ["bad-cell"])


@pytest.mark.parametrize("lost", [1, 3, 6])
@pytest.mark.parametrize("form", ["{}", "[{}]"])
@pytest.mark.parametrize("empty", [".", "-"])
def test_a_short_grid_takes_no_rows_of_the_next(lost, form, empty):
    grids = [cells(text, " ", empty).splitlines() for text in [PUZZLE, OTHER] * 10]
    grids[4] = grids[4][:-lost]
    text = "\n\n".join("\n".join(map(form.format, rows)) for rows in grids)
    puzzles, codes = told(text, "sudoku")
    wanted = [PUZZLE, OTHER] * 2 + [OTHER] + [PUZZLE, OTHER] * 7
    is_unreadable = (form, empty) == ("[{}]", "-")
    assert [line_of(p.givens) for p in puzzles] == ([] if is_unreadable else wanted) and codes


def test_words_beside_a_loose_grid_are_a_note():
    assert (
        pzl.loads(f"<{PUZZLE[:40]}> and <{PUZZLE[40:]}>very hard").metadata["comment"]
        == "and\nvery hard"
    )


def test_pencilbox_entries_are_no_second_puzzle():
    entries = "".join(
        digit if given == "." else "." for given, digit in zip(PUZZLE, SOLUTION, strict=True)
    )
    puzzle = pzl.loads("9\n" + cells(PUZZLE, " ", ".") + cells("0" + entries[1:], " ", "."))
    assert (line_of(puzzle.givens), line_of(puzzle.entries)) == (PUZZLE, "." + entries[1:])


@pytest.mark.parametrize(
    ("text", "format", "code"),
    [
        ("\t1\t1\n1\t1\t\n", "grid", "bad-cell"),
        ("0,0,2\n5,0,3\n5,2,1\n", "bridges", "position-list"),
        (f'"{PUZZLE}","{OTHER}"\n', "csv", "bad-csv"),
        (f'{{"puzzle": "4.3E+78", "board": "{SOLUTION}"}}', None, "bad-puzzle"),
        (f'{{"puzzle": "", "input": "{PUZZLE}"}}', None, "bad-puzzle"),
        (f'{{"quiz": "{PUZZLE}", "quiz": "{OTHER}"}}', None, "bad-puzzle"),
        ('{"kind": "bridges", "cells": [[1, 1]], "cells": [[2, 2]]}', None, "bad-puzzle"),
        (f'{{"quiz": "{PUZZLE}", "solution": "{SOLUTION}", "answer": "{SOLUTION[::-1]}"}}', None, "not-kept"),
        ('{"width": 3, "grid": [1, 0, 0, 1]}', "bridges", "cell-count"),
        ('{"rows": 3, "grid": [[1, 0, 1], [0, 0, 0]]}', "bridges", "stated-size"),
        (f'{{"boxWidth": 2, "puzzle": "{PUZZLE}"}}', None, "bad-size"),
        ("https://puzz.link/p?hashi/3/1/1g1#https://puzz.link/p?hashi/3/1/2g2", "puzzlink", "unexpected-character"),
        ("pzprv3\nhashikake\n1\n2\n1 1\n1\nhttps://example.org/\npzprv3\nsudoku\n4\n", None, "extra-line"),
        ("<SokobanLevels><Level><L>#</L><Note><L>#</L></Note></Level></SokobanLevels>", None, "bad-xml"),
        (GAME + ">bo: AT 9G AT +7 1O\n", None, "unexpected-character"),
        (GAME + ">bo: AT 9G AT +7 70\n", None, "wrong-total"),
        (GAME + ">al: AEHLLOS -- -18 5\n", None, "wrong-total"),
        (GAME.rstrip() + " >bo: AT 9G AT +7 7\n", None, "hidden-data"),
        ("#player1 al Al\n#player2 al Bo\n", None, "bad-move"),
        ("#board-layout SuperCrosswordGame\n" + GAME, None, "unsupported"),
    ],
)  # fmt: skip
def test_what_would_be_lost_is_named(text, format, code):
    assert told(text, format)[1] == [code]


@pytest.mark.parametrize("padding", [0, 4000])
@pytest.mark.parametrize("first", ["null", '""', '"..1"'])
def test_a_json_list_may_start_with_a_lost_puzzle(first, padding):
    items = ", ".join([first, *[f'"{PUZZLE}"'] * (2 + padding)])
    puzzles, codes = told(f'{{"easy": ["{OTHER}"], "hard": [{items}]}}')
    assert (len(puzzles), codes) == (3 + padding, ["bad-puzzle"])


def test_json_values_that_are_no_grids_are_notes():
    found = pzl.loads_all(
        f'{{"by": ["Al"], "by": "Bo", "all": [{{"grid": "{PUZZLE}", "tags": {{"a": 1}}}}]}}'
    )
    assert (found.metadata, found[0].metadata) == ({"by": '["Al"]\nBo'}, {"tags": '{"a": 1}'})


def test_a_stated_shape_is_used():
    flat = pzl.loads(
        '{"cols": 8, "puzzles": [{"grid": [8, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 8]}]}',
        "shikaku",
    )
    assert (flat.cells.height, flat.cells.width) == (2, 8)
    tall = pzl.loads(json.dumps({"box_width": 2, "grid": [[0] * 6] * 6}))
    assert (tall.box_width, tall.box_height) == (2, 3)


def test_an_ipuz_field_of_its_own_is_a_note():
    data = json.loads(pzl.dumps(pzl.loads(PUZZLE), "ipuz")) | {"com.example:hints": [1, 2]}
    assert pzl.loads(json.dumps(data)).metadata == {"com.example:hints": "[1, 2]"}


def test_a_title_row_loses_the_spreadsheets_commas():
    assert pzl.loads_all(f"My set,,,,\nid,puzzle,a,b,c\n1,{PUZZLE},,,\n").title == "My set"


def test_a_large_field_leaves_the_csv_modules_limit_alone():
    usual = csv.field_size_limit()
    puzzle = pzl.loads(f"puzzle,story\n{PUZZLE},{'a' * 2 * usual}\n")
    assert (len(puzzle.metadata["story"]), csv.field_size_limit()) == (2 * usual, usual)


def test_a_nickname_is_matched_exactly_first():
    text = "#player1 al AL\n#player2 AL al\n>AL: AEHLLOS 8G HELLO +18 18\n>al: AT 9G AT +7 7\n"
    assert pzl.loads(text).scores == (7, 18)


def test_a_game_as_cgp_has_the_player_on_turn_first():
    game = pzl.loads(f"#lexicon CSW21\n{GAME}>bo: - +0 0\n>al: -ABC +0 18\n#incomplete TUV\n")
    assert (game.racks, game.scores) == (("", "TUV"), (18, 0))
    assert pzl.dumps(game, "cgp").endswith(" TUV/ 0/18 2 player2 Al; player1 Bo; lex CSW21;\n")
    [game] = read("gcg/incomplete")
    assert (game.racks, game.scores) == (("ASTUV", ""), (18, -1))


def test_a_whole_file_in_a_link():
    solved, *_ = read("puzzlink/whole-file")
    assert (solved.cells.tolist(), solved.solution) == ([[2, 0, 2]], (((0, 0), (0, 2), 2),))


def test_opensudoku_version_2_may_have_an_empty_field_after_a_mask():
    data = "version: 2&#10;0|5||1|" + "0|0|1|" * 80
    puzzle = pzl.loads(f'<opensudoku><game data="{data}"/></opensudoku>')
    assert puzzle.candidates[0, 0] == (1, 3)


@pytest.mark.parametrize(("title", "codes"), [("Best solution", ["wrong-solution"]), ("Saved", [])])
def test_only_a_solution_must_solve(title, codes):
    level = pzl.loads(f"{LEVEL.replace('$', '$ ').replace('#####', '######')}\n{title}\nR\n")
    assert [problem.code for problem in level.check()] == codes


def test_opensudoku_version_5_has_colours():
    data = "version: 5&#10;0|5|2|3|1|7|0|0|0|0|" + "0|0|0|0|1|" * 79
    puzzle = pzl.loads(f'<opensudoku><game data="{data}"/></opensudoku>')
    assert (puzzle.candidates[0, 0], puzzle.givens[0, 1]) == ((1, 2, 3), 7)
    assert puzzle.metadata["colours"].startswith("300000000\n000000000")


def test_a_games_notes_run_on():
    [game] = read("gcg/notes-that-run-on")
    assert game.metadata["note"] == "Choices:\n> a longer word was better\n#1 OAT\n#two TAU"
    assert (game.metadata["lexicon"], game.scores) == ("FRA20", (0, 26))


def test_a_play_of_no_points_is_no_scoreless_turn():
    assert pzl.loads(">al: - +0 0\n>bo: ?? 8G at +0 0\n").metadata["scoreless turns"] == "0"


@pytest.mark.parametrize(("lexicon", "codes"), [("CSW21", ["too-many-tiles"]), ("OSPS49", [])])
def test_only_an_english_game_has_the_english_tiles(lexicon, codes):
    game = pzl.loads(f"#lexicon {lexicon}\n>al: ZZ 8G ZZ +40 40\n")
    assert [problem.code for problem in game.check()] == codes
