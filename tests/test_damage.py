"""Damage to one puzzle changes no other without an error or a warning.

`EXAMPLES=5000 pytest tests/test_damage.py` is a long run. Each file has its own seed.
"""
# ruff: noqa: E501

import io
import os
import warnings
from random import Random

import pytest
from cases import SOLUTION, example, rows_of

import pzlgrammar as pzl

ROUNDS = int(os.environ.get("EXAMPLES", 60))
NAMES = ["Monday", "Hard one", "The pit", "Zig zag", "Last"]
CHARACTERS = "0159.xaoOB*-_@$#|,:;'\" \t<>{}=/?"


def _sudokus():
    random = Random(1)
    for _ in NAMES:
        solution = SOLUTION.translate(
            str.maketrans("123456789", "".join(random.sample("123456789", 9)))
        )
        yield "".join(cell if random.random() < 0.4 else "." for cell in solution), solution


GRIDS = list(_sudokus())
SUDOKUS = [pzl.loads(cells) for cells, _ in GRIDS]
BOARDS = [
    f"  ###{'#' * n}\n###  {' ' * (n - 1)}#\n#@$. {' ' * (n - 1)}#\n#####{'#' * n}\n"
    for n in range(1, 6)
]


def sudokus(form, layout="rows", symbol="."):
    grids = [pzl.dumps(puzzle, layout=layout).replace(".", symbol) for puzzle in SUDOKUS]
    return [
        form.format(grid=grid, line=cells, solved=solved, rows=rows_of(solved), name=name, n=n)
        for n, (grid, (cells, solved), name) in enumerate(zip(grids, GRIDS, NAMES, strict=True), 1)
    ]


def levels(form):
    pairs = enumerate(zip(BOARDS, NAMES, strict=True), 1)
    return [form.format(board=board, name=name, n=n) for n, (board, name) in pairs]


def written(puzzles, format, layout=None):
    with warnings.catch_warnings(action="ignore"):
        named = (puzzle.replace(title=name) for puzzle, name in zip(puzzles, NAMES, strict=True))
        return [pzl.dumps(puzzle, format, layout=layout) for puzzle in named]


GAMES = [pzl.loads(example("cgp")).replace(scores=(n, 0)) for n in range(5)]
SLC = [f'<Level Id="{n}">\n' + "".join(f"<L>{r}</L>\n" for r in b.splitlines()) + "</Level>\n" for n, b in zip(NAMES, BOARDS, strict=True)]  # fmt: skip
# For each file: its format, what stands before the puzzles, each puzzle's lines, and the rest.
FILES = {
    "lines": ("sudoku", "", sudokus("{line}\n")),
    "lines with fields": ("sudoku", "# A set\n", sudokus("id{n},{line},{solved},2.{n} # {name}\n")),
    "lines and solutions": ("sudoku", "", sudokus("{line}\n{solved}\n")),
    "lines with titles": ("sudoku", "", sudokus("{name}\n{line}\n\n")),
    "small lines": ("sudoku", "", [f"{n}..3..4114..3...\n" for n in ".1234"]),
    "touching rows": ("sudoku", "", sudokus("{grid}")),
    "touching stand-ins": ("sudoku", "", sudokus("{grid}", symbol="_")),
    "stand-ins": ("sudoku", "", sudokus("{grid}\n", symbol="x")),
    "dashes": ("sudoku", "", sudokus("{grid}\n", symbol="-")),
    "numbered grids": ("sudoku", "", sudokus("Grid 0{n}\n{grid}", symbol="0")),
    "grids with notes": ("sudoku", "My set\n\n", sudokus("{name}\n{grid}Level: {n}\n\n", "spaced")),
    "grids and solutions": ("sudoku", "", sudokus("% {name}\n{grid}\nSolution:\n{rows}\n")),
    "bars": ("sudoku", "", sudokus("{grid}", "bars")),
    "frames": ("sudoku", "", sudokus("{grid}", "framed")),
    "marked": ("sudoku", "", sudokus("{grid}\n", "marked")),
    "sdk": ("sudoku", "", sudokus("#A {name}\n{grid}", "sdk")),
    "candidates": ("sudoku", "", sudokus("{grid}\n", "candidates")),
    "hodoku": ("sudoku", "", sudokus(":000{n}:1:{line}:112::\n")),
    "links": ("sudoku", "", sudokus("https://example.org/?p={line}\n")),
    "table": ("csv", "puzzle,solution,title\n", sudokus("{line},{solved},{name}\n")),
    "table of cells": ("csv", "", [f"{n}\n{t}\n" for n, t in zip(NAMES, written(SUDOKUS, "csv", "cells"), strict=True)]),
    "opensudoku": ("opensudoku", "<opensudoku>\n<name>A</name>\n", sudokus('<game data="{line}" name="{name}"/>\n'), "</opensudoku>\n"),
    "json": ("json", "", written(SUDOKUS, "json")),
    "records": ("json", "", sudokus('{{"puzzle": "{line}", "solution": "{solved}", "title": "{name}"}}\n')),
    "grids with sizes": ("grid", "", [f"{text}\n" for text in written(SUDOKUS, "grid")]),
    "grids with no sizes": ("grid", "", [text.split("\n", 2)[2] + "\n" for text in written(SUDOKUS, "grid")]),
    "puzzlink": ("puzzlink", "", written(SUDOKUS, "puzzlink")),
    "tatham": ("tatham", "", written(SUDOKUS, "tatham")),
    "cgp": ("cgp", "", written(GAMES, "cgp")),
    "slc": ("slc", "<SokobanLevels>\n<LevelCollection>\n", SLC, "</LevelCollection>\n</SokobanLevels>\n"),
    "bare boards": ("sokoban", "", levels("{board}\n")),
    "pzl levels": ("sokoban", "", levels("Level {n}\n'{name}'\n{board}\n")),
    "numbers between": ("sokoban", "", levels("; {n}\n\n{board}\n")),
    "names between": ("sokoban", "; My set\n\n", levels("; {name}\n\n{board}\n")),
    "labels above": ("sokoban", "", levels("; {name}\n{board}\n")),
    "labels under": ("sokoban", "; My set\n\n", levels("{board}; {name}\n\n")),
    "numbers apart under": ("sokoban", "; My set\n\n", levels("{board}\n; {n}\n\n")),
    "text above": ("sokoban", "", levels("{name}\n{board}Author: Ann\n\n")),
    "text apart": ("sokoban", "", levels("{name}\n\n{board}\n")),
    "text with no gaps": ("sokoban", "", levels("{name}\n{board}")),
    "notes under": ("sokoban", "", levels("{board}by {name}\n\n")),
    "titles under": ("sokoban", "Title: My set\n\n", levels("{n}\n{board}Title: {name}\nComment:\nHard.\nComment-End:\n\n")),
    "titles above": ("sokoban", "", levels("Title: {name}\nAuthor: Ann\n{board}\n")),
    "titles apart above": ("sokoban", "", levels("Title: {name}\n\n{board}\n")),
    "solutions": ("sokoban", "", levels("{name}\n{board}\nSolution {n}\nrlrlrlrlrlrl\nR\nSolver: Bo\n\n")),
}  # fmt: skip


