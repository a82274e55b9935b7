"""What the package is measured against: loops that check nothing, and other readers."""

import re
from itertools import islice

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
