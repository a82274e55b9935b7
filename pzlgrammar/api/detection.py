"""Telling the formats apart by their content.

A format's sign only makes it a suspect. The real readers decide, and `check()` settles a tie.
"""

from collections.abc import Iterable
from functools import cached_property

from pzlgrammar.api.attempt import Attempt
from pzlgrammar.api.table import READABLE
from pzlgrammar.engine import Format, Options, Sign, Source, Window
from pzlgrammar.errors import ParseError
from pzlgrammar.formats.standard.telling import ambiguity, likeliest

_HEAD = 8192
_NOTATIONS = "a notation that no format reads can be declared as a grammar: see docs/notations.md"
# These say what a text is, so they are worth giving however faint its sign was.
_TELLING = ("unsupported", "no-evidence", "spreadsheet", "space-for-unknown")


class Detection:
    def __init__(self, source: Source, options: Options) -> None:
        self._source, self._options = source, options
        self._signs: dict[Format, Sign] = {}

    @cached_property
    def _head(self) -> str:
        window = Window(self._source, None, self._options)
        window.skip("\n")
        if not window.has_more():
            raise ParseError("the file holds no puzzle", code="empty", source=self._source.name)
        return window.ahead(_HEAD)

    def any_game(self) -> Attempt:
        """Give the attempt that has the right format, or raise the error that says why none has."""
        self._options = self._options._replace(is_guess=True)
        if decided := self._showing(READABLE, Sign.DECISIVE):
            return self._attempts(decided[:1])[0]
        clear = self._attempts(self._showing(READABLE, Sign.CLEAR))
        # Of two that agree, the later is the more particular, unless neither showed a clear sign.
        best = _soundest(clear[::-1]) or _past_a_limit(clear)
        if best and (best.is_sound or not best.soundness):
            return best
        weaker = [Sign.FAINT] if best and best.is_flawless else [Sign.FAINT, Sign.LIKE]
        faint = self._attempts(self._showing(READABLE, *weaker))
        rivals = [a for a in faint if not best or a.soundness > best.soundness]
        rivals = [a for a in rivals if not (best and a.splits(best))]
        rivals = [a for a in rivals if a.is_flawless or not clear or a.format.needs_sign]
        if best := _soundest(rivals) or best or _past_a_limit(faint):
            return best
        others = self._attempts(self._showing(READABLE, Sign.NONE))
        # A format that showed no sign has to do better than read a puzzle somewhere.
        plausible = [a for a in others if a.is_flawless or (not clear + faint and a.is_mostly_read)]
        return (
            _soundest(plausible) or _past_a_limit(others) or self._least_wrong(clear, faint, others)
        )

    def one_game(self, own: Format) -> Attempt:
        """The game's own format reads what it can, unless it would take a table for its own."""
        mine = Attempt(own, self._source, self._options)
        # A format of one puzzle a file has no catch-all, so what it reads is its own.
        if own.single and len(mine.window.ahead(_HEAD)) < _HEAD and mine.sample().is_flawless:
            return mine
        formats = [
            f for f in READABLE if f is not own and (f.order or not self._options.needs_tree)
        ]
        # Only a format with no grammar can name itself, so the other signs need no compiling.
        formats = [format for format in formats if own.name in format.games or not format.order]
        if decided := self._showing(formats, Sign.DECISIVE):
            return self._attempts(decided[:1])[0]
        formats = [format for format in formats if own.name in format.games]
        clear = self._attempts(self._showing(formats, Sign.CLEAR))
        if mine.sample().is_flawless:
            return next((a for a in clear if a.is_flawless and _corrects(a, mine)), mine)
        if _past_a_limit([mine]):
            return mine
        others = clear + self._attempts(self._showing(formats, Sign.LIKE))
        others = [a for a in others if not a.splits(mine)]
        best = max([mine, *others], key=lambda a: (a.soundness, a.is_flawless, len(a.puzzles)))
        self._signs[own] = max(self._sign(own), Sign.LIKE)  # to be named is a resemblance
        return best if best.puzzles else max([mine, *others], key=self._resemblance)

    def _sign(self, format: Format) -> Sign:
        if format not in self._signs:
            self._signs[format] = format.sign(self._head)
        return self._signs[format]

    def _showing(self, formats: Iterable[Format], *signs: Sign) -> list[Format]:
        return [format for format in formats if self._sign(format) in signs]

    def _attempts(self, formats: list[Format]) -> list[Attempt]:
        attempts: list[Attempt] = []
        for format in formats:
            attempts.append(Attempt(format, self._source, self._options).sample())
            if _past_a_limit(attempts[-1:]):
                break
        return attempts

    def _resemblance(self, attempt: Attempt) -> tuple[int, ...]:
        error, sign = attempt.errors[0], self._sign(attempt.format)
        sign = Sign.DECISIVE if error.code in _TELLING else sign
        is_placed = error.code != "ambiguous-format" or sign is Sign.CLEAR
        return len(attempt.puzzles), sign, is_placed, error.line, error.column

    def _least_wrong(
        self, clear: list[Attempt], faint: list[Attempt], others: list[Attempt]
    ) -> Attempt:
        """No format reads a sound puzzle. Choose one whose errors or problems will make sense."""
        suspects = clear or faint
        parsed = [a for a in suspects if a.is_flawless]
        parsed += [
            a
            for a in others
            if a.is_flawless and (a.needs_clean_check or not (suspects or a.format.needs_sign))
        ]
        if trusted := [a for a in parsed if not a.needs_clean_check]:
            return _agreed(trusted[-1] if clear else trusted[0], parsed)
        failed = [
            a
            for a in clear + faint
            if a.errors and (a.puzzles or self._resemblance(a)[1] > Sign.FAINT)
        ]
        if parsed:
            failed = [a for a in failed if a in suspects]
            # Any rectangle of digits is a shikaku of sorts, which says little against others.
            if not (telling := [a for a in failed if not a.format.needs_clean_check]):
                raise _ambiguity(failed + parsed)
            failed = telling
        if not failed:
            is_xml = self._head.lstrip().startswith("<")
            message = f"this {'XML ' * is_xml}is not a puzzle in any format that can be detected"
            hint = f"name the format, with --format or format=; {_NOTATIONS}"
            raise ParseError(message, code="unknown-format", source=self._source.name, hint=hint)
        closest = max(failed, key=self._resemblance)
        if not (parsed or closest.puzzles or self._options.strict):
            error = closest.errors[0]
            error.hint = f"{error.hint}\n{_NOTATIONS}" if error.hint else _NOTATIONS
        return closest


