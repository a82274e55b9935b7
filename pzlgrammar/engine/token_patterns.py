"""Regular expressions that take just what Lark's lexer would take as one token.

Each is its terminal's own pattern, behind a guard against every terminal that the lexer might try
first. The parser sees only the kinds of the tokens, so text with the same kinds has the same tree.
"""

import re
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from lark import UnexpectedInput

from pzlgrammar.engine.compiling import Grammar
from pzlgrammar.engine.faults import Token
from pzlgrammar.engine.internals import Terminal, tokens_fed

# These would see the text in front of a record, which the parser does not.
_LOOKS_BACK = re.compile(r"\(\?<[=!]|(?<![\[\\])\^|\\[A1-9]")


class NoPattern(Exception):
    """The grammar does something that one pattern cannot follow, so Lark must read on."""


class Step(NamedTuple):
    """A token, or None for the stop, with the terminals that the parser would take there."""

    token: Token | None
    choices: list[str]
    #: At a stop, the terminal that the lexer took there, if the parser then refused it.
    refused: str | None = None

    def pattern(self, grammar: Grammar) -> str:
        """A stop's pattern takes no text."""
        if self.token is not None:
            return pattern_of(grammar, self.token.type, self.choices)
        if self.refused:
            return f"(?={pattern_of(grammar, self.refused, self.choices)})"
        return guard(grammar, self.choices)


def steps_of(grammar: Grammar, text: str) -> list[Step]:
    """Each token that the parser takes, and then its stop."""
    if grammar.ignores:
        raise NoPattern
    parser: Any = grammar.lark.parse_interactive(text, grammar.start_rule)
    steps = []
    try:
        for token in tokens_fed(parser):
            steps.append(Step(token, list(parser.choices())))
    except UnexpectedInput as error:
        if steps and token.start_pos == error.pos_in_stream:
            return [*steps[:-1], Step(None, steps[-1].choices, refused=token.type)]
    return [*steps, Step(None, list(parser.choices()))]


def pattern_of(grammar: Grammar, terminal: str, choices: Iterable[str]) -> str:
    """What the lexer takes as this terminal, where the parser would take any of the choices."""
    rivals = rivals_of(grammar, terminal, choices)
    # The group is atomic because the lexer never goes back into a token.
    return f"{guard(grammar, rivals)}(?>{_portable(grammar.regex(terminal))})"


def rivals_of(grammar: Grammar, terminal: str, choices: Iterable[str]) -> set[str]:
    """The choices that could win over this terminal, where both match."""
    own = grammar.terminals[terminal]
    others = (grammar.terminals[name] for name in choices if name in grammar.terminals)
    return {other.name for other in others if other is not own and _may_win(other, own)}


def comes_before(grammar: Grammar, one: str, other: str) -> bool:
    """Whether the lexer tries one terminal before another. A keyword waits for its pattern."""
    first, second = grammar.terminals[one], grammar.terminals[other]
    if first.priority == second.priority and second.is_quoted and not first.is_quoted:
        if grammar.pattern(one).fullmatch(second.value):
            return True
    return lexing_order(first) < lexing_order(second)


def _may_win(one: Terminal, other: Terminal) -> bool:
    # Of a keyword and a pattern, either can win: "if" does over a name, but not within "iffy".
    if one.priority == other.priority and one.is_quoted != other.is_quoted:
        return True
    return lexing_order(one) < lexing_order(other)


def lexing_order(terminal: Terminal) -> tuple[int, int, int, str]:
    """The order in which the lexer tries terminals, as Lark's manual gives it."""
    return -terminal.priority, -terminal.longest, -len(terminal.value), terminal.name


def guard(grammar: Grammar, names: Iterable[str]) -> str:
    """None of these terminals matches here."""
    return none_of([grammar.regex(name) for name in sorted(names) if name in grammar.terminals])


def none_of(regexes: Sequence[str]) -> str:
    return f"(?!{'|'.join(map(_portable, regexes))})" if regexes else ""


def _portable(regex: str) -> str:
    """The same pattern, if it means the same inside a larger one."""
    if _LOOKS_BACK.search(regex):
        raise NoPattern
    return regex


def compiled(regex: str) -> re.Pattern[str]:
    """Patterns that are valid alone can clash when joined, as two groups of one name do."""
    try:
        return re.compile(regex)
    except re.error:
        raise NoPattern from None
