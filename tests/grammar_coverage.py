"""Finds the rules, alternatives and terminals of a grammar that no case needs.

Each is made impossible in turn. If every record of every case keeps its tree, none needed it.
"""

import re
from functools import cache

from cases import CASES
from lark import Lark, LarkError, Tree

from pzlgrammar.api import table
from pzlgrammar.engine import Grammars
from pzlgrammar.maintain.outline import outline

KINDS = {name: kind for f in table.READABLE for name, kind in f.transformers.items()}
# No record's tree shows these, which are parsed inside a token or a JSON string.
RECORDS = {"run_lengths": ["3#-2(#-)(#)\n"], "puzzlekit_answer": ["- 1 .\n"]}


@cache
def records():
    found = {name: list(RECORDS.get(name, ())) for name in KINDS}
    for case in CASES:
        for record in case.read().records:
            found[record.grammar].append(record.text)
    return {name: list(dict.fromkeys(texts)) for name, texts in found.items()}


def unused(grammars, name):
    """A line for each part of this grammar that no case needs."""
    source = grammars.source(name)
    users = [name, *_importers(grammars, name)]
    before = {user: _trees(grammars, user) for user in users}
    for label, start, end in _parts(source, name):
        without = Grammars(grammars.edited | {name: f'{source[:start]}"\\x01"{source[end:]}'})
        if all(_trees(without, user) == before[user] for user in users):
            yield label


def _importers(grammars, name):
    direct = [n for n in KINDS if re.search(rf"%import \.{name}\b", grammars.source(n))]
    return list(dict.fromkeys(direct + [n for d in direct for n in _importers(grammars, d)]))


def _parts(source, name):
    for definition in outline(source, name).definitions.values():
        # `start` only says that a file is a series of records.
        is_series = definition.name == "start" and KINDS[name].start_rule == "record"
        if (
            definition.kind == "directive"
            or is_series
            or (name, definition.name) == ("symbols", "start")
        ):
            continue
        choices = list(definition.body.find_data("expansions"))
        for node in [c for choice in choices for c in choice.children] or [definition.body]:
            if isinstance(node, Tree):
                start, end = node.meta.start_pos, node.meta.end_pos
                yield f"{definition.name}: {source[start:end]}", start, end


def _trees(grammars, name):
    if not records()[name]:
        return []
    options = {"start": KINDS[name].start_rule, "import_paths": [grammars.importer]}
    parser = Lark(grammars.source(name), parser="lalr", keep_all_tokens=True, **options)
    try:
        return [parser.parse(text) for text in records()[name]]
    except LarkError:
        return None
