"""Saving onto a file that the puzzles were read from. `dump` and `convert` both come here.

Something can be lost in reading, so the old file is read again. Something can be lost in writing,
so the new text is read back. Only then does it replace the file.
"""

import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from typing import IO

from pzlgrammar.api.files import replace_file
from pzlgrammar.api.losses import NO_HEADING, Account, Loss, lack_in_notes
from pzlgrammar.api.original import Original
from pzlgrammar.api.session import Session
from pzlgrammar.api.stream import OnWarning, PuzzleIterator
from pzlgrammar.api.target import Target
from pzlgrammar.engine import Export, Heading, Omission, Options, Source
from pzlgrammar.engine.spool import Spool
from pzlgrammar.errors import ParseError, WriteError
from pzlgrammar.puzzles import Puzzle
from pzlgrammar.puzzles.origin import Origin

_BLOCK = 1 << 16
_ANOTHER_FORMAT = "write to another file, or name a format or a layout that holds it, such as json"


class Traced:
    """Puzzles to be written to a path. `origin` is set if any of them was read from there."""

    def __init__(self, subject: Puzzle | Iterable[Puzzle], path: str) -> None:
        self._subject = [subject] if isinstance(subject, Puzzle) else subject
        self._heading: Heading | None = None
        self._seen: set[Origin | None] = set()
        self._heading_origin: Origin | None = getattr(self._subject, "_origin", None)
        self._puzzles: Iterable[Puzzle] = self._subject
        self.origin = self._among([self._heading_origin], path)
        self._is_the_files_heading = self.origin is not None
        if isinstance(self._subject, Sequence):
            self._seen.update(getattr(puzzle, "_origin", None) for puzzle in self._subject)
        elif self.origin or not isinstance(self._subject, PuzzleIterator):
            self._puzzles = Spool(map(self._see, self._subject))
        self.origin = self.origin or self._among(self._seen, path)

    def __iter__(self) -> Iterator[Puzzle]:
        return iter(self._puzzles)

    @property
    def title(self) -> str | None:
        return self.heading.title

    @property
    def metadata(self) -> Mapping[str, str]:
        return self.heading.metadata

    @property
    def heading(self) -> Heading:
        """A stream knows its own only once it has given a puzzle."""
        title = getattr(self._subject, "title", None)
        return self._heading or Heading(title, getattr(self._subject, "metadata", NO_HEADING[1]))

    def keep_heading_of(self, original: Original) -> Loss | None:
        """Only a collection can change the file's title and notes. A plain list leaves them."""
        if not any(self.heading) and not self._is_the_files_heading:
            self._heading = original.heading
        is_from_elsewhere = self._heading_origin and not self._is_the_files_heading
        if is_from_elsewhere and (lack := lack_in_notes(original.heading, self.heading)):
            advice = "to keep it, pass a plain list of the puzzles"
            return Loss(f"{lack} of the collection would give way to another file's", advice)
        return None

    def _see(self, puzzle: Puzzle) -> Puzzle:
        self._seen.add(getattr(puzzle, "_origin", None))
        return puzzle

    @staticmethod
    def _among(origins: Iterable[Origin | None], path: str) -> Origin | None:
        """If the file was read in several ways, one that loses more comes first."""
        own = (origin for origin in origins if origin and origin.is_the_file(path))
        return min(own, key=lambda way: (not way.strict, bool(way.encoding)), default=None)


def save(puzzles: Traced, original: Original, wanted: Target, on_warning: OnWarning) -> None:
    if loss := original.loss or puzzles.keep_heading_of(original):
        raise refusal(original.path, loss)
    for target in _targets(wanted, original):
        try:
            export = target.export(puzzles)
            with drafted(export.text()) as draft:
                if not (lost := _lost_in_writing(puzzles, draft, export, target, original)):
                    if export.warning:
                        on_warning(export.warning)
                    replace_file(original.path, _marked(draft, original.origin.encoding))
                    return
        except WriteError as error:
            lost = str(error)
    raise refusal(original.path, Loss(lost or "", _ANOTHER_FORMAT))


def refusal(path: str, loss: Loss) -> WriteError:
    return WriteError(f"refusing to overwrite {path}: {loss.what}; {loss.advice}")


@contextmanager
def drafted(pieces: Iterable[str]) -> Iterator[IO[str]]:
    """A text in a nameless file, where it can be read before it replaces another."""
    with tempfile.TemporaryFile("w+", encoding="utf-8", newline="") as draft:
        draft.writelines(pieces)
        yield draft


def pieces_of(draft: IO[str]) -> Iterator[str]:
    draft.seek(0)
    return iter(partial(draft.read, _BLOCK), "")


def _targets(wanted: Target, original: Original) -> list[Target]:
    if wanted.format or wanted.notation or not original.targets:
        return [wanted]
    if wanted.layout:
        return [original.targets[0]._replace(layout=wanted.layout)]
    return original.targets


def _lost_in_writing(
    puzzles: Traced, draft: IO[str], export: Export, target: Target, original: Original
) -> str | None:
    if not export.format.read:
        return f"{export.format.name} cannot be read back"
    if export.loses_something and export.warning:
        return export.warning.message
    if not (first := next(iter(puzzles), None)):
        return None
    # What its content does not show, such as the game of an unsound grid, can be named in reading.
    names = [first.kind] if target.notation else [original.origin.format, export.format.name]
    is_strict = original.origin.strict and target in original.targets
    for name in names:
        draft.seek(0)
        game = first.kind if name == "grid" else None
        options = Options(original.grammars, is_strict, game=game)
        account = Account(
            Session(Source.of_file(draft, original.path), name, options, target.notation).events
        )
        lack = account.lack_of(puzzles, puzzles.heading)
        if not isinstance(account.trouble, ParseError):
            break
    if lack:
        return f"{lack} would not be read back from {export.format.name} as it is"
    if account.loss and not isinstance(account.trouble, Omission):
        return f"in the new text, {account.loss.what}"
    return None


def _marked(draft: IO[str], encoding: str | None) -> Iterator[str]:
    """With a byte-order mark, UTF-8 is read rightly by one who goes on naming the old encoding."""
    if encoding and any(p.encode().decode(encoding, "replace") != p for p in pieces_of(draft)):
        yield "\ufeff"
    yield from pieces_of(draft)
