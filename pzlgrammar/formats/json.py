"""The package's own JSON: one object a line, as `to_dict()` gives it."""

import json
from collections.abc import Iterator
from typing import Any

from pzlgrammar.engine import Event, Fault, Format, Heading, Job, Window
from pzlgrammar.errors import PuzzleError
from pzlgrammar.formats import json_text
from pzlgrammar.puzzles import GAMES, described, fields


def read(window: Window) -> Iterator[Event]:
    is_first = True
    while window.has_more():
        text = window.peek(0)
        if line := text.strip():
            # An indented object, or an array of them, is one document.
            if is_first and (line == "{" or line[0] == "["):
                text = window.rest()
            try:
                data = json_text.parse(text)
            except Fault as fault:
                yield window.error(fault)
            else:
                for item in data if isinstance(data, list) else [data]:
                    yield _event(item, window, is_first)
                    is_first = False
            is_first = False
        window.advance(len(text))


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
    extensions=["jsonl"],
    errors=json_text.ERRORS,
    warnings={"second-collection": "A second collection's title and notes are not kept."},
)
