"""Each assumption of `engine/internals.py`, so that a new Lark or Python fails here, by name."""

import re

import lark.lexer
import pytest
from cases import ROOT
from lark import Lark, LarkError, TextSlice

from pzlgrammar.engine import internals
from pzlgrammar.engine.internals import Symbol


def compiled(source, **options):
    with internals.without_collision_search():
        return Lark(source, parser="lalr", **options)


def terminals_of(source):
    found = []
    compiled(source, edit_terminals=lambda t: found.append(internals.terminal_of(t)))
    return {terminal.name: terminal for terminal in found}


def test_a_regular_expression_is_parsed_into_named_nodes():
    nodes = internals.parse_regex("a[0-9]+")
    assert [str(kind) for kind, _ in nodes] == ["LITERAL", "MAX_REPEAT"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32"])
def test_the_first_bytes_show_an_encoding(encoding):
    assert internals.encoding_of("text".encode(encoding)) == encoding


def test_the_collision_search_has_a_switch(monkeypatch):
    monkeypatch.setattr(lark.lexer, "has_interegular", True)
    with internals.without_collision_search():
        assert lark.lexer.has_interegular is False
    assert lark.lexer.has_interegular is True


def test_a_terminal_tells_its_pattern():
    found = terminals_of('start: WORD PAIR\nWORD.2: "a."\nPAIR: /[ab]{1,2}/i')
    assert found["WORD"] == ("WORD", r"a\.", "a.", True, '"a."', 2, 2)
    assert found["PAIR"] == ("PAIR", "(?i:[ab]{1,2})", "[ab]{1,2}", False, "/[ab]{1,2}/i", 0, 2)


def test_the_ignored_terminals_are_listed():
    assert internals.ignored_terminals(compiled('start: "a"\nGAP: " "\n%ignore GAP')) == ["GAP"]


def test_productions_tell_what_the_tree_keeps():
    source = 'start: _two{cell}\n_two{x}: x x\n?cell: A | "," -> comma | all\n!all: ";"\nA: "a"'
    productions = internals.productions_of(compiled(source))
    assert [p[1:] for p in productions if p.rule == "cell"] == [
        ((Symbol("A", True, True),), None, None, True),
        ((Symbol("COMMA", True, False),), "comma", None, True),
        ((Symbol("all", False, False),), None, None, True),
    ]
    assert [p.symbols[0].is_kept for p in productions if p.rule == "all"] == [True]
    assert "_two" in [production.template for production in productions]


def test_only_a_made_up_name_is_nameless():
    names = terminals_of('start: /a+/ "," _OWN\n_OWN: "b"')
    assert sorted(map(internals.is_nameless, names)) == [False, False, True]


def test_an_imported_rules_children_have_their_files_name_in_front():
    def importer(base, file):
        return file, 'row: cell\ncell: "a"'

    parser = compiled("start: row\n%import parts.row", import_paths=[importer])
    [name] = [str(tree.data) for tree in parser.parse("a").children[0].children]
    assert (name, internals.without_file(name)) == ("parts__cell", "cell")


def test_a_repetition_is_named_after_its_rule():
    rules = {p.rule for p in internals.productions_of(compiled('start: row\nrow: "a"+'))}
    assert sum(internals.is_made_from(rule, "row") for rule in rules) == 2


def test_a_parser_gives_each_token_before_it_takes_it_and_goes_on_with_another_text():
    parser = compiled('start: A B\nA: "a"\nB: "b"')
    interactive = parser.parse_interactive("a")
    assert [interactive.accepts() for _ in internals.tokens_fed(interactive)] == [{"A"}]
    internals.go_on_with(interactive, parser, TextSlice("-b", 1, 2))
    assert [token.start_pos for token in internals.tokens_fed(interactive)] == [1]
    assert internals.finish(interactive).children == ["a", "b"]


def words_for(source):
    with pytest.raises(LarkError) as caught:
        compiled(source)
    return internals.words_of(caught.value)


@pytest.mark.parametrize(
    ("wording", "source", "names"),
    [
        ("AT_A_LINE", '\nstart: "a" =', ["2"]),
        ("OUT_OF_PLACE", 'start: "a" =', []),
        ("UNDEFINED", "start: row", ["row"]),
        ("UNDEFINED", "start: A\nA: B", ["B"]),
        ("IGNORED_AND_UNDEFINED", 'start: "a"\n%ignore GAP', ["GAP"]),
        ("RULE_IN_A_TERMINAL", 'start: A\nA: b\nb: "b"', ["b", "A"]),
        ("MATCHES_NOTHING", "start: A\nA: /a*/", ["A", "'a*'"]),
        ("NO_START", 'row: "a"', []),
        ("CONFLICT", 'start: a | b\na: "x"\nb: "x"', []),
        ("CONFLICT", 'start: [A] [A]\nA: "x"', []),
    ],
)
def test_larks_wordings(wording, source, names):
    found = getattr(internals, wording).search(words_for(source))
    assert found and list(filter(None, found.groups())) == names


def test_a_conflict_names_the_rule_of_a_repetition():
    message = words_for('start: row | cell\nrow: "x"+\ncell: "x"')
    assert sorted(internals.rules_in_conflict(message)) == ["cell", "row"]


def test_no_other_module_reaches_into_them():
    hidden = r"filter_out|template_source|__ANON|detect_encoding|re\._parser|lexer_thread|feed_eof"
    hidden += r"|iter_parse|to_regexp|ignore_tokens|lark\.rules|new_borrow_pos|\"__\"|lark\.lexer"
    paths = (ROOT / "pzlgrammar").rglob("*.py")
    assert [p.name for p in paths if re.search(hidden, p.read_text("utf-8"))] == ["internals.py"]
