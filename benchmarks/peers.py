"""What the package is measured against: loops that check nothing, and other readers."""

import json
import re
from itertools import islice

import numpy
import pandas
from sokoenginepy.io import Collection
from sudokutools.sudoku import Sudoku


def sudoku_lines(path):
    with open(path) as file:
        for line in file:
            yield [0 if c in ".0" else int(c) for c in line.rstrip()]


def rated_lines(path):
    with open(path) as file:
        for line in file:
            yield [0 if c in ".0" else int(c) for c in line.split()[1]]


def sudoku_table(path):
    with open(path) as file:
        next(file)
        for line in file:
            yield [0 if c in ".0" else int(c) for c in line.split(",")[1]]


def solved_lines(path):
    """It passes over the solutions."""
    with open(path) as file:
        for line in islice(file, 0, None, 2):
            yield [0 if c in ".0" else int(c) for c in line.rstrip()]


def boxoban_levels(path):
    with open(path) as file:
        for level in file.read().split(";")[1:]:
            yield ["# .*$@+".index(c) for row in level.split("\n")[1:11] for c in row]


def spaced_sudokus(path):
    with open(path) as file:
        for grid in file.read().split("\n\n"):
            yield [0 if c in ".0" else int(c) for c in grid if c in ".0123456789"]


def titled_sudokus(path):
    with open(path) as file:
        lines = file.read().split("\n")
    for at in range(0, len(lines) - 1, 10):
        yield [0 if c in ".0" else int(c) for row in lines[at + 1 : at + 10] for c in row]


def sudokus_with_spaces(path):
    with open(path) as file:
        for grid in file.read().split("\n\n"):
            yield [0 if c in ".0" else int(c) for c in grid.split()]


def sudoku_grids(path):
    with open(path) as file:
        for grid in file.read().split("\n\n"):
            yield [0 if c == "-" else int(c) for c in grid.split()[2:]]


def puzzlekit_bridges(path):
    for cells, _solution in _puzzlekit(path):
        yield [0 if c == "-" else int(c) for c in cells]


def puzzlekit_kakuros(path):
    for cells, _solution in _puzzlekit(path):
        yield [[int(n or 0) for n in c.split(",")] if "," in c else c for c in cells]


def _puzzlekit(path):
    """A solution is read as a number for each cell, where a and b are 10 and 11."""
    with open(path) as file:
        for record in json.load(file)["data"].values():
            marks = record["solution"].split()[2:]
            yield record["problem"].split()[2:], [0 if c == "-" else int(c, 16) for c in marks]


def kaggle_arrays(path):
    table = pandas.read_csv(path, dtype=str)
    columns = ("".join(table[name].tolist()).encode() for name in ("quizzes", "solutions"))
    return [numpy.frombuffer(cells, "uint8").reshape(-1, 9, 9) - ord("0") for cells in columns]


def sudokutools_line(line):
    return Sudoku.decode(line)


def sokoenginepy_levels(path):
    collection = Collection()
    collection.load(path)
    return [(level.width, level.boxes_count) for level in collection.puzzles]


def kakuro(text):
    return [
        [
            cell if cell in "*." else [int(total) for total in cell.split("/")]
            for cell in re.findall(r"\d+/\d+|\d+|[*.]", line)
        ]
        for line in text.splitlines()
    ]


def shikaku(text):
    return [
        [int(cell.lstrip("\\")) for cell in re.findall(r"\\\d\d|\d", line)]
        for line in text.splitlines()
    ]


def bridges(text):
    return [[int(cell) for cell in re.findall(r"\d", line)] for line in text.splitlines()]
