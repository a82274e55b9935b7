"""The `review` command."""

import click

from pzlgrammar.api import table
from pzlgrammar.api.files import replace_file
from pzlgrammar.cli.console import BAD_PUZZLE, WRONG_CALL, ProgressLine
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
    type=click.Choice([format.name for format in table.READABLE]),
    metavar="NAME",
    help="A notation's game, or the one format to report. The --corpus is read as this.",
)
@click.option("--html", metavar="FILE", help="Also write the report as one page.")
def review(
    old: str, new: str | None, corpus: tuple[str, ...], format: str | None, html: str | None
) -> int:
    """Report what a change to the grammars, or to their Python, does.

    OLD and NEW are git revisions, checkouts or folders of grammars, and NEW defaults to what is in
    use. Each runs with its own Python. With a notation's file as NEW, OLD is another or a revision
    of its own repository.

    The exit status is 0 if every text is read and written as before, trees and wording aside;
    1 if not; and 2 if a version cannot run.
    """
    from pzlgrammar.maintain.review import judging
    from pzlgrammar.maintain.review.corpus import named_corpus, own_corpus
    from pzlgrammar.maintain.review.page import page
    from pzlgrammar.maintain.review.text import text_lines
    from pzlgrammar.maintain.review.versions import NoSuchVersion, versions

    try:
        before, after = versions(old, new)
    except NoSuchVersion as error:
        raise click.UsageError(str(error)) from None
    if after.notation:
        format = game_for((after.notation, after.grammars), format)
    files = named_corpus(corpus, format) if corpus or after.notation else own_corpus()
    progress, only = ProgressLine(0), table.named(format) if format else None
    try:
        result = judging.review(before, after, files, only, progress.show)
    finally:
        progress.clear()
    print("\n".join(text_lines(result)))
    if html:
        replace_file(html, [page(result)])
    return WRONG_CALL if result.failure else BAD_PUZZLE if result.has_changed else 0
