"""The kinds of line that stand between puzzles."""

import re
from enum import Enum, auto
from typing import NamedTuple

# In a comment or a title, "Word: more" is a named note only if the word is one of these.
_KNOWN_KEYS = frozenset(
    "title,author,authors,copyright,license,date,e-mail,email,url,web site,website,homepage,"
    "source,collection,set,description,comment,difficulty,rating".split(",")
)
#: So many blank lines are enough to tell which puzzle a note is nearer to.
MOST_BLANKS = 3


class Kind(Enum):
    BLANK = auto()
    RULE = auto()
    TEXT = auto()  # a line of words
    PROSE = auto()  # a line of words that can be no title
    LABEL = auto()  # a line after a comment marker
    NAME = auto()  # a line in quotes
    PROPERTY = auto()  # Key: value
    MOVES = auto()


class Side(Enum):
    """Where a note stands, seen from the puzzle that it is about."""

    ABOVE = auto()
    UNDER = auto()


#: What a file has a habit for: a key such as "author", or a kind of line that has no key.
Form = str | Kind


class Note(NamedTuple):
    kind: Kind
    text: str = ""
    key: str = "comment"
    #: The line as it stood, where it could be read in another way.
    raw: str = ""
    line: int = 0
    #: Set where the line's syntax tells, as it does for a name in quotes.
    side: Side | None = None

    @property
    def form(self) -> Form:
        return self.key if self.kind is Kind.PROPERTY or self.key != "comment" else self.kind


BLANK = Note(Kind.BLANK)
RULE = Note(Kind.RULE)


def blanks(text: str) -> list[Note]:
    """The notes for a stretch of blank lines."""
    return [BLANK] * min(text.count("\n"), MOST_BLANKS)


def known_note(text: str) -> tuple[str, str] | None:
    key, colon, value = text.partition(":")
    key = key.strip().lower()
    return (key, value.strip()) if colon and key in _KNOWN_KEYS else None


def property_note(line: str, lead: str) -> Note:
    """`lead` is the line's key, with the colon or whatever else ends it."""
    key, value = re.sub(r"[^\w\s]$", "", lead), line.strip().removeprefix(lead)
    return Note(Kind.PROPERTY, value.strip(), key.strip().lower(), line.strip())


def with_prose_restored(notes: list[Note]) -> list[Note]:
    """A sentence can wrap so that a line looks like a key, as in "be fetched from: the archive"."""
    restored = list(notes)
    for index, note in enumerate(notes):
        if note.kind is Kind.PROPERTY and " " in note.key and note.raw[:1].islower():
            neighbours = [*restored[max(0, index - 1) : index], *notes[index + 1 : index + 2]]
            if any(other.kind is Kind.TEXT for other in neighbours):
                restored[index] = Note(Kind.TEXT, note.raw, raw=note.raw, line=note.line)
    return restored
