"""Whose a note is. In the texts here, `P` stands for a puzzle and `|` for the end of a line."""

import io
import itertools
import warnings

import pytest
from cases import LEVEL, PUZZLE, SOLUTION, rows_of

import pzlgrammar as pzl

BODIES = {"sudoku": rows_of(PUZZLE), "sokoban": LEVEL, "grid": "3 3\n2 - 2\n- - -\n1 - 1\n"}
NAMES = ["Hall", "Yard", "Attic", "Porch", "Barn"]
ABOVE = [(game, "{}") for game in BODIES] + [("sokoban", "'{}'")]
EITHER = [("sudoku", "Title: {}"), ("sokoban", "Title: {}"), ("sokoban", "; {}")]


def read(game, text):
    """The collection, and the lines of the titles that are in doubt."""
    lines = [BODIES[game] if line == "P" else f"{line}\n" for line in text.split("|")]
    with warnings.catch_warnings(record=True, action="always") as caught:
        found = pzl.loads_all("".join(lines), game)
    assert {warning.message.code for warning in caught} <= {"title-side"}
    return found, [warning.message.line for warning in caught]


def titles(game, text):
    found, doubts = read(game, text)
    return [puzzle.title for puzzle in found], bool(doubts)


def notes(found, key):
    return [puzzle.metadata.get(key) for puzzle in found]


#: The blank lines between a title and its own puzzle, and between it and the other.
SPACINGS = [(0, 0), (0, 1), (1, 1), (1, 2), (2, 2)]


@pytest.mark.parametrize(("game", "form"), ABOVE + EITHER)
def test_titles_above_their_puzzles(game, form):
    for (own, other), count, heading in itertools.product(SPACINGS, (2, 3, 5), ("", "My set||")):
        parts = [f"{form.format(name)}|{'|' * own}P" for name in NAMES[:count]]
        text = heading + ("|" * (other + 1)).join(parts)
        assert titles(game, text) == (NAMES[:count], False), text


@pytest.mark.parametrize(("game", "form"), EITHER)
def test_titles_under_their_puzzles(game, form):
    for (own, other), count, heading in itertools.product(SPACINGS, (2, 3, 5), ("", "My set||")):
        parts = [f"P|{'|' * own}{form.format(name)}" for name in NAMES[:count]]
        text = heading + ("|" * (other + 1)).join(parts)
        assert titles(game, text) == (NAMES[:count], False), text


@pytest.mark.parametrize("game", ["sudoku", "sokoban"])
@pytest.mark.parametrize(
    "form",
    [
        "{name}|Author: {n}||P|",
        "{name}|Author: {n}|P",
        "Title: {name}|Author: {n}||P|",
        "Title: {name}||Author: {n}||P|",
        "Author: {n}|Title: {name}|P|",
        "{name}|P|Author: {n}",
        "{name}||P||Author: {n}|",
        "P||Title: {name}||Author: {n}|",
    ],
)
def test_a_key_stays_with_its_puzzle(game, form):
    found, doubts = read(game, "|".join(form.format(name=x, n=x.lower()) for x in NAMES))
    assert ([puzzle.title for puzzle in found], doubts) == (NAMES, [])
    assert notes(found, "author") == [name.lower() for name in NAMES]


@pytest.mark.parametrize("game", BODIES)
def test_numbers_outweigh_nearness(game):
    text = "Puzzle 1||P|Puzzle 2||P|Puzzle 3||P"
    assert titles(game, text) == (["Puzzle 1", "Puzzle 2", "Puzzle 3"], False)


