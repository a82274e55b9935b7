"""JSON from the standard library's decoder, a value at a time and within the limits."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import accumulate
from typing import Any

from pzlgrammar import limits
from pzlgrammar.engine import Fault, Sign, Window
from pzlgrammar.engine.format import SignTest
from pzlgrammar.errors import PuzzleError
from pzlgrammar.puzzles.fields import TooLarge
from pzlgrammar.words import quoted

ERRORS = {
    "bad-json": "The text is not JSON.",
    "bad-puzzle": "The JSON does not describe a puzzle.",
}
SPACE = " \t\n"
_STRING = re.compile(r'"[^"]*+"?')
_NOT_BRACKETS = bytes(set(range(256)) - set(b"[]{}"))
#: A number or a word such as `false` that is cut short is blamed at most so far from the end.
_LONGEST_WORD = 16
_OPEN_STRING = re.compile(r'"(?:[^"\\\n]++|\\.?)*+')
_MOST_VALUES = 2_000_000  # a 500 by 500 sudoku with every layer has half as many


class _WithRepeats(dict[str, Any]):
    """An object that has a key twice. The decoder keeps only the last value."""

    repeated: str
    pairs: list[tuple[str, Any]]


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(members := dict(pairs)) == len(pairs):
        return members
    marked = _WithRepeats(members)
    marked.pairs = pairs
    [(marked.repeated, _)] = Counter(key for key, _ in pairs).most_common(1)
    return marked


_decode = json.JSONDecoder(object_pairs_hook=_object).raw_decode


def pairs_in(value: Any) -> Iterable[tuple[str, Any]]:
    """An object's members, also those whose key stands twice. Any other value has none."""
    if isinstance(value, _WithRepeats):
        return value.pairs
    return value.items() if isinstance(value, dict) else ()


def refuse_repeated_keys(value: Any) -> None:
    if isinstance(value, _WithRepeats):
        message = f"this object has {quoted(value.repeated)} twice, so one would be lost"
        raise Fault("bad-puzzle", message)
    for inner in value.values() if isinstance(value, dict) else ():
        refuse_repeated_keys(inner)


def as_a_note(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def value_at(window: Window, depth: int = 0, most: int = limits.PUZZLE_TEXT) -> tuple[Any, int]:
    """The value at the window's place, and the size of its text, which is at most `most`."""
    size = 4096
    while True:
        text = window.ahead(size := min(size, most + 1))
        is_all = window.is_the_rest(text)
        if size > _MOST_VALUES and text.count(",") > _MOST_VALUES:
            raise Fault.limit("this JSON", f"{_MOST_VALUES:,} values")
        try:
            value, end = _decode(text)
            if end < len(text) or is_all:
                _refuse_depth(text[:end], depth)
                return value, end
        except RecursionError:
            raise Fault.too_deep() from None
        except json.JSONDecodeError as error:
            is_at_the_end = error.pos > len(text) - _LONGEST_WORD or _is_an_open_string(text, error)
            if is_at_the_end and is_all and window.failure:
                raise window.failure from None
            if is_all or not is_at_the_end:
                _refuse_depth(text[: error.pos], depth)
                reason = error.msg.removesuffix(" at").removesuffix(" starting")
                raise _invalid(reason, min(error.pos, len(text.rstrip()))) from None
        except ValueError:
            raise Fault.limit("a number", f"{limits.DIGITS} digits") from None
        if size > most:
            raise Fault.too_long()
        size *= 8


def members(window: Window) -> Iterator[str | None]:
    """Enter an array or an object. Stop at each value, with its key, for the caller to read it."""
    closer = "]" if window.ahead(1) == "[" else "}"
    window.advance(1)
    is_first = True
    while window.skip(SPACE) != closer:
        if not is_first:
            _expect(",", window, f"expecting ',' or '{closer}'")
        key, is_first = None, False
        if closer == "}":
            if window.ahead(1) != '"':
                raise _invalid("expecting a name in double quotes")
            key, size = value_at(window)
            window.advance(size)
            _expect(":", window, "expecting ':'")
        yield key
    window.advance(1)


def _expect(mark: str, window: Window, reason: str) -> None:
    if window.skip(SPACE) != mark:
        raise _invalid(reason)
    window.advance(1)
    window.skip(SPACE)


def _invalid(reason: str, at: int = 0) -> Fault:
    return Fault("bad-json", f"this is not valid JSON: {reason[0].lower()}{reason[1:]}", at)


def _refuse_depth(text: str, depth: int) -> None:
    if text.count("[") + text.count("{") + depth > limits.NESTING:
        bare = _STRING.sub("", text.replace("\\\\", "").replace('\\"', ""))
        brackets = bare.encode("ascii", "ignore").translate(None, _NOT_BRACKETS)
        if (
            max(accumulate((1 if b in b"[{" else -1 for b in brackets), initial=depth))
            > limits.NESTING
        ):
            raise Fault.too_deep()


def _is_an_open_string(text: str, error: json.JSONDecodeError) -> bool:
    """A string that is cut short is blamed at its start, however far that is from the end."""
    return bool(_OPEN_STRING.fullmatch(text, error.pos))


def sign(mark: str) -> SignTest:
    """JSON that opens the file, and says what it is."""
    pattern = rf"(?s)\s*+(?=[{{\[]|\w+\().*?(?:{mark})"
    return lambda head, grammars: Sign.DECISIVE if re.match(pattern, head) else Sign.NONE


def refusal(error: PuzzleError) -> Fault:
    """A constructor's refusal of what a file gave it."""
    return Fault("limit" if isinstance(error, TooLarge) else "bad-puzzle", str(error))
