"""What Python asks `symbols.lark`, so that it need not spell a cell or a comment marker again."""

import re
from functools import cached_property

from pzlgrammar.engine import Alphabet, FromGrammar, Transformer

# Such a line starts with a comment marker, but is a row of a Sokoban board.
_BETWEEN_WALLS = FromGrammar("xsb", "[<WALL>][<ANY_FLOOR sokoban.SQUARE>]*[<WALL>]")


class Symbols(Transformer):
    """No tree is made. Python asks this grammar for cells, stand-ins, bars and comment markers."""

    grammar_name, start_rule, parts = "symbols", "start", "CELL RULE BAR MARKER"

    @cached_property
    def dots(self) -> Alphabet:
        """Turns each stand-in into a dot."""
        is_cell = self.grammar.pattern("ANY_CELL").fullmatch
        return Alphabet(lambda char: "." if is_cell(char) and char not in "0123456789" else char)

    @cached_property
    def marker(self) -> re.Pattern[str]:
        return self.grammar.pattern("MARKER")

    def is_a_comment(self, line: str) -> bool:
        text = line.lstrip()
        is_a_row = _BETWEEN_WALLS.pattern(self.grammars).match
        return bool(self.marker.match(text)) and not is_a_row(text)

    def without_marker(self, comment: str) -> str:
        return text_after(self.marker, comment)


def text_after(marker: re.Pattern[str], comment: str) -> str:
    """A marker may be drawn out, as in "### Easy"."""
    text = comment.strip()
    found = marker.match(text)
    return text[found.end() :].lstrip(found[0][-1:]).strip() if found else text
