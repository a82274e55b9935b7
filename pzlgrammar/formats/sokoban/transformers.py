"""The transformers of `sokoban.lark` and `sokoban_dialects.lark`."""

from itertools import groupby
from os.path import commonprefix
from typing import ClassVar, NamedTuple

from pzlgrammar import limits
from pzlgrammar.formats.notes import BLANK, Kind, Note, known_note
from pzlgrammar.formats.sokoban.boards import SYMBOLS_HINT, level_of, stray_character
from pzlgrammar.formats.sokoban.run_lengths import unpack
from pzlgrammar.parsing.faults import Fault, Stop, Word, too_wide
from pzlgrammar.parsing.transformer import Transformer
from pzlgrammar.puzzles.sokoban import Sokoban

_EDGE_MESSAGE = "a row starts and ends with a wall, or with a box on a goal"


class Board(NamedTuple):
    """A board, or the fault that spoils it, and how many lines into its record it starts."""

    level: Sokoban | Fault
    offset: int
    warning: Fault | None = None


class PzlLevel(NamedTuple):
    level: Sokoban
    number: str | None
    name: str | None


class LevelTransformer(Transformer):
    grammar_name = "sokoban"
    names: ClassVar = {"ROW": "a board", "NAME": "a name in single quotes", "NUMBER": "Level N"}

    def level(self, words: list[Word]) -> PzlLevel:
        headers = {word.type: word.strip() for word in words if word.type != "ROW"}
        rows = [word for word in words if word.type == "ROW"]
        name = headers.get("NAME")
        return PzlLevel(
            level_of("".join(rows), rows[0].start_pos), headers.get("NUMBER"), name and name[1:-1]
        )

    def blank(self, _: list[Word]) -> None:
        return None

    def explain(self, stop: Stop) -> Fault:
        line = stop.text[stop.at : stop.text.find("\n", stop.at)]
        if not line:
            return Fault("no-board", "expected a board right under this level's header", stop.at)
        if line.lstrip()[0] not in "#*" and not line.endswith("#"):
            message = "pzl reads only Level N, a name in single quotes, and a board"
            return Fault("not-pzl", message, stop.at, "the default mode reads notes and solutions")
        if rest := line.lstrip(self.grammar.characters("SQUARE")):
            fault = self.unexpected(rest[0], stop.at + len(line) - len(rest), "a square")
            fault.hint = SYMBOLS_HINT
            return fault
        return Fault("bad-row", _EDGE_MESSAGE, stop.at)


