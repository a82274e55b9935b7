"""What a Sokoban's symbols may mean. Counts say much, and the usual letters break ties."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, partial
from itertools import permutations, product
from typing import NamedTuple

from pzlgrammar.formats.standard.names import SQUARES
from pzlgrammar.maintain.drafting.guesses import Guess, is_most
from pzlgrammar.maintain.drafting.layouts import Layout, Table
from pzlgrammar.maintain.drafting.statements import Statement, choice, literal, piece
from pzlgrammar.puzzles import Position, Puzzle, Sokoban
from pzlgrammar.puzzles.regions import flood, neighbours, reached
from pzlgrammar.words import listed

#: The standard name of each symbol.
Names = Mapping[str, str]

#: For each name, the symbols that nearly always mean it, and those that often do.
_USUAL = {
    "floor": (" -_0", "eEfF."),
    "player": ("@Pp", "MmRrKkAaSsHYW&"),
    "box": ("$BbCc", "JjDdOoXx*"),
    "goal": (".GgTt", "SsXxOoDd*+^"),
    "box_on_goal": ("*", "%"),
    "player_on_goal": ("+", ""),
}
_MOST_SYMBOLS = 8
_LEVELS_LOOKED_AT = 4
_DEAD_BOX = 5
_NO_FLOOR = 6
_RARITY = {"player_on_goal": 1.5, "box_on_goal": 0.25}
#: A meaning that is at most so much odder than the best is worth a question.
_NEARLY_AS_LIKELY = 1
#: One that is at most so much odder is worth one, if the draft has no other.
_POSSIBLE = 3


class _Level:
    """One level's squares, and what follows from its walls alone."""

    def __init__(self, table: Table, wall: str) -> None:
        squares = {(r, c): field for r, row in enumerate(table) for c, field in enumerate(row)}
        free = {at for at, field in squares.items() if field != wall}
        rim = (at for at in free if any(near not in squares for near in neighbours(at)))
        outside = flood(rim, free.__contains__)
        self.outer_symbols = {squares[at] for at in outside}
        self.inner = {at: squares[at] for at in free - outside}
        self.live_squares = cache(self._live_squares)

    def _live_squares(self, goals: frozenset[str]) -> set[Position]:
        """Those from which a box alone could be pushed onto one of these symbols."""
        return reached((at for at, field in self.inner.items() if field in goals), self._pulls)

    def _pulls(self, box: Position) -> Iterator[Position]:
        for near, beyond in zip(neighbours(box), _two_away(box), strict=True):
            if near in self.inner and beyond in self.inner:
                yield near

    def has_a_dead_box(self, names: Names) -> bool:
        live = self.live_squares(frozenset(s for s, name in names.items() if "goal" in name))
        return any(names[field] == "box" and at not in live for at, field in self.inner.items())


def _two_away(at: Position) -> list[Position]:
    return [(2 * row - at[0], 2 * column - at[1]) for row, column in neighbours(at)]


class _Meaning(NamedTuple):
    #: How unusual its symbols are.
    oddness: float
    has_a_dead_box: bool
    names: Names

    @property
    def cost(self) -> float:
        return self.oddness + _DEAD_BOX * self.has_a_dead_box


def sokoban_guesses(layout: Layout) -> Iterator[Guess]:
    wall = layout.wall
    if wall is None or len(layout.symbols) > _MOST_SYMBOLS + 1:
        return
    levels = [_Level(table, wall) for table in layout.tables[:_LEVELS_LOOKED_AT]]
    outer = {symbol for level in levels for symbol in level.outer_symbols}
    inside = {field for level in levels for field in level.inner.values()}
    inner = Counter({s: n for s, n in layout.symbols.items() if s in inside or s not in outer})
    del inner[wall]
    fixed = {wall: "wall"} | dict.fromkeys(outer, "floor")
    counts = [Counter(field for row in table for field in row) for table in layout.tables]
    meanings = [
        _Meaning(_oddness(names, inner), any(x.has_a_dead_box(names) for x in levels), names)
        for names in _balanced(fixed, [s for s in layout.symbols if s not in fixed], counts)
    ]
    if not meanings:
        return
    best, *others = sorted(meanings, key=lambda meaning: meaning.cost)
    checks = _checks(best, others)
    for symbol in sorted(outer - inner.keys() - {*_USUAL["floor"][0], ""}):
        checks.setdefault("floor", f"{literal(symbol)} is only outside the walls; it may be wall")
    cost = best.cost + len(outer - inner.keys()) / 4
    yield Guess(layout, partial(_level, layout, best.names), _rules(best.names, checks), cost)


