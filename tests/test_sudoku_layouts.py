"""The sudoku layouts that keep what the readers find, and the extensions that imply a layout."""

import warnings

import pytest
import strategies
from cases import OTHER, PUZZLE, SOLUTION, line_of, rows_of
from hypothesis import given
from hypothesis import strategies as st

import pzlgrammar as pzl

PLAIN = pzl.loads(PUZZLE)
SOLVED = pzl.loads(f"{PUZZLE} {SOLUTION}")
SMALL = pzl.loads("...3..4114..3... 4123234114323214")
NOTED = SOLVED.replace(
    title="Monday", metadata={"id": "a7", "rating": "2.5", "comment": "hard", "author": "Ann"}
)
PLAYED = PLAIN.replace(
    entries=[[6] + [0] * 8] + [[0] * 9] * 8, candidates=[[[], [3, 7]] + [[]] * 7] + [[[]] * 9] * 8
)


def test_annotated_has_the_title_above_and_the_notes_under_the_grids():
    puzzles = pzl.Collection([NOTED, pzl.loads(OTHER)], title="Week", metadata={"comment": "Mine"})
    assert pzl.dumps(puzzles, layout="annotated") == (
        f"Title: Week\n# Mine\n\nMonday\n{rows_of(PUZZLE)}Solution:\n{rows_of(SOLUTION)}"
        f"Id: a7\nRating: 2.5\n# hard\nAuthor: Ann\n\n{rows_of(OTHER)}"
    )


def test_fields_has_a_line_for_each_puzzle():
    rated = NOTED.replace(title=None, metadata={"id": "a7", "rating": "2.5", "comment": "hard"})
    line = f"a7 {PUZZLE} {SOLUTION} 2.5 # hard\n"
    assert pzl.dumps([rated, pzl.loads(OTHER)], layout="fields") == f"{line}{OTHER}\n"
    assert pzl.dumps(NOTED, layout="fields") == f"Monday\n{line}Author: Ann\n"


def test_the_default_layouts_stay_those_of_pzl():
    with pytest.warns(pzl.PuzzleWarning, match="the title"):
        assert pzl.dumps(NOTED) == rows_of(PUZZLE)
    with pytest.warns(pzl.PuzzleWarning, match="the title"):
        assert pzl.dumps(NOTED, layout="sdk") == "[Puzzle]\n" + rows_of(PUZZLE)


def test_an_sdk_file_has_its_headers_and_sections(tmp_path):
    puzzle = PLAYED.replace(metadata={"author": "Ann", "comment": "hard\nH 27"})
    pzl.dump(puzzle, path := tmp_path / "a.sdk")
    assert path.read_text() == (
        f"#A Ann\n#C hard\n#H 27\n[Puzzle]\n{rows_of(PUZZLE)}[State]\n{rows_of('6' + PUZZLE[1:])}"
        "[PencilMarks]\n,37,,,,,,,\n" + ",,,,,,,,\n" * 8
    )
    assert pzl.load(path).to_dict() == puzzle.to_dict()


def test_ss_and_sdx_files_have_their_own_way_to_mark_an_entry(tmp_path):
    pzl.dump(PLAYED, path := tmp_path / "a.sdx")
    assert path.read_text().startswith("u6 37 1 . 4 9 . 2 .\n") and pzl.load(path) == PLAYED
    pzl.dump(entered := PLAYED.replace(candidates=None), path := tmp_path / "a.ss")
    assert path.read_text().endswith("*\n\nI006\n") and pzl.load(path) == entered


@pytest.mark.parametrize("name", ["a.sdk", "a.sdm", "a.ss", "a.sdx"])
def test_an_extension_implies_no_other_programs_dialect(tmp_path, name):
    with pytest.raises(pzl.WriteError, match="cannot hold a 6x6"):
        pzl.dump(pzl.Sudoku([[0] * 6] * 6), tmp_path / name)
    assert not list(tmp_path.iterdir())


def test_a_full_grid_is_refused_beside_solutions():
    with pytest.raises(pzl.WriteError, match="stray solution"):
        pzl.dumps([SOLVED, pzl.loads(OTHER), pzl.loads(SOLUTION)], layout="annotated")


def test_a_wrong_solution_is_kept_only_where_it_reads_back_as_one():
    wrong = SOLVED.replace(solution=[[1] * 9] * 9)
    assert line_of(pzl.loads(pzl.dumps(wrong, layout="fields")).solution) == "1" * 81
    with pytest.warns(pzl.PuzzleWarning, match="the solution"):
        assert pzl.dumps(wrong, layout="annotated") == rows_of(PUZZLE)


def test_a_streamed_table_has_columns_for_what_comes_late():
    stream = iter([PLAIN] * 2500 + [NOTED])
    assert pzl.loads_all(pzl.dumps(stream, "csv"))[-1].to_dict() == NOTED.to_dict()


_KEYS = st.sampled_from("id rating comment author level technique digits extra colours".split())
_TEXTS = strategies.texts | st.sampled_from(["7", "2.5", "Grid 01", "a: b", "Author: x", SOLUTION])
_NOTES = st.dictionaries(_KEYS, _TEXTS, max_size=3) | strategies.metadata
_PUZZLES = st.builds(
    lambda puzzle, title, notes: puzzle.replace(title=title, metadata=notes),
    st.sampled_from([PLAIN, SOLVED, PLAYED, SMALL]) | strategies.sudokus([(2, 2), (3, 3), (4, 4)]),
    st.none() | _TEXTS,
    _NOTES,
)


@pytest.mark.parametrize("layout", ["annotated", "fields", "hodoku", "sdk-full", "ss", "sdx"])
@given(puzzles=st.lists(_PUZZLES, min_size=1, max_size=6), title=strategies.titles, notes=_NOTES)
def test_what_is_written_with_no_warning_reads_back_whole(layout, puzzles, title, notes):
    if layout in ("sdk-full", "ss", "sdx"):
        title, notes, puzzles = None, {}, [p.replace(title=None, solution=None) for p in puzzles]
    collection = pzl.Collection(puzzles, title=title, metadata=notes)
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        try:
            text = pzl.dumps(collection, layout=layout)
        except pzl.WriteError:
            return
    back = pzl.loads_all(text, "sudoku")
    assert [puzzle.givens for puzzle in back] == [puzzle.givens for puzzle in puzzles]
    if not caught:
        assert [puzzle.to_dict() for puzzle in back] == [puzzle.to_dict() for puzzle in puzzles]
        assert (back.title, back.metadata) == (title, notes)
