"""Walks a grammar's rules for the cheapest text in which a standard name holds a given thing."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from pzlgrammar.engine.internals import Symbol, is_nameless
from pzlgrammar.engine.patterns import shortest_match
from pzlgrammar.formats.notation.declaration import Declaration
from pzlgrammar.formats.notation.rules import Alternative
from pzlgrammar.formats.notation.writing.phrases import (
    IMPOSSIBLE,
    LEFT_OUT,
    STAND_IN,
    WORSE_WAY,
    Joiner,
    Phrase,
)
from pzlgrammar.formats.notation.writing.things import Fact, Item, Thing
from pzlgrammar.formats.standard import names
from pzlgrammar.words import listed, printable, quoted

#: In the text of a whole file, this character stands where a puzzle will.
PLACEHOLDER = "\0"
_MOST_TURNS = 1 << 14


class Coverage(NamedTuple):
    """How many of a thing's items or characters are written, and as bits, which of its facts."""

    at: int = 0
    facts: int = 0


Step = tuple[Coverage, Phrase]


class Deriver:
    def __init__(self, declaration: Declaration) -> None:
        self.grammar, self.rules = declaration.grammar, declaration.rules
        meanings = declaration.meanings
        #: The lines of a list of positions are written as plain rules, whatever they are called.
        self.meaningful = meanings.names.difference(names.ROWS).union(meanings.rows)
        self.joiner = Joiner(self.grammar)
        self.phrases = lru_cache(maxsize=4096)(self._phrases)
        self.plainest = lru_cache(maxsize=None)(self._plainest)
        self.adds_one_cell = lru_cache(maxsize=None)(self._adds_one_cell)
        #: What one more turn of a list gives for a cell, which is the same all along the list.
        #: The key has the cell's identity, which is far quicker to hash than its value.
        self.turns: dict[tuple[Alternative, int], tuple[Item, list[tuple[int, Phrase]]]] = {}

    def whole(self, choices: Sequence[Alternative], thing: Thing) -> Iterator[tuple[int, Phrase]]:
        """Each phrase in which one of these holds all of a thing, with the facts that it holds."""
        walk = _Walk(self, thing)
        wanted = sum(1 << index for index, fact in enumerate(thing.facts) if fact.is_wanted)
        for choice in choices:
            for progress, phrase in walk.sequence(choice.symbols, [(Coverage(), Phrase())]):
                if progress.at == len(thing.holds or ()):
                    missing = (wanted & ~progress.facts).bit_count()
                    yield progress.facts, phrase.dearer(LEFT_OUT * missing)

    def cannot_spell(self, item: Item) -> str:
        """Names the patterns that would have to take it."""
        choices = [choice for way in item for choice in self.rules.called(way.name)]
        terminals = (s.name for s in self.rules.terminals_of(choices) if s.is_kept)
        patterns = [self._shown(name) for name in dict.fromkeys(terminals)]
        return f"it cannot spell {described(item)}" + (
            f" with {listed(patterns, 'or')}" if patterns else ""
        )

    def _shown(self, terminal: str) -> str:
        if is_nameless(terminal) and terminal in self.grammar.terminals:
            return f"the pattern /{printable(self.grammar.regex(terminal))}/"
        return terminal

    def _adds_one_cell(self, choice: Alternative) -> bool:
        """Whether a turn of this list holds no standard name but one cell, if that."""
        return self._most_cells(choice.symbols[1:], (choice.rule,)) <= 1

    def _most_cells(self, symbols: Sequence[Symbol], within: tuple[str, ...]) -> int:
        """2 stands for more, and for any other standard name."""
        total = 0
        for symbol in symbols:
            if symbol.name in within:
                return 2
            most = [0]
            for inner in self.rules.by_rule.get(symbol.name, ()):
                if inner.name in self.meaningful:
                    most.append(1 if inner.name in names.ALL_CELLS else 2)
                else:
                    most.append(self._most_cells(inner.symbols, (*within, symbol.name)))
            total += max(most)
        return total

    def _phrases(self, choice: Alternative, thing: Thing) -> list[Phrase]:
        if thing == Thing("puzzle"):
            return [Phrase.of("", PLACEHOLDER)]
        bits = sum(1 << index for index, fact in enumerate(thing.facts) if _is_needed(fact))
        found = _Best()
        for facts, phrase in self.whole([choice], thing):
            if facts & bits == bits:
                # Facts that a row or a cell goes without are no loss to the puzzle.
                found.add(
                    Coverage(), phrase._replace(cost=_settled(phrase.cost), pieces=phrase.text)
                )
        stands_apart = thing.name in names.ALL_CELLS or thing.name in names.NUMBERS
        return [phrase.apart() if stands_apart else phrase for _, phrase in found.steps()]

    def _plainest(self, terminal: Symbol, is_free: bool) -> Phrase:
        """`is_free` says that any text will do."""
        name, excuse = terminal.name, None
        if name not in self.grammar.terminals:
            return Phrase(IMPOSSIBLE, excuse=f"{name} has no pattern")
        if not is_free and (terminal.is_kept or name in self.grammar.droppers):
            excuse = f"it needs {self._shown(name)}, whose text is not known"
        return Phrase.of(name, shortest_match(self.grammar.regex(name)), excuse=excuse)


