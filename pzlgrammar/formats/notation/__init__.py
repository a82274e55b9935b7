"""Notations: formats that a user declares as a grammar with the standard names."""

from dataclasses import replace
from functools import lru_cache, partial

from pzlgrammar.engine import Format, Grammars
from pzlgrammar.errors import PuzzleError, WriteError
from pzlgrammar.formats.notation.declaration import Declaration
from pzlgrammar.formats.notation.reader import read
from pzlgrammar.formats.notation.writing.writer import write
from pzlgrammar.formats.standard.names import CELLS
from pzlgrammar.words import listed


def declared(game: Format | None, name: str, grammars: Grammars) -> Format:
    """A game's format, read with the grammar of this name in place of its own."""
    if not game or game.name not in CELLS:
        games = listed(CELLS, "or")
        raise PuzzleError(f"with a notation, the format must name the game: {games}")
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
