"""JSON from the standard library, within the limits."""

import json
import re
from itertools import accumulate
from typing import Any

from pzlgrammar import limits
from pzlgrammar.errors import PuzzleError
from pzlgrammar.parsing.faults import Fault, too_deep, too_long
from pzlgrammar.puzzles.fields import TooLarge
from pzlgrammar.reading.window import Window

_STRING = re.compile(r'"[^"]*+"?')
_LONG_NUMBER = re.compile(f"(?<![0-9])[0-9]{{{limits.DIGITS + 1}}}")
_NOT_BRACKETS = bytes(set(range(256)) - set(b"[]{}"))
_MOST_VALUES = 2_000_000  # a 500 by 500 sudoku with every layer has half as many


def parse(text: str, at: int) -> Any:
    """Parse a JSON text that starts at this place of the window."""
    if text.count(",") > _MOST_VALUES:
        raise Fault("limit", f"this JSON is past the limit of {_MOST_VALUES:,} values", at)
    bare = _STRING.sub("", text.replace("\\\\", "").replace('\\"', ""))
    brackets = bare.encode("ascii", "ignore").translate(None, _NOT_BRACKETS)
    if any(
        depth > limits.NESTING for depth in accumulate(1 if b in b"[{" else -1 for b in brackets)
    ):
        raise too_deep(at)
    if _LONG_NUMBER.search(bare):
        raise Fault("limit", f"a number is past the limit of {limits.DIGITS} digits", at)
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        reason = error.msg[0].lower() + error.msg[1:].removesuffix(" at").removesuffix(" starting")
        place = at + min(error.pos, len(text.rstrip()))
        raise Fault("bad-json", f"this is not valid JSON: {reason}", place) from None


def rest_of_file(window: Window) -> str:
    """All the text that is left, for a document that is not read a line at a time."""
    while not window.ended:
        window.extend()
    if len(window.text) - window.at > limits.PUZZLE_TEXT:
        raise window.locate(too_long())
    return window.text[window.at :]


def refusal(error: PuzzleError, at: int | None = None) -> Fault:
    """A constructor's refusal of what a file gave it."""
    return Fault("limit" if isinstance(error, TooLarge) else "bad-puzzle", str(error), at)
