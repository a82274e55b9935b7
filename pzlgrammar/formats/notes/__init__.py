"""The lines between the puzzles of a text file, and whose they are. Nothing here names a game.

A note finds its puzzle in three steps:

1. The notes between two puzzles make a gap. Only its last paragraph can be the next one's (`gaps`).
2. All gaps together show on which side of its puzzles the file puts each form of line (`habits`).
3. Each gap is then shared between its two puzzles, by those habits or by nearness (`sharing`).

A reader says which of its lines can be titles (`Titles`), and picks the title of those it is given.
"""

from pzlgrammar.formats.notes.lines import (
    BLANK,
    MOST_BLANKS,
    RULE,
    Kind,
    Note,
    Side,
    blanks,
    known_note,
    property_note,
    with_prose_restored,
)
from pzlgrammar.formats.notes.sharing import WARNINGS, NoteSharer, Preamble, Share
from pzlgrammar.formats.notes.sides import Titles
from pzlgrammar.formats.notes.titles import PLAIN_TITLES, title_and_notes

__all__ = [
    "BLANK", "MOST_BLANKS", "PLAIN_TITLES", "RULE", "WARNINGS", "Kind", "Note", "NoteSharer",
    "Preamble", "Share", "Side", "Titles", "blanks", "known_note", "property_note",
    "title_and_notes", "with_prose_restored",
]  # fmt: skip
