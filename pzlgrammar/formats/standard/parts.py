"""From a tree to the parts that have standard names. Any other rule hands its children up."""

from collections.abc import Collection
from typing import Any, NamedTuple

from lark import Token
from lark.visitors import Transformer_NonRecursive

from pzlgrammar.formats.standard.names import CONTAINERS

#: The name of a token that no standard name has taken yet. Its value is the token.
TEXT = "<text>"
#: The name of a rule that is no standard one and kept nothing. Its value is the rule's name.
NOTHING = "<nothing>"


class Part(NamedTuple):
    name: str
    #: The parts that a container holds, or else text.
    value: Any
    start: int
    end: int
    #: The rule that it stands in.
    rule: str = ""


class Misplaced(Exception):
    """The grammar puts a part where it has no meaning, so it would be lost."""

    def __init__(self, part: Part, within: str) -> None:
        self.part, self.within = part, within


class Parts(Transformer_NonRecursive[Token, list[Part]]):
    """It has no method for a rule, so a rule may have any name, and recurse to any depth."""

    def __init__(self, names: Collection[str], text: str = "") -> None:
        super().__init__(visit_tokens=False)
        self._names, self._text = names, text

    def __default__(self, data: str, children: list[Any], meta: Any) -> list[Part]:
        name = data.rpartition("__")[2]  # Lark puts the file's name before what is imported
        parts: list[Part] = []
        for child in children:
            if type(child) is Token:
                parts.append(Part(TEXT, child, child.start_pos or 0, child.end_pos or 0, name))
            elif parts and child:
                parts += child
            elif child:
                parts = child
        if name not in self._names:
            return parts or ([] if meta.empty else [Part(NOTHING, name, meta.start_pos, 0)])
        if not meta.empty:
            start, end = meta.start_pos, meta.end_pos
        else:
            start, end = (parts[0].start, parts[-1].end) if parts else (0, 0)
        if name in CONTAINERS:
            if parts and name == "row" == parts[0].name:
                parts[:1] = parts[0].value
            if parts and name == "row" == parts[-1].name:
                parts[-1:] = parts[-1].value
            return [Part(name, parts, start, end)]
        if len(parts) == 1 and parts[0].name is TEXT:
            return [Part(name, parts[0].value, parts[0].start, end)]
        return [Part(name, self._text_of(name, parts, start, end), start, end)]

    def _text_of(self, name: str, parts: list[Part], start: int, end: int) -> str:
        for part in parts:
            if part.name not in (TEXT, NOTHING, name):
                raise Misplaced(part, name)
        if not (kept := [part for part in parts if part.name is not NOTHING]):
            return self._text[start:end]  # Lark keeps no text in quotes, but it says where it was
        if name == "title":
            return self._text[kept[0].start : kept[-1].end]
        return "".join([part.value for part in kept])
