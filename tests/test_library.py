"""The public functions: sources, streams, writers and arrays."""

import gzip
import io
import itertools
import os
import pickle
import tracemalloc

import pytest
from cases import EXAMPLES, LEVEL, OTHER, PUZZLE, SOLUTION, example, read, rows_of

import pzlgrammar as pzl


class Endless(io.RawIOBase):
    """A pipe that repeats a text for ever."""

    def __init__(self, text, first=""):
        self._chunks = itertools.chain(
            [first.encode() or text.encode()], itertools.repeat(text.encode() * 50)
        )

    def read(self, size=-1):
        return next(self._chunks)


def test_every_kind_of_source(tmp_path):
    expected, text = pzl.loads(example("kakuro")), example("kakuro")
    (packed := tmp_path / "k.gz").write_bytes(
        gzip.compress(text[:99].encode()) + gzip.compress(text[99:].encode())
    )
    path = EXAMPLES / "kakuro.txt"
    with open(path) as as_text, open(path, "rb") as as_bytes:
        for source in (path, str(path), packed, as_text, as_bytes, io.StringIO(text)):
            assert pzl.load(source) == expected
        assert not as_text.closed


def test_wrong_calls_fail_at_once(tmp_path):
    with pytest.raises(FileNotFoundError):
        pzl.iter_load(tmp_path / "missing")
    with pytest.raises(FileNotFoundError, match="loads"):
        pzl.load(example("kakuro"))
    with pytest.raises(TypeError, match="expected text"):
        pzl.loads(b"202")
    with pytest.raises(pzl.PuzzleError, match="no format 'chess'"):
        pzl.iter_load(io.StringIO(), "chess")
    with pytest.raises(pzl.PuzzleError, match="no text encoding"):
        pzl.load(io.BytesIO(), encoding="klingon")


def test_load_wants_exactly_one_puzzle():
    with pytest.raises(pzl.ParseError, match="load_all") as caught:
        pzl.load(EXAMPLES / "sokoban.txt")
    assert (caught.value.code, caught.value.line) == ("several-puzzles", 11)


def test_an_extension_decides_before_the_content(tmp_path):
    for name, kind in (("a.bridges", "bridges"), ("a.SHIKAKU", "shikaku")):
        (tmp_path / name).write_text("201\n000\n200\n")
        assert pzl.load(tmp_path / name).kind == kind


def test_detect():
    assert pzl.detect(f"{PUZZLE[1:]}\n{PUZZLE}\n") == "sudoku"
    for text, code in (("", "empty"), (".46\n3**\n", "bad-sum"), ("Just words.", "unknown-format")):
        with pytest.raises(pzl.ParseError) as caught:
            pzl.detect(text)
        assert caught.value.code == code


def test_encodings():
    data = "'Да'\n".encode("cp1251") + LEVEL.encode()
    assert pzl.load(io.BytesIO(data), encoding="cp1251").title == "Да"
    mixed = "'é'\n".encode() + LEVEL.encode() + (b"\n'\xe9\x81'\n" + LEVEL.encode()) * 2
    with pytest.warns(pzl.PuzzleWarning) as caught:
        assert [level.title for level in pzl.load_all(io.BytesIO(mixed))] == ["é", "é\x81", "é\x81"]
    [warning] = caught
    assert (warning.message.line, warning.filename) == (6, __file__)
    assert str(pickle.loads(pickle.dumps(warning.message))) == str(warning.message)


@pytest.mark.parametrize(
    ("first", "text"),
    [
        ("", f"{PUZZLE}\n"),
        ("", f"Grid 1\n{rows_of(PUZZLE)}"),
        ("", f"; a\n{LEVEL}\n"),
        ("puzzle,level\n", f"{PUZZLE},easy\n"),
        ("", "2x2:p\n"),
        ("", '{"kind": "bridges", "cells": [[1]]}\n'),
        ("<SokobanLevels><LevelCollection>\n", "<Level><L>###</L></Level>\n"),
    ],
)
def test_an_endless_pipe_is_read_in_constant_memory(first, text):
    stream = pzl.iter_load(Endless(text, first))
    tracemalloc.start()
    try:
        sizes = []
        # XML's buffers take longer to fill, and their growth would pass for a leak.
        for _ in range(9 if first.startswith("<") else 3):
            assert sum(1 for _ in itertools.islice(stream, 1500)) == 1500
            sizes.append(tracemalloc.get_traced_memory()[0])
    finally:
        tracemalloc.stop()
    assert sizes[-1] - sizes[-2] < 100_000


