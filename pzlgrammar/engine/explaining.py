"""Puts the place where a parser stopped into words."""

from collections.abc import Mapping
from itertools import groupby
from typing import ClassVar

from pzlgrammar.engine.compiling import Grammar
from pzlgrammar.engine.faults import Fault
from pzlgrammar.engine.internals import is_nameless, without_file
from pzlgrammar.engine.parsing import END, Stop
from pzlgrammar.words import character, listed, printable, quoted

_EDITOR_HINTS = {
    " ": "remove the space",
    "\t": "remove the tab",
    "\xa0": "remove the no-break space",
}


class Explainer:
    """A subclass has a grammar, and may know better words for it."""

    grammar: Grammar
    #: What to call each terminal in a message. `{NAME}` lists the characters of a terminal.
    names: ClassVar[Mapping[str, str]] = {}
    #: What to suggest, by the characters that might be found out of place.
    hints: ClassVar[Mapping[str, str]] = {}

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
        if stop.line[stop.at - stop.line_start :].isspace():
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
        value = self.grammar.terminals[terminal].value
        if self.grammar.terminals[terminal].is_quoted:
            words = character(value) if len(value) == 1 else quoted(value)
        elif is_nameless(terminal):
            words = f"text that matches /{printable(value)}/"
        else:
            words = without_file(terminal).strip("_").lower().replace("_", " ")
            words = f"{'an' if words[:1] in 'aeio' else 'a'} {words}"
        return words.replace("{", "{{").replace("}", "}}")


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
