"""Measures the package against its peers, and prints a Markdown table.

Both sides of a row run in this process, in turn, and the best of five counts. Their results are
compared before they are timed. Arguments pick the rows whose names hold them.
"""

import gc
import platform
import subprocess
import sys
import tempfile
import time
from collections import deque
from functools import partial
from pathlib import Path
from random import Random

import inputs
import peers
from lark import Lark

import pzlgrammar as pzl

EXAMPLES = Path(__file__).resolve().parent.parent / "examples"
SMALL_FILES = [
    *(f"examples/{name}.txt" for name in ("kakuro", "bridges", "sudoku-rows", "sokoban", "grid")),
    "tests/corpus/sudoku/valid/titled-grids.txt",
]
ROUNDS = 5
LEAST_SECONDS = 0.1


def seconds(work, calls):
    gc.collect()
    start = time.perf_counter()
    for _ in range(calls):
        work()
    return (time.perf_counter() - start) / calls


def race(ours, theirs):
    """The best time of each side. Quick work is repeated, so that a round can be timed."""
    sides = [(work, max(1, round(LEAST_SECONDS / seconds(work, 1)))) for work in (ours, theirs)]
    rounds = [[seconds(work, calls) for work, calls in sides] for _ in range(ROUNDS)]
    return [min(times) for times in zip(*rounds, strict=True)]


def agree(ours, theirs):
    if not all(a == b for a, b in zip(ours, theirs, strict=True)):
        raise SystemExit("the two sides read different puzzles")


def drained(make):
    return lambda: deque(make(), maxlen=0)


def saved(folder, text):
    path = folder / "input.txt"
    path.write_text(text)
    return path


def cells_of(puzzle):
    if puzzle.kind == "sokoban":
        return ["# .*$@+".index(square) for square in puzzle.grid.flat]
    if puzzle.kind == "kakuro":
        return [
            [total or 0 for total in cell] if isinstance(cell, pzl.Clue) else "0-"[cell == "."]
            for cell in puzzle.cells.flat
        ]
    return list((puzzle.givens if puzzle.kind == "sudoku" else puzzle.cells).flat)


def stream(folder, text, peer):
    path = saved(folder, text())
    ours, theirs = partial(pzl.iter_load, path), partial(peer, path)
    agree(map(cells_of, ours()), theirs())
    return drained(ours), drained(theirs)


def array(folder, text, peer):
    path = saved(folder, text())
    agree((grid.ravel().tolist() for grid in pzl.load_array(path)), peer(path))
    return partial(pzl.load_array, path), drained(partial(peer, path))


def collection(folder, text, peer):
    path = saved(folder, text())
    agree(map(cells_of, pzl.load_all(path)), peer(path))
    return partial(pzl.load_all, path), lambda: list(peer(path))


def two_arrays(folder):
    path = saved(folder, inputs.kaggle_table(200_000))

    def ours():
        return pzl.load_array(path), pzl.load_array(path, field="solution")

    agree(map(bytes, ours()), map(bytes, peers.kaggle_arrays(path)))
    return ours, partial(peers.kaggle_arrays, path)


def through_a_notation(folder):
    (grammar := folder / "sudoku.lark").write_text(inputs.TITLED_NOTATION)
    path = saved(folder, inputs.titled_sudokus(10_000))
    ours = partial(pzl.load_all, path, "sudoku", notation=grammar)
    agree(map(cells_of, ours()), peers.titled_sudokus(path))
    return ours, lambda: list(peers.titled_sudokus(path))


def one_line(folder):
    line = inputs.sudoku_lines(1).strip().replace(".", "0")
    ours, theirs = partial(pzl.loads, line, "sudoku"), partial(peers.sudokutools_line, line)
    peer = theirs()
    agree(ours().givens.flat, (peer[position] for position in peer))
    return ours, theirs


def levels(folder):
    path = saved(folder, inputs.sokoban_levels(155))
    ours, theirs = partial(pzl.load_all, path), partial(peers.sokoenginepy_levels, path)
    agree(((level.grid.width, len(level.boxes)) for level in ours()), theirs())
    return ours, theirs


def named(folder, format):
    text = (EXAMPLES / f"{format}.txt").read_text()
    ours, theirs = partial(pzl.loads, text, format), partial(getattr(peers, format), text)

    def plain(cell):
        return [total for total in cell if total] if isinstance(cell, pzl.Clue) else cell

    agree(([plain(cell) for cell in row] for row in ours().cells), theirs())
    return ours, theirs


def process(folder, name):
    run = partial(subprocess.run, check=True, stdout=subprocess.DEVNULL)
    command = Path(sys.executable).with_name("pzlgrammar")
    ours = partial(run, [command, "check", EXAMPLES.parent / name])
    return ours, partial(run, [sys.executable, "-c", "import lark"])


def tenfold(folder, format):
    large, usual = map(inputs.scalable(EXAMPLES)[format], (10, 1))
    return partial(pzl.loads_all, large, format), partial(pzl.loads_all, usual, format)


