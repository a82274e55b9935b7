"""The `convert` command."""

import re
import sys
from typing import Any

import click

from pzlgrammar.api import table
from pzlgrammar.api.session import notation_in
from pzlgrammar.api.target import Target
from pzlgrammar.cli.console import ProgressLine, say
from pzlgrammar.cli.inputs import Reading, inputs_in, reading_options
from pzlgrammar.cli.selection import Selection, index_option
from pzlgrammar.errors import WriteError

# These say nothing of a file's format, so the game's own is written.
_PLAIN_EXTENSIONS = "|txt|text|pzl|dat|in|out|tmp|[0-9]+"
_PICTURES = ("png", "jpg", "jpeg", "gif", "pdf")


class _FormatChoice(click.Choice[str]):
    """A format's name or extension, or the path of a notation."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        return value if value.endswith(".lark") else super().convert(value, param, ctx)


@click.command()
@click.argument("paths", metavar="PATH...", nargs=-1, required=True)
@click.option(
    "--to",
    type=_FormatChoice([name for f in table.WRITABLE for name in (f.name, *f.extensions)]),
    metavar="FORMAT",
    help="The format to write, an extension such as sok, or a notation's FILE.lark. "
    "Default: that of the extension of -o, or else the game's own.",
)
@click.option("--layout", metavar="NAME", help="One of that format's layouts.")
@click.option(
    "--output", "-o", metavar="FILE", default="-", help="Replace this file, whole or not at all."
)
@index_option
@click.option("--skip-bad", is_flag=True, help="Report each puzzle that cannot be read, and go on.")
@click.option("--unique", is_flag=True, help="Leave out a puzzle that equals an earlier one.")
@click.option("--solution", is_flag=True, help="In svg, draw the solutions.")
@reading_options
def convert(
    reading: Reading,
    paths: tuple[str, ...],
    to: str | None,
    layout: str | None,
    output: str,
    index: list[range],
    skip_bad: bool,
    unique: bool,
    solution: bool,
) -> None:
    """Write files or folders as one, in another format or layout."""
    from pzlgrammar.cli.output import Output  # the other commands start faster without it

    destination = Output(output)
    inputs = [input for input in inputs_in(paths) if destination.may_be_read(input)]
    is_saved = any(destination.is_the_file(input.path) for input in inputs)
    target = _target(to, "solution" if solution else layout, output)
    _refuse_a_wrong_call(target, draws_solutions=solution, keeps_its_format=is_saved)
    own_grammars = [target.notation[1]] if target.notation else []
    destination.refuse_a_grammar(reading.all_grammars + own_grammars)
    selection = Selection(reading, inputs, index, skips_bad=skip_bad, is_unique=unique)
    if output != "-" or not sys.stdout.isatty():
        selection.progress = ProgressLine(sum(input.size for input in selection.inputs))
    try:
        destination.write(selection, target)
    finally:
        selection.progress.clear()
    if skip_bad or unique or selection.skipped_files:
        say(selection.summary(), sys.stderr)


def _target(to: str | None, layout: str | None, output: str) -> Target:
    if to and to.endswith(".lark"):
        return Target(None, layout, notation_in(to))
    if to and to not in table.FORMATS and (format := table.with_extension(to)):
        return Target(format.name, layout, None, to)
    return Target(to, layout, None, table.extension(output))


def _refuse_a_wrong_call(target: Target, *, draws_solutions: bool, keeps_its_format: bool) -> None:
    extension = "" if keeps_its_format else target.extension
    format = table.named(target.format) if target.format else table.with_extension(extension)
    if draws_solutions and not (format and "solution" in format.layouts):
        raise click.UsageError("--solution is for svg; the other formats keep what they can hold")
    if not format:
        if not re.fullmatch(_PLAIN_EXTENSIONS, extension):
            pictures = ", or write svg for a picture" if extension in _PICTURES else ""
            message = f"no format has the extension .{extension}; name one with --to{pictures}"
            raise click.UsageError(message)
        return
    if not format.write:
        raise click.UsageError(f"{format.name} can be read, but not written")
    try:
        format.require_layout(target.layout)
    except WriteError as error:
        raise click.BadParameter(str(error), param_hint="--layout") from None
