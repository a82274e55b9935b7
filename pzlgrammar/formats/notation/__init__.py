"""Notations: formats that a user declares as a grammar with the standard names."""

from dataclasses import replace
from functools import lru_cache, partial

from pzlgrammar.engine import Format, Grammars
from pzlgrammar.engine.compiling import Grammar
from pzlgrammar.errors import PuzzleError, WriteError
from pzlgrammar.formats.notation.declaration import Declaration
from pzlgrammar.formats.notation.reader import read
from pzlgrammar.formats.notation.sources import Sources
from pzlgrammar.formats.notation.writing.writer import write
from pzlgrammar.formats.standard.names import CELLS, of_game
from pzlgrammar.words import listed


def game_of(
    name: str, grammars: Grammars, named: str | None = None, guess: str | None = None
) -> str:
    """The game that is named, or that the grammar of this name tells, or else the guess."""
    if named and named not in CELLS:
        raise PuzzleError(f"with a notation, the format must name the game: {listed(CELLS, 'or')}")
    sources = Sources(name, grammars)
    if named and sources.stated_game not in (None, named):
        line = next(line for line, _ in sources.said("game"))
        raise sources.error_at(line, f"this notation is for {sources.stated_game}, not for {named}")
    if game := named or sources.game() or (guess if guess in CELLS else None):
        return game
    # A mistake in the grammar may be why it tells none.
    Grammar(name, grammars, "start", meaningful={n for game in CELLS for n in of_game(game)})
    raise sources.lack_of_a_game()


def declared(game: Format, name: str, grammars: Grammars) -> Format:
    """A game's format, read with the grammar of this name in place of its own."""
    return replace(
        game,
        read=partial(read, declaration_of(game, name, grammars)),
        order=(),
        strict_order=(),
        helpers=(),
        hidden_data=None,
        padding=" ",
    )


def for_writing(game: Format, name: str, grammars: Grammars) -> Format:
    """The format in which the grammar of this name writes a game."""
    if game.name not in CELLS:
        raise WriteError(f"a notation writes {listed(CELLS, 'or')}, but not {game.name}")
    if (stated := Sources(name, grammars).stated_game) not in (None, game.name):
        raise WriteError(f"{name} is a notation for {stated}, and cannot hold {game.name}")
    declaration = declaration_of(game, name, grammars)
    return replace(
        declared(game, name, grammars),
        name=name,
        holds=game.name,
        write=partial(write, declaration),
        single=not declaration.meanings.has_puzzles,
        layouts=(),
        extensions={},
        rigid=False,
    )


def declaration_of(game: Format, name: str, grammars: Grammars) -> Declaration:
    sources = frozenset(grammars.edited.items())
    return _compiled(game.name, name, sources, grammars.origin, grammars.is_closed)


@lru_cache(maxsize=8)
def _compiled(
    game: str, name: str, sources: frozenset[tuple[str, str]], origin: str, is_closed: bool
) -> Declaration:
    return Declaration(game, name, Grammars(dict(sources), origin, is_closed=is_closed))
