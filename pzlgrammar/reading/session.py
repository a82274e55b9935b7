"""One reading of one file, from its source to its events."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from lark import Token, Tree

from pzlgrammar import formats
from pzlgrammar.errors import ParseError, PuzzleError
from pzlgrammar.reading.attempt import Attempt
from pzlgrammar.reading.decoding import Readable, decoded, require_encoding
from pzlgrammar.reading.detection import detect
from pzlgrammar.reading.events import Event
from pzlgrammar.reading.source import Source
from pzlgrammar.reading.window import Options

File = str | os.PathLike[str] | Readable


class Session:
    """`events` tells all that the file holds. `attempt` is set once the format is known."""

    def __init__(self, source: Source, format: str | None, options: Options) -> None:
        self.source = source
        self.attempt: Attempt | None = None
        named = None if format is None else formats.readable(format)
        if named is None and source.name:
            named = formats.by_extension(source.name, readable=True)
        self.events = self._events(source, named, options)

    def line_text(self, line: int) -> str | None:
        """A line that was read lately, for quoting."""
        return self.attempt.window.line_text(line) if self.attempt else None

    def tree(self) -> Tree[Token]:
        """The parse tree, once every event has been read with `keep_trees`."""
        assert self.attempt is not None and self.attempt.window.trees is not None
        format, trees = self.attempt.format, self.attempt.window.trees
        if not format.grammars:
            raise PuzzleError(f"{format.name} has no grammar, and so no parse tree")
        return trees[0] if format.single else Tree("start", trees)

    def _events(
        self, source: Source, format: formats.Format | None, options: Options
    ) -> Iterator[Event]:
        try:
            self.attempt = (
                Attempt(format, source, source.blocks, options)
                if format
                else detect(source, options)
            )
        except ParseError as error:
            yield source.failure or error
            return
        for event in self.attempt.all_events():
            if source.warnings:
                warning = source.warnings.pop()
                warning.format = self.attempt.format.name
                yield warning
            yield event
        if source.failure and self.attempt.window.ended:
            source.failure.format = self.attempt.format.name
            yield source.failure


@contextmanager
def opened(file: File, encoding: str | None) -> Iterator[Source]:
    """The source for a path, which is opened and closed, or for a file, which is left open."""
    if encoding is not None:
        require_encoding(encoding)
    if isinstance(file, str | os.PathLike):
        if isinstance(file, str) and "\n" in file and not os.path.exists(file):
            raise FileNotFoundError("this looks like text, not a path: loads() reads text")
        with open(file, "rb") as stream:
            yield Source(decoded(stream, encoding), os.fsdecode(file))
    elif hasattr(file, "read"):
        name: Any = getattr(file, "name", None)
        yield Source(decoded(file, encoding), name if isinstance(name, str) and name else None)
    else:
        raise TypeError(f"expected a path or an open file, not {type(file).__name__}")
