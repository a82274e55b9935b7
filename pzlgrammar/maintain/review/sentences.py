"""Random texts from a grammar. They ignore lookaheads and token order, so many are not valid."""

from collections.abc import Iterable
from random import Random
from typing import Any

from lark import Token, UnexpectedInput

from pzlgrammar.engine.compiling import Grammar
from pzlgrammar.engine.parsing import END
from pzlgrammar.engine.patterns import ALPHABET, members, parsed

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
            [name] = random.choices(names, [5 if name in favoured else 1 for name in names])
            try:
                parser.feed_token(Token(name, ""))
            except UnexpectedInput:
                break
            text += self.token(name)
        return text

    def token(self, terminal: str) -> str:
        return self._sample(parsed(self._grammar.regex(terminal)))

    def _sample(self, nodes: Iterable[tuple[Any, Any]]) -> str:
        return "".join(self._node(str(kind), value) for kind, value in nodes)

    def _node(self, kind: str, value: Any) -> str:
        random = self._random
        match kind:
            case "LITERAL":
                return chr(value)
            case "NOT_LITERAL" | "ANY":
                return random.choice([char for char in ALPHABET if ord(char) != value])
            case "IN":
                return random.choice(members(tuple(value)) or ALPHABET)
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
