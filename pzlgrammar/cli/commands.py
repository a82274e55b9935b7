"""The commands that are a few lines each. What only one of them needs, it imports itself."""

import os
import sys

import click

from pzlgrammar.api import table
from pzlgrammar.api.files import replace_file
from pzlgrammar.api.stream import all_of
from pzlgrammar.cli.console import BAD_PUZZLE, can_encode, has_colour, report
from pzlgrammar.cli.inputs import (
    Input,
    Reading,
    grammars_in,
    grammars_option,
    reading_options,
)
from pzlgrammar.cli.selection import Selection, index_option
from pzlgrammar.formats.standard.names import CELLS
from pzlgrammar.puzzles import GAMES
from pzlgrammar.words import listed


@click.command()
@click.argument("file")
@index_option
@click.option("--solution", is_flag=True, help="Draw each puzzle with its solution.")
@reading_options
def show(reading: Reading, file: str, index: list[range], solution: bool) -> None:
    """Draw the puzzles in the terminal, and mark the cells that break a rule."""
    from pzlgrammar.drawing.terminal import UNICODE_SAMPLE, Style, checked_drawing

    is_plain = os.environ.get("TERM") == "dumb" or not can_encode(sys.stdout, UNICODE_SAMPLE)
    style = Style(unicode=not is_plain, colour=has_colour(sys.stdout), solution=solution)
    for number, puzzle in enumerate(Selection(reading, [Input(file)], index)):
        print("\n" * bool(number) + checked_drawing(puzzle, style))


@click.command()
@click.argument("file")
@reading_options
def tree(reading: Reading, file: str) -> None:
    """Print the parse tree, as the snapshots do."""
    from pzlgrammar.maintain.printing import record_lines

    with reading.session(file, keep_trees=True) as (session, _):
        all_of(session.events, report)
        if session.attempt and not session.attempt.window.trees:
            raise click.UsageError(f"{session.attempt.format.name} has no grammar, and so no tree")
        print("\n".join(record_lines(session)))


@click.command()
@click.argument("name", metavar="[FORMAT]", required=False)
@grammars_option
def grammar(name: str | None, grammars: str | None) -> None:
    """Print a grammar, or list the formats and what each can do."""
    if names := table.grammars_called(name or ""):
        print("\n".join(map(grammars_in(grammars).source, names)), end="")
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


class _TakesSeveralCorpusPaths(click.Command):
    """click gives an option one value, so `--corpus a b` becomes `--corpus a --corpus b`."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        spread: list[str] = []
        for argument in args:
            if spread[-2:-1] == ["--corpus"] and not argument.startswith("-"):
                spread.append("--corpus")
            spread.append(argument)
        return super().parse_args(ctx, spread)


@click.command(cls=_TakesSeveralCorpusPaths)
@click.argument("old")
@click.argument("new", required=False)
@click.option(
    "--corpus",
    multiple=True,
    type=click.Path(exists=True),
    metavar="PATH...",
    help="Files or folders to read with both. Default: the project's cases and examples.",
)
@click.option(
    "--format",
    "-f",
    type=click.Choice([format.name for format in table.READABLE if format.order]),
    metavar="NAME",
    help="The game of two notations, or the one format to report.",
)
@click.option("--html", metavar="FILE", help="Also write the report as one page.")
def review(
    old: str, new: str | None, corpus: tuple[str, ...], format: str | None, html: str | None
) -> int:
    """Report what a change to the grammars does.

    OLD and NEW are folders of grammars, git revisions, or two notation files.
    NEW defaults to the grammars in use.
    """
    from pzlgrammar.maintain import review as reviewing
    from pzlgrammar.maintain.changes import Pair
    from pzlgrammar.maintain.corpus import corpus_files, own_corpus
    from pzlgrammar.maintain.review_page import page
    from pzlgrammar.maintain.review_text import text_lines
    from pzlgrammar.maintain.versions import NoSuchVersion, versions

    try:
        pair = Pair(*versions(old, new))
    except NoSuchVersion as error:
        raise click.UsageError(str(error)) from None
    if not pair.old.notation:
        files = corpus_files(corpus or own_corpus(), pair.old.grammars)
    elif format in CELLS:
        files = corpus_files(corpus, pair.old.grammars, format)
    else:
        raise click.UsageError(f"notations need their game as --format: {listed(CELLS, 'or')}")
    result = reviewing.review(pair, files, table.named(format) if format else None)
    print("\n".join(text_lines(result)))
    if html:
        replace_file(html, [page(result)])
    return BAD_PUZZLE if result.formats else 0
