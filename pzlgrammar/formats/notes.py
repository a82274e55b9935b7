"""The lines that stand between the puzzles of a text file."""

from enum import Enum, auto
from typing import NamedTuple

# In a comment or a title, "Word: more" is a named note only if the word is one of these.
KNOWN_KEYS = frozenset(
    "title,author,authors,copyright,license,date,e-mail,email,url,web site,website,homepage,"
    "source,collection,set,description,comment,difficulty,rating".split(",")
)


class Kind(Enum):
    BLANK = auto()
    RULE = auto()
    TEXT = auto()  # a line of words
    LABEL = auto()  # a line after a comment marker
    NAME = auto()  # a line in quotes
    PROPERTY = auto()  # Key: value
    HEADER = auto()  # a note that says it is about the next puzzle
    MOVES = auto()


class Note(NamedTuple):
    kind: Kind
    text: str = ""
    key: str = "comment"
    #: The line as it stood, where it could be read in another way.
    raw: str = ""
    line: int = 0


BLANK = Note(Kind.BLANK)
RULE = Note(Kind.RULE)


def known_note(text: str) -> tuple[str, str] | None:
    key, colon, value = text.partition(":")
    key = key.strip().lower()
    return (key, value.strip()) if colon and key in KNOWN_KEYS else None


def property_note(line: str) -> Note:
    key, _, value = line.partition(":")
    return Note(Kind.PROPERTY, value.strip(), key.strip().lower(), line.strip())
