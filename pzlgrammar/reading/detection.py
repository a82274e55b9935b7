"""Telling the formats apart by their content.

A format's sign only makes it a suspect. The real readers decide, and `check()` settles a tie.
"""

from collections.abc import Iterator
from itertools import count

from pzlgrammar.errors import ParseError
from pzlgrammar.formats import PZL_FORMATS, READABLE, Format, signs
from pzlgrammar.reading.attempt import Attempt
from pzlgrammar.reading.source import Source
from pzlgrammar.reading.window import Options, trimmed
from pzlgrammar.words import listed

_HEAD = 8192
_NAME_IT = "name the format, with --format or format="


class _Replay:
    """Lets every attempt start from the first block, until one is chosen."""

    def __init__(self, blocks: Iterator[str]) -> None:
        self._blocks = blocks
        self._seen: list[str] = []
        self.recording = True

    def __iter__(self) -> Iterator[str]:
        for index in count():
            if index == len(self._seen):
                if not self.recording or (block := next(self._blocks, None)) is None:
                    break
                self._seen.append(block)
            yield self._seen[index]
        if not self.recording:
            self._seen = []
            yield from self._blocks

    def head(self) -> str:
        head = ""
        for block in self:
            head += trimmed(block) if head else trimmed(block).lstrip("\n")
            if len(head) >= _HEAD:
                break
        return head[:_HEAD]


def detect(source: Source, options: Options) -> Attempt:
    """Give the attempt that has the right format, or raise the error that says why none has."""
    replay = _Replay(source.blocks)
    head = replay.head()
    if not head:
        raise ParseError("the file holds no puzzle", code="empty", source=source.name)

    def attempts(formats: list[Format]) -> list[Attempt]:
        return [Attempt(format, source, iter(replay), options).sample() for format in formats]

    possible = PZL_FORMATS if options.strict else READABLE
    suspected = [format for format in possible if format.sign(head)]
    if not suspected and signs.mostly_sudoku_cells(head):
        suspected = [possible[0]]
    suspects = attempts(suspected)
    if len(suspects) == 1 and suspects[0].puzzles and _is_trusted_unchecked(suspects[0]):
        chosen = suspects[0]
    elif not (chosen := _soundest(suspects)):  # type: ignore[assignment]
        others = attempts([format for format in possible if format not in suspected])
        chosen = _soundest([a for a in others if _is_plausible(a, suspects)]) or _least_wrong(
            suspects, others, source
        )
    replay.recording = False
    return chosen


def _is_trusted_unchecked(attempt: Attempt) -> bool:
    return not attempt.errors and not attempt.format.needs_clean_check(attempt.puzzles[0])


def _is_plausible(attempt: Attempt, suspects: list[Attempt]) -> bool:
    """A format that showed no sign has to do better than merely read a puzzle somewhere."""
    return len(attempt.puzzles) > len(attempt.errors) * (1 + 16 * bool(suspects))


def _soundest(attempts: list[Attempt]) -> Attempt | None:
    """The attempt with the largest share of puzzles that pass `check()`, if it has any."""
    shares = [
        sum(not puzzle.check() for puzzle in a.puzzles) / (len(a.puzzles) + len(a.errors) or 1)
        for a in attempts
    ]
    if not any(shares):
        return None
    best = [a for a, share in zip(attempts, shares, strict=True) if share == max(shares)]
    if all(attempt.puzzles == best[0].puzzles for attempt in best):
        return best[-1]  # the later formats are the more particular, so they keep more
    raise _ambiguity(best)


def _least_wrong(suspects: list[Attempt], others: list[Attempt], source: Source) -> Attempt:
    """No format reads a sound puzzle. Choose one whose errors or problems will make sense."""
    parsed = [a for a in suspects if a.puzzles and not a.errors]
    rivals = [a for a in others if a.puzzles and not a.errors]
    if not suspects:
        parsed = [a for a in rivals if _is_trusted_unchecked(a) and a.format.name != "sokoban"]
    rivals = [a for a in rivals if not _is_trusted_unchecked(a)]
    trusted = [a for a in parsed if _is_trusted_unchecked(a)]
    if trusted:
        if all(attempt.puzzles == trusted[0].puzzles for attempt in parsed + rivals):
            return trusted[-1]
        raise _ambiguity(parsed + rivals)
    failed = [a for a in suspects if a.errors]
    if parsed or rivals:
        # Any rectangle of digits is a shikaku of sorts, which says little against other formats.
        telling = [a for a in failed if a.format.name not in ("bridges", "shikaku")]
        if not telling:
            raise _ambiguity(failed + parsed + rivals)
        failed = telling
    if not failed:
        message = "this is not a puzzle in any format that can be detected"
        raise ParseError(message, code="unknown-format", source=source.name, hint=_NAME_IT)
    return max(failed, key=lambda a: (len(a.puzzles), a.errors[0].line, a.errors[0].column))


def _ambiguity(attempts: list[Attempt]) -> ParseError:
    def verdict(attempt: Attempt) -> str:
        if attempt.errors:
            return f"{attempt.errors[0].message} on line {attempt.errors[0].line}"
        problems = (problem for puzzle in attempt.puzzles for problem in puzzle.check())
        return next((problem.message for problem in problems), "it is sound")

    names = listed([attempt.format.name for attempt in attempts], "or")
    verdicts = "; ".join(f"as {attempt.format.name}, {verdict(attempt)}" for attempt in attempts)
    first = attempts[0]
    place = first.errors[0] if first.errors else ParseError("", line=first.puzzles[0].line or 1)
    error = ParseError(
        f"cannot tell whether this is {names}: {verdicts}",
        code="ambiguous-format",
        line=place.line,
        column=place.column,
        source=first.window.source.name,
        hint=_NAME_IT,
    )
    error._excerpt = place._excerpt
    return error
