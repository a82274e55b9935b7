"""What the page offers to read a text as: each format, each dialect, and a notation for a game."""

import io
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from pzlgrammar.api import table
from pzlgrammar.api.load import load_all
from pzlgrammar.api.outcomes import outcome
from pzlgrammar.api.target import Target
from pzlgrammar.engine import INSTALLED, Format, Grammars
from pzlgrammar.engine.grammars import data_folder, file_name
from pzlgrammar.errors import GrammarError
from pzlgrammar.formats.notation import game_of
from pzlgrammar.formats.standard.names import CELLS, of_game
from pzlgrammar.maintain.outline import outline

_EXAMPLES = Path(data_folder("examples"))
# The examples of the grammars that make no puzzle's record themselves.
_INDIRECT = Path(__file__).with_name("examples")
#: The share of their lines that two grammars have in common.
_LIKENESS_OF_A_COPY = 0.4


class Choice(NamedTuple):
    #: Unique. A grammar's choice has the name of its file.
    name: str
    group: str
    label: str
    format: str | None
    example: str
    #: The grammar, if it has one.
    source: str | None = None
    is_notation: bool = False
    #: Whether only strict mode reads the grammar.
    is_strict: bool = False


def choices() -> Iterator[Choice]:
    yield Choice("detect", "", "Whatever is detected", None, _read("kakuro.txt"))
    yield from map(template, CELLS)
    for format in table.READABLE:
        group, example = format.name if format.order[1:] else "Other formats", _example(format)
        if not format.has_grammars:
            yield Choice(format.name, group, format.name, format.name, example)
        for name, kind in format.transformers.items():
            is_strict = name != format.name and kind not in (*format.order, *format.helpers)
            text = example if name == format.name else _dialect_example(format, name, is_strict)
            source = INSTALLED.source(name)
            # A puzzlekit answer is a grid that stands inside a JSON file.
            read_as = "json" if name == "puzzlekit_answer" else format.name
            yield Choice(file_name(name), group, name, read_as, text, source, False, is_strict)


def template(game: str) -> Choice:
    heading = f"// game: {game}\n// These names carry the meaning:\n"
    names = of_game(game)
    heading += "".join(f"//   {' '.join(names[at : at + 5])}\n" for at in range(0, len(names), 5))
    source, example = (_read(f"notations/{game}.{ending}") for ending in ("lark", "map"))
    label, source = f"A {game} notation", f"{heading}\n{source}"
    return Choice(
        f"my_{game}.lark", "Your own grammar, from a template", label, game, example, source, True
    )


def opened(game: str, name: str, source: str) -> Choice:
    """A notation from a file. Its name is a path, so that it is none of the others'."""
    return template(game)._replace(name=f"./{name}", group="", label=name, source=source)


def choice_for(source: str) -> str | None:
    """The choice of which this grammar is an edited copy. Its file may have any name."""
    lines = set(source.split("\n"))

    def likeness(grammar: str) -> float:
        own = set(INSTALLED.source(grammar).split("\n"))
        return len(lines & own) / len(lines | own)

    if likeness(nearest := max(table.GRAMMARS, key=likeness)) >= _LIKENESS_OF_A_COPY:
        return file_name(nearest)
    with suppress(GrammarError):
        return template(game_of("a.lark", Grammars({"a.lark": source}, is_closed=True))).name
    return None


def _example(format: Format) -> str:
    for name in (f"{format.name}.txt", f"{format.name}-spaced.txt"):
        if (_EXAMPLES / name).exists():
            return _read(name)
    game = table.named("sudoku" if "sudoku" in format.games else format.games[0])
    return "".join(Target(format.name).export(load_all(io.StringIO(_example(game)))).text())


def _dialect_example(format: Format, name: str, is_strict: bool) -> str:
    """Some grammars read only what stands around a puzzle, so their example is put beside one."""
    if (file := _INDIRECT / f"{name}.txt").exists():
        return file.read_text(encoding="utf-8")
    own, puzzle = outline(INSTALLED.source(name), name).example, _example(format)
    for text in (own, own + puzzle, puzzle + own):
        reading = outcome(text.encode(), format.name, INSTALLED, strict=is_strict)
        if reading.puzzles and any(record.grammar == name for record in reading.records):
            return text
    return puzzle


def _read(name: str) -> str:
    return (_EXAMPLES / name).read_text(encoding="utf-8")
