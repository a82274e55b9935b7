"""Finds a choice that Lark drops from the tree, though the choices beside it are kept.

In `_cell: OPEN | BLANK | "#"`, each `#` would be read and then vanish, and the cells after it
would move up. A separator says that it is meant by a name of its own, which starts with `_`.
"""

from typing import Any

from pzlgrammar.engine.compiling import Grammar
from pzlgrammar.engine.grammar_text import grammar_text
from pzlgrammar.engine.grammars import Grammars
from pzlgrammar.errors import GrammarError


def require_no_lost_choice(grammar: Grammar, grammars: Grammars) -> None:
    for rule, symbols in _choices(grammar):
        lost = next((symbol.name for symbol in symbols if _is_lost(symbol, grammar)), None)
        kept = next((symbol.name for symbol in symbols if _is_kept(symbol)), None)
        if lost and kept:
            written = grammar.terminals[lost].pattern.raw
            raise GrammarError(
                f"{_place_of(written, rule, grammar, grammars)}: "
                f"{written} would be read and then dropped, "
                f"while {kept.rpartition('__')[2]} is kept\n"
                "  hint: add it to a terminal that is kept; "
                "if it is only a separator, give it a name that starts with _"
            )


def _choices(grammar: Grammar) -> list[tuple[str, list[Any]]]:
    """Each set of symbols that can stand in the same place of a rule, with that rule's name."""
    places: dict[tuple[str, object], list[Any]] = {}
    for rule in grammar.lark.rules:
        name, symbols = str(rule.origin.name), rule.expansion
        # In `empty: "~"`, the node `empty` still marks the place.
        is_a_node = not name.startswith("_") and not rule.options.expand1
        if rule.options.keep_all_tokens or (is_a_node and len(symbols) == 1):
            continue
        names = tuple(symbol.name for symbol in symbols)
        for at, symbol in enumerate(symbols):
            surroundings = rule.alias, names[:at], names[at + 1 :]
            places.setdefault((name, surroundings), []).append(symbol)
    return [(name, symbols) for (name, _), symbols in places.items()]


def _is_lost(symbol: Any, grammar: Grammar) -> bool:
    """Whether it is text in quotes that has no name of its own, and is more than white space."""
    is_meant = symbol.name.startswith("_") and not symbol.name.startswith("__ANON")
    text = grammar.literal(symbol.name) or ""
    return _is_dropped(symbol) and not is_meant and bool(text.strip())


def _is_kept(symbol: Any) -> bool:
    return not _is_dropped(symbol) and not symbol.name.startswith("_")


def _is_dropped(symbol: Any) -> bool:
    return bool(getattr(symbol, "filter_out", False))


def _place_of(written: str, rule: str, grammar: Grammar, grammars: Grammars) -> str:
    """The file and the line. Lark's name for a loop or an import holds the written one."""
    for file in grammars.with_all_imports([grammar.name]):
        for name, definition in grammar_text(grammars.source(file)).definitions.items():
            lines = [word.line for word in definition.body if word.text == written]
            if lines and f"_{name.lstrip('_')}_" in f"_{rule}_":
                return f"{grammars.path(file)}:{lines[0]}"
    return f"{grammar.path}:{grammar.text.line_of(rule) or 1}"
