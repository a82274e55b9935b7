"""The arguments and options that all reading commands share."""

import functools
import io
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import IO, Any, NamedTuple

import click

from pzlgrammar.api import folders, table
from pzlgrammar.api.session import Notation, Session, notation_in
from pzlgrammar.engine import Options
from pzlgrammar.engine.grammars import INSTALLED, Grammars
from pzlgrammar.engine.source import Source, require_encoding
from pzlgrammar.errors import Diagnostic, PuzzleError
from pzlgrammar.formats.notation import game_of
from pzlgrammar.formats.standard.names import CELLS
from pzlgrammar.words import listed

_LINK_OR_GAME_ID = r"\S*\?[A-Za-z0-9_]+/|https?://|[0-9]+(?:x[0-9]+)?[A-Za-z0-9.]*[:#]"


class Reading:
    """How the command line asks for files to be read."""

    def __init__(
        self,
        format: str | None,
        strict: bool,
        encoding: str | None,
        grammars: str | None,
        notation: str | None,
    ) -> None:
        self.format, self.strict, self.encoding = format, strict, encoding
        self.grammars, self.notation = grammars_in(grammars), notation_in(notation)
        if self.notation:
            self.format = game_for(self.notation, format)

    @property
    def all_grammars(self) -> list[Grammars]:
        return [self.grammars, self.notation[1]] if self.notation else [self.grammars]

    @contextmanager
    def session(self, argument: str, **changes: Any) -> Iterator[tuple[Session, IO[bytes]]]:
        """`changes` are fields of `Options`."""
        with opened_argument(argument) as (name, file):
            source = Source.of_file(file, name, self.encoding)
            options = Options(self.grammars, self.strict)._replace(**changes)
            yield Session(source, self.format, options, self.notation), file


class Input(NamedTuple):
    """A file to read. One that was only found in a folder may be no puzzle file at all."""

    path: str
    is_found: bool = False

    @property
    def size(self) -> int:
        return os.path.getsize(self.path) if os.path.isfile(self.path) else 0

    @property
    def may_hold_puzzles(self) -> bool:
        return not (self.is_found and folders.is_named_as_something_else(self.path))

    def is_no_puzzle_file(self, error: Diagnostic) -> bool:
        is_unknown = error.code in ("unknown-format", "binary", "empty")
        return self.is_found and is_unknown and not folders.is_named_as_a_puzzle(self.path)


def inputs_in(
    paths: Iterable[str], on_error: Callable[[OSError], None] | None = None
) -> Iterator[Input]:
    def fail(error: OSError) -> None:
        raise error

    for path in paths:
        if os.path.isdir(path):
            yield from (Input(file, True) for file in folders.files_in(path, on_error or fail))
        else:
            yield Input(path)


def reading_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Add the options, and pass them on as one `Reading`."""
    names = [format.name for format in table.READABLE]

    @click.option(
        "--format",
        "-f",
        type=click.Choice(names),
        metavar="NAME",
        help="The format or the game, if it is not to be detected.",
    )
    @click.option("--strict", is_flag=True, help="Read only what the pzl program would load.")
    @encoding_option
    @click.option(
        "--notation",
        type=click.Path(exists=True, dir_okay=False),
        metavar="FILE",
        help="Read with this grammar of your own. If it does not tell its game, --format does.",
    )
    @grammars_option
    @functools.wraps(command)
    def with_reading(
        format: str | None,
        strict: bool,
        encoding: str | None,
        grammars: str | None,
        notation: str | None,
        **rest: Any,
    ) -> Any:
        return command(Reading(format, strict, encoding, grammars, notation), **rest)

    return with_reading


grammars_option = click.option(
    "--grammars",
    type=click.Path(exists=True, file_okay=False),
    metavar="DIR",
    help="Use the .lark files of this folder in place of the installed ones.",
)


def game_for(notation: Notation, format: str | None) -> str:
    if format and format not in CELLS:
        raise click.UsageError(f"with a notation, --format names the game: {listed(CELLS, 'or')}")
    return game_of(*notation, format)


def grammars_in(folder: str | None) -> Grammars:
    if folder is None:
        return INSTALLED
    if not (grammars := Grammars.from_folder(folder)).edited:
        raise click.BadParameter(f"{folder} holds no .lark file", param_hint="--grammars")
    return grammars


def _encoding(context: click.Context, parameter: click.Parameter, name: str | None) -> str | None:
    try:
        if name is not None:
            require_encoding(name)
    except PuzzleError as error:
        raise click.BadParameter(str(error)) from None
    return name


encoding_option = click.option(
    "--encoding",
    metavar="NAME",
    callback=_encoding,
    help="The encoding, if it is not to be detected.",
)


@contextmanager
def opened_argument(argument: str) -> Iterator[tuple[str, IO[bytes]]]:
    if argument == "-":
        if sys.stdin is None:
            raise click.UsageError("standard input is closed")
        yield "<stdin>", sys.stdin.buffer
        return
    if not os.path.exists(argument) and re.match(_LINK_OR_GAME_ID, argument):
        name = argument if len(argument) <= 40 else argument[:37] + "..."
        yield f"<{name}>", io.BytesIO(os.fsencode(argument))
        return
    with open(argument, "rb") as file:
        yield argument, file
