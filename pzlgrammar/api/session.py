"""One reading of one file, from its source to its events."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any, Literal, Protocol, cast

from lark import Token, Tree

from pzlgrammar.api import detection, named_game, table
from pzlgrammar.api.attempt import Attempt
from pzlgrammar.engine import Event, Format, Grammars
from pzlgrammar.engine.source import Readable, Source
from pzlgrammar.engine.window import Options, Parsed
from pzlgrammar.errors import ParseError, PuzzleError
from pzlgrammar.formats.notation import declared, game_of
from pzlgrammar.formats.standard.names import CELLS
from pzlgrammar.puzzles.origin import Origin

Path = str | os.PathLike[str]


class Openable(Protocol):
    """Such as a `zipfile.Path`, or a package's resource."""

    def open(self, mode: Literal["rb"], /) -> Any: ...


File = Path | Readable | Openable
#: A user's grammar: its name, and the grammars that it is among.
Notation = tuple[str, Grammars]

DRAFT_HINT = "for a file in another layout, draft a notation:"
# These errors would be the same in any format.
_ABOUT_NO_FORMAT = ("binary", "encoding", "compression", "limit")


class Session:
    """`events` tells all that the file holds. `attempt` is set once the format is known."""

    def __init__(
        self, source: Source, format: str | None, options: Options, notation: Notation | None = None
    ) -> None:
        self.source = source
        self.attempt: Attempt | None = None
        self._named = None if format is None else table.readable(format)
        self._by_extension = None
        if format is None and source.name:
            self._by_extension = table.by_extension(source.name, readable=True)
        self._notation: Format | None = None
        if notation:
            game = game_of(*notation, format, getattr(self._by_extension, "name", None))
            self._notation = declared(table.named(game), *notation)
        inner_options = Options(options.grammars, learnt={})
        self.origin: Origin | None = None
        if source.name:
            origin = origin_of(source.name, format, options.strict, notation)
            self.origin = origin._replace(encoding=source.own_encoding or source.encoding)
        self._options = options._replace(
            read_inner=partial(_inner_events, inner_options), origin=self.origin
        )
        self.events = self._events()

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

    def _events(self) -> Iterator[Event]:
        try:
            self.attempt = attempt = self._chosen()
        except ParseError as error:
            if error.code == "unknown-format":
                _add_hint(error, self._draft_hint())
            yield error
            return
        self.source.stop_keeping()
        if not (self._notation or self._options.strict):
            self._say_what_was_assumed(attempt.sample(until_a_puzzle=True))
        yield from attempt.all_events()

    def _chosen(self) -> Attempt:
        if self._notation:
            return Attempt(self._notation, self.source, self._options)
        if self._named:
            return self._read_as(self._named)
        if not self._by_extension:
            return detection.detect(self.source, self._options)
        attempt = self._read_as(self._by_extension).sample(until_a_puzzle=True)
        if attempt.puzzles:
            return attempt
        # An extension whose format reads no puzzle gives way to the content.
        with suppress(ParseError):
            detected = detection.detect(self.source, self._options).sample(until_a_puzzle=True)
            if detected.puzzles:
                return detected
        return attempt

    def _read_as(self, format: Format) -> Attempt:
        if format.is_pzl and not self._options.strict:
            return named_game.detect(format, self.source, self._options._replace(game=format.name))
        return Attempt(format, self.source, self._options)

    def _say_what_was_assumed(self, attempt: Attempt) -> None:
        if not attempt.errors or (error := attempt.errors[0]).code in _ABOUT_NO_FORMAT:
            return
        assumed = f"this was read as {attempt.format.name}"
        if not attempt.puzzles or attempt.format is not self._named:
            _add_hint(error, assumed)
        if not attempt.puzzles:
            _add_hint(error, self._draft_hint())

    def _draft_hint(self) -> str:
        """Only the caller knows the game. What detection took the file for was a guess."""
        import shlex

        format = self._named or self._by_extension
        games = format.games if format else tuple(CELLS)
        if CELLS.keys().isdisjoint(games):
            return ""
        file = {None: "FILE", "<stdin>": "-"}.get(self.source.name, self.source.name) or ""
        game = "GAME" if games[1:] else games[0]
        return f"{DRAFT_HINT} pzlgrammar draft {shlex.quote(file)} -f {game}"


def origin_of(file: str, format: str | None, strict: bool, notation: Notation | None) -> Origin:
    origin = Origin.named(file)._replace(format=format, strict=strict)
    if not notation:
        return origin
    name, grammars = notation
    return origin._replace(notation=(name, grammars.origin, tuple(grammars.edited.items())))


def notation_of(origin: Origin) -> Notation | None:
    if not origin.notation:
        return None
    name, folder, sources = origin.notation
    return name, Grammars(dict(sources), folder)


def _add_hint(error: ParseError, hint: str) -> None:
    error.hint = "\n".join(filter(None, [error.hint, hint]))


def _inner_events(options: Options, text: str, game: str | None) -> Iterator[Event]:
    return Session(Source.of_text(text), game, options).events


def notation_in(file: File | None) -> Notation | None:
    if file is None:
        return None
    if not isinstance(file, str | os.PathLike):
        with opened(file, None) as source:
            name = source.name if source.name and "." in source.name else "notation.lark"
            text = source.open().read().decode("utf-8-sig", "replace")
        return os.path.basename(name), Grammars.from_file(name, text)
    if "\n" in (path := os.fspath(file)) and not os.path.exists(path):
        raise FileNotFoundError("this looks like a grammar: give its path, or io.StringIO(grammar)")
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
        yield Source.of_file(
            cast(Readable, file), name if isinstance(name, str) and name else None, encoding
        )
    elif hasattr(file, "open"):
        with file.open("rb") as stream:
            yield Source.of_file(stream, str(file), encoding)
    else:
        hint = ": give them as io.BytesIO(data)" if isinstance(file, bytes | bytearray) else ""
        raise TypeError(f"expected a path or an open file, not {type(file).__name__}{hint}")
