"""Hypothesis strategies for puzzles, and for text that is nearly a puzzle."""

from random import Random

from cases import CASES, LEVEL, PUZZLE
from hypothesis import strategies as st

import pzlgrammar as pzl

AWKWARD = [
    "#####", LEVEL, PUZZLE, "=1+1", "'=1", "Tom's", '"a", b', "a\nb", "Level 3", "Title: x",
    "; 1", "Comment-End:", "Comment:", "Lulu", "<b>&amp;", " x ", "-", "#50 (3)", ":: x", "3#",
]  # fmt: skip
texts = st.sampled_from(AWKWARD) | st.text(min_size=1, max_size=12)
titles = st.none() | texts
keys = st.sampled_from(["author", "comment", "date", "title", "solution", "id", "a b", "x1", "="])
metadata = st.dictionaries(keys, texts, max_size=3)


@st.composite
def grids(draw, cells, most=7):
    width, height = draw(st.integers(1, most)), draw(st.integers(1, most))
    row = st.lists(cells, min_size=width, max_size=width)
    return draw(st.lists(row, min_size=height, max_size=height))


@st.composite
def sudokus(draw, boxes=((3, 3),), layers=False):
    width, height = draw(st.sampled_from(boxes))
    side, random = width * height, Random(draw(st.integers(0, 10**6)))
    digits = range(1, side + 1)
    density = draw(st.sampled_from([0.4, 0.05, 0.0, 0.9]))
    roles = [
        ["given" if random.random() < density else random.choice("eecn") for _ in digits]
        for _ in digits
    ]

    def layer(role, value, empty):
        return [[value() if cell == role else empty for cell in row] for row in roles]

    extras = {}
    if layers and draw(st.booleans()):
        extras["entries"] = layer("e", lambda: random.choice(digits), 0)
    if layers and draw(st.booleans()):
        extras["candidates"] = layer(
            "c", lambda: random.sample(digits, random.randint(2, side)), []
        )
    givens = layer("given", lambda: random.choice(digits), 0)
    return pzl.Sudoku(givens, box_width=width, box_height=height, **extras)


@st.composite
def kakuros(draw):
    """Any pattern of cells to solve, with a sum at the head of each run."""
    inner = draw(grids(st.booleans()))
    is_open = [[False] * (len(inner[0]) + 1)] + [[False, *row] for row in inner]

    def total(row, column):
        has_run = row < len(is_open) and column < len(is_open[0]) and is_open[row][column]
        return draw(st.integers(1, 45)) if has_run else None

    return pzl.Kakuro(
        ["*" if cell else pzl.Clue(total(r + 1, c), total(r, c + 1)) for c, cell in enumerate(row)]
        for r, row in enumerate(is_open)
    )


def _of(length, items):
    return st.lists(items, min_size=length, max_size=length)


_equation = st.fixed_dictionaries(
    {"operators": _of(2, st.sampled_from("+-x/")), "total": st.integers(-999, 999)}
)
sumpuzzles = st.builds(
    pzl.SumPuzzle, _of(3, _of(3, st.integers(0, 9))), _of(3, _equation), _of(3, _equation)
)

_edges = st.sampled_from("##*")
_row = st.tuples(st.text(" ", max_size=3), _edges, st.text("#@+$*. ", max_size=8), _edges).map(
    "".join
)
_rows = st.lists(_row | st.sampled_from(["#", "*", "*****", ""]), min_size=1, max_size=6)
sokobans = _rows.filter(lambda rows: "##" in "".join(rows)).map(pzl.Sokoban)
solutions = st.lists(
    st.builds(pzl.Solution, st.text("udlrUDLR", min_size=1, max_size=150), titles, metadata),
    max_size=2,
)

_racks = _of(2, st.text("ABEQZ?", max_size=7))
_board = _of(15, st.text("....AEQaz", min_size=15, max_size=15))
scrabblers = st.builds(pzl.Scrabbler, _board, _racks, _of(2, st.integers(-99, 999)))
bridges = grids(st.integers(0, 8), 25).map(pzl.Bridges)
shikakus = grids(st.just(0) | st.integers(0, 99)).map(pzl.Shikaku)

ALL_BOXES = [(width, height) for width in range(2, 6) for height in range(2, 6)]
puzzles = st.one_of(
    sudokus(ALL_BOXES, layers=True), kakuros(), sumpuzzles, sokobans, scrabblers, bridges, shikakus
)


def annotated(strategy):
    return st.builds(lambda p, t, m: p.replace(title=t, metadata=m), strategy, titles, metadata)


@st.composite
def damaged_cases(draw, cases=CASES):
    """A case's format, and its text after a few edits."""
    case = draw(st.sampled_from(cases))
    text = case.data.decode("utf-8", "replace")
    for _ in range(draw(st.integers(0, 3))):
        start = draw(st.integers(0, len(text)))
        end = start + draw(st.sampled_from([0, 0, 1, 1, 2, 10, 82]))
        new = draw(
            st.text("0159.x*-#@$|/\\,;:()\"'<{ \t\n", max_size=2)
            | st.text(max_size=2)
            | st.just(text[start:end] * 2)
        )
        text = text[:start] + new + text[end:]
    return case.format, text