def _is_needed(fact: Fact) -> bool:
    """A cell without its position, or without a sum that it has, would be another cell."""
    if fact.name in names.SUMS:
        return fact.is_wanted and fact.ways[0].holds != "0"
    return fact.name in names.POSITIONS


def _settled(cost: int) -> int:
    """A fact that a part could not hold makes that part a worse way, and no more."""
    impossible, rest = divmod(cost, IMPOSSIBLE)
    missing, rest = divmod(rest, LEFT_OUT)
    return impossible * IMPOSSIBLE + missing * WORSE_WAY + rest


class _Best:
    """The cheapest phrase for each progress and pair of ends. Of equal ones, the first."""

    def __init__(self) -> None:
        self._steps: dict[object, Step] = {}

    def add(self, progress: Coverage, phrase: Phrase) -> bool:
        known = self._steps.get(key := (progress, phrase.ends))
        if is_better := known is None or phrase.cost < known[1].cost:
            self._steps[key] = progress, phrase
        return is_better

    def has(self, step: Step) -> bool:
        """Whether nothing cheaper has taken its place."""
        return self._steps[step[0], step[1].ends][1] is step[1]

    def steps(self) -> list[Step]:
        return list(self._steps.values())


class _Walk:
    """The derivations inside one thing."""

    def __init__(self, deriver: Deriver, thing: Thing) -> None:
        self._deriver, self._thing, self._join = deriver, thing, deriver.joiner.join
        self._known: dict[tuple[Symbol, Coverage], list[Step]] = {}
        if isinstance(thing.holds, tuple):
            own = names.ROWS if thing.name in names.ROWS else (thing.name,)
            self._meaningful = deriver.meaningful.difference(own)
        else:  # inside a text, only the names of its facts mean anything
            self._meaningful = frozenset(way.name for fact in thing.facts for way in fact.ways)

    def sequence(self, symbols: Sequence[Symbol], steps: list[Step]) -> list[Step]:
        for symbol in symbols:
            found = _Best()
            for progress, phrase in steps:
                for further, addition in self._symbol(symbol, progress):
                    found.add(further, self._join(phrase, addition))
            steps = found.steps()
        return steps

    def _symbol(self, symbol: Symbol, progress: Coverage) -> list[Step]:
        if (key := (symbol, progress)) not in self._known:
            self._known[key] = []  # a rule that leads back to itself gives nothing new
            find = self._terminal if symbol.is_terminal else self._rule
            self._known[key] = list(find(symbol, progress))
        return self._known[key]

    def _rule(self, symbol: Symbol, progress: Coverage) -> Iterator[Step]:
        found, repeating = _Best(), []
        for choice in self._deriver.rules.by_rule[symbol.name]:
            if choice.name in self._meaningful:
                steps = list(self._named(choice, progress))
            elif choice.repeats:
                repeating.append(choice)
                continue
            else:
                steps = self.sequence(choice.symbols, [(progress, Phrase())])
            for step in steps:
                found.add(*step)
        if repeating:
            self._grow(found, repeating)
        return iter(found.steps())

    def _grow(self, found: _Best, repeating: list[Alternative]) -> None:
        """A list grows until nothing new or cheaper is found.

        The shortest lists come first, so that each is at its cheapest before it grows.
        """
        waiting: defaultdict[int, list[Step]] = defaultdict(list)
        for step in found.steps():
            waiting[step[0].at].append(step)
        while waiting:
            for shorter in waiting[at := min(waiting)]:  # which may get longer meanwhile
                for choice in repeating if found.has(shorter) else ():
                    for longer in self._turn(choice, *shorter):
                        if found.add(*longer):
                            waiting[longer[0].at].append(longer)
            del waiting[at]

    def _turn(self, choice: Alternative, progress: Coverage, phrase: Phrase) -> list[Step]:
        items, (at, facts), turns = self._thing.holds, progress, self._deriver.turns
        item = items[at] if isinstance(items, tuple) and at < len(items) else None
        if not (item and item[0].name in names.ALL_CELLS and self._deriver.adds_one_cell(choice)):
            return self.sequence(choice.symbols[1:], [(progress, phrase)])
        if not (known := turns.get((choice, id(item)))):
            steps = self.sequence(choice.symbols[1:], [(progress, Phrase())])
            known = item, [(further.at - at, addition) for further, addition in steps]
            if len(turns) < _MOST_TURNS:
                turns[choice, id(item)] = known
        return [(Coverage(at + n, facts), self._join(phrase, more)) for n, more in known[1]]

    def _named(self, choice: Alternative, progress: Coverage) -> Iterator[Step]:
        items, facts = self._thing.holds, self._thing.facts
        if isinstance(items, tuple) and progress.at < len(items):
            further = Coverage(progress.at + 1, progress.facts)
            yield from ((further, phrase) for phrase in self._ways(choice, items[progress.at]))
        if choice.name in names.ALL_CELLS or choice.name in (*names.ROWS, "puzzle"):
            return
        own = [i for i, fact in enumerate(facts) if any(w.name == choice.name for w in fact.ways)]
        unwritten = [index for index in own if not progress.facts >> index & 1]
        for index in unwritten[:1] or (own if choice.name in names.SIZES else []):
            further = Coverage(progress.at, progress.facts | 1 << index)
            cost = 0 if facts[index].is_wanted else STAND_IN
            phrases = self._ways(choice, facts[index].ways)
            yield from ((further, phrase.dearer(cost)) for phrase in phrases)
            if not phrases:
                yield further, Phrase(IMPOSSIBLE, excuse=self._excuse(facts[index]))
        if not own and (names.is_note(choice.name) or choice.name == "solution"):
            empty = self._deriver.phrases(choice, Thing(choice.name, ""))
            lack = Phrase(IMPOSSIBLE, excuse=f"it needs a `{choice.name}`, which the puzzle lacks")
            yield from ((progress, phrase.dearer(STAND_IN)) for phrase in empty or [lack])

    def _excuse(self, fact: Fact) -> str:
        if fact.is_wanted or fact.ways[0].holds:
            return self._deriver.cannot_spell(fact.ways)
        return f"it needs a `{fact.name}`, which the puzzle lacks"

    def _ways(self, choice: Alternative, item: Item) -> list[Phrase]:
        """The first of the ways that this choice can spell."""
        for rank, way in enumerate(item):
            if way.name == choice.name and (phrases := self._deriver.phrases(choice, way)):
                return [phrase.dearer(WORSE_WAY * rank) for phrase in phrases]
        return []

    def _terminal(self, symbol: Symbol, progress: Coverage) -> Iterator[Step]:
        text, deriver = self._thing.holds, self._deriver
        if isinstance(text, str) and symbol.name in deriver.grammar.terminals:
            pattern, at = deriver.grammar.pattern(symbol.name), progress.at
            found = pattern.match(text, at)
            if not found and deriver.joiner.ignores_spaces and text.startswith(" ", at):
                found = pattern.match(text, len(text) - len(text[at:].lstrip(" ")))
            if found and (symbol.is_kept or symbol.name not in deriver.grammar.droppers):
                yield (
                    Coverage(found.end(), progress.facts),
                    Phrase.of(symbol.name, text[at : found.end()]),
                )
        if not (isinstance(text, str) and symbol.is_kept):
            yield progress, deriver.plainest(symbol, text is None)


def described(item: Item) -> str:
    name, text, facts = item[0]
    if text == "":
        return f"an empty `{name}`"
    if isinstance(text, str):
        return f"the `{name}` {text if text.isdigit() else quoted(text)}"
    sums = [f"`{fact.name}` {fact.ways[0].holds}" for fact in facts if fact.is_wanted]
    return f"`sums` with {' and '.join(sums)}" if name == "sums" else f"`{name}`"
