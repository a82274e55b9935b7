"""One regular expression for all text that Lark would cut into the same tokens as a sample.

The parser sees only the kinds of the tokens, so such text has the sample's tree. Each token is its
terminal's own pattern, behind a guard against every terminal that the lexer might try first.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, takewhile
from operator import itemgetter
from typing import Any, NamedTuple

from lark import Token, UnexpectedInput

from pzlgrammar.engine.compiling import Grammar
from pzlgrammar.engine.parsing import END
from pzlgrammar.engine.records import Record
from pzlgrammar.engine.stripes import Stripe
from pzlgrammar.engine.window import Window

# These would see the text in front of a record, which the parser does not.
_LOOKS_BACK = re.compile(r"\(\?<[=!]|(?<![\[\\])\^|\\[A1-9]")


class NoShape(Exception):
    """The grammar does something that one pattern cannot follow, so Lark must read on."""


class Step(NamedTuple):
    """A token, or None for the stop, with the terminals that the parser would take there."""

    token: Token | None
    choices: list[str]


#: A pattern, and the name of the column that is to have its text.
Piece = tuple[str, str | None]


class Shape:
    """Neighbouring pieces with one name make one column."""

    def __init__(self, pieces: Iterable[Piece]) -> None:
        self.names: list[str] = []
        regex = ""
        for name, group in groupby(pieces, lambda piece: piece[1]):
            repeats = ((piece[0], len(list(same))) for piece, same in groupby(group))
            body = "".join(part if n == 1 else f"(?:{part}){{{n}}}" for part, n in repeats)
            regex += body if name is None else f"(?P<_{len(self.names)}>{body})"
            self.names += [] if name is None else [name]
        try:
            # The second choice takes the rest of the text, so that the search ends there.
            self._pattern = re.compile(rf"({regex})(?<=\n)|(?s:.+)")
        except re.error:
            raise NoShape from None
        self._stripe = Stripe.of(regex)
        named = self._pattern.groupindex
        self._groups = [0, *(named[f"_{number}"] - 1 for number in range(len(self.names)))]

    def units(self, text: str) -> list[Sequence[str]]:
        """The text of each unit at the start of a text, and then each column."""
        if self._stripe and (lines := self._stripe.lines(text)):
            return [lines, lines]
        found = self._pattern.findall(text)
        if found and not found[-1][0]:
            found.pop()
        return [list(map(itemgetter(group), found)) for group in self._groups]


def pieces_of(record: Record, window: Window, *, most_repeats: int = 0) -> Iterator[Piece]:
    """A record's tokens. Those that its tree keeps are named for their terminals.

    The last may be repeated up to so many times, if the parser is seen to take each such number.
    """
    assert record.tree is not None
    for kind in window.order[: window.order.index(type(record.transformer))]:
        grammar = kind.of(window.grammars).grammar
        *steps, stop = steps_of(grammar, record.text)
        if steps and END in stop.choices:
            raise NoShape
        # An earlier grammar must break off just as it did for the sample.
        start = "".join(pattern_of(step, grammar, record.text) for step in steps)
        yield f"(?={start}{guard(grammar, stop.choices)})", None
    grammar = record.transformer.grammar
    kept = {token.start_pos for token in record.tree.scan_values(bool)}
    *steps, stop = steps_of(grammar, record.text)
    names = [s.token.type if s.token and s.token.start_pos in kept else None for s in steps]
    pieces = [(pattern_of(s, grammar, record.text), n) for s, n in zip(steps, names, strict=True)]
    head = len(pieces) - sum(1 for _ in takewhile(pieces[-1].__eq__, reversed(pieces)))
    if most_repeats and _repeats(grammar, steps[:head], steps[-1], stop, most_repeats):
        pieces[head:] = [(f"(?:{pieces[-1][0]}){{1,{most_repeats}}}", names[-1])]
    yield from pieces
    yield guard(grammar, stop.choices), None


def _repeats(grammar: Grammar, head: list[Step], last: Step, stop: Step, most: int) -> bool:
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


def steps_of(grammar: Grammar, text: str) -> list[Step]:
    if grammar.ignores:
        raise NoShape
    parser: Any = grammar.lark.parse_interactive(text, grammar.start_rule)
    steps = []
    try:
        for token in parser.iter_parse():
            steps.append(Step(token, list(parser.choices())))
    except UnexpectedInput as error:
        if steps and getattr(steps[-1].token, "start_pos", None) == error.pos_in_stream:
            raise NoShape from None  # the lexer took a token that the parser did not
    return [*steps, Step(None, list(parser.choices()))]


def pattern_of(step: Step, grammar: Grammar, text: str) -> str:
    """The lexer tries terminals in a fixed order, and never goes back into one."""
    assert step.token is not None
    own, at = step.token.type, step.token.start_pos or 0

    def comes_later(name: str) -> bool:
        terminal = grammar.terminals[name]
        if terminal.priority != grammar.terminals[own].priority:
            return bool(terminal.priority < grammar.terminals[own].priority)
        # It lost here although it matches. Only a keyword can win and lose by turns.
        return terminal.pattern.type != "str" and bool(grammar.pattern(name).match(text, at))

    rivals = (name for name in step.choices if name in grammar.terminals and name != own)
    rivals = (name for name in rivals if not comes_later(name))
    return f"{guard(grammar, rivals)}(?>{_regex(grammar, own)})"


def guard(grammar: Grammar, names: Iterable[str]) -> str:
    """None of these terminals matches here."""
    regexes = [_regex(grammar, name) for name in sorted(names) if name in grammar.terminals]
    return f"(?!{'|'.join(regexes)})" if regexes else ""


def _regex(grammar: Grammar, name: str) -> str:
    if _LOOKS_BACK.search(regex := grammar.regex(name)):
        raise NoShape
    return regex
