"""A file in a notation means the same at any length, and damage costs only its own puzzle."""
# ruff: noqa: E501

import io
import tracemalloc
from unittest import mock

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lark import Lark, UnexpectedInput

import pzlgrammar as pzl
from pzlgrammar.engine import runs
from pzlgrammar.formats.notation import feeding

CELLS = 'row: (clue | empty)+ "\\n"\nclue: /[1-8]/\nempty: "."\n'
TITLED = 'start: puzzle+\npuzzle: "> " title "\\n" row+\ntitle: /[^\\n]+/\n' + CELLS
# Each grammar, with the pieces that its texts are made of.
GRAMMARS = [
    ('start: (puzzle | boxed)+\nboxed: "[\\n" puzzle+ "]\\n"\npuzzle: row\n', ["[\n", "]\n"]),
    ('start: "[\\n" puzzle ("-\\n" puzzle)* "]\\n"\npuzzle: row\n', ["[\n", "-\n", "]\n"]),
    ('start: puzzle start? | "-\\n" puzzle\npuzzle: row\n', ["-\n"]),
    ('start: (puzzle puzzle "-\\n")+\npuzzle: row\n', ["-\n"]),
    ("start: puzzle+ _REST?\npuzzle: row\n_REST: /-[^x]+/\n", ["-\n"]),
    ("start: puzzle+\npuzzle: row\n%ignore /#.*\\n/\n", ["# 1\n"]),
]


def read(grammar, text, game="bridges", **options):
    return pzl.iter_load(io.StringIO(text), game, notation=io.StringIO(grammar), **options)


@pytest.mark.parametrize(("rules", "pieces"), GRAMMARS)
def test_tiny_slices_give_what_one_whole_parse_does(rules, pieces):
    lark = Lark(rules + CELLS, parser="lalr", propagate_positions=True)

    @given(st.data(), st.integers(1, 9))
    def holds(data, size):
        text = ""
        for _ in range(data.draw(st.integers(1, 30))):  # mostly pieces that the grammar takes
            takes = [p for p in ["1.2\n", ".3.\n", *pieces] if goes_on(lark, text + p)]
            text += data.draw(st.sampled_from(takes or ["1\n"]))
            if not takes:
                break
        try:
            puzzles = sorted(lark.parse(text).find_data("puzzle"), key=lambda p: p.meta.start_pos)
            expected = [(p.meta.line, text[p.meta.start_pos : p.meta.end_pos]) for p in puzzles]
        except UnexpectedInput:
            expected = None
        with (
            mock.patch.multiple(feeding, SLICE=size, STEP=size, MARGIN=size + 4),
            mock.patch.object(runs, "LEAST_TEXT", 1),
        ):
            try:
                found = [
                    (p.line, pzl.dumps(p).replace("0", ".")) for p in read(rules + CELLS, text)
                ]
            except pzl.ParseError:
                found = None
        assert found == expected

    holds()


def goes_on(lark, text):
    try:
        lark.parse_interactive(text).exhaust_lexer()
    except UnexpectedInput:
        return False
    return True


def test_a_bracket_stays_open_over_many_slices():
    text = "1.1\n[\n" + ("2" + "." * 60 + "2\n") * 1500 + "]\n"
    assert sum(1 for _ in read(GRAMMARS[0][0] + CELLS, text)) == 1501


def test_memory_does_not_grow_with_the_file():
    grammar, peaks = GRAMMARS[0][0] + CELLS, []
    for length in (1000, 1000, 4000):
        tracemalloc.start()
        assert sum(1 for _ in read(grammar, "1\n" * length)) == length
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[2] < 1.3 * peaks[1]


@pytest.mark.parametrize(
    ("second", "titles", "line"),
    [
        ("? b\n1.1\n", "ac", 3),
        (">b\n1.1\n", "ac", 3),
        ("> b\n1.1\n?.1\n", "ac", 5),
        ("> b\n1.1\n>.1\n1.1\n", "ac", 5),
        ("> b\n1.1\n???\n", "ac", 5),
        ("> b\n", "ac", 4),
    ],
)
def test_damage_costs_one_puzzle(second, titles, line):
    errors = []
    found = read(TITLED, f"> a\n1.1\n{second}> c\n1.1\n", on_error=errors.append)
    assert ("".join(p.title for p in found), [error.line for error in errors]) == (titles, [line])


def test_a_line_that_begins_as_a_title_is_no_row_of_the_puzzle_above():
    found = read(TITLED.replace("[^\\n]", "[a-z]"), "> a\n1.1\n> b?\n2.2\n> c\n1.1\n", on_error=id)
    assert [puzzle.title for puzzle in found] == ["a", "c"]


def test_a_comment_does_not_tie_a_finished_puzzle_to_damage():
    grammar = 'start: puzzle+\npuzzle: row+ "\\n"?\n%ignore /#.*\\n/\n' + CELLS
    found = read(grammar, "1.1\n\n# b\n?.2\n", on_error=lambda error: None)
    assert [puzzle.line for puzzle in found] == [1]


def test_a_damaged_first_puzzle_does_not_lose_the_header():
    grammar = 'start: title " " width "\\n" puzzle+\npuzzle: clue+ "\\n"\n'
    grammar += "title: /[a-z]+/\nwidth: /[0-9]/\nclue: /[0-9]/\n"
    errors = []
    found = read(grammar, "set 3\n1?1000\n202000\n", on_error=errors.append)
    assert [p.cells.tolist() for p in found] == [[[2, 0, 2], [0, 0, 0]]]
    assert (found.title, [error.line for error in errors]) == ("set", [2])


@pytest.mark.parametrize(
    "text", [("." * 600 + "\n") * 600, ("." * 20 + "\n") * 15_000], ids=["wide", "tall"]
)
def test_a_grid_past_the_limits_is_refused_before_its_end(text):
    with pytest.raises(pzl.ParseError, match="500 cells a side"):
        list(read("start: row+\n" + CELLS, text + "?\n"))


def test_a_file_is_not_replaced_if_its_notation_drops_words(cli, tmp_path):
    (grammar := tmp_path / "mine.lark").write_text(GRAMMARS[-1][0] + CELLS)
    (path := tmp_path / "a.txt").write_text("1.1\n# by Al\n")
    status, _, message = cli("convert", path, "-f", "bridges", "--notation", grammar, "-o", path)
    assert status == 1 and "text that the notation drops" in message
    assert path.read_text() == "1.1\n# by Al\n"


LIST = 'start: puzzle+\npuzzle: (x y clue "\\n")+ "\\n"?\nx: N\ny: N\nclue: N\nN: /[0-9]+/\n%ignore " "\n'


@pytest.mark.parametrize(
    ("grammar", "piece"),
    [
        (LIST, "12 3 4\n"),
        ("start: row+\n" + CELLS, "."),
        (LIST.replace("(x y clue", "(clue"), "4\n"),
    ],
    ids=["positions", "one row", "no rows"],
)
def test_a_list_of_a_million_cells_is_refused_long_before_its_end(grammar, piece):
    with pytest.raises(pzl.ParseError, match="past the limit of 250,000 cells") as caught:
        list(read(grammar, piece * 1_000_000 + "\n"))
    assert max(caught.value.line, caught.value.column) < 20_000


def test_many_long_lists_are_not_taken_for_one():
    one = "".join(f"{x} {y} 1\n" for x in range(70) for y in range(70))
    assert next(read(LIST, f"{one}\n" * 60)).cells.width == 70