class DialectTransformer(Transformer):
    grammar_name = "sokoban_dialects"

    def board(self, lines: list[Word]) -> list[Board | Note]:
        """The boards among these lines, with the rules around them as blanks."""
        if {line.type for line in lines} == {"ROW"}:
            return self._board(lines, 0, is_plain=True)
        offsets = {line.start_pos: offset for offset, line in enumerate(lines)}
        pieces: list[Board | Note] = []
        for part in _cut_at_rules(lines):
            pieces += self._board(part, offsets[part[0].start_pos]) if part else [BLANK]
        return pieces

    def foreign_board(self, words: list[Word]) -> list[Board | Note]:
        message = (
            f"this board is drawn in another set of symbols, with {words[0].lstrip()[0]} for a wall"
        )
        return [Board(Fault("other-symbols", message, words[0], SYMBOLS_HINT), 0)]

    def moves(self, words: list[Word]) -> Note | list[Note]:
        if words[0].type != "MOVES_TITLE":
            return self._moves(words)
        title, moves = words[0].strip().removesuffix(":"), self._moves(words[1:])
        return [Note(Kind.TEXT, title, raw=title), moves]

    def comment_block(self, lines: list[Word]) -> Note:
        return Note(Kind.PROPERTY, "".join(lines).strip("\n"))

    def property(self, words: list[Word]) -> Note:
        key, _, value = words[0].partition(":")
        return Note(Kind.PROPERTY, value.strip(), key.strip().lower(), words[0].strip())

    def name(self, words: list[Word]) -> Note:
        return Note(Kind.NAME, words[0].strip()[1:-1], raw=words[0].strip())

    def label(self, words: list[Word]) -> Note:
        text = words[0].strip().lstrip(";").strip()
        if known := known_note(text):
            return Note(Kind.PROPERTY, known[1], known[0], text)
        return Note(Kind.LABEL, text, raw=text) if text else Note(Kind.RULE)

    def text(self, words: list[Word]) -> Note:
        return Note(Kind.TEXT, words[0].strip(), raw=words[0].strip())

    def blank(self, _: list[Word]) -> Note:
        return BLANK

    def remark(self, words: list[Word]) -> Note:
        return Note(Kind.RULE, "".join(words).strip(": \t\n"))

    def _moves(self, lines: list[Word]) -> Note:
        for line in lines:
            if line.type == "DAMAGED_MOVES":
                rest = line.lstrip("udlrUDLR")
                raise self.unexpected(rest[0], line.start_pos + len(line) - len(rest), "a move")
        raw = "".join(lines).strip()
        moves = "".join(raw.split())
        try:
            if not moves.isalpha():
                moves = unpack(moves, lines[0].start_pos, self.grammar.family)
        except Fault as fault:
            if fault.code == "limit" or len(raw) > 20:
                raise
            return Note(Kind.TEXT, raw, raw=raw)  # a short title, such as "L2"
        return Note(Kind.MOVES, moves, raw=raw)

    def _board(self, rows: list[Word], offset: int, is_plain: bool = False) -> list[Board | Note]:
        text = "".join(rows)
        if "#" not in text:  # such as "* * *"
            return [Note(Kind.TEXT, row.strip(), raw=row.strip()) for row in rows]
        try:
            if not is_plain:
                text = self._plain_rows(rows)
            text, warning = _without_tabs(text, rows[0]) if "\t" in text else (text, None)
            return [Board(level_of(text, rows[0].start_pos), offset, warning)]
        except Fault as fault:
            return [Board(fault, offset)]

    def _plain_rows(self, rows: list[Word]) -> str:
        plain: list[str] = []
        room = limits.PUZZLE_TEXT
        for row in rows:
            if row.type == "DAMAGED_ROW":
                raise _damage(row)
            if row.type == "PACKED_ROWS":
                unpacked = self._unpacked(row, room)
                plain += unpacked
                room -= sum(map(len, unpacked))
            else:
                plain.append(row[:-1] if row.type == "ROW" or "*" in row else "")
            if len(plain) > limits.SIDE:
                raise too_wide("this board", row)
        return "\n".join(plain)

    def _unpacked(self, line: Word, room: int) -> list[str]:
        packed = line.strip()
        indent = line[: len(line) - len(line.lstrip())]
        text = unpack(packed, line.start_pos + len(indent), self.grammar.family, room)
        rows = text.removesuffix("|").split("|", limits.SIDE + 1)
        # A tab indents the whole line; spaces before a bar-joined board are its first row's floor.
        tabs = indent[: indent.rfind("\t") + 1]
        rows = [indent + rows[0], *(tabs + row for row in rows[1:])]
        if len(rows) > limits.SIDE or max(len(row.strip("-_ \t")) for row in rows) > limits.SIDE:
            raise too_wide("this board", line)
        for row in rows:
            squares = row.strip("-_ \t")
            if squares and not (squares[0] in "#*B" and squares[-1] in "#*B"):
                raise Fault("bad-row", _EDGE_MESSAGE, line)
        return rows


def _cut_at_rules(lines: list[Word]) -> list[list[Word]]:
    """Split lines into boards, with an empty list wherever a rule stands outside them."""
    stretches = [list(group) for _, group in groupby(lines, lambda line: line.type == "RULE")]
    players = [any(symbol in "".join(stretch) for symbol in "@+pP") for stretch in stretches]
    last_player = max((index for index, has in enumerate(players) if has), default=-1)
    parts: list[list[Word]] = [[]]
    has_player = False
    for index, stretch in enumerate(stretches):
        if stretch[0].type == "RULE":
            is_long = any(len(line.strip()) > 2 for line in stretch)
            separates = is_long and has_player and index < last_player
            if separates or index in (0, len(stretches) - 1):
                parts += [[], []] if parts[-1] else [[]]
                has_player = False
                continue
        parts[-1] += stretch
        has_player = has_player or players[index]
    return parts


def _without_tabs(text: str, at: Word) -> tuple[str, Fault | None]:
    rows = text.split("\n")
    indent = commonprefix([row[: len(row) - len(row.lstrip())] for row in rows if row])  # noqa: RUF071
    if "\t" not in (text := "\n".join([row.removeprefix(indent) for row in rows])):
        return text, None
    message = "this board's rows are indented with different tabs, which are read as 8 columns"
    return "\n".join(rows).expandtabs(), Fault("uneven-tabs", message, at, "indent it with spaces")


def _damage(row: Word) -> Fault:
    squares = row.strip()
    at = row.start_pos + len(row) - len(row.lstrip())
    if squares.startswith(">"):
        message = "this board is quoted as in an e-mail"
        return Fault("mail-quoted", message, at, "remove the > from the start of each line")
    is_packed = "|" in squares or squares[0].isdigit()
    stray = stray_character(squares, at, "0123456789()|" if is_packed else "")
    return stray or Fault("bad-row", _EDGE_MESSAGE, at + (len(squares) - 1) * (squares[0] in "#*"))
