"""Several puzzles with a title and notes of their own."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from types import EllipsisType
from typing import Any, TypeVar, overload

from pzlgrammar.puzzles import fields
from pzlgrammar.puzzles.base import Puzzle
from pzlgrammar.puzzles.origin import Origin
from pzlgrammar.words import count

Member = TypeVar("Member", bound=Puzzle, covariant=True)


class Collection(Sequence[Member]):
    """An immutable sequence of puzzles. Like a puzzle's, its equality ignores title and notes."""

    #: The file that its title and notes were read from.
    _origin: Origin | None = None

    def __init__(
        self,
        puzzles: Iterable[Member] = (),
        *,
        title: str | None = None,
        metadata: Mapping[str, str] | None = None,
    ) -> None:
        self._puzzles = tuple(puzzles)
        self._title = fields.title(title)
        self._metadata = fields.metadata(metadata)

    @property
    def title(self) -> str | None:
        return self._title

    @property
    def metadata(self) -> fields.Metadata:
        return self._metadata

    def replace(
        self,
        *,
        puzzles: Iterable[Member] | EllipsisType = ...,
        title: str | EllipsisType | None = ...,
        metadata: Mapping[str, str] | EllipsisType | None = ...,
    ) -> "Collection[Member]":
        """A copy with other puzzles, another title or other notes."""
        copy = Collection(
            self._puzzles if puzzles is ... else puzzles,
            title=self._title if title is ... else title,
            metadata=self._metadata if metadata is ... else metadata,
        )
        copy._origin = self._origin
        return copy

    @overload
    def __getitem__(self, index: int) -> Member: ...
    @overload
    def __getitem__(self, index: slice) -> "Collection[Member]": ...
    def __getitem__(self, index: int | slice) -> "Member | Collection[Member]":
        if isinstance(index, slice):
            return self.replace(puzzles=self._puzzles[index])
        return self._puzzles[index]

    def __iter__(self) -> Iterator[Member]:
        return iter(self._puzzles)

    def __len__(self) -> int:
        return len(self._puzzles)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Collection):
            return NotImplemented
        return self._puzzles == other._puzzles

    def __hash__(self) -> int:
        return hash(self._puzzles)

    def __repr__(self) -> str:
        title = "" if self._title is None else f" {self._title!r}"
        return f"<Collection{title} of {count(len(self), 'puzzle')}>"

    # pandas takes any sequence of objects but a list or a tuple for an array, and asks for these.
    ndim = 1

    @property
    def shape(self) -> tuple[int]:
        return (len(self),)

    def reshape(self, *shape: Any) -> Any:
        import numpy

        return numpy.fromiter(self._puzzles, object, len(self)).reshape(*shape)

    def _repr_svg_(self) -> str:
        from pzlgrammar.drawing.sheet import sheet

        return "".join(sheet(self._puzzles, self._title))
