"""The page's puzzles in the format or notation that is picked under "Write as"."""

from typing import Any

from pzlgrammar.api import table
from pzlgrammar.api.dump import export_of
from pzlgrammar.errors import PuzzleError
from pzlgrammar.maintain.playground.work import Work
from pzlgrammar.puzzles import Puzzle
from pzlgrammar.puzzles.collection import Collection


def output(puzzles: Collection[Puzzle], work: Work, *, has_errors: bool) -> dict[str, Any]:
    if not puzzles:
        why = "The text has errors, so a copy of all would lack something." if has_errors else ""
        return {"targets": [], "target": "", "output": "", "caveat": why}
    kinds = {puzzle.kind for puzzle in puzzles}
    formats = [format for format in table.WRITABLE if kinds <= set(format.games)]
    targets = [f"{f.name} {layout}".strip() for f in formats for layout in ("", *f.layouts)]
    targets += [file for file, (game, _) in work.notations.items() if kinds == {game}]
    usual = next(format for format in formats if len(puzzles) == 1 or not format.single)
    target = work.target if work.target in targets else usual.name
    try:
        if target in work.notations:
            export = export_of(puzzles, None, None, "", work.notation(target))
        else:
            name, _, layout = target.partition(" ")
            export = export_of(puzzles, name, layout or None)
        text, caveat = "".join(export.text()), export.warning and f"warning: {export.warning}"
    except PuzzleError as error:
        text, caveat = "", f"error: {error}".replace("with --index", "above")
    return {"targets": targets, "target": target, "output": text, "caveat": caveat or ""}
