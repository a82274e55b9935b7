"""The quick way for a text that is only one line of 81 cells, which is read as a run of one."""

from functools import cache

from pzlgrammar.engine import INSTALLED, Options, Source, Window, next_record
from pzlgrammar.engine.token_patterns import NoPattern
from pzlgrammar.engine.unit_patterns import UnitPattern, pieces_of
from pzlgrammar.formats.sudoku.batches import CELLS
from pzlgrammar.formats.sudoku.drafts import Draft, values
from pzlgrammar.puzzles import Puzzle


def lone_line(text: str) -> Puzzle | None:
    """None for any other text, which is left to Lark."""
    if len(line := text.removesuffix("\n")) != CELLS or not (pattern := _line_pattern()):
        return None
    if list(pattern.units(line + "\n")[0]) != [line + "\n"]:
        return None
    draft = Draft(values(line))
    draft.line = 1
    return draft.puzzle()


@cache
def _line_pattern() -> UnitPattern | None:
    from pzlgrammar.formats.sudoku import FORMAT  # which imports this module

    window = Window(Source.of_text("." * CELLS), FORMAT, Options(INSTALLED))
    record = next_record(window)
    try:
        is_a_line = getattr(record.value, "one_line", False)
        return UnitPattern(pieces_of(record, window)) if is_a_line else None
    except NoPattern:
        return None
