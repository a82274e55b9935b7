"""JSON: the package's own, one object a line as `to_dict()` gives it, and others' data sets."""

import json
import re
from collections.abc import Iterator
from typing import Any

from pzlgrammar.engine import Export, Format, Grammars, Sign
from pzlgrammar.engine.codes import LATE_NOTE, NOT_KEPT
from pzlgrammar.formats import json_text
from pzlgrammar.formats.json.reader import Reader, is_a_collection
from pzlgrammar.formats.standard import game_choice
from pzlgrammar.puzzles import GAMES, Puzzle


def sign(head: str, grammars: Grammars) -> Sign:
    """A bare list of one grid's cells may be left to the 81-symbol rule."""
    if re.match(r'[\s\[]*+\{\s*+"|(?:\s*+\[){3}', head):
        return Sign.DECISIVE
    return (
        Sign.LIKE
        if re.match(r'\s*+(?:\[[\s\[]*+(?:[0-9"]|null|-1)|"[^"\n]{16,}"\n)', head)
        else Sign.NONE
    )


def write(export: Export) -> Iterator[str]:
    # Escaped to ASCII, any title survives any file or terminal.
    texts = map(json.dumps, _objects(export))
    if export.layout != "array":
        yield from (f"{text}\n" for text in texts)
        return
    yield "["
    yield from (f"{',' if number else ''}\n  {text}" for number, text in enumerate(texts))
    yield "\n]\n"


def _objects(export: Export) -> Iterator[dict[str, Any]]:
    if export.title is not None or export.metadata:
        yield {"kind": "collection", "title": export.title, "metadata": dict(export.metadata)}
    yield from (puzzle.to_dict() for puzzle in export.puzzles)


def layouts_like(first: Puzzle, text: str, implied: str | None) -> list[str]:
    """A file that is one JSON document stays one."""
    try:
        value, end = json.JSONDecoder().raw_decode(text)
    except (ValueError, RecursionError):  # it is indented, or too long to be seen whole
        return ["lines" if implied or text.startswith('{"kind"') else "array"]
    is_inside = text[end:].lstrip()[:1] in (",", "]", "}")
    return ["array" if is_inside or is_a_collection(value) else "lines"]


FORMAT = Format(
    name="json",
    summary="one object a line, which loses nothing; also reads data sets",
    holds=" ".join(GAMES),
    read=lambda window: Reader(window).events(),
    write=write,
    sign=sign,
    layouts=["lines", "array"],
    layouts_like=layouts_like,
    extensions={"jsonl": "lines"},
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