def in_a_notation(folder):
    random, grammar = Random(1), folder / "kakuro.lark"
    source = (EXAMPLES / "notations" / "kakuro.lark").read_text()
    grammar.write_text(source.replace("start:", "start: puzzle+\npuzzle:"))

    def cell():
        sums = f"[{random.randint(3, 45)}:{random.choice(['', random.randint(3, 45)])}]"
        return random.choice(["o", "o", "o", "#", sums])

    grids = (
        "".join(" ".join(cell() for _ in range(12)) + "\n" for _ in range(12)) for _ in range(1000)
    )
    text = "".join(f"12x12\n{grid}" for grid in grids)
    read = partial(pzl.loads_all, text, "kakuro", notation=grammar)
    write = partial(pzl.dumps, read(), notation=grammar)
    assert write() == text
    return write, read


def ninefold_in_a_notation(folder):
    def writing(side):
        shikaku = pzl.Shikaku([[side] + [0] * (side - 1)] * side)
        return partial(pzl.dumps, shikaku, notation=EXAMPLES / "notations" / "shikaku.lark")

    return writing(30), writing(10)


def lines_in_a_notation(folder):
    source = 'start: puzzle+\npuzzle: (clue | empty)+ "\\n"\nclue: /[1-9]/\nempty: "."\n'
    (grammar := folder / "lines.lark").write_text(source)
    text = inputs.sudoku_lines(1000)
    write = partial(pzl.dumps, pzl.loads_all(text), notation=grammar)
    assert write() == text
    return write, partial(Lark(source, parser="lalr").parse, text)


def rows():
    """Each row's work, its rival, and what prepares its two sides."""
    loop = "the unchecked loop"
    for work, name, count in (
        ("one-line sudokus", "sudoku_lines", 200_000),
        ("the same with an id and a rating", "rated_lines", 200_000),
        ("a CSV of `source,question,rating`", "sudoku_table", 200_000),
        ("`spaced` sudokus", "spaced_sudokus", 100_000),
        ("puzzle and solution on alternate lines", "solved_lines", 200_000),
        ("Boxoban-style levels", "boxoban_levels", 100_000),
    ):
        sides = partial(getattr(inputs, name), count), getattr(peers, name)
        yield f"`iter_load`, {work}", loop, (stream, *sides)
        yield f"`load_array`, {work}", loop, (array, *sides)
    yield "`load_array` twice, a Kaggle CSV", "`pandas.read_csv` and `frombuffer`", (two_arrays,)
    for work, name, count in (
        ("nine rows under a title each", "titled_sudokus", 10_000),
        ("nine rows with spaces between the cells", "sudokus_with_spaces", 10_000),
        ("9x9 sudokus as `grid`", "sudoku_grids", 2_000),
        ("puzzlekit's JSON, 900 bridges with solutions", "puzzlekit_bridges", 900),
        ("puzzlekit's JSON, 900 kakuros with solutions", "puzzlekit_kakuros", 900),
    ):
        sides = partial(getattr(inputs, name), count), getattr(peers, name)
        yield f"`load_all`, {work}", loop, (collection, *sides)
    yield "`load_all`, nine rows under a title, by a notation", loop, (through_a_notation,)
    yield "`load_all`, 155 Sokoban levels", "sokoenginepy", (levels,)
    yield "`loads`, one sudoku line", "sudokutools", (one_line,)
    for format in ("kakuro", "shikaku", "bridges"):
        yield f"`loads`, the {format} example", "unchecked `re.findall`", (named, format)
    yield "`dumps`, 1,000 kakuros of 12x12 in a notation", "reading them", (in_a_notation,)
    yield "`dumps`, a 30x30 shikaku in a notation", "a 10x10", (ninefold_in_a_notation,)
    work = "`dumps`, 1,000 one-line sudokus in a notation"
    yield work, "stock Lark's parse of them", (lines_in_a_notation,)
    for path in SMALL_FILES:
        yield f"`check`, {Path(path).name}", "`import lark`", (process, path)
    for format in inputs.scalable(EXAMPLES):
        yield f"{format}, ten times the size", "itself", (tenfold, format)


def duration(value):
    unit, scale = ("s", 1) if value >= 1 else ("ms", 1e3) if value >= 1e-3 else ("µs", 1e6)
    return f"{value * scale:.3g} {unit}"


def main(wanted):
    print(f"Python {platform.python_version()}, {platform.system()} {platform.machine()}\n")
    print("| Work | Against | Ours | Theirs | Ratio |\n|---|---|--:|--:|--:|")
    for work, rival, (prepare, *arguments) in rows():
        if wanted and not any(word in work for word in wanted):
            continue
        with tempfile.TemporaryDirectory() as folder:
            ours, theirs = race(*prepare(Path(folder), *arguments))
        cells = [work, rival, duration(ours), duration(theirs), f"{ours / theirs:.3g}"]
        print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
