"""The transformer of `run_lengths.lark`."""

import re
from collections.abc import Sequence
from itertools import accumulate
from typing import ClassVar, NamedTuple

from pzlgrammar import limits
from pzlgrammar.parsing.faults import Fault, Stop, Word, number, too_deep, too_long, too_many_parts
from pzlgrammar.parsing.grammar import Grammars
from pzlgrammar.parsing.transformer import Transformer


class Repeat(NamedTuple):
    """Text that is not yet expanded, so that its size is known before the memory is spent."""

    times: int
    parts: "Sequence[Repeat | str]"
    size: int

    def expanded(self) -> str:
        return "".join([p if isinstance(p, str) else p.expanded() for p in self.parts]) * self.times


class RunLengthTransformer(Transformer):
    grammar_name = "run_lengths"
    names: ClassVar = {"SYMBOLS": "a symbol", "RUN": "a count", "COUNT": "a count"}
    most_tokens = limits.RUNS

    def start(self, parts: list[Repeat | Word]) -> Repeat:
        return _repeat(1, parts)

    def RUN(self, word: Word) -> Repeat:
        times = _count(word[:-1], word)
        return Repeat(times, [word[-1]], times)

    def group(self, parts: list[Repeat | Word]) -> Repeat:
        first = parts[0]
        if isinstance(first, str) and first.type == "COUNT":
            return _repeat(_count(first, first), parts[1:])
        return _repeat(1, parts)


def unpack(text: str, at: int, grammars: Grammars, room: int = limits.PUZZLE_TEXT) -> str:
    """Expand run lengths into at most `room` characters. `at` is where the text starts."""
    if len(text) > limits.RUNS and sum(map(text.count, "0123456789(")) > 2 * limits.RUNS:
        raise too_many_parts(limits.RUNS, at)
    steps = (1 if bracket == "(" else -1 for bracket in re.sub(r"[^()]+", "", text))
    if any(depth > limits.NESTING for depth in accumulate(steps)):
        raise too_deep(at)
    transformer = RunLengthTransformer.of(grammars)
    value = transformer.parser().parse(text)
    if type(value) is Stop:
        message = (
            f"a count or a bracket is incomplete: expected {transformer.describe(value.expected)}"
        )
        value = Fault("bad-run-length", message, value.at)
    if isinstance(value, Fault):
        value.at = at + (value.at or 0)
        raise value
    if value.size > room:
        raise _too_long(at)
    expanded: str = value.expanded()
    return expanded


def _count(digits: str, at: Word) -> int:
    if not (times := number(digits, at)):
        raise Fault("bad-run-length", "a count cannot be 0", at)
    return times


def _repeat(times: int, parts: list[Repeat | Word]) -> Repeat:
    size = times * sum([len(part) if isinstance(part, str) else part.size for part in parts])
    if size > limits.PUZZLE_TEXT:
        raise _too_long(0)
    return Repeat(times, parts, size)


def _too_long(at: int) -> Fault:
    fault = too_long(at)
    fault.message = f"with its run lengths expanded, {fault.message}"
    return fault
