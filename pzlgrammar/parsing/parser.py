"""Runs the LALR tables that Lark builds from a grammar.

This stands in for Lark's own loop for two reasons. It can read one record out of the middle of
a stream, which Lark cannot, and it is several times faster, since it builds no tree and counts
no lines. It knows nothing of any format, and a differential test holds it equal to Lark.
"""

import re
from collections.abc import Callable
from itertools import repeat
from typing import Any

from lark.grammar import Rule
from lark.parsers.lalr_analysis import Shift

from pzlgrammar import limits
from pzlgrammar.errors import GrammarError
from pzlgrammar.parsing.faults import Fault, Stop, Word, too_many_parts
from pzlgrammar.parsing.grammar import Grammar

END = "$END"
Build = Callable[[Any], Any]
Scan = Callable[[str, int], re.Match[str] | None]


class State:
    """What the parser does next, by the name of the terminal or rule that it has just seen."""

    __slots__ = ("gotos", "reductions", "scan", "shifts")

    def __init__(self) -> None:
        self.scan: Scan | None = None  # compiled on first use: most files visit few states
        self.shifts: dict[str, tuple[State, bool, Build | None]] = {}
        self.reductions: dict[str, tuple[int, str, Build | None]] = {}
        self.gotos: dict[str, State] = {}

    @property
    def terminals(self) -> set[str]:
        return {*self.shifts, *self.reductions} - {END}


