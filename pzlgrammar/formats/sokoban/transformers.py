"""The transformers of the Sokoban grammars. A record's value is a list of boards and notes."""

import re
from collections.abc import Sequence
from functools import cached_property
from typing import ClassVar

from pzlgrammar import limits
from pzlgrammar.engine import Alphabet, Fault, FromGrammar, Stop, Token, Transformer, rule
from pzlgrammar.engine.compiling import Grammar
from pzlgrammar.formats.notes import BLANK, RULE, Kind, Note, Side, known_note, property_note
from pzlgrammar.formats.sokoban import boards
from pzlgrammar.formats.sokoban.boards import EDGE_MESSAGE, SYMBOLS_HINT, Board, board_of
from pzlgrammar.formats.sokoban.run_lengths import unpack
from pzlgrammar.puzzles.sokoban import MOVES
from pzlgrammar.words import character

#: A fault among them stands for a board that cannot be read.
Pieces = list[Board | Fault | Note]

_NOT_PZL = "pzl reads only boards, each under Level N and one line for its name"
_NOT_PZL_HINT = "the default mode reads notes and solutions"
_NUMBERED_ROW = FromGrammar("sokoban", r"[ \t]*([0-9]{1,3})(?:[:.)]|\|? |\|?\t)[ \t]*[<WALL>]")
_MEANT_AS_A_ROW = FromGrammar("sokoban", r"^\s*[<EDGE>]|[<WALL>]$")
_EDGES = FromGrammar("sokoban", "<EDGE>")
_PACKING = FromGrammar("xsb", "<PACKING>")
_STARS = FromGrammar("sokoban", r"\s*[<BOX_ON_GOAL>]{5,}\n")
_LONGEST_QUOTE = 4
_NUMBERED = ("numbered-rows", "this board has a number before each row", 0, "remove the numbers")


class DamagedRow(Fault):
    """It spoils the boards that it touches."""

    @classmethod
    def of(cls, fault: Fault) -> "DamagedRow":
        return cls(fault.code, fault.message, fault.at, fault.hint)


class SquareReader(Transformer):
    """`parts` are the terminals of the seven squares, in the order of `_USUAL`, and of all."""

    _USUAL = "# .$*@+"

    @rule()
    def blank(self) -> Pieces:
        return [BLANK]

    @cached_property
    def spelling(self) -> Alphabet:
        """Turns each square into its usual symbol."""

        def usual(char: str) -> str:
            if not (symbol := self._usual_symbol(char)) and char not in "\t\n":
                raise ValueError(f"{character(char)} is none of the seven squares")
            return symbol or char

        return Alphabet(usual)

    @cached_property
    def loose_spelling(self) -> Alphabet:
        """The same, for a line that may also have other characters, such as run lengths."""
        return Alphabet(lambda char: self._usual_symbol(char) or char)

    @cached_property
    def usual_symbols(self) -> bytes:
        """Those that mean in this grammar what they mean in a level's rows, and a row's end."""
        kept = [symbol for symbol in self._USUAL if self._usual_symbol(symbol) == symbol]
        return "".join([*kept, "\n"]).encode()

    def _usual_symbol(self, char: str) -> str | None:
        squares = zip(self.parts.split(), self._USUAL, strict=False)
        return next(
            (usual for name, usual in squares if self.grammar.pattern(name).fullmatch(char)), None
        )

    def stray_character(self, row: str, at: int, also_allowed: str = "") -> Fault | None:
        """The fault for the first character of a row that is no square."""
        is_square = self.grammar.pattern(self.parts.split()[-1]).fullmatch
        if not (strays := [char for char in set(row) - set(also_allowed) if not is_square(char)]):
            return None
        index = min(map(row.index, strays))
        message = f"found {character(row[index])} in a board, expected a square"
        return Fault("unexpected-character", message, at + index, SYMBOLS_HINT)


class LevelTransformer(SquareReader):
    """A board loses its common indent, and the floor at the ends of its rows.

    A name loses its quotes, and wins over `Level N` as the title.
    """

    grammar_name = "sokoban"
    parts = "WALL FLOOR GOAL BOX BOX_ON_GOAL PLAYER PLAYER_ON_GOAL SQUARE"
    names: ClassVar = {"ROW": "a board", "NAME": "a name in single quotes", "NUMBER": "Level N"}

    @rule("NUMBER NAME CAPTION ROW")
    def level(self, *lines: Token) -> Pieces:
        rows = [line for line in lines if line.type == "ROW"]
        text = "".join(rows).translate(self.spelling)
        board = Board(board_of(text, rows[0].start_pos), text, rows[0].line - 1)
        headers = [
            _text(line) if line.type == "NUMBER" else _name(line, self.grammar)
            for line in lines
            if line.type != "ROW"
        ]
        return [*(header._replace(side=Side.ABOVE) for header in headers), board]

    def explain(self, stop: Stop) -> Fault:
        if not (line := stop.line) or not stop.found:
            if not re.match("Level [0-9]+\n|'.*'\n", stop.text):
                return Fault("not-pzl", _NOT_PZL, 0, _NOT_PZL_HINT)
            return Fault("no-board", "expected a board under this level's header", stop.at)
        if not _MEANT_AS_A_ROW.pattern(self.grammars).search(line):
            return Fault("not-pzl", _NOT_PZL, 0, _NOT_PZL_HINT)
        fault = self.stray_character(line, stop.at) or Fault("bad-row", EDGE_MESSAGE, stop.at)
        return DamagedRow.of(fault) if stop.at == 0 else fault


