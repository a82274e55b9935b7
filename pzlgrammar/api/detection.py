"""Telling the formats apart by their content.

A format's sign only makes it a suspect. The real readers decide, and `check()` settles a tie.
The rules are tried in order, and the first that gives an attempt has found the format.
`docs/architecture.md` lists them in the same order.
"""

from collections.abc import Sequence

from pzlgrammar.api.attempt import Attempt
from pzlgrammar.api.table import READABLE
from pzlgrammar.api.trials import Trials
from pzlgrammar.engine import Options, Sign, Source
from pzlgrammar.errors import ParseError
from pzlgrammar.formats.standard.game_choice import SOUND, ambiguity, likeliest

_WEAK = (Sign.FAINT, Sign.LIKE)
# These errors say what a text is, so they are worth giving however faint the sign was.
_TELLING_CODES = """
    unsupported no-evidence spreadsheet space-for-unknown position-list split-grid null-and-zero
""".split()


def names_itself(trials: Trials) -> Attempt | None:
    """An XML root, `pzprv3`, JSON or a data set's CSV header leaves no doubt, even after damage."""
    formats = (format for format in trials.formats if trials.sign(format) is Sign.DECISIVE)
    return next(map(trials.of, formats), None)


def sound_with_a_clear_sign(trials: Trials) -> Attempt | None:
    """The usual case, in which no other format need be tried."""
    favourite = _favourite(trials)
    return favourite if favourite and favourite.is_sound else None


def soundest_suspect(trials: Trials) -> Attempt | None:
    """Some puzzles are damaged or unsound, so the formats with a weak sign get their turn."""
    favourite = _favourite(trials)
    # A resemblance is not enough to take a file from a format that reads all of it.
    signs = [Sign.FAINT] if favourite and favourite.has_no_errors else _WEAK
    challengers = [rival for rival in trials.showing(*signs) if _outdoes(rival, favourite, trials)]
    return _soundest(challengers) or favourite


def past_a_limit(trials: Trials) -> Attempt | None:
    """A file with a clear sign that is too large for its format is in no other."""
    return next(filter(_is_past_a_limit, trials.showing(Sign.CLEAR)), None)


def best_with_no_sign(trials: Trials) -> Attempt | None:
    """A format that shows no sign has to do better than find a puzzle somewhere."""
    has_suspects = bool(trials.showing(Sign.CLEAR, *_WEAK))
    others = trials.showing(Sign.NONE)
    return _soundest(
        [a for a in others if a.has_no_errors or (a.is_mostly_read and not has_suspects)]
    )


def behind_a_long_preamble(trials: Trials) -> Attempt | None:
    """The file starts with hundreds of notes, and its sign comes only after them."""
    given_up = (attempt for attempt in trials.showing(*_WEAK, Sign.NONE) if attempt.has_given_up)
    return next(
        (attempt for attempt in given_up if trials.shows_a_later_sign(attempt.format)), None
    )


def readable_but_unsound(trials: Trials) -> Attempt | None:
    """A puzzle that breaks rules loads, unless its format would read any rectangle of digits."""
    readable = _readable(trials)
    if not (trusted := [attempt for attempt in readable if not attempt.needs_clean_check]):
        return None
    # Of clear signs, the later in the table is the more particular. Else a game's own format wins.
    return _agreed(trusted[-1] if trials.showing(Sign.CLEAR) else trusted[0], readable)


def nearest_miss(trials: Trials) -> Attempt | None:
    """No format reads the file. The errors that will make sense are those of the most alike."""
    failed = [
        attempt
        for attempt in trials.showing(Sign.CLEAR) + trials.showing(*_WEAK)
        if attempt.errors and (attempt.puzzles or _weight_of_sign(attempt, trials) > Sign.FAINT)
    ]
    if unsound := _readable(trials):
        failed = [attempt for attempt in failed if attempt in _first_suspects(trials)]
        # If no format but bridges and shikaku has a claim, nothing tells which game is meant.
        if all(attempt.format.needs_clean_check for attempt in failed):
            raise _ambiguity(failed + unsound)
        failed = [attempt for attempt in failed if not attempt.format.needs_clean_check]
    return max(failed, key=lambda attempt: resemblance(attempt, trials), default=None)


