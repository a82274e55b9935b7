"""Reads back what has been written, to see that it is the same puzzles."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pzlgrammar.engine import INSTALLED, Batch, Format, Heading, Options, Source, Window
from pzlgrammar.errors import ParseError
from pzlgrammar.formats.notation.declaration import Declaration
from pzlgrammar.formats.notation.reader import read
from pzlgrammar.formats.notation.writing.deriving import described
from pzlgrammar.formats.notation.writing.things import (
    Fact,
    Manner,
    facts_of,
    grid_of,
    sizes_of,
    texts_of,
)
from pzlgrammar.formats.standard import names
from pzlgrammar.puzzles import Puzzle


class Flaw(NamedTuple):
    #: Of the first puzzle that does not come back, from 0.
    at: int
    reason: str


class ReadBack:
    def __init__(self, declaration: Declaration, format: Format) -> None:
        self._declaration, self._format = declaration, format

    def flaw_in(
        self, text: str, expected: Sequence[tuple[Puzzle, list[Fact]]], in_front: list[Fact]
    ) -> Flaw | None:
        """Each puzzle comes with the facts that were written of it."""
        heading, found = Heading(None, {}), list[Puzzle]()
        try:
            for item in self._read(text):
                if isinstance(item, Heading):
                    heading = item
                else:
                    found.append(item)
        except ParseError as error:
            reason = f"the grammar does not read its own text back: {error.message}"
            reason += "".join(f"\n  {line[:70]}" for line in text.split("\n")[error.line - 1 :][:1])
            return Flaw(min(len(found), len(expected) - 1), reason)
        for index, (puzzle, facts) in enumerate(expected):
            if index >= len(found):
                return Flaw(index, "it would not be read back")
            if difference := _difference(puzzle, facts, found[index]):
                return Flaw(index, f"it would be read back with {difference}")
        if len(found) > len(expected):
            return Flaw(len(expected) - 1, "it would be read back as several")
        if lost := _missing(in_front, list(texts_of(heading, 1))):
            return Flaw(0, f"the file would be read back without {lost}")
        return None

    def _read(self, text: str) -> Iterator[Puzzle | Heading]:
        window = Window(Source.of_text(text), self._format, Options(INSTALLED))
        for event in read(self._declaration, window):
            if isinstance(event, ParseError):
                raise event
            if isinstance(event, Batch):
                yield from event.puzzles()
            elif isinstance(event, Puzzle | Heading):
                yield event


def _difference(puzzle: Puzzle, facts: list[Fact], found: Puzzle) -> str | None:
    for size, other in zip(sizes_of(puzzle), sizes_of(found), strict=True):
        if size != other:
            return f"a `{size.name}` of {other.ways[0].holds}, not {size.ways[0].holds}"
    if grid_of(puzzle) != grid_of(found):
        return "other cells"
    manners = (Manner(), Manner(has_letters=True))
    lost = _missing(facts, [fact for manner in manners for fact in facts_of(found, 1, manner)])
    return lost and f"another text for {lost}"


def _missing(written: list[Fact], found: list[Fact]) -> str | None:
    texts = (fact for fact in written if fact.name not in (*names.SIZES, "count"))
    return next((described(fact.ways) for fact in texts if fact not in found), None)
