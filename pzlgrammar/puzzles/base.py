"""What all puzzles share."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, ClassVar, Literal, NamedTuple, NoReturn, Self, TypeVar

from pzlgrammar.puzzles import fields
from pzlgrammar.puzzles.grid import Position
from pzlgrammar.puzzles.origin import Origin

GameName = Literal["sudoku", "kakuro", "sumpuzzle", "sokoban", "scrabbler", "bridges", "shikaku"]


class Problem(NamedTuple):
    """A broken rule of the game. `cells` are `(row, column)` from 0."""

    code: str
    message: str
    cells: tuple[Position, ...] = ()


WRONG_SOLUTION = {"wrong-solution": "The solution breaks a rule of the game."}


def wrong_solution(what: str, cells: Iterable[Position]) -> Problem:
    return Problem("wrong-solution", f"in the solution, {what}", tuple(cells))


class Puzzle:
    """The base of the seven games: immutable, hashable and picklable."""

    kind: ClassVar[GameName]
    _compared: ClassVar[tuple[str, ...]]
    _not_compared: ClassVar[tuple[str, ...]] = ()
    #: The fields that a format may have no place for.
    _extras: ClassVar[tuple[str, ...]] = ("title",)
    #: The codes that `check()` can give, with their meanings.
    _rules: ClassVar[Mapping[str, str]]

    title: str | None = None
    metadata: fields.Metadata = fields.NO_METADATA
    line: int | None = None
    _origin: Origin | None = None

    def __init__(
        self, title: str | None, metadata: Mapping[str, str] | None, line: int | None, **own: Any
    ) -> None:
        vars(self).update(
            own,
            title=fields.title(title),
            metadata=fields.metadata(metadata),
            line=None if line is None else fields.integer("line", line, 1),
        )

    @property
    def source(self) -> str | None:
        """The name of the file that the puzzle was read from."""
        return self._origin.name if self._origin else None

    def check(self) -> list[Problem]:
        """List the rules of the game that the puzzle breaks. This does not solve it."""
        return [*self._problems(), *self._solution_problems()]

    def to_dict(self) -> dict[str, Any]:
        """The puzzle as plain lists and dicts, as the `json` format writes it."""
        heading = {"kind": self.kind, "title": self.title, "metadata": dict(self.metadata)}
        return heading | self._plain_fields()

    def replace(self, **changes: Any) -> Self:
        """A copy with some fields changed."""
        names = (*self._compared, *self._not_compared, "title", "metadata", "line")
        origin = self._origin
        if (source := changes.pop("source", self.source)) != self.source:
            origin = None if source is None else Origin.named(fields.text("source", source))
        copy = type(self)(**{name: getattr(self, name) for name in names} | changes)
        if origin:
            vars(copy)["_origin"] = origin
        return copy

    def _problems(self) -> Iterator[Problem]:
        raise NotImplementedError

    def _solution_problems(self) -> Iterator[Problem]:
        """These stand apart, since a wrong answer says nothing about which game this is."""
        return iter(())

    def _plain_fields(self) -> dict[str, Any]:
        raise NotImplementedError

    def _identity(self) -> tuple[Any, ...]:
        return (self.kind, *(getattr(self, name) for name in self._compared))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Puzzle):
            return NotImplemented
        return self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError(f"a {type(self).__name__} is immutable: use replace({name}=...)")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError(f"a {type(self).__name__} is immutable")

    def __repr__(self) -> str:
        values = ((name, getattr(self, name)) for name in ("title", *self._compared))
        shown = ", ".join(f"{name}={value!r}" for name, value in values if value is not None)
        return f"{type(self).__name__}({shown})"

    def __str__(self) -> str:
        from pzlgrammar.drawing.terminal import draw

        return draw(self)

    def _repr_svg_(self) -> str:
        from pzlgrammar.drawing.sheet import sheet

        return "".join(sheet([self]))


Game = TypeVar("Game", bound=Puzzle)


def trusted(game: type[Game], **own: Any) -> Game:
    """Build a puzzle from fields that a grammar has vouched for, skipping the constructor."""
    puzzle = object.__new__(game)
    vars(puzzle).update(own)
    return puzzle
