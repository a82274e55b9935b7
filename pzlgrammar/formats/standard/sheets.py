"""One puzzle's standard parts, sorted, and laid out as rows of cells."""

from collections.abc import Sequence
from math import isqrt

from pzlgrammar import limits
from pzlgrammar.engine import Fault
from pzlgrammar.formats.rectangles import common_width
from pzlgrammar.formats.standard import names, placing
from pzlgrammar.formats.standard.names import ALL_CELLS, FILLERS, ROWS, SIZES
from pzlgrammar.formats.standard.parts import NOTHING, Misplaced, Part, cell_count, number_in
from pzlgrammar.words import count

ERRORS = "unexpected-character row-length row-count cell-count bad-cell bad-size"
_REPEATABLE = ("solution", "rack", "score")


class Sheet:
    """What a puzzle's text says, before it is known that this fits a game."""

    def __init__(self, parts: Sequence[Part], start: int = 0) -> None:
        self.start = start
        #: The title and the sizes.
        self.headers: dict[str, Part] = {}
        self.notes: list[tuple[str, str]] = []
        self.repeated: dict[str, list[Part]] = {name: [] for name in _REPEATABLE}
        self.rows: list[Part] = []
        #: The cells that stand in no row, and those of them that have a position.
        self.loose: list[Part] = []
        self.placed: list[Part] = []
        #: Every `title`. Together they are the puzzle's.
        self.titles: list[Part] = []
        #: The rules that gave nothing.
        self.unnamed: list[Part] = []
        for part in parts:
            if part.name not in ROWS:
                self.loose += self._cells([part], "puzzle")
            elif (cells := self._cells(part.value, "row")) or not cell_count(part.value):
                self.rows.append(part._replace(value=cells))
        if self.rows and self.loose:
            raise Misplaced(self.loose[0], "puzzle")

    @property
    def has_cells(self) -> bool:
        return bool(self.loose or self.placed) or any(row.value for row in self.rows)

    @property
    def title(self) -> str | None:
        return self.headers["title"].value.strip() or None if "title" in self.headers else None

    def size(self, name: str) -> int | None:
        return number_in(self.headers[name]) if name in self.headers else None

    def table(self, game: str, *, is_a_list: bool = False) -> list[list[Part]]:
        """The cells of each row. A list of positions that states its size may be empty."""
        if not (self.has_cells or (is_a_list and (self.size("height") or self.size("width")))):
            raise Fault("cell-count", "this puzzle has no cell", self.start)
        placed = list(placing.with_runs(self.placed))
        if self.rows or self.loose:
            table = self._table_of_rows(game, self.rows or self._cut())
        else:
            table = self._blank_table(game, placed)
        if placed:
            width = max(map(len, table))
            table = [self._filled_up(row, width, game) for row in table]
            placing.lay(placed, table)
        return table

    def common_width(self, rows: Sequence[Part]) -> int:
        try:
            return common_width([(r.value, r.value[-1].end if r.value else r.start) for r in rows])
        except Fault as fault:
            within = (p for p in self.unnamed if any(r.start <= p.start < r.end - 1 for r in rows))
            if rule := next((part.value for part in within), None):
                fault.hint = f"the rule `{rule}` has no standard name, so its text gives no cell"
            raise

    def _table_of_rows(self, game: str, rows: Sequence[Part]) -> list[list[Part]]:
        width = max(len(row.value) for row in rows)
        if any(row.name == "short_row" for row in rows):
            width = self._width_of_short_rows(game, rows)
            rows = [
                row._replace(value=self._filled_up(row.value, width, game))
                if row.name == "short_row"
                else row
                for row in rows
            ]
        if game != "sokoban":
            width = self.common_width(rows)
        self._require_size(len(rows), width)
        return [row.value for row in rows]

    def _width_of_short_rows(self, game: str, rows: Sequence[Part]) -> int:
        widest = max(len(row.value) for row in rows)
        # These two are square, so that even the widest row may have stopped early.
        side = len(rows) if game in ("sudoku", "scrabbler") else 0
        if (width := max(widest, self.size("width") or side)) > limits.SIDE:
            raise Fault.too_wide("this grid", self.start)
        return width

    def _blank_table(self, game: str, placed: Sequence[Part]) -> list[list[Part]]:
        height, width = self.size("height"), self.size("width")
        if height is None and width is None:
            height, width = placing.reach(placed)
            if game in ("sudoku", "scrabbler"):
                height = width = max(height, width, self._least_side(game))
        height, width = height or width or 0, width or height or 0
        if max(height, width) > limits.SIDE:
            raise Fault.too_wide("this size", self.start)
        if 0 in (height, self.size("height"), self.size("width")):
            raise Fault("bad-size", "a grid needs at least one row and one column", self.start)
        cell = Part(placing.unlisted(game, placed), "", self.start, self.start)
        return [[cell] * width for _ in range(height)]

    def _least_side(self, game: str) -> int:
        boxes = (self.size("box_width") or 0) * (self.size("box_height") or 0)
        return 15 if game == "scrabbler" else boxes

    def _filled_up(self, cells: list[Part], width: int, game: str) -> list[Part]:
        end = cells[-1].end if cells else self.start
        return cells + [Part(FILLERS[game], "", end, end)] * (width - len(cells))

    def _cells(self, parts: Sequence[Part], within: str) -> list[Part]:
        """Gives the cells that go by their order, and keeps all else."""
        cells: list[Part] = []
        for part in parts:
            if part.name in ALL_CELLS:
                (self.placed if part.position else cells).append(part)
            elif part.name is NOTHING:
                self.unnamed.append(part)
            elif part.name == "title" or part.name in SIZES:
                self._add_header(part)
            elif part.name in _REPEATABLE:
                self.repeated[part.name].append(part)
            elif names.is_note(part.name):
                if text := part.value.strip():
                    self.notes.append((part.name.removeprefix(names.NOTE), text))
            elif part.name == "count" and number_in(part):
                raise Fault("cell-count", "this count is not 0, but no cell is listed", part.start)
            elif part.name != "count":
                raise Misplaced(part, within)
        return cells

    def _add_header(self, part: Part) -> None:
        if part.name == "title":
            self.titles.append(part)
        if (earlier := self.headers.setdefault(part.name, part)) is part:
            return
        if part.name == "title":
            self.headers["title"] = earlier._replace(value=f"{earlier.value.strip()} {part.value}")
        elif number_in(part) != number_in(earlier):
            message = f"the {part.name} is stated as {number_in(earlier)} and as {number_in(part)}"
            raise Fault("bad-size", message, part.start)

    def _cut(self) -> list[Part]:
        cells, height, width = self.loose, self.size("height"), self.size("width")
        is_stated = height is not None or width is not None
        if max(height or 0, width or 0) > limits.SIDE:
            raise Fault.too_wide("this size", self.start)
        width = width or (len(cells) // height if height else isqrt(len(cells))) or 1
        height = height or (-(-len(cells) // width) if is_stated else width)
        if len(cells) != height * width:
            wanted = f"expected {height * width:,} for {count(height, 'row')} of {width}"
            message = f"found {count(len(cells), 'cell')}, "
            message += wanted if is_stated else "which make no square"
            hint = None if is_stated else "give the grammar a rule `row`, or a `width`"
            raise Fault("cell-count", message, cells[-1].start, hint)
        rows = (cells[at : at + width] for at in range(0, len(cells), width))
        return [Part("row", row, row[0].start, row[-1].end) for row in rows]

    def _require_size(self, height: int, width: int) -> None:
        for name, size, noun in (("height", height, "row"), ("width", width, "column")):
            if (stated := self.size(name)) not in (None, size):
                message = f"the {name} is stated as {stated}, but the grid has {count(size, noun)}"
                code = "row-count" if name == "height" else "row-length"
                raise Fault(code, message, self.headers[name].start)