def too_long_for_any_format(trials: Trials) -> Attempt | None:
    """Even the grammars that read a record at a time meet a limit before any puzzle."""
    attempts = trials.showing(Sign.FAINT, Sign.NONE)
    streaming = (a for a in attempts if a.format.has_grammars and not a.format.single)
    return next((a for a in streaming if a.fatal_error and _is_past_a_limit(a)), None)


RULES = (
    names_itself,
    sound_with_a_clear_sign,
    soundest_suspect,
    past_a_limit,
    best_with_no_sign,
    behind_a_long_preamble,
    readable_but_unsound,
    nearest_miss,
    too_long_for_any_format,
)


def detect(source: Source, options: Options) -> Attempt:
    """Give the attempt that has the right format, or raise the error that says why none has."""
    trials = Trials(source, options._replace(is_guess=True), READABLE)
    for rule in RULES:
        if attempt := rule(trials):
            return trials.to_go_on_with(attempt)
    what = "this XML" if trials.head.lstrip().startswith("<") else "this"
    raise ParseError(
        f"{what} is not a puzzle in any format that can be detected",
        code="unknown-format",
        source=source.name,
        hint="name the format, with --format or format=",
    )


def resemblance(attempt: Attempt, trials: Trials) -> tuple[int, ...]:
    """Of attempts that failed, the greater read more, showed more of a sign, or got further."""
    error, sign = attempt.errors[0], _weight_of_sign(attempt, trials)
    # An error that only asks which game is meant does not show how far the reader got.
    shows_progress = error.code != "ambiguous-format" or sign is Sign.CLEAR
    return len(attempt.puzzles), sign, shows_progress, error.line, error.column


def _weight_of_sign(attempt: Attempt, trials: Trials) -> Sign:
    if attempt.errors[0].code in _TELLING_CODES:
        return Sign.DECISIVE
    is_named = attempt.format.name == trials.options.game  # which is a resemblance too
    return max(trials.sign(attempt.format), Sign.LIKE if is_named else Sign.NONE)


def _favourite(trials: Trials) -> Attempt | None:
    """Of two clear signs that agree, the later in the table is the more particular."""
    return _soundest(trials.showing(Sign.CLEAR)[::-1])


def _outdoes(rival: Attempt, favourite: Attempt | None, trials: Trials) -> bool:
    if favourite and (
        rival.soundness <= favourite.soundness or rival.splits_a_solution_off(favourite)
    ):
        return False
    # Beside a clear sign, a faint one is only chance unless its format reads everything.
    is_faint = trials.sign(rival.format) is Sign.FAINT
    return rival.has_no_errors or not (is_faint and trials.showing(Sign.CLEAR))


def _is_past_a_limit(attempt: Attempt) -> bool:
    return bool(attempt.errors) and attempt.errors[0].code == "limit"


def _first_suspects(trials: Trials) -> list[Attempt]:
    return trials.showing(Sign.CLEAR) or trials.showing(*_WEAK)


def _readable(trials: Trials) -> list[Attempt]:
    """The attempts with no error that have some claim to the file."""
    suspects = _first_suspects(trials)
    others = [
        attempt
        for attempt in trials.showing(Sign.NONE)
        if attempt.needs_clean_check or not (suspects or attempt.format.needs_sign)
    ]
    return [attempt for attempt in suspects + others if attempt.has_no_errors]


def _soundest(attempts: Sequence[Attempt]) -> Attempt | None:
    """The first attempt with the largest share of puzzles that pass `check()`, if it has any."""
    attempts = [
        a for a in attempts if not any(a.splits_a_solution_off(b) for b in attempts if b is not a)
    ]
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
        return next((problem.message for problem in problems), SOUND)

    fault = ambiguity({attempt.format.name: verdict(attempt) for attempt in attempts})
    first = attempts[0]
    line = first.errors[0].line if first.errors else first.puzzles[0].line or 1
    error = first.window.error(fault.moved(first.errors[0].column - 1 if first.errors else 0), line)
    error.format = None
    return error
