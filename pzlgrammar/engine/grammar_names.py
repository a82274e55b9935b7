"""A name that a grammar uses and does not define. The slip may be in the use or the definition."""

from collections.abc import Collection

from pzlgrammar.engine.grammar_text import NAMES, GrammarText
from pzlgrammar.words import nearest

# Where two spellings each stand once, the one that is a usual word is the right one.
_USUAL_WORDS = """
    start line lines cell cells square squares size board grid level levels header footer head
    entry item field record place position island islands hand name comment block band value
    number num int digit digits letter word text space newline nl eol ws sep separator comma rest
""".split()
_LARKS_TERMINALS = """
    DIGIT HEXDIGIT INT SIGNED_INT NUMBER LETTER WORD CNAME ESCAPED_STRING WS WS_INLINE NEWLINE
    SH_COMMENT CPP_COMMENT C_COMMENT
""".split()


def missing_start(text: GrammarText) -> tuple[int, str]:
    unused = [name for name in text.definitions if not _uses(name, text)]
    if near := nearest("start", unused):
        reason = f"`{near}` is never used, and a whole file has no rule; did you mean `start`?"
        return text.definitions[near].line, reason
    return 1, "it has no rule `start`, which says what a whole file is"


def undefined(name: str, text: GrammarText, meaningful: Collection[str]) -> tuple[int, str]:
    """`meaningful` are names that are surely spelt rightly."""
    line, lack = text.line_of(name) or 1, f"`{name}` is used but not defined"
    if len(name.lstrip("_")) == 1 and name not in meaningful:
        return line, f'{lack}; for the letter, put it in quotes: "{name}"'
    unused = [other for other in text.definitions if not _uses(other, text)]
    near = nearest(name, unused) or nearest(name, text.definitions)
    if near in unused and _credit(name, text, meaningful) > _credit(near, text, meaningful):
        reason = f"`{near}` is defined but never used, and `{name}` is missing"
        return text.definitions[near].line, f"{reason}; did you mean `{name}`?"
    if name == "_NL":
        return line, f'{lack}; add the line `_NL: "\\n"`'
    if name in _LARKS_TERMINALS and near not in unused:
        return line, f"{lack}; for Lark's own, add the line `%import common.{name}`"
    if near:
        return line, f"{lack}; did you mean `{near}`, of line {text.definitions[near].line}?"
    return line, f"{lack}; add a line `{name}: ...`, or put it in quotes"


def _uses(name: str, text: GrammarText) -> int:
    """How often it stands in the grammar, beside its own definition."""
    places = sum(word.kind in NAMES and word.name == name for word in text.words)
    return places - (name in text.definitions)


def _credit(name: str, text: GrammarText, meaningful: Collection[str]) -> tuple[bool, bool, int]:
    """How likely this spelling is to be the one that was meant."""
    is_usual = all(word in _USUAL_WORDS for word in name.lower().strip("_").split("_"))
    return name in meaningful, is_usual, max(1, _uses(name, text))
