"""The lines of a draft, and the pieces of Lark's syntax that they are made of."""

import json
import re
from collections.abc import Iterable
from typing import NamedTuple

from pzlgrammar.words import printable

NUMBER = "NUMBER"
_SPECIAL_IN_A_CLASS = "\\]^[-/"


class Statement(NamedTuple):
    text: str
    #: A choice that the file leaves open, and that this line makes.
    check: str = ""
    #: A comment that asks nothing of its reader.
    remark: str = ""

    def __str__(self) -> str:
        comment = f"check: {self.check}" if self.check else self.remark
        return f"{self.text}  // {printable(comment)}" if comment else self.text


def literal(text: str) -> str:
    return json.dumps(text, ensure_ascii=not text.isprintable())


def words(text: str) -> str:
    """A text as literals, for a grammar that ignores spaces."""
    return " ".join(map(literal, text.split()))


def choice(texts: Iterable[str]) -> str:
    """Any one of these texts, as the body of a rule. An empty one makes the rest optional."""
    texts = list(dict.fromkeys(texts))
    if "" in texts:
        return piece(texts)
    return " | ".join(literal(text) if text.isspace() else words(text) for text in texts)


def piece(texts: Iterable[str]) -> str:
    """Any one of these texts, as a part of a rule."""
    texts = list(dict.fromkeys(texts))
    if not (present := [text for text in texts if text]):
        return ""
    is_simple = len(present) == 1 and len(present[0].split()) < 2
    group = choice(present) if is_simple else f"({choice(present)})"
    return f"{group}?" if "" in texts else group


def sequence(*pieces: str) -> str:
    return " ".join(filter(None, pieces))


def character_class(characters: Iterable[str]) -> str:
    if len(characters := set(characters)) == 1:
        return in_a_pattern(characters.pop())
    escaped = ("\\" + c if c in _SPECIAL_IN_A_CLASS else c for c in sorted(characters))
    return "[" + "".join(escaped).replace("\t", "\\t").replace("\n", "\\n") + "]"


def in_a_pattern(text: str) -> str:
    """This text as it stands, inside a regular expression between slashes."""
    return re.sub(r"[\\/.^$*+?()\[\]{}|]", r"\\\g<0>", text).replace("\t", "\\t")
