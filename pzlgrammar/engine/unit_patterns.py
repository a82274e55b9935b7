"""One regular expression for all records that Lark would cut into the same tokens as a sample."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import groupby, takewhile
from operator import itemgetter
from typing import Any

from lark import UnexpectedInput

from pzlgrammar.engine.compiling import Grammar
from pzlgrammar.engine.fixed_lines import FixedLinePattern
from pzlgrammar.engine.grammars import Grammars
from pzlgrammar.engine.index import may_open, openers_of
from pzlgrammar.engine.parsing import END
from pzlgrammar.engine.records import Record
from pzlgrammar.engine.token_patterns import NoPattern, Step, compiled, none_of, steps_of
from pzlgrammar.engine.transformer import Transformer
from pzlgrammar.engine.window import Window

#: A pattern, and the name of the column that is to have its text, or None if none is.
Piece = tuple[str, Hashable]


class UnitPattern:
    """Neighbouring pieces with one name make one column."""

    def __init__(self, pieces: Iterable[Piece]) -> None:
        self.names: list[Hashable] = []
        regex = ""
        for name, group in groupby(pieces, lambda piece: piece[1]):
            repeats = ((piece[0], len(list(same))) for piece, same in groupby(group))
            body = "".join(part if n == 1 else f"(?:{part}){{{n}}}" for part, n in repeats)
            if name is None:
                regex += body
            else:
                regex += f"(?P<_{len(self.names)}>{body})"
                self.names.append(name)
        # The second choice takes the rest of the text, so that the search ends there.
        self._pattern = compiled(rf"({regex})(?<=\n)|(?s:.+)")
        self._fixed_line = FixedLinePattern.of(regex)
        named = self._pattern.groupindex
        self._groups = [0, *(named[f"_{number}"] - 1 for number in range(len(self.names)))]

    def units(self, text: str) -> list[Sequence[str]]:
        """The text of each unit at the start of a text, and then each column."""
        if self._fixed_line and (lines := self._fixed_line.lines(text)):
            return [lines, lines]
        found = self._pattern.findall(text)
        if found and not found[-1][0]:
            found.pop()
        return [list(map(itemgetter(group), found)) for group in self._groups]


def pieces_of(
    record: Record, window: Window, *, most_repeats: int = 0
) -> Iterator[tuple[str, str | None]]:
    """A record's tokens. Those that its tree keeps are named for their terminals.

    The last may be repeated up to so many times, if the parser is seen to take each such number.
    """
    assert record.tree is not None
    for kind in window.order[: window.order.index(type(record.transformer))]:
        yield _refusal(kind, window.grammars, record.text), None
    grammar = record.transformer.grammar
    kept = {token.start_pos for token in record.tree.scan_values(bool)}
    *steps, stop = steps_of(grammar, record.text)
    names = [s.token.type if s.token and s.token.start_pos in kept else None for s in steps]
    pieces = [(s.pattern(grammar), n) for s, n in zip(steps, names, strict=True)]
    states = [(step.token and step.token.type, set(step.choices)) for step in steps]
    head = len(steps) - len(list(takewhile(states[-1].__eq__, reversed(states))))
    if most_repeats and _may_repeat(grammar, steps[:head], steps[-1], stop, most_repeats):
        pieces[head:] = [(f"(?:{pieces[-1][0]}){{1,{most_repeats}}}", names[-1])]
    yield from pieces
    yield stop.pattern(grammar), None


def _refusal(kind: type[Transformer], grammars: Grammars, sample: str) -> str:
    """Matches where an earlier grammar would break off just as it did in the sample."""
    if not may_open(kind, grammars, sample):
        return none_of([opener.pattern for opener in openers_of(kind, grammars)])
    grammar = kind.of(grammars).grammar
    *steps, stop = steps_of(grammar, sample)
    if stop.refused or (steps and END in stop.choices):  # it might accept another such text
        raise NoPattern
    return f"(?={''.join(step.pattern(grammar) for step in [*steps, stop])})"


def _may_repeat(grammar: Grammar, head: list[Step], last: Step, stop: Step, most: int) -> bool:
    """Whether each repeat of the last token leaves the parser as it was, ready to end."""
    if stop.refused:
        return False
    parser: Any = grammar.lark.parse_interactive("", grammar.start_rule)
    try:
        for step in head:
            parser.feed_token(step.token)
        for _ in range(most):
            is_same = set(parser.choices()) == set(last.choices)
            parser.feed_token(last.token)
            if not (
                is_same and set(parser.choices()) == set(stop.choices) and END in parser.accepts()
            ):
                return False
    except UnexpectedInput:
        return False
    return True
