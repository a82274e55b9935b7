"""What is lost with a grammar whose transformer is gone too, so that Lark alone can run it."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from pzlgrammar import limits
from pzlgrammar.engine import Fault
from pzlgrammar.engine.compiling import Grammar
from pzlgrammar.engine.grammars import file_name
from pzlgrammar.engine.parsing import parse
from pzlgrammar.maintain.changes import Pair
from pzlgrammar.maintain.corpus import CorpusFile
from pzlgrammar.maintain.outline import outline

_SEARCHED = 1 << 15  # characters of each file


class Removal(NamedTuple):
    """The files with lines that the grammar accepted, by what becomes of them without it."""

    refused: list[str]
    still_read: list[str]


def removal(name: str, pair: Pair, corpus: Iterable[CorpusFile]) -> Removal:
    shape = outline(pair.old.grammars.source(name), pair.old.grammars.path(name))
    grammar = Grammar(
        name, pair.old.grammars, "record" if "record" in shape.definitions else "start"
    )
    example = CorpusFile(f"the example in {file_name(name)}", shape.example.encode())
    found = Removal([], [])
    for file in (*corpus, example):
        pair.old.watch.stage(f"{file_name(name)}: reading {file.path}")
        if lines := set(_accepted_lines(grammar, file.text[:_SEARCHED])):
            error = pair.new.read(file.data, file.format, with_tree=False).error
            if not error:
                found.still_read.append(file.path)
            elif error.line in lines:
                found.refused.append(file.path)
    return found


def _accepted_lines(grammar: Grammar, text: str) -> Iterator[int]:
    is_whole = grammar.start_rule == "start"
    for number, line in enumerate(re.finditer(".*\n", text), 1):
        try:
            tree, stop = parse(grammar, text[line.start() :], limits.TOKENS, whole=is_whole)
        except Fault:
            return
        if tree is not None:
            yield from range(number, number + stop.text.count("\n", 0, stop.at))
        if is_whole:
            return
