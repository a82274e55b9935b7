"""The `reference` command."""

from contextlib import suppress
from pathlib import Path

import click

from pzlgrammar.api.files import replace_file
from pzlgrammar.api.load import load_all
from pzlgrammar.api.session import notation_in, opened
from pzlgrammar.cli.inputs import game_for
from pzlgrammar.errors import GrammarError, ParseError
from pzlgrammar.formats.standard.game_choice import NUMBER_GAMES, likeliest
from pzlgrammar.formats.standard.names import CELLS

_FILE = click.Path(exists=True, dir_okay=False)


@click.command()
@click.argument("path", metavar="NOTATION", type=_FILE)
@click.option("--example", type=_FILE, metavar="FILE", help="A file to show, with its picture.")
@click.option(
    "--format",
    "-f",
    type=click.Choice([*CELLS]),
    metavar="GAME",
    help="The game, if neither the notation nor the example tells it.",
)
@click.option(
    "--output",
    "-o",
    type=click.Path(file_okay=False),
    default="",
    metavar="FOLDER",
    help="Where the page goes. Default: the current folder.",
)
def reference(path: str, example: str | None, format: str | None, output: str) -> None:
    """Write a notation's page: its symbols, its rules and their diagrams."""
    from pzlgrammar.maintain.reference.notation import Example, files_of, mark_of
    from pzlgrammar.maintain.spans import text_of

    notation = notation_in(path)
    assert notation
    game: str | None
    example_game: str | None
    try:
        game = example_game = game_for(notation, format)
    except GrammarError:
        # Only a picture needs the game. A mistake in the grammar is raised again with the page.
        game, example_game = None, _game_shown_by(example, path) if example else None
        if format or (example and not example_game):
            raise
    shown = None
    if example:
        puzzles = load_all(example, example_game, notation=path)
        with opened(example, None) as source:
            shown = Example(text_of(source), puzzles)
    files = {Path(output, name): text for name, text in files_of(notation, game, shown).items()}
    for file in files:
        if file.exists() and mark_of(notation) not in file.read_text("utf-8", "replace"):
            raise click.UsageError(f"{file} was not made from this notation; move it, or use -o")
    for file, text in files.items():
        file.parent.mkdir(parents=True, exist_ok=True)
        replace_file(file, [text])
        print(f"wrote {file}")


def _game_shown_by(example: str, notation: str) -> str | None:
    """The one game as which the example's first puzzle is sound."""
    firsts = []
    for game in NUMBER_GAMES:
        with suppress(GrammarError, ParseError):
            firsts.append(load_all(example, game, notation=notation)[0])
    sound = likeliest([puzzle for puzzle in firsts if not puzzle.check()], favours_sudoku=True)
    return sound[0].kind if len(sound) == 1 else None
