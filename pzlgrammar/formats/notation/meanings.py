"""What the rules of one notation mean, as far as the grammar alone tells."""

from collections.abc import Iterator
from functools import cached_property
from itertools import permutations

from pzlgrammar.engine.internals import Symbol
from pzlgrammar.formats.notation.rules import Alternative, Rules
from pzlgrammar.formats.standard import names
from pzlgrammar.formats.standard.names import ALL_CELLS, POSITIONS, ROWS


class Meanings:
    def __init__(self, rules: Rules, game: str) -> None:
        self._rules, standard = rules, names.of_game(game)
        #: The standard names that it has.
        self.names = frozenset(n for n in rules.names if n in standard or names.is_note(n))
        self._cells = self.names & ALL_CELLS
        self.has_puzzles = "puzzle" in self.names
        self.has_positions = not self.names.isdisjoint(POSITIONS)
        #: The names of rows, unless those are the lines of a list of positions.
        self.rows = [name for name in ROWS if name in self.names and not self._is_placed(name)]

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
    def lists_cells_in_order(self) -> bool:
        """Whether a list of cells can do without positions."""
        lists = (self._rules.names_below([choice]) for choice in self._rules.all if choice.repeats)
        has_one = any(inner & self._cells and inner.isdisjoint(POSITIONS) for inner in lists)
        return has_one or not self.has_positions

    @cached_property
    def has_a_bounded_number_of_rows(self) -> bool:
        inner = self._rules.below(self._rules.called("puzzle"), self.rows)
        lists = (self._rules.names_below([choice]) for choice in inner if choice.repeats)
        return bool(self.rows) and all(held.isdisjoint(self.rows) for held in lists)

    @cached_property
    def counts_each_puzzles_cells(self) -> bool:
        """Whether a puzzle has one `count`, and not one for each of several lists."""
        return "count" in self._rules.names_below(self._rules.called("puzzle"), self.counted_lists)

    @cached_property
    def cells_may_touch(self) -> bool:
        """Whether a list of cells has no separator."""
        lists = (c for c in self._rules.all if c.repeats and len(c.symbols) == 2)
        return any(self._is_a_cell(choice.symbols[1]) for choice in lists)

    @cached_property
    def choices_with_no_cell(self) -> list[Symbol]:
        """The rules and terminals that give no cell, but are a choice beside cells."""
        found: list[Symbol] = []
        for symbol in (
            s for rivals in self._rules.by_rule.values() for s in self._cell_less_among(rivals)
        ):
            if symbol.is_terminal:
                found.append(symbol)
            elif symbol.name.startswith("_"):  # the tree does not show such a rule
                found += self._rules.terminals_of(self._choices(symbol))
            else:
                own = [choice.name for choice in self._choices(symbol)] or [symbol.name]
                found += [Symbol(name, is_terminal=False) for name in own]
        return list(dict.fromkeys(found))

    @property
    def _plain(self) -> set[str]:
        return self._rules.names - self.names

    def _is_placed(self, name: str) -> bool:
        return not self._rules.names_below(self._rules.called(name)).isdisjoint(POSITIONS)

    def _cell_less_among(self, rivals: list[Alternative]) -> Iterator[Symbol]:
        if any(choice.name in self._cells for choice in rivals):
            for choice in rivals:
                if self._gives_nothing([choice]):
                    is_alias = choice.name != choice.head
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
        given = self._rules.names_in(own)
        is_a_list = any(choice.repeats for choice in own)
        return bool(given & self._cells) and not is_a_list and given.isdisjoint(("puzzle", *ROWS))

    def _gives_nothing(self, choices: list[Alternative]) -> bool:
        return self._rules.names_in(choices).isdisjoint(self.names)
