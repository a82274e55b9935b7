"""Other programs' files, with the expected values written out."""

import io

import pytest
from cases import LEVEL, OTHER, PUZZLE, SOLUTION, Case, example, line_of, read, rows_of

import pzlgrammar as pzl

ROOM = ("#####", "#@$.#", "#####")


def banded(cells):
    rows = rows_of(cells)
    return f"{rows[:30]}\n{rows[30:60]}\n{rows[60:]}"


def results(text, format=None):
    """Each puzzle's title, or each error's line, in the order of the file."""
    told = []
    for puzzle in pzl.iter_load(io.StringIO(text), format, on_error=lambda e: told.append(e.line)):
        told.append(
            puzzle.title or (line_of(puzzle.givens) if puzzle.kind == "sudoku" else "level")
        )
    return told


@pytest.mark.parametrize(
    ("case", "grids"),
    [
        ("sudoku/box-drawing", [PUZZLE]),
        ("sudoku/dotted-frame", [PUZZLE]),
        ("sudoku/brackets-on-one-line", [PUZZLE]),
        ("sudoku/cells-among-words", [PUZZLE]),
        ("sudoku/three-lines-of-27", [PUZZLE]),
        ("sudoku/typographic-dashes", [PUZZLE]),
        ("csv/side-above", ["...3..4114..3..."]),
        ("sudoku/gzip", [PUZZLE]),
        ("sudoku/line-stand-ins", [PUZZLE] * 5),
        ("sudoku/loose-stand-ins", [PUZZLE, OTHER]),
        ("sudoku/grid-gaps", [PUZZLE, OTHER, PUZZLE]),
        ("sudoku/stand-in-grids", [PUZZLE, OTHER, PUZZLE]),
        ("sudoku/dashed-grids", ["." * 9 + PUZZLE[9:], OTHER, PUZZLE]),
        ("sudoku/line-of-16", ["...3..4114..3..."]),
        ("sudoku/small-lines-and-a-link", ["...3..4114..3...", "...3..4114..3...", PUZZLE]),
        ("sudoku/semicolons-in-rows", [PUZZLE]),
        ("sudoku/sku-without-a-frame", ["1..4.4....2.3..1"]),
        ("sudoku/loose-with-notes", [PUZZLE, OTHER, PUZZLE]),
        ("sudoku/loose-stand-ins-with-rules", [PUZZLE]),
        ("sudoku/rules-of-all-kinds", [PUZZLE, OTHER]),
        ("sudoku/question-marks", [PUZZLE]),
        ("sudoku/links", [PUZZLE, OTHER, PUZZLE]),
        ("detect/one-named-column", [PUZZLE, SOLUTION]),
        ("csv/empty-line-in-a-grid", [PUZZLE]),
        ("csv/cell-a-field", [PUZZLE]),
        ("csv/tabs", [PUZZLE]),
        ("csv/labels-as-floats", [PUZZLE]),
        ("csv/empty-row-between", [PUZZLE, OTHER]),
        ("csv/count-of-solutions", [PUZZLE]),
        ("sudoku/row-comments", [PUZZLE]),
        ("sudoku/dotted-rules", [PUZZLE, OTHER]),
        ("csv/labels", [PUZZLE]),
        ("csv/row-of-81", [PUZZLE]),
        ("csv/two-grids", [PUZZLE, OTHER]),
        ("opensudoku/collection", [PUZZLE, OTHER]),
    ],
)
def test_givens(case, grids):
    assert [line_of(puzzle.givens) for puzzle in read(case)] == grids


@pytest.mark.parametrize(
    ("case", "titles"),
    [
        ("sudoku/titled-grids", ["Grid 01", "Grid 02"]),
        ("sudoku/titles-of-all-kinds", ["hard 1", "2. Easy", "«Ü»"]),
        ("sudoku/titles-with-many-digits", ["25.12.2026", "No 12, 25.12.2026"]),
        ("sudoku/notes-after-grids", [None, None]),
        ("sudoku/windows-1252", ["Café € 1"]),
        ("csv/index-and-notes", ["=Two\nlines", None]),
        ("sokoban/labels-before", ["a", "Named"]),
        ("sokoban/labels-after", ["a", "b"]),
        ("sokoban/text-titles", ["First", "Lulu", "#50 (3)"]),
        ("sokoban/titles-lead", ["One", "Two"]),
        ("sokoban/numbered-headings", ["### 1 ###", "2D"]),
        ("sokoban/remark-under-a-board", ["1", "2"]),
        ("sudoku/titles-as-properties", ["One", "Two"]),
        ("csv/named-labels", [None]),
        ("sudoku/typographic-dashes", [None]),
        ("detect/title-with-a-comma", ["Sudoku, Monday"]),
        ("sokoban/numbers-apart-under", ["1", "2"]),
        ("sokoban/titles-apart-above", ["One", "Two"]),
        ("sokoban/notes-under-boards", ["One", None]),
        ("sokoban/position-alone", ["One"]),
        ("sokoban/captions.strict", ["First steps", "Level 2", "; #3", "Four"]),
        ("sokoban/notes", ["One", "Two"]),
        ("sokoban/headers.strict", ["Tom's #2", "Level 2", "Named", None]),
        ("slc/declared-encoding", ["Да"]),
    ],
)
def test_titles(case, titles):
    assert [puzzle.title for puzzle in read(case)] == titles


