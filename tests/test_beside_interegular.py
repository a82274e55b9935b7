"""Lark compares every pair of patterns wherever `interegular` is installed. Ours must be spared."""

import os

from cases import EXAMPLES, ROOT

# It is kept out of the tests' own environment, where it would slow every use of stock Lark.
SITE = ROOT / "tests" / "tools" / "site"
PROGRAM = """
import io, sys, interegular, lark, pzlgrammar as pzl
from pzlgrammar.maintain.outline import outline

searches, search = [], interegular.Comparator.from_regexes
interegular.Comparator.from_regexes = lambda patterns: searches.append(1) or search(patterns)

print(pzl.loads("Monday\\n" + open("sudoku-spaced.txt").read()).title)
print(pzl.load("notations/bridges.map", "bridges", notation="notations/bridges.lark").kind)
print(len(outline(pzl.grammar("bridges"), "bridges").definitions))
try:
    pzl.loads("1", "bridges", notation=io.StringIO("start: clue\\nclue: /[0-9]*/"))
except pzl.PuzzleError as error:
    print("can match nothing" in str(error))
print(len(searches))
lark.Lark("start: /a+/ | /[ab]+/", parser="lalr")
print(len(searches))
"""


def test_only_the_programs_own_grammars_are_searched_for_collisions(python, need):
    need((SITE / "interegular").is_dir(), f"needs pip install --target {SITE} interegular")
    done = python("-c", PROGRAM, cwd=EXAMPLES, env=os.environ | {"PYTHONPATH": str(SITE)})
    assert (done.stdout.split(), done.stderr) == (["Monday", "bridges", "5", "True", "0", "1"], "")
