"""A mistake in a notation is shown at the mistake, with advice that mends it."""

import io
import re

import pytest
from cases import EXAMPLES

import pzlgrammar as pzl

GRAMMARS = sorted((EXAMPLES / "notations").glob("*.lark"))
# A text or a pattern is matched only so that the names inside it are passed over.
_WORD = re.compile(r'//.*|"(?:\\.|[^"\\])*"|/(?:\\.|[^/\\\n])+/|%?[A-Za-z_]+')
ROWS = "start: row+\nrow: (clue | empty)+ _NL\n"
REST = 'clue: /[1-8]/\nempty: "."\n_NL: "\\n"\n'


def swaps(source):
    """The source with two letters of one name swapped, and where."""
    for word in (word for word in _WORD.finditer(source) if word[0][0] not in '"/'):
        for at in range(word.start(), word.end() - 1):
            if source[at : at + 2].isalpha() and source[at] != source[at + 1]:
                yield source[:at] + source[at + 1] + source[at] + source[at + 2 :], at


def lost_quotes(source):
    for text in (word for word in _WORD.finditer(source) if word[0][0] == '"'):
        for at in (text.start(), text.end() - 1):
            yield source[:at] + source[at + 1 :], at


def fault(grammar, game, text):
    with pytest.raises(pzl.PuzzleError) as caught:
        pzl.loads_all(text, game, notation=io.StringIO(grammar))
    return str(caught.value)


@pytest.mark.parametrize("slips", [swaps, lost_quotes])
@pytest.mark.parametrize("path", GRAMMARS, ids=lambda path: path.stem)
def test_each_slip_in_an_example_is_told_at_its_line(path, slips):
    game, text = (
        {"islands": "bridges"}.get(path.stem, path.stem),
        path.with_suffix(".map").read_text(),
    )
    misplaced = []
    for source, at in slips(path.read_text()):
        line, message = source.count("\n", 0, at) + 1, fault(source, game, text)
        if not message.startswith(f"notation.lark:{line}: "):
            misplaced.append((source.split("\n")[line - 1], message))
    assert misplaced == []


@pytest.mark.parametrize(
    ("grammar", "line", "advice"),
    [
        (ROWS + REST.replace("/[1-8]/", "NUMBER\nNUMBR: /[1-8]/"), 4, "did you mean `NUMBER`?"),
        (ROWS + REST.replace("/[1-8]/", "NUMBR\nNUMBER: /[1-8]/"), 3, "mean `NUMBER`, of line 4?"),
        (ROWS + REST.replace("/[1-8]/", "NUMBER\nNUMBER: [0-9]+"), 4, "write /[0-9]+/"),
        (ROWS + REST.replace("/[1-8]/", "\\d+"), 3, "write /\\d+/"),
        (ROWS + REST.replace('"\\n"', '\\n"'), 5, "a quote is missing"),
        (ROWS + REST.replace('"\\n"', '"\\r\\n"'), 5, "drop the \\r"),
        (ROWS + REST + '%ingore " "', 6, "did you mean `%ignore`?"),
        (ROWS + "?" + REST, 3, "remove the ?"),
        ("// Mine\n" + ROWS.replace("start", "strat") + REST, 2, "did you mean `start`?"),
        ('start: row column clue "\\n"\nrow: N\ncolumn: N\nclue: N\nN: /[1.]/', 2, "row is `y`"),
        ('start: y column clue "\\n"\ny: N\ncolumn: N\nclue: N\nN: /[1.]/', 3, "column is `x`"),
        ('start: x_from1 y clue "\\n"\nx_from1: N\ny: N\nclue: N\nN: /[1.]/', 2, "`x_from_1`?"),
    ],
)  # fmt: skip
def test_the_advice(grammar, line, advice):
    message = fault(grammar, "bridges", "1.1\n")
    assert message.startswith(f"notation.lark:{line}: ") and advice in message


def test_a_line_end_with_a_carriage_return_may_be_one_of_two():
    grammar = ROWS.replace("_NL", '("\\r\\n" | _NL)') + REST
    assert pzl.loads("1.1\r\n", "bridges", notation=io.StringIO(grammar)).cells.width == 3


def test_a_zero_in_quotes_beside_a_pattern_for_numbers():
    grammar = ROWS + 'clue: /[0-9]+/\nempty: "0"\n_NL: "\\n"\n'
    for text in ("101\n", "001\n002\n"):
        assert "for a digit a cell, write /[0-9]/" in fault(grammar, "bridges", text)
    grammar = 'start: row+\nrow: (open | sums)+ "\\n"\nopen: "0"\nsums: down "," across\n'
    grammar += 'down: N\nacross: N\nN: /[0-9]+/\n%ignore " "\n'
    terminal = fault(grammar, "kakuro", "0,3 0 0\n").rpartition(": WORD")[2]
    mended = io.StringIO(grammar.replace('"0"', "WORD") + f"WORD{terminal}\n")
    assert pzl.loads("0,3 0 0\n", notation=mended).cells[0] == (pzl.Clue(None, 3), "*", "*")
