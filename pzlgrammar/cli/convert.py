"""The `convert` command."""

import sys
from typing import Any

import click

from pzlgrammar.api import table
from pzlgrammar.api.dump import export_of
from pzlgrammar.api.files import replace_file
from pzlgrammar.api.session import notation_in
from pzlgrammar.cli.console import ProgressLine, report, say
from pzlgrammar.cli.in_place import is_same_file, losing_nothing, refuse_a_grammar
from pzlgrammar.cli.inputs import Reading, inputs_in, reading_options
from pzlgrammar.cli.selection import Selection, index_option
from pzlgrammar.engine import Export
from pzlgrammar.errors import WriteError


class _Target(click.Choice[str]):
    """A format's name, or the path of a notation."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        return value if value.endswith(".lark") else super().convert(value, param, ctx)


@click.command()
@click.argument("paths", metavar="PATH...", nargs=-1, required=True)
@click.option(
    "--to",
    "target",
    type=_Target([format.name for format in table.WRITABLE]),
    metavar="FORMAT",
    help="The format to write, or a notation's FILE.lark. "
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
    target: str | None,
    layout: str | None,
    output: str,
    index: list[range],
    skip_bad: bool,
    unique: bool,
    solution: bool,
) -> None:
    """Write files or folders as one, in another format or layout."""
    notation = notation_in(target) if target and target.endswith(".lark") else None
    target = None if notation else target
    format = table.named(target) if target else None if notation else table.by_extension(output)
    if solution and not (format and "solution" in format.layouts):
        raise click.UsageError("--solution is for svg; the other formats keep what they can hold")
    layout = "solution" if solution else layout
    if format and not format.write:
        raise click.UsageError(f"{format.name} can be read, but not written")
    try:
        if format:
            format.require_layout(layout)
    except WriteError as error:
        raise click.BadParameter(str(error), param_hint="--layout") from None
    refuse_a_grammar(output, reading.all_grammars + ([notation[1]] if notation else []))
    inputs = [input for input in inputs_in(paths) if input.may_hold_puzzles]
    selection = Selection(reading, inputs, index, skips_bad=skip_bad, is_unique=unique)
    if output != "-" or not sys.stdout.isatty():
        selection.progress = ProgressLine(sum(input.size for input in inputs))
    try:
        _write(selection, export_of(selection, target, layout, output, notation), output)
    finally:
        selection.progress.clear()
    if skip_bad or unique:
        say(selection.summary(), sys.stderr)


def _write(selection: Selection, export: Export, output: str) -> None:
    pieces = export.text()
    if output == "-":
        sys.stdout.flush()
        sys.stdout.buffer.writelines(map(str.encode, pieces))
    else:
        for path in {input.path for input in selection.inputs if is_same_file(input.path, output)}:
            pieces = losing_nothing(pieces, export, selection, path)
        replace_file(output, pieces)
    if selection.has_lost_a_heading:
        export.remark("the files' own titles and notes are left out")
    if warning := export.warning:
        report(warning)
