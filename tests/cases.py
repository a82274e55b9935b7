"""The corpus: `corpus/<format>/<valid or invalid>/<name>.txt`. A new case is a new file.

A name that ends in `.strict` is read in strict mode. An invalid case's name starts with the code
of its error. The cases under `detect` are read with no format named.
"""

import warnings
from pathlib import Path
from typing import NamedTuple

import pzlgrammar as pzl
from pzlgrammar.api.outcomes import outcome
from pzlgrammar.engine.grammars import INSTALLED

ROOT = Path(__file__).resolve().parent.parent
CORPUS = ROOT / "tests" / "corpus"
EXAMPLES = ROOT / "examples"

# The pzl example, its solution, and the same turned by half a turn.
PUZZLE = "..1.49.2.2.......45...6.7.9.....3.7.8.......1.6.7.....7.4.1...31.......5.9.28.4.."
SOLUTION = "671349528239578164548162739415823976827694351963751842754916283182437695396285417"
OTHER = PUZZLE[::-1]
LEVEL = "#####\n#@$.#\n#####\n"


class Case(NamedTuple):
    name: str

    @property
    def path(self):
        return CORPUS / f"{self.name}.txt"

    @property
    def data(self):
        return self.path.read_bytes()

    @property
    def format(self):
        folder = self.name.split("/")[0]
        return None if folder == "detect" else folder

    @property
    def is_valid(self):
        return self.name.split("/")[1] == "valid"

    @property
    def strict(self):
        return self.name.endswith(".strict")

    @property
    def code(self):
        return self.name.split("/")[2].removesuffix(".strict").partition("--")[0]

    def read(self, grammars=INSTALLED):
        return outcome(self.data, self.format, grammars, strict=self.strict)


CASES = [
    Case(path.relative_to(CORPUS).as_posix().removesuffix(".txt"))
    for path in sorted(CORPUS.glob("*/*/*"))
]
VALID = [case for case in CASES if case.is_valid]


def name_of(case):
    return case.name


def read(name):
    """The puzzles of the valid case `format/name`."""
    return Case(name.replace("/", "/valid/")).read().puzzles


def everything(file, format=None, **options):
    """All that a reading tells: puzzles with their lines, errors and warnings."""
    told = []
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        stream = pzl.iter_load(file, format, on_error=lambda e: told.append(str(e)), **options)
        for puzzle in stream:
            told.append((puzzle.line, puzzle.to_dict()))
    return told, stream.title, dict(stream.metadata), sorted(str(w.message) for w in caught)


def example(name):
    return (EXAMPLES / f"{name}.txt").read_text()


def line_of(grid):
    return "".join(str(cell or ".") for cell in grid.flat)


def rows_of(cells):
    return "".join(cells[start : start + 9] + "\n" for start in range(0, 81, 9))


SOLVED = {
    "kakuro": pzl.loads(".4,6\n3**\n7**\n").replace(solution=[[0, 0, 0], [0, 1, 2], [0, 3, 4]]),
    "bridges": pzl.Bridges(
        [[2, 0, 3], [0, 0, 0], [0, 0, 1]], solution=[((0, 0), (0, 2), 2), ((0, 2), (2, 2), 1)]
    ),
    "shikaku": pzl.Shikaku([[4, 0, 0], [0, 0, 2]], solution=[(0, 2, 2, 1), (0, 0, 2, 2)]),
    "sudoku": pzl.loads("...3..4114..3... 4123234114323214"),
    "sumpuzzle": pzl.loads(example("sumpuzzle")).replace(
        solution=[[6, 8, 5], [1, 9, 3], [7, 4, 2]]
    ),
}
