"""Random texts from a grammar. They ignore lookaheads and token order, so many are not valid."""

import importlib
import re
import string
from collections.abc import Iterable
from functools import cache
from random import Random
from typing import Any

from pzlgrammar.parsing.grammar import Grammar

# The standard library's regex parser, which has had this name since Python 3.11.
_regex_parser: Any = importlib.import_module("re._parser")
_ALPHABET = string.digits + string.ascii_letters + string.punctuation + " \t"
_DEPTH = 12


class Sentences:
    def __init__(self, grammar: Grammar, random: Random) -> None:
        self._grammar, self._random = grammar, random
        self._choices: dict[str, list[list[str]]] = {}
        for rule in grammar.rules:
            symbols = [symbol.name for symbol in rule.expansion]
            self._choices.setdefault(rule.origin.name, []).append(symbols)

    def sentence(self, favoured: set[str]) -> str:
        """A text of the whole grammar, more often than not by way of the favoured symbols."""
        leads_there = set(favoured)
        for _ in self._choices:
            leads_there |= {
                name
                for name, choices in self._choices.items()
                if any(leads_there.intersection(symbols) for symbols in choices)
            }
        return self._expand(self._grammar.entry, leads_there, _DEPTH)

    def token(self, terminal: str) -> str:
        return self._sample(_parsed(self._grammar.regex(terminal)))

    def _expand(self, name: str, favoured: set[str], depth: int) -> str:
        if name not in self._choices:
            return self.token(name) if name in self._grammar.terminals else ""
        if depth < -_DEPTH:
            return ""
        choices = self._choices[name]
        if depth <= 0:
            choices = [min(choices, key=len)]
        weights = [1 + 8 * any(s in favoured and s != name for s in symbols) for symbols in choices]
        [symbols] = self._random.choices(choices, weights)
        return "".join(self._expand(symbol, favoured, depth - 1) for symbol in symbols)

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