def _balanced(
    fixed: Names, symbols: Sequence[str], counts: Sequence[Counter[str]]
) -> Iterator[Names]:
    """The meanings with one player and as many goals as boxes. Only floor has several symbols."""

    def holds(names: Names) -> bool:
        totals = [Counter[str]() for _ in counts]
        for total, own in zip(totals, counts, strict=True):
            for symbol, name in names.items():
                total[name] += own[symbol]
        return is_most([t["box"] == t["goal"] + t["player_on_goal"] > 0 for t in totals])

    for player, on_goal in permutations([*symbols, None], 2):
        players = {s: name for s, name in ((player, "player"), (on_goal, "player_on_goal")) if s}
        if not is_most([sum(own[symbol] for symbol in players) == 1 for own in counts]):
            continue
        rest = [symbol for symbol in symbols if symbol not in players]
        for box, goal, on_a_goal in product(rest, [*rest, None], [*rest, None]):
            picked = {box: "box", goal: "goal", on_a_goal: "box_on_goal"}
            named = {symbol: name for symbol, name in picked.items() if symbol is not None}
            if len(named) == 3 - [goal, on_a_goal].count(None) and holds(players | named):
                yield {**fixed, **dict.fromkeys(rest, "floor"), **players, **named}


def _oddness(names: Names, counts: Counter[str]) -> float:
    """`counts` has the symbols that stand inside the walls."""
    floors = [symbol for symbol in counts if names[symbol] == "floor"]
    oddness = 2.0 * (len(floors) - 1) if floors else _NO_FLOOR
    if names[counts.most_common(1)[0][0]] != "floor":
        oddness += 2
    for symbol, name in names.items():
        mark = symbol.strip("'\"") or " "
        if name == "wall":
            oddness += 2 * (mark in " -_0.")
        elif symbol in counts:
            # Such as b for a box, and B for a box on a goal.
            is_a_twin = names.get(symbol.swapcase()) == name.removesuffix("_on_goal") != name
            oddness += 0 if is_a_twin else _oddness_of(mark, name)
    return oddness


def _oddness_of(mark: str, name: str) -> float:
    sure, often = _USUAL[name]
    if mark in sure:
        return 0
    is_anothers = any(mark in others for others, _ in _USUAL.values())
    return (0.5 if mark in often else 1.25 if is_anothers else 1) + _RARITY.get(name, 0)


def _checks(best: _Meaning, others: Sequence[_Meaning]) -> dict[str, str]:
    """By the name on whose line it stands, each question that the file leaves open.

    A meaning is ruled out if it has both a box that is stuck and less usual symbols.
    """
    rivals = [
        other
        for other in others
        if other.has_a_dead_box <= best.has_a_dead_box or other.oddness <= best.oddness
    ]
    is_standard = all(SQUARES[n] == s for s, n in best.names.items() if n not in ("wall", "floor"))
    checks: dict[str, str] = {}
    asked: set[str] = set()
    for rival in rivals:
        changed = [symbol for symbol, name in best.names.items() if rival.names[symbol] != name]
        changed.sort(key=lambda symbol: best.names[symbol] == "floor")
        margin = _NEARLY_AS_LIKELY if checks or is_standard else _POSSIBLE
        if rival.oddness <= best.oddness + margin and asked.isdisjoint(changed):
            asked.update(changed)
            checks.setdefault(best.names[changed[0]], _question(changed, best.names, rival.names))
    if best.has_a_dead_box:
        checks.setdefault("box", "one of these boxes can never reach a goal")
    return checks


def _question(symbols: Sequence[str], ours: Names, theirs: Names) -> str:
    if sorted(ours[s] for s in symbols) == sorted(theirs[s] for s in symbols) and not symbols[2:]:
        return f"{listed(map(literal, symbols))} may be the other way round"
    return listed(f"{literal(symbol)} may be `{theirs[symbol]}`" for symbol in symbols)


def _rules(names: Names, checks: Mapping[str, str]) -> list[Statement]:
    rules: list[Statement] = []
    for name in SQUARES:
        if symbols := [symbol for symbol in names if names[symbol] == name]:
            body = piece(symbols) if len(symbols) > 1 else choice(symbols)
            lead = "      |" if rules else "square:"
            rules.append(Statement(f"{lead} {body} -> {name}", checks.get(name, "")))
    return rules


def _level(layout: Layout, names: Names, index: int) -> Puzzle:
    return Sokoban("".join(SQUARES[names[field]] for field in row) for row in layout.tables[index])
