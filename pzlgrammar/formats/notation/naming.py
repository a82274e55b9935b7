"""A standard name always has its meaning. These are the faults of a grammar that says otherwise."""

from collections.abc import Iterator

from pzlgrammar.engine.compiling import Grammar
from pzlgrammar.engine.patterns import characters_of
from pzlgrammar.formats.notation.meanings import Meanings
from pzlgrammar.formats.notation.rules import Alternative, Rules
from pzlgrammar.formats.standard import names
from pzlgrammar.formats.standard.names import ALL_CELLS, POSITIONS, ROWS
from pzlgrammar.words import listed, nearest

#: The name at whose line the fault is, and what is wrong.
Mistake = tuple[str, str]

_RENAME = "if it is something else, rename the rule"
_PIECES = {"rack": "tile"}
_HOLDERS_OF_CELLS = ("puzzle", *ROWS)


class Naming:
    def __init__(self, grammar: Grammar, rules: Rules, meanings: Meanings, game: str) -> None:
        self._grammar, self._rules, self._game = grammar, rules, game
        self._standard = meanings.names
        self._cells = meanings.names & ALL_CELLS
        holders = [choice for choice in rules.all if self._holds_text(choice.name)]
        outside = rules.names_below(rules.by_rule["start"], {choice.name for choice in holders})
        #: The rules that are only pieces of a text, as `digit` is in `clue: digit+`.
        self._pieces = rules.names_below(holders) - outside

    def mistakes(self) -> Iterator[Mistake]:
        """The likeliest cause first."""
        for choice in self._rules.all:
            yield from self._taken_out_of_the_tree(choice)
        in_order = dict.fromkeys(choice.name for choice in self._rules.all)
        for name in in_order:
            if name not in self._standard and (wrong := self._wrong_name(name)):
                yield name, wrong
        for name in filter(self._standard.__contains__, in_order):
            yield from self._holding_another_name(name)
        for name in filter(self._standard.__contains__, in_order):
            if misuse := self._misuse(name):
                yield name, misuse
        if not self._cells:
            yield "start", f"no rule gives a cell; {self._cell_names()}"

    def _taken_out_of_the_tree(self, choice: Alternative) -> Iterator[Mistake]:
        head, name = choice.head, choice.name
        if head not in names.of_game(self._game) and not names.is_note(head):
            return
        inner = self._rules.names_below([choice])
        if choice.may_vanish and 1 in self._rules.numbers_of_children(choice):
            if not self._only_wraps_its_like(choice):
                yield head, f"the ? before `{head}` can take it out of the tree; remove the ?"
        elif name != head and not _are_alike(head, name) and head not in inner:
            is_no_row = head in _HOLDERS_OF_CELLS and inner.isdisjoint(self._standard)
            if not is_no_row and name not in self._pieces:
                message = f"the alias `{name}` takes `{head}` out of the tree; remove the alias"
                yield (head if names.is_standard(name) else name), message

    def _only_wraps_its_like(self, choice: Alternative) -> bool:
        """As in `?clue: "(" clue ")"`, where what is left has the meaning."""
        children = [s for s in choice.symbols if s.is_kept or not s.is_terminal]
        inner = self._rules.by_rule.get(children[0].name, []) if len(children) == 1 else []
        return bool(inner) and all(_are_alike(choice.head, other.name) for other in inner)

    def _wrong_name(self, name: str) -> str | None:
        own = self._rules.called(name)
        groups = bool(self._rules.names_below(own) & self._standard - {*POSITIONS})
        if name == "_puzzle" and groups and "puzzle" not in self._standard:
            return "the _ before `_puzzle` takes it out of the tree; write `puzzle`"
        if name.startswith("_") or name == "start":
            return None
        if others := [game for game in names.CELLS if name in names.of_game(game)]:
            if groups or name in self._pieces:
                return None
            return (
                f"`{name}` is a name of {listed(others)}, not of {self._game}; "
                f"{self._cell_names()}; {_RENAME}"
            )
        meant = nearest(name, self._names_that_fit(name, groups=groups))
        # Rules such as `rows` and `puzzles` are what they say.
        if meant and not (groups and meant in name):
            return f"`{name}` is none of the standard names; did you mean `{meant}`?"
        return None

    def _names_that_fit(self, name: str, *, groups: bool) -> list[str]:
        """Of the names that the grammar lacks, those that a rule like this one could have."""
        lacking = [other for other in names.of_game(self._game) if other not in self._standard]
        containers = (*names.CONTAINERS, "solution")
        if name in self._pieces:
            return [other for other in lacking if other in POSITIONS]
        if groups:
            return [other for other in lacking if other in containers]
        if any(terminal.is_kept for terminal in self._rules.terminals_of(self._rules.called(name))):
            return lacking
        return [other for other in lacking if other in ALL_CELLS]

    def _holding_another_name(self, name: str) -> Iterator[Mistake]:
        if not self._holds_text(name):
            return
        allowed = {name, *POSITIONS} if name in ALL_CELLS else {name, _PIECES.get(name)}
        inner = self._rules.names_below(self._rules.called(name), self._standard)
        for other in sorted(inner & self._standard - allowed):
            message = f"`{other}` is a standard name, and has no meaning inside `{name}`"
            yield other, f"{message}; rename the rule"

    def _misuse(self, name: str) -> str | None:
        own = self._rules.called(name)
        inner, characters = self._rules.names_below(own), self._characters_of(own)
        if name in _HOLDERS_OF_CELLS and self._cells and inner.isdisjoint(self._cells):
            is_a_position = name == "row" and any(map(str.isdigit, characters))
            advice = "a position's row is `y`, and its column `x`" if is_a_position else _RENAME
            return f"`{name}` holds cells, and this one has none; {advice}"
        if name == "solution":
            return self._misuse_of_solution(holds_cells=not inner.isdisjoint(self._cells))
        if name not in (*names.NUMBERS, *names.CLUES):
            return None
        may_be_a_number = str.isalnum if name in names.CLUES else str.isdigit
        if characters and not any(map(may_be_a_number, characters)):
            return f"`{name}` holds a number, and this one has no digit; {_RENAME}"
        return None

    def _misuse_of_solution(self, *, holds_cells: bool) -> str | None:
        outside = self._rules.names_below(self._rules.by_rule["start"], ["solution"])
        if self._game not in ("sudoku", "sokoban"):
            advice = "to skip one, use a terminal that starts with _"
            if self._game == "kakuro":
                advice = f"a cell that holds its digit is a `digit`; {advice}"
            return f"a {self._game} notation has no `solution`; {advice}; {_RENAME}"
        if holds_cells != (self._game == "sudoku"):
            takes = "rows or cells" if self._game == "sudoku" else "moves"
            return f"a {self._game} `solution` holds {takes}, and this one does not; {_RENAME}"
        if holds_cells and outside.isdisjoint(self._cells):
            return f"`solution` holds all of the cells, so that it solves no puzzle; {_RENAME}"
        return None

    def _characters_of(self, choices: list[Alternative]) -> str:
        terminals = (symbol.name for symbol in self._rules.terminals_of(choices))
        defined = filter(self._grammar.terminals.__contains__, terminals)
        return "".join(characters_of(self._grammar.regex(name)) for name in defined)

    def _holds_text(self, name: str) -> bool:
        if name == "solution":
            return name in self._standard and self._game == "sokoban"
        return name in self._standard and name not in names.CONTAINERS

    def _cell_names(self) -> str:
        cells = listed((f"`{name}`" for name in names.CELLS[self._game]), "or")
        return f"a {self._game} cell is {cells}"


def _are_alike(name: str, other: str) -> bool:
    """Whether one standard name can stand in for the other, as `empty` can for `clue`."""
    if name in _HOLDERS_OF_CELLS or other in _HOLDERS_OF_CELLS:
        return name == other or {name, other} == {*ROWS}
    return names.is_standard(other)
