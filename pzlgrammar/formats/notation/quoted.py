"""Text in quotes that is part of a value, as the "0" is in `clue: /[1-9]/ "0"?`.

Lark keeps no such text in the tree. Where it stands beside text that is kept, it would be lost.
"""

from collections.abc import Iterator

from pzlgrammar.engine.compiling import Grammar
from pzlgrammar.engine.internals import is_nameless
from pzlgrammar.formats.notation.rules import Alternative, Rules
from pzlgrammar.formats.standard import names

_ONE_LETTER_EACH = {"rack": "?ABCDEFGHIJKLMNOPQRSTUVWXYZ", "solution": "UDLR"}


def quoted_values(grammar: Grammar, rules: Rules, standard: frozenset[str]) -> dict[str, list[str]]:
    """By each standard name, the texts in quotes that count, the longest first."""
    found = {name: set(_values(name, grammar, rules, standard)) for name in standard}
    return {name: sorted(texts, key=len, reverse=True) for name, texts in found.items() if texts}


def _values(name: str, grammar: Grammar, rules: Rules, standard: frozenset[str]) -> Iterator[str]:
    own = rules.called(name)
    choices = own + [choice for choice in rules.below(own, standard) if choice.name not in standard]
    for choice in choices:
        for text in _quoted_in(choice, grammar):
            if name in (*names.NUMBERS, *names.CLUES):
                is_optional = any(text not in _quoted_in(other, grammar) for other in own)
                counts = text.isdigit() or (text == "-" and is_optional)
            elif name in _ONE_LETTER_EACH:
                counts = len(text) == 1 and text.upper() in _ONE_LETTER_EACH[name]
            else:  # in a title or a note, only one choice of a list: `(WORD | "(" | ")")+`
                counts = choice.repeats and len(choice.symbols) == 2
            if counts:
                yield text


def _quoted_in(choice: Alternative, grammar: Grammar) -> list[str]:
    """A terminal that the user has named with an underscore is dropped on purpose."""
    dropped = (s.name for s in choice.symbols if s.is_terminal and not s.is_kept)
    unnamed = (name for name in dropped if is_nameless(name) or not name.startswith("_"))
    return [text for name in unnamed if (text := grammar.literal(name))]
