"""JSON from the standard library, within the limits."""

import json
import re
from collections.abc import Callable
from itertools import accumulate
from typing import Any

from pzlgrammar import limits
from pzlgrammar.engine import Fault, Sign
from pzlgrammar.errors import PuzzleError
from pzlgrammar.puzzles.fields import TooLarge

ERRORS = {"bad-json": "The text is not JSON.", "bad-puzzle": "The JSON does not describe a puzzle."}
_STRING = re.compile(r'"[^"]*+"?')
_LONG_NUMBER = re.compile(f"(?<![0-9])[0-9]{{{limits.DIGITS + 1}}}")
_NOT_BRACKETS = bytes(set(range(256)) - set(b"[]{}"))
_MOST_VALUES = 2_000_000  # a 500 by 500 sudoku with every layer has half as many


def parse(text: str, at: int = 0) -> Any:
    """Parse a JSON text that starts this far into its record."""
    if text.count(",") > _MOST_VALUES:
        raise Fault.limit("this JSON", f"{_MOST_VALUES:,} values", at)
    bare = _STRING.sub("", text.replace("\\\\", "").replace('\\"', ""))
    brackets = bare.encode("ascii", "ignore").translate(None, _NOT_BRACKETS)
    if any(
        depth > limits.NESTING for depth in accumulate(1 if b in b"[{" else -1 for b in brackets)
    ):
        raise Fault.too_deep(at)
    if _LONG_NUMBER.search(bare):
        raise Fault.limit("a number", f"{limits.DIGITS} digits", at)
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        reason = error.msg[0].lower() + error.msg[1:].removesuffix(" at").removesuffix(" starting")
        place = at + min(error.pos, len(text.rstrip()))
        raise Fault("bad-json", f"this is not valid JSON: {reason}", place) from None


def sign(mark: str) -> Callable[[str], Sign]:
    """JSON that opens the file, and says what it is."""
    pattern = rf"(?s)\s*+(?=[{{\[]|\w+\().*?(?:{mark})"
    return lambda head: Sign.DECISIVE if re.match(pattern, head) else Sign.NONE


def refusal(error: PuzzleError) -> Fault:
    """A constructor's refusal of what a file gave it."""
    return Fault("limit" if isinstance(error, TooLarge) else "bad-puzzle", str(error))
