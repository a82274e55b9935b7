"""Damage to one puzzle changes no other without an error or a warning.

`EXAMPLES=5000 pytest tests/test_damage.py` is a long run. Each file has its own seed.
"""
# ruff: noqa: E501

import io
import os
import warnings
from random import Random
from typing import NamedTuple

import pytest
from cases import SOLUTION, example, rows_of

import pzlgrammar as pzl

ROUNDS = int(os.environ.get("EXAMPLES", 60))
NAMES = ["Monday", "Hard one", "The pit", "Zig zag", "Last"]
# After these, nobody can tell where the next puzzle starts.
ENDS_THE_FILE = ("bad-xml",)
NAMED_AT_THE_START = ("slc", "opensudoku", "json")
# Where nothing parts the grids, a row may as well be a neighbour's, which is then refused too.
TOUCHING = ("touching rows", "touching stand-ins", "bars", "frames", "bands apart")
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
    "spaced dashes": ("sudoku", "", [text.split("\n", 2)[2] + "\n" for text in written(SUDOKUS, "grid")]),
    "rows apart": ("sudoku", "", sudokus("{grid}\n")),
    "bars apart": ("sudoku", "", sudokus("{grid}\n", "bars")),
    "bands apart": ("sudoku", "", [text.replace("-----------", "") for text in sudokus("{grid}\n", "bars")]),
    "brackets": ("sudoku", "", ["".join(f"{list(row)}\n" for row in p.givens) + "\n" for p in SUDOKUS]),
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


class Reading(NamedTuple):
    #: Each puzzle with its title and solutions.
    puzzles: list
    errors: list
    warnings: list

    @property
    def is_flagged(self):
        return bool(self.errors or self.warnings)

    @property
    def grids(self):
        return [puzzle for puzzle, *_ in self.puzzles]


def read(text, format):
    errors = []
    with warnings.catch_warnings(record=True, action="always") as caught:
        puzzles = [
            (
                p,
                p.title,
                getattr(p, "solution", None),
                [s.moves for s in getattr(p, "solutions", ())],
            )
            for p in pzl.iter_load(io.StringIO(text), format, on_error=errors.append)
        ]
    return Reading(puzzles, errors, caught)