def test_a_stream_has_its_title_with_its_first_puzzle():
    with pzl.iter_load(io.StringIO(f"Title: Rooms\nAuthor: A\n\n{LEVEL}")) as stream:
        next(stream)
        assert (stream.title, stream.metadata) == ("Rooms", {"author": "A"})
    text = pzl.dumps(pzl.iter_load(io.StringIO(f"Title: Rooms\n\n{LEVEL}")), "json")
    assert text.startswith('{"kind": "collection", "title": "Rooms", "metadata": {}}\n')


def test_the_default_sudoku_layout():
    plain, marked = pzl.loads(PUZZLE), pzl.loads(example("sudoku-marked"))
    assert pzl.dumps(plain) == example("sudoku-rows")
    assert pzl.dumps(marked) == example("sudoku-marked")
    assert pzl.dumps([plain, pzl.loads(OTHER)]) == f"{PUZZLE}\n{OTHER}\n"
    assert pzl.dumps(pzl.loads("...3..4114..3...")).startswith("2, 2\n+----+----+\n| . .| . 3|\n")
    lone = read("sudoku/clipboard")[0].replace(entries=None)
    with pytest.warns(pzl.PuzzleWarning, match="candidates"):
        assert pzl.dumps(lone) == example("sudoku-rows")
    with pytest.raises(pzl.WriteError, match="r1c2 has one candidate"):
        pzl.dumps(lone, layout="candidates")


def test_a_writer_warns_once_and_names_what_it_left_out():
    puzzle = pzl.loads(f"Monday\n{PUZZLE} {SOLUTION} 2.6\n")
    with pytest.warns(pzl.PuzzleWarning) as caught:
        pzl.dumps([puzzle] * 3)
    [warning] = caught
    assert warning.message.code == "left-out"
    assert (
        str(warning.message)
        == "sudoku leaves out the title, the solution and the metadata (rating)"
    )


def test_what_a_writer_refuses():
    kakuro, sudoku = pzl.loads(example("kakuro")), pzl.loads(PUZZLE)
    for subject, why in (
        ([kakuro, kakuro], "--index"),
        ([sudoku, kakuro], "--index"),
        ([sudoku, pzl.loads(SOLUTION)], "solution of puzzle 1"),
        ([], "no puzzle"),
    ):
        with pytest.raises(pzl.WriteError, match=why):
            pzl.dumps(subject)


def test_a_title_is_no_formula_in_a_table():
    text = pzl.dumps(pzl.loads(PUZZLE).replace(title="=1+1", metadata={"@x": "-2"}), "csv")
    assert text == f"puzzle,title,'@x\n{PUZZLE},'=1+1,'-2\n"


def test_dump_replaces_a_file_whole_or_not_at_all(tmp_path):
    path, link, puzzle = tmp_path / "a.txt", tmp_path / "link", pzl.loads(PUZZLE)
    path.write_text("old")
    path.chmod(0o640)

    def interrupted():
        yield from [puzzle] * 500
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        pzl.dump(interrupted(), path)
    assert (path.read_text(), os.listdir(tmp_path)) == ("old", ["a.txt"])
    with pytest.raises(pzl.PuzzleWarning):  # the tests turn warnings into errors
        pzl.dump(puzzle.replace(title="Lost"), path)
    assert path.read_text() == "old"
    link.symlink_to(path)
    pzl.dump(puzzle, link)
    assert (pzl.load(path), path.stat().st_mode & 0o777, link.is_symlink()) == (puzzle, 0o640, True)


def test_other_destinations(tmp_path):
    puzzle, text, data = pzl.loads(PUZZLE), io.StringIO(), io.BytesIO()
    for destination in (text, data, tmp_path / "a.json.gz"):
        pzl.dump(puzzle, destination)
    assert text.getvalue() == data.getvalue().decode() == example("sudoku-rows")
    assert gzip.decompress((tmp_path / "a.json.gz").read_bytes()).startswith(b'{"kind": "sudoku"')


@pytest.mark.parametrize(
    ("name", "count", "start"),
    [
        ("a.sdk", 1, "[Puzzle]\n"),
        ("a.sdk", 2, "[Puzzle]\n"),
        ("a.sdm", 1, PUZZLE),
        ("a.sku", 2, "3, 3\n"),
    ],
)
def test_an_extension_implies_a_layout_that_holds_the_puzzles(tmp_path, name, count, start):
    pzl.dump([pzl.loads(PUZZLE)] * count, tmp_path / name)
    assert (tmp_path / name).read_text().startswith(start)


def test_a_sok_file_keeps_its_solutions(tmp_path):
    pzl.dump(levels := read("sokoban/solutions"), tmp_path / "a.sok")
    assert pzl.load(tmp_path / "a.sok").to_dict() == levels[0].to_dict()


