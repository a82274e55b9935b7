"""Measures inputs that are costly to refuse or to check, and prints a Markdown table.

Each runs once, in a process of its own, from the import to the answer. Its time is also given over
that of a process that only imports Lark. Arguments pick the rows whose names hold them.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random

import inputs

READ = """
import sys, warnings, pzlgrammar as pzl
warnings.simplefilter("ignore")
path, format, notation = (argument or None for argument in sys.argv[1:])
try:
    puzzles = pzl.load_all(path, format, notation=notation)
except pzl.ParseError as error:
    print(f"`{error.code}`", f"as {error.format}" if error.format else "")
else:
    problems = len(puzzles[0].check())
    print(f"{len(puzzles):,} read", f"and {problems:,} problems" if problems else "")
"""
NOTATIONS = Path(__file__).resolve().parent.parent / "examples" / "notations"
WORDS = "the quick brown fox jumps over a lazy dog, and then it rests.".split()


def prose():
    random = Random(1)
    return "".join(" ".join(random.choices(WORDS, k=15)) + "\n" for _ in range(75_000))


def numbers(a_line):
    random = Random(1)
    rows = (random.choices(range(1000), k=a_line) for _ in range(260_000 // a_line))
    return "".join(" ".join(map(str, row)) + "\n" for row in rows)


def short_sudokus():
    return "".join(line[1:] + "\n" for line in inputs.sudoku_lines(6000).split())


def shikaku_with_a_bad_last_cell():
    return ("20" * 50 + "\n") * 99 + "20" * 49 + "2x\n"


def small_sudokus_as_json():
    return "[" + ", ".join(["[[0,0,0,3],[0,0,4,1],[1,4,0,0],[3,0,0,0]]"] * 8000) + "]\n"


def million_islands():
    # A row at a time, since a child's largest resident set starts as that of this process.
    rows = ("".join(f"{x},{y % 500}=1\n" for x in range(500)) for y in range(2000))
    return "500x500\n1000000\n" + "".join(rows)


def one_move_solutions():
    rows = ["#" * 200, "#@$." + " " * 195 + "#", *["#" + " " * 198 + "#"] * 197, "#" * 200]
    return "\n".join(rows) + "\n" + "\nSolution\nR\n" * 1400


def solutions_in_comments():
    lines = inputs.solved_lines(4000).split()
    return "".join(
        f"# {full}\n{line}\n" for line, full in zip(lines[::2], lines[1::2], strict=True)
    )


# Each input, and the notation in which it is read as bridges, if any.
ROWS = {
    "5 MB of prose": (prose, None),
    "6,000 sudokus, each a cell short": (short_sudokus, None),
    "A grid that states 501 by 501": (lambda: "501 501\n" + ("1 - " * 250 + "1\n") * 501, None),
    "1 MB of numbers, 12 a line": (lambda: numbers(12), None),
    "1 MB of numbers on one line": (lambda: numbers(260_000), None),
    "A 100x100 shikaku with a bad last cell": (shikaku_with_a_bad_last_cell, None),
    "A JSON array of 8,000 4x4s": (small_sudokus_as_json, None),
    "A notation's grid of 600 by 600": (lambda: ("2~" * 300 + "\n") * 600, "bridges.lark"),
    "A notation's grid of 15,000 rows": (lambda: ("2~" * 25 + "\n") * 15_000, "bridges.lark"),
    "A notation's list of a million cells": (million_islands, "islands.lark"),
    "A 200x200 level with 1,400 solutions": (one_move_solutions, None),
    "4,000 sudokus under comments that hold their solutions": (solutions_in_comments, None),
}


def measured(*arguments):
    """What the process prints, its seconds, and its largest resident set in MB."""
    start = time.perf_counter()
    with subprocess.Popen([sys.executable, "-c", *arguments], stdout=subprocess.PIPE) as process:
        printed = process.stdout.read().decode().strip()
        usage = os.wait4(process.pid, 0)[2]
    return printed, time.perf_counter() - start, usage.ru_maxrss / 1024


def main(wanted):
    base = min(measured("import lark")[1] for _ in range(5))
    print("| Input | Answer | Time | Over `import lark` | Memory |\n|---|---|--:|--:|--:|")
    for name, (make, notation) in ROWS.items():
        if wanted and not any(word in name for word in wanted):
            continue
        with tempfile.TemporaryDirectory() as folder:
            (path := Path(folder, "input.txt")).write_text(make())
            options = ["bridges", NOTATIONS / notation] if notation else ["", ""]
            answer, seconds, memory = measured(READ, path, *options)
        print(f"| {name} | {answer} | {seconds:.2f} s | {seconds / base:.0f} | {memory:.0f} MB |")


if __name__ == "__main__":
    main(sys.argv[1:])
