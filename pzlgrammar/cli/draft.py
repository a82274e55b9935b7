"""The `draft` command."""

import sys

import click

from pzlgrammar.cli.console import say, style_for
from pzlgrammar.cli.inputs import encoding_option, opened_argument
from pzlgrammar.engine.source import Source
from pzlgrammar.formats.standard.names import CELLS
from pzlgrammar.words import count, printable


@click.command()
@click.argument("file")
@click.option(
    "--format",
    "-f",
    "game",
    type=click.Choice([*CELLS]),
    required=True,
    metavar="GAME",
    help=f"The game that the file holds: {', '.join(CELLS)}.",
)
@encoding_option
def draft(file: str, game: str, encoding: str | None) -> None:
    """Guess a notation for a file that no format reads.

    The grammar goes to standard output, so save it with > NAME.lark. Its first puzzle and each
    choice that the file leaves open go to standard error. Look at them before you use it.
    """
    from pzlgrammar.drawing.terminal import checked_drawing
    from pzlgrammar.maintain.drafting import search

    with opened_argument(file) as (name, stream):
        source = Source.of_file(stream, name, encoding)
        if format := search.format_that_reads(source, game):
            say(f"note: this file needs no notation; it is read as {format}.", sys.stderr)
        made = search.draft(source, game)
    # A notation is read as UTF-8, whatever the terminal has.
    sys.stdout.buffer.write(made.grammar.encode())
    sys.stdout.flush()
    puzzles = count(len(made.puzzles), "puzzle")
    say(f"\nThis grammar reads {puzzles}{'. The first' if made.puzzles[1:] else ''}:", sys.stderr)
    say(checked_drawing(made.puzzles[0], style_for(sys.stderr)), sys.stderr)
    for line, question in search.open_choices(made.grammar):
        say(f"Check line {line} of the grammar: {printable(question)}.", sys.stderr)
