"""Each limit is refused by name, before the memory is spent."""
# ruff: noqa: E501

import gzip
import io
import tracemalloc
from unittest import mock

import pytest
from cases import LEVEL, PUZZLE

import pzlgrammar as pzl
from pzlgrammar.engine import records

MIB = 2**20
LAUGHS = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
PAST_A_LIMIT = {
    "a line": (None, lambda: "1" * (5 * MIB), "4 MiB"),
    "an endless compressed line": (None, lambda: gzip.compress(b"1" * 50 * MIB, 1), "4 MiB"),
    "a wide grid": (None, lambda: ("10" * 251 + "\n") * 3, "500 cells"),
    "a tall grid": ("bridges", lambda: "1\n" * MIB, "500 cells"),
    "a stated size": ("grid", lambda: "501 501\n" + ("- " * 499 + "2\n") * 500, "500 cells"),
    "a wide row under a size": ("grid", lambda: "9 9\n" + ("- " * 500 + "2\n") * 400, "500 cells"),
    "a wide kakuro": ("kakuro", lambda: "*" * MIB, "500 cells"),
    "a tall board": ("sokoban", lambda: "#\n" * MIB, "500 cells"),
    "a run length": ("sokoban", lambda: "501#", "500 cells"),
    "nested run lengths": ("sokoban", lambda: "9(" * 30 + "#" + ")" * 30, "16 MiB"),
    "groups": ("sokoban", lambda: "(" * 5000 + "#" + ")" * 5000, "32 levels"),
    "moves": ("sokoban", lambda: LEVEL + "\nSolution\n9999999r\n" * 3, "16 MiB"),
    "notes": ("sokoban", lambda: LEVEL + ("a" * 999 + "\n") * 17_000, "16 MiB"),
    "short comments": ("sudoku", lambda: "# c\n" * MIB, "500,000 lines"),
    "only comments": (None, lambda: "# c\n" * MIB, "500,000 lines"),
    "packed moves": (None, lambda: LEVEL + "\nSolution\n" + ("2r3l2u3d" * 9 + "\n") * 250_000, "16 MiB"),
    "a link's size": (None, lambda: "https://puzz.link/p?hashi/501/2/", "500 cells"),
    "an ID's cells": (None, lambda: "500x500:" + "z" * 20_000, "500 cells"),
    "a clue's digits": (None, lambda: "2x2:" + "9" * 5000, "100 digits"),
    "JSON digits": (None, lambda: '{"kind": "shikaku", "cells": [[' + "9" * 5000 + "]]}", "100 digits"),
    "JSON nesting": (None, lambda: "[" * 100_000, "32 levels"),
    "JSON width": (None, lambda: '{"kind": "bridges", "cells": [[' + "0," * 500 + "0]]}", "500 cells"),
    "CSV fields": ("csv", lambda: "," * MIB, "5,000 fields"),
    "XML nesting": (None, lambda: "<SokobanLevels>" + "<a>" * 100_000, "32 levels"),
    "XML entities": (None, lambda: f'<!DOCTYPE opensudoku [<!ENTITY e0 "a">{LAUGHS}]><opensudoku>&e9;', "entities"),
    "an outside entity": (None, lambda: '<!DOCTYPE opensudoku [<!ENTITY e SYSTEM "a.txt">]><opensudoku>&e;', "entities"),
}  # fmt: skip


@pytest.mark.parametrize("name", PAST_A_LIMIT)
def test_past_a_limit(name):
    format, make, named = PAST_A_LIMIT[name]
    data = make()
    file = io.BytesIO(data if isinstance(data, bytes) else data.encode())
    tracemalloc.start()
    try:
        with pytest.raises(pzl.ParseError) as caught:
            pzl.load_all(file, format)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert caught.value.code == "limit"
    assert named in caught.value.message
    assert peak < 150 * MIB and len(str(caught.value)) < 500


@pytest.mark.parametrize(
    ("text", "format"),
    [
        ("Some words.\n" * 50_000, None),
        ((PUZZLE[1:] + "\n") * 6000, "sudoku"),
        ("12 7 345 6\n" * 100_000, "grid"),
    ],
    ids=["prose", "short sudokus", "numbers"],
)
def test_detection_parses_only_the_start_of_what_it_refuses(text, format):
    parse, sizes = records.parse, []

    def counted(*arguments, **options):
        tree, stop = parse(*arguments, **options)
        sizes.append(stop.at)
        return tree, stop

    with mock.patch.object(records, "parse", counted), pytest.raises(pzl.ParseError) as caught:
        pzl.loads_all(text)
    assert caught.value.format == format and sum(sizes) < 60_000


def test_right_at_the_limits():
    assert pzl.loads(("10" * 250 + "\n") * 500, "bridges").cells.height == 500
    assert pzl.loads("(" * 32 + "#@498#" + ")" * 32, "sokoban").rows == ("#@" + "#" * 498,)
    assert pzl.loads("#" + "c" * (4 * MIB - 1) + f"\n{PUZZLE}\n", "sudoku").line == 2


def test_the_puzzles_before_an_unreadable_part_are_still_given():
    errors = []
    text = f"{PUZZLE}\n" * 3 + "1" * (5 * MIB)
    assert len(list(pzl.iter_load(io.StringIO(text), on_error=errors.append))) == 3
    assert [(error.code, error.line) for error in errors] == [("limit", 4)]


def test_a_binary_file_gets_a_one_line_error():
    with pytest.raises(pzl.ParseError) as caught:
        pzl.load(io.BytesIO(bytes(range(256))))
    assert caught.value.code == "binary" and "\n" not in str(caught.value)
