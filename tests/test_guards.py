"""Guards, most of them on fast paths, each with a text that would be misread without it."""

import io
from unittest import mock

import pytest
from cases import CORPUS, LEVEL, OTHER, PUZZLE, everything, rows_of

import pzlgrammar as pzl
from pzlgrammar.api.session import Session
from pzlgrammar.api.stream import unbatched
from pzlgrammar.engine import (
    INSTALLED,
    FromGrammar,
    Grammars,
    Options,
    Source,
    Window,
    note_limit,
    records,
)
from pzlgrammar.engine.compiling import Grammar
from pzlgrammar.engine.fixed_lines import FixedLinePattern
from pzlgrammar.engine.token_patterns import compiled, pattern_of
from pzlgrammar.errors import GrammarError
from pzlgrammar.formats.sudoku.batches import cells_of_lines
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
    assert lines == list(range(1, 200 * step + 1, step))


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


def puzzles_with(grammars, text, format):
    events = Session(Source.of_text(text), format, Options(grammars)).events
    return [event for event in unbatched(events) if isinstance(event, pzl.Puzzle)]


def test_a_lookahead_reaches_past_the_end_of_a_block(edited):
    # A line is dropped if the third after it is the other puzzle.
    odd = f"_ODD.4: /.{{81}}\\n(?=(.{{81}}\\n){{2}}{OTHER[:9].replace('.', '[.]')})/"
    grammars = Grammars.from_folder(edited("sudoku", blank="OLD | _ODD", more=odd))
    for above in range(200, 210):
        text = f"{PUZZLE}\n" * above + f"{OTHER}\n" + f"{PUZZLE}\n" * 200
        assert len(puzzles_with(grammars, text, "sudoku")) == above + 200


def test_a_record_does_not_end_inside_a_line(edited):
    grammars = Grammars.from_folder(edited("sudoku", blank="OLD | _ODD", more='_ODD: "id"'))
    [puzzle] = puzzles_with(grammars, f"id7 {PUZZLE}\n", "sudoku")
    assert puzzle.metadata["id"] == "id7"


def test_a_rule_of_stars_on_a_board_in_a_run():
    levels = pzl.loads_all(among(f"{LEVEL}\n", f"*****\n{LEVEL}\n"))
    assert set(levels) == {pzl.loads(LEVEL)}


def test_a_board_past_the_limit_in_a_run():
    wide = "".join(row + "#" * 500 + "\n" for row in LEVEL.split())
    assert codes_and_count(among(f"{LEVEL}\n", f"{wide}\n"), "sokoban") == (["limit"], 800)


def test_a_run_of_framed_grids_leaves_a_clipboard_whole():
    clipboard = next(CORPUS.glob("sudoku/valid/*clipboard*")).read_text()
    framed = [
        pzl.dumps(pzl.loads(cells), layout="framed") for cells in (OTHER, PUZZLE[9:] + PUZZLE[:9])
    ]
    first, second, rest = clipboard.strip("\n").split("\n\n", 2)
    grids = [pzl.dumps(pzl.loads(grid), layout="framed") for grid in (first, second)]
    puzzles = pzl.loads_all("\n".join([*framed * 40, *grids, rest]))
    assert (len(puzzles), puzzles[-1]) == (81, pzl.loads(clipboard))


def test_two_small_grids_that_add_up_to_a_9x9_are_none():
    assert cells_of_lines(["1" * 40, "1" * 40]) == b""


def test_a_row_of_three_in_a_known_outline_may_be_a_size():
    text = among("2 - 2\n- - -\n2 - 2\n\n", "2 3 2\n2 - 2\n- - -\n\n")
    assert pzl.loads_all(text, "bridges")[400].cells.height == 2


def test_a_space_in_a_cell_of_a_known_outline_may_be_a_gap():
    notation = """start: puzzle+
    puzzle: row+ "\\n"?
    row: ((open | sums) " "?)+ "\\n"
    sums: "[" down "/" " "? across
    open: "o"
    down: /[1-9]/
    across: /[1-9]/
    """
    text = among("[4/ 6 [4/6o\n\n", "[4/6 [4/ 6o\n\n", 1500)
    assert codes_and_count(text, "kakuro", notation) == (["joined-cells"], 3000)


def test_a_stated_count_of_puzzles_is_met_by_a_long_file():
    notation = """start: count "\\n" puzzle+
    puzzle: (clue | empty)+ "\\n"
    count: /[0-9]+/
    clue: /[1-8]/
    empty: "."
    """
    assert codes_and_count("6000\n" + "1.1.\n" * 6000, "bridges", notation) == ([], 6000)


def test_the_search_for_a_start_goes_on_at_a_line_feed():
    """The line after a block would else never be looked at."""
    starts = []

    def find(text, start):
        starts.append(text[start])
        return -1

    window = Window(Source.of_text(("a" * 99 + "\n") * 4000), None, Options(INSTALLED))
    limit = note_limit.NoteLimit(window, find)
    limit.count(1 << 19)
    limit.count(1)
    assert starts == ["a", "\n"]


def test_a_row_behind_a_comment_marker_gets_no_warning():
    assert pzl.loads(f"; Like #@$.# but longer\n{LEVEL}").title == "Like #@$.# but longer"


def test_a_dropped_choice_of_several_characters_is_a_fault(edited):
    grammars = Grammars.from_folder(edited("kakuro", _cell='OLD | "##"'))
    with pytest.raises(GrammarError, match='"##" would be read and then dropped'):
        puzzles_with(grammars, ".4,6\n3**\n7**\n", "kakuro")


def test_a_placeholder_with_no_character_matches_nothing():
    assert not FromGrammar("sudoku", "[<CELL except 0-9.>]x[y]").pattern(INSTALLED).match("x")


def test_a_sum_at_the_end_of_a_row_has_no_cell_to_its_right():
    assert pzl.loads("..4\n*.*\n", "kakuro").cells[0, 2] == pzl.Clue(down=4)
