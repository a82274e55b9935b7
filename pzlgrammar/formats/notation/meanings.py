"""What the rules of one notation mean, as far as the grammar alone tells."""

from collections.abc import Iterator
from functools import cached_property
from itertools import permutations

from pzlgrammar.formats.notation.rules import Alternative, Rules, Symbol
from pzlgrammar.formats.standard import names
from pzlgrammar.formats.standard.names import ALL_CELLS, POSITIONS, ROWS


class Meanings:
    def __init__(self, rules: Rules, game: str) -> None:
        self._rules, standard = rules, names.of_game(game)
        used = {name for name in rules.names if name in standard or names.is_note(name)}
        self._older = {name for name in used if not names.is_later(name)}
        self._cells = used & ALL_CELLS
        #: The names that have their standard meaning here.
        self.names = frozenset(name for name in used if name in self._older or self._means(name))
        self.has_puzzles = "puzzle" in self.names
        self.has_positions = not self.names.isdisjoint(POSITIONS)
        self.has_rows = not self.names.isdisjoint(ROWS)

    @cached_property
    def outer(self) -> set[str]:
        """The names of the rules around the puzzles."""
        plain = (choice for choice in self._rules.all if choice.name not in self.names)
        return {c.name for c in plain if "puzzle" in self._rules.names_below([c], self.names)}

    @cached_property
    def counted_lists(self) -> set[str]:
        """The names of the rules that can have both a count and cells."""
        below = {name: self._rules.names_below(self._rules.called(name)) for name in self._plain}
        both = {name for name, inner in below.items() if "count" in inner and inner & self._cells}
        return both - self.outer if "count" in self.names else set()

    @cached_property
    def is_a_plain_list(self) -> bool:
        """Whether the grammar says no more than `puzzle+`, so that all puzzles stand alike."""
        holders = [c for c in self._rules.all if any(s.name == "puzzle" for s in c.symbols)]
        if len(holders) != 2 or holders != self._rules.by_rule[holders[0].rule]:
            return False
        first, further = sorted(holders, key=lambda choice: choice.repeats)
        is_once = [symbol.name for symbol in first.symbols].count("puzzle") == 1
        users = [c for c in self._rules.all if c is not further and further.symbols[0] in c.symbols]
        is_outermost = all(
            c.rule == "start" and c.symbols.count(further.symbols[0]) == 1 for c in users
        )
        has_one_list = self.outer == {"start", first.name} and not any(c.repeats for c in users)
        return further.symbols[1:] == first.symbols and is_once and is_outermost and has_one_list

    @cached_property
    def hollow(self) -> list[Symbol]:
        """The rules and terminals that give no cell, but are a choice beside cells."""
        found = (
            symbol for rivals in self._rules.by_rule.values() for symbol in self._hollow(rivals)
        )
        return list(dict.fromkeys(found))

    @property
    def _plain(self) -> set[str]:
        return self._rules.names - self.names

    def _means(self, name: str) -> bool:
        """A later name is a plain rule wherever an earlier release read it rightly as one."""
        own = self._rules.called(name)
        inner = self._rules.names_below(own)
        if name == "short_row":
            return bool(inner & self._cells)
        if name == "solution" and inner & self._cells:
            return bool(self._rules.names_below(self._rules.by_rule["start"], [name]) & self._cells)
        if inner & self._older:
            return False
        terminals = self._rules.terminals_of(own)
        if any(terminal.is_kept for terminal in terminals):
            return True
        is_dropped = any(t.name.startswith("_") and t.name[1] != "_" for t in terminals)
        has_a_choice = len(own) > 1 or any(
            len(self._rules.by_rule[c.rule]) > 1 for c in self._rules.below(own)
        )
        return has_a_choice and not is_dropped and len(set(terminals)) > 1

    def _hollow(self, rivals: list[Alternative]) -> Iterator[Symbol]:
        if any(choice.name in self._cells for choice in rivals):
            for choice in rivals:
                if self._gives_nothing([choice]):
                    is_alias = choice.name != choice.rule
                    yield from [Symbol(choice.name, False)] if is_alias else choice.symbols
        for one, other in permutations(rivals[:64], 2):
            differences = [
                (a, b) for a, b in zip(one.symbols, other.symbols, strict=False) if a != b
            ]
            if len(one.symbols) == len(other.symbols) and len(differences) == 1:
                cell, rival = differences[0]
                if self._is_a_cell(cell) and self._gives_nothing(self._choices(rival)):
                    yield rival

    def _choices(self, symbol: Symbol) -> list[Alternative]:
        return self._rules.by_rule.get(symbol.name, [])

    def _is_a_cell(self, symbol: Symbol) -> bool:
        own = self._choices(symbol)
        given = {choice.name for choice in own} | self._rules.names_below(own)
        is_a_list = any(choice.repeats for choice in own)
        return bool(given & self._cells) and not is_a_list and given.isdisjoint(("puzzle", *ROWS))

    def _gives_nothing(self, choices: list[Alternative]) -> bool:
        given = {choice.name for choice in choices} | self._rules.names_below(choices)
        return given.isdisjoint(self.names)
