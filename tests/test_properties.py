"""What holds for any text."""

import io
import pickle
import warnings
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from unittest import mock

import pytest
import strategies as some
from cases import LEVEL, OTHER, PUZZLE, SOLUTION, VALID, example, rows_of
from hypothesis import given, settings
from hypothesis import strategies as st

import pzlgrammar as pzl
from pzlgrammar.api import table
from pzlgrammar.engine.grammars import INSTALLED, Grammars
from pzlgrammar.formats.sudoku import batches
from pzlgrammar.maintain.outcomes import outcome

MANY = settings(max_examples=settings.default.max_examples * 5)
FORMATS = [None, *(format.name for format in table.READABLE)]


def everything(file, format=None, **options):
    """All that a reading tells: puzzles with their lines, errors and warnings."""
    told = []
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        stream = pzl.iter_load(file, format, on_error=lambda e: told.append(str(e)), **options)
        for puzzle in stream:
            told.append((puzzle.line, puzzle.to_dict()))
    return told, stream.title, dict(stream.metadata), sorted(str(w.message) for w in caught)


class Dribble(io.RawIOBase):
    """A pipe that gives its bytes in pieces of these sizes, over and over."""

    def __init__(self, data, sizes):
        self._data, self._sizes, self._reads = io.BytesIO(data), sizes, 0

    def read(self, size=-1):
        self._reads += 1
        return self._data.read(self._sizes[self._reads % len(self._sizes)])


@MANY
@given(
    some.damaged_cases() | st.tuples(st.none(), st.text()),
    st.sampled_from(FORMATS),
    st.booleans(),
    st.booleans(),
)
def test_any_text_gives_puzzles_or_a_parse_error(case, other_format, use_other, strict):
    format, text = case
    result = outcome(
        text.encode("utf-8", "replace"),
        other_format if use_other else format,
        INSTALLED,
        strict=strict,
    )
    if result.error:
        assert result.error.line >= 1 and result.error.column >= 1
        assert str(pickle.loads(pickle.dumps(result.error))) == str(result.error)
        assert "__ANON" not in result.error.message and "$END" not in result.error.message
    for puzzle in result.puzzles or ():
        # The readers skip the constructors, which must agree with them.
        assert pzl.from_dict(puzzle.to_dict()).to_dict() == puzzle.to_dict()
        assert pzl.from_dict(puzzle.to_dict()) == puzzle
        assert isinstance(puzzle.check(), list) and isinstance(str(puzzle), str)


def _laid_out(layout, between):
    puzzles = [pzl.loads(cells, "sudoku") for cells in (PUZZLE, OTHER, PUZZLE)]
    return "sudoku", [pzl.dumps(puzzle, layout=layout) for puzzle in puzzles], between


_BOARD = "  ####\n###  #\n#@$. #\n# *  #\n######\n"
COLLECTIONS = [
    *(_laid_out(layout, "") for layout in ("rows", "line", "bars", "spaced", "framed", "marked")),
    _laid_out("rows", "Grid 01\n"),
    _laid_out("spaced", "\n"),
    ("sudoku", [example("sudoku-candidates")] * 3, "\n"),
    ("sudoku", [rows_of(PUZZLE), rows_of(SOLUTION), rows_of(OTHER)], "\n"),
    ("sudoku", [rows_of(PUZZLE.replace(".", "x"))] * 3, ""),
    ("sudoku", [rows_of(PUZZLE.replace(".", "-"))] * 3, "\n"),
    ("sudoku", [f"{PUZZLE} {SOLUTION}\n"] * 3, ""),
    ("sudoku", ["...3..4114..3...\n"] * 5, ""),
    ("sokoban", [_BOARD, LEVEL, _BOARD], "\n"),
    ("sokoban", [_BOARD, LEVEL, _BOARD], "Level 1\n"),
    ("sokoban", [_BOARD.replace(" ", "-"), LEVEL, _BOARD], "; 1\n"),
    ("sokoban", ["5#|#@$.#|5#\n"] * 3, "\n"),
    ("csv", [f"{PUZZLE},{SOLUTION}\n"] * 3, ""),
    ("csv", [pzl.dumps(pzl.loads(PUZZLE), "csv", layout="cells")] * 3, "\n"),
]


