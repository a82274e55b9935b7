"""Turns the notes that belong to one level, or to the collection, into its fields."""

from pzlgrammar.engine import Heading
from pzlgrammar.formats.notes import BLANK, Kind, Note
from pzlgrammar.formats.sokoban.titles import candidates, number_in
from pzlgrammar.puzzles.fields import NO_METADATA, Metadata
from pzlgrammar.puzzles.sokoban import Solution


class Annotation:
    """A title and metadata, in the making."""

    def __init__(self, title: str | None = None) -> None:
        self.title = title
        self.pairs: list[tuple[str, str]] = []

    def add(self, notes: list[Note]) -> None:
        """Keep these notes. `Title:` lines among them replace the title."""
        titles = []
        for note in notes:
            if note.key == "title":
                titles.append(note.text)
            elif note.kind is Kind.PROPERTY:
                if note.text or note.key != "comment":
                    self.pairs.append((note.key, note.text))
            elif note is not BLANK:
                self.pairs.append(("comment", note.raw))
        if any(titles) or (titles and self.title is None):
            self.title = "\n".join(titles)

    @property
    def metadata(self) -> Metadata:
        return Metadata(self.pairs) if self.pairs else NO_METADATA


def heading(notes: list[Note]) -> Heading:
    """The collection's title and notes, of what stands above the first level."""
    notes = notes[next((i for i, note in enumerate(notes) if note is not BLANK), 0) :]
    named = {note.key: note.text for note in notes if note.kind is Kind.PROPERTY}
    own = Annotation(named.get("collection") or named.get("set"))
    opens_with_one_line = len(notes) == 1 or (len(notes) > 1 and notes[1] is BLANK)
    opens_with_a_name = opens_with_one_line and notes[0].kind in (Kind.TEXT, Kind.LABEL)
    if opens_with_a_name and own.title is None and "title" not in named:
        own.title, notes = notes[0].text, notes[1:]
    own.add(notes)
    return Heading(own.title, own.metadata)


def split_solutions(tail: list[Note]) -> tuple[list[Note], list[Solution]]:
    """Split what follows a board into the level's own notes and its solutions."""
    parts: list[list[Note]] = [[]]
    openings: list[tuple[str, str | None]] = []
    for note in tail:
        if note.kind is Kind.MOVES:
            openings.append((note.text, _take_title(parts[-1])))
            parts.append([])
        else:
            parts[-1].append(note)
    solutions = []
    for (moves, title), notes in zip(openings, parts[1:], strict=True):
        own = Annotation(title)
        own.add(notes)
        if title is not None and title != own.title:
            own.pairs.insert(0, ("label", title))
        solutions.append(Solution(moves, own.title, own.metadata))
    return parts[0], solutions


def level_annotation(above: list[Note], under: list[Note], level_number: int) -> Annotation:
    """A level's title and notes. A title that loses to a better one is kept as the note `label`."""
    titles = candidates(above, under)
    own = Annotation(titles[0].text if titles else None)
    own.add([note for note in above + under if not any(note is title for title in titles)])
    for title in titles:
        if title.text != own.title and number_in(title.text) != level_number:
            own.pairs.append(("label", title.text))
    return own


def _take_title(notes: list[Note]) -> str | None:
    """Remove the title line of the moves that follow these notes, if they end in one."""
    end = len(notes)
    while end and notes[end - 1] is BLANK:
        end -= 1
    if not end:
        return None
    note, touches = notes[end - 1], end == len(notes)
    stands_alone = notes[end - 2 : end - 1] == [BLANK]
    if note.kind is Kind.PROPERTY:  # such as "Solution:", or "Solution: 12 moves" on its own
        names_moves = not note.text or note.key.startswith(("sol", "save", "best"))
        is_title = touches and bool(note.raw) and names_moves
    else:
        is_title = touches or (stands_alone and note.kind is Kind.TEXT)
    if not is_title:
        return None
    del notes[end - 1 :]
    return note.raw.removesuffix(":") if note.kind is Kind.PROPERTY else note.text
