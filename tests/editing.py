"""Edits to the live grammars, by the names of their definitions."""

import re

from pzlgrammar.engine import INSTALLED
from pzlgrammar.engine.grammar_text import grammar_text


def edit(source, more="", renamed=None, **bodies):
    """Gives each named definition another body, in which OLD stands for the one that it had.

    A body may also be a pair: some text in the old body, and what takes its place.
    `more` is added at the end, and `renamed` maps old names to new ones.
    """
    for name, body in bodies.items():
        start, end = _span_of_the_body(source, name)
        old = source[start:end]
        if isinstance(body, tuple):
            assert body[0] in old, f"{name} has no {body[0]}"
            source = source[:start] + old.replace(*body) + source[end:]
        else:
            source = source[:start] + body.replace("OLD", old) + source[end:]
    for old, new in (renamed or {}).items():
        source, found = re.subn(
            rf"(?m)(^\s*//.*)|\b{old}\b", lambda m, new=new: m[1] or new, source
        )
        assert found and old not in grammar_text(source).names
    return f"{source}{more}\n" if more else source


def line_of(grammar, name):
    return grammar_text(INSTALLED.source(grammar)).definitions[name].line


def _span_of_the_body(source, name):
    first, *_, last = grammar_text(source).definitions[name].body * 2
    starts = [0, *(match.end() for match in re.finditer("\n", source))]
    return starts[first.line - 1] + first.start, starts[last.line - 1] + last.start + len(last.text)
