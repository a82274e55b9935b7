"""The package's own JSON: one object a line, as `to_dict()` gives it."""

import json
import re
from collections.abc import Iterator
from typing import Any

from pzlgrammar import limits
from pzlgrammar.engine import Event, Fault, Format, Heading, Job, Window
from pzlgrammar.errors import PuzzleError
from pzlgrammar.formats import json_text
from pzlgrammar.puzzles import GAMES, described, fields


def read(window: Window) -> Iterator[Event]:
    is_first = True
    while opener := window.skip(json_text.SPACE):
        try:
            for _ in json_text.members(window) if opener == "[" else [None]:
                data, size = json_text.value_at(window, opener == "[")
                yield _event(data, window, is_first)
                window.advance(size)
                is_first = False
        except Fault as fault:
            # Only an object that starts a line is surely the next one, and no part of this.
            following = re.search(r"\n(?=\{)", window.ahead(limits.LINE))
            if opener == "[" or fault.code == "limit" or not following:
                raise window.error(fault) from None
            fault.at = min(fault.at, following.start())
            yield window.error(fault)
            window.advance(following.end())


def _event(data: Any, window: Window, is_first: bool) -> Event:
    try:
        if not isinstance(data, dict) or data.get("kind") != "collection":
            return described(data, window.line)
        fields.record("a collection", data, {"kind"}, {"title", "metadata"})
        heading = Heading(fields.title(data.get("title")), fields.metadata(data.get("metadata")))
    except PuzzleError as error:
        return window.error(json_text.refusal(error))
    if is_first:
        return heading
    message = "a second collection starts here; its puzzles are read, its title and notes are not"
    return window.warning(Fault("second-collection", message))


def write(job: Job) -> Iterator[str]:
    if job.title is not None or job.metadata:
        yield _line({"kind": "collection", "title": job.title, "metadata": dict(job.metadata)})
    for puzzle in job.puzzles:
        yield _line(puzzle.to_dict())


def _line(data: dict[str, Any]) -> str:
    # Escaped to ASCII, any title survives any file or terminal.
    return json.dumps(data) + "\n"


FORMAT = Format(
    name="json",
    summary="one object a line; loses nothing",
    holds=" ".join(GAMES),
    read=read,
    write=write,
    sign=json_text.sign(r'"(?:kind|metadata)"\s*+:|\[{4}|(?:\{"\w*+": *+){4}'),
    extensions={"jsonl": None},
    is_free_form=True,
    errors=json_text.ERRORS,
    warnings={"second-collection": "A second collection's title and notes are not kept."},
)
