"""Lays pictures out on one SVG sheet, with their titles."""

from collections.abc import Iterable, Iterator
from tempfile import SpooledTemporaryFile

from pzlgrammar import limits
from pzlgrammar.drawing.canvas import PAPER, Canvas, pixels
from pzlgrammar.drawing.pictures import mark_problems, picture
from pzlgrammar.puzzles.base import Puzzle
from pzlgrammar.words import display_width, printable

# In cells.
_WIDTH = 32
_MARGIN = 0.5
_GAP = 1.2
_TITLE_SIZE = 0.5
_HEADING_SIZE = 0.8


def sheet(
    puzzles: Iterable[Puzzle],
    title: str | None = None,
    width: float = _WIDTH,
    *,
    solved: bool = False,
    checked: bool = False,
) -> Iterator[str]:
    """The SVG text. Pictures fill rows of this many cells, in order.

    With `checked`, the cells that break a rule are marked.
    """
    # The sheet's size comes first and is known last, so a long one waits on disk.
    with SpooledTemporaryFile(limits.MIB, "w+", encoding="utf-8") as body:
        x = y = right = bottom = _MARGIN
        if title:
            heading = _titled(Canvas(0, 0), title, _HEADING_SIZE)
            body.write(_placed(heading, x, y + 1))
            right, y, bottom = x + heading.width, y + 1.3, y + 1
        for puzzle in puzzles:
            canvas = picture(puzzle, getattr(puzzle, "solution", None) if solved else None)
            if checked:
                mark_problems(puzzle, canvas)
            canvas = _titled(canvas, puzzle.title, _TITLE_SIZE)
            if x > _MARGIN and x + canvas.width > width + _MARGIN:
                x, y = _MARGIN, bottom + _GAP
            top = y + (0.9 if puzzle.title else 0)
            body.write(_placed(canvas, x, top))
            right, bottom = max(right, x + canvas.width), max(bottom, top + canvas.height)
            x += canvas.width + _GAP
        across, down = pixels(right + _MARGIN), pixels(bottom + _MARGIN)
        yield (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{across}" height="{down}" '
            f'viewBox="0 0 {across} {down}" font-family="Helvetica, Arial, sans-serif">\n'
            f'<rect width="100%" height="100%" fill="{PAPER}"/>\n'
        )
        body.seek(0)
        yield from body
        yield "</svg>\n"


def _titled(canvas: Canvas, title: str | None, size: float) -> Canvas:
    if title:
        line = " ".join(title.split())
        canvas.text(0, -0.55, line, size, style="bold", anchor="start")
        canvas.width = max(canvas.width, 0.66 * size * display_width(printable(line)))
    return canvas


def _placed(canvas: Canvas, x: float, y: float) -> str:
    opening = f'<g transform="translate({pixels(x)} {pixels(y)})">'
    return "\n".join([opening, *canvas.shapes, "</g>\n"])
