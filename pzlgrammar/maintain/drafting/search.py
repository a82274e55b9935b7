"""Tries each layout and each meaning, and takes the likeliest whose puzzles are sound."""

import io
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from pzlgrammar.api.load import iter_load
from pzlgrammar.api.outcomes import outcome
from pzlgrammar.engine import INSTALLED, Options, Source, Window
from pzlgrammar.engine.grammar_text import grammar_text
from pzlgrammar.errors import ParseError, PuzzleError
from pzlgrammar.maintain.drafting.guesses import Candidate, Guess, is_most
from pzlgrammar.maintain.drafting.kakuro import kakuro_guesses
from pzlgrammar.maintain.drafting.layouts import Layout, layouts_of
from pzlgrammar.maintain.drafting.lists import list_guesses, list_layouts
from pzlgrammar.maintain.drafting.notation import STYLES, Notation
from pzlgrammar.maintain.drafting.numbers import board_guesses, number_guesses
from pzlgrammar.maintain.drafting.questions import questions
from pzlgrammar.maintain.drafting.refusal import Findings, NoDraft
from pzlgrammar.maintain.drafting.sokoban import sokoban_guesses
from pzlgrammar.maintain.drafting.surroundings import Line, Surroundings, TooIrregular
from pzlgrammar.puzzles import Puzzle
from pzlgrammar.words import count, quoted

#: So many characters of a file are looked at, in at most so many lines.
SAMPLE = 1 << 16
_MOST_LINES = 3000
_PUZZLES_TRIED_FIRST = 10
_MOST_READ_BACK = 3
_MOST_UNKNOWN_NUMBER_LINES = 3


class Draft(NamedTuple):
    grammar: str
    #: As the product reads them with the grammar.
    puzzles: list[Puzzle]


def open_choices(grammar: str) -> list[tuple[int, str]]:
    """The line and the question of each `// check:` comment."""
    comments = ((line.number, line.comment) for line in grammar_text(grammar).lines)
    found = ((number, re.match(r"//\s*check:(.*)", comment)) for number, comment in comments)
    return [(number, question[1].strip()) for number, question in found if question]


def draft(source: Source, game: str) -> Draft:
    """Raises `NoDraft` if no meaning gives sound puzzles."""
    lines, is_whole = _sample(source)
    findings = Findings(lines, game)
    candidates = sorted(_candidates(lines, game, is_whole, findings), key=lambda c: c.cost)
    for candidate in candidates[:_MOST_READ_BACK]:
        question = next(questions(candidate, candidates), "")
        if not is_whole:
            first = count(len(candidate.puzzles), "puzzle")
            question = f"only the file's first {first} went into this draft"
        for style in STYLES:
            notation = Notation(candidate.guess, candidate.around, candidate.puzzles, style)
            if puzzles := _read_back(grammar := notation.text(question), candidate):
                return Draft(grammar, puzzles)
        findings.add(candidate.guess.layout, "no grammar that draft can write reads them", 3)
    raise NoDraft(str(findings), findings.example())


def format_that_reads(source: Source, game: str) -> str | None:
    """The built-in format that gives sound puzzles of a short file, if one does."""
    lines, is_whole = _sample(source)
    if not is_whole:
        return None
    result = outcome("\n".join(lines).encode("utf-8", "replace"), game, INSTALLED)
    is_sound = result.puzzles and not any(puzzle.check() for puzzle in result.puzzles)
    return result.format if is_sound else None


def _sample(source: Source) -> tuple[list[str], bool]:
    """The lines as a notation sees them, and whether they are all of the file."""
    window = Window(source, None, Options(INSTALLED))
    window.has_more()  # raises if the file is no text
    text = window.ahead(SAMPLE + 1)
    is_whole = len(text) <= SAMPLE and text.count("\n") <= _MOST_LINES
    if is_whole and window.failure:
        raise window.failure
    lines = [line.rstrip(" ") for line in text.split("\n")[:-1][:_MOST_LINES]]
    filled = [at for at, line in enumerate(lines) if line.strip()]
    return lines[filled[0] : filled[-1] + 1] if filled else [], is_whole


