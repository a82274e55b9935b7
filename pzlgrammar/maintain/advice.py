"""How to say a change to pzl's own grammar in a dialect instead, so that strict mode stays."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from pzlgrammar.engine import Format, Grammars
from pzlgrammar.engine.grammar_text import grammar_text
from pzlgrammar.errors import GrammarError
from pzlgrammar.maintain.changes import Change, Pair, RuleChange


class Advice(NamedTuple):
    #: The grammar to leave as it was, and the dialect to add the lines to.
    own: str
    dialect: str
    lines: list[str]


def advice(
    format: Format, pair: Pair, rules: Sequence[RuleChange], accepted: Sequence[Change]
) -> Advice | None:
    """Only advice that has been tried: it reads the newly accepted texts as the change does."""
    strict = [kind.grammar_name for kind in format.strict_order]
    rules = [rule for rule in rules if rule.grammar in strict]
    if not rules or any(rule.grammar != rules[0].grammar or not rule.after for rule in rules):
        return None
    own = rules[0].grammar
    if not pair.old.grammars.has(own):
        return None
    for dialect in pair.new.grammar_names(format):
        source = pair.new.grammars.source(dialect)
        if dialect not in strict and own in grammar_text(source).imports:
            lines = [line for rule in rules for line in _restated(rule).split("\n")]
            found = Advice(own, dialect, _imports(lines, own, source, pair) + lines)
            if _works(found, format, pair, accepted):
                return found
    return None


def _restated(rule: RuleChange) -> str:
    """An added alternative extends the imported definition, and any other change overrides it."""
    after = rule.definition
    if not rule.before:
        return after.source
    old, new = rule.before.alternatives, after.alternatives
    if old.keys() < new.keys():
        return f"%extend {after.name}: " + " | ".join(new[key] for key in new if key not in old)
    return f"%override {after.source}"


def _imports(lines: list[str], own: str, dialect_source: str, pair: Pair) -> list[str]:
    used, known = (grammar_text(text).names for text in ("\n".join(lines), dialect_source))
    missing = sorted(
        (used - known) & grammar_text(pair.old.grammars.source(own)).definitions.keys()
    )
    return [f"%import .{own} ({', '.join(missing)})"] if missing else []


def _works(found: Advice, format: Format, pair: Pair, accepted: Sequence[Change]) -> bool:
    new = pair.new.grammars
    edits = {
        found.own: pair.old.grammars.source(found.own),
        found.dialect: "\n".join([new.source(found.dialect), *found.lines, ""]),
    }
    advised = replace(pair.new, grammars=Grammars(new.edited | edits, absent=new.absent))
    try:
        return all(
            advised.read(change.text, format.name, with_tree=False).puzzles == change.after.puzzles
            for change in accepted
        )
    except GrammarError:
        return False
