"""What is known of each grammar without compiling it, so that a small file is read at once.

`index.json` is generated with the reference. A grammar's entry is used only while that grammar and
those that it imports are unchanged. Otherwise the grammar is compiled and asked.
"""

import json
import os
import re
import zlib
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import Any

from pzlgrammar.engine.compiling import Grammar
from pzlgrammar.engine.grammar_text import grammar_text
from pzlgrammar.engine.grammars import INSTALLED, Grammars
from pzlgrammar.engine.patterns import characters_of
from pzlgrammar.engine.transformer import Transformer

_FILE = os.path.join(os.path.dirname(__file__), "index.json")
#: A terminal with more characters takes free text, and is no alphabet.
_MOST_CHARACTERS = 70


def openers_of(kind: type[Transformer], grammars: Grammars) -> Sequence[re.Pattern[str]]:
    """What a text of this grammar can start with."""
    if kind in grammars.transformers or not _entry(kind.grammar_name, grammars):
        return kind.of(grammars).grammar.openers
    return _indexed_openers(kind.grammar_name)


def may_open(kind: type[Transformer], grammars: Grammars, text: str) -> bool:
    return any(opener.match(text) for opener in openers_of(kind, grammars))


def alphabets_of(name: str, grammars: Grammars) -> Mapping[str, str]:
    """For each terminal of a grammar, the characters that can stand in it."""
    if entry := _entry(name, grammars):
        indexed: Mapping[str, str] = entry["alphabets"]
        return indexed
    return grammars.remembered(("alphabets", name), lambda: _compiled_alphabets(name, grammars))


def index_text(kinds: Iterable[type[Transformer]]) -> str:
    index = {}
    for kind in kinds:
        name = kind.grammar_name
        alphabets = _compiled_alphabets(name, INSTALLED).items()
        index[name] = {
            "checksums": {n: _checksum(n, INSTALLED) for n in INSTALLED.with_all_imports([name])},
            "openers": sorted(opener.pattern for opener in kind.of(INSTALLED).grammar.openers),
            "alphabets": {n: own for n, own in alphabets if 0 < len(own) <= _MOST_CHARACTERS},
        }
    return json.dumps(index, indent=0) + "\n"


def _compiled_alphabets(name: str, grammars: Grammars) -> dict[str, str]:
    """Lark refuses a terminal that can match nothing, so each is asked for with a NUL after it."""
    words = grammar_text(grammars.source(name)).words
    terminals = sorted({word.text for word in words if word.kind == "TOKEN"})
    appendix = "".join(f'\nALL_OF_{terminal}: {terminal} "\\x00"' for terminal in terminals)
    appendix += f"\nalphabets: {' | '.join(f'ALL_OF_{terminal}' for terminal in terminals)}\n"
    grammar = Grammar(name, grammars, "alphabets", appendix=appendix)
    return {
        terminal: "".join(sorted(set(characters_of(grammar.regex(f"ALL_OF_{terminal}"))) - {"\0"}))
        for terminal in terminals
    }


def _entry(name: str, grammars: Grammars) -> Any:
    """None if the grammar has changed since the index was made."""

    def if_unchanged() -> Any:
        entry = _index().get(name)
        checksums = entry["checksums"].items() if entry else ()
        is_same = all(grammars.has(n) and _checksum(n, grammars) == c for n, c in checksums)
        return entry if is_same else None

    return grammars.remembered(("entry", name), if_unchanged)


def _checksum(name: str, grammars: Grammars) -> int:
    return zlib.crc32(grammars.source(name).encode("utf-8", "replace"))


@cache
def _indexed_openers(name: str) -> list[re.Pattern[str]]:
    return [re.compile(regex) for regex in _index()[name]["openers"]]


@cache
def _index() -> Any:
    with open(_FILE, encoding="utf-8") as file:
        return json.load(file)
