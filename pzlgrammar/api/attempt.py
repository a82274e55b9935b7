"""Reading a file as one format. Detection starts several attempts and goes on with one."""

import traceback
from collections.abc import Iterator
from functools import cached_property
from itertools import chain, islice
from operator import eq

from pzlgrammar.api import table
from pzlgrammar.engine import Batch, Event, Fault, Format, Options, Source, Window
from pzlgrammar.engine.compiling import format_method
from pzlgrammar.engine.hidden_data import with_hidden_data
from pzlgrammar.engine.note_limit import OnlyNotes
from pzlgrammar.errors import GrammarError, ParseError
from pzlgrammar.formats.symbols import Symbols
from pzlgrammar.puzzles import Puzzle, Sudoku

_SAMPLE = 16  # puzzles and errors


class Attempt:
    """`puzzles` and `errors` are those of the sample, which is the start of the file."""

    def __init__(self, format: Format, source: Source, options: Options) -> None:
        self.format = format
        self.window = Window(source, format, options)
        self.puzzles: list[Puzzle] = []
        self.errors: list[ParseError] = []
        #: The error after which the rest of the file could not be read, once it has been met.
        self.fatal_error: ParseError | None = None
        #: Whether an impatient reading met too many notes, and so cannot go on.
        self.has_given_up = False
        self._sampled: list[Event] = []
        self._is_complete = False
        self._events = self._read()

    @property
    def has_no_errors(self) -> bool:
        """Whether the sample is all puzzles, though they may break their game's rules."""
        return bool(self.puzzles) and not self.errors

    @property
    def is_mostly_read(self) -> bool:
        return len(self.puzzles) > len(self.errors)

    @cached_property
    def soundness(self) -> float:
        """The share of the sample that is puzzles with a clean `check()`."""
        sound = sum(next(puzzle._problems(), None) is None for puzzle in self.puzzles)
        return sound / (len(self.puzzles) + len(self.errors) or 1)

    @property
    def is_sound(self) -> bool:
        return self.soundness == 1

    @property
    def needs_clean_check(self) -> bool:
        """Whether the format reads so many texts like this one that only soundness is evidence."""
        return bool((needs := self.format.needs_clean_check) and needs(self.window.text))

    def agrees_with(self, other: "Attempt") -> bool:
        """Whether both samples are the same puzzles, as far as both were read."""
        if self._is_complete and other._is_complete:
            return self.puzzles == other.puzzles
        return all(map(eq, self.puzzles, other.puzzles))

    def splits_a_solution_off(self, other: "Attempt") -> bool:
        """Whether this reads as a puzzle what the other reads as a solution."""
        solutions = {p.solution for p in other.puzzles if isinstance(p, Sudoku)}
        return any(p.givens in solutions for p in self.puzzles if isinstance(p, Sudoku))

    def sample(self, *, until_a_puzzle: bool = False) -> "Attempt":
        """Read the first few puzzles and errors. They are kept, not read twice."""
        while (room := _SAMPLE - len(self.puzzles) - len(self.errors)) > 0:
            if until_a_puzzle and self.puzzles:
                break
            if (event := next(self._events, None)) is None:
                self._is_complete = not self.has_given_up
                break
            self._sampled.append(event)
            if isinstance(event, Puzzle):
                self.puzzles.append(event)
            elif isinstance(event, Batch):
                self.puzzles += islice(event.puzzles(), room)
            elif isinstance(event, ParseError):
                self.errors.append(event)
        return self

    def all_events(self) -> Iterator[Event]:
        self.window.is_impatient = False
        return chain(self._sampled, self._events)

    def _read(self) -> Iterator[Event]:
        """A reader raises an error that it cannot go on from. Here that is the last event."""
        window, has_found_something = self.window, False
        try:
            for event in self._events_of_the_reader():
                if isinstance(event, Puzzle):
                    event = self._accepted(event)
                elif isinstance(event, Batch):
                    event = event._replace(origin=window.origin)
                has_found_something |= isinstance(event, (Puzzle, Batch, ParseError))
                if window.notices:
                    yield window.notices.pop()
                yield event
        except ParseError as error:
            self.fatal_error = error
            yield error
        except OnlyNotes:
            self.has_given_up = True
        except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError) as error:
            self._blame_an_edited_grammar(error)
            raise
        else:
            if not has_found_something and not self._may_be_empty:
                name, source = self.format.name, window.source.name
                message = "the file holds no puzzle"
                yield ParseError(message, code="empty", format=name, source=source)

    def _accepted(self, puzzle: Puzzle) -> Event:
        window = self.window
        if window.game and puzzle.kind != window.game:
            return window.error(Fault.other_game(puzzle.kind, window.game), puzzle.line or 1)
        if window.origin:
            vars(puzzle)["_origin"] = window.origin
        return puzzle

    @property
    def _may_be_empty(self) -> bool:
        """A file of no puzzles can be written, and only its name then shows what it is."""
        named = table.by_extension(self.window.source.name or "")
        return self.format.may_be_empty and named is self.format

    def _events_of_the_reader(self) -> Iterator[Event]:
        window, format = self.window, self.format
        assert format.read is not None
        if window.strict and not format.is_pzl:
            message = f"pzl does not load {format.name} files"
            hint = "convert the file to its game's pzl format"
            raise window.error(Fault("not-pzl", message, hint=hint), 1)
        if not format.hidden_data:
            return format.read(window)
        return with_hidden_data(format.read(window), window, format.hidden_data, self._is_a_comment)

    def _is_a_comment(self, line: str) -> bool:
        return Symbols.of(self.window.grammars).is_a_comment(line)

    def _blame_an_edited_grammar(self, error: Exception) -> None:
        """If a grammar of this format was edited, its tree is likely what tripped the Python."""
        grammars, transformers = self.window.grammars, self.format.transformers
        edited = [name for name in transformers if grammars.is_changed(name)]
        if edited and not isinstance(error, GrammarError):
            grammar = transformers[edited[0]].of(grammars).grammar
            method = format_method(list(traceback.walk_tb(error.__traceback__))[::-1])
            raise grammar.misfit(grammar.start_rule, repr(error), *method) from error
