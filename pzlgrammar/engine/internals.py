"""All that the package needs of Lark and of Python, and that their manuals do not promise.

No other module relies on any of it. `tests/test_internals.py` has a test for each assumption, so a
new version that breaks one is found there.
"""

import importlib
import json
import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import lark.lexer
from lark import Lark, TextSlice, Tree

from pzlgrammar.engine.faults import Token

# The standard library's parser of regular expressions has had this name since Python 3.11.
_REGEX_PARSER: Any = importlib.import_module("re._parser")
_SWITCH = threading.RLock()


def parse_regex(regex: str) -> Any:
    """Its nodes, each a kind such as LITERAL or BRANCH, and a value."""
    return _REGEX_PARSER.parse(regex)


def encoding_of(head: bytes) -> str:
    """The one of UTF-8, UTF-16 and UTF-32 that a file's first bytes show."""
    return json.detect_encoding(head)


@contextmanager
def without_collision_search() -> Iterator[None]:
    """Every parser of ours is built inside this.

    Wherever the package `interegular` is installed, Lark compares each pair of a grammar's patterns
    and logs those that overlap. That takes minutes for ours, which overlap on purpose. Lark has no
    option against it, and its hidden `skip_validation` would also drop the checks that tell a user
    of a bad terminal. The switch is put back, so the program's own parsers are not affected.
    """
    with _SWITCH:
        was_on, lark.lexer.has_interegular = lark.lexer.has_interegular, False
        try:
            yield
        finally:
            lark.lexer.has_interegular = was_on


class Terminal(NamedTuple):
    name: str
    regex: str
    #: Its text, if it is written in quotes. Else its pattern, without the flags.
    value: str
    is_quoted: bool
    #: As the grammar's source has it, if it is one piece.
    written: str | None
    priority: int
    #: The length of its longest match.
    longest: int


def terminal_of(definition: Any) -> Terminal:
    """`definition` is what Lark passes to `edit_terminals`."""
    pattern = definition.pattern
    return Terminal(
        name=definition.name,
        regex=pattern.to_regexp(),
        value=pattern.value,
        is_quoted=pattern.type == "str",
        written=pattern.raw,
        priority=definition.priority,
        longest=pattern.max_width,
    )


def ignored_terminals(parser: Lark) -> list[str]:
    return list(parser.ignore_tokens)


class Symbol(NamedTuple):
    name: str
    is_terminal: bool
    #: Whether it is a terminal whose text the tree keeps.
    is_kept: bool = False


class Production(NamedTuple):
    """One way to make a rule, with `+`, `?` and brackets spelt out."""

    rule: str
    symbols: tuple[Symbol, ...]
    alias: str | None
    #: The template that the rule was made from, if it was.
    template: str | None
    #: Whether a `?` stands before the rule's name.
    may_be_inlined: bool


def productions_of(parser: Lark) -> list[Production]:
    """Those of one rule come in the order of the grammar's source."""
    return [_production(rule) for rule in sorted(parser.rules, key=lambda rule: rule.order)]


def _production(rule: Any) -> Production:
    options = rule.options
    symbols = (
        Symbol(str(s.name), s.is_term, s.is_term and (options.keep_all_tokens or not s.filter_out))
        for s in rule.expansion
    )
    alias, template = (name and str(name) for name in (rule.alias, options.template_source))
    return Production(str(rule.origin.name), tuple(symbols), alias, template, options.expand1)


#: What stands between the name of an imported file and a name of its own: `symbols__CELL`.
AFTER_A_FILE = "__"


def without_file(name: str) -> str:
    return str(name).rpartition(AFTER_A_FILE)[2]


def is_nameless(terminal: str) -> bool:
    """Whether Lark had to make its name up, as `__ANON_0`. It also names some, such as `COMMA`."""
    return "__ANON" in terminal


def tokens_fed(parser: Any) -> Iterator[Token]:
    """Each token of an interactive parser's text, just before the parser is fed with it."""
    tokens: Iterator[Token] = parser.iter_parse()
    return tokens


def finish(parser: Any) -> Tree[Any]:
    """Tells an interactive parser that its text has ended."""
    tree: Tree[Any] = parser.feed_eof()
    return tree


def go_on_with(parser: Any, lark: Lark, text: TextSlice[str]) -> None:
    """Gives an interactive parser of this grammar another text, and keeps all that it has read."""
    parser.lexer_thread = lark.parse_interactive(text, "start").lexer_thread


# Lark's errors about a grammar have nothing but a message. These are its wordings.
AT_A_LINE = re.compile(r",? at line (\d+)")
UNDEFINED = re.compile(r"'(\w+)' used but not defined|used but not defined: (\w+)")
IGNORED_AND_UNDEFINED = re.compile(r"\{'(\w+)'.* were marked to ignore")
RULE_IN_A_TERMINAL = re.compile(r"aren't allowed inside terminals \('?(\w+)'? in (\w+)\)")
MATCHES_NOTHING = re.compile(r"zero-width terminals. \((\w+): (.*)\)")
NO_START = re.compile("Using an undefined rule: 'start'|Nothing to parse")
CONFLICT = re.compile("Reduce/Reduce|Rules defined twice")
OUT_OF_PLACE = re.compile("(?i)unexpected|expecting a value")


def words_of(error: Exception) -> str:
    """Its message, with each symbol as a plain name in quotes."""
    message = str(getattr(error, "orig_exc", error)).strip()
    return re.sub(r"(?:Non)?Terminal\((?:Token\('\w+', )?('[$\w]+')\)+", r"\1", message)


def rules_in_conflict(message: str) -> list[str]:
    """Without their leading underscores. A repetition in `row` is a rule such as `__row_plus_0`."""
    return re.findall(r"[-*] <_*(\w+?)(?:_(?:plus|star)_\d+)? :", message.split("\n\n")[0])


def is_made_from(rule: str, written: str) -> bool:
    """Whether this is Lark's name for a written rule, for its import, or for a repetition in it."""
    return f"_{written.lstrip('_')}_" in f"_{rule}_"
