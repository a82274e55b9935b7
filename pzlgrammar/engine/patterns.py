"""What a terminal's regular expression can match."""

import re
import string
import warnings
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

from pzlgrammar.engine.internals import parse_regex

#: The characters that texts are made of here, the plainest first.
ALPHABET = " " + string.digits + string.ascii_letters + string.punctuation + "\t"
REPEATS = ("MAX_REPEAT", "MIN_REPEAT", "POSSESSIVE_REPEAT")
_MANY = 1000

#: A kind of node, such as LITERAL or BRANCH, and its value.
Nodes = Iterable[tuple[Any, Any]]


@cache
def parsed(regex: str) -> Any:
    return parse_regex(regex)


def flaw_in(regex: str) -> str | None:
    """Lark joins its patterns into one, so each must be valid inside another."""
    if re.search(r"(?<!\\)\(\?[a-zA-Z]+\)", regex):
        return "a flag stands after the closing slash, as in /a/i"
    try:
        with warnings.catch_warnings(action="ignore"):
            re.compile(regex)
    except (re.error, OverflowError, RecursionError) as error:
        return str(getattr(error, "msg", error))
    return None


def takes_free_text(regex: str) -> bool:
    """Whether a pattern takes any letter or digit of a set, and not only fixed words."""
    return any(map(_is_a_free_choice, _descendants(parsed(regex))))


def may_span_many_lines(regex: str) -> bool:
    """Whether it can go on over any number of lines that are not blank."""
    for kind, value in _descendants(parsed(regex)):
        if kind in REPEATS and value[1] > _MANY:
            taken = "".join(_characters(node, regex) for node in _descendants(value[2]))
            if "\n" in taken and taken.strip():
                return True
    return False


def characters_of(regex: str) -> str:
    """All that can stand in a match, of the ASCII characters and of those that it spells out."""
    return "".join(_characters(node, regex) for node in _descendants(parsed(regex)))


def shortest_match(regex: str) -> str:
    """Of equal choices, the first. It takes no notice of lookarounds."""
    return _shortest(parsed(regex))


@cache
def members(items: tuple[tuple[Any, Any], ...], alphabet: str = ALPHABET) -> str:
    """The characters of a set such as [0-9.] or [^\\n]."""
    found = ""
    for kind, value in items:
        if str(kind) == "LITERAL":
            found += chr(value)
        elif str(kind) == "RANGE":
            found += "".join(map(chr, range(value[0], min(value[1], value[0] + 127) + 1)))
        elif str(kind) == "CATEGORY":
            letter = str(value).rpartition("_")[2][0]
            escape = "\\" + (letter if "NOT" in str(value) else letter.lower())
            found += "".join(re.findall(escape, alphabet))
    is_negated = str(items[0][0]) == "NEGATE"
    return "".join(char for char in alphabet if char not in found) if is_negated else found


def _shortest(nodes: Nodes) -> str:
    return "".join(_shortest_of(str(kind), value) for kind, value in nodes)


def _shortest_of(kind: str, value: Any) -> str:
    if kind == "BRANCH":
        return min(map(_shortest, value[1]), key=len)
    if kind in REPEATS:
        times: int = value[0]
        return _shortest(value[2]) * times
    if kind in ("SUBPATTERN", "ATOMIC_GROUP"):
        return _shortest(value[-1] if kind == "SUBPATTERN" else value)
    # No grammar sees a carriage return, since `text.py` makes it a line feed.
    return _characters((kind, value), "").replace("\r", "\n")[:1]


def _characters(node: tuple[str, Any], regex: str) -> str:
    kind, value = node
    if kind == "LITERAL":
        return chr(value)
    if kind == "NOT_LITERAL":
        return (ALPHABET + "\n").replace(chr(value), "")
    if kind == "ANY":
        return ALPHABET + "\n" if re.search(r"\(\?\w*s", regex) else ALPHABET
    return members(tuple(value), ALPHABET + "\n") if kind == "IN" else ""


def _descendants(nodes: Nodes) -> Iterator[tuple[str, Any]]:
    for kind, value in nodes:
        yield str(kind), value
        if str(kind) == "BRANCH":
            for branch in value[1]:
                yield from _descendants(branch)
        elif str(kind) in ("SUBPATTERN", *REPEATS):
            yield from _descendants(value[-1])
        elif str(kind) == "ATOMIC_GROUP":
            yield from _descendants(value)


def _is_a_free_choice(node: tuple[str, Any]) -> bool:
    # [Tt] is only the case of a fixed letter.
    return len({char.lower() for char in _characters(node, "") if char.isalnum()}) > 1
