"""One reading of one file, from its source to its events."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from lark import Token, Tree

from pzlgrammar.api import table
from pzlgrammar.api.attempt import Attempt
from pzlgrammar.api.detection import Detection
from pzlgrammar.engine import Event, Format, Grammars
from pzlgrammar.engine.source import Readable, Source
from pzlgrammar.engine.window import Options, Parsed
from pzlgrammar.errors import ParseError, PuzzleError
from pzlgrammar.formats.notation import declared

Path = str | os.PathLike[str]
File = Path | Readable
#: A user's grammar: its name, and the grammars that it is among.
Notation = tuple[str, Grammars]


class Session:
    """`events` tells all that the file holds. `attempt` is set once the format is known."""

    def __init__(
        self, source: Source, format: str | None, options: Options, notation: Notation | None = None
    ) -> None:
        self.source = source
        self.attempt: Attempt | None = None
        named = None if format is None else table.readable(format)
        if named is None and source.name:
            named = table.by_extension(source.name, readable=True)
        if notation:
            named = declared(named, *notation)
        elif named and named.is_pzl and not options.strict:
            options = options._replace(game=named.name)
        options = options._replace(read_inner=partial(_inner_events, options.grammars))
        self.events = self._events(source, named, options)

    @property
    def parsed(self) -> list[Parsed]:
        """The tree of each record that has been read with `keep_trees`."""
        return (self.attempt and self.attempt.window.trees) or []

    def tree(self) -> Tree[Token]:
        assert self.attempt is not None
        if not self.parsed:
            raise PuzzleError(f"{self.attempt.format.name} has no grammar, and so no parse tree")
        trees = [record.tree for record in self.parsed]
        return trees[0] if trees[0].data == "start" else Tree("start", list(trees))

    def _events(self, source: Source, format: Format | None, options: Options) -> Iterator[Event]:
        try:
            if format is None:
                self.attempt = Detection(source, options).any_game()
            elif options.game:
                self.attempt = Detection(source, options).one_game(format)
            else:
                self.attempt = Attempt(format, source, options)
        except ParseError as error:
            yield error
            return
        source.settle()
        yield from self.attempt.all_events()


def _inner_events(grammars: Grammars, text: str, game: str | None) -> Iterator[Event]:
    return Session(Source.of_text(text), game, Options(grammars)).events


def notation_in(path: Path | None) -> Notation | None:
    if path is None:
        return None
    if "\n" in (path := os.fspath(path)) and not os.path.exists(path):
        raise FileNotFoundError("this looks like a grammar, but a notation is the path of one")
    return os.path.basename(path), Grammars.from_file(path)


@contextmanager
def opened(file: File, encoding: str | None) -> Iterator[Source]:
    """The source for a path, which is opened and closed, or for a file, which is left open."""
    if isinstance(file, str | os.PathLike):
        if isinstance(file, str) and "\n" in file and not os.path.exists(file):
            raise FileNotFoundError("this looks like text, not a path: loads() reads text")
        with open(file, "rb") as stream:
            yield Source.of_file(stream, os.fsdecode(file), encoding)
    elif hasattr(file, "read"):
        name: Any = getattr(file, "name", None)
        yield Source.of_file(file, name if isinstance(name, str) and name else None, encoding)
    else:
        raise TypeError(f"expected a path or an open file, not {type(file).__name__}")