class CaptionTransformer(LevelTransformer):
    """A caption is the level's title, just as a name in quotes is."""

    grammar_name = "sokoban_captions"


class LevelNoteTransformer(Transformer):
    """A key becomes lower case, and a name loses its quotes.

    The title that wins is `Title:`, then a name, then a label, and then a line of text. One that
    loses is kept as the note `label`, unless it is only the level's own number.
    """

    grammar_name = "sok_notes"

    @rule("PROPERTY")
    def property(self, line: Token) -> Pieces:
        return [property_note(line, self.grammar.lead_of("PROPERTY", line))]

    @rule("NAME INDENTED_NAME")
    def name(self, line: Token) -> Pieces:
        return [_name(line, self.grammar)]

    @rule("TEXT NUMBER")
    def text(self, line: Token) -> Pieces:
        return [_text(line)]


class XsbTransformer(SquareReader, LevelNoteTransformer):
    """Packed rows are expanded, and each square gets its usual symbol.

    A board loses its common indent, and the floor at the ends of its rows. A label loses its `;`
    and any quotes, and is a named note if it starts with a well-known key such as `Author:`.
    """

    grammar_name = "xsb"
    parts = "WALL ANY_FLOOR GOAL ANY_BOX ANY_BOX_ON_GOAL ANY_PLAYER ANY_PLAYER_ON_GOAL ANY_SQUARE"

    @rule()
    def level(self, *parts: Pieces) -> Pieces:
        return [piece for part in parts for piece in part]

    @rule("LABEL")
    def label(self, line: Token) -> Pieces:
        text = without_marker(line, self.grammar.lead_of("LABEL", line))
        if known := known_note(text):
            return [Note(Kind.PROPERTY, known[1], known[0], text)]
        is_quoted = len(text) > 2 and text[0] == text[-1] == "'"
        return [Note(Kind.LABEL, text[1:-1] if is_quoted else text, raw=text) if text else RULE]

    @rule("ROW PACKED_ROWS FLOOR_ROW")
    def board(self, *lines: Token) -> Pieces:
        """The boards among these lines, with the rules around them as blanks."""
        is_stars = _STARS.pattern(self.grammars).fullmatch
        may_be_rules = [line.type == "FLOOR_ROW" or bool(is_stars(line)) for line in lines]
        if not any(may_be_rules):
            return self._board(lines)
        squares = [line.strip().translate(self.loose_spelling) for line in lines]
        parts = boards.cut_at_rules(squares, may_be_rules)
        return [
            p
            for part in parts
            for p in (self._board(lines[part.start : part.stop]) if part else [BLANK])
        ]

    def _board(self, lines: Sequence[Token]) -> Pieces:
        if not self.grammar.pattern("WALL").search("".join(lines)):  # such as "* * *"
            return [_text(line) for line in lines]
        at = lines[0].start_pos
        try:
            text = self._plain_rows(lines)
            text = boards.without_tabs(text, at) if "\t" in text else text
            _refuse_another_games_numbers(lines, text)
            return [Board(board_of(text, at), text, lines[0].line - 1)]
        except Fault as fault:
            return [fault]

    def _plain_rows(self, lines: Sequence[Token]) -> str:
        if all(line.type == "ROW" for line in lines):
            return "".join(lines).translate(self.spelling)
        numbered = map(_NUMBERED_ROW.pattern(self.grammars).match, lines)
        numbers = [int(match[1]) for match in numbered if match]
        if len(numbers) > 2 and numbers == list(range(numbers[0], numbers[0] + len(lines))):
            raise Fault(*_NUMBERED[:2], lines[0], _NUMBERED[3])
        plain: list[str] = []
        room = limits.PUZZLE_TEXT
        for line in lines:
            if line.type == "PACKED_ROWS":
                plain += (unpacked := self._unpacked(line, room))
                room -= sum(map(len, unpacked))
            else:
                plain.append(line[:-1].translate(self.spelling) if line.type == "ROW" else "")
            if len(plain) > limits.SIDE:
                raise Fault.too_wide("this board", line)
        return "\n".join(plain)

    def _unpacked(self, line: Token, room: int) -> list[str]:
        indent = line[: len(line) - len(line.lstrip())]
        text = unpack(line.strip(), line.start_pos + len(indent), self.grammars, room)
        if text.removesuffix("|").count("|") >= limits.SIDE:
            raise Fault.too_wide("this board", line)
        rows = [row.translate(self.spelling) for row in text.removesuffix("|").split("|")]
        if max(len(row.strip()) for row in rows) > limits.SIDE:
            raise Fault.too_wide("this board", line)
        if any(row and not (row[0] in "#*" and row[-1] in "#*") for row in map(str.strip, rows)):
            raise Fault("bad-row", EDGE_MESSAGE, line)
        # A tab indents the whole line; spaces before a bar-joined board are its first row's floor.
        tabs = indent[: indent.rfind("\t") + 1]
        return [indent + rows[0], *(tabs + row for row in rows[1:])]


