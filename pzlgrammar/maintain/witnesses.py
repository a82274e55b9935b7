"""A search for short texts that two versions of a format read differently."""

from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import NamedTuple

from pzlgrammar.engine import Format
from pzlgrammar.engine.grammars import Grammar, Grammars
from pzlgrammar.maintain.outcomes import Outcome, Verdict, outcome, verdict
from pzlgrammar.maintain.sentences import Sentences

TRIES = 2000
_SEED = 1
_SHRUNK_PER_KIND = 4
_SHOWN_PER_KIND = 2
_SHRINKING_TRIES = 600
_LONGEST = 3000
_TELLING = (Verdict.ANOTHER_PUZZLE, Verdict.NOW_REFUSED, Verdict.NOW_ACCEPTED)


class Witness(NamedTuple):
    text: str
    verdict: Verdict
    strict: bool
    before: Outcome
    after: Outcome


class Search:
    """Texts come from both grammars, and from small changes to texts that either accepts."""

    def __init__(
        self, format: Format, old: Grammars, new: Grammars, changed: set[str], seeds: Sequence[str]
    ) -> None:
        self._format, self._old, self._new = format, old, new
        self._random = Random(_SEED)
        self._seeds = [seed for seed in seeds if len(seed) <= _LONGEST]
        pairs = [
            [kind.of(side).grammar for side in (old, new)] for kind in format.transformers.values()
        ]
        differing = [pair for pair in pairs if _differ(*pair)] or pairs
        self._grammars = [grammar for pair in differing for grammar in pair]
        self._sentences = {grammar: Sentences(grammar, self._random) for grammar in self._grammars}
        # A terminal changes with its parts, though its own line does not.
        self._terminals = [
            (first, second, name)
            for a, b in zip(self._grammars[::2], self._grammars[1::2], strict=True)
            for first, second in ((a, b), (b, a))
            for name in second.terminals
            if name in changed
            or name not in first.terminals
            or first.regex(name) != second.regex(name)
        ]
        self._favoured = changed | {name for _, _, name in self._terminals}

    def witnesses(self) -> list[Witness]:
        found: dict[Verdict, list[Witness]] = {kind: [] for kind in _TELLING}
        for text in self._candidates():
            for strict in (False, True)[: 1 + self._format.is_pzl]:
                if witness := self._judge(text, strict):
                    found[witness.verdict].append(witness)
                    break
        shown = []
        for witnesses in found.values():
            shortest = sorted({w.text: w for w in witnesses}.values(), key=_brevity)
            shrunk = {w.text: w for w in map(self._shrunk, shortest[:_SHRUNK_PER_KIND])}
            shown += sorted(shrunk.values(), key=_brevity)[:_SHOWN_PER_KIND]
        return shown

    def _judge(self, text: str, strict: bool) -> Witness | None:
        data = text.encode("utf-8", "replace")
        before, after = (
            outcome(data, self._format.name, side, strict=strict, with_tree=False)
            for side in (self._old, self._new)
        )
        if before.puzzles and len(self._seeds) < 50 and len(text) < 200:
            self._seeds.append(text)
        kind = verdict(before, after)
        return Witness(text, kind, strict, before, after) if kind in _TELLING else None

    def _candidates(self) -> Iterator[str]:
        random = self._random
        for _ in range(TRIES):
            if self._seeds and random.random() < 0.6:
                changes: list[Callable[[str], str]] = [
                    self._swap_token,
                    self._edit,
                    self._edit_line,
                ]
                [change] = random.choices(changes, [6 * bool(self._terminals), 3, 1])
                text = change(random.choice(self._seeds))
            else:
                text = self._sentences[random.choice(self._grammars)].sentence(self._favoured)
            if len(text) <= _LONGEST:
                yield text

    def _swap_token(self, text: str) -> str:
        """Put a token of one version where the other has, or could have, one."""
        first, second, name = self._random.choice(self._terminals)
        at = self._random.randrange(len(text) + 1)
        start, end = _match_near(first, name, text, at) or (at, at + self._random.randrange(2))
        return text[:start] + self._sentences[second].token(name) + text[end:]

    def _edit(self, text: str) -> str:
        random = self._random
        grammar = random.choice(self._grammars)
        token = self._sentences[grammar].token(random.choice(sorted(grammar.terminals)))
        at = random.randrange(len(text) + 1)
        new = random.choice(["", token[:1], token, text[at : at + 1] * 2])
        return text[:at] + new + text[at + random.randrange(2) :]

    def _edit_line(self, text: str) -> str:
        lines = text.split("\n")
        at = self._random.randrange(len(lines))
        many = [lines[at]] * self._random.choice([2, 2, 10, 60, 150])
        lines[at : at + 1] = self._random.choice([[], many, [lines[at], ""]])
        return "\n".join(lines)

    def _shrunk(self, witness: Witness) -> Witness:
        """Cut pieces out for as long as the real parsers still disagree in the same way."""
        tries = _SHRINKING_TRIES
        while True:
            for text in _smaller(witness.text):
                if (tries := tries - 1) < 0:
                    return witness
                smaller = self._judge(text, witness.strict)
                if smaller and smaller.verdict is witness.verdict:
                    witness = smaller
                    break
            else:
                return witness


def _differ(old: Grammar, new: Grammar) -> bool:
    """In their own text, or in a terminal that they import."""
    patterns = [list(map(grammar.regex, grammar.terminals)) for grammar in (old, new)]
    return old.source != new.source or patterns[0] != patterns[1]


def _match_near(grammar: Grammar, terminal: str, text: str, at: int) -> tuple[int, int] | None:
    if terminal not in grammar.terminals:
        return None
    match = grammar.pattern(terminal).search(text, at) or grammar.pattern(terminal).search(text)
    return match.span() if match else None


def _smaller(text: str) -> Iterator[str]:
    lines = text.splitlines(keepends=True)
    for parts in (lines, list(text.removesuffix("\n"))):
        ending = "" if parts is lines else "\n"
        size = len(parts) // 2
        while size:
            for start in range(0, len(parts), size):
                if len(cut := "".join(parts[:start] + parts[start + size :]) + ending) < len(text):
                    yield cut
            size //= 2


def _brevity(witness: Witness) -> tuple[int, str]:
    return len(witness.text), witness.text
