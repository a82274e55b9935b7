"""A notation's files as text: the names in them, and the comments that say something."""

import re
from collections.abc import Iterator

from pzlgrammar.engine import Grammars
from pzlgrammar.engine.grammar_text import grammar_text
from pzlgrammar.engine.internals import AFTER_A_FILE
from pzlgrammar.errors import GrammarError
from pzlgrammar.formats.standard import names
from pzlgrammar.words import listed

#: The games that can be told by their names, and the names that show each.
_TELLING_NAMES = {
    "kakuro": {"sums"},
    "sokoban": {"wall", "player", "player_on_goal"},
    "scrabbler": {"tile"},
}


class Sources:
    """The grammar of this name, and after it those that it imports."""

    def __init__(self, name: str, grammars: Grammars) -> None:
        files = grammars.with_all_imports([name])
        self._texts = {grammars.path(file): grammar_text(grammars.source(file)) for file in files}
        self._path = grammars.path(name)
        self.text = self._texts[self._path]
        self.names = {name for text in self._texts.values() for name in text.names}
        self._renamed = {
            new: old for text in self._texts.values() for new, old in text.renamed.items()
        }

    def meaning_of(self, rule: str) -> str:
        """The name that a user wrote. Lark puts its file's name in front of an imported rule."""
        cuts = (cut.end() for cut in re.finditer(AFTER_A_FILE, rule) if not rule.startswith("_"))
        endings = [rule, *(rule[cut:] for cut in cuts)]
        name = next((ending for ending in endings if ending in self.names), rule)
        before = self._renamed.get(name, name)
        return before if names.is_standard(before) and not names.is_standard(name) else name

    def error(self, message: str, name: str | None = None) -> GrammarError:
        """A fault at the line that defines a name, or else first uses it."""
        texts = self._texts.items()
        defined = ((path, t.definitions[name].line) for path, t in texts if name in t.definitions)
        used = ((path, line) for path, t in texts if name and (line := t.line_of(name)))
        path, line = next(defined, None) or next(used, (self._path, 1))
        return GrammarError(f"{path}:{line}: {message}")

    def error_at(self, line: int, message: str) -> GrammarError:
        return GrammarError(f"{self._path}:{line}: {message}")

    def said(self, key: str) -> Iterator[tuple[int, str]]:
        """Each word of a comment such as `// game: bridges`, with its line."""
        for line in self.text.lines:
            if found := re.match(rf"(?i)//+\s*{key}\s*:(.*)", line.comment):
                yield from ((line.number, word) for word in re.findall(r"[-\w]+", found[1].lower()))

    @property
    def stated_game(self) -> str | None:
        return next((word for _, word in self.said("game") if word in names.CELLS), None)

    def game(self) -> str | None:
        """As a comment states it, or else as the names show it."""
        if self.stated_game:
            return self.stated_game
        if not self.names.isdisjoint(("clue_from_0", *names.BOXES)):
            return "sudoku"
        shown = [game for game, own in _TELLING_NAMES.items() if own & self.names]
        return shown[0] if len(shown) == 1 and "clue" not in self.names else None

    def lack_of_a_game(self) -> GrammarError:
        games = listed(names.CELLS, "or")
        for line, word in self.said("game"):
            return self.error_at(line, f"`{word}` is no game that a notation can have: {games}")
        advice = "add a line such as `// game: bridges`, or name it as the format"
        return self.error_at(1, f"its names do not tell its game, which may be {games}; {advice}")
