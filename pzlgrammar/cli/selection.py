"""Which puzzles of which files a command works on."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import click

from pzlgrammar.api.attempt import Attempt
from pzlgrammar.api.stream import unbatched
from pzlgrammar.cli.console import ProgressLine, report
from pzlgrammar.cli.inputs import Input, Reading
from pzlgrammar.engine import Heading
from pzlgrammar.errors import ParseError, PuzzleWarning
from pzlgrammar.puzzles import Puzzle, Sokoban
from pzlgrammar.words import count, listed

_END = 1 << 62


def _ranges(context: click.Context, parameter: click.Parameter, texts: Any) -> list[range]:
    ranges = []
    for part in (part for text in texts for part in text.split(",")):
        match = re.fullmatch(r"\s*\+?([0-9]{1,18})\s*(?:(-)\s*([0-9]{1,18})?\s*)?", part)
        first, last = (match[1], match[3] or (_END if match[2] else match[1])) if match else (0, 0)
        if not 1 <= int(first) <= int(last):
            raise click.BadParameter(f"{part!r} is no number from 1, and no range such as 1-50")
        ranges.append(range(int(first), int(last) + 1))
    return ranges


index_option = click.option(
    "--index",
    multiple=True,
    callback=_ranges,
    metavar="N",
    help="Only these puzzles, counting from 1: 3, 1-50, 100- or 1,4,7-9.",
)


def digest(value: object) -> bytes:
    from hashlib import blake2b  # it is slow to import

    return blake2b(repr(value).encode(), digest_size=16).digest()


def _solutions_of(puzzle: Puzzle) -> list[object]:
    if isinstance(puzzle, Sokoban):
        return [solution.moves for solution in puzzle.solutions]
    return [solution] if (solution := getattr(puzzle, "solution", None)) else []


class Selection:
    """The chosen puzzles, in the order of the files. A damaged one has its number too."""

    def __init__(
        self,
        reading: Reading,
        inputs: Sequence[Input],
        index: Sequence[range],
        *,
        skips_bad: bool = False,
        is_unique: bool = False,
    ) -> None:
        self.reading, self.index = reading, index
        self.inputs = [input for input in inputs if input.may_hold_puzzles]
        #: How many files of a folder were no puzzle files.
        self.skipped_files = len(inputs) - len(self.inputs)
        self.title: str | None = None
        self.metadata: Mapping[str, str] = {}
        #: Of several inputs, those whose own title and notes have no place in the one output.
        self.inputs_with_a_heading: set[Input] = set()
        self.progress = ProgressLine()
        #: How many puzzles each input has given, by its index. A file may be named twice.
        self.given: Counter[int] = Counter()
        self._skipped: Counter[str] = Counter()
        self._solutions_left_out = 0
        self._skips_bad = skips_bad
        self._seen: set[bytes] | None = set() if is_unique else None
        self._last = max((numbers[-1] for numbers in index), default=_END)
        self._number = 0
        self._passed_error: ParseError | None = None

    @property
    def is_one_puzzle(self) -> bool:
        return {(numbers.start, len(numbers)) for numbers in self.index} == {(self._last, 1)}

    def __iter__(self) -> Iterator[Puzzle]:
        try:
            for index, input in enumerate(self.inputs):
                if self._number < self._last:
                    for puzzle in self._puzzles(input):
                        self.given[index] += 1
                        yield puzzle
                    self.progress.done_bytes += input.size
        finally:
            self.progress.clear()
        if any(numbers.start > self._number for numbers in self.index):
            holds = "the file holds" if len(self.inputs) == 1 else "the files hold"
            message = f"{holds} only {count(self._number, 'puzzle')}"
            raise self._passed_error or click.BadParameter(message, param_hint="--index")

    def summary(self) -> str:
        skipped = [f"{number:,} {kind}" for kind, number in self._skipped.items()]
        if self.skipped_files:
            skipped.append(f"{count(self.skipped_files, 'file')} with no puzzle")
        wrote = f"{count(self.given.total(), 'puzzle')} from {count(len(self.given), 'file')}"
        summary = f"Wrote {wrote}; skipped {listed(skipped or ['none'])}."
        if self._solutions_left_out:
            solutions = count(self._solutions_left_out, "solution")
            summary += f" Left out {solutions} that only the repeated puzzles had."
        return summary

    def _puzzles(self, input: Input) -> Iterator[Puzzle]:
        with self.reading.session(input.path) as (session, file):
            for event in unbatched(session.events):
                if isinstance(event, Puzzle):
                    if self._is_chosen() and self._is_new(event):
                        yield event
                    self.progress.update(self._number, file)
                elif isinstance(event, ParseError):
                    if input.is_no_puzzle_file(event):
                        self.skipped_files += 1
                        return
                    if self._hides_puzzles(event, session.attempt):
                        raise event
                    self._pass(event, is_fatal=self._is_chosen())
                elif isinstance(event, PuzzleWarning):
                    self.progress.clear()
                    report(event)
                elif isinstance(event, Heading):
                    self._take_heading(event, input)
                if self._number >= self._last:
                    return

    def _take_heading(self, heading: Heading, input: Input) -> None:
        if len(self.inputs) > 1:
            if any(heading):
                self.inputs_with_a_heading.add(input)
        elif not self.is_one_puzzle:
            self.title, self.metadata = heading

    def _hides_puzzles(self, error: ParseError, attempt: Attempt | None) -> bool:
        """Whether this is no one bad puzzle, but stands for a number that nobody can tell."""
        if error.code == "compression":
            return True
        if not attempt:  # a whole file in no known format can be skipped, but not counted
            return bool(self.index)
        return error is attempt.fatal_error and not attempt.format.single and error.code != "empty"

    def _is_chosen(self) -> bool:
        self._number += 1
        return not self.index or any(self._number in numbers for numbers in self.index)

    def _is_new(self, puzzle: Puzzle) -> bool:
        if self._seen is None:
            return True
        own = digest(puzzle._identity())
        solutions = [digest((own, solution)) for solution in _solutions_of(puzzle)]
        if own in self._seen:
            self._skipped["repeated"] += 1
            self._solutions_left_out += sum(solution not in self._seen for solution in solutions)
            return False
        self._seen.update([own, *solutions])
        return True

    def _pass(self, error: ParseError, *, is_fatal: bool) -> None:
        if not is_fatal:
            self._passed_error = error
        elif not self._skips_bad:
            raise error
        else:
            self._skipped["bad"] += 1
            self.progress.clear()
            report(error)
