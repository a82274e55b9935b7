"""The commands that are a few lines each. What only one of them needs, it imports itself."""

import sys

import click

from pzlgrammar.api import table
from pzlgrammar.api.stream import all_of
from pzlgrammar.cli.console import report, style_for
from pzlgrammar.cli.inputs import (
    Input,
    Reading,
    grammars_in,
    grammars_option,
    reading_options,
)
from pzlgrammar.cli.selection import Selection, index_option
from pzlgrammar.puzzles import GAMES
from pzlgrammar.words import listed


@click.command()
@click.argument("file")
@index_option
@click.option("--solution", is_flag=True, help="Draw each puzzle with its solution.")
@reading_options
def show(reading: Reading, file: str, index: list[range], solution: bool) -> None:
    """Draw the puzzles in the terminal, and mark the cells that break a rule."""
    from pzlgrammar.drawing.terminal import checked_drawing

    style = style_for(sys.stdout, solution=solution)
    for number, puzzle in enumerate(Selection(reading, [Input(file)], index)):
        print(("\n" if number else "") + checked_drawing(puzzle, style))


@click.command()
@click.argument("file")
@reading_options
def tree(reading: Reading, file: str) -> None:
    """Print the parse tree, as the snapshots do."""
    from pzlgrammar.api.printing import record_lines

    with reading.session(file, keep_trees=True, needs_tree=True) as (session, _):
        all_of(session.events, report)
        if session.attempt and not session.parsed:
            raise click.UsageError(f"{session.attempt.format.name} has no grammar, and so no tree")
        print("\n".join(record_lines(session)))


@click.command()
@click.argument("file")
@reading_options
def snapshot(reading: Reading, file: str) -> None:
    """Print the input, its tree, and its puzzles or its error, for a snapshot test."""
    from pzlgrammar.api.snapshot import snapshot_of

    with reading.session(file, keep_trees=True) as (session, _):
        # As UTF-8 bytes, so that a snapshot that is saved from here is the same everywhere.
        sys.stdout.buffer.write(snapshot_of(session).encode())


@click.command()
@click.argument("name", metavar="[FORMAT]", required=False)
@grammars_option
def grammar(name: str | None, grammars: str | None) -> None:
    """Print a grammar, or list the formats and what each can do."""
    if name in table.GRAMMARS:
        print(grammars_in(grammars).source(name), end="")
    elif name is not None:
        what = f"{name} has no grammar" if name in table.FORMATS else f"there is no format {name!r}"
        raise click.UsageError(f"{what}; the grammars are {listed(table.GRAMMARS)}")
    else:
        for format in table.FORMATS.values():
            ability = ", ".join(name for name in ("read", "write") if getattr(format, name))
            print(f"{format.name:<12}{ability:<13}{format.summary}")
            games = [] if format.is_pzl else ["all"] if format.games == [*GAMES] else format.games
            for label, items in (
                ("games", games),
                ("layouts", format.layouts),
                ("grammars", list(format.transformers)),
            ):
                if items:
                    print(click.wrap_text(f"{label}: {', '.join(items)}", 80, " " * 25, " " * 27))
