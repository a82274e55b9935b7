"""The transformer of `run_lengths.lark`."""

import re
from collections.abc import Sequence
from itertools import accumulate
from typing import Any, ClassVar, NamedTuple

from pzlgrammar import limits
from pzlgrammar.engine import Fault, Grammars, Token, Transformer, number, rule
from pzlgrammar.engine.parsing import parse


class Repeat(NamedTuple):
    """Text that is not yet expanded, so that its size is known before the memory is spent."""

    times: int
    parts: "Sequence[Repeat | str]"
    size: int

    def expanded(self) -> str:
        return "".join([p if isinstance(p, str) else p.expanded() for p in self.parts]) * self.times


class RunLengthTransformer(Transformer):
    """The size is worked out first, so that nothing past the limits is ever expanded."""

    grammar_name, start_rule = "run_lengths", "start"
    names: ClassVar = {"SYMBOLS": "a symbol", "RUN": "a count", "COUNT": "a count", "_NL": ""}

    @rule("SYMBOLS RUN")
    def start(self, *parts: Repeat | Token) -> Repeat:
        return _repeat(1, parts)

    @rule("COUNT SYMBOLS RUN")
    def group(self, first: Repeat | Token, *parts: Repeat | Token) -> Repeat:
        if isinstance(first, Token) and first.type == "COUNT":
            return _repeat(_count(first), parts)
        return _repeat(1, (first, *parts))


def unpack(text: str, at: int, grammars: Grammars, room: int = limits.PUZZLE_TEXT) -> str:
    """Expand run lengths into at most `room` characters. `at` is where the text starts."""
    try:
        packed = _parsed(text, RunLengthTransformer.of(grammars))
        if packed.size > room:
            raise _too_long()
    except Fault as fault:
        fault.at += at
        raise
    return packed.expanded()


def _parsed(text: str, transformer: RunLengthTransformer) -> Repeat:
    if len(text) > limits.RUNS and sum(map(text.count, "0123456789(")) > 2 * limits.RUNS:
        raise Fault.too_many_parts(limits.RUNS)
    steps = (1 if bracket == "(" else -1 for bracket in re.sub(r"[^()]+", "", text))
    if any(depth > limits.NESTING for depth in accumulate(steps)):
        raise Fault.too_deep()
    tree, stop = parse(transformer.grammar, text + "\n", limits.RUNS)
    if tree is None:
        expected = transformer.describe(stop.expected)
        raise Fault(
            "bad-run-length", f"a count or a bracket is incomplete: expected {expected}", stop.at
        )
    if isinstance(value := transformer.value_of(tree), Fault):
        raise value
    packed: Repeat = value
    return packed


def _count(token: Token) -> int:
    digits = Token("COUNT", token if token.type == "COUNT" else token[:-1], token.start_pos)
    if not (times := number(digits)):
        raise Fault("bad-run-length", "a count cannot be 0", token)
    return times


def _repeat(times: int, children: Sequence[Any]) -> Repeat:
    parts = [
        _repeat(_count(child), [child[-1]]) if getattr(child, "type", "") == "RUN" else child
        for child in children
    ]
    size = times * sum([len(part) if isinstance(part, str) else part.size for part in parts])
    if size > limits.PUZZLE_TEXT:
        raise _too_long()
    return Repeat(times, parts, size)


def _too_long() -> Fault:
    return Fault("limit", f"with its run lengths expanded, {Fault.too_long().message}")
