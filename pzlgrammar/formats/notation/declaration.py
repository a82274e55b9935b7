"""A user's grammar: compiled, looked over for wrong names, and explained when it loses text."""

import re

from lark import Token, Tree
from lark.exceptions import VisitError

from pzlgrammar.engine import Fault, Grammars, Stop, Transformer
from pzlgrammar.engine.grammars import Grammar
from pzlgrammar.engine.mistakes import definitions
from pzlgrammar.errors import GrammarError
from pzlgrammar.formats.standard import names
from pzlgrammar.formats.standard.parts import TEXT, Misplaced, Part, Parts
from pzlgrammar.words import listed, quoted


class Declaration(Transformer):
    def __init__(self, game: str, name: str, grammars: Grammars) -> None:
        self.game, self.standard = game, names.of_game(game)
        # Text in quotes is not kept in the tree, so only positions can show where a cell is.
        self.grammar = Grammar(name, grammars, "start", positions=True)
        self._rules = {n: b for n, b in definitions(self.grammar.source).items() if n.islower()}
        imports = "%import ." in self.grammar.source
        self.has_puzzles = "puzzle" in self._rules or imports
        for rule, body in self._rules.items():
            if rule not in self.standard and (wrong := self._wrong_name(rule, body)):
                raise self.grammar.error(wrong, rule)
        if not imports and not any(cell in self._rules for cell in names.CELLS[game]):
            raise self.grammar.error(f"no rule gives a cell; {self._cell_names}")

    def parts_of(self, tree: Tree[Token], text: str) -> list[Part]:
        try:
            return Parts(self.standard, text).transform(tree)
        except VisitError as error:
            if isinstance(error.orig_exc, Misplaced):
                raise error.orig_exc from None
            raise self.grammar.error(
                f"a rule cannot be called `{error.rule}`", error.rule
            ) from None

    def explain(self, stop: Stop) -> Fault:
        fault = super().explain(stop)
        if (
            stop.found == "\n"
            and fault.code == "unexpected-character"
            and "_NL" not in self.grammar.source
        ):
            fault.hint = 'every line ends with a line feed, which a grammar takes with `_NL: "\\n"`'
        elif fault.code == "extra-line":
            fault.hint = "for several puzzles, write `start: puzzle+` and a rule `puzzle`"
        return fault

    def loss(self, error: Misplaced) -> GrammarError:
        part, within = error.part, error.within
        if part.name is TEXT:
            return self._lost_text(part)
        if within == "start":
            home = "sums" if part.name in names.SUMS else "puzzle"
        else:
            home = "sums" if part.name in names.SUMS else "row" if within == "puzzle" else ""
        if home and part.name not in (home, "puzzle"):
            message = f"`{part.name}` stands outside `{home}`, and would be lost; move it in there"
        else:
            message = f"`{part.name}` stands inside `{within}`, where it has no meaning"
        return self.grammar.error(message, part.name)

    def _lost_text(self, part: Part) -> GrammarError:
        terminal, rule = part.value.type, part.rule
        is_named = terminal in definitions(self.grammar.source) or terminal in self.grammar.source
        who = f"the terminal {terminal} in `{rule}`" if is_named else f"the rule `{rule}`"
        message = f"{who} keeps the text {quoted(part.value)}, which no standard name takes"
        meant = names.nearest(terminal.lower(), self.standard) if is_named else None
        if meant and re.search(rf"(?m)^\?{meant}\b", self.grammar.source):
            advice = f"remove the ? before `{meant}`"
        elif meant:
            advice = f"a meaning is a rule, in lower case: add `{meant}: {terminal}` and use that"
        elif rule not in self.standard and (meant := names.nearest(rule, self.standard)):
            advice = f"did you mean `{meant}`?"
        else:
            leaves = [f"`{name}`" for name in self.standard if name not in names.CONTAINERS]
            advice = f"put it in a rule called {listed(leaves, 'or')}; to drop it, use a terminal "
            advice += "whose name starts with _"
        return self.grammar.error(f"{message}\n  hint: {advice}", rule)

    def _wrong_name(self, rule: str, body: str) -> str | None:
        """A rule that only groups other rules is harmless under any name but a container's."""
        groups = bool(re.search(r"\b_?[a-z]", body))
        lacking = [name for name in self.standard if name not in self._rules]
        lacking = [name for name in lacking if name in names.CONTAINERS or not groups]
        others = [game for game in names.CELLS if rule in names.of_game(game)]
        if others and not groups:
            return f"`{rule}` is a name of {listed(others)}, not of {self.game}; {self._cell_names}"
        meant = names.nearest(rule, lacking) if rule[0] != "_" and not others else None
        if meant and not (groups and (meant in rule or meant.replace("e", "") == rule)):
            return f"`{rule}` is none of the standard names; did you mean `{meant}`?"
        return None

    @property
    def _cell_names(self) -> str:
        return f"a {self.game} cell is {listed((f'`{n}`' for n in names.CELLS[self.game]), 'or')}"
