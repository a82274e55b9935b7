"""The terminals of a notation that can never come, or that take each other's text."""

import re
from collections.abc import Iterator
from functools import cached_property
from operator import and_

from pzlgrammar.engine import Stop
from pzlgrammar.engine.compiling import Grammar
from pzlgrammar.engine.internals import Symbol
from pzlgrammar.engine.patterns import characters_of, shortest_match, takes_free_text
from pzlgrammar.engine.token_patterns import comes_before, lexing_order
from pzlgrammar.formats.notation.comment_hints import comment_hint
from pzlgrammar.formats.notation.rules import Rules
from pzlgrammar.formats.standard.names import ALL_CELLS
from pzlgrammar.words import quoted


class Terminals:
    def __init__(self, grammar: Grammar, rules: Rules) -> None:
        self._grammar, self._rules = grammar, rules
        symbols = (symbol for choice in rules.all for symbol in choice.symbols)
        self._used = [*dict.fromkeys(s.name for s in symbols if s.name in grammar.terminals)]
        self.ignores_line_ends = any(
            grammar.pattern(name).fullmatch("\n") for name in grammar.ignores
        )

    @cached_property
    def takes_line_ends(self) -> bool:
        return any(self._grammar.pattern(name).fullmatch("\n") for name in self._used)

    def mistakes(self) -> Iterator[tuple[str, str]]:
        """Each with the name at whose line it is."""
        line_ends = [name for name in self._used if "\n" in self._shortest(name)]
        if line_ends and all(map(self._needs_a_carriage_return, line_ends)):
            message = (
                'a grammar sees every line end as "\\n", so this one never comes; drop the \\r'
            )
            yield self._place_of(line_ends[0]), message
        for choice in self._rules.all:
            if choice.name in ALL_CELLS and len(choice.symbols) == 1:
                text = self._grammar.literal(name := choice.symbols[0].name)
                if text and self._is_ignored(name, f"a{text}", "a\n"):
                    message = f"%ignore takes every {quoted(text)}, so this `{choice.name}` is lost"
                    yield choice.name, f"{message}; take it out of one of the two"

    @cached_property
    def ignored_line_ends(self) -> set[str]:
        """The line ends that a rule waits for, and that `%ignore` takes."""
        texts = {name: self._shortest(name) for name in self._used}
        blank = {name: text for name, text in texts.items() if "\n" in text and text.isspace()}
        return {name for name, text in blank.items() if self._is_ignored(name, f"a{text}", "a")}

    @cached_property
    def comments(self) -> list[re.Pattern[str]]:
        """What `%ignore` takes, other than white space, in the order in which Lark tries it."""
        names = [name for name in self._grammar.ignores if self._shortest(name).strip()]
        names.sort(key=lambda name: lexing_order(self._grammar.terminals[name]))
        return list(map(self._grammar.pattern, names))

    @cached_property
    def worded_comments(self) -> list[re.Pattern[str]]:
        """Those that take any words. A backslash that joins two lines is not one of them."""
        return [pattern for pattern in self.comments if takes_free_text(pattern.pattern)]

    @cached_property
    def greedy_line_ends(self) -> set[str]:
        """Those that take a blank line too, as Lark's NEWLINE does. None can follow another."""
        patterns = {name: self._grammar.pattern(name) for name in self._used}
        return {name for name, p in patterns.items() if p.fullmatch("\n") and p.fullmatch("\n\n")}

    def is_ended_by(self, name: str, line_ends: set[str]) -> bool:
        """Whether one of these terminals should end the rule of this name, or follow it."""
        rules = {choice.rule for choice in self._rules.called(name)}
        for choice in self._rules.all if line_ends else ():
            is_one = [self._is_one_of(line_ends, symbol) for symbol in choice.symbols]
            is_it = [symbol.name in rules for symbol in choice.symbols]
            if choice.name == name and any(is_one[-1:]):
                return True
            if any(map(and_, is_it, is_one[1:])) or (
                choice.repeats and any(map(and_, is_one, is_it[1:]))
            ):
                return True
        return False

    def comment_at(self, text: str, position: int) -> re.Match[str] | None:
        """The match that Lark's lexer would ignore here, if that is no white space."""
        matches = (comment.match(text, position) for comment in self.comments)
        return next(filter(None, matches), None)

    def hint_for(self, stop: Stop) -> str | None:
        if stop.expected & self.ignored_line_ends:
            return 'the grammar waits for a line end that its %ignore takes; ignore only " "'
        if stop.found.isspace() and (comment := self._comment_beside(stop)):
            return self.hint_for_comment(comment)
        word = re.search(r"\w*\Z", stop.text[max(0, stop.at - 80) : stop.at])
        if not (word and word[0] and stop.found.strip()) or word[0] not in self._cell_literals:
            return None
        if not any(self._is_a_pattern_for(name, word[0]) for name in self._used):
            return None
        terminal = f"WORD.2: /{word[0]}(?![\\w{re.escape(stop.found)}])/"
        return (
            f'where both "{word[0]}" and a pattern fit, Lark takes the text in quotes; '
            f"to tell them apart by what follows, put a terminal in its place: {terminal}"
        )

    def hint_for_comment(self, comment: str) -> str:
        return comment_hint(comment, self.worded_comments)

    def _comment_beside(self, stop: Stop) -> str | None:
        """The comment whose line end, or the space before which, has stopped the parser."""
        start = stop.line_start if stop.found == "\n" else stop.at
        rest = stop.text[start : stop.text.find("\n", start) + 1].lstrip()
        return rest if any(comment.match(rest) for comment in self.worded_comments) else None

    @cached_property
    def _cell_literals(self) -> set[str | None]:
        cells = (choice for choice in self._rules.all if choice.name in ALL_CELLS)
        return {self._grammar.literal(c.symbols[0].name) for c in cells if len(c.symbols) == 1}

    def _is_a_pattern_for(self, name: str, text: str) -> bool:
        pattern = self._grammar.pattern(name)
        takes_any_line = " " in characters_of(pattern.pattern)
        return not (self._grammar.literal(name) or takes_any_line) and bool(pattern.fullmatch(text))

    def _is_one_of(self, line_ends: set[str], symbol: Symbol) -> bool:
        """Or whether it is a plain rule that has nothing else."""
        inner = self._rules.terminals_of(self._rules.by_rule.get(symbol.name, []))
        terminals = {symbol.name} if symbol.is_terminal else {each.name for each in inner}
        return bool(terminals) and terminals <= line_ends

    def _is_ignored(self, terminal: str, up_to_its_end: str, after: str) -> bool:
        """The text has one other character in front, so that it is at no line's start."""
        rivals = (
            name for name in self._grammar.ignores if comes_before(self._grammar, name, terminal)
        )
        matches = (self._grammar.pattern(r).match(up_to_its_end + after, 1) for r in rivals)
        return terminal in self._grammar.ignores or any(matches)

    def _shortest(self, terminal: str) -> str:
        return shortest_match(self._grammar.regex(terminal))

    def _needs_a_carriage_return(self, terminal: str) -> bool:
        pattern = self._grammar.pattern(terminal)
        text = self._shortest(terminal)
        with_return = text.replace("\n\n", "\r\n")
        return not pattern.fullmatch(text) and bool(pattern.fullmatch(with_return))

    def _place_of(self, terminal: str) -> str:
        """A terminal that has no name of its own stands in a rule."""
        if terminal in self._grammar.text.definitions:
            return terminal
        user = next(c for c in self._rules.all if any(s.name == terminal for s in c.symbols))
        return user.head
