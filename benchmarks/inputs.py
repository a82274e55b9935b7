"""Seeded, generated input for the benchmarks."""

import io
import json
from itertools import pairwise, takewhile
from random import Random

import pzlgrammar as pzl

SOLVED = "671349528239578164548162739415823976827694351963751842754916283182437695396285417"
TITLED_NOTATION = """start: puzzle+
puzzle: title "\\n" row+
row: (clue | empty)+ "\\n"
title: /Grid [0-9]+/
clue: /[1-9]/
empty: "0"
"""


def sudoku_pairs(count, most_distinct=5000):
    """Puzzles with their solutions: one solved grid, relabelled, with about 28 cells left in."""
    random = Random(count)
    distinct = []
    for _ in range(min(count, most_distinct)):
        digits = "".join(random.sample("123456789", 9))
        solution = SOLVED.translate(str.maketrans("123456789", digits))
        puzzle = "".join(cell if random.random() < 0.35 else "." for cell in solution)
        distinct.append((puzzle, solution))
    return [distinct[index % len(distinct)] for index in range(count)]


def sudoku_lines(count):
    return "".join(f"{puzzle}\n" for puzzle, _ in sudoku_pairs(count))


def rated_lines(count):
    """As in the Sudoku Exchange bank: a hash, the puzzle and its rating."""
    random = Random(count)
    return "".join(
        f"{random.getrandbits(48):012x} {puzzle.replace('.', '0')} {random.uniform(1, 9):4.1f}\n"
        for puzzle, _ in sudoku_pairs(count)
    )


def sudoku_table(count):
    random, sources = Random(count), ["puzzles0_kaggle", "puzzles4_forum_hardest_1905", "01_file1"]
    rows = (
        f"{random.choice(sources)},{puzzle},{random.randrange(200)}\n"
        for puzzle, _ in sudoku_pairs(count)
    )
    return "source,question,rating\n" + "".join(rows)


def spaced_sudokus(count):
    return pzl.dumps(sudokus(count), layout="spaced")


def solved_lines(count):
    return "".join(f"{puzzle}\n{solution}\n" for puzzle, solution in sudoku_pairs(count))


def kaggle_table(count):
    """Its puzzles are all different, since pandas shares the strings that repeat."""
    pairs = sudoku_pairs(count, most_distinct=count)
    rows = (f"{puzzle.replace('.', '0')},{solution}\n" for puzzle, solution in pairs)
    return "quizzes,solutions\n" + "".join(rows)


def _rows(line):
    return [line[at : at + 9] for at in range(0, 81, 9)]


def titled_sudokus(count):
    """As Project Euler's: nine rows under a title, with no blank line."""
    grids = ("\n".join(_rows(puzzle.replace(".", "0"))) for puzzle, _ in sudoku_pairs(count))
    return "".join(f"Grid {number:02}\n{grid}\n" for number, grid in enumerate(grids, 1))


def sudokus_with_spaces(count):
    grids = (map(" ".join, _rows(puzzle.replace(".", "0"))) for puzzle, _ in sudoku_pairs(count))
    return "\n".join("\n".join(rows) + "\n" for rows in grids)


def sudoku_grids(count):
    return pzl.dumps(sudokus(count), "grid")


def puzzlekit_bridges(count):
    return _puzzlekit("Hashi", _bridges, count)


def puzzlekit_kakuros(count):
    return _puzzlekit("Kakuro", _kakuro, count)


def _puzzlekit(name, make, count):
    """Sound puzzles with their solutions, in 100 sizes from 7x7 to 16x25."""
    random, records = Random(count), {}
    for number in range(count):
        height, width = random.randint(7, 16), random.randrange(7, 26, 2)
        problem, solution = (
            f"{height} {width}\n" + "\n".join(" ".join(map(str, row)) for row in rows)
            for rows in make(height, width, random)
        )
        record = {"problem": problem, "solution": solution, "source": f"puzzles/{number}.htm"}
        records[f"{number}_{height}x{width}"] = record | {"info": ""}
    return json.dumps({"count": count, "name": name, "data": records}, indent=2)


def _bridges(height, width, random):
    """A chain of islands on every other row, and one down the left edge that joins them."""
    islands, marks = ([[0] * width for _ in range(height)] for _ in range(2))
    for row in range(0, height, 2):
        columns = [0, *(column for column in range(2, width, 2) if random.random() < 0.7)]
        for left, right in pairwise(columns):
            bridges = random.randint(1, 2)
            islands[row][left] += bridges
            islands[row][right] += bridges
            marks[row][left + 1 : right] = [bridges] * (right - left - 1)
        if row:
            islands[row - 2][0] += 1
            islands[row][0] += 1
            marks[row - 1][0] = "a"
    return ([[cell or "-" for cell in row] for row in rows] for rows in (islands, marks))