class SokTransformer(Transformer):
    """Moves lose their white space, and their run lengths are expanded.

    A comment block becomes the note `comment`.
    """

    grammar_name, parts = "sok", "STEP"

    @rule("MOVES_TITLE MOVES POSITION")
    def moves(self, *lines: Token) -> Pieces:
        title = [_text(lines[0], lines[0].strip()[-1])] if lines[0].type == "MOVES_TITLE" else []
        raw = "".join(lines[len(title) :]).strip()
        moves = "".join(raw.split())
        try:
            if re.search("[0-9()]", moves):
                moves = unpack(moves, lines[len(title)].start_pos, self.grammars)
        except Fault as fault:
            if fault.code == "limit" or len(raw) > 20:
                raise
            return [*title, Note(Kind.TEXT, raw, raw=raw)]  # a short title, such as "L2"
        if unknown := moves.strip(MOVES):  # only an edited grammar lets such a one in
            raise ValueError(f"{character(unknown[0])} is none of the moves {MOVES}")
        return [*title, Note(Kind.MOVES, moves, raw=raw)]

    @rule("COMMENT_LINES")
    def comment_block(self, *lines: Token) -> Pieces:
        return [Note(Kind.PROPERTY, "".join(lines).strip("\n"))]

    @rule("REMARK")
    def remark(self, line: str = "") -> Pieces:
        return [Note(Kind.RULE, line.strip(": \t\n"))]


class DamageTransformer(Transformer):
    """Each rule becomes an error, which names the first stray character if there is one."""

    grammar_name = "sokoban_damage"

    @rule("DAMAGED_ROW")
    def damaged_row(self, row: Token) -> Fault:
        squares, at = row.strip(), len(row) - len(row.lstrip())
        if squares.startswith(">"):
            hint = "remove the > from the start of each line"
            return DamagedRow("mail-quoted", "this board is quoted as in an e-mail", at, hint)
        if _NUMBERED_ROW.pattern(self.grammars).match(row):
            return DamagedRow(*_NUMBERED)
        is_packed = "|" in squares or squares[0].isdigit()
        packing = _PACKING.text(self.grammars) if is_packed else ""
        if stray := XsbTransformer.of(self.grammars).stray_character(squares, at, packing):
            return DamagedRow.of(stray)
        starts_well = squares[0] in _EDGES.text(self.grammars)
        return DamagedRow("bad-row", EDGE_MESSAGE, at + (len(squares) - 1 if starts_well else 0))

    @rule("DAMAGED_MOVES")
    def damaged_moves(self, line: Token) -> Fault:
        title = line.find(":") + 1 if line[0] in "sSmM" and ":" in line else 0
        steps = SokTransformer.of(self.grammars).grammar.characters("STEP")
        rest = line[title:].lstrip(" " if title else "").lstrip(steps)
        return self.unexpected(rest[0], len(line) - len(rest), "a move")

    @rule("FOREIGN_ROWS")
    def foreign_board(self, rows: Token) -> Pieces:
        wall = rows.lstrip()[0]
        message = f"this board is drawn in another set of symbols, with {wall} for a wall"
        return [Fault("other-symbols", message, rows, SYMBOLS_HINT)]


ORDER = (XsbTransformer, SokTransformer, DamageTransformer, LevelNoteTransformer)


def without_marker(label: str, marker: str) -> str:
    """A marker may be drawn out, as in ";;; Easy"."""
    return label.strip().removeprefix(marker).lstrip(marker[-1:]).strip()


def _name(line: Token, grammar: Grammar) -> Note:
    """Its quotes are the shortest ends of it that would be a name by themselves."""
    text = line.strip()
    if line.type != "CAPTION":
        is_a_name = grammar.pattern(line.type).fullmatch
        sizes = range(1, _LONGEST_QUOTE + 1)
        size = next((n for n in sizes if is_a_name(f"{text[:n]}{text[-n:]}\n")), 1)
        text = text[size:-size]
    return Note(Kind.NAME, text, raw=line.strip(), line=line.line - 1, side=Side.ABOVE)


def _text(line: Token, ending: str = "") -> Note:
    text = line.strip().removesuffix(ending)
    return Note(Kind.TEXT, text, raw=text, line=line.line - 1)


def _refuse_another_games_numbers(lines: Sequence[Token], squares: str) -> None:
    """The digits among the walls of a board with no player are hardly run lengths."""
    packed = (line for line in lines if line.type == "PACKED_ROWS")
    counted = next((line for line in packed if re.search("[0-9]", line)), None)
    if counted and "@" not in squares and "+" not in squares:
        message = "these digits would be run lengths, but the board has no player"
        hint = "if this is Sokoban, give the board its player, or write its rows out"
        raise Fault("doubtful-run-lengths", message, counted, hint)
