"""A notation's rules as Lark has compiled them, with `+`, `?` and brackets spelt out."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass

from pzlgrammar.engine.internals import Production, Symbol


@dataclass(frozen=True, eq=False)
class Alternative:
    """One of the ways to make a rule."""

    rule: str
    #: What the tree calls it: its alias, or else its rule.
    name: str
    symbols: tuple[Symbol, ...]
    #: What the user called its rule.
    head: str
    #: Whether a `?` takes it out of the tree where it has one child.
    may_vanish: bool

    @property
    def repeats(self) -> bool:
        """Whether it starts with its own rule, as Lark's lists do."""
        return bool(self.symbols) and self.symbols[0].name == self.rule


class Rules:
    def __init__(self, productions: Iterable[Production], meaning_of: Callable[[str], str]) -> None:
        self.all = [_choice(production, meaning_of) for production in productions]
        self.by_rule: dict[str, list[Alternative]] = {}
        for choice in self.all:
            self.by_rule.setdefault(choice.rule, []).append(choice)
        self.names = {choice.name for choice in self.all}

    def called(self, name: str) -> list[Alternative]:
        return [choice for choice in self.all if choice.name == name]

    def below(
        self, choices: Iterable[Alternative], but_in: Collection[str] = ()
    ) -> list[Alternative]:
        """All that these can hold, at any depth. What the names `but_in` hold is left out."""
        found: dict[Alternative, None] = {}
        waiting = list(choices)
        while waiting:
            for symbol in waiting.pop().symbols:
                new = [c for c in self.by_rule.get(symbol.name, ()) if c not in found]
                found.update(dict.fromkeys(new))
                waiting += [choice for choice in new if choice.name not in but_in]
        return list(found)

    def names_below(self, choices: Iterable[Alternative], but_in: Collection[str] = ()) -> set[str]:
        return {choice.name for choice in self.below(choices, but_in)}

    def names_in(self, choices: Collection[Alternative]) -> set[str]:
        """Their own, and those below."""
        return {choice.name for choice in choices} | self.names_below(choices)

    def numbers_of_children(self, choice: Alternative, within: Collection[str] = ()) -> set[int]:
        """How many children its tree can have. 2 stands for any more too."""
        totals = {0}
        for symbol in choice.symbols:
            if symbol.is_terminal or not symbol.name.startswith("_"):
                own = {int(symbol.is_kept or not symbol.is_terminal)}
            elif symbol.name in within:  # a list may have any length
                own = {1, 2}
            else:  # its children take its place
                choices, around = self.by_rule[symbol.name], [*within, symbol.name]
                own = {n for inner in choices for n in self.numbers_of_children(inner, around)}
            totals = {min(2, total + number) for total in totals for number in own}
        return totals

    def terminals_of(self, choices: Collection[Alternative]) -> list[Symbol]:
        everything = [*choices, *self.below(choices)]
        return [symbol for choice in everything for symbol in choice.symbols if symbol.is_terminal]


def _choice(production: Production, meaning_of: Callable[[str], str]) -> Alternative:
    rule, symbols, alias, template, may_be_inlined = production
    head = meaning_of(template or rule)
    name = meaning_of(alias) if alias else head
    return Alternative(rule, name, symbols, head, may_vanish=may_be_inlined and not alias)
