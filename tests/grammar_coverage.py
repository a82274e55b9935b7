"""Finds the rules, alternatives and terminals of a grammar that no case uses."""

import copy
import re
from unittest import mock

from cases import CASES
from lark import Tree
from lark.load_grammar import _literal_to_pattern

from pzlgrammar.maintain.outline import outline
from pzlgrammar.parsing.faults import Stop
from pzlgrammar.parsing.parser import Parser


def recorded_runs(grammars):
    """Every text that a parser read to its end, as the snapshots' cases were read."""
    runs, run = set(), Parser._run

    def record(parser, *arguments, whole):
        result = run(parser, *arguments, whole=whole)
        if not isinstance(result[0], Stop):
            runs.add((parser.grammar, parser.without, arguments, whole))
        return result

    with mock.patch.object(Parser, "_run", record):
        for case in CASES:
            case.read(grammars)
    return runs


def unused(grammars, names):
    """A line for each part of these grammars that no case uses."""
    runs, parts, used = recorded_runs(grammars), set(), set()
    for name in names:
        grammar = grammars[name]
        rules, tokens = _replay(grammar, [run[1:] for run in runs if run[0] is grammar])
        parts |= {f"{name}.lark: {_spelled(rule)}" for rule in grammar.rules}
        used |= {f"{name}.lark: {_spelled(rule)}" for rule in rules}
        terminals = Terminals(grammars, name)
        parts |= terminals.parts()
        used |= terminals.used(tokens)
        reached = {rule.options.template_source or rule.origin.name for rule in grammar.rules}
        # `start` only says that a file is a series of records.
        parts |= {f"{name}.lark: {rule}" for rule in grammar.defined_rules - reached - {"start"}}
    return sorted(parts - used)


def _spelled(rule):
    """A rule's alternative. The first and later turns of a repetition are the same one."""
    symbols = [symbol.name for symbol in rule.expansion if symbol != rule.origin]
    text = f"{rule.origin.name}: {' '.join(symbols)}"
    return re.sub(r"__(\w+?)_(plus|star)_\d+", r"(repeated in \1)", text)


def _replay(grammar, runs):
    rules, tokens, parsers = set(), set(), {}
    keeping = copy.copy(grammar)
    keeping.rules = copy.deepcopy(grammar.rules)
    for symbol in (s for rule in keeping.rules for s in rule.expansion if s.is_term):
        symbol.filter_out = False

    def token(word):
        tokens.add((word.type, text, word.start_pos))

    for without, (text, *place), whole in runs:
        if without not in parsers:
            builders = (lambda rule: lambda _: rules.add(rule)), (lambda name: token)
            parsers[without] = Parser(keeping, *builders, without)
        parsers[without]._run(text, *place, whole=whole)
    return rules, tokens


class Terminals:
    """Rebuilds each terminal's regex, with an empty group behind every part and alternative."""

    def __init__(self, grammars, name):
        self._own, self._marks = name, []
        self._bodies = {}
        imported = re.findall(r"%import \.(\w+)", grammars.source(name))
        for file in [*imported, name]:
            definitions = outline(grammars.source(file), file).definitions.values()
            self._bodies |= {d.name: (file, d.body) for d in definitions if d.kind == "terminal"}

    def parts(self):
        return {mark for name in self._bodies for mark in self._marked(name)[1]}

    def used(self, tokens):
        marked = {name: self._marked(name) for name in self._bodies}
        used = set()
        for name, text, at in tokens:
            if name in marked:
                pattern, marks = marked[name]
                groups = pattern.match(text, at).groups()
                used |= {mark for mark, group in zip(marks, groups, strict=True) if group == ""}
        return used

    def _marked(self, name):
        self._marks = []
        return re.compile(self._terminal(name)), self._marks

    def _terminal(self, name):
        file, body = self._bodies[name]
        label = f"{file}.lark: {name}"
        return self._regex(body, label) + self._mark(label)

    def _mark(self, label):
        self._marks.append(label)
        return "()"

    def _regex(self, node, label):
        first, *rest = children = node.children
        match node.data:
            case "name":
                return f"(?:{self._terminal(first)})"
            case "literal":
                return f"(?:{_literal_to_pattern(first).to_regexp()})"
            case "literal_range":
                return f"[{first[1:-1]}-{rest[0][1:-1]}]"
            case "expansion":
                return "".join(self._regex(child, label) for child in children)
            case "expansions":
                choices = (
                    self._regex(c, label) + self._mark(f"{label}: {_words(c)}") for c in children
                )
                return f"(?:{'|'.join(choices)})"
        times = "".join(rest) if not rest or rest[0].type == "OP" else f"{{{','.join(rest)}}}"
        return f"(?:{self._regex(first, label)}){'?' if node.data == 'maybe' else times}"


def _words(node: Tree):
    return " ".join(node.scan_values(bool))
