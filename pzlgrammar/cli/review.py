"""The `review` command."""

from dataclasses import replace

import click

from pzlgrammar.api import table
from pzlgrammar.api.files import replace_file
from pzlgrammar.cli.console import BAD_PUZZLE, ProgressLine
from pzlgrammar.cli.inputs import game_for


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
    type=click.Choice([format.name for format in table.READABLE if format.has_grammars]),
    metavar="NAME",
    help="A notation's game, or the one format to report. The --corpus is read as this.",
)
@click.option("--html", metavar="FILE", help="Also write the report as one page.")
def review(
    old: str, new: str | None, corpus: tuple[str, ...], format: str | None, html: str | None
) -> int:
    """Report what a change to the grammars does.

    OLD and NEW are folders of grammars or git revisions, and NEW defaults to the grammars in use.
    With a notation's file as NEW, OLD is another or a revision of its own repository.
    """
    from pzlgrammar.maintain import review as reviewing
    from pzlgrammar.maintain.changes import Pair
    from pzlgrammar.maintain.corpus import named_corpus, own_corpus
    from pzlgrammar.maintain.review_page import page
    from pzlgrammar.maintain.review_text import text_lines
    from pzlgrammar.maintain.versions import NoSuchVersion, versions
    from pzlgrammar.maintain.watch import Stopwatch

    progress = ProgressLine(0)
    watch = Stopwatch(progress.show)
    try:
        pair = Pair(*(replace(side, watch=watch) for side in versions(old, new)))
    except NoSuchVersion as error:
        raise click.UsageError(str(error)) from None
    if pair.new.notation:
        format = game_for((pair.new.notation, pair.new.grammars), format)
    files = named_corpus(corpus, format) if corpus or pair.new.notation else own_corpus()
    try:
        with watch.timing():
            result = reviewing.review(pair, files, table.named(format) if format else None)
    finally:
        progress.clear()
    print("\n".join(text_lines(result)))
    if html:
        replace_file(html, [page(result)])
    return BAD_PUZZLE if result.formats or result.python else 0
