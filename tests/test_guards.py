"""Each guard of a fast path, with the smallest text that would be misread without it."""

import io
from unittest import mock

import pytest
from cases import LEVEL, OTHER, PUZZLE, everything, rows_of

import pzlgrammar as pzl
from pzlgrammar.engine import Grammars, records
from pzlgrammar.engine.compiling import Grammar
from pzlgrammar.engine.fixed_lines import FixedLinePattern
from pzlgrammar.engine.token_patterns import compiled, pattern_of
from pzlgrammar.formats.sudoku.runs import lone_line


def codes_and_count(text, format, notation=None):
    errors = []
    options = {"notation": io.StringIO(notation)} if notation else {}
    puzzles = list(pzl.iter_load(io.StringIO(text), format, on_error=errors.append, **options))
    return [error.code for error in errors], len(puzzles)


def among(usual, odd, times=400):
    """So many come first that a fast path is under way."""
    return usual * times + odd + usual * times


def test_a_cell_that_the_grammar_takes_only_in_some_places():
    notation = """start: puzzle+
    puzzle: row+ "\\n"?
    row: clue (clue | empty)* "\\n"
    clue: /[1-8]/
    empty: "."
    """
    text = among("2.2\n2.2\n\n", "2.2\n.22\n\n", 1500)
    assert codes_and_count(text, "bridges", notation) == (["unexpected-character"], 3000)


def test_a_keyword_wins_over_a_pattern_that_is_tried_first():
    source = 'start: WORD | IF\nWORD: /[a-z]+/\nIF: "if"'
    grammar = Grammar("a.lark", Grammars({"a.lark": source}), "start")
    word = compiled(pattern_of(grammar, "WORD", ["WORD", "IF"]))
    assert word.match("else") and not word.match("if")


@pytest.mark.parametrize(("cell", "is_fixed"), [("[0-9]", True), ("[0-9](?!5)", False)])
def test_a_cell_that_looks_at_its_neighbour_is_not_checked_as_a_byte(cell, is_fixed):
    regex = f"(?P<_0>(?>(?:{cell}){{81}}\\\n))"
    assert bool(FixedLinePattern.of(regex)) == is_fixed


def test_a_title_in_a_run_that_may_be_a_damaged_row():
    text = among(f"Monday\n{rows_of(PUZZLE)}\n", f"xxxxxxx\n{rows_of(OTHER)}\n", 100)
    errors, count = codes_and_count(text, "sudoku")
    assert len(errors) == 1 and count == 200


def test_one_line_is_read_without_lark_unless_the_grammar_would_refuse_it():
    assert lone_line(PUZZLE)
    with mock.patch.object(records, "parse", side_effect=AssertionError):
        puzzle = pzl.loads(OTHER, "sudoku")
    assert (puzzle, puzzle.line) == (pzl.load(io.StringIO(OTHER)), 1)
    assert lone_line("!" + PUZZLE[1:]) is None


def test_two_spellings_of_an_empty_cell_in_a_known_outline():
    text = among("2 - - 2\n- - - -\n\n", "2 - . 2\n- - - -\n\n")
    assert codes_and_count(text, "bridges") == (["unexpected-character"], 800)


@pytest.mark.parametrize(("unit", "step"), [(f"{PUZZLE}\n", 1), (f"{rows_of(PUZZLE)}\n", 10)])
def test_each_puzzle_of_a_run_has_its_own_line(unit, step):
    lines = [puzzle.line for puzzle in pzl.loads_all(unit * 200)]
    assert lines == list(range(1, 200 * step, step))


def test_where_each_puzzle_is_a_line_each_damaged_line_gets_its_error():
    notation = 'start: puzzle+\npuzzle: (clue | empty)+ "\\n"\nclue: /[1-8]/\nempty: "."'
    errors, count = codes_and_count("1.1.\n1.1.\n?.1.\n?.1.\n?.1.\n1.1.\n", "bridges", notation)
    assert (len(errors), count) == (3, 3)


@pytest.mark.parametrize("label", ["; Author: Ann", "; 'Quoted'", ";", "  ;; Drawn out"])
def test_a_label_in_a_run_means_what_it_means_alone(label):
    usual = f"; Easy\n{LEVEL}\n"
    short, long = (
        everything(io.StringIO(among(usual, f"{label}\n{LEVEL}\n", n))) for n in (2, 300)
    )
    assert long[0][300][1] == short[0][2][1]