@pytest.mark.parametrize(
    ("text", "expected", "is_doubted"),
    [
        # The numbers show that the first line is a heading.
        ("; Set||P||; 1||P||; 2", ["1", "2"], False),
        ("; Set||P||; 2|P||; 3|P", [None, "2", "3"], False),
        ("; 0||P|; 1||P|; 2", ["1", "2"], False),
        ("; 1||P||; 2||P||; The end", ["1", "2"], False),
        # All signs are silent.
        ("; Set||P||; A||P||; B", ["Set", "A"], True),
        ("P||; B||P||; C||P", [None, "B", "C"], True),
        ("P||Title: A||P||Title: B||P", ["A", "B", None], True),
        ("P||; B||P||P||P", [None, "B", None, None], True),
        ("; Set||P||; A", ["Set"], True),
        # A quoted name shows the side of the label beside it.
        ("P||; A||P||; B|'Two'||P", [None, "A", "Two"], False),
        # Nearness and the ends disagree.
        ("Title: Set||P|Title: A||P|Title: B||P", ["A", "B", None], True),
        ("A||P|B||P|C||P", ["A", "B", "C"], True),
        # This cannot be told from a heading, titles under, and the last one missing.
        ("; Set||P||; A||P||; B||P", ["Set", "A", "B"], False),
        # With no habit, a title goes to the nearer puzzle.
        ("P||P|; B||P||P||; E|P", [None, "B", None, None, "E"], False),
        # One stray blank line changes nothing.
        ("; A||P||; B|||P||; C||P||; D||P", ["A", "B", "C", "D"], False),
        # The rest of the file contradicts its start.
        ("; A|P||" * 4 + "P|; E||P|; F", [*"AAAA", None, "E"], True),
        ("; A|P||" * 4 + "; E||Author: Bo|P", [*"AAAA", None], True),
        # Beside a better title, a line of text is a remark.
        ("P|Title: A||Fun||P|Title: B", ["A", "B"], False),
        ("One|P|by Al||P|by Bo||P|by Cy||P|by Di||Five|P", ["One", *[None] * 3, "Five"], False),
    ],
)  # fmt: skip
def test_the_signs(text, expected, is_doubted):
    assert titles("sokoban", text) == (expected, is_doubted)


@pytest.mark.parametrize("game", BODIES)
def test_a_heading_is_no_title(game):
    assert titles(game, "My set||P||P||P") == ([None] * 3, False)
    assert titles(game, "Monday||P") == (["Monday"], False)


def test_a_title_line_above_a_files_only_puzzle():
    assert titles("sudoku", "Title: A||P") == titles("sokoban", "Title: A|P") == (["A"], False)
    assert read("sokoban", "Title: Set||P")[0].title == "Set"


def test_only_the_last_paragraph_can_be_the_next_puzzles():
    found, _ = read("sudoku", "P||# a||# b|P||#A Bo||# c|P")
    assert (notes(found, "comment"), notes(found, "author")) == (
        ["a", "b", "c"],
        [None, None, "Bo"],
    )


@pytest.mark.parametrize("count", [2, 5, 1500])
def test_figures_that_touch_only_the_next_puzzle(count):
    """As qqwing prints them."""
    found, _ = read("sudoku", "|".join(f"P||Guesses: {n}" for n in range(count)))
    assert notes(found, "guesses") == [str(n) for n in range(count)]


def test_a_rare_key_is_about_the_puzzle_above():
    found, _ = read("sokoban", "Author: Ed||P||P||Author: Bo||P||P")
    assert (found.metadata, notes(found, "author")) == ({"author": "Ed"}, [None, "Bo", None, None])


def test_a_rare_key_that_also_leads_the_first_puzzle():
    found, _ = read("sudoku", "Rating: 1|P||P||P||Rating: 4|P")
    assert notes(found, "rating") == ["1", None, None, "4"]


@pytest.mark.parametrize("game", ["sudoku", "sokoban"])
def test_a_wrapped_sentence_is_no_key(game):
    [puzzle], _ = read(game, "P|More of these can|be fetched from: the club")
    assert puzzle.metadata == {"comment": "More of these can\nbe fetched from: the club"}


def test_the_gap_above_a_solution_is_none_between_puzzles():
    solved = f"||Solution:|{SOLUTION}||"
    found, doubts = read("sudoku", f"Hall||P{solved}Yard||P{solved}")
    assert ([(p.title, p.metadata) for p in found], doubts) == ([("Hall", {}), ("Yard", {})], [])


def test_a_short_solution_is_no_title_where_titles_touch_their_boards():
    found, _ = read("sokoban", "Hall|P||R||P")
    assert [(p.title, len(p.solutions)) for p in found] == [("Hall", 1), (None, 0)]


@pytest.mark.parametrize("game", BODIES)
def test_a_few_clear_gaps_decide(game):
    file = io.StringIO(f"Hall\n{BODIES[game]}\n" * 20_000)
    assert next(pzl.iter_load(file, game)).title == "Hall" and file.tell() < 200_000


def test_a_long_stream_reports_at_its_end_what_contradicts_its_start():
    expected, is_doubted = titles("sokoban", "; Rooms||" + "P||; A room||" * 6000)
    assert (len(expected), is_doubted) == (6000, True)
