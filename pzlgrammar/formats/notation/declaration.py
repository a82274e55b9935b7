"""A user's grammar: compiled, and looked over for wrong names."""

from functools import cache, cached_property
from itertools import chain

from lark import Token, Tree

from pzlgrammar.engine import Fault, Grammars, Stop
from pzlgrammar.engine.compiling import Grammar
from pzlgrammar.engine.explaining import Explainer
from pzlgrammar.engine.grammar_typos import typo_that_compiles
from pzlgrammar.engine.patterns import may_span_many_lines
from pzlgrammar.formats.notation.harvest import Harvester
from pzlgrammar.formats.notation.meanings import Meanings
from pzlgrammar.formats.notation.naming import Naming
from pzlgrammar.formats.notation.quoted import quoted_values
from pzlgrammar.formats.notation.rules import Rules
from pzlgrammar.formats.notation.sources import Sources
from pzlgrammar.formats.notation.terminals import Terminals
from pzlgrammar.formats.standard import names
from pzlgrammar.formats.standard.parts import Part
from pzlgrammar.formats.standard.trees import Parts, Vocabulary

#: A terminal that no text has. Where the parser would take it, a puzzle may start.
ANY_PUZZLE = "_ANY_PUZZLE"


def way_out(code: str) -> str:
    """The hint that tells how a grammar turns a doubt off."""
    return f"if it is meant, add this line to the grammar: // meant: {code}"


class Declaration(Explainer):
    def __init__(self, game: str, name: str, grammars: Grammars) -> None:
        self.game, self.grammars = game, grammars
        # Text in quotes is not kept in the tree, so only positions can show where a cell is.
        self.grammar = Grammar(
            name, grammars, "start", meaningful=names.of_game(game), propagate_positions=True
        )
        self.sources = Sources(name, grammars)
        self.meaning_of = cache(lambda rule: self.sources.meaning_of(str(rule)))
        self.rules = Rules(self.grammar.productions, self.meaning_of)
        self.meanings = Meanings(self.rules, game)
        self.terminals = Terminals(self.grammar, self.rules)
        #: The codes of the doubts of which the grammar says that they are meant.
        self.meant = {word for _, word in self.sources.said("meant")}
        self._require_no_mistake()

    def _require_no_mistake(self) -> None:
        if typo := typo_that_compiles(self.grammar.text):
            raise self.sources.error_at(*typo)
        naming = Naming(self.grammar, self.rules, self.meanings, self.game)
        for name, message in chain(naming.mistakes(), self.terminals.mistakes()):
            raise self.sources.error(message, name)

    @cached_property
    def streaming(self) -> Grammar:
        """The same grammar, whose parser hands over each puzzle as it ends."""
        appendix = f"\n%declare {ANY_PUZZLE}\n%extend puzzle: {ANY_PUZZLE}\n"
        return Grammar(
            self.grammar.name,
            self.grammars,
            "start",
            appendix=appendix if "puzzle" in self.rules.by_rule else "",
            propagate_positions=True,
            transformer=Harvester(self.meanings, self.meaning_of),
        )

    @cached_property
    def looks_far_ahead(self) -> bool:
        return any(may_span_many_lines(self.grammar.regex(name)) for name in self.grammar.terminals)

    def parts_of(self, tree: Tree[Token], text: str, origin: int = 0) -> list[Part]:
        """`text` is the file from the position `origin` on."""
        return Parts(self._vocabulary, text, origin).transform(tree)

    @cached_property
    def _vocabulary(self) -> Vocabulary:
        meanings = self.meanings
        quoted = quoted_values(self.grammar, self.rules, meanings.names)
        return Vocabulary(meanings.names, self.meaning_of, meanings.counted_lists, quoted)

    def describe(self, terminals: frozenset[str]) -> str:
        return super().describe(terminals - {ANY_PUZZLE})

    def explain(self, stop: Stop) -> Fault:
        fault = super().explain(stop)
        lacks_line_ends = not self.terminals.takes_line_ends
        if hint := self.terminals.hint_for(stop):
            fault.hint = hint
        elif stop.found == "\n" and fault.code == "unexpected-character" and lacks_line_ends:
            fault.hint = 'every line ends with a line feed, which a grammar takes with `_NL: "\\n"`'
        elif fault.code == "extra-line":
            fault.hint = "for several puzzles, write `start: puzzle+` and a rule `puzzle`"
        return fault
