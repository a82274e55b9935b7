"""What a format's reader gives, in the order of the file. Nothing is raised or warned here."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import NamedTuple

from pzlgrammar.errors import ParseError, PuzzleWarning
from pzlgrammar.puzzles.base import Puzzle
from pzlgrammar.puzzles.fields import Metadata
from pzlgrammar.puzzles.origin import Origin


class Heading(NamedTuple):
    """The collection's own title and notes. It comes before the first puzzle."""

    title: str | None
    metadata: Mapping[str, str]

    @classmethod
    def of(cls, pairs: Iterable[tuple[str, str]]) -> "Heading":
        """A heading of keys and values, of which "title" is the title."""
        notes = dict(Metadata(pairs))
        return cls(notes.pop("title", None), Metadata(notes.items()))


class Omission(NamedTuple):
    """Words that the reader passed over. They would be lost if the file were replaced."""

    what: str


#: Gives, row by row, where each cell's text starts.
Offsets = Callable[[], Iterable[Iterable[int]]]


class Places(NamedTuple):
    """Where the cells of the next puzzle are, counted from this position in the file's text."""

    position: int
    rows: Offsets


class Batch(NamedTuple):
    """Many puzzles of one size. An array can have their grids with no object for each."""

    size: int
    #: Makes the puzzles, as those of this file.
    make: Callable[[Origin | None], Iterator[Puzzle]]
    #: Gives a field's cells of all the puzzles, a byte each, if it has them at hand.
    cells: Callable[[str], bytes | None]
    origin: Origin | None = None

    def puzzles(self) -> Iterator[Puzzle]:
        return self.make(self.origin)


Event = Puzzle | Batch | Heading | Omission | Places | ParseError | PuzzleWarning
