"""Word game records, read as the position after the last move."""

import re
from collections.abc import Iterator
from typing import Any, ClassVar, NamedTuple

from pzlgrammar.engine import Fault, Format, Plan, Sign, Stop, Token, Transformer, number, rule
from pzlgrammar.formats.scrabbler import RACK_TOO_LONG
from pzlgrammar.puzzles import Metadata, Position, flat_grid
from pzlgrammar.puzzles.scrabbler import RACK_SIZE, SIDE, Scrabbler
from pzlgrammar.words import quoted

_KEYS = {"": "comment", "tile-distribution": "ld"}  # `ld` is where `check()` looks
_MOVE = r"[^:\n]{1,40}: .{0,60}? [-+][0-9]+ +-?[0-9]+"


class _Line(NamedTuple):
    """The name of the `_Game` method that follows a line, and its arguments."""

    method: str
    arguments: tuple[Any, ...] = ()


class _Game:
    """The position so far."""

    def __init__(self) -> None:
        self.board: dict[Position, str] = {}
        self.racks, self.scores = ["", ""], [0, 0]
        self.notes: list[tuple[str, str]] = []
        self._names: list[list[str]] = [[], []]
        self._last_play: list[Position] = []

    def follow(self, line: _Line) -> None:
        getattr(self, line.method)(*line.arguments)

    def player(self, pragma: Token, nick: str, name: str = "") -> None:
        if self._names[index := _index(pragma)]:
            message = "a second game starts here, or this player is named too late"
            raise Fault("extra-line", message, pragma, "a file holds one game")
        self._names[index] = [nick.casefold(), name.casefold()]
        self.notes.append((pragma[1:], name or nick))

    def rack(self, pragma: Token, tiles: str = "") -> None:
        if len(tiles) > RACK_SIZE:
            raise Fault("rack-too-long", f"a rack holds at most {RACK_SIZE} tiles", pragma)
        self.racks[_index(pragma)] = tiles.upper()

    def note(self, pragma: str, *lines: str) -> None:
        key = pragma[1:].lower()
        if lines and key != "character-encoding":
            self.notes.append((_KEYS.get(key, key), "\n".join(lines)))

    def move(self, mover: Token, action: _Line, total: int) -> None:
        nick = mover[1:-1].strip()
        found = [index for index, names in enumerate(self._names) if nick.casefold() in names]
        if not found and all(self._names):
            raise Fault("bad-move", f"{quoted(nick)} is neither of the two players", mover)
        index = found[0] if found else self._names.index([])
        self._names[index] = self._names[index] or [nick.casefold()]
        self.scores[index] = total
        if action.method in ("play", "exchange"):
            self.racks[index] = ""
        if action.method == "play":
            self._play(*action.arguments)
        elif action.method == "withdrawal":
            if not self._last_play:
                raise Fault("bad-move", "there is no play to take back", mover)
            while self._last_play:
                del self.board[self._last_play.pop()]

    def _play(self, start: Token, word: Token) -> None:
        digits, letter = (start[1:], start[0]) if start.type == "DOWN" else (start[:-1], start[-1])
        row, column = int(digits) - 1, ord(letter.upper()) - ord("A")
        self._last_play = []
        tiles = [(at, tile) for at, tile in enumerate(word, word.start_pos) if tile not in "()"]
        for step, (at, tile) in enumerate(tiles):
            cell = (row + step, column) if start.type == "DOWN" else (row, column + step)
            if not 0 <= min(cell) <= max(cell) < SIDE:
                raise Fault("bad-move", "this play is off the board", at if step else start)
            there, name = self.board.get(cell), f"{chr(ord('A') + cell[1])}{cell[0] + 1}"
            if there and tile.upper() not in (".", there.upper()):
                raise Fault("bad-move", f"this puts {tile} on {name}, where {there} lies", at)
            if not there and tile == ".":
                raise Fault("bad-move", f"this plays through {name}, where no tile lies", at)
            if not there:
                self.board[cell] = tile
                self._last_play.append(cell)


def _index(pragma: Token) -> int:
    if pragma[-1] not in "12":
        raise Fault("unsupported", "this game has more than two players", pragma)
    return int(pragma[-1]) - 1


class GcgTransformer(Transformer):
    """The moves are played in order on an empty board, and one that does not fit is an error."""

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
        **dict.fromkeys("DOWN PLAYER RACK_OF EXCHANGED REASON MORE_TEXT _WITHDRAWN".split(), ""),
    }

    @rule("PLAYER NICK TEXT")
    def player(self, *words: Token) -> _Line:
        return _Line("player", words)

    @rule("RACK_OF TILES")
    def rack(self, *words: Token) -> _Line:
        return _Line("rack", words)

    @rule("PRAGMA TEXT MORE_TEXT")
    def note(self, *words: Token) -> _Line:
        return _Line("note", words)

    @rule("MOVER TILES SCORE TEXT")
    def move(self, mover: Token, *fields: Any) -> _Line:
        _, total = (field for field in fields if getattr(field, "type", "") == "SCORE")
        [action] = (field for field in fields if isinstance(field, _Line))
        return _Line("move", (mover, action, number(total)))

    @rule("ACROSS DOWN WORD")
    def play(self, start: Token, word: Token) -> _Line:
        return _Line("play", (start, word))

    @rule("EXCHANGED")
    def exchange(self, tiles: Token) -> _Line:
        return _Line("exchange")

    @rule()
    def withdrawal(self) -> _Line:
        return _Line("withdrawal")

    @rule("REASON")
    def bonus(self, reason: str = "") -> _Line:
        return _Line("score")

    passing = bonus

    @rule()
    def start(self, *lines: _Line) -> Plan:
        if all(line.method == "note" for line in lines):
            raise Fault("empty", "the file names no player and has no move")
        game = _Game()
        for line in lines:
            game.follow(line)
        squares = "".join(game.board.get(divmod(at, SIDE), ".") for at in range(SIDE * SIDE))
        notes = dict(Metadata(game.notes))
        return Plan(
            Scrabbler,
            board=flat_grid(squares, SIDE),
            racks=tuple(game.racks),
            scores=tuple(game.scores),
            title=notes.pop("title", None),
            metadata=Metadata(notes.items()),
        )

    def explain(self, stop: Stop) -> Fault:
        if stop.line.startswith((">", "#rack")) and (stop.found.isalpha() or stop.found == "["):
            if not stop.found.isascii() or stop.found == "[":
                message = "this game has tiles outside the alphabet A to Z"
                return Fault("unsupported", message, stop.at)
        return super().explain(stop)


def hidden_data(key: str, text: str) -> Iterator[str]:
    """A move that has lost its `>`, or its line break, passes for the end of a note."""
    return (match[0] for match in re.finditer(rf"(?m)(?:(?<=\n)|>){_MOVE}", text[:100_000]))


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
    hidden_data=hidden_data,
    single=True,
    declared_encoding=_encoding,
    shared_errors="unexpected-character extra-line unsupported",
    errors=RACK_TOO_LONG | {"bad-move": "A move cannot be made on the board as it stands."},
)