@MANY
@given(st.sampled_from(COLLECTIONS), st.data())
def test_one_wrong_character_never_quietly_reaches_another_puzzle(collection, data):
    format, parts, between = collection
    before = pzl.loads_all(between + between.join(parts), format)
    index = data.draw(st.integers(0, len(parts) - 1))
    part = parts[index]
    at = data.draw(st.integers(0, len(part) - 1))
    new = data.draw(st.sampled_from(["", *"0159.xaoOB*-_@$|,:'\" \t", "#" * (format == "sokoban")]))
    edited = part[:at] + new + part[at + (not new and part[at] != "\n") :]
    text = between + between.join([*parts[:index], edited, *parts[index + 1 :]])
    result = outcome(text.encode(), format, INSTALLED)
    if not result.error and not result.warnings:
        assert len(result.puzzles) == len(before)
        assert sum(old != new for old, new in zip(before, result.puzzles, strict=True)) <= 1


@given(
    some.damaged_cases(),
    st.lists(st.integers(1, 200), min_size=1, max_size=4),
    st.sampled_from([1, 3, 40]),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.sampled_from(["utf-8", "utf-16", "cp1252"]),
)
def test_streamed_equals_whole_wherever_the_chunks_break(case, sizes, copies, newline, encoding):
    format, text = case
    if format and table.named(format).single:
        copies = 1
    data = (text * copies).replace("\n", newline).encode(encoding, "replace")
    assert everything(Dribble(data, sizes), format) == everything(io.BytesIO(data), format)


@pytest.mark.parametrize(
    "case",
    [c for c in VALID if c.format in ("sudoku", "sokoban") and not c.strict and c.data.isascii()],
    ids=lambda case: case.name,
)
def test_a_record_may_straddle_the_window(case):
    data = (case.data + b"\n") * 60
    assert everything(Dribble(data, [97]), case.format) == everything(io.BytesIO(data), case.format)


_lines = st.sampled_from(
    [PUZZLE, PUZZLE, OTHER, PUZZLE.replace(".", "0"), SOLUTION, SOLUTION[::-1], "76" + SOLUTION[2:],
     PUZZLE[1:], PUZZLE + "1", PUZZLE.replace(".", "x"), PUZZLE[:-1] + "\0", PUZZLE[:-1] + "é",
     PUZZLE + " # note", "# note", "Rating: 2", "Monday", "", "I006"]
)  # fmt: skip
_runs = st.lists(st.tuples(_lines, st.integers(1, 12)), max_size=8)


@MANY
@given(_runs, st.sampled_from(["", ",{}", ";{}"]), st.sampled_from([SOLUTION, PUZZLE]))
def test_the_fast_path_equals_the_parser(runs, suffix, solution):
    format = "csv" if suffix else "sudoku"
    lines = [line + suffix.format(solution) for line, times in runs for _ in range(times)]
    # A table's first rows are read ahead, to find its columns.
    text = "\n".join([PUZZLE + suffix.format(solution)] * 31 * bool(suffix) + lines)
    fast = everything(io.StringIO(text), format)
    with mock.patch.object(batches, "_same_shape", return_value=b""):
        assert everything(io.StringIO(text), format) == fast


def test_the_fast_path_is_taken():
    with mock.patch.object(batches, "Batch", wraps=batches.Batch) as batch:
        assert len(pzl.loads_all(f"{PUZZLE}\n" * 100)) == 100
    assert sum(call.args[0] for call in batch.call_args_list) >= 70


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('CELL: "0".."9"', 'CELL: "0".."8"'),
        ("LINE: CELL~81", 'LINE: "!" CELL~81'),
        ("line: LINE\n", 'line: LINE "!"\n'),
    ],
)
def test_the_fast_path_follows_an_edit_to_the_grammar(edited, old, new):
    grammars = Grammars.from_folder(edited("sudoku", old, new))
    data = (f"{'.' * 81}\n" * 20 + f"{PUZZLE}\n" * 20).encode()
    with mock.patch.object(batches, "Batch", wraps=batches.Batch) as batch:
        fast = outcome(data, "sudoku", grammars, with_tree=False)
    assert all(9 not in call.args[2]["givens"] for call in batch.call_args_list)
    assert fast.lines() == outcome(data, "sudoku", grammars).lines()


@pytest.mark.parametrize("pool", [ThreadPoolExecutor, ProcessPoolExecutor])
def test_parsing_in_parallel(pool):
    texts = [example(name) for name in ("kakuro", "sokoban", "sudoku-marked", "cgp", "shikaku")] * 8
    with pool(4) as workers:
        assert list(workers.map(pzl.loads_all, texts)) == list(map(pzl.loads_all, texts))
        error = workers.submit(pzl.loads, "202\n090\n", "bridges").exception()
    assert (error.code, error.line, error.column) == ("unexpected-character", 2, 2)
