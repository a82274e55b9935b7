"""The faults of a grammar that show only in a tree: a part stands where it would be lost."""

from pzlgrammar.errors import GrammarError
from pzlgrammar.formats.notation.sources import Sources
from pzlgrammar.formats.standard import names
from pzlgrammar.formats.standard.parts import TEXT, Misplaced, Part
from pzlgrammar.words import listed, nearest, quoted

_COLUMNS = ("column", "col")


def loss(error: Misplaced, sources: Sources, game: str) -> GrammarError:
    part, within = error.part, error.within
    if part.name is TEXT:
        return _lost_text(part, sources, game)
    if part.name in names.POSITIONS and (column := sources.names.intersection(_COLUMNS)):
        return sources.error("a position's column is `x`, and its row `y`", min(column))
    return sources.error(_misplacement(part.name, within), part.name)


def _misplacement(name: str, within: str) -> str:
    rename = "if it is something else, rename the rule"
    if name in names.POSITIONS:
        rule = "one `x` and one `y` stand in a cell, or in a rule with one"
        return f"`{name}` places no cell; {rule}; {rename}"
    if name == "length":
        return f"`length` belongs in a `sums` that has a position and exactly one sum; {rename}"
    home = "sums" if name in names.SUMS else {"start": "puzzle", "puzzle": "row"}.get(within)
    if home and name not in (home, "puzzle"):
        return f"`{name}` stands outside `{home}`, and would be lost; move it in there; {rename}"
    return f"`{name}` stands inside `{within}`, where it has no meaning; {rename}"


def _lost_text(part: Part, sources: Sources, game: str) -> GrammarError:
    terminal, rule, standard = part.value.type, part.rule, names.of_game(game)
    is_named = terminal in sources.names
    who = f"the terminal {terminal} in `{rule}`" if is_named else f"the rule `{rule}`"
    message = f"{who} keeps the text {quoted(part.value)}, which no standard name takes"
    if any(word.text.startswith("!") and word.name == rule for word in sources.text.words):
        advice = f"the ! before `{rule}` keeps its punctuation too; remove the !"
    elif rule in _COLUMNS:
        advice = "a position's column is `x`, and its row `y`"
    elif is_named and (meant := nearest(terminal.lower(), standard)):
        advice = f"a meaning is a rule, in lower case: add `{meant}: {terminal}` and use that"
    elif rule not in standard and (meant := nearest(rule, standard)):
        advice = f"did you mean `{meant}`?"
    else:
        cells = (name for name in names.CELLS[game] if name not in names.CONTAINERS)
        leaves = [f"`{name}`" for name in ("title", "height", "width", *cells, "note_KEY")]
        advice = f"put it in a rule called {listed(leaves, 'or')}; "
        advice += "to drop it, use a terminal whose name starts with _"
    return sources.error(f"{message}\n  hint: {advice}", rule)
