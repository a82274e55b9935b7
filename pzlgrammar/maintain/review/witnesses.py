"""A search for short texts that two versions of a format read differently."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from itertools import groupby
from random import Random
from typing import NamedTuple

from pzlgrammar.engine import Format
from pzlgrammar.engine.compiling import Grammar
from pzlgrammar.engine.grammar_text import grammar_text
from pzlgrammar.maintain.outline import outline
from pzlgrammar.maintain.review import rules, running
from pzlgrammar.maintain.review.changes import Change, Pair
from pzlgrammar.maintain.review.probe import Runaway, time_limit
from pzlgrammar.maintain.review.readings import Reading
from pzlgrammar.maintain.review.remarks import Critic
from pzlgrammar.maintain.review.running import CannotRun, Depth, Sample
from pzlgrammar.maintain.review.sentences import Sentences
from pzlgrammar.maintain.review.versions import Version

TRIES = 2000
_SEED = 1
_GENERATED_SEEDS = 30
_EXAMINED = 300
_SHRUNK_PER_KIND = 3
_SHRINKING_TRIES = 400
_LONGEST = 3000
_WORD = re.compile(r"(?<!\\)[A-Za-z][-\w]+")


class _Terminal(NamedTuple):
    name: str
    grammar: Grammar
    #: The other version of the grammar, if that has the terminal too.
    other: Grammar | None

    @property
    def own_words(self) -> set[str]:
        """The words that only this version of the pattern spells out, if only in a lookahead."""
        patterns = (g.regex(self.name) if g else "" for g in (self.grammar, self.other))
        own, others = ({*_WORD.findall(text.replace("\\-", "-"))} for text in patterns)
        return own - others


class Search:
    """Texts come from both grammars, and from small changes to texts that either accepts."""

    def __init__(
        self, format: Format, pair: Pair, changed: set[str], seeds: Sequence[str], both_modes: bool
    ) -> None:
        self._name, self._pair, self._random = format.name, pair, Random(_SEED)
        self._format = format
        old, new = (_compiled(side.version, format, changed) for side in pair.sides)
        pairs = [(old.get(name), new.get(name)) for name in new | old]
        pairs = [(a, b) for a, b in pairs if _differ(a, b)] or pairs
        self._grammars = [grammar for both in pairs for grammar in both if grammar]
        #: Where only Python has changed, no grammar says where to look, and all formats are tried.
        self.tries = 0 if not format.read else TRIES if changed else TRIES // 10
        self._sentences = {grammar: Sentences(grammar, self._random) for grammar in self._grammars}
        self._terminals = [
            terminal for a, b in pairs for terminal in _changed_terminals(a, b, changed)
        ]
        self._favoured = changed | {terminal.name for terminal in self._terminals}
        self._words = sorted({word for terminal in self._terminals for word in terminal.own_words})
        self._droppers = [
            (grammar.pattern(name), other.pattern(name) if other else None)
            for name, grammar, other in self._terminals
            if grammar in new.values() and name in grammar.droppers
        ]
        # Trees are slow, and are needed only to see which grammar takes a text from which.
        needs_trees = old.keys() != new.keys() and not pair.new.version.notation
        self._depth = Depth.CLOSE if needs_trees else Depth.QUICK
        #: The old version's readings of the seeds that it accepts.
        self.familiar: list[Reading] = []
        self._seeds: list[str] = []
        self._examples = [outline(g.source, g.path).example for g in self._grammars]
        for seed in (*seeds, *self._examples):
            self._sow(seed, is_given=True)
        self._found = self._search([False, True] if both_modes else [False])

    def witnesses(self, *, strict: bool) -> list[Change]:
        """The shortest for each verdict and each alarm, the worst first."""
        self._pair.progress(f"{self._name}: shortening the witnesses")
        found = sorted(self._found[strict].values(), key=_brevity)
        by_verdict = groupby(sorted(found, key=lambda c: c.rank), lambda change: change.verdict)
        found = [self.remarked(c, strict) for _, same in by_verdict for c in list(same)[:_EXAMINED]]
        kinds = groupby(sorted(found, key=lambda c: c.rank), lambda change: change.rank)
        return [
            min((self._shrunk(c, strict) for c in list(same)[:_SHRUNK_PER_KIND]), key=_brevity)
            for _, same in kinds
        ]

    def remarked(self, change: Change, strict: bool) -> Change:
        if not change.is_telling or change.copies > 1:
            return change
        with self._in_time():
            return change._replace(remarks=self._critic.remarks(change.text, change.after, strict))

    @cached_property
    def _critic(self) -> Critic:
        trees = (self._pair.old.parse_tree(seed, self._name) for seed in self._seeds)
        return Critic(self._format, self._pair.new, filter(None, trees), self._droppers)

    @contextmanager
    def _in_time(self) -> Iterator[None]:
        """For the grammars' patterns, which also run in this process."""
        try:
            with time_limit(running.SECONDS):
                yield
        except Runaway:
            work = f"a search with the patterns of {self._name}"
            raise CannotRun(self._pair.new.version, running.too_slow(work)) from None

    def _sow(self, text: str, *, is_given: bool = False) -> None:
        if self._format.read and len(text) <= _LONGEST and text not in self._seeds:
            before, after = self._pair.read(Sample.of(text, self._name))
            if before.puzzles:
                self.familiar.append(before)
            if before.puzzles or (is_given and after.puzzles):
                self._seeds.append(text)

    def _search(self, modes: Sequence[bool]) -> dict[bool, dict[str, Change]]:
        found: dict[bool, dict[str, Change]] = {strict: {} for strict in modes}
        enough = len(self._seeds) + _GENERATED_SEEDS
        for text in self._candidates():
            for strict in modes:
                if change := self._judge(text, strict):
                    found[strict][text] = change
            if len(self._seeds) < enough and len(text) < 200:
                self._sow(text)
        return found

    def _judge(self, text: str, strict: bool) -> Change | None:
        sample = Sample.of(text, self._name, strict)._replace(depth=self._depth)
        change = self._pair.change(sample, text)
        # Most of these texts are damaged many times over, and any of their errors is as true.
        if not change or (change.before.error and change.after.error):
            return None
        return change if change.is_behaviour or change.handovers else None

    def _candidates(self) -> Iterator[str]:
        random = self._random
        yield from filter(None, self._examples)
        changes: list[Callable[[str], str]] = [
            self._swap_token,
            self._swap_word,
            self._edit,
            self._edit_line,
        ]
        weights = [6 if self._terminals else 0, 6 if self._words else 0, 3, 1]
        for number in range(1, self.tries + 1):
            self._pair.progress(f"{self._name}: trying text {number:,} of {self.tries:,}")
            if not (self._seeds or self._grammars):
                return
            if self._seeds and (random.random() < 0.6 or not self._grammars):
                [change] = random.choices(changes, weights)
                text = change(random.choice(self._seeds))
            else:
                text = self._sentences[random.choice(self._grammars)].sentence(self._favoured)
            if len(text) <= _LONGEST:
                yield text

    def _swap_token(self, text: str) -> str:
        """Put a token of one version where the other has, or could have, one."""
        name, grammar, other = self._random.choice(self._terminals)
        at = self._random.randrange(len(text) + 1)
        with self._in_time():
            span = _match_near(other.pattern(name), text, at) if other else None
        start, end = span or (at, at + self._random.randrange(2))
        return text[:start] + self._sentences[grammar].token(name) + text[end:]

    def _swap_word(self, text: str) -> str:
        """Put a word of a changed pattern into a line, which may also stay as it was, above."""
        random, lines = self._random, text.split("\n")
        # Each kind of line has the same chance, however many of it there are.
        kinds = {word[0]: at for at, line in enumerate(lines) if (word := _WORD.search(line))}
        at = random.choice([*kinds.values()] or [0])
        other = _WORD.sub(random.choice(self._words), lines[at], count=1)
        lines[at : at + 1] = random.choice([[other], [lines[at], other]])
        return "\n".join(lines)

    def _edit(self, text: str) -> str:
        random = self._random
        if self._grammars:
            grammar = random.choice(self._grammars)
            token = self._sentences[grammar].token(random.choice(sorted(grammar.terminals)))
        else:
            token = random.choice(text or " ")
        at = random.randrange(len(text) + 1)
        new = random.choice(["", token[:1], token, text[at : at + 1] * 2])
        return text[:at] + new + text[at + random.randrange(2) :]

    def _edit_line(self, text: str) -> str:
        lines = text.split("\n")
        at = self._random.randrange(len(lines))
        many = [lines[at]] * self._random.choice([2, 2, 10, 60, 150])
        lines[at : at + 1] = self._random.choice([[], many, [lines[at], ""]])
        return "\n".join(lines)

    def _shrunk(self, witness: Change, strict: bool) -> Change:
        """Cut pieces out for as long as the real parsers still disagree in the same way."""
        tries = _SHRINKING_TRIES
        while True:
            for text in _smaller(witness.text):
                if (tries := tries - 1) < 0:
                    return witness
                smaller = self._judge(text, strict)
                if smaller and (smaller := self.remarked(smaller, strict)).rank == witness.rank:
                    witness = smaller
                    break
            else:
                return witness


