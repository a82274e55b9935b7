"""The text of one puzzle, and the text that a file has around and between its puzzles."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from pzlgrammar.engine import Heading
from pzlgrammar.errors import WriteError
from pzlgrammar.formats.notation.declaration import Declaration
from pzlgrammar.formats.notation.rules import Alternative
from pzlgrammar.formats.notation.writing import things
from pzlgrammar.formats.notation.writing.deriving import PLACEHOLDER, Deriver
from pzlgrammar.formats.notation.writing.phrases import Phrase
from pzlgrammar.formats.notation.writing.things import Fact, Item, Manner, Thing
from pzlgrammar.formats.standard import names
from pzlgrammar.puzzles import Puzzle
from pzlgrammar.words import listed


class Spelt(NamedTuple):
    phrase: Phrase
    #: The facts that the text holds, and the wanted ones that it does not.
    written: list[Fact]
    left_out: list[Fact]


class Speller:
    def __init__(self, declaration: Declaration) -> None:
        self._declaration, self._deriver = declaration, Deriver(declaration)
        self._rules, self._meanings = declaration.rules, declaration.meanings
        self.joiner = self._deriver.joiner
        self._start = self._rules.by_rule["start"]
        self._puzzle = self._rules.called("puzzle") if self._meanings.has_puzzles else self._start
        outside = self._rules.names_below(self._start, ["puzzle"])
        self.states_a_count = (
            self._meanings.has_puzzles and "count" in outside & self._meanings.names
        )

    def puzzle(self, puzzle: Puzzle, number: int, manner: Manner) -> Spelt:
        rows, facts = things.cells_of(puzzle, manner), things.facts_of(puzzle, number, manner)
        in_the_cells = []
        if "digit" in self._meanings.names and (solved := things.with_digits(rows, puzzle)):
            rows, in_the_cells = solved, [facts.pop()]
        excuse = None
        for layout in things.layouts(rows, puzzle.kind, self._meanings):
            count = Fact(things.numeral("count", layout.cells))
            spelt = self._cheapest(self._puzzle, "puzzle", layout.items, [*facts, count])
            if spelt and spelt.phrase.excuse:
                excuse = excuse or spelt.phrase.excuse
            elif spelt and not (layout.is_padded and self._is_padded_in_vain(spelt.phrase.text)):
                return spelt._replace(written=spelt.written + in_the_cells)
        raise WriteError(excuse or next(self._obstacles(rows, puzzle)))

    def _is_padded_in_vain(self, text: str) -> bool:
        """Nobody sees spaces at the end of a line, unless a stated width counts them."""
        return " \n" in text + "\n" and "width" not in self._meanings.names

    def frame(self, heading: Heading, first: Puzzle, length: int) -> Spelt:
        """A file of so many puzzles, or of three, with a placeholder for each."""
        if not self._meanings.has_puzzles:
            return Spelt(Phrase.of("", PLACEHOLDER), [], list(things.texts_of(heading, 1)))
        inside = self._rules.names_below(self._puzzle)
        sizes = [
            size._replace(is_wanted=size.name not in inside) for size in things.sizes_of(first)
        ]
        facts = [*things.texts_of(heading, 1), *sizes, Fact(things.numeral("count", length))]
        items = ((Thing("puzzle"),),) * min(length, 3)
        if not (spelt := self._cheapest(self._start, "start", items, facts)):
            many = "one puzzle alone" if length == 1 else "so many puzzles"
            raise WriteError(f"its rule `start` does not take {many}")
        if spelt.phrase.excuse:
            raise WriteError(spelt.phrase.excuse)
        return spelt

    def _cheapest(
        self, choices: Sequence[Alternative], name: str, items: tuple[Item, ...], facts: list[Fact]
    ) -> Spelt | None:
        usable = tuple(fact for fact in facts if fact.name in self._meanings.names)
        found = self._deriver.whole(choices, Thing(name, items, usable))
        if not (best := min(found, key=lambda pair: pair[1].cost, default=None)):
            return None
        held = [fact for index, fact in enumerate(usable) if best[0] >> index & 1]
        left_out = [fact for fact in facts if fact.is_wanted and all(fact is not f for f in held)]
        return Spelt(best[1], [fact for fact in held if fact.is_wanted], left_out)

    def _obstacles(self, rows: list[list[Item]], puzzle: Puzzle) -> Iterator[str]:
        """The most telling first."""
        game, has_positions = puzzle.kind, self._meanings.has_positions
        if has_positions and game in ("kakuro", "sokoban"):
            yield f"a {game} that is listed by position can be read, but not written"
        for cell in dict.fromkeys(chain.from_iterable(rows)):
            is_unlisted = has_positions and cell[0].name == names.FILLERS[game]
            if not is_unlisted and not self._can_spell(cell):
                is_named = any(way.name in self._meanings.names for way in cell)
                yield (
                    self._deriver.cannot_spell(cell)
                    if is_named
                    else f"it has no rule `{cell[0].name}`"
                )
        holders = [self._puzzle[0].name, *self._meanings.rows, *sorted(self._placers)]
        size = f"{len(rows)} by {max(map(len, rows))} cells"
        yield f"its rules do not make this grid of {size}; see {listed(f'`{n}`' for n in holders)}"

    @property
    def _placers(self) -> frozenset[str]:
        return self._meanings.names.intersection(names.POSITIONS)

    def _can_spell(self, cell: Item) -> bool:
        choices = ((choice, way) for way in cell for choice in self._rules.called(way.name))
        return any(self._deriver.phrases(choice, way) for choice, way in choices)
