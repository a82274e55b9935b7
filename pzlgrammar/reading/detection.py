"""Telling the formats apart by their content.

A format's sign only makes it a suspect. The real readers decide, and `check()` settles a tie.
"""

from collections.abc import Iterator

from pzlgrammar import limits
from pzlgrammar.errors import ParseError
from pzlgrammar.formats import FORMATS, READABLE, Format, signs
from pzlgrammar.reading.attempt import Attempt
from pzlgrammar.reading.source import Source
from pzlgrammar.reading.window import Options, trimmed
from pzlgrammar.words import listed

_HEAD = 8192
_NAME_IT = "name the format, with --format or format="


class _Replay:
    """Lets every attempt start from the first block, until one is chosen."""

    def __init__(self, blocks: Iterator[str]) -> None:
        self.head = ""
        self.recording = True
        self._blocks = blocks
        self._seen: list[str] = []
        size = 0
        for block in blocks:
            self._seen.append(block)
            self.head = (self.head + trimmed(block)).lstrip("\n")[:_HEAD]
            if len(self.head) == _HEAD or (size := size + len(block)) > limits.PUZZLE_TEXT:
                break

    def __iter__(self) -> Iterator[str]:
        index = 0
        while index < len(self._seen):
            yield self._seen[index]
            index += 1
            if index == len(self._seen) and self.recording and (block := next(self._blocks, "")):
                self._seen.append(block)
        if not self.recording:
            self._seen = []
            yield from self._blocks


def detect(source: Source, options: Options) -> Attempt:
    """Give the attempt that has the right format, or raise the error that says why none has."""
    replay = _Replay(source.blocks)
    if not replay.head:
        raise ParseError("the file holds no puzzle", code="empty", source=source.name)

    def attempts(formats: list[Format]) -> list[Attempt]:
        return [Attempt(format, source, iter(replay), options).sample() for format in formats]

    suspected, is_decided = _suspected(replay.head)
    suspects = attempts(suspected)
    chosen = suspects[0] if is_decided else _lone(suspects)
    chosen = chosen or _soundest(suspects) or _past_a_limit(suspects)
    if not chosen:
        unsuspected = [format for format in READABLE if format not in suspected]
        others = attempts(unsuspected[:1])
        chosen = None if suspects else _past_a_limit(others)
    if not chosen:
        others += attempts(unsuspected[1:])
        # A format that showed no sign has to do better than read a puzzle somewhere.
        plausible = [a for a in others if a.is_flawless or (not suspects and a.is_mostly_read)]
        chosen = _soundest(plausible) or _least_wrong(suspects, others, source)
    replay.recording = False
    return chosen


def _suspected(head: str) -> tuple[list[Format], bool]:
    """The formats whose signs show, and whether the file has named its own."""
    characters, lines = set(head), "\n" + head
    suspected = [
        format
        for format in READABLE
        if (sign := format.sign) and not characters.isdisjoint(sign.needs) and sign.shows(lines)
    ]
    for format in suspected:
        if format.sign and format.sign.decides(lines):
            return [format], True
    return suspected or ([FORMATS["sudoku"]] if signs.mostly_sudoku_cells(head) else []), False


def _lone(suspects: list[Attempt]) -> Attempt | None:
    """With no rival, reading without an error is enough."""
    if len(suspects) != 1:
        return None
    [only] = suspects
    if not only.is_flawless or (only.needs_clean_check and only.puzzles[0].check()):
        return None
    return only


def _past_a_limit(attempts: list[Attempt]) -> Attempt | None:
    """No other format would read such a file either, and trying them all would take long."""
    return next((a for a in attempts if a.errors and a.errors[0].code == "limit"), None)


def _soundest(attempts: list[Attempt]) -> Attempt | None:
    """The attempt with the largest share of puzzles that pass `check()`, if it has any."""
    shares = [
        sum(not puzzle.check() for puzzle in a.puzzles) / (len(a.puzzles) + len(a.errors) or 1)
        for a in attempts
    ]
    if not any(shares):
        return None
    best = [a for a, share in zip(attempts, shares, strict=True) if share == max(shares)]
    return _agreed(best, best)


def _agreed(choices: list[Attempt], rivals: list[Attempt]) -> Attempt:
    """Formats that give the same puzzles are no conflict. The later one keeps more beside them."""
    if not all(rival.agrees_with(choices[0]) for rival in rivals):
        raise _ambiguity(rivals)
    return choices[-1]


def _least_wrong(suspects: list[Attempt], others: list[Attempt], source: Source) -> Attempt:
    """No format reads a sound puzzle. Choose one whose errors or problems will make sense."""
    parsed = [a for a in suspects if a.is_flawless]
    # Sokoban finds a board in any line of # signs, so it needs to have shown its sign.
    parsed += [
        a
        for a in others
        if a.is_flawless and (a.needs_clean_check or not (suspects or a.format.name == "sokoban"))
    ]
    if trusted := [a for a in parsed if not a.needs_clean_check]:
        return _agreed(trusted, parsed)
    failed = [a for a in suspects if a.errors]
    if parsed:
        # Any rectangle of digits is a shikaku of sorts, which says little against other formats.
        if not (telling := [a for a in failed if not a.format.is_digit_rectangle]):
            raise _ambiguity(failed + parsed)
        failed = telling
    if not failed:
        message = "this is not a puzzle in any format that can be detected"
        raise ParseError(message, code="unknown-format", source=source.name, hint=_NAME_IT)
    return max(failed, key=lambda a: (len(a.puzzles), a.errors[0].line, a.errors[0].column))


def _ambiguity(attempts: list[Attempt]) -> ParseError:
    def verdict(attempt: Attempt) -> str:
        if attempt.errors:
            return f"on line {attempt.errors[0].line}, {attempt.errors[0].message}"
        problems = (problem for puzzle in attempt.puzzles for problem in puzzle.check())
        return next((problem.message for problem in problems), "it is sound")

    names = listed([attempt.format.name for attempt in attempts], "or")
    verdicts = "; ".join(f"as {attempt.format.name}, {verdict(attempt)}" for attempt in attempts)
    first = attempts[0]
    line, column = (first.puzzles[0].line or 1, 1) if first.puzzles else (1, 1)
    if first.errors:
        line, column = first.errors[0].line, first.errors[0].column
    return ParseError(
        f"cannot tell whether this is {names}: {verdicts}",
        code="ambiguous-format",
        line=line,
        column=column,
        source=first.window.source.name,
        hint=_NAME_IT,
        line_text=first.window.line_text(line),
    )
