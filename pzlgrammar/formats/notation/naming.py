"""The mistakes of a grammar that compiles: a wrong name, or a name where it means nothing."""

from pzlgrammar.engine.compiling import Grammar
from pzlgrammar.errors import GrammarError
from pzlgrammar.formats.notation.rules import Rules
from pzlgrammar.formats.standard import names
from pzlgrammar.formats.standard.parts import TEXT, Misplaced, Part
from pzlgrammar.words import listed, quoted

# Any other game's notation may call a rule `tile` or `score`, as the first release allowed.
_GAMES_WITH_RESERVED_NAMES = [game for game in names.CELLS if game != "scrabbler"]


def require_right_names(grammar: Grammar, rules: Rules, game: str) -> None:
    for name in filter(str.islower, grammar.text.definitions):
        if name not in names.of_game(game) and (wrong := _wrong_name(name, grammar, game)):
            raise grammar.error(wrong, name)
    if rules.names.isdisjoint(names.CELLS[game]):
        raise grammar.error(f"no rule gives a cell; {_cell_names(game)}")


def loss(error: Misplaced, grammar: Grammar, game: str) -> GrammarError:
    part, within = error.part, error.within
    if part.name is TEXT:
        return _lost_text(part, grammar, game)
    return grammar.error(_misplacement(part.name, within, game), part.name)


def _misplacement(name: str, within: str, game: str) -> str:
    if within == game:
        takes = {"sudoku": "rows or cells", "sokoban": "moves"}.get(game)
        if takes:
            return f"a {game} `solution` holds {takes}, and this one does not"
        return (
            f"a {game} notation has no `solution`; to skip one, use a terminal that starts with _"
        )
    if name in names.POSITIONS:
        return (
            f"`{name}` places no cell; one `x` and one `y` stand in a cell, or in a rule with one"
        )
    if name == "length":
        return "`length` belongs in a `sums` that has a position and exactly one sum"
    home = "sums" if name in names.SUMS else {"start": "puzzle", "puzzle": "row"}.get(within)
    if home and name not in (home, "puzzle"):
        return f"`{name}` stands outside `{home}`, and would be lost; move it in there"
    return f"`{name}` stands inside `{within}`, where it has no meaning"


def _lost_text(part: Part, grammar: Grammar, game: str) -> GrammarError:
    terminal, rule, standard = part.value.type, part.rule, names.of_game(game)
    is_named = terminal in grammar.text.names
    who = f"the terminal {terminal} in `{rule}`" if is_named else f"the rule `{rule}`"
    message = f"{who} keeps the text {quoted(part.value)}, which no standard name takes"
    meant = names.nearest(terminal.lower(), _older_names(game)) if is_named else None
    if meant and any(word.text == f"?{meant}" for word in grammar.text.words):
        advice = f"remove the ? before `{meant}`"
    elif meant:
        advice = f"a meaning is a rule, in lower case: add `{meant}: {terminal}` and use that"
    elif rule not in standard and (meant := names.nearest(rule, standard)):
        advice = f"did you mean `{meant}`?"
    else:
        leaves = [f"`{name}`" for name in _older_names(game) if name not in names.CONTAINERS]
        advice = f"put it in a rule called {listed([*leaves, '`note_KEY`'], 'or')}; "
        advice += "to drop it, use a terminal whose name starts with _"
    return grammar.error(f"{message}\n  hint: {advice}", rule)


def _wrong_name(name: str, grammar: Grammar, game: str) -> str | None:
    """A rule that only groups other rules is harmless under any name but a container's."""
    definitions = grammar.text.definitions
    groups = any(word.kind == "RULE" for word in definitions[name].body)
    others = [other for other in _GAMES_WITH_RESERVED_NAMES if name in _older_names(other)]
    if others and not groups:
        return f"`{name}` is a name of {listed(others)}, not of {game}; {_cell_names(game)}"
    if others or name.startswith("_") or names.is_note(name):
        return None
    lacking = [older for older in _older_names(game) if older not in definitions]
    meant = names.nearest(name, [n for n in lacking if n in names.CONTAINERS or not groups])
    if meant and not (groups and (meant in name or meant.replace("e", "") == name)):
        return f"`{name}` is none of the standard names; did you mean `{meant}`?"
    return None


def _older_names(game: str) -> list[str]:
    """A name that only looks like a later one was a plain rule once, and so still is."""
    return [name for name in names.of_game(game) if not names.is_later(name)]


def _cell_names(game: str) -> str:
    return f"a {game} cell is {listed((f'`{name}`' for name in names.CELLS[game]), 'or')}"
