"""A word game, followed move by move."""

import re
from enum import Enum, auto
from typing import NamedTuple

from pzlgrammar.engine import Fault, Token
from pzlgrammar.formats.cgp import ON_TURN, SCORELESS_TURNS
from pzlgrammar.puzzles import Position
from pzlgrammar.puzzles.scrabbler import RACK_SIZE, SIDE
from pzlgrammar.words import quoted

_KEYS = {"": "comment", "tile-distribution": "ld"}  # `ld` is where `check()` looks
_SCORED = r".{0,60}?[-+]{1,2}[0-9]+ +-?[0-9]+"


class Action(Enum):
    PLAY = auto()
    PASS = auto()
    EXCHANGE = auto()
    WITHDRAWAL = auto()
    BONUS = auto()


class Move(NamedTuple):
    mover: Token
    #: The rack before the move, which says nothing about the position after it.
    rack: Token | None
    action: Action
    #: A play's position and word.
    placing: tuple[Token, ...]
    score: int
    total: int
    total_at: int


class _Player:
    def __init__(self) -> None:
        self.nick = self.name = self.rack = ""
        self.total = 0


class _Play(NamedTuple):
    """What it takes to take a play back."""

    player: _Player
    squares: list[Position]
    total_before: int
    scoreless_turns_before: int


class Game:
    """The position so far."""

    def __init__(self) -> None:
        self.board: dict[Position, str] = {}
        self.players = (_Player(), _Player())
        #: About the first total or rack that cannot be right.
        self.warning: Fault | None = None
        self._notes: list[tuple[str, str]] = []
        #: The lines of the notes, in which a damaged move would be lost.
        self._free_text: list[Token] = []
        self._on_turn = self._scoreless_turns = 0
        self._last_play: _Play | None = None

    @property
    def notes(self) -> list[tuple[str, str]]:
        turns = [
            (ON_TURN, f"player{self._on_turn + 1}"),
            (SCORELESS_TURNS, str(self._scoreless_turns)),
        ]
        return self._notes + turns

    def name_player(self, pragma: Token, nick: Token, name: Token | None = None) -> None:
        if (player := self.players[_index(pragma)]).nick:
            message = "a second game starts here, or this player is named too late"
            raise Fault("extra-line", message, pragma, "a file holds one game")
        if any(other.nick == nick for other in self.players):
            raise Fault("bad-move", f"both players have the nickname {quoted(nick)}", nick)
        player.nick, player.name = nick, name or ""
        self._free_text += [name] if name else []
        self._notes.append((pragma[1:], name or nick))

    def set_rack(self, pragma: Token, tiles: Token | None = None) -> None:
        self.players[_index(pragma)].rack = _rack(tiles or "", pragma)

    def set_rack_on_turn(self, tiles: Token | None = None) -> None:
        if tiles:
            self.players[self._on_turn].rack = _rack(tiles, tiles)

    def add_note(self, pragma: Token, *lines: Token) -> None:
        self._free_text += lines
        key, text = pragma[1:].lower(), "\n".join(lines)
        if key == "board-layout" and re.search("(?i)super|21", text):
            raise Fault("unsupported", f"this game is on the larger board {quoted(text)}", pragma)
        if lines and key != "character-encoding":
            self._notes.append((_KEYS.get(key, key), text))

    def make(self, move: Move, words: Token | None = None) -> None:
        player = self._mover(move.mover)
        if move.rack and len(move.rack) > RACK_SIZE:
            self.warning = self.warning or _too_long(move.rack)
        if words:
            self._free_text.append(words)
            self._notes.append(("words", words))
        if move.action is Action.WITHDRAWAL:
            self._take_back(player, move)
            return
        if move.total != player.total + move.score:
            self._doubt(move, f"{player.total} and {move.score} make {player.total + move.score}")
        if move.action is Action.PLAY:
            squares = self._lay(*move.placing)
            self._last_play = _Play(player, squares, player.total, self._scoreless_turns)
        if move.action in (Action.PLAY, Action.EXCHANGE):
            player.rack = ""
        if move.action is not Action.BONUS:
            self._on_turn = 1 - self.players.index(player)
            self._scoreless_turns = 0 if move.action is Action.PLAY else self._scoreless_turns + 1
        player.total = move.total

    def refuse_moves_in_notes(self) -> None:
        """A move that has lost its `>`, its line break or its score would pass for a note."""
        nicks = "|".join(re.escape(player.nick) for player in self.players if player.nick)
        patterns = [rf">\S{{1,40}}: {_SCORED}"]
        if nicks:
            patterns += [rf"\A\s*(?i:>(?:{nicks})(?:: |\Z| {_SCORED})|(?:{nicks}): {_SCORED})"]
        for line in self._free_text:
            if move := re.search("|".join(patterns), line):
                message = "this looks like a move, but stands in a note"
                hint = "a move has a line of its own: >NICK: RACK POSITION WORD +SCORE TOTAL"
                raise Fault("hidden-data", message, line.start_pos + move.start(), hint)

    def _mover(self, mover: Token) -> _Player:
        """By the exact nickname, then in any case, then by the full name, or else a new player."""
        nick = mover[1:-1].strip()
        found = (
            [player for player in self.players if player.nick == nick]
            or [player for player in self.players if player.nick.casefold() == nick.casefold()]
            or [player for player in self.players if player.name.casefold() == nick.casefold()]
            or [player for player in self.players if not player.nick][:1]
        )
        if len(found) != 1:
            raise Fault("bad-move", f"{quoted(nick)} is not one of the two players", mover)
        found[0].nick = found[0].nick or nick
        return found[0]

    def _take_back(self, player: _Player, move: Move) -> None:
        if not (play := self._last_play):
            raise Fault("bad-move", "there is no play to take back", move.mover)
        if play.player is not player:
            self._doubt(move, "the play that is taken back is the other player's")
        for square in play.squares:
            del self.board[square]
        if move.total != play.total_before:
            self._doubt(move, f"it was {play.total_before} before the play that is taken back")
        player.total, self._last_play = move.total, None
        self._scoreless_turns = play.scoreless_turns_before + 1

    def _doubt(self, move: Move, reason: str) -> None:
        message = f"this total is {move.total}, but {reason}"
        self.warning = self.warning or Fault("wrong-total", message, move.total_at)

    def _lay(self, start: Token, word: Token) -> list[Position]:
        """Put a word on the board, and give the squares that were empty."""
        digits, letter = (start[1:], start[0]) if start.type == "DOWN" else (start[:-1], start[-1])
        row, column = int(digits) - 1, ord(letter.upper()) - ord("A")
        squares = []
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
                squares.append(cell)
        return squares


def _index(pragma: Token) -> int:
    if pragma[-1] not in "12":
        raise Fault("unsupported", "this game has more than two players", pragma)
    return int(pragma[-1]) - 1


def _rack(tiles: str, at: Token) -> str:
    if len(tiles) > RACK_SIZE:
        raise _too_long(at)
    return tiles.upper()


def _too_long(at: Token) -> Fault:
    return Fault("rack-too-long", f"a rack holds at most {RACK_SIZE} tiles", at)