def _corrects(table: Attempt, own: Attempt) -> bool:
    """Whether the game's own reader has made a title of a header, or other puzzles of the cells."""
    if table.splits(own):
        return False
    titles = [(a.title, b.title) for a, b in zip(own.puzzles, table.puzzles, strict=False)]
    has_false_title = any(ours and ours != theirs for ours, theirs in titles)
    return has_false_title if table.agrees_with(own) else table.soundness >= own.soundness


def _past_a_limit(attempts: list[Attempt]) -> Attempt | None:
    """No other format would read such a file either, and trying them all would take long."""
    return next((a for a in attempts if a.is_past_a_limit), None)


def _soundest(attempts: list[Attempt]) -> Attempt | None:
    """The first attempt with the largest share of puzzles that pass `check()`, if it has any."""
    attempts = [a for a in attempts if not any(a.splits(b) for b in attempts if b is not a)]
    if not (most := max((attempt.soundness for attempt in attempts), default=0)):
        return None
    best = [attempt for attempt in attempts if attempt.soundness == most]
    kinds = {puzzle.kind for puzzle in likeliest([attempt.puzzles[0] for attempt in best])}
    best = [attempt for attempt in best if attempt.puzzles[0].kind in kinds]
    return _agreed(best[0], best)


def _agreed(choice: Attempt, rivals: list[Attempt]) -> Attempt:
    """Formats that give the same puzzles are no conflict."""
    if not all(rival.agrees_with(choice) for rival in rivals):
        raise _ambiguity(sorted(rivals, key=lambda attempt: READABLE.index(attempt.format)))
    return choice


def _ambiguity(attempts: list[Attempt]) -> ParseError:
    def verdict(attempt: Attempt) -> str:
        if attempt.errors:
            return f"on line {attempt.errors[0].line}, {attempt.errors[0].message}"
        problems = (problem for puzzle in attempt.puzzles for problem in puzzle.check())
        return next((problem.message for problem in problems), "it is sound")

    fault = ambiguity({attempt.format.name: verdict(attempt) for attempt in attempts})
    first = attempts[0]
    line = first.errors[0].line if first.errors else first.puzzles[0].line or 1
    error = first.window.error(fault.moved(first.errors[0].column - 1 if first.errors else 0), line)
    error.format = None
    return error
