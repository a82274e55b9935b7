"""The grammars: open in stock Lark, covered by the cases, free of conflicts, and documented."""

import logging
import re
from functools import cache

import grammar_coverage
import lark
import pytest
from cases import CASES, ROOT, VALID, name_of
from grammar_coverage import KINDS
from lark import Lark

import pzlgrammar as pzl
from pzlgrammar.api import table
from pzlgrammar.api.printing import tree_lines
from pzlgrammar.engine import INSTALLED, Grammars, codes
from pzlgrammar.maintain.outline import outline
from pzlgrammar.puzzles import GAMES

NAMES = sorted(path.stem for path in (ROOT / "grammars").glob("*.lark"))
OUTLINES = {name: outline(INSTALLED.source(name), name) for name in NAMES}
DEFINITIONS = [
    (name, definition)
    for name in NAMES
    for definition in OUTLINES[name].definitions.values()
    if definition.kind != "directive"
]
WITH_TREES = [case for case in VALID if case.format and table.named(case.format).order]
# No file alone can show these. Their cases are in test_library.py and test_notation_names.py.
CODES_OF_CALLS = {"several-puzzles", "left-out", "unnamed-text", "bad-position"}
CODES_OF_CALLS |= {"empty-field", "other-shape", "joined-cells", "zero-clue"}
CODES_OF_CALLS |= {"joined-puzzles", "lost-digits", "ignored-line-end", "split-puzzle"}
CODES_OF_CALLS |= {"misread-comment"}


@cache
def stock(name):
    return Lark.open(ROOT / "grammars" / f"{name}.lark", parser="lalr")


def test_every_grammar_belongs_to_a_format():
    assert sorted(table.GRAMMARS) == NAMES


@pytest.mark.parametrize("case", WITH_TREES, ids=name_of)
def test_stock_lark_gives_each_record_the_tree_of_its_snapshot(case):
    lines = []
    for grammar, text, _ in case.read().records:
        tree = stock(grammar).parse(text)
        is_whole = KINDS[grammar].start_rule == "start"
        [record] = [tree] if is_whole else tree.children
        first, *rest = tree_lines(record, "" if is_whole else "  ")
        lines += [first + f"  ({grammar}.lark)" * (grammar != case.format), *rest]
    shown = "\n".join(["start"] * (not is_whole) + lines)
    assert f"# tree\n{shown}\n\n" in (ROOT / "snapshots" / f"{case.name}.txt").read_text("utf-8")


@pytest.mark.parametrize(
    "format", [format for format in table.READABLE if format.order], ids=name_of
)
def test_a_formats_own_grammar_needs_no_other_file(format):
    text = min((ROOT / "examples").glob(f"{format.name}*")).read_text() * (2 - format.single)
    ours = pzl.parse_tree(text, format.name)
    theirs = Lark(pzl.grammar(format.name), parser="lalr").parse(text)
    if format.name != "sokoban":  # its default mode names the parts of a level
        assert ours == theirs
    places = [
        [(t.line, t.column, t.start_pos, t.end_pos) for t in tree.scan_values(bool)]
        for tree in (ours, theirs)
    ]
    assert places[0] == places[1]


@pytest.mark.parametrize("name", NAMES)
def test_every_rule_alternative_and_terminal_is_in_a_case(name):
    assert list(grammar_coverage.unused(INSTALLED, name)) == []


def test_the_coverage_test_names_what_is_missing(edited):
    more = 'spare: SPARE\nSPARE: "?"'
    folder = edited("bridges", row='OLD | "!" _NL', POINT='OLD | "%"', more=more)
    grammars = Grammars.from_folder(folder)
    missing = ['row: "!" _NL', 'POINT: "%"', "spare: SPARE", 'SPARE: "?"']
    assert list(grammar_coverage.unused(grammars, "bridges")) == missing


def test_every_code_has_a_case_and_every_case_a_listed_code():
    seen, broken = set(), set()
    for case in CASES:
        result = case.read()
        seen |= {(note.code, note.format) for note in [*result.warnings, result.error] if note}
        broken |= {(p.code, puzzle.kind) for puzzle in result.puzzles or () for p in puzzle.check()}
    general = {*codes.ERRORS, *codes.OF_NOTATIONS, *codes.WARNINGS}
    own = {(code, f.name) for f in table.READABLE for code in (*f.all_errors, *f.warnings)}
    assert {code for code, _ in seen} | CODES_OF_CALLS == general | {code for code, _ in own}
    assert {pair for pair in seen if pair[0] not in general} <= own
    assert broken == {(code, name) for name, game in GAMES.items() for code in game._rules}


def conflicts(source, start, caplog):
    with caplog.at_level(logging.WARNING, lark.logger.name):
        Lark(source, parser="lalr", start=start, debug=True, import_paths=[INSTALLED.importer])
    return [message for message in caplog.messages if "conflict" in message]


@pytest.mark.parametrize("name", NAMES)
def test_no_shift_reduce_conflicts(name, caplog):
    assert conflicts(INSTALLED.source(name), KINDS[name].start_rule, caplog) == []


def test_the_conflict_test_finds_one(caplog):
    assert conflicts('start: row+\nrow: "a"+', "start", caplog)


def test_a_lookaround_gives_its_reason():
    own = {format.name for format in table.READABLE}
    looking = [
        (n, d) for n, d in DEFINITIONS if n not in own and re.search(r"\(\?<?[=!]", d.source)
    ]
    assert looking and [(n, d.name) for n, d in looking if "ooks a" not in d.comment] == []


@pytest.mark.parametrize("name", [name for name in NAMES if OUTLINES[name].example])
def test_the_example_in_a_header_is_in_its_dialect(name):
    assert stock(name).parse(OUTLINES[name].example).children


@pytest.mark.parametrize(
    ("name", "definition"),
    [pytest.param(name, d, id=f"{name}-{d.name}") for name, d in DEFINITIONS if d.example],
)
def test_the_example_in_a_comment_is_what_it_defines(name, definition):
    # Only some definitions end with their line.
    source = (
        f'{INSTALLED.source(name)}\nexample: {definition.name} EXAMPLE_END?\nEXAMPLE_END.-9: "\\n"'
    )
    parser = Lark(source, parser="lalr", start="example", import_paths=[INSTALLED.importer])
    assert parser.parse(definition.example).data == "example"
