"""Reading a file as one format. Detection starts several attempts and goes on with one."""

from collections.abc import Iterator
from itertools import chain, islice
from operator import eq

from pzlgrammar.errors import GrammarError, ParseError
from pzlgrammar.formats import Format
from pzlgrammar.parsing.faults import Fault
from pzlgrammar.puzzles.base import Puzzle
from pzlgrammar.reading.events import Batch, Event
from pzlgrammar.reading.source import Source
from pzlgrammar.reading.window import Options, Window

_SAMPLE = 16


class Attempt:
    def __init__(
        self, format: Format, source: Source, blocks: Iterator[str], options: Options
    ) -> None:
        self.format = format
        self.window = Window(source, blocks, format.name, options)
        self.puzzles: list[Puzzle] = []
        self.errors: list[ParseError] = []
        self._sampled: list[Event] = []
        self._is_complete = False
        self._events = self._read()

    @property
    def is_flawless(self) -> bool:
        return bool(self.puzzles) and not self.errors

    @property
    def is_mostly_read(self) -> bool:
        return len(self.puzzles) > len(self.errors)

    @property
    def needs_clean_check(self) -> bool:
        """A damaged sudoku must not load as bridges or shikaku. A backslash clue rules that out."""
        return self.format.is_digit_rectangle and "\\" not in self.window.text

    def agrees_with(self, other: "Attempt") -> bool:
        """Whether both samples are the same puzzles, as far as both were read."""
        if self._is_complete and other._is_complete:
            return self.puzzles == other.puzzles
        return all(map(eq, self.puzzles, other.puzzles))

    def sample(self) -> "Attempt":
        """Read the first few puzzles and errors. They are kept, not read twice."""
        for event in self._events:
            self._sampled.append(event)
            if isinstance(event, Puzzle):
                self.puzzles.append(event)
            elif isinstance(event, Batch):
                self.puzzles += islice(event.puzzles(), _SAMPLE)
            elif isinstance(event, ParseError):
                self.errors.append(event)
            if len(self._sampled) >= _SAMPLE or len(self.puzzles) >= _SAMPLE:
                return self
        self._is_complete = True
        return self

    def all_events(self) -> Iterator[Event]:
        return chain(self._sampled, self._events) if self._sampled else self._events

    def _read(self) -> Iterator[Event]:
        """A reader raises an error that it cannot go on from. Here that is the last event."""
        window, found = self.window, False
        try:
            if window.strict and not self.format.is_pzl:
                message = f"pzl does not load {self.format.name} files"
                fault = Fault("not-pzl", message, hint="convert the file to its game's pzl format")
                raise window.report(ParseError, fault, 1)
            for event in self.format.module.read(window):
                found = found or isinstance(event, (Puzzle, Batch, ParseError))
                yield event
        except ParseError as error:
            yield error
            return
        except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError) as error:
            edited = [name for name in self.format.grammars if name in window.grammars.edited]
            if not edited or isinstance(error, GrammarError):
                raise
            grammar = window.grammars[edited[0]]
            raise grammar.misfit(grammar.entry, error) from error
        if not found and not window.cut_short:
            name, source = self.format.name, window.source.name
            yield ParseError("the file holds no puzzle", code="empty", format=name, source=source)
