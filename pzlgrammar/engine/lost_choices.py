"""Finds a choice that Lark drops from the tree, though the choices beside it are kept.

In `_cell: OPEN | BLANK | "#"`, each `#` would be read and then vanish, and the cells after it
would move up. A separator says that it is meant by a name of its own, which starts with `_`.
"""

from pzlgrammar.engine.compiling import Grammar
from pzlgrammar.engine.grammar_text import grammar_text
from pzlgrammar.engine.grammars import Grammars
from pzlgrammar.engine.internals import Symbol, is_made_from, is_nameless, without_file
from pzlgrammar.errors import GrammarError


def require_no_lost_choice(grammar: Grammar, grammars: Grammars) -> None:
    for rule, symbols in _choices(grammar):
        lost = next((symbol.name for symbol in symbols if _is_lost(symbol, grammar)), None)
        kept = next((symbol.name for symbol in symbols if _is_kept(symbol)), None)
        if lost and kept:
            written = grammar.terminals[lost].written or lost
            raise GrammarError(
                f"{_place_of(written, rule, grammar, grammars)}: "
                f"{written} would be read and then dropped, "
                f"while {without_file(kept)} is kept\n"
                "  hint: add it to a terminal that is kept; "
                "if it is only a separator, give it a name that starts with _"
            )


def _choices(grammar: Grammar) -> list[tuple[str, list[Symbol]]]:
    """Each set of symbols that can stand in the same place of a rule, with that rule's name."""
    places: dict[tuple[str, object], list[Symbol]] = {}
    for rule, symbols, alias, _, may_be_inlined in grammar.productions:
        # In `empty: "~"`, the node `empty` still marks the place.
        is_a_node = not rule.startswith("_") and not may_be_inlined
        if is_a_node and len(symbols) == 1:
            continue
        names = tuple(symbol.name for symbol in symbols)
        for at, symbol in enumerate(symbols):
            surroundings = alias, names[:at], names[at + 1 :]
            places.setdefault((rule, surroundings), []).append(symbol)
    return [(rule, symbols) for (rule, _), symbols in places.items()]


def _is_lost(symbol: Symbol, grammar: Grammar) -> bool:
    """Whether it is text in quotes that has no name of its own, and is more than white space."""
    is_meant = symbol.name.startswith("_") and not is_nameless(symbol.name)
    text = grammar.literal(symbol.name) or ""
    return not symbol.is_kept and not is_meant and bool(text.strip())


def _is_kept(symbol: Symbol) -> bool:
    return (symbol.is_kept or not symbol.is_terminal) and not symbol.name.startswith("_")


def _place_of(written: str, rule: str, grammar: Grammar, grammars: Grammars) -> str:
    """The file and the line."""
    for file in grammars.with_all_imports([grammar.name]):
        for name, definition in grammar_text(grammars.source(file)).definitions.items():
            lines = [word.line for word in definition.body if word.text == written]
            if lines and is_made_from(rule, name):
                return f"{grammars.path(file)}:{lines[0]}"
    return f"{grammar.path}:{grammar.text.line_of(rule) or 1}"
