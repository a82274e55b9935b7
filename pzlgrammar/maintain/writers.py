"""Whether the edited grammars still read what the writers give."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice

from pzlgrammar.api.outcomes import Outcome
from pzlgrammar.api.target import Target
from pzlgrammar.engine import Format
from pzlgrammar.errors import PuzzleError, WriteError
from pzlgrammar.maintain.changes import Change, Pair, Verdict
from pzlgrammar.maintain.remarks import written
from pzlgrammar.maintain.versions import Version
from pzlgrammar.puzzles import Puzzle

_MOST_TEXTS = 30  # for each layout
_MOST_PUZZLES = 3


def misread_output(format: Format, pair: Pair, readings: Iterable[Outcome]) -> Iterator[Change]:
    """Write the puzzles of these readings, and give the first casualty of each layout."""
    collections = [list(r.puzzles)[:_MOST_PUZZLES] for r in readings if r.puzzles]
    layouts: list[str | None] = [*format.layouts] or [None]
    for layout in layouts:
        texts: dict[str, list[Puzzle]] = {}
        for puzzles in collections:
            with suppress(PuzzleError):
                texts[written(puzzles, format, layout)] = puzzles
        origin = f"what the {format.name} writer gives"
        if layout:
            origin += f" in the layout {layout}"
        tried = {text: texts[text] for text in sorted(list(texts)[:_MOST_TEXTS], key=len)}
        if change := next(_casualties(tried, format, pair, origin), None):
            yield change


def new_write_error(pair: Pair, readings: Iterable[Outcome]) -> str | None:
    """Of two notations: the first refusal by the new one of puzzles that the old one writes."""
    collections = (list(r.puzzles)[:_MOST_PUZZLES] for r in readings if r.puzzles)
    for puzzles in islice(collections, _MOST_TEXTS):
        if (error := _write_error(pair.new, puzzles)) and not _write_error(pair.old, puzzles):
            return error
    return None


def _write_error(side: Version, puzzles: list[Puzzle]) -> str | None:
    if not side.notation or not side.grammars.has(side.notation):
        return "there is no notation"
    try:
        "".join(Target(notation=(side.notation, side.grammars)).export(puzzles).text())
    except WriteError as error:
        return str(error).partition("\n")[0]
    return None


def _casualties(
    texts: dict[str, list[Puzzle]], format: Format, pair: Pair, origin: str
) -> Iterator[Change]:
    for strict in [False, True] if format.is_pzl and not pair.new.notation else [False]:
        for text, puzzles in texts.items():
            change = pair.change(text, format.name, strict=strict, with_tree=False)
            if not change or change.verdict not in (Verdict.ANOTHER_PUZZLE, Verdict.NOW_REFUSED):
                continue
            # A new layout is misread only by the old version, which is no casualty.
            if _gives_back(change.before, puzzles) or not _gives_back(change.after, puzzles):
                yield change._replace(origin=f"{origin}, in strict mode" if strict else origin)


def _gives_back(reading: Outcome, puzzles: list[Puzzle]) -> bool:
    return [(p, p.title) for p in reading.puzzles or ()] == [(p, p.title) for p in puzzles]