def _candidates(
    lines: Sequence[str], game: str, is_whole: bool, findings: Findings
) -> Iterator[Candidate]:
    layouts = list(layouts_of(lines, game))
    if game in ("sudoku", "bridges", "shikaku"):
        layouts += list_layouts(lines)
    for layout in layouts:
        if not is_whole and not (layout := layout.without_its_last_puzzle()).blocks:
            continue
        findings.add(layout, f"no meaning of their symbols gives a {game} puzzle", 0)
        for guess in _guesses(layout, game):
            if puzzles := _sound_puzzles(guess, findings):
                with suppress(TooIrregular):
                    findings.add(layout, "the lines around them follow no short pattern", 2)
                    yield from _candidate(guess, puzzles, findings)


def _guesses(layout: Layout, game: str) -> Iterator[Guess]:
    if layout.is_a_list:
        return list_guesses(layout, game)
    own = {"kakuro": kakuro_guesses, "sokoban": sokoban_guesses, "scrabbler": board_guesses}
    return own[game](layout) if game in own else number_guesses(layout, game)


def _sound_puzzles(guess: Guess, findings: Findings) -> list[Puzzle | None]:
    """All of the puzzles if most are sound, or else none."""
    puzzles: list[Puzzle | None] = []
    verdicts: list[bool] = []
    for index in range(len(guess.layout.blocks)):
        puzzle, problem = None, None
        try:
            puzzle = guess.build(index)
            problem = next((problem.message for problem in puzzle._problems()), None)
        except PuzzleError as error:
            problem = str(error)
        if problem:
            where = f" in puzzle {index + 1}" if index else ""
            findings.add(guess.layout, f"with the likeliest meaning, {problem}{where}", 1)
        puzzles.append(puzzle)
        verdicts.append(problem is None)
        if len(verdicts) == _PUZZLES_TRIED_FIRST and not is_most(verdicts):
            break
    return puzzles if is_most(verdicts) else []


def _candidate(
    guess: Guess, puzzles: list[Puzzle | None], findings: Findings
) -> Iterator[Candidate]:
    """Each line that is kept as a note makes a guess less likely, and a size line more."""
    layout, around = guess.layout, Surroundings(guess.layout)
    headers = Notation(guess, around, puzzles, STYLES[0]).headers
    sizes = headers.sizes
    notes = [slot for slot in around.slots if slot not in sizes and slot.kind.has_text]
    doubted = notes if layout.is_a_list else notes + headers.unknown
    for line in (line for slot in doubted for line in slot.lines):
        if _looks_like_a_row(line, layout):
            findings.add(layout, f"the line {quoted(line.text)} is like them, but cannot be one", 3)
            return
    if sum(slot.kind.name == "numbers" for slot in notes) <= _MOST_UNKNOWN_NUMBER_LINES:
        cost = guess.cost + len(notes) + (len(headers.unknown) - len(sizes)) / 2 + layout.oddness
        yield Candidate(cost, guess, around, puzzles)


def _looks_like_a_row(line: Line, layout: Layout) -> bool:
    """Such a line may be a damaged row or another puzzle, which no note should swallow."""
    rows = [layout.lines[at].strip() for at in layout.blocks[line.puzzle]]
    text = line.text.strip()
    characters = set("".join(rows))
    if any(map(str.isdigit, characters)):
        characters.update("0123456789")
    is_long = len(text) > 4 and 2 * len(text) > min(map(len, rows))
    return is_long and 5 * sum(char in characters for char in text) >= 4 * len(text)


def _read_back(grammar: str, candidate: Candidate) -> list[Puzzle]:
    """The puzzles that the product reads with the grammar, if they are those that were guessed."""
    text = "".join(f"{line}\n" for line in candidate.guess.layout.lines)
    errors: list[ParseError] = []
    try:
        read = iter_load(io.StringIO(text), notation=io.StringIO(grammar), on_error=errors.append)
        puzzles = list(read)
    except PuzzleError:
        return []
    wanted = [puzzle for puzzle in candidate.puzzles if puzzle]
    is_same = puzzles == wanted and len(errors) == len(candidate.puzzles) - len(wanted)
    return puzzles if is_same else []
