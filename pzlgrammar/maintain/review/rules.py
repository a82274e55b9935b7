"""How the grammars of two versions differ, and which format each belongs to."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from typing import NamedTuple

from pzlgrammar.api import table
from pzlgrammar.engine.compiling import Grammar
from pzlgrammar.engine.grammar_text import grammar_text
from pzlgrammar.engine.grammars import file_name
from pzlgrammar.errors import GrammarError
from pzlgrammar.maintain.outline import Definition, outline
from pzlgrammar.maintain.review.running import CannotRun
from pzlgrammar.maintain.review.versions import Version


class RuleChange(NamedTuple):
    grammar: str
    before: Definition | None
    after: Definition | None

    @property
    def definition(self) -> Definition:
        definition = self.after or self.before
        assert definition is not None
        return definition

    @property
    def verb(self) -> str:
        return "changed" if self.before and self.after else "added" if self.after else "removed"

    @property
    def place(self) -> str:
        definition = self.definition
        name = definition.source if definition.kind == "directive" else definition.name
        return f"{name} ({file_name(self.grammar)}:{definition.line})"


def sources_of(old: Version, new: Version) -> tuple[dict[str, str], dict[str, str]]:
    """By name. Two notations are one grammar, whatever their files are called."""
    before = dict(old.grammars.edited)
    if old.notation in before and new.notation:
        before[new.notation] = before.pop(old.notation)
    return before, new.grammars.edited


def differing(old: Version, new: Version) -> list[str]:
    before, after = sources_of(old, new)
    return [name for name in after | before if before.get(name) != after.get(name)]


def rule_changes(name: str, old: str, new: str) -> list[RuleChange]:
    """Comments and layout are no change. A name has several statements, if it is extended."""
    before, after = (_numbered(outline(source, name).statements) for source in (old, new))
    return [
        RuleChange(name, before.get(key), after.get(key))
        for key in after | before
        if key not in before or key not in after or _form(before[key]) != _form(after[key])
    ]


def grammars_of(format: str, version: Version) -> list[str]:
    """Those that the format is read with here, and any unknown one that imports one of them."""
    if version.notation:
        return list(version.grammars.edited)
    sources = version.grammars.edited
    names = [name for name in table.named(format).transformers if name in sources]
    strangers = [name for name in sources if name not in table.GRAMMARS]
    names += [name for name in strangers if grammar_text(sources[name]).imports.keys() & names]
    return [name for name in version.grammars.with_all_imports(names) if name in sources]


def is_read_by_records(name: str, version: Version) -> bool:
    source = version.grammars.edited.get(name, "")
    return not version.notation and "record" in grammar_text(source).definitions


def compiled(name: str, version: Version, parts: Collection[str] = ()) -> Grammar:
    """With Lark alone. It keeps the patterns of these terminals, even if they are only parts."""
    start = "record" if is_read_by_records(name, version) else "start"
    known = grammar_text(version.grammars.source(name)).names
    if wanted := sorted(part for part in parts if part.isupper() and part in known):
        with suppress(GrammarError):  # a part may match nothing, which a whole terminal may not
            return Grammar(name, version.grammars, start, wanted)
    return Grammar(name, version.grammars, start)


def require_compiling(version: Version, changed: Collection[str]) -> None:
    if faults := dict.fromkeys(_faults(version, changed)):
        raise CannotRun(version, *faults)


def _faults(version: Version, changed: Collection[str]) -> Iterator[str]:
    for name, source in version.grammars.edited.items():
        is_touched = not set(version.grammars.with_all_imports([name])).isdisjoint(changed)
        try:
            if is_touched and (name in table.GRAMMARS or "start" in grammar_text(source).names):
                compiled(name, version)
            if name in changed:
                outline(source, version.grammars.path(name))
        except GrammarError as error:
            yield str(error)


def _numbered(statements: list[Definition]) -> dict[tuple[str, int], Definition]:
    names = [statement.name for statement in statements]
    return {(s.name, names[:at].count(s.name)): s for at, s in enumerate(statements)}


def _form(definition: Definition) -> object:
    """The tree does not tell `%extend` from `%override`."""
    return definition.tree, definition.source.lstrip().startswith("%extend")
