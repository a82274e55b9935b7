"""How to say a change to pzl's own grammar in a dialect instead, so that strict mode stays."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from pzlgrammar.engine import Format, Grammars
from pzlgrammar.engine.grammar_text import grammar_text
from pzlgrammar.maintain.outline import outline
from pzlgrammar.maintain.review.changes import Change, Pair
from pzlgrammar.maintain.review.corpus import CorpusFile, own_corpus
from pzlgrammar.maintain.review.rules import RuleChange, grammars_of
from pzlgrammar.maintain.review.running import CannotRun, Sample, started


class Advice(NamedTuple):
    #: The grammar to leave as it was, and the dialect to add the lines to.
    own: str
    dialect: str
    lines: list[str]


def advice(
    format: Format,
    pair: Pair,
    rules: Sequence[RuleChange],
    accepted: Sequence[Change],
    files: Sequence[CorpusFile],
) -> Advice | None:
    """Only advice that has been tried, on the newly accepted texts and on the corpus."""
    strict = [kind.grammar_name for kind in format.strict_order]
    rules = [rule for rule in rules if rule.grammar in strict]
    if not rules or any(rule.grammar != rules[0].grammar or not rule.after for rule in rules):
        return None
    own = rules[0].grammar
    if own not in pair.old.version.grammars.edited:
        return None
    for dialect in grammars_of(format.name, pair.new.version):
        source = pair.new.version.grammars.source(dialect)
        if dialect not in strict and own in grammar_text(source).imports:
            lines = [line for rule in rules for line in _restated(rule).split("\n")]
            found = Advice(own, dialect, _imports(lines, own, source, pair) + lines)
            if _works(found, format.name, pair, accepted, files):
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
        (used - known) & grammar_text(pair.old.version.grammars.source(own)).definitions.keys()
    )
    return [f"%import .{own} ({', '.join(missing)})"] if missing else []


def _works(
    found: Advice, format: str, pair: Pair, accepted: Sequence[Change], files: Sequence[CorpusFile]
) -> bool:
    """It must read the new texts as the change does, and every valid file as before."""
    pair.progress(f"{format}: trying the change in {found.dialect}")
    new = pair.new.version
    edits = {
        found.own: pair.old.version.grammars.source(found.own),
        found.dialect: "\n".join([new.grammars.source(found.dialect), *found.lines, ""]),
    }
    wanted = [(Sample.of(change.text, format), change.after) for change in accepted]
    # The corpus that was named may be a single file, which would prove little.
    cases = (file for file in own_corpus() if file.format == format)
    shown = (outline(new.grammars.source(name), name).example for name in grammars_of(format, new))
    samples = [Sample(file.data, format) for file in (*files, *cases)]
    samples += [Sample.of(example, format) for example in shown]
    wanted += [(sample, pair.old.read(sample)) for sample in samples]
    with started(replace(new, grammars=Grammars(new.grammars.edited | edits))) as advised:
        try:
            advised.start_installing()()
            return all(r.error or advised.read(s).content == r.content for s, r in wanted)
        except CannotRun:
            return False