def read(text, format):
    """Each puzzle with its title and solutions, or None if there was an error or a warning."""
    try:
        puzzles = pzl.load_all(io.StringIO(text), format)
    except (pzl.ParseError, pzl.PuzzleWarning):  # the tests turn warnings into errors
        return None
    return [
        (p, p.title, getattr(p, "solution", None), [s.moves for s in getattr(p, "solutions", ())])
        for p in puzzles
    ]


def damaged(lines, at, random):
    """The kind of damage, and the lines after it."""
    kind = random.choice(["delete", "double", "join", "blank", "character", "character"])
    line, column = lines[at], random.randrange(len(lines[at]))
    new = {
        "delete": [],
        "double": [line, line],
        "join": [line[:-1] + random.choice(["", " "])],
        "blank": ["\n", line],
        "character": [
            line[:column]
            + random.choice(["", *CHARACTERS])
            + line[column + (line[column] != "\n") :]
        ],
    }[kind]
    return kind, [*lines[:at], *new, *lines[at + 1 :]]


@pytest.mark.parametrize("name", FILES)
def test_damage_stays_with_its_puzzle(name):
    format, front, parts, back = (*FILES[name], "")[:4]
    owned = [(0, front), *enumerate(parts), (len(parts) - 1, back)]
    owners, lines = zip(*((n, x) for n, part in owned for x in part.splitlines(True)), strict=True)
    before, random = read("".join(lines), format), Random(name)
    assert len(before) == len(parts)
    for _ in range(ROUNDS):
        at = random.randrange(len(lines))
        kind, changed = damaged(lines, at, random)
        text = "".join(changed)
        if (after := read(text, random.choice([format, format, None]))) is None:
            continue
        # A line at the border of two puzzles may be either's.
        own = {owners[max(0, at - 1)], owners[at], owners[min(at + 1, len(lines) - 1)]}
        if format == "csv" and front and at == 0:
            continue  # a header is about every row
        if len(after) != len(before):
            # A puzzle that is one line may be deleted, doubled or made a comment, as a whole.
            others = [puzzle for n, puzzle in enumerate(before) if n not in own]
            assert [puzzle for puzzle in after if puzzle in others] == others, text
            line = lines[at + (kind == "join")]
            assert len(read(front + line + back, format) or ()) == 1, text
            assert kind in ("delete", "double") or changed[at][0] in "#;", text
        else:
            assert {n for n in range(len(before)) if before[n] != after[n]} <= own, text


PAIRS = [(a, b) for a in FILES for b in FILES if FILES[a][0] == FILES[b][0]]


@pytest.mark.parametrize(("first", "second"), Random(0).sample(PAIRS, min(ROUNDS, len(PAIRS))))
def test_two_files_joined_are_both_files(first, second):
    format = FILES[first][0]
    texts = ["".join([FILES[n][1], *FILES[n][2], *FILES[n][3:]]) for n in (first, second)]
    apart = [puzzle for text in texts for puzzle in read(text, format)]
    if (joined := read("".join(texts), format)) is not None:
        assert len(joined) == len(apart)
        assert {n for n in range(len(apart)) if joined[n] != apart[n]} <= {4, 5}


def test_a_damaged_small_line_is_no_header():
    lines = FILES["small lines"][2]
    assert read(lines[0].replace("\n", "x\n") + "".join(lines[1:]), None) is None
