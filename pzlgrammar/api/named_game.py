"""Telling the format of a file whose game is named. The rules are tried in order."""

from pzlgrammar.api import detection, table
from pzlgrammar.api.attempt import Attempt
from pzlgrammar.api.trials import Trials
from pzlgrammar.engine import Format, Options, Sign, Source


def one_puzzle_of_its_own(own: Format, trials: Trials) -> Attempt | None:
    """A format of one puzzle a file has no catch-all, so what it reads is its own."""
    if own.single and trials.is_short and trials.of(own).has_no_errors:
        return trials.of(own)
    return None


def names_itself(own: Format, trials: Trials) -> Attempt | None:
    """Even as a format of another game, whose error then says what the file holds."""
    return detection.names_itself(trials)


def read_by_its_own(own: Format, trials: Trials) -> Attempt | None:
    """The game's own format keeps what it reads, unless a clear sign shows that it misread."""
    if not (mine := trials.of(own)).has_no_errors:
        return None
    rivals = _others(own, trials, Sign.CLEAR)
    return next((other for other in rivals if other.has_no_errors and _corrects(other, mine)), mine)


def soundest(own: Format, trials: Trials) -> Attempt | None:
    """Of the formats that hold the game and show a sign, the one that reads the file best."""
    readers = [attempt for attempt in _rivals(own, trials) if attempt.puzzles]
    if len(readers) < 2:  # which saves checking the puzzles
        return next(iter(readers), None)
    return max(readers, key=lambda a: (a.soundness, a.has_no_errors, len(a.puzzles)))


def nearest_miss(own: Format, trials: Trials) -> Attempt:
    """None reads a puzzle, so the error is that of the format which the text most resembles."""
    failed = [attempt for attempt in _rivals(own, trials) if attempt.errors]
    return max(failed, key=lambda attempt: detection.resemblance(attempt, trials))


RULES = (one_puzzle_of_its_own, names_itself, read_by_its_own, soundest, nearest_miss)


def detect(own: Format, source: Source, options: Options) -> Attempt:
    # JSON and XML name themselves, so they are kept even where they are another game's.
    formats = [f for f in table.READABLE if own.name in f.games or not f.has_grammars]
    if options.needs_tree:
        formats = [format for format in formats if format.has_grammars]
    trials = Trials(source, options, (format for format in formats if format is not own))
    attempts = (rule(own, trials) for rule in RULES)
    return trials.to_go_on_with(next(filter(None, attempts)))


def _others(own: Format, trials: Trials, sign: Sign) -> list[Attempt]:
    formats = (format for format in trials.formats if own.name in format.games)
    return [trials.of(format) for format in formats if trials.sign(format) is sign]


def _rivals(own: Format, trials: Trials) -> list[Attempt]:
    mine, others = (
        trials.of(own),
        _others(own, trials, Sign.CLEAR) + _others(own, trials, Sign.LIKE),
    )
    return [mine, *(other for other in others if not other.splits_a_solution_off(mine))]


def _corrects(rival: Attempt, own: Attempt) -> bool:
    """Whether the game's own reader has made a title of a header, or other puzzles of the cells."""
    if rival.splits_a_solution_off(own):
        return False
    titles = [(a.title, b.title) for a, b in zip(own.puzzles, rival.puzzles, strict=False)]
    has_false_title = any(ours and ours != theirs for ours, theirs in titles)
    return has_false_title if rival.agrees_with(own) else rival.soundness >= own.soundness