def _compiled(version: Version, format: Format, changed: set[str]) -> dict[str, Grammar]:
    """By name, but two notations are one grammar whatever their files are called."""
    if version.notation:
        return (
            {} if version.is_missing else {"": rules.compiled(version.notation, version, changed)}
        )
    names = rules.grammars_of(format.name, version)
    whole = (name for name in names if "start" in grammar_text(version.grammars.source(name)).names)
    return {name: rules.compiled(name, version, changed) for name in whole}


def _differ(old: Grammar | None, new: Grammar | None) -> bool:
    """In their own text, or in a terminal that they import."""
    if not (old and new):
        return True
    patterns = [list(map(grammar.regex, grammar.terminals)) for grammar in (old, new)]
    return old.source != new.source or patterns[0] != patterns[1]


def _changed_terminals(
    old: Grammar | None, new: Grammar | None, changed: set[str]
) -> Iterator[_Terminal]:
    """A terminal changes with its parts, though its own line does not."""
    for grammar, other in ((new, old), (old, new)):
        if not grammar:
            continue
        for name in grammar.terminals:
            if not other or name not in other.terminals:
                yield _Terminal(name, grammar, None)
            elif name in changed or grammar.regex(name) != other.regex(name):
                yield _Terminal(name, grammar, other)


def _match_near(pattern: re.Pattern[str], text: str, at: int) -> tuple[int, int] | None:
    match = pattern.search(text, at) or pattern.search(text)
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


def _brevity(witness: Change) -> tuple[int, str]:
    return len(witness.text), witness.text
