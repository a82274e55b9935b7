"""The few SVG shapes that the pictures are made of."""

from collections.abc import Iterable
from html import escape

from pzlgrammar.puzzles import Position
from pzlgrammar.words import printable

CELL = 36
INK = "#1a1a1a"
PAPER = "#fff"
FAINT = "#9a9a9a"


class Canvas:
    """A picture, measured in cells from its top left corner."""

    def __init__(self, width: float, height: float) -> None:
        self.width, self.height = width, height
        self.shapes: list[str] = []

    def box(
        self, x: float, y: float, width: float = 1, height: float = 1, *, fill: str = "none",
        stroke: str = "none", weight: float = 1, radius: float = 0,
    ) -> None:  # fmt: skip
        place = _lengths(x=x, y=y, width=width, height=height, rx=radius)
        self.shapes.append(f"<rect {place} {_paint(fill, stroke, weight)}/>")

    def circle(
        self, x: float, y: float, radius: float, fill: str, stroke: str = "none", weight: float = 1
    ) -> None:
        self.shapes.append(
            f"<circle {_lengths(cx=x, cy=y, r=radius)} {_paint(fill, stroke, weight)}/>"
        )

    def line(
        self, x1: float, y1: float, x2: float, y2: float, stroke: str = INK, weight: float = 1
    ) -> None:
        ends = _lengths(x1=x1, y1=y1, x2=x2, y2=y2)
        self.shapes.append(f'<line {ends} stroke="{stroke}" stroke-width="{weight:g}"/>')

    def text(
        self, x: float, y: float, text: object, size: float = 0.6, fill: str = INK, *,
        style: str = "", anchor: str = "middle",
    ) -> None:  # fmt: skip
        """Text whose capitals are centred on `y`. Not every renderer knows dominant-baseline."""
        place = _lengths(x=x, y=y + size * 0.36, **{"font-size": size})
        look = {"bold": ' font-weight="bold"', "italic": ' font-style="italic"', "": ""}[style]
        content = escape(printable(str(text)), quote=False)
        self.shapes.append(
            f'<text {place} fill="{fill}" text-anchor="{anchor}"{look}>{content}</text>'
        )

    def stamp(
        self, path: str, cells: Iterable[Position], fill: str, stroke: str, weight: float = 1
    ) -> None:
        """Draw a path, in pixels from a cell's corner, in many cells as one small element."""
        if steps := "".join([f"M{x * CELL} {y * CELL}{path}" for y, x in cells]):
            self.shapes.append(f'<path d="{steps}" {_paint(fill, stroke, weight)}/>')

    def lattice(
        self,
        columns: int,
        rows: int,
        stroke: str,
        weight: float = 1,
        step: tuple[int, int] = (1, 1),
    ) -> None:
        for x in range(0, columns + 1, step[0]):
            self.line(x, 0, x, rows, stroke, weight)
        for y in range(0, rows + 1, step[1]):
            self.line(0, y, columns, y, stroke, weight)

    def frame(self, columns: int, rows: int) -> None:
        self.box(0, 0, columns, rows, stroke=INK, weight=3)


def square(inset: float = 0) -> str:
    side = pixels(1 - 2 * inset)
    return f"m{pixels(inset)} {pixels(inset)}h{side}v{side}h-{side}z"


def ring(radius: float, y: float = 0.5) -> str:
    arc = f"a{pixels(radius)} {pixels(radius)} 0 1 0"
    across = pixels(2 * radius)
    return f"m{pixels(0.5 - radius)} {pixels(y)}{arc} {across} 0{arc} -{across} 0"


def pixels(cells: float) -> str:
    return f"{cells * CELL:.1f}".removesuffix(".0")


def _lengths(**cells: float) -> str:
    return " ".join(f'{name}="{pixels(v)}"' for name, v in cells.items() if v or name != "rx")


def _paint(fill: str, stroke: str, weight: float) -> str:
    outline = "" if stroke == "none" else f' stroke="{stroke}" stroke-width="{weight:g}"'
    return f'fill="{fill}"{outline}'
