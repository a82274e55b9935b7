"""From events to what a caller sees: puzzles, raised errors and warnings."""

from collections.abc import Callable, Generator, Iterable, Iterator
from types import GeneratorType
from typing import Any, Self

from pzlgrammar.engine import Batch, Event, Heading, Places
from pzlgrammar.errors import ParseError, PuzzleWarning, warn
from pzlgrammar.puzzles import Puzzle
from pzlgrammar.puzzles.collection import Collection, Member
from pzlgrammar.puzzles.fields import NO_METADATA, Metadata
from pzlgrammar.puzzles.origin import Origin

OnError = Callable[[ParseError], object]
OnWarning = Callable[[PuzzleWarning], object]


class PuzzleIterator(Iterator[Member]):
    """Puzzles, read as they are asked for. `title` and `metadata` are set with the first one."""

    def __init__(
        self,
        events: Iterable[Event],
        on_error: OnError | None = None,
        on_warning: OnWarning | None = None,
        origin: Origin | None = None,
    ) -> None:
        self._origin = origin
        # The generator must not hold `self`, or a dropped iterator would keep its file open.
        self._headings = [Heading(None, NO_METADATA)]
        self._events = events
        self._puzzles = puzzles_of(events, on_error, on_warning or warn, self._headings)

    @property
    def title(self) -> str | None:
        return self._headings[-1].title

    @property
    def metadata(self) -> Metadata:
        return Metadata(self._headings[-1].metadata.items())

    def __next__(self) -> Member:
        puzzle: Member = next(self._puzzles)
        return puzzle

    def close(self) -> None:
        """Stop reading, and close the file if it was given as a path."""
        self._puzzles.close()
        _close(self._events)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


def all_of(events: Iterable[Event], on_warning: OnWarning | None = None) -> Collection[Any]:
    stream: PuzzleIterator[Puzzle] = PuzzleIterator(events, None, on_warning)
    puzzles = list(stream)
    return Collection(puzzles, title=stream.title, metadata=stream.metadata)


def puzzles_of(
    events: Iterable[Event],
    on_error: OnError | None = None,
    on_warning: OnWarning = warn,
    headings: list[Heading] | None = None,
) -> Generator[Any, None, None]:
    try:
        for event in events:
            if isinstance(event, Puzzle):
                yield event
            elif isinstance(event, Batch):
                yield from event.puzzles()
            elif isinstance(event, Heading):
                if headings is not None:
                    headings.append(event)
            elif isinstance(event, PuzzleWarning):
                on_warning(event)
            elif not isinstance(event, ParseError):
                pass
            elif on_error is None:
                raise event from None
            else:
                on_error(event)
    finally:
        _close(events)


def unbatched(events: Iterable[Event]) -> Iterator[Event]:
    for event in events:
        if isinstance(event, Batch):
            yield from event.puzzles()
        else:
            yield event


def with_places(events: Iterable[Event]) -> Iterator[tuple[Event, Places | None]]:
    """Each event by itself. A puzzle comes with the places that its reader gave for it."""
    places = None
    for event in unbatched(events):
        if isinstance(event, Places):
            places = event
            continue
        yield event, places
        if isinstance(event, Puzzle | ParseError):
            places = None


def _close(events: Iterable[Event]) -> None:
    if isinstance(events, GeneratorType):
        events.close()
