"""Crossword Game Positions."""

import re
from collections.abc import Iterator
from typing import Any, ClassVar

from pzlgrammar.engine import Export, Fault, Format, Plan, Sign, Stop, Token, number, rule
from pzlgrammar.formats.scrabbler import RACK_TOO_LONG, GameTransformer
from pzlgrammar.puzzles import Grid, Metadata
from pzlgrammar.puzzles.scrabbler import RACK_SIZE, SIDE, Scrabbler
from pzlgrammar.words import count

SCORELESS_TURNS = "scoreless turns"
#: A game record's note that says whose turn it is: `player1` or `player2`.
ON_TURN = "on turn"
_SWAPPED = {"player1": "player2", "player2": "player1"}


class CgpTransformer(GameTransformer):
    """Each row must come to 15 squares.

    An option's name loses its dash, and names become lower-case keys of the metadata.
    """

    grammar_name = "cgp"
    names: ClassVar = {
        "LETTERS": "a letter",
        "EMPTIES": "a number of empty squares",
        "TILES": "a rack",
        "SCORE": "a score",
        "SCORELESS_TURNS": "the number of scoreless turns",
        "OPERATION": "an operation",
        "OPTION": "",
        "VALUE": "",
        "ARGUMENTS": "its arguments",
        "_SLASH": "a slash",
        "_SEMICOLON": "a semicolon",
        "_SPACE": "a space and the next field",
        "_BLANK": "",
    }
    hints: ClassVar = {
        "[": "tiles of several letters cannot be read",
        ".": "write a number for empty squares, and ? for a blank tile",
    }

    @rule("SCORELESS_TURNS")
    def position(self, *parts: Any) -> Plan:
        board, racks, scores, turns, *operations = parts
        metadata = Metadata([(SCORELESS_TURNS, str(number(turns))), *operations])
        return Plan(Scrabbler, board=board, racks=racks, scores=scores, metadata=metadata)

    @rule()
    def board(self, *rows: str) -> Grid[str]:
        return Grid(rows)

    @rule("LETTERS EMPTIES")
    def row(self, *words: Token) -> str:
        sizes = [int(word) if word.type == "EMPTIES" else len(word) for word in words]
        if sum(sizes) != SIDE:
            message = f"this row has {count(sum(sizes), 'square')}, expected {SIDE}"
            raise Fault("row-length", message, words[0])
        return "".join("." * int(word) if word.type == "EMPTIES" else word for word in words)

    @rule("OPERATION ARGUMENTS")
    def operation(self, name: str, arguments: str = "") -> tuple[str, str]:
        return name, arguments.strip()

    @rule("OPTION VALUE")
    def option(self, name: str, value: str = "") -> tuple[str, str]:
        return name.strip().removeprefix("-"), value.strip()

    def explain(self, stop: Stop) -> Fault:
        board, *others = stop.line.split(" ", 2)
        in_board = stop.at <= len(board)
        if in_board and stop.found in " /" and board.count("/") != SIDE - 1:
            message = f"this board has {count(board.count('/') + 1, 'row')}, expected {SIDE}"
            return Fault("row-count", message, stop.at)
        if others and not in_board and stop.found == "/" and others[0].count("/") > 1:
            return Fault("unsupported", "this game has more than two players", stop.at)
        if stop.found.isalpha() and not stop.found.isascii():
            return Fault("unsupported", "this game has tiles outside the alphabet A to Z", stop.at)
        if others and not in_board and stop.found.isupper() and stop.text[stop.at - 1] not in " /":
            return Fault("rack-too-long", f"a rack holds at most {RACK_SIZE} tiles", stop.at)
        return super().explain(stop)


def write(export: Export) -> Iterator[str]:
    export.keep_heading()
    for game in map(_in_cgps_terms, export.each(Scrabbler)):
        rows = (re.sub(r"\.+", lambda gap: str(len(gap[0])), "".join(row)) for row in game.board)
        notes = {key: text for key, text in game.metadata.items() if _is_writable(key, text)}
        export.keep(game, keys=notes)
        fields = ["/".join(rows), "/".join(game.racks), "/".join(map(str, game.scores))]
        fields.append(notes.pop(SCORELESS_TURNS, "0"))
        for key, text in notes.items():
            fields += [f"{key} {arguments}".rstrip() + ";" for arguments in text.split("\n")]
        yield " ".join(fields) + "\n"


def _in_cgps_terms(game: Scrabbler) -> Scrabbler:
    """A game record has the players in the order in which they began, and calls `lex` a lexicon."""
    notes = dict(game.metadata)
    if "lexicon" in notes and "lex" not in notes:
        notes["lex"] = notes.pop("lexicon")
    if notes.get(ON_TURN) not in _SWAPPED or notes.pop(ON_TURN) == "player1":
        return game.replace(metadata=notes)
    notes = {_SWAPPED.get(key, key): text for key, text in notes.items()}
    return game.replace(racks=game.racks[::-1], scores=game.scores[::-1], metadata=notes)


def _is_writable(key: str, text: str) -> bool:
    if key == SCORELESS_TURNS:
        return bool(re.fullmatch("[0-9]{1,9}", text))
    lines = text.split("\n")
    is_plain = (
        all(line.isprintable() and line == line.strip() for line in lines) and ";" not in text
    )
    return is_plain and bool(re.fullmatch("[a-z][a-z0-9_]*", key))


FORMAT = Format(
    name="cgp",
    summary="crossword game positions",
    holds="scrabbler",
    write=write,
    sign=Sign.of_lines("<_SLASH>", r" *+(?:[^\s<_SLASH>]++[<_SLASH>]){9}", grammar="cgp"),
    order=[CgpTransformer],
    shared_errors="unexpected-character row-length row-count unsupported",
    errors=RACK_TOO_LONG,
)