def test_the_fields_of_a_line_are_all_kept():
    first, second, *_ = read("sudoku/line-fields")
    assert first.metadata == {"id": "ab12", "rating": "2.6", "comment": "26 clues"}
    assert (line_of(first.solution), line_of(second.solution)) == (SOLUTION, SOLUTION[::-1])


def test_notes_after_a_grid_are_its_own():
    first, second = read("sudoku/notes-after-grids")
    assert first.metadata == {"difficulty": "Easy", "number of givens": "26"}
    assert second.metadata == {"difficulty": "Hard", "comment": "seen in 2 papers\ntwice"}


def test_sdk_sections():
    [puzzle] = read("sudoku/sdk-sections")
    assert (line_of(puzzle.givens), line_of(puzzle.entries)) == (PUZZLE, "67" + "." * 79)
    assert (puzzle.candidates[0, 3], puzzle.candidates[0, 8]) == ((3, 5), (6, 8))
    assert (puzzle.metadata["author"], puzzle.metadata["date"]) == ("A. Setter", "25-12-2026")
    assert puzzle.metadata["comment"] == "2 entries\nAnother remark"


@pytest.mark.parametrize(
    ("case", "entries"), [("ss-progress", "67"), ("hodoku", "6"), ("clipboard", "6"), ("sdx", "7")]
)
def test_entries(case, entries):
    assert line_of(read(f"sudoku/{case}")[0].entries) == entries.ljust(81, ".")


def test_several_grids_can_be_one_puzzle():
    assert [line_of(p.solution) for p in read("sudoku/solution-grid")] == [SOLUTION, SOLUTION[::-1]]
    [clipboard] = read("sudoku/clipboard")
    assert clipboard.candidates[0][:4] == ((), (7,), (), (3, 4))
    assert len(pzl.loads_all(example("sudoku-framed") * 2)) == 2


def test_sku_sizes():
    [small], [large] = read("sudoku/sku-6x6"), read("sudoku/sku-12x12")
    assert (small.box_width, small.box_height, small.entries[0, 4]) == (2, 3, 3)
    assert (large.box_width, large.box_height, large.givens[0][:11:5]) == (4, 3, (1, 6, 11))
    assert read("sudoku/line-of-256")[0].givens[0][::3] == (1, 4, 7, 10, 13, 16)


def test_large_lines():
    assert [p.givens[0][:2] for p in read("sudoku/hexadecimal")] == [(1, 16), (2, 16)]
    assert [p.givens.flat[-1] for p in read("sudoku/size-lines")] == [0, 0, 16, 25]


def test_the_apps_saved_games():
    games = read("opensudoku/saved-games")
    found = [(line_of(g.givens), g.entries[0, 0], g.candidates[0, 1]) for g in games]
    assert (games.title, found) == ("Mine", [(PUZZLE, 6, (3, 7))] * 3)


@pytest.mark.parametrize(
    ("case", "warnings"),
    [
        ("sudoku/hexadecimal", []),
        ("sokoban/titles-in-doubt", [("title-side", 7)]),
        ("sokoban/uneven-tabs", []),
        ("sokoban/numbered-headings", []),
        ("sokoban/remark-under-a-board", []),
        ("tatham/save-file", [("not-kept", 7)]),
    ],
)
def test_warnings(case, warnings):
    found = Case(case.replace("/", "/valid/")).read().warnings
    assert [(warning.code, warning.line) for warning in found] == warnings


def test_a_lost_row_in_a_long_run_costs_only_its_grid():
    text = rows_of(PUZZLE) + rows_of(OTHER)[10:] + rows_of(PUZZLE) * 100
    assert results(text) == [PUZZLE, 10, *[PUZZLE] * 100]


