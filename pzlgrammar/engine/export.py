"""One writing of some puzzles in one format."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from itertools import chain, islice
from typing import cast

from pzlgrammar import limits
from pzlgrammar.engine.format import Format
from pzlgrammar.errors import PuzzleWarning, WriteError
from pzlgrammar.puzzles.base import Game, Puzzle
from pzlgrammar.words import listed

_MOST_KEYS_NAMED = 6
# Control characters, and what is no character at all. No text format has an escape for these.
_UNWRITABLE = "[\0-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]"


class Export:
    """What a format's `write` is given. It notes here whatever it cannot keep."""

    def __init__(
        self,
        subject: Puzzle | Iterable[Puzzle],
        format: Format | None,
        layout: str | None,
        formats: Mapping[str, Format],
        adapt: Callable[[Format], Format] = lambda format: format,
    ) -> None:
        """`adapt` is for a notation, whose format is made from that of the puzzles' game."""
        self._formats = formats
        is_one = isinstance(subject, Puzzle)
        rest = map(_puzzle, [subject] if isinstance(subject, Puzzle | Mapping) else subject)
        first = list(islice(rest, 2))
        if not first and not (format and format.may_be_empty):
            raise WriteError("there is no puzzle to write")
        self.format = adapt(format or formats[first[0].kind])
        self.layout = layout
        #: That of the file which is written. It stands in for a layout that is not named.
        self.extension = ""
        self.several = len(first) > 1
        self._first_game = first[0].kind if first else None
        # A stream knows its title only now that it has given a puzzle.
        self.title: str | None = None if is_one else getattr(subject, "title", None)
        self.metadata: Mapping[str, str] = {} if is_one else getattr(subject, "metadata", {})
        self._left_out: dict[str, None] = {}
        self._keys_left_out: dict[str, None] = {}
        self._remarks: dict[str, None] = {}
        self._vet(first)
        self.puzzles: Iterator[Puzzle] = map(self._of_the_right_game, chain(first, rest))

    @property
    def chosen_layout(self) -> str | None:
        return self.layout or self.format.extensions.get(self.extension)

    def text(self) -> Iterator[str]:
        """What would be past the limits of reading is refused."""
        assert self.format.write is not None
        for piece in self.format.write(self):
            if len(piece) > limits.NOTE_LINES and self.format.read:
                longest = 0 if self.format.is_free_form else max(map(len, piece.split("\n")))
                is_long = len(piece) > limits.PUZZLE_TEXT or piece.count("\n") > limits.NOTE_LINES
                if is_long or longest > limits.LINE:
                    raise WriteError("a title, note or solution is too long to be read back")
            yield piece

    def each(self, game: type[Game]) -> Iterator[Game]:
        """The puzzles, for a format that holds one game."""
        return cast(Iterator[Game], self.puzzles)

    def only(self, game: type[Game], *kept: str) -> Game:
        """The puzzle, for a format that holds one. Of its extras, only the named are kept."""
        puzzle = next(self.each(game))
        self.keep(puzzle, *kept)
        self.keep_heading()
        return puzzle

    def keep(self, puzzle: Puzzle, *kept: str, keys: Collection[str] = ()) -> None:
        """Note everything of a puzzle as left out, but for the named fields and metadata keys."""
        own = vars(puzzle)
        for name in puzzle._extras:
            if own.get(name) and name not in kept:
                self.leave_out(f"the {name}")
        if puzzle.metadata:
            self.leave_out_keys(key for key in puzzle.metadata if key not in keys)

    def keep_heading(self, *, title: bool = False, keys: Collection[str] = ()) -> None:
        if self.title and not title:
            self.leave_out("the collection's title")
        if any(key not in keys for key in self.metadata):
            self.leave_out("the collection's metadata")

    def leave_out(self, what: str) -> None:
        self._left_out[what] = None

    def leave_out_keys(self, keys: Iterable[str]) -> None:
        for key in keys:
            if len(self._keys_left_out) <= _MOST_KEYS_NAMED:
                self._keys_left_out[key] = None

    def remark(self, text: str) -> None:
        self._remarks[text] = None

    def writable(self, text: str) -> str:
        """A title or a note without the characters that a text file cannot carry."""
        if text.isprintable() or not re.search(_UNWRITABLE, text):
            return text
        self.leave_out("the control characters in titles and notes")
        return re.sub(_UNWRITABLE, " ", text.replace("\r\n", "\n"))

    def on_one_line(self, title: str) -> str:
        if "\n" in (title := self.writable(title)):
            self.leave_out("the line breaks in titles")
        return title.replace("\n", " ")

    @property
    def loses_something(self) -> bool:
        return bool(self._left_out or self._keys_left_out)

    @property
    def warning(self) -> PuzzleWarning | None:
        """The one warning that names all that was left out."""
        things, keys = list(self._left_out), list(self._keys_left_out)
        if keys:
            keys[_MOST_KEYS_NAMED:] = ["..."] if len(keys) > _MOST_KEYS_NAMED else []
            things.append(f"the metadata ({', '.join(keys)})")
        layout = self.chosen_layout
        name = self.format.name + (f" in the {layout} layout" if layout else "")
        parts = [f"{name} leaves out {listed(things)}"] if things else []
        if not (parts := [*parts, *self._remarks]):
            return None
        return PuzzleWarning("; ".join(parts), code="left-out", line=0, format=self.format.name)

    def _vet(self, first: list[Puzzle]) -> None:
        format = self.format
        if not format.write:
            raise WriteError(f"{format.name} can be read, but not written")
        format.require_layout(self.layout)
        for puzzle in first:
            self._of_the_right_game(puzzle)
        if format.single and self.several:
            raise WriteError(
                f"a {format.name} file holds one puzzle, and there are several; "
                "pick one with --index"
            )

    def _of_the_right_game(self, puzzle: Puzzle) -> Puzzle:
        if puzzle.kind in self.format.games:
            return puzzle
        able = [f.name for f in self._formats.values() if f.write and puzzle.kind in f.games]
        advice = "pick one puzzle with --index, or write json"
        is_a_mix = self._first_game in self.format.games
        raise WriteError(
            f"the {self.format.name} format cannot hold {puzzle.kind}; "
            + (advice if is_a_mix else f"choose {listed(able, 'or')}")
        )


def _puzzle(item: object) -> Puzzle:
    if not isinstance(item, Puzzle):
        raise TypeError(f"expected a puzzle, not {type(item).__name__}")
    return item
