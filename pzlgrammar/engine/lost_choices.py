"""Finds a choice that Lark drops from the tree, though the choices beside it are kept.

In `_cell: OPEN | BLANK | "#"`, each `#` would be read and then vanish, and the cells after it
would move up. A separator says that it is meant by a name of its own, which starts with `_`.
"""

import re
from collections.abc import Iterator
from itertools import permutations
from typing import Any

from pzlgrammar.engine.compiling import Grammar
from pzlgrammar.engine.grammar_text import grammar_text
from pzlgrammar.engine.grammars import Grammars
from pzlgrammar.errors import GrammarError


def require_no_lost_choice(grammar: Grammar, grammars: Grammars) -> None:
    for rule, lost, kept in _lost_choices(grammar):
        written = grammar.terminals[lost].pattern.raw
        message = (
            f"{written} would be read and then dropped, while {kept.rpartition('__')[2]} is kept\n"
            "  hint: add it to a terminal that is kept; "
            "if it is only a separator, give it a name that starts with _"
        )
        for name in grammars.with_all_imports([grammar.name]):
            for owner, definition in grammar_text(grammars.source(name)).definitions.items():
                lines = [word.line for word in definition.body if word.text == written]
                if lines and re.search(rf"(?:^|_){re.escape(owner.lstrip('_'))}(?:_|$)", rule):
                    raise GrammarError(f"{grammars.path(name)}:{lines[0]}: {message}")
        raise grammar.error(message, rule)


def _lost_choices(grammar: Grammar) -> Iterator[tuple[str, str, str]]:
    """A rule, the terminal that it drops, and what it keeps in the same place."""
    # The choices of a rule that differ in only one place share a key.
    places: dict[tuple[str, object], list[Any]] = {}
    for rule in grammar.lark.rules:
        name, symbols = str(rule.origin.name), rule.expansion
        leaves_a_node = len(symbols) == 1 and not name.startswith("_")
        if rule.options.keep_all_tokens or (leaves_a_node and not rule.options.expand1):
            continue
        names = tuple(symbol.name for symbol in symbols)
        for at, symbol in enumerate(symbols):
            rest = rule.alias, names[:at], names[at + 1 :]
            places.setdefault((name, rest), []).append(symbol)
    for (name, _), symbols in places.items():
        for lost, kept in permutations(symbols, 2):
            if _is_dropped(lost) and not _is_dropped(kept) and not kept.name.startswith("_"):
                is_named = re.match("_(?!_ANON)", lost.name)
                if not is_named and (grammar.literal(lost.name) or "").strip():
                    yield name, lost.name, kept.name


def _is_dropped(symbol: Any) -> bool:
    return bool(getattr(symbol, "filter_out", False))
