"""Whether the new version writes as the old one does, and still reads what that one wrote."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from pzlgrammar.engine import Format
from pzlgrammar.maintain.review.changes import Change, Pair, Verdict
from pzlgrammar.maintain.review.corpus import examples
from pzlgrammar.maintain.review.readings import Reading, Written
from pzlgrammar.maintain.review.running import Sample

_MOST_PUZZLES = 3


class Rewrite(NamedTuple):
    """The same puzzles, as each version writes them."""

    origin: str
    before: Written
    after: Written

    @property
    def verdict(self) -> str:
        if self.before.error or self.after.error:
            return "no longer written" if self.after.error else "now written"
        return "written otherwise"


class Writing(NamedTuple):
    #: The texts of the old version's writer that the new version refuses or misreads.
    misread: list[Change]
    rewrites: list[Rewrite]

    @property
    def has_changed(self) -> bool:
        return bool(self.misread or self.rewrites)


def writing(format: Format, pair: Pair, readings: Iterable[Reading]) -> Writing | None:
    """Both versions write the puzzles of these readings, and the examples, in every layout."""
    if not format.write:
        return None
    pair.progress(f"{format.name}: trying the writers")
    is_notation = bool(pair.new.version.notation)
    layouts: list[str | None] = [None] if is_notation else [None, *format.layouts]
    held = (r for r in readings if r.puzzles and r.puzzles[0]["kind"] in format.games)
    firsts = (reading._replace(puzzles=reading.puzzles[:_MOST_PUZZLES]) for reading in held)
    distinct = {str(r.content): r for r in (*firsts, *_example_readings(format, pair))}
    found, texts = Writing([], []), dict[str, str]()
    for layout in layouts:
        origin = f"the {format.name} writer" + (f" in the layout {layout}" if layout else "")
        origin = "the notation's writer" if is_notation else origin
        for reading in distinct.values():
            waiting = [side.start_writing(reading, format.name, layout) for side in pair.sides]
            before, after = (wait() for wait in waiting)
            if before.text != after.text:
                found.rewrites.append(Rewrite(origin, before, after))
            if before.text and format.read:
                texts.setdefault(before.text, f"what {origin} gave")
    found.misread.extend(_misread(texts, format, pair))
    return found


def _example_readings(format: Format, pair: Pair) -> Iterator[Reading]:
    for file in examples():
        if file.format in format.games:
            reading = pair.old.read(Sample(file.data, file.format), is_built_in=True)
            yield reading._replace(puzzles=reading.puzzles[:_MOST_PUZZLES])


def _misread(texts: dict[str, str], format: Format, pair: Pair) -> Iterator[Change]:
    for text, origin in texts.items():
        for strict in [False, True] if format.is_pzl and not pair.new.version.notation else [False]:
            change = pair.change(Sample.of(text, format.name, strict), text)
            if change and change.verdict in (Verdict.ANOTHER_PUZZLE, Verdict.NOW_REFUSED):
                yield change._replace(origin=f"{origin}, in strict mode" if strict else origin)
                break
