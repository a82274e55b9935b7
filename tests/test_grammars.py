"""The grammars: covered by the cases, free of conflicts, and documented."""

import grammar_coverage
import pytest
from cases import CASES, ROOT
from lark import Lark
from lark.exceptions import GrammarError

from pzlgrammar import formats
from pzlgrammar.maintain.codes import CODES, RULE
from pzlgrammar.maintain.outline import outline
from pzlgrammar.parsing.grammar import INSTALLED, Grammars

NAMES = sorted(path.stem for path in (ROOT / "grammars").glob("*.lark"))
DEFINITIONS = [
    (name, definition)
    for name in NAMES
    for definition in outline(INSTALLED.source(name), name).definitions.values()
    if definition.kind != "directive"
]
# No file can show these two. Their cases are in test_library.py.
CODES_OF_CALLS = {"several-puzzles", "left-out"}


def test_every_grammar_belongs_to_a_format():
    assert sorted(name for format in formats.READABLE for name in format.grammars) == NAMES


def test_every_rule_alternative_and_terminal_is_in_a_snapshot():
    unused = grammar_coverage.unused(INSTALLED, NAMES)
    assert not unused, "no case uses:\n" + "\n".join(unused)


def test_the_coverage_test_names_what_is_missing(edited):
    edited("bridges", "row: POINTS _NL", 'row: POINTS _NL | "!" _NL\nspare: SPARE\nSPARE: "?"')
    grammars = Grammars.from_folder(edited("bridges", '"0".."8"', '"0".."8" | "%"'))
    assert grammar_coverage.unused(grammars, ["bridges"]) == [
        'bridges.lark: POINT: "%"',
        "bridges.lark: SPARE",
        "bridges.lark: row: BANG _NL",
        "bridges.lark: spare",
    ]


def test_every_code_has_a_case_and_every_case_a_listed_code():
    seen = set()
    for case in CASES:
        result = case.read()
        notes = [result.error] if result.error else result.warnings
        seen |= {(note.code, note.format) for note in notes}
        seen |= {(p.code, puzzle.kind) for puzzle in result.puzzles or () for p in puzzle.check()}
    listed = {code.code: code for code in CODES}
    assert {code for code, _ in seen} | CODES_OF_CALLS == set(listed)
    assert [(c, f) for c, f in seen if listed[c].formats and f not in listed[c].formats] == []
    assert {(c.code, game) for c in CODES if c.kind == RULE for game in c.formats} <= seen


@pytest.mark.parametrize("name", NAMES)
def test_no_shift_reduce_conflicts(name):
    assert INSTALLED[name].analysed(strict=True).parse_table.states


def test_the_conflict_test_finds_one(edited):
    grammars = Grammars.from_folder(edited("bridges", "row: POINTS _NL", "row: POINTS+"))
    with pytest.raises(GrammarError, match="Shift/Reduce conflict"):
        grammars["bridges"].analysed(strict=True)


def test_every_definition_has_a_comment():
    assert [(name, d.name) for name, d in DEFINITIONS if not d.comment] == []


@pytest.mark.parametrize(
    ("name", "definition"),
    [pytest.param(name, d, id=f"{name}-{d.name}") for name, d in DEFINITIONS if d.example],
)
def test_the_example_in_a_comment_is_what_it_defines(name, definition):
    # Only some definitions end with their line.
    source = (
        f'{INSTALLED.source(name)}\nexample: {definition.name} EXAMPLE_END?\nEXAMPLE_END.-1: "\\n"'
    )
    if definition.kind == "terminal":
        pattern = INSTALLED[name].pattern(definition.name)
        assert pattern.match(definition.example)[0].rstrip("\n") == definition.example.rstrip("\n")
    else:
        parser = Lark(source, parser="lalr", start="example", import_paths=[INSTALLED.importer])
        assert parser.parse(definition.example).children
