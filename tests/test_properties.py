"""What holds for any text."""

import io
import pickle
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from unittest import mock

import pytest
import strategies as some
from cases import VALID, everything, example
from hypothesis import given, settings
from hypothesis import strategies as st

import pzlgrammar as pzl
from pzlgrammar import engine
from pzlgrammar.api import table
from pzlgrammar.api.outcomes import outcome
from pzlgrammar.engine.grammars import INSTALLED

MANY = settings(max_examples=settings.default.max_examples * 5)
FORMATS = [None, *(format.name for format in table.READABLE)]


class Dribble(io.RawIOBase):
    """A pipe that gives its bytes in pieces of these sizes, over and over."""

    def __init__(self, data, sizes):
        self._data, self._sizes, self._reads = io.BytesIO(data), sizes, 0

    def read(self, size=-1):
        self._reads += 1
        return self._data.read(self._sizes[self._reads % len(self._sizes)])


def in_blocks_of(size, file, format):
    """The decoder gathers a pipe's pieces again, so the blocks of text need a size of their own."""
    with mock.patch.multiple(engine.text, _FIRST_BLOCK=size, _LARGEST_BLOCK=size):
        return everything(file, format)


def whole(data, format):
    return in_blocks_of(len(data) + 1, io.BytesIO(data), format)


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
    assert in_blocks_of(sizes[0], Dribble(data, sizes), format) == whole(data, format)


@pytest.mark.parametrize(
    "case",
    [c for c in VALID if c.format in ("sudoku", "sokoban") and not c.strict and c.data.isascii()],
    ids=lambda case: case.name,
)
def test_a_record_may_straddle_the_window(case):
    data = (case.data + b"\n") * 60
    assert in_blocks_of(97, Dribble(data, [97]), case.format) == whole(data, case.format)


@pytest.mark.parametrize("pool", [ThreadPoolExecutor, ProcessPoolExecutor])
def test_parsing_in_parallel(pool):
    texts = [example(name) for name in ("kakuro", "sokoban", "sudoku-marked", "cgp", "shikaku")] * 8
    with pool(4) as workers:
        assert list(workers.map(pzl.loads_all, texts)) == list(map(pzl.loads_all, texts))
        error = workers.submit(pzl.loads, "202\n090\n", "bridges").exception()
    assert (error.code, error.line, error.column) == ("unexpected-character", 2, 2)
