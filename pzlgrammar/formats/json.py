"""The package's own JSON: one object a line, as `to_dict()` gives it."""

import json
from collections.abc import Iterator
from typing import Any

from pzlgrammar.errors import PuzzleError, PuzzleWarning
from pzlgrammar.formats import json_text
from pzlgrammar.parsing.faults import Fault
from pzlgrammar.puzzles import fields, from_dict
from pzlgrammar.puzzles.base import placed
from pzlgrammar.reading.events import Event, Heading
from pzlgrammar.reading.window import Window
from pzlgrammar.writing.job import Job


def read(window: Window) -> Iterator[Event]:
    is_first = True
    while window.has_more():
        text, start = window.text, window.at
        end = text.index("\n", start) + 1
        if line := text[start:end].strip():
            # An indented object, or an array of them, is one document.
            if is_first and (line == "{" or line[0] == "["):
                line = json_text.rest_of_file(window)
                start, end = window.at, len(window.text)
                if window.cut_short:
                    return
            try:
                data = json_text.parse(window.text[start:end], start)
            except Fault as fault:
                yield window.locate(fault)
            else:
                for item in data if isinstance(data, list) else [data]:
                    yield _event(item, window, is_first)
                    is_first = False
            is_first = False
        window.advance(end)


def _event(data: Any, window: Window, is_first: bool) -> Event:
    try:
        if not isinstance(data, dict) or data.get("kind") != "collection":
            return placed(from_dict(data), window.line)
        fields.record("a collection", data, {"kind"}, {"title", "metadata"})
        heading = Heading(fields.title(data.get("title")), fields.metadata(data.get("metadata")))
    except PuzzleError as error:
        return window.locate(json_text.refusal(error))
    if is_first:
        return heading
    message = "a second collection starts here; its puzzles are read, its title and notes are not"
    return window.locate_as(PuzzleWarning, Fault("second-collection", message))


def write(job: Job) -> Iterator[str]:
    if job.title is not None or job.metadata:
        yield _line({"kind": "collection", "title": job.title, "metadata": dict(job.metadata)})
    for puzzle in job.puzzles:
        yield _line(puzzle.to_dict())


def _line(data: dict[str, Any]) -> str:
    # Escaped to ASCII, any title survives any file or terminal.
    return json.dumps(data) + "\n"
