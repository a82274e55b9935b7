"""The page's puzzles in the format or notation that is picked under "Write as"."""

from collections.abc import Sequence

from pzlgrammar.api import table
from pzlgrammar.api.target import Target
from pzlgrammar.errors import PuzzleError
from pzlgrammar.maintain.playground.work import Work
from pzlgrammar.puzzles import Puzzle
from pzlgrammar.puzzles.collection import Collection


def targets_for(puzzles: Sequence[Puzzle], work: Work) -> tuple[list[str], str]:
    """What they can be written as, and which of that is picked."""
    if not puzzles:
        return [], ""
    kinds = {puzzle.kind for puzzle in puzzles}
    formats = [format for format in table.WRITABLE if kinds <= set(format.games)]
    targets = [f"{f.name} {layout}".strip() for f in formats for layout in ("", *f.layouts)]
    targets += [file for file, (game, _) in work.notations.items() if kinds == {game}]
    usual = next(format for format in formats if len(puzzles) == 1 or not format.single)
    return targets, work.target if work.target in targets else usual.name


def output(puzzles: Collection[Puzzle], work: Work) -> dict[str, str]:
    target = targets_for(puzzles, work)[1]
    try:
        if target in work.notations:
            export = Target(notation=work.notation(target)).export(puzzles)
        else:
            name, _, layout = target.partition(" ")
            export = Target(name, layout or None).export(puzzles)
        text, caveat = "".join(export.text()), export.warning and f"warning: {export.warning}"
    except PuzzleError as error:
        text, caveat = "", f"error: {error}".replace("with --index", "above")
    return {"output": text, "caveat": caveat or ""}
