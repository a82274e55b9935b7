"""Writes puzzles in a notation, a few at a time, and reads each lot back before it gives it."""

from collections.abc import Iterator, Sequence
from itertools import islice, product
from typing import NamedTuple

from pzlgrammar.engine import Export, Heading
from pzlgrammar.engine.patterns import shortest_match
from pzlgrammar.errors import WriteError
from pzlgrammar.formats.notation.declaration import Declaration
from pzlgrammar.formats.notation.writing.checking import ReadBack
from pzlgrammar.formats.notation.writing.deriving import PLACEHOLDER
from pzlgrammar.formats.notation.writing.spelling import Speller, Spelt
from pzlgrammar.formats.notation.writing.things import Fact, Manner, grid_of
from pzlgrammar.formats.standard import names
from pzlgrammar.puzzles import Puzzle, Sokoban

_LOT = 32
_MOST_CELLS_OF_A_LOT = 50_000
_MOST_PARTINGS = 8


class _Written(NamedTuple):
    puzzle: Puzzle
    spelt: Spelt


def write(declaration: Declaration, export: Export) -> Iterator[str]:
    try:
        yield from _Writer(declaration, export).pieces()
    except RecursionError:
        message = "its rules nest too deeply; write a list as `item+`"
        raise WriteError(f"{export.format.name} cannot write this: {message}") from None


class _Writer:
    def __init__(self, declaration: Declaration, export: Export) -> None:
        self._export, self._speller = export, Speller(declaration)
        self._checker = ReadBack(declaration, export.format)
        self._manners = [
            Manner(),
            Manner(has_zeros=True) if declaration.game == "kakuro" else Manner(has_letters=True),
        ]
        #: What may end a puzzle that would otherwise run on into the next, such as a blank line.
        self._partings = _partings(declaration)
        #: The last puzzle that was given, and its number.
        self._last: list[_Written] = []
        self._given = 0

    def pieces(self) -> Iterator[str]:
        export, heading = self._export, Heading(self._export.title, self._export.metadata)
        lot = list(export.puzzles if self._speller.states_a_count else islice(export.puzzles, _LOT))
        try:
            self._frame = self._speller.frame(heading, lot[0], len(lot))
        except WriteError as error:
            raise WriteError(f"{export.format.name} cannot write this: {error}") from None
        self._front, *self._separators, self._back = self._frame.phrase.text.split(PLACEHOLDER)
        lost = {fact.name for fact in self._frame.left_out}
        keys = [key for key in heading.metadata if names.NOTE + key not in lost]
        export.keep_heading(title="title" not in lost, keys=keys)
        while lot:
            yield self._checked(lot)
            lot = list(islice(export.puzzles, _size_after(lot)))
        yield self._ending()

    def _checked(self, lot: list[Puzzle]) -> str:
        """The text of some more puzzles, in the first manner in which they are read back."""
        complaint, spelt = None, dict[Manner, list[_Written]]()
        partings = self._partings if self._export.several else self._partings[:1]
        for parting, manner in product(partings, self._manners):
            if manner not in spelt:
                spelt[manner] = [
                    self._written(p, self._given + n, manner) for n, p in enumerate(lot, 1)
                ]
            written = self._last + spelt[manner]
            first, *others = self._texts(written, parting)
            whole = self._front + first + "".join(others) + self._ending(written)
            expected = [(each.puzzle, each.spelt.written) for each in written]
            if not (flaw := self._checker.flaw_in(whole, expected, self._frame.written)):
                break
            complaint = complaint or flaw
        else:
            assert complaint is not None
            raise self._refusal(self._given - len(self._last) + complaint.at + 1, complaint.reason)
        self._manners.sort(key=lambda other: other != manner)
        self._partings.sort(key=lambda other: other != parting)
        for each in spelt[manner]:
            _note_losses(each.puzzle, each.spelt.left_out, self._export)
        start = "" if self._last else self._front + first
        self._last, self._given = written[-1:], self._given + len(lot)
        return start + "".join(others)

    def _written(self, puzzle: Puzzle, number: int, manner: Manner) -> _Written:
        try:
            return _Written(puzzle, self._speller.puzzle(puzzle, number, manner))
        except WriteError as error:
            raise self._refusal(number, str(error)) from None

    def _texts(self, written: Sequence[_Written], parting: str) -> Iterator[str]:
        """Each puzzle's text, after what stands between it and the one before."""
        joiner, before = self._speller.joiner, ""
        for index, (_, spelt) in enumerate(written):
            text, gap = spelt.phrase.text, ""
            if index:
                gap = parting + self._separators[-1 if self._last or index > 1 else 0]
                if not (before + gap).endswith("\n") and joiner.ignores_line_ends:
                    gap += "\n"
                elif not (before + gap)[-1:].isspace() and joiner.ignores_spaces and not gap:
                    gap = " "
            elif self._front[-1:].isalnum() and text[:1].isalnum() and joiner.ignores_spaces:
                gap = " "
            yield gap + text
            before = text[-1:]

    def _ending(self, written: Sequence[_Written] = ()) -> str:
        """A reader sees a line feed at the end of every file."""
        last = (written or self._last)[-1].spelt.phrase.text
        return self._back if (last + self._back).endswith("\n") else self._back + "\n"

    def _refusal(self, number: int, reason: str) -> WriteError:
        which = f"puzzle {number}" if self._export.several else "this puzzle"
        return WriteError(f"{self._export.format.name} cannot write {which}: {reason}")


def _size_after(lot: list[Puzzle]) -> int:
    """Reading back gets quicker after the first few puzzles of a text, so the lots grow."""
    rows = grid_of(lot[-1])
    return max(_LOT, min(4 * len(lot), _MOST_CELLS_OF_A_LOT // (len(rows) * len(rows[0]))))


def _partings(declaration: Declaration) -> list[str]:
    grammar, rules = declaration.grammar, declaration.rules
    around = [c for c in rules.all if c.name == "puzzle" or c.name in declaration.meanings.outer]
    terminals = [
        symbol
        for choice in [*around, *rules.below(around, declaration.meanings.names)]
        if choice.name == "puzzle" or choice.name not in declaration.meanings.names
        for symbol in choice.symbols
        if symbol.name in grammar.terminals and symbol.name not in grammar.droppers
    ]
    texts = [shortest_match(grammar.regex(symbol.name)) for symbol in terminals]
    lines = [text + "\n" for text in texts if "\n" not in text]
    return list(dict.fromkeys(["", "\n", *texts, *lines]))[:_MOST_PARTINGS]


def _note_losses(puzzle: Puzzle, left_out: list[Fact], export: Export) -> None:
    lost = {fact.name for fact in left_out}
    kept = ["title"] if "title" not in lost else []
    if "solution" not in lost and puzzle.kind in ("sudoku", "sokoban", "kakuro"):
        kept += ["solution", "solutions"]
    export.keep(
        puzzle, *kept, keys=[key for key in puzzle.metadata if names.NOTE + key not in lost]
    )
    if "title" in kept and puzzle.title:
        export.on_one_line(puzzle.title)
    if isinstance(puzzle, Sokoban) and "solutions" in kept:
        if any(solution.title or solution.metadata for solution in puzzle.solutions):
            export.leave_out("the titles and notes of solutions")
    for name in sorted(lost & {"rack", "score"}):
        export.leave_out(f"the {name}s")
