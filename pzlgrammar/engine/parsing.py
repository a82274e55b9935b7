"""One run of Lark's parser over a piece of text, as far as the grammar takes it."""

from collections import deque
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

from lark import Token, Tree, UnexpectedInput

from pzlgrammar.engine import internals
from pzlgrammar.engine.compiling import Grammar
from pzlgrammar.engine.faults import Fault

END = "$END"


class Stop(NamedTuple):
    """Where the parser could go no further."""

    text: str
    at: int
    parser: Any

    @property
    def expected(self) -> frozenset[str]:
        return frozenset(self.parser.accepts())

    @property
    def found(self) -> str:
        return self.text[self.at : self.at + 1]

    @property
    def line_start(self) -> int:
        return self.text.rfind("\n", 0, self.at) + 1

    @property
    def line(self) -> str:
        return self.text[self.line_start : self.text.find("\n", self.line_start)]


def parse(
    grammar: Grammar, text: str, most_tokens: int, *, whole: bool = False
) -> tuple[Tree[Token] | None, Stop]:
    """Parse up to a stop. Also give the tree, if the lines before it, or all, are complete."""
    if whole and len(text) <= most_tokens:
        with suppress(UnexpectedInput):  # this is quicker, but does not tell where it stopped
            return grammar.lark.parse(text, grammar.start_rule), Stop(text, len(text), None)
    parser: Any = grammar.lark.parse_interactive(text, grammar.start_rule)
    steps, last = internals.tokens_fed(parser), deque[Token](maxlen=2)
    try:
        last.extend(islice(steps, most_tokens))
        for _ in steps:
            raise Fault.too_many_parts(most_tokens)
        stop = Stop(text, len(text), parser)
    except UnexpectedInput as error:
        stop = Stop(text, error.pos_in_stream or 0, parser)
    # The last token may be one that the lexer gave and the parser refused.
    ends = [token.end_pos or 0 for token in last if token.start_pos != stop.at]
    has_only_whole_lines = bool(ends) and ends[-1] <= stop.line_start
    if (whole and stop.found) or not has_only_whole_lines or END not in parser.choices():
        return None, stop
    try:
        return internals.finish(parser), stop
    except UnexpectedInput:
        return None, stop
