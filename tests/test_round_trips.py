"""Any puzzle survives being written and read, or the writer says what it could not keep."""

import pickle
import warnings

import pytest
import strategies as some
from cases import LEVEL
from hypothesis import given
from hypothesis import strategies as st

import pzlgrammar as pzl

NINE_BY_NINE_LAYOUTS = ["rows", "line", "sdk", "bars", "spaced", "framed", "marked"]
CANDIDATE_LAYOUTS = ["candidates", "candidates-line", "candidates-boxed"]
USUAL_BOXES = [(2, 2), (3, 2), (3, 3), (4, 4), (5, 5)]


# Random boards and awkward titles are just what a reader has doubts about.
pytestmark = pytest.mark.filterwarnings("ignore:.*warning.(hidden-data|title-side)")


def written(subject, format=None, layout=None):
    """The text, and whether the writer warned of a loss."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        text = pzl.dumps(subject, format, layout=layout)
    assert len(caught) <= 1
    return text, bool(caught)


def whole(collection):
    return collection.title, collection.metadata, [puzzle.to_dict() for puzzle in collection]


@pytest.mark.parametrize(
    ("format", "puzzles"),
    [
        ("kakuro", some.kakuros()),
        ("sumpuzzle", some.sumpuzzles),
        ("scrabbler", some.scrabblers),
        ("bridges", some.bridges),
        ("shikaku", some.shikakus),
        ("grid", some.kakuros()),
        ("slc", some.sokobans),
        ("cgp", some.scrabblers),
        ("opensudoku", some.sudokus()),
        ("csv", some.sudokus(USUAL_BOXES)),
        ("ipuz", some.sudokus(USUAL_BOXES)),
        ("puzzlink", some.sudokus(USUAL_BOXES) | some.kakuros() | some.bridges | some.shikakus),
        (
            "tatham",
            some.sudokus(some.ALL_BOXES) | some.shikakus.filter(lambda p: len(p.cells.flat) > 1),
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
@given(data=st.data())
def test_a_puzzle_survives(format, puzzles, data):
    puzzle = data.draw(puzzles)
    text = pzl.dumps(puzzle, format)
    assert pzl.loads(text, format, strict=format == puzzle.kind) == puzzle
    assert pzl.dumps(pzl.loads(text, format), format) == text


@given(some.sudokus(), st.sampled_from(NINE_BY_NINE_LAYOUTS + CANDIDATE_LAYOUTS), st.booleans())
def test_every_layout_holds_the_givens(puzzle, layout, strict):
    text = pzl.dumps(puzzle, layout=layout)
    assert pzl.loads(text, "sudoku", strict=strict) == puzzle
    assert pzl.loads(text.replace("\n", " "), "sudoku", strict=strict) == puzzle


@given(some.sudokus(some.ALL_BOXES, layers=True))
def test_the_marked_layout_holds_entries_at_any_size(puzzle):
    puzzle = puzzle.replace(candidates=None)
    assert pzl.loads(pzl.dumps(puzzle, layout="marked"), "sudoku") == puzzle


@given(some.sudokus(layers=True), st.sampled_from(CANDIDATE_LAYOUTS))
def test_format_8_holds_candidates(puzzle, layout):
    puzzle = puzzle.replace(entries=None)
    assert pzl.loads(pzl.dumps(puzzle, layout=layout), "sudoku") == puzzle


@given(
    st.lists(
        st.tuples(some.sudokus(), st.sampled_from(NINE_BY_NINE_LAYOUTS + CANDIDATE_LAYOUTS)),
        min_size=1,
        max_size=4,
    ),
    st.sampled_from(["", "\n", "==========\n", "Grid 07\n", "# 12 34\n", "\n-----------\n\n"]),
)
def test_any_layouts_can_follow_each_other(pairs, between):
    text = between.join(pzl.dumps(puzzle, layout=layout) for puzzle, layout in pairs)
    assert list(pzl.loads_all(text, "sudoku")) == [puzzle for puzzle, _ in pairs]


@given(st.lists(some.annotated(some.puzzles), min_size=1, max_size=3), some.titles, some.metadata)
def test_json_and_pickle_lose_nothing(puzzles, title, metadata):
    collection = pzl.Collection(puzzles, title=title, metadata=metadata)
    assert whole(pzl.loads_all(pzl.dumps(collection, "json"))) == whole(collection)
    assert whole(pickle.loads(pickle.dumps(collection))) == whole(collection)
    assert hash(pzl.from_dict(puzzles[0].to_dict())) == hash(puzzles[0])


_levels = st.builds(
    lambda level, s: level.replace(solutions=s),
    some.annotated(some.sokobans | st.just(pzl.loads(LEVEL))),
    some.solutions,
)


@pytest.mark.parametrize("layout", ["pzl", "sok"])
@given(levels=st.lists(_levels, min_size=1, max_size=3), title=some.titles, metadata=some.metadata)
def test_sokoban_notes_are_kept_or_named(layout, levels, title, metadata):
    collection = pzl.Collection(levels, title=title, metadata=metadata)
    try:
        text, warned = written(collection, "sokoban", layout)
    except pzl.WriteError as error:
        assert "read as damage" in str(error) and any(level.check() for level in levels)
        return
    back = pzl.loads_all(text, "sokoban")
    assert back == collection
    assert warned or whole(back) == whole(collection)


@given(
    st.lists(some.annotated(some.sudokus()), min_size=1, max_size=3),
    st.sampled_from(["csv", "opensudoku"]),
)
def test_sudoku_notes_are_kept_or_named(puzzles, format):
    text, warned = written(puzzles, format)
    back = pzl.loads_all(text, format)
    assert list(back) == puzzles
    assert warned or whole(back)[1:] == whole(pzl.Collection(puzzles))[1:]


@pytest.mark.parametrize("title", some.AWKWARD)
@pytest.mark.parametrize(
    ("format", "layout"),
    [("sokoban", "pzl"), ("sokoban", "sok"), ("slc", None), ("csv", None), ("opensudoku", None)],
)
def test_a_title_stays_a_title(title, format, layout):
    plain = (
        pzl.Sokoban(["#####", "#@$.#", "#####"])
        if "so" in format[:2] or format == "slc"
        else pzl.Sudoku([[0] * 9] * 9)
    )
    text, warned = written(
        [plain.replace(title=title), plain.replace(title="Next")], format, layout
    )
    first, second = pzl.loads_all(text, format)
    assert (first, second, second.title) == (plain, plain, "Next")
    assert first.title.split() == title.split() if warned else first.title == title


@given(some.sudokus(USUAL_BOXES) | some.bridges | some.shikakus)
def test_a_grid_of_numbers_survives_under_its_games_name(puzzle):
    assert pzl.loads(written(puzzle, "grid")[0], puzzle.kind) == puzzle
