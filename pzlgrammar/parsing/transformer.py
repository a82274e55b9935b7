"""The base of the formats' transformers, which turn rules into values and stops into words."""

from collections.abc import Mapping
from itertools import groupby
from typing import Any, ClassVar, Self

import lark
from lark.grammar import Rule

from pzlgrammar import limits
from pzlgrammar.parsing.faults import Fault, Stop
from pzlgrammar.parsing.grammar import Grammar, Grammars
from pzlgrammar.parsing.parser import END, Build, Parser
from pzlgrammar.words import character, listed

_EDITOR_HINTS = {
    " ": "remove the space",
    "\t": "remove the tab",
    "\xa0": "remove the no-break space",
}


class Transformer(lark.Transformer[Any, Any]):
    """Each public method builds the rule or terminal of its name, as the parser meets it.

    A transformer keeps no state between calls, so threads share one.
    """

    grammar_name: ClassVar[str]
    #: What to call each terminal in a message. `{NAME}` lists the characters of a terminal.
    names: ClassVar[Mapping[str, str]] = {}
    #: What to suggest, by the characters that might be found out of place.
    hints: ClassVar[Mapping[str, str]] = {}
    #: Terminals that only one of the two modes reads.
    default_only: ClassVar[frozenset[str]] = frozenset()
    strict_only: ClassVar[frozenset[str]] = frozenset()
    #: Past these, a puzzle is past the limits too, which is then known without reading it all.
    most_tokens: ClassVar[int] = limits.TOKENS
    longest_line: ClassVar[int] = limits.LINE

    def __init__(self, grammar: Grammar) -> None:
        super().__init__()
        self.grammar = grammar
        self._parsers: dict[frozenset[str], Parser] = {}
        self._refuse_renamed_rules()

    @classmethod
    def of(cls, grammars: Grammars) -> Self:
        if cls not in grammars.transformers:
            grammars.transformers[cls] = cls(grammars[cls.grammar_name])
        transformer: Self = grammars.transformers[cls]
        return transformer

    def parser(self, strict: bool = False) -> Parser:
        without = self.default_only if strict else self.strict_only
        if without not in self._parsers:
            self._parsers[without] = Parser(
                self.grammar, self._rule_builder, self._method, without, self.most_tokens
            )
        return self._parsers[without]

    def explain(self, stop: Stop) -> Fault:
        """Say what was found and what was expected."""
        wanted = self.describe(stop.expected)
        if not stop.found:
            return Fault("unexpected-end", f"the file ends, expected {wanted}", stop.at - 1)
        if stop.at == stop.line_start:
            if stop.found == "\n":
                return Fault("blank-line", "found a blank line", stop.at, "remove the blank line")
            if stop.expected == {END}:
                message = "found another line after the end of the puzzle"
                return Fault("extra-line", message, stop.at, "a file holds one puzzle")
        fault = self.unexpected(stop.found, stop.at, wanted)
        if stop.text[stop.at : stop.text.find("\n", stop.at)].isspace():
            fault.hint = "remove the space at the end of the line"
        return fault

    def unexpected(self, found: str, at: int, wanted: str) -> Fault:
        hints = (hint for characters, hint in self.hints.items() if found in characters)
        hint = next(hints, _EDITOR_HINTS.get(found))
        message = f"found {character(found)}, expected {wanted}"
        return Fault("unexpected-character", message, at, hint)

    def describe(self, terminals: frozenset[str]) -> str:
        """Name terminals in the game's words, in the order in which `names` has them."""
        known = {**self.names, "_NL": self.names.get("_NL", "the end of the line")}
        words = [known[name] for name in known if name in terminals]
        words += sorted(self._fallback_name(name) for name in terminals - {*known, END})
        spans = _Spans(self.grammar)
        unique = dict.fromkeys(word.format_map(spans) for word in words if word)
        return listed(unique or ["the end of the puzzle"], "or")

    def _fallback_name(self, terminal: str) -> str:
        pattern = self.grammar.terminals[terminal].pattern
        if pattern.type == "str":
            return repr(pattern.value).replace("{", "{{").replace("}", "}}")
        plain = terminal.strip("_").lower().replace("_", " ")
        return "other text" if terminal.startswith("__") else f"a {plain}"

    def _method(self, name: str) -> Build | None:
        own = not name.startswith("_") and not hasattr(Transformer, name) and name != "grammar"
        return getattr(self, name, None) if own else None

    def _rule_builder(self, rule: Rule) -> Build | None:
        return self._method(rule.alias or rule.origin.name)

    def _refuse_renamed_rules(self) -> None:
        """A method without its rule, beside a rule without a method, is a rename half done."""
        grammar = self.grammar
        rules = {
            r.alias or r.origin.name for r in grammar.rules if r.alias or not r.options.expand1
        }
        unbuilt = sorted(name for name in rules if name[0] != "_" and not self._method(name))
        defined = {*rules, *grammar.defined_rules}
        methods = [name for name, value in vars(type(self)).items() if callable(value)]
        orphans = [m for m in methods if m.islower() and self._method(m) and m not in defined]
        if unbuilt and orphans:
            raise grammar.error(
                f"{unbuilt[0]} no longer fits its transformer: {type(self).__name__} builds "
                f"{listed(orphans)}, which the grammar lacks, and has no method {unbuilt[0]}",
                unbuilt[0],
            )


class _Spans:
    """Spells out a terminal's characters, such as 0-8, so that messages follow the grammar."""

    def __init__(self, grammar: Grammar) -> None:
        self._grammar = grammar

    def __getitem__(self, terminal: str) -> str:
        characters = enumerate(self._grammar.characters(terminal))
        spans = []
        for _, group in groupby(characters, lambda pair: ord(pair[1]) - pair[0]):
            run = [char for _, char in group]
            spans += [f"{run[0]}-{run[-1]}"] if len(run) > 2 and run[0].isalnum() else run
        return listed(sorted(spans, key=len, reverse=True) or ["as the grammar has it"], "or")
