"""Whether the edited grammars still read what the writers give."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from pzlgrammar.api.outcomes import Outcome
from pzlgrammar.engine import Format
from pzlgrammar.errors import PuzzleError
from pzlgrammar.maintain.changes import Change, Pair, Verdict
from pzlgrammar.maintain.remarks import written

_MOST_TEXTS = 30  # for each layout
_MOST_PUZZLES = 3


def misread_output(format: Format, pair: Pair, readings: Iterable[Outcome]) -> Iterator[Change]:
    """Write the puzzles of these readings, and give the first casualty of each layout."""
    collections = [list(r.puzzles)[:_MOST_PUZZLES] for r in readings if r.puzzles]
    layouts: list[str | None] = [*format.layouts] or [None]
    for layout in layouts:
        texts: dict[str, None] = {}
        for puzzles in collections:
            with suppress(PuzzleError):
                texts[written(puzzles, format, layout)] = None
        origin = f"what the {format.name} writer gives" + f" in the layout {layout}" * bool(layout)
        tried = sorted(list(texts)[:_MOST_TEXTS], key=len)
        if change := next(_casualties(tried, format, pair, origin), None):
            yield change


def _casualties(texts: list[str], format: Format, pair: Pair, origin: str) -> Iterator[Change]:
    for strict in (False, True)[: 1 + format.is_pzl]:
        for text in texts:
            change = pair.change(text, format.name, strict=strict, with_tree=False)
            if change and change.verdict in (Verdict.ANOTHER_PUZZLE, Verdict.NOW_REFUSED):
                yield change._replace(origin=origin + ", in strict mode" * strict)