def _kakuro(height, width, random):
    """Diagonals of blanks keep the runs short, and shifted rows of 1 to 9 repeat no digit."""
    order, shift = random.sample(range(1, 10), 9), random.randrange(5)
    digits = [
        [
            order[(row + column) % 9] if row and column and (2 * row + column + shift) % 5 else 0
            for column in range(width)
        ]
        for row in range(height)
    ]

    def cell(row, column):
        if digits[row][column]:
            return "0"
        down = sum(takewhile(bool, (below[column] for below in digits[row + 1 :])))
        across = sum(takewhile(bool, digits[row][column + 1 :]))
        return f"{down or ''},{across or ''}" if down or across else "-"

    cells = [[cell(row, column) for column in range(width)] for row in range(height)]
    return cells, [[digit or "-" for digit in row] for row in digits]


def boxoban_levels(count):
    """Ten by ten, with four boxes, each right under its number."""
    random, levels = Random(count), []
    for _ in range(min(count, 5000)):
        squares = random.sample(("@" + "$." * 4 + " " * 22).ljust(64, "#"), 64)
        rows = ("#" + "".join(squares[at : at + 8]) + "#\n" for at in range(0, 64, 8))
        levels.append("#" * 10 + "\n" + "".join(rows) + "#" * 10 + "\n")
    return "".join(f"; {number}\n{levels[number % len(levels)]}\n" for number in range(count))


def sudokus(count):
    return pzl.load_all(io.StringIO(sudoku_lines(count)), "sudoku")


def sokoban_levels(count):
    """Walled rooms of 6 to 12 squares a side, the size of a beginner's set."""
    random = Random(count)
    levels = []
    for number in range(1, count + 1):
        width, height, boxes = random.randint(6, 12), random.randint(6, 12), random.randint(1, 4)
        squares = list(("@" + "$." * boxes + "###").ljust((width - 2) * (height - 2)))
        random.shuffle(squares)
        inner = ["".join(squares[at : at + width - 2]) for at in range(0, len(squares), width - 2)]
        rows = ["#" * width, *(f"#{row}#" for row in inner), "#" * width]
        levels.append(f"; {number}\n\n" + "\n".join(rows) + "\n\n")
    return "".join(levels)


def _written(puzzles, format, layout=None):
    return pzl.dumps(puzzles, format, layout=layout)


def _example(examples, name, format, count):
    return _written([pzl.load(examples / f"{name}.txt")] * count, format)


def scalable(examples):
    """For each format, a function from a factor to a text of that many times the usual size."""

    def taller(name):
        return lambda factor: (examples / f"{name}.txt").read_text() * factor

    def levels(factor):
        return pzl.loads_all(sokoban_levels(100 * factor), "sokoban")

    def ipuz(factor):
        # One puzzle a file: sides of 9 and 25 are 81 and 625 cells, and the notes make up the rest.
        side = 9 if factor == 1 else 25
        notes = {"notes": "A note. " * 20 * factor}
        return _written(pzl.Sudoku([[0] * side] * side, metadata=notes), "ipuz")

    return {
        "sudoku": lambda factor: _written(sudokus(200 * factor), "sudoku", "spaced"),
        "kakuro": taller("kakuro"),
        "sokoban": lambda factor: sokoban_levels(100 * factor),
        "bridges": taller("bridges"),
        "shikaku": taller("shikaku"),
        "grid": lambda factor: _written(sudokus(20 * factor), "grid"),
        "pzprv3": lambda factor: _written(
            pzl.loads(taller("bridges")(factor), "bridges"), "pzprv3"
        ),
        "json": lambda factor: _written(sudokus(100 * factor), "json"),
        "csv": lambda factor: _written(sudokus(100 * factor), "csv", "cells"),
        "slc": lambda factor: _written(levels(factor), "slc"),
        "opensudoku": lambda factor: _written(sudokus(200 * factor), "opensudoku"),
        "puzzlink": lambda factor: _written(sudokus(100 * factor), "puzzlink"),
        "tatham": lambda factor: _written(sudokus(100 * factor), "tatham"),
        "cgp": lambda factor: _example(examples, "scrabbler", "cgp", 100 * factor),
        "ipuz": ipuz,
    }