class Parser:
    """A grammar, bound to the functions that build a value from each rule and terminal.

    A rule with no builder hands its children up, and a terminal with none stays a `Word`.
    """

    def __init__(
        self,
        grammar: Grammar,
        rule_builder: Callable[[Rule], Build | None],
        token_builder: Callable[[str], Build | None],
        without: frozenset[str] = frozenset(),
        most_tokens: int = limits.CELL_TOKENS,
    ) -> None:
        self.grammar = grammar
        self.without = without
        self._most_tokens = most_tokens
        symbols = [symbol for rule in grammar.rules for symbol in rule.expansion]
        kept = {symbol.name for symbol in symbols if symbol.is_term and not symbol.filter_out}
        reductions = {
            rule: (len(rule.expansion), str(rule.origin.name), rule_builder(rule))
            for rule in grammar.rules
        }
        states = {number: State() for number in grammar.table.states}
        for number, actions in grammar.table.states.items():
            state = states[number]
            for symbol, (action, target) in actions.items():
                name = str(symbol)  # Lark's names are tokens, which compare slowly
                if name in without:
                    continue
                if action is not Shift:
                    state.reductions[name] = reductions[target]
                elif name in grammar.terminals:
                    state.shifts[name] = (states[target], name in kept, token_builder(name))
                else:
                    state.gotos[name] = states[target]
        self._start = states[grammar.table.start_states[grammar.entry]]
        self._accept = states[grammar.table.end_states[grammar.entry]]
        self._openers = grammar.in_lexing_order(self._start.terminals | grammar.ignored)

    def parse(self, text: str, start: int = 0) -> Any:
        """Read all the rest of the text. Gives its value, a `Fault` or a `Stop`."""
        return self._run(text, start, *self._scan(self._start, text, start), whole=True)[0]

    def parse_record(self, text: str, start: int) -> tuple[Any, int, int]:
        """Read one record. Gives its value, `Fault` or `Stop`, its end, and how far it looked.

        If a record breaks off, the next terminal that can open one is tried in its place.
        """
        furthest = None
        pattern = self.grammar.pattern
        for name in self._openers:
            if match := pattern(name).match(text, start):
                value, end = self._run(text, start, name, match.end(), whole=False)
                if type(value) is not Stop:
                    return value, end, max(end, furthest.at) if furthest else end
                if furthest is None or end > furthest.at:
                    furthest = value
        stop = furthest or Stop(text, start, start, frozenset(self._openers), [])
        return stop, stop.at, stop.at

    def is_a_whole_record(self, terminal: str) -> bool:
        """Whether this terminal, wherever it matches, is a record whatever follows it."""
        if self._openers[0] != terminal or terminal not in self._start.shifts:
            return False
        return not self._start.shifts[terminal][0].terminals and not self.grammar.ignored

    def _run(self, text: str, start: int, kind: str, end: int, whole: bool) -> tuple[Any, int]:
        """Parse from a first token of this kind, which lies from `start` to `end`."""
        state, at = self._start, start
        # For each symbol: the state before it, and where its children start in `values`.
        stack: list[tuple[State, int]] = []
        values: list[Any] = []
        building = kind
        try:
            for _ in repeat(None, self._most_tokens):
                if kind == END and whole and at < len(text):
                    return self._stop(text, start, at, state, stack, values), at
                while kind in state.reductions:
                    size, building, build = state.reductions[kind]
                    if size > 1:
                        del stack[1 - size :]
                    elif not size:
                        stack.append((state, len(values)))
                    before, first = stack[-1]
                    state = before.gotos[building]
                    if build:
                        values[first:] = (build(values[first:]),)
                if kind in state.shifts:
                    stack.append((state, len(values)))
                    state, kept, build = state.shifts[kind]
                    if kept:
                        word = Word(text[at:end])
                        word.type = building = kind
                        word.start_pos = at
                        values.append(build(word) if build else word)
                elif kind == END and state is self._accept:
                    return values[0], at
                elif kind not in self.grammar.ignored:
                    return self._stop(text, start, at, state, stack, values), at
                at = end
                if match := (state.scan or self._compile(state))(text, at):
                    kind, end = match.lastgroup or END, match.end()
                else:
                    kind = END
        except Fault as fault:
            return fault, at
        except (GrammarError, MemoryError):
            raise
        except Exception as error:
            raise self.grammar.misfit(building, error) from error
        return too_many_parts(self._most_tokens, start), at

    def _scan(self, state: State, text: str, at: int) -> tuple[str, int]:
        match = (state.scan or self._compile(state))(text, at)
        return (match.lastgroup or END, match.end()) if match else (END, at)

    def _compile(self, state: State) -> Scan:
        grammar = self.grammar
        names = grammar.in_lexing_order(state.terminals | grammar.ignored)
        choices = [f"(?P<{name}>{self._spare_keywords(name, names)})" for name in names]
        state.scan = re.compile("|".join(choices) or "(?!)").match
        return state.scan

    def _spare_keywords(self, name: str, rivals: list[str]) -> str:
        """As in Lark, a fixed string wins over a pattern that matches exactly the same text."""
        terminal = self.grammar.terminals[name]
        regex = terminal.pattern.to_regexp()
        guards = [
            f"(?!(?={(word := rival.pattern.to_regexp())})(?>{regex})(?<={word}))"
            for rival in map(self.grammar.terminals.__getitem__, rivals)
            if (terminal.pattern.type, rival.pattern.type) == ("re", "str")
            and rival.priority == terminal.priority
            and self.grammar.pattern(name).fullmatch(rival.pattern.value)
        ]
        return "".join(guards) + f"(?:{regex})"

    def _stop(
        self,
        text: str,
        start: int,
        at: int,
        state: State,
        stack: list[tuple[State, int]],
        values: list[Any],
    ) -> Stop:
        below = [before for before, _ in stack]
        expected = (k for k in (*state.terminals, END) if self._accepts(k, [*below, state]))
        return Stop(text, start, at, frozenset(expected), values)

    def _accepts(self, kind: str, states: list[State]) -> bool:
        """LALR merges states, so a state lists more terminals than can really follow."""
        while kind in states[-1].reductions:
            size, rule, _ = states[-1].reductions[kind]
            del states[len(states) - size :]
            states.append(states[-1].gotos[rule])
        return kind in states[-1].shifts or (kind == END and states[-1] is self._accept)
