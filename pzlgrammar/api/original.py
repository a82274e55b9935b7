"""A file that is about to be replaced, read once more to see what it holds."""

from collections.abc import Iterator
from contextlib import contextmanager

from pzlgrammar.api import table
from pzlgrammar.api.losses import Account, Loss
from pzlgrammar.api.session import Session, notation_of, opened
from pzlgrammar.api.target import Target
from pzlgrammar.engine import INSTALLED, Grammars, Options
from pzlgrammar.puzzles import Puzzle
from pzlgrammar.puzzles.origin import Origin

_SAMPLE = 4096  # characters


class Original:
    """`origin` says how it was read. `loss` is what that reading passes over."""

    def __init__(self, path: str, origin: Origin, grammars: Grammars = INSTALLED) -> None:
        self.path, self.origin, self.grammars = path, origin, grammars
        self.puzzles = 0
        #: The ways of writing that are most like the file, from the nearest on.
        self.targets: list[Target] = []
        with self._session(strict=False) as session:
            account = Account(session.events)
            for puzzle in account.puzzles():
                self.targets = self.targets or self._targets_like(puzzle, session)
                self.puzzles += 1
        self.heading, self.loss = account.heading, account.loss
        if origin.strict:
            self.loss = self.loss or self._lost_in_strict_mode()

    def again(self) -> Iterator[Puzzle]:
        with self._session(strict=False) as session:
            yield from Account(session.events).puzzles()

    @contextmanager
    def _session(self, *, strict: bool) -> Iterator[Session]:
        with opened(self.path, self.origin.encoding) as source:
            options = Options(self.grammars, strict)
            yield Session(source, self.origin.format, options, notation_of(self.origin))

    def _targets_like(self, first: Puzzle, session: Session) -> list[Target]:
        if notation := notation_of(self.origin):
            return [Target(notation=notation)]
        assert session.attempt is not None
        format, window = session.attempt.format, session.attempt.window
        start, extension = window.start_of(first.line) or 0, table.extension(self.path)
        text, implied = window.text[start : start + _SAMPLE], format.extensions.get(extension)
        layouts = format.layouts_like(first, text, implied)
        return [Target(format.name, layout, None, extension) for layout in layouts]

    def _lost_in_strict_mode(self) -> Loss | None:
        with self._session(strict=True) as session:
            lack = Account(session.events).lack_of(self.again(), self.heading)
        return Loss(f"strict mode passes over {lack}", "read it without that") if lack else None
