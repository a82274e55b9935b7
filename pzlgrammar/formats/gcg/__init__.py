"""Word game records, read as the position after the last move."""

import re
from collections.abc import Callable
from typing import Any, ClassVar, NamedTuple

from pzlgrammar.engine import Fault, Format, Plan, Sign, Stop, Token, Transformer, number, rule
from pzlgrammar.formats.gcg.game import Action, Game, Move
from pzlgrammar.formats.scrabbler import RACK_TOO_LONG
from pzlgrammar.puzzles import Metadata, flat_grid
from pzlgrammar.puzzles.scrabbler import SIDE, Scrabbler

_MOVE = r"[^\n]{1,40}?: .{0,60}? [-+]{1,2}[0-9]+ +-?[0-9]+"
#: What a move does, with a play's position and word.
_Deed = tuple[Action, tuple[Token, ...]]


class _Line(NamedTuple):
    """The method of `Game` that follows a line, and its arguments."""

    method: Callable[..., None]
    arguments: tuple[Any, ...]


class GcgTransformer(Transformer):
    """The moves are played in order on an empty board, and one that does not fit is an error.

    The notes `on turn` and `scoreless turns` are worked out from them.
    """

    grammar_name, start_rule = "gcg", "start"
    most_tokens, most_lines = 50_000, 10_000
    names: ClassVar = {
        "MOVER": "a move, as >NICK:",
        "PRAGMA": "a # pragma",
        "TILES": "a rack",
        "ACROSS": "a position such as 8D",
        "WORD": "a word",
        "SCORE": "a score",
        "NICK": "a nickname",
        "_PASS": "- for a pass",
        **dict.fromkeys("DOWN PLAYER RACK_OF EXCHANGED REASON _WITHDRAWN _INCOMPLETE".split(), ""),
        **dict.fromkeys("PROSE_PRAGMA MORE_TEXT MORE_PROSE".split(), ""),
    }

    @rule("PLAYER NICK TEXT")
    def player(self, *words: Token) -> _Line:
        return _Line(Game.name_player, words)

    @rule("RACK_OF TILES")
    def rack(self, *words: Token) -> _Line:
        return _Line(Game.set_rack, words)

    @rule("TILES")
    def incomplete(self, *tiles: Token) -> _Line:
        return _Line(Game.set_rack_on_turn, tiles)

    @rule("PRAGMA PROSE_PRAGMA TEXT MORE_TEXT MORE_PROSE")
    def note(self, *words: Token) -> _Line:
        return _Line(Game.add_note, words)

    @rule("MOVER TILES SCORE TEXT")
    def move(self, mover: Token, *fields: Any) -> _Line:
        rack = fields[0] if isinstance(fields[0], Token) else None
        (action, placing), score, total, *words = fields[1:] if rack else fields
        move = Move(mover, rack, action, placing, _points(score), _points(total), total.start_pos)
        return _Line(Game.make, (move, *words))

    @rule("ACROSS DOWN WORD")
    def play(self, start: Token, word: Token) -> _Deed:
        return Action.PLAY, (start, word)

    @rule()
    def passing(self) -> _Deed:
        return Action.PASS, ()

    @rule("EXCHANGED")
    def exchange(self, tiles: Token) -> _Deed:
        return Action.EXCHANGE, ()

    @rule()
    def withdrawal(self) -> _Deed:
        return Action.WITHDRAWAL, ()

    @rule("REASON")
    def bonus(self, reason: Token) -> _Deed:
        return Action.BONUS, ()

    @rule()
    def start(self, *lines: _Line) -> Plan:
        if all(line.method in (Game.add_note, Game.set_rack_on_turn) for line in lines):
            raise Fault("empty", "the file names no player and has no move")
        game = Game()
        for method, arguments in lines:
            method(game, *arguments)
        game.refuse_moves_in_notes()
        squares = "".join(game.board.get(divmod(at, SIDE), ".") for at in range(SIDE * SIDE))
        notes = dict(Metadata(game.notes))
        plan = Plan(
            Scrabbler,
            board=flat_grid(squares, SIDE),
            racks=tuple(player.rack for player in game.players),
            scores=tuple(player.total for player in game.players),
            title=notes.pop("title", None),
            metadata=Metadata(notes.items()),
        )
        plan.warning, plan.omission = game.warning, "its moves"
        return plan

    def explain(self, stop: Stop) -> Fault:
        if stop.line.startswith((">", "#rack")) and (stop.found.isalpha() or stop.found == "["):
            if not stop.found.isascii() or stop.found == "[":
                message = "this game has tiles outside the alphabet A to Z"
                return Fault("unsupported", message, stop.at)
        return super().explain(stop)


def _points(score: Token) -> int:
    return number(Token(score.type, score.removeprefix("+"), score.start_pos))


def _encoding(head: bytes) -> str | None:
    return (
        "cp1252"
        if re.match(rb"(?i)#character-encoding +(?:iso.?8859.?1|latin.?1)\b", head)
        else None
    )


FORMAT = Format(
    name="gcg",
    summary="word game records, as their last position",
    holds="scrabbler",
    sign=Sign.of_lines("#>", r"#player[12] ", f">{_MOVE}"),
    needs_sign=True,
    order=[GcgTransformer],
    single=True,
    declared_encoding=_encoding,
    shared_errors="unexpected-character extra-line unsupported hidden-data",
    errors=RACK_TOO_LONG | {"bad-move": "A move cannot be made on the board as it stands."},
    warnings={
        "wrong-total": "A player's total is not the one before it plus the score.",
        "rack-too-long": "The rack before a move, which is not kept, has more than seven tiles.",
    },
)