def test_table_columns():
    [puzzle] = read("csv/no-header")
    assert (line_of(puzzle.solution), puzzle.metadata) == (
        SOLUTION,
        {"id": "7", "column 4": "easy"},
    )
    assert read("csv/index-and-notes").title == "My table"
    swapped = pzl.loads(f"{SOLUTION},{PUZZLE}\n", "csv")
    assert (line_of(swapped.givens), line_of(swapped.solution)) == (PUZZLE, SOLUTION)


def test_sokoban_boards():
    assert [level.rows for level in read("sokoban/run-lengths")] == [
        ("#######", "#@$.$.#", "#######"),
        ROOM,
    ]
    assert read("sokoban/other-spellings")[0].rows == ("  ####", "###+ #", "# $* #", "*#####")
    assert read("sokoban/tab-indent")[0].rows == ROOM
    assert read("sokoban/packed-with-floor")[0].rows == (*ROOM, "", "###")
    first, second = read("sokoban/rules-and-empty-rows")
    assert (first.rows, len(second.rows)) == ((*ROOM, "", "###"), 3)


def test_sokoban_notes():
    levels = read("sokoban/notes")
    assert (levels.title, levels.metadata) == (
        "Two rooms",
        {"author": "A. Setter", "comment": "Free to copy."},
    )
    assert levels[0].metadata == {"comment": "It was once\n\n  #####\n  #@$.#"}
    assert read("sokoban/solutions")[0].solutions == (
        ("rR", "Best 2/1", {"solver": "by hand"}),
        ("[]rlrl", "Saved game", {}),
        ("rR", "Solution", {}),
    )


def test_an_unclosed_comment_swallows_no_level():
    assert results(
        f"{LEVEL}Title: a\nComment:\nwords\n\n{LEVEL}Title: b\nComment:\nComment-End:\n"
    ) == ["a", "b"]


@pytest.mark.parametrize(
    ("text", "told"),
    [
        (f"{PUZZLE}\n{PUZZLE[1:]}\n{OTHER}\n", [PUZZLE, 2, OTHER]),
        (f"{PUZZLE[1:]}\n{OTHER}\n", [1, OTHER]),
        (rows_of(PUZZLE) + rows_of(PUZZLE)[1:] + rows_of(OTHER), [PUZZLE, 10, OTHER]),
        (rows_of(PUZZLE) + rows_of(OTHER)[10:] + rows_of(PUZZLE), [PUZZLE, 10, PUZZLE]),
        (banded(PUZZLE) + banded(OTHER)[1:] + banded(PUZZLE), [PUZZLE, 12, PUZZLE]),
        (f"{banded(PUZZLE)}\n{OTHER[:9]}\n{banded(OTHER)}\n{banded(PUZZLE)}",
         [PUZZLE, 13, OTHER, PUZZLE]),
        (f"puzzle,solution\n{PUZZLE},{SOLUTION}\nN/A,{SOLUTION}\n", [PUZZLE, 3]),
        (f"Grid a\n{rows_of(PUZZLE)[10:]}Grid b\n{rows_of(OTHER)}", [9, "Grid b"]),
        (f"{rows_of(PUZZLE)[30:]}\n{rows_of(OTHER)}", [6, OTHER]),
        (f"{rows_of(PUZZLE)}.........\n\n{rows_of(OTHER)}", [10, OTHER]),
        (f"{rows_of(PUZZLE)[10:]}---------\n{rows_of(OTHER)}", [8, OTHER]),
        (f"puzzle,title\n{PUZZLE},a\n{PUZZLE},\"b\n{PUZZLE},c\n", ["a", 3, "c"]),
        (f"; a\n{LEVEL}\n; b\n{LEVEL.replace('$', '?')}\n; c\n{LEVEL}", ["a", 8, "c"]),
        (f"{LEVEL}; a\n\n{LEVEL.replace('$', '?')}; b\n\n{LEVEL}; c\n", ["a", 7, "c"]),
        ("2x2:p\n3x3m2:9\n2x2:p\n", ["." * 16, 2, "." * 16]),
    ],
)  # fmt: skip
def test_a_damaged_puzzle_costs_only_itself(text, told):
    assert results(text) == told


def test_line_numbers_are_those_of_the_whole_file():
    text = f"{PUZZLE}\n" * 3000 + "12345\n" + f"{PUZZLE}\n" * 2
    errors = []
    lines = [puzzle.line for puzzle in pzl.iter_load(io.StringIO(text), on_error=errors.append)]
    assert lines == [*range(1, 3001), 3002, 3003]
    assert [error.line for error in errors] == [3001]
