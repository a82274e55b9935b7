"""Random texts from a grammar. They ignore lookaheads and token order, so many are not valid."""

import importlib
import re
import string
from collections.abc import Iterable, Iterator
from functools import cache
from random import Random
from typing import Any

from lark import Token, UnexpectedInput

from pzlgrammar.engine.grammars import Grammar
from pzlgrammar.engine.parsing import END

# The standard library's regex parser, which has had this name since Python 3.11.
_regex_parser: Any = importlib.import_module("re._parser")
_ALPHABET = string.digits + string.ascii_letters + string.punctuation + " \t"
_MOST_TOKENS = 200


class Sentences:
    def __init__(self, grammar: Grammar, random: Random) -> None:
        self._grammar, self._random = grammar, random

    def sentence(self, favoured: set[str]) -> str:
        """A random walk through the parser's states, drawn to the favoured terminals."""
        grammar, random, text = self._grammar, self._random, ""
        parser: Any = grammar.lark.parse_interactive("", grammar.start_rule)
        for _ in range(_MOST_TOKENS):
            names = sorted(name for name in parser.choices() if name in grammar.terminals)
            if not names or (END in parser.choices() and random.random() < 0.5):
                break
            [name] = random.choices(names, [1 + 4 * (name in favoured) for name in names])
            try:
                parser.feed_token(Token(name, ""))
            except UnexpectedInput:
                break
            text += self.token(name)
        return text

    def token(self, terminal: str) -> str:
        return self._sample(_parsed(self._grammar.regex(terminal)))

    def _sample(self, nodes: Iterable[tuple[Any, Any]]) -> str:
        return "".join(self._node(str(kind), value) for kind, value in nodes)

    def _node(self, kind: str, value: Any) -> str:
        random = self._random
        match kind:
            case "LITERAL":
                return chr(value)
            case "NOT_LITERAL" | "ANY":
                return random.choice([char for char in _ALPHABET if ord(char) != value])
            case "IN":
                return random.choice(_members(tuple(value)) or _ALPHABET)
            case "BRANCH":
                return self._sample(random.choice(value[1]))
            case "SUBPATTERN":
                return self._sample(value[-1])
            case "ATOMIC_GROUP":
                return self._sample(value)
            case "MAX_REPEAT" | "MIN_REPEAT" | "POSSESSIVE_REPEAT":
                least, most, nodes = value
                # A changed bound shows only at the bound.
                bounded = most <= least + 100 and random.random() < 0.3
                times = most if bounded else min(most, least + int(random.expovariate(1.2)))
                return "".join(self._sample(nodes) for _ in range(min(times, 600)))
        return ""


def takes_free_text(regex: str) -> bool:
    """Whether a pattern takes any letter or digit of a set, and not only fixed words."""
    return any(map(_is_a_free_choice, _descendants(_parsed(regex))))


def _descendants(nodes: Iterable[tuple[Any, Any]]) -> Iterator[tuple[str, Any]]:
    for kind, value in nodes:
        yield str(kind), value
        match str(kind):
            case "BRANCH":
                for branch in value[1]:
                    yield from _descendants(branch)
            case "SUBPATTERN" | "MAX_REPEAT" | "MIN_REPEAT" | "POSSESSIVE_REPEAT":
                yield from _descendants(value[-1])
            case "ATOMIC_GROUP":
                yield from _descendants(value)


def _is_a_free_choice(node: tuple[str, Any]) -> bool:
    kind, value = node
    if kind == "IN":  # [Tt] is only the case of a fixed letter
        return len({char.lower() for char in _members(tuple(value)) if char.isalnum()}) > 1
    return kind in ("ANY", "NOT_LITERAL")


@cache
def _parsed(regex: str) -> Any:
    return _regex_parser.parse(regex)


@cache
def _members(items: tuple[tuple[Any, Any], ...]) -> str:
    """The characters of a set such as [0-9.] or [^\\n]."""
    members = ""
    for kind, value in items:
        if str(kind) == "LITERAL":
            members += chr(value)
        elif str(kind) == "RANGE":
            members += "".join(map(chr, range(value[0], min(value[1], value[0] + 127) + 1)))
        elif str(kind) == "CATEGORY":
            letter = str(value).rpartition("_")[2][0]
            escape = "\\" + (letter if "NOT" in str(value) else letter.lower())
            members += "".join(re.findall(escape, _ALPHABET))
    is_negated = str(items[0][0]) == "NEGATE"
    return "".join(c for c in _ALPHABET if c not in members) if is_negated else members
