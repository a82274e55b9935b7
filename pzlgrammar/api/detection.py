"""Telling the formats apart by their content.

A format's sign only makes it a suspect. The real readers decide, and `check()` settles a tie.
"""

from pzlgrammar.api.attempt import Attempt
from pzlgrammar.api.table import READABLE
from pzlgrammar.engine import Format, Options, Sign, Source, Window
from pzlgrammar.errors import ParseError
from pzlgrammar.words import listed

_HEAD = 8192
_NAME_IT = "name the format, with --format or format="


def detect(source: Source, options: Options) -> Attempt:
    """Give the attempt that has the right format, or raise the error that says why none has."""

    def attempts(formats: list[Format]) -> list[Attempt]:
        return [
            Attempt(format, source, options._replace(is_guess=True)).sample() for format in formats
        ]

    suspected, is_decided = _suspected(_head(source, options))
    suspects = attempts(suspected)
    if is_decided or (len(suspects) == 1 and _needs_no_rival(suspects[0])):
        return suspects[0]
    if chosen := _soundest(suspects) or _past_a_limit(suspects):
        return chosen
    others: list[Attempt] = []
    for format in (format for format in READABLE if format not in suspected):
        others += attempts([format])
        if _past_a_limit(others[-1:]) and "a side" not in others[-1].errors[0].message:
            return others[-1]
    # A format that showed no sign has to do better than read a puzzle somewhere.
    plausible = [a for a in others if a.is_flawless or (not suspects and a.is_mostly_read)]
    return _soundest(plausible) or _least_wrong(suspects, others, source)


def _head(source: Source, options: Options) -> str:
    window = Window(source, None, options)
    window.skip("\n")
    if not window.has_more():
        raise ParseError("the file holds no puzzle", code="empty", source=source.name)
    return window.ahead(_HEAD)


def _suspected(head: str) -> tuple[list[Format], bool]:
    """The formats whose signs show most, and whether the file has named its own."""
    signs = [format.sign(head) for format in READABLE]
    best = max(*signs, Sign.FAINT)
    suspected = [format for format, sign in zip(READABLE, signs, strict=True) if sign is best]
    return (suspected[:1], True) if best is Sign.DECISIVE else (suspected, False)


def _needs_no_rival(attempt: Attempt) -> bool:
    return attempt.is_flawless and not (attempt.needs_clean_check and attempt.puzzles[0].check())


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
    parsed += [
        a
        for a in others
        if a.is_flawless and (a.needs_clean_check or not (suspects or a.format.needs_sign))
    ]
    if trusted := [a for a in parsed if not a.needs_clean_check]:
        return _agreed(trusted, parsed)
    failed = [a for a in suspects if a.errors]
    if parsed:
        # Any rectangle of digits is a shikaku of sorts, which says little against other formats.
        if not (telling := [a for a in failed if not a.format.needs_clean_check]):
            raise _ambiguity(failed + parsed)
        failed = telling
    if not failed:
        is_xml = others[0].window.text.lstrip().startswith("<")
        message = f"this {'XML ' * is_xml}is not a puzzle in any format that can be detected"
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