@pytest.mark.parametrize("format", ["csv", "json", "opensudoku", "ipuz"])
@pytest.mark.parametrize("piece", ["a, b" * 50_000, "a\n" * 9000 + "b"], ids=["long", "tall"])
def test_a_reader_takes_a_very_long_title(format, piece):
    assert pzl.loads(pzl.dumps(pzl.loads(PUZZLE).replace(title=piece), format)).title == piece


def test_a_writer_refuses_what_its_reader_would():
    with pytest.raises(pzl.WriteError, match="too long"):
        pzl.dumps(pzl.loads(LEVEL).replace(title="a" * 5_000_000))


def test_a_json_array_streams_even_on_one_line():
    item = '{"kind": "bridges", "title": "' + "a" * 5000 + '", "cells": [[1]]}, '
    assert sum(1 for _ in itertools.islice(pzl.iter_load(Endless(item, "[")), 5000)) == 5000
    with pytest.raises(pzl.ParseError) as caught:
        pzl.loads_all("[" + item * 100 + "?]")
    assert (caught.value.line, caught.value.column) == (1, 100 * len(item) + 2)


def digits(cells):
    return [int(cell.replace(".", "0")) for cell in cells]


@pytest.mark.parametrize("separator", [",", " "])
def test_load_array(separator):
    pairs = [(PUZZLE, SOLUTION), (OTHER, SOLUTION[::-1])] * 600
    text = "".join(
        f"{puzzle}{separator}{solution}\n" for puzzle, solution in [("puzzle", "solution"), *pairs]
    )
    for field, column in ((None, 0), ("solution", 1)):
        array = pzl.load_array(io.StringIO(text), field=field)
        assert (array.shape, array.dtype, array.flags.writeable) == ((1200, 9, 9), "uint8", True)
        assert array.reshape(-1, 81).tolist() == [digits(pair[column]) for pair in pairs]
    lines = pzl.load_array(io.StringIO(f"{PUZZLE}\n{OTHER}\n" * 600))
    assert lines.reshape(-1, 81).tolist() == [digits(pair[0]) for pair in pairs]
    assert pzl.load_array(EXAMPLES / "shikaku.txt").shape == (1, 20, 36)


@pytest.mark.parametrize(
    ("text", "field", "why"),
    [
        (
            "...3..4114..3...\n" + f"{PUZZLE}\n" * 5,
            None,
            "line 2 is 9 by 9, but the first is 4 by 4",
        ),
        ("https://puzz.link/p?shikaku/16/16/+100", None, "256 at r1c1"),
        (f"{PUZZLE}\n" * 5, "solution", "line 1 has no solution"),
        (PUZZLE, "cells", "no number grid 'cells'"),
        (".4,6\n3**\n7**\n", None, "not a grid of numbers"),
        (f"{PUZZLE}\n{PUZZLE[1:]}\n", None, "80 cells"),
    ],
)
def test_what_load_array_refuses(text, field, why):
    with pytest.raises(pzl.PuzzleError, match=why):
        pzl.load_array(io.StringIO(text), field=field)


def test_importing_is_light(python):
    script = (
        "import sys, pzlgrammar.engine.grammars as g;"
        "print('click' in sys.modules, 'numpy' in sys.modules, g.INSTALLED.transformers)"
    )
    assert python("-c", script).stdout == "False False {}\n"


def test_every_public_name_is_there():
    assert [name for name in pzl.__all__ if getattr(pzl, name).__name__ != name] == []
    assert not hasattr(pzl, "Parser")


def test_a_type_checker_knows_each_formats_game(python, tmp_path):
    (script := tmp_path / "use.py").write_text(
        "from typing import assert_type\n"
        "import pzlgrammar as pzl\n"
        "assert_type(pzl.loads('', 'kakuro'), pzl.Kakuro)\n"
        "assert_type(pzl.load_all('a', 'slc')[0], pzl.Sokoban)\n"
        "assert_type(next(pzl.iter_load('a', 'csv')).givens[0, 0], int)\n"
        "assert_type(p := pzl.load('a'), pzl.Puzzle)\n"
        "pzl.dumps(p.replace(metadata=p.metadata | {'a': 'b'}), p.kind)\n"
        "pzl.dumps(p, pzl.detect(''))\n"
        "assert_type(pzl.load_all('a', 'slc').replace(title=None)[0], pzl.Sokoban)\n"
    )
    done = python("-m", "mypy", script, cwd=EXAMPLES.parent)
    assert done.returncode == 0, done.stdout
