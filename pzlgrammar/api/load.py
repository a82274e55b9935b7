"""The public functions that read. `typed.pyi` tells a type checker which game a format gives."""

from collections.abc import Iterator
from typing import Any, cast

from lark import Token, Tree

from pzlgrammar.api import table
from pzlgrammar.api.session import File, Session, notation_in, opened
from pzlgrammar.api.stream import OnError, PuzzleIterator, all_of, puzzles_of
from pzlgrammar.engine import INSTALLED, Options, Source
from pzlgrammar.errors import ParseError, PuzzleError
from pzlgrammar.puzzles import Puzzle
from pzlgrammar.puzzles.collection import Collection


def load(
    source: File,
    format: str | None = None,
    *,
    strict: bool = False,
    encoding: str | None = None,
    notation: File | None = None,
) -> Puzzle:
    """Read exactly one puzzle from a path or an open file. For several, use `load_all`.

    format: the game, such as "kakuro", or the format, such as "csv". By default it is detected.
    strict: accept only what the pzl program would load.
    encoding: the file's encoding. By default it is UTF-8, or what a byte-order mark says.
    notation: a grammar of your own, as a path or an open file. `pzlgrammar draft` guesses one.

    A bad file raises `ParseError`, which has the line and the column. A puzzle that only breaks a
    rule of its game still loads, and its `check()` lists the problems.
    """
    with opened(source, encoding) as text:
        return _only(text, format, strict, notation, "load_all")


def load_all(
    source: File,
    format: str | None = None,
    *,
    strict: bool = False,
    encoding: str | None = None,
    notation: File | None = None,
) -> Collection[Puzzle]:
    """Read every puzzle of a path or an open file. The arguments are those of `load`.

    The result is a sequence, which also has the file's own `title` and `metadata`. The first bad
    puzzle raises `ParseError`. To go on past it, use `iter_load` with `on_error`.
    """
    with opened(source, encoding) as text:
        session = Session(text, format, Options(INSTALLED, strict), notation_in(notation))
        puzzles = all_of(session.events)
        puzzles._origin = session.origin
        return puzzles


def iter_load(
    source: File,
    format: str | None = None,
    *,
    strict: bool = False,
    encoding: str | None = None,
    on_error: OnError | None = None,
    notation: File | None = None,
) -> PuzzleIterator[Puzzle]:
    """Read puzzles one at a time, in constant memory. The other arguments are those of `load`.

    on_error: by default, the first bad puzzle raises `ParseError`. If this is a function, it is
    called with that error, the puzzle is left out, and reading goes on with the next one:

        errors = []
        puzzles = list(iter_load("set.sdm", on_error=errors.append))
    """

    def events() -> Iterator[Any]:
        with opened(source, encoding) as text:
            session = Session(text, format, Options(INSTALLED, strict), notation_in(notation))
            yield session.origin
            yield from session.events

    started = events()
    # So a missing file or a wrong argument fails here, and not at the first puzzle.
    origin = next(started)
    return PuzzleIterator(started, on_error, origin=origin)


def loads(
    text: str, format: str | None = None, *, strict: bool = False, notation: File | None = None
) -> Puzzle:
    """Read exactly one puzzle from text. The other arguments are those of `load`."""
    shortcut = table.named(format).shortcut if format and not notation else None
    if shortcut and isinstance(text, str) and (puzzle := shortcut(text)):
        return puzzle
    return _only(Source.of_text(text), format, strict, notation, "loads_all")


def loads_all(
    text: str, format: str | None = None, *, strict: bool = False, notation: File | None = None
) -> Collection[Puzzle]:
    """Read every puzzle of a text. The other arguments are those of `load`."""
    return all_of(
        Session(
            Source.of_text(text), format, Options(INSTALLED, strict), notation_in(notation)
        ).events
    )


def detect(text: str) -> table.FormatName:
    """Name the format of a text, from its start. Raises `ParseError` if no format reads it."""
    session = Session(Source.of_text(text), None, Options(INSTALLED))
    for event in session.events:
        if session.attempt and session.attempt.puzzles:
            return cast(table.FormatName, session.attempt.format.name)
        if isinstance(event, ParseError):
            raise event
    raise AssertionError("a reading gives a puzzle or an error")


def parse_tree(
    text: str, format: str | None = None, *, strict: bool = False, notation: File | None = None
) -> Tree[Token]:
    """The tree that the format's grammar makes of a text. Raises where `loads_all` would."""
    session = Session(
        Source.of_text(text),
        format,
        Options(INSTALLED, strict, keep_trees=True, needs_tree=True),
        notation_in(notation),
    )
    all_of(session.events)
    return session.tree()


def grammar(format: str) -> str:
    """The Lark source of a format's grammar, or of another grammar file such as a dialect's."""
    if format in table.GRAMMARS:
        return INSTALLED.source(format)
    raise PuzzleError(f"{table.named(format).name} has no grammar")


def _only(
    source: Source, format: str | None, strict: bool, notation: File | None, instead: str
) -> Puzzle:
    session = Session(source, format, Options(INSTALLED, strict), notation_in(notation))
    puzzles = puzzles_of(session.events)
    puzzle: Puzzle | None = next(puzzles, None)
    name = session.attempt.format.name if session.attempt else None
    if puzzle is None:
        raise ParseError("the file holds no puzzle", code="empty", format=name, source=source.name)
    for second in puzzles:
        raise ParseError(
            f"a second puzzle starts here; {instead} reads several",
            code="several-puzzles",
            line=second.line or 1,
            format=name,
            source=source.name,
            hint="use load_all, loads_all or iter_load",
        )
    return puzzle
