"""Pictures, as a format that can only be written."""

from collections.abc import Iterator

from pzlgrammar.engine import Export, Format
from pzlgrammar.puzzles import GAMES, Puzzle


def write(export: Export) -> Iterator[str]:
    from pzlgrammar.drawing.sheet import sheet  # most runs draw nothing

    # Nobody expects a picture to hold notes or a solution, so leaving them out gets no warning.
    if export.layout != "solution":
        return sheet(export.puzzles, export.title)
    return sheet(
        (_noting_a_lack(puzzle, export) for puzzle in export.puzzles), export.title, solved=True
    )


def _noting_a_lack(puzzle: Puzzle, export: Export) -> Puzzle:
    if getattr(puzzle, "solution", None) is None:
        export.remark("a puzzle that has no solution to draw is drawn without one")
    return puzzle


FORMAT = Format(
    name="svg",
    summary="a picture to print",
    holds=" ".join(GAMES),
    read=None,
    write=write,
    layouts=["puzzle", "solution"],
)
