"""The transformers of the grammars that take 81 cells in any layout."""

import re
from collections.abc import Sequence
from itertools import groupby

from pzlgrammar.engine import Fault, FromGrammar, Grammars, Token, Transformer, rule
from pzlgrammar.formats.sudoku.cells import CellReader
from pzlgrammar.formats.sudoku.drafts import Draft, values, with_candidates
from pzlgrammar.formats.symbols import Symbols
from pzlgrammar.puzzles.sudoku import no_repeats
from pzlgrammar.words import count

# In characters. The longest word of a grid is a rule between its bands.
_NARROWEST_WRAP, _LONGEST_WORD = 30, 25
_TITLE_WITH_A_CELL = FromGrammar(
    "notes", r"(?m)^[ \t]*+(?:[<MARKER TITLE_MARKER>]|[^\W\d_xX]{2})[^<CELL>\n]*+[<CELL>]"
)


class AnyTextTransformer(CellReader):
    """Each `CELL` or `GROUP` is picked out of the text, and everything else is dropped."""

    grammar_name, parts = "any_text", "CELL GROUP"
    is_last_resort = True

    @rule("LOOSE_CELLS")
    def loose(self, text: Token) -> Draft:
        draft = self._grid([text])
        lines = ((m.start(), len(m[0].translate(self.only_cells))) for m in re.finditer(".+", text))
        if uneven := _unevenness([(at, size) for at, size in lines if size]):
            draft.doubt = uneven.with_hint("they are read in order, as pzl would")
        title = _TITLE_WITH_A_CELL.pattern(self.grammars).search(text)
        if title and len(text[title.start() :].partition("\n")[0].translate(self.only_cells)) < 40:
            message = "pzl counts the digits and dots of this title as cells"
            hint = "check the grid for lost cells"
            draft.doubt = Fault("title-counted", message, title.end() - 1, hint)
        return draft

    @rule("LOOSE_GROUPS")
    def loose_candidates(self, text: Token) -> Draft:
        return self._groups([text], "GROUP")

    other_text = Transformer.blank


class LooseTransformer(Transformer):
    """The cells are taken in order, and a comment loses its marker.

    With the format detected, a grid that breaks more than six rules is refused.
    """

    grammar_name = "loose"
    is_last_resort = True

    @rule("CELL ANY_CELL COMMENT COMMENT_LINE")
    def loose(self, *tokens: Token) -> Draft:
        cells, notes = _cells_and_comments(tokens, self.grammars)
        draft = Draft(values("".join(cells)))
        draft.is_loose = True
        draft.notes, draft.doubt = notes, _odd_lines(cells)
        # Cells that touch are as far from the first cell in the text as in the grid.
        runs = groupby(enumerate(cells), lambda pair: pair[1].start_pos - pair[0])
        longest = max(([cell for _, cell in run] for _, run in runs), key=len)
        if cells[0].line == cells[-1].line and 72 < len(longest) < 81:
            message, at = f"this grid has {len(longest)} cells", longest[-1].start_pos + 1
            if len(longest) >= 78:  # the rest is no more than a rating
                raise Fault("cell-count", f"{message}, expected 81", at)
            message += ", and only other digits make it up to 81"
            draft.doubt = Fault("uneven-rows", message, at, "write all 81 cells in one run")
        return draft


class LooseStandInTransformer(LooseTransformer):
    """The cells are taken in order, and a stand-in is an unknown one."""

    grammar_name = "loose_stand_ins"
    loose_stand_ins = LooseTransformer.loose


class LooseCandidateTransformer(Transformer):
    """The groups are taken in order, and a comment loses its marker."""

    grammar_name = "loose_candidates"
    is_last_resort = True

    @rule("CELL COMMENT COMMENT_LINE")
    def loose_candidates(self, *tokens: Token) -> Draft:
        cells, notes = _cells_and_comments(tokens, self.grammars)
        draft = with_candidates([(cell, cell.start_pos) for cell in cells])
        draft.notes, draft.is_loose = notes, True
        draft.doubt = None if any(draft.candidates or ()) else _odd_lines(cells)
        return draft


def _cells_and_comments(
    tokens: Sequence[Token], grammars: Grammars
) -> tuple[list[Token], list[tuple[str, str]]]:
    lines = (token for token in tokens if token.type.startswith("COMMENT"))
    comments = [Symbols.of(grammars).without_marker(line) for line in lines]
    cells = [token for token in tokens if token.type.endswith("CELL")]
    if len(cells) != 81:
        raise Fault("cell-count", f"found {count(len(cells), 'cell')}, expected 81")
    return cells, [("comment", text) for text in comments if text]


def _odd_lines(cells: Sequence[Token]) -> Fault | None:
    """Lines of uneven length, or a gap where no layout has one, may hide a damaged grid."""
    lines = [list(line) for _, line in groupby(cells, lambda cell: cell.line)]
    starts = [(line[0].start_pos - line[0].column + 1, len(line)) for line in lines]
    if (uneven := _unevenness(starts)) and not _is_wrapped_at_spaces(lines):
        return uneven
    gaps = [index for index in range(1, 81) if cells[index].line > cells[index - 1].line + 1]
    odd = [index for index in gaps if index % 27 and len(gaps) < len(lines) - 1]
    # The rows of two grids would break rules together, so a sound grid has only a stray line.
    if odd and not no_repeats(values("".join(cell[-1] for cell in cells)), 3, 3):
        message = "this grid goes on after a gap where no band ends, and its parts do not fit"
        hint = "remove the gap, and check for a row too many or too few"
        return Fault("uneven-rows", message, cells[odd[0]], hint)
    return None


def _is_wrapped_at_spaces(lines: Sequence[Sequence[Token]]) -> bool:
    """A spaced line that an editor has wrapped has lines of nearly one width, but for the last."""
    *widths, last = (line[-1].column for line in lines)
    is_spaced = all(line[-1].column - line[0].column >= len(line) for line in lines[:-1])
    is_even = max(*widths, last) - min(widths) <= _LONGEST_WORD
    return is_spaced and is_even and len(lines) != 9 and max(widths) >= _NARROWEST_WRAP


def _unevenness(lines: Sequence[tuple[int, int]]) -> Fault | None:
    """Each line is where it starts, and its number of cells. Merely wrapped text is even."""
    sizes = [size for _, size in lines]
    usual = 9 if len(lines) == 9 else sizes[0]
    has_whole_rows = all(size % 9 == 0 for size in sizes)
    if has_whole_rows or (set(sizes[:-1]) <= {usual} and sizes[-1] <= usual):
        return None
    at, size = next(line for line in lines if line[1] != usual)
    message = f"this line has {count(size, 'cell')}, not {usual}, though all add up to 81"
    return Fault("uneven-rows", message, at, "check the lines for a cell too many or too few")
