"""JSON: the package's own, one object a line as `to_dict()` gives it, and others' data sets."""

import json
import re
from collections.abc import Iterator
from typing import Any

from pzlgrammar.engine import Export, Format, Sign
from pzlgrammar.engine.codes import LATE_NOTE, NOT_KEPT
from pzlgrammar.formats import json_text
from pzlgrammar.formats.json.reader import Reader
from pzlgrammar.formats.standard import game_choice
from pzlgrammar.puzzles import GAMES


def sign(head: str) -> Sign:
    """A bare list of one grid's cells may be left to the 81-symbol rule."""
    if re.match(r'[\s\[]*+\{\s*+"|(?:\s*+\[){3}', head):
        return Sign.DECISIVE
    return (
        Sign.LIKE
        if re.match(r'\s*+(?:\[[\s\[]*+(?:[0-9"]|null|-1)|"[^"\n]{16,}"\n)', head)
        else Sign.NONE
    )


def write(export: Export) -> Iterator[str]:
    if export.title is not None or export.metadata:
        yield _line(
            {"kind": "collection", "title": export.title, "metadata": dict(export.metadata)}
        )
    for puzzle in export.puzzles:
        yield _line(puzzle.to_dict())


def _line(data: dict[str, Any]) -> str:
    # Escaped to ASCII, any title survives any file or terminal.
    return json.dumps(data) + "\n"


FORMAT = Format(
    name="json",
    summary="one object a line, which loses nothing; also reads data sets",
    holds=" ".join(GAMES),
    read=lambda window: Reader(window).events(),
    write=write,
    sign=sign,
    extensions={"jsonl": None},
    may_be_empty=True,
    is_free_form=True,
    shared_errors="row-length cell-count bad-cell bad-size",
    errors=json_text.ERRORS
    | game_choice.ERRORS
    | {
        "stated-size": "A record states another size than its grid has, which is unsound.",
        "null-and-zero": "A grid has both null and 0, and its values do not show that 0 is empty.",
        "doubtful-grid": "A grid in a string has two readings, which the message names.",
        "not-kept": "A record's answer is no answer in its game.",
    },
    warnings=NOT_KEPT
    | LATE_NOTE
    | {
        "stated-size": "A record states another size than its sound grid has.",
        "second-collection": "A second collection's title and notes are not kept.",
        "doubtful-grid": "A grid in a string was read with a warning, which the message repeats.",
    },
)
