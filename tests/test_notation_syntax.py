"""What each piece of Lark's syntax can do to a standard name: it keeps its meaning, or is a fault."""
# ruff: noqa: E501

import io

import pytest

import pzlgrammar as pzl

TEXT = "2.2\n1.1\n-\n1.1\n-\n"
CELLS = [[[2, 0, 2], [1, 0, 1]], [[1, 0, 1]]]
RULES = {
    "start": "start: puzzle+",
    "puzzle": 'puzzle: row+ "-\\n"',
    "row": 'row: (clue | empty)+ "\\n"',
    "clue": "clue: /[1-8]/",
    "empty": 'empty: "."',
}


def grammar(**changes):
    return "\n".join((RULES | changes).values()) + "\n"


def cells(notation, text=TEXT):
    notation = io.StringIO(notation) if isinstance(notation, str) else notation
    return [puzzle.cells.tolist() for puzzle in pzl.loads_all(text, "bridges", notation=notation)]


@pytest.mark.parametrize(
    "changes",
    [
        {"start": "?start: puzzle+"},
        {"start": "start: puzzle+ -> file"},
        {"start": "start: many{puzzle}\nmany{x}: x+"},
        {"start": "?start: item+\n?item: puzzle"},
        {"puzzle": 'puzzle.2: board "-\\n"\n?board: row+'},
        {"start": "start: game+", "puzzle": 'game: row+ "-\\n" -> puzzle'},
        {"row": '?row: _cell _cell+ "\\n"\n_cell: clue | empty'},
        {"puzzle": 'puzzle: row{cell}+ "-\\n"\n?cell: clue | empty', "row": 'row{c}: c+ "\\n"'},
        {"row": 'row: (clue | empty)+ "\\n" | "=\\n" -> rule'},
        {"clue": '!clue: "1" | "2"'},
        {"clue": 'clue: "1" | "2" | "(" clue ")" -> circled'},
        {"clue": 'clue: /[1-8]/ | "0" -> empty'},
        {"clue": "clue: DIGIT\n%import common.DIGIT"},
        {"empty": '?empty: "."'},
        {"empty": 'empty: "~"\n%extend empty: "."'},
        {"empty": 'empty: DOT\nDOT.3: "."\n%ignore " "'},
    ],
    ids=str,
)
def test_a_name_keeps_its_meaning(changes):
    assert cells(grammar(**changes)) == CELLS
    assert cells(grammar(**changes), "1.1\n-\n") == CELLS[1:]


@pytest.mark.parametrize(
    ("changes", "line", "words"),
    [
        ({"puzzle": '?puzzle: board "-\\n"\nboard: row+'}, 2, "remove the ?"),
        ({"puzzle": '?puzzle: row+ "-\\n"'}, 2, "remove the ?"),
        ({"puzzle": 'puzzle: row+ "-\\n" -> board'}, 2, "remove the alias"),
        ({"puzzle": 'puzzle: (clue | empty)+ "\\n" -> row'}, 2, "remove the alias"),
        ({"start": "start: _puzzle+", "puzzle": '_puzzle: row+ "-\\n"'}, 2, "write `puzzle`"),
        ({"row": '?row: (clue | empty)+ "\\n"'}, 3, "remove the ?"),
        ({"row": 'row: (clue | empty)+ "\\n" -> line'}, 3, "remove the alias"),
        ({"row": '!row: (clue | empty)+ "\\n"'}, 3, "remove the !"),
        ({"empty": 'empty: "."\n%ignore WS'}, 6, "add the line `%import common.WS`"),
        ({"empty": 'empty: "."\n_GAP: " " empty'}, 6, "cannot hold the rule `empty`"),
        ({"empty": 'empty: "." | "x" -> cross'}, 5, "remove the alias"),
        ({"empty": 'empty: "."\n%ignore /[ .]+/'}, 5, "%ignore takes every '.'"),
        ({"empty": 'empty: "#"\n%ignore /#.*\\n/'}, 5, "%ignore takes every '#'"),
    ],
    ids=str,
)
def test_a_name_that_would_lose_its_meaning_is_a_fault(changes, line, words):
    with pytest.raises(pzl.PuzzleError) as caught:
        cells(grammar(**changes))
    assert str(caught.value).startswith(f"notation.lark:{line}: ") and words in str(caught.value)


def test_digits_with_something_ignored_between_them_are_no_number():
    notation = grammar(row='row: clue ("," clue)* "\\n"', clue='clue: /[0-9]/+\n%ignore " "')
    with pytest.raises(pzl.ParseError, match="the digits of this `clue` stand apart"):
        cells(notation, "0 2,1\n-\n")


