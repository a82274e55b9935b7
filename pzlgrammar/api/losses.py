"""What a reading lacks, of the puzzles and notes that it should give."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import zip_longest
from typing import NamedTuple

from pzlgrammar.api.stream import unbatched
from pzlgrammar.engine import Event, Heading, Omission
from pzlgrammar.errors import Diagnostic, ParseError
from pzlgrammar.puzzles import Puzzle
from pzlgrammar.puzzles.fields import NO_METADATA
from pzlgrammar.words import quoted

NO_HEADING = Heading(None, NO_METADATA)
# After these warnings, all that the text says is in its puzzles, and in the right ones.
_HARMLESS_WARNINGS = ("hidden-data", "stated-size")


class Loss(NamedTuple):
    what: str
    advice: str = "write to another file"


class Account:
    """Goes through a reading's puzzles, and keeps its heading and the first thing that it loses."""

    def __init__(self, events: Iterable[Event]) -> None:
        self.heading = NO_HEADING
        self.trouble: Diagnostic | Omission | None = None
        self._events = events

    def puzzles(self) -> Iterator[Puzzle]:
        for event in unbatched(self._events):
            if isinstance(event, Puzzle):
                yield event
            elif isinstance(event, Heading):
                self.heading = event
            elif isinstance(event, Diagnostic | Omission) and not _is_harmless(event):
                self.trouble = self.trouble or event

    @property
    def loss(self) -> Loss | None:
        """What the file has that its puzzles do not."""
        trouble = self.trouble
        if trouble is None:
            return None
        if isinstance(trouble, Omission):
            return Loss(f"{trouble.what} would be lost")
        if isinstance(trouble, ParseError):
            what = f"line {trouble.line} cannot be read, and would be lost ({trouble.message})"
            return Loss(what, "mend that line, or write to another file")
        if trouble.code == "guessed-encoding":
            what = f"line {trouble.line} is not UTF-8, and a guessed encoding could garble it"
            return Loss(what, "name the encoding when you read it, such as cp1252 or cp1251")
        return Loss(f"line {trouble.line} is read with a warning ({trouble.message})")

    def lack_of(self, puzzles: Iterable[Puzzle], heading: Heading) -> str | None:
        """The first of these things that the reading lacks. It may give more, such as an id."""
        for number, (wanted, found) in enumerate(zip_longest(puzzles, self.puzzles()), 1):
            if wanted != found:
                return f"puzzle {number}"
            for name in wanted._not_compared:
                if getattr(wanted, name) != getattr(found, name):
                    return f"the {name} of puzzle {number}"
            if lack := lack_in_notes(wanted, found):
                return f"{lack} of puzzle {number}"
        lack = lack_in_notes(heading, self.heading)
        return lack and f"{lack} of the collection"


def _is_harmless(event: Diagnostic | Omission) -> bool:
    if isinstance(event, ParseError):
        return event.code == "empty"
    return isinstance(event, Diagnostic) and event.code in _HARMLESS_WARNINGS


def lack_in_notes(wanted: Puzzle | Heading, found: Puzzle | Heading) -> str | None:
    if wanted.title and wanted.title != found.title:
        return "the title"
    notes: Mapping[str, str] = wanted.metadata
    lacking = (key for key, text in notes.items() if text and found.metadata.get(key) != text)
    return next((f"the note {quoted(key)}" for key in lacking), None)