def damaged(lines, at, random):
    """The kind of damage, and the lines after it."""
    kind = random.choice(["delete", "double", "join", "blank", "character", "character", "cut"])
    line, column = lines[at], random.randrange(len(lines[at]))
    new = {
        "delete": [],
        "double": [line, line],
        "join": [line[:-1] + random.choice(["", " "])],
        "blank": ["\n", line],
        "cut": [line[: len(line) - 1 - column // 2] + "\n"],
        "character": [
            line[:column]
            + random.choice(["", *CHARACTERS])
            + line[column + (line[column] != "\n") :]
        ],
    }[kind]
    return kind, [*lines[:at], *new, *lines[at + 1 :]]


class Round(NamedTuple):
    text: str
    kind: str
    #: The line that was damaged, and what it became.
    line: str
    changed: str
    #: The numbers of the puzzles that it belongs to. At the border of two it may be either's.
    own: set
    is_in_the_first_line: bool
    after: Reading


def rounds(name):
    format, front, parts, back = (*FILES[name], "")[:4]
    owned = [(0, front), *enumerate(parts), (len(parts) - 1, back)]
    owners, lines = zip(*((n, x) for n, part in owned for x in part.splitlines(True)), strict=True)
    random = Random(name)
    for _ in range(ROUNDS):
        at = random.randrange(len(lines))
        kind, changed = damaged(lines, at, random)
        text = "".join(changed)
        yield Round(
            text,
            kind,
            line=lines[min(at + (kind == "join"), len(lines) - 1)],
            changed="".join(changed[at : at + 1]),
            own=set(owners[max(0, at - 1) : at + (3 if kind == "join" else 2)]),
            is_in_the_first_line=at == 0,
            after=read(text, random.choice([format, format, None])),
        )


def assert_silence_is_right(name, before, round):
    """With no error and no warning, nothing has changed but the damaged puzzle."""
    format, front, _, back = (*FILES[name], "")[:4]
    after = round.after.puzzles
    if len(after) == len(before):
        assert {n for n in range(len(before)) if before[n] != after[n]} <= round.own
        return
    # A puzzle that is one line may be deleted, doubled or made a comment, as a whole.
    others = [puzzle for n, puzzle in enumerate(before) if n not in round.own]
    assert [puzzle for puzzle in after if puzzle in others] == others
    assert len(read(front + round.line + back, format).puzzles) == 1
    assert round.kind in ("delete", "double") or round.changed == "\n" or round.changed[0] in "#;"


def assert_neighbours_are_given(name, before, round):
    """Reading goes on after an error. A warning allows other titles, but no other grids."""
    after = round.after
    lost = round.own
    if name in TOUCHING:
        lost = range(min(lost) - 1, max(lost) + 2)
    if any(error.code in ENDS_THE_FILE for error in after.errors):
        lost = range(min(lost), len(before))
    others = [puzzle for n, puzzle in enumerate(before) if n not in lost]
    if FILES[name][0] in NAMED_AT_THE_START and round.is_in_the_first_line and not after.puzzles:
        others = []
    if after.warnings:
        grids = [puzzle for puzzle, *_ in others]
        assert [grid for grid in after.grids if grid in grids] == grids
    else:
        assert [puzzle for puzzle in after.puzzles if puzzle in others] == others


def assert_no_puzzle_is_made_up(before, round):
    """Each that is given is one of the file's own, or is the damaged one."""
    strangers = [grid for grid in round.after.grids if grid not in before.grids]
    assert len(strangers) <= 1
    for stranger in strangers:
        # A link that is cut short is filled up, as its site does.
        if stranger.kind == "sudoku" and "puzz.link" not in round.line:
            rows = [row for n in round.own for row in rows_of_grids(before.puzzles[n])]
            assert sum(row not in rows for row in stranger.givens) <= 1


def rows_of_grids(entry):
    puzzle, _, solution, _ = entry
    return [*puzzle.givens, *(solution or ())]


def assert_round(name, before, round):
    assert_no_puzzle_is_made_up(before, round)
    if name == "table" and round.is_in_the_first_line:  # a header is about every row
        assert round.after.is_flagged or round.after.grids == before.grids
    elif round.after.is_flagged:
        assert_neighbours_are_given(name, before.puzzles, round)
    else:
        assert_silence_is_right(name, before.puzzles, round)


@pytest.mark.parametrize("name", FILES)
def test_damage_stays_with_its_puzzle(name):
    format, front, parts, back = (*FILES[name], "")[:4]
    before = read("".join([front, *parts, back]), format)
    assert len(before.puzzles) == len(parts) and not before.is_flagged
    for round in rounds(name):
        print(round.text)  # pytest shows it on a failure
        assert_round(name, before, round)


PAIRS = [(a, b) for a in FILES for b in FILES if FILES[a][0] == FILES[b][0]]
# Sokoban has the most ways to place a title, so all of its pairs are tried.
TRIED = Random(0).sample(PAIRS, min(ROUNDS, len(PAIRS)))
TRIED += [pair for pair in PAIRS if FILES[pair[0]][0] == "sokoban" and pair not in TRIED]


@pytest.mark.parametrize(("first", "second"), TRIED)
def test_two_files_joined_are_both_files(first, second):
    format = FILES[first][0]
    texts = ["".join([FILES[n][1], *FILES[n][2], *FILES[n][3:]]) for n in (first, second)]
    apart = [puzzle for text in texts for puzzle in read(text, format).puzzles]
    joined = read("".join(texts), format)
    if any(error.code in ENDS_THE_FILE for error in joined.errors):
        assert joined.puzzles == apart[:5]
    elif joined.is_flagged:
        grids = [puzzle for puzzle, *_ in apart]
        assert joined.grids[:4] == grids[:4]
        # The two at the joint may have run together.
        assert sum(grid not in grids for grid in joined.grids) <= 1
    else:
        assert len(joined.puzzles) == len(apart)
        assert {n for n in range(len(apart)) if joined.puzzles[n] != apart[n]} <= {4, 5}


def test_a_damaged_small_line_is_no_header():
    lines = FILES["small lines"][2]
    assert read(lines[0].replace("\n", "x\n") + "".join(lines[1:]), None).is_flagged