def test_two_underscores_mean_nothing_in_a_users_name():
    notation = grammar(start="start: note_a__b? my__row+\nmy__row: puzzle\nnote_a__b: /[a-z]+/")
    assert pzl.loads_all(f"abc{TEXT}", "bridges", notation=io.StringIO(notation)).metadata == {"a__b": "abc"}  # fmt: skip
    assert cells(notation) == CELLS


@pytest.mark.parametrize(
    "main",
    [
        "start: puzzle+\n%import .parts.puzzle",
        "start: game+\n%import .parts.puzzle -> game",
        "%import .parts.start",
        'start: puzzle+\npuzzle: row+ "-\\n"\n%import .parts.row',
        'start: puzzle+\npuzzle: line+ "-\\n"\n%import .parts.row -> line',
        "start: file\n%import .middle.file",
    ],
)
def test_an_imported_rule_keeps_its_meaning(tmp_path, main):
    (tmp_path / "parts.lark").write_text(grammar())
    (tmp_path / "middle.lark").write_text("file: puzzle+\n%import .parts.puzzle\n")
    (path := tmp_path / "main.lark").write_text(main + "\n")
    assert cells(path) == CELLS
    assert pzl.dumps(map(pzl.Bridges, CELLS), notation=path) == TEXT


def test_a_fault_in_an_imported_rule_is_told_in_its_own_file(tmp_path):
    (tmp_path / "parts.lark").write_text(grammar(clue="?clue: /[1-8]/"))
    (path := tmp_path / "main.lark").write_text("start: puzzle+\n%import .parts.puzzle\n")
    with pytest.raises(pzl.PuzzleError, match=r"parts.lark:4: the \? before `clue`"):
        cells(path)


def test_a_common_beside_a_notation_does_not_hide_larks_own(tmp_path):
    (tmp_path / "common.lark").write_text('DIGIT: "7"\n')
    (path := tmp_path / "main.lark").write_text(grammar(clue="clue: DIGIT\n%import common.DIGIT"))
    assert cells(path) == CELLS
    path.write_text(grammar(clue="clue: DIGIT\n%import .common.DIGIT"))
    assert cells(path, "7\n-\n") == [[[7]]]
    with pytest.raises(pzl.ParseError, match="found '2'"):
        cells(path)


@pytest.mark.parametrize(
    "clue",
    ['/[1-9]/ "0"?', '"1"? /[02-9]/ | "1"', '/[1-9]/ (/[1-9]/ | "0")*', 'd+\nd: "0" | /[1-9]/', '"c"? /[1-9]/ "0"?'],
)  # fmt: skip
def test_a_digit_in_quotes_is_part_of_its_number(clue):
    notation = io.StringIO(f'start: row\nrow: clue ("," clue)* "\\n"\nclue: {clue}\n')
    assert pzl.loads("10,2\n", "shikaku", notation=notation).cells.tolist() == [[10, 2]]


def test_a_minus_in_quotes_is_a_sign_where_it_may_be_missing():
    rules = {"row": 'row: clue+ "\\n"', "clue": 'clue: "-"? /[0-9]/'}
    with pytest.raises(pzl.ParseError, match="found '-1' as `clue`"):
        cells(grammar(**rules), "2-1\n-\n")
    assert cells(grammar(**rules | {"clue": 'clue: "-" /[0-9]/'}), "-2-1\n-\n") == [[[2, 1]]]


def test_a_choice_in_quotes_is_part_of_a_title_or_of_moves():
    notation = 'start: title "\\n" row solution "\\n"\ntitle: ">" (WORD | " " | "(" | ")")+\nWORD: /[A-Za-z]+/\n'
    notation += 'row: wall+ "\\n"\nwall: "#"\nsolution: "moves " ("l" | "r" | /[LR]/)+\n'
    level = pzl.loads(">(An) easy (one)\n##\nmoves rlRrLl\n", notation=io.StringIO(notation))
    assert (level.title, level.solutions[0].moves) == ("(An) easy (one)", "rlRrLl")


@pytest.mark.parametrize("rules", [("puzzle (_NL puzzle)*", "row+"), ("puzzle+", "row+ _NL?")])
def test_a_line_end_that_takes_the_blank_line_between_two_puzzles(rules):
    row = "row: (clue | empty)+ _NL\n%import common.NEWLINE -> _NL"
    notation = grammar(start=f"start: {rules[0]}", puzzle=f"puzzle: {rules[1]}", row=row)
    assert cells(notation, "1.1\n2.2\n") == [[[1, 0, 1], [2, 0, 2]]]
    with pytest.raises(pzl.ParseError, match=r"2:1: error\[joined-puzzles\]"):
        cells(notation, "1.1\n\n2.2\n")
