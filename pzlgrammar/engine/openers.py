"""What each grammar's text can start with, known without compiling the grammar.

A small file would else pay for every dialect that stands before its own. The index is generated
with the reference, and is not used once any grammar differs from those that it was made of.
"""

import json
import os
import re
import zlib
from collections.abc import Iterable, Sequence
from functools import cache

from pzlgrammar.engine.grammars import FOLDER, INSTALLED, Grammars
from pzlgrammar.engine.transformer import Transformer

INDEX = os.path.join(os.path.dirname(__file__), "openers.json")


def openers_of(kind: type[Transformer], grammars: Grammars) -> Sequence[re.Pattern[str]]:
    if kind in grammars.transformers or grammars.edited or kind.grammar_name not in _index():
        return kind.of(grammars).grammar.openers
    return _openers(kind.grammar_name)


def may_open(kind: type[Transformer], grammars: Grammars, text: str) -> bool:
    return any(opener.match(text) for opener in openers_of(kind, grammars))


def index_text(kinds: Iterable[type[Transformer]]) -> str:
    openers = {
        k.grammar_name: sorted(o.pattern for o in k.of(INSTALLED).grammar.openers) for k in kinds
    }
    return json.dumps({"checksum": _checksum(), "openers": openers}, indent=0) + "\n"


@cache
def _openers(name: str) -> list[re.Pattern[str]]:
    return [re.compile(regex) for regex in _index()[name]]


@cache
def _index() -> dict[str, list[str]]:
    with open(INDEX, encoding="utf-8") as file:
        index = json.load(file)
    return index["openers"] if index["checksum"] == _checksum() else {}


def _checksum() -> int:
    names = sorted(file[:-5] for file in os.listdir(FOLDER) if file.endswith(".lark"))
    return zlib.crc32("".join(map(INSTALLED.source, names)).encode())
