"""Reads a file in a user's notation."""

from collections.abc import Generator, Iterator
from contextlib import suppress
from typing import Any

from lark import Tree

from pzlgrammar import limits
from pzlgrammar.engine import Event, Fault, Omission, Plan, Stop, Token, Window
from pzlgrammar.engine.parsing import parse
from pzlgrammar.errors import ParseError
from pzlgrammar.formats.notation.bounds import MANY_TOKENS, require_few_cells, require_within_limits
from pzlgrammar.formats.notation.comment_doubts import (
    require_harmless_comments,
    with_blank_comments,
)
from pzlgrammar.formats.notation.declaration import Declaration
from pzlgrammar.formats.notation.doubts import Doubts
from pzlgrammar.formats.notation.feeding import Feed, without_blank_end
from pzlgrammar.formats.notation.front import Front
from pzlgrammar.formats.notation.lookalikes import NotationLookalikes, may_have_lookalikes
from pzlgrammar.formats.notation.misplaced import loss
from pzlgrammar.formats.notation.recovery import Read, Recovery, is_sound
from pzlgrammar.formats.notation.splits import Splits
from pzlgrammar.formats.notation.trials import Trials, front_in
from pzlgrammar.formats.standard.games import plan_of
from pzlgrammar.formats.standard.parts import Misplaced, Part, cell_count
from pzlgrammar.formats.standard.sheets import Sheet

_LINES_BACK_FOR_A_TREE = 4


def read(declaration: Declaration, window: Window) -> Iterator[Event]:
    while window.has_more() and window.peek(0).isspace():
        window.next_line()
    if not window.has_more():
        return
    try:
        if window.trees is not None:
            _keep_tree(declaration, window)
        yield from _Reader(declaration, window).events()
    except Misplaced as error:
        raise loss(error, declaration.sources, declaration.game) from None
    except Fault as fault:
        raise window.error(fault.moved(-window.position)) from None


def _keep_tree(declaration: Declaration, window: Window) -> None:
    """The tree of the whole file, or else of the lines before its damage, if they make one."""
    text = end = without_blank_end(window.peek(limits.PUZZLE_TEXT))
    if len(text) > limits.PUZZLE_TEXT:
        raise Fault.too_long(window.position)
    for _ in range(_LINES_BACK_FOR_A_TREE):
        tree, stop = parse(declaration.grammar, end, 2 * limits.CELL_TOKENS)
        if isinstance(tree, Tree):
            window.keep_tree(declaration.game, text, tree)
            return
        end = end[: end.rfind("\n", 0, min(stop.at, len(end) - 1)) + 1]


class _OutOfStep(Exception):
    """The puzzle at the window's place seems to be the end of one and the start of the next."""


class _Reader:
    """A fault's place is a position in the file."""

    def __init__(self, declaration: Declaration, window: Window) -> None:
        self._declaration, self._window = declaration, window
        self._feed = Feed(declaration, window)
        self._lookalikes: NotationLookalikes | None = None
        self._front: Front | None = None
        self._recovery: Recovery | None = None
        self._splits: Splits | None = None
        self._follows_a_fault = False
        self._first_tokens: list[Token] = []
        #: The last puzzle that was given, until the next shows where its unit ends.
        self._last: tuple[Sheet, Plan] | None = None
        #: How many tokens have come since a puzzle ended.
        self._tokens = 0
        self._is_a_line_each = self._has_lost_a_puzzle = False
        self._puzzles = self._cells = 0
        self._has_dropped_words = False
        #: After so many tokens of one puzzle, its length is looked at.
        self._next_look = MANY_TOKENS

    def events(self) -> Iterator[Event]:
        while True:
            try:
                if (yield from self._turn()):
                    return
            except _OutOfStep:
                if not self._go_on(self._window.position, is_damaged=True):
                    return

    def _turn(self) -> Generator[Event, None, bool]:
        """Read some more tokens. Gives whether the file has ended."""
        yield from self._step()
        feed = self._feed
        if feed.tree is not None:
            yield from self._end(feed.tree)
            return True
        if stop := feed.stop:
            yield from self._damage(stop)
            # The line of the stop is sound itself if the puzzle above it was cut short.
            # Where this parser began at that line, a new one would only stop there again.
            line_start = feed.origin + stop.line_start
            is_damaged = stop.at > stop.line_start or line_start <= feed.start
            return not self._go_on(line_start, is_damaged=is_damaged)
        # Damage in the next line may yet cast doubt on the last puzzle.
        yield from self._harvested(but_the_last=True)
        yield from self._without_lark()
        return False

    def _step(self) -> Iterator[Event]:
        feed, harvest = self._feed, self._feed.harvest
        reached, puzzles = feed.reached, len(harvest.puzzles)
        try:
            tokens = feed.step()
        except Fault:  # it ends the reading, but the puzzles above it are sound
            yield from self._harvested()
            raise
        if not self._front and self._declaration.meanings.has_puzzles:
            self._first_tokens += tokens
        if not self._has_dropped_words and self._drops_words(tokens, reached):
            self._has_dropped_words = True
            yield Omission("text that the notation drops")
        self._tokens = 0 if len(harvest.puzzles) > puzzles else self._tokens + len(tokens)
        start = (
            getattr(harvest.puzzles[-1][0].meta, "end_pos", reached)
            if harvest.puzzles
            else feed.start
        )
        try:
            require_within_limits(self._declaration, feed, start, self._tokens)
            if self._tokens < MANY_TOKENS:
                self._next_look = MANY_TOKENS
            elif self._tokens >= self._next_look and tokens:
                self._next_look *= 2
                require_few_cells(self._declaration, feed, self._window, tokens)
        except Fault:
            yield from self._harvested()
            raise

    def _drops_words(self, tokens: list[Token], start: int) -> bool:
        if not (droppers := self._declaration.grammar.droppers):
            return False
        feed = self._feed
        ends = [start, *(token.end_pos for token in tokens)]
        last = ends[-1] if feed.tree is None else feed.origin + len(feed.text)
        ignored = map(feed.between, ends, [*(token.start_pos for token in tokens), last])
        dropped = (token for token in tokens if token.type in droppers)
        return any(map(str.isalnum, "".join([*ignored, *dropped])))

    def _harvested(self, *, but_the_last: bool = False) -> Iterator[Event]:
        harvest = self._feed.harvest
        if not self._front and harvest.puzzles:
            yield from self._begin(
                getattr(harvest.puzzles[0][0].meta, "start_pos", self._feed.start)
            )
        if self._front:
            while harvest.outside:
                self._front.require_nothing_in(self._parts_of(harvest.outside.pop(0)))
        for tree in harvest.take_puzzles(but_the_last=but_the_last):
            yield from self._puzzle(tree)

    def _begin(self, position: int) -> Iterator[Event]:
        self._front = Front(self._declaration, self._feed, self._first_tokens, position)
        self._recovery, self._first_tokens = Recovery(self._declaration, self._front), []
        self._splits = Splits(self._declaration, self._front.trials)
        is_quick = self._window.trees is None and not self._front.count
        if is_quick and may_have_lookalikes(self._declaration):
            self._lookalikes = NotationLookalikes(self._declaration, self._front.text)
        return self._front.headings()

    def _end(self, tree: Tree[Any]) -> Iterator[Event]:
        yield from self._harvested()
        if not self._front:
            whole = Tree("puzzle", [tree])
            whole.meta.empty, whole.meta.start_pos = False, self._feed.start
            whole.meta.end_pos = self._feed.reached
            parts = Tree("start", [tree])
            if self._declaration.meanings.has_puzzles and not cell_count(self._parts_of(parts)):
                return
            yield from self._puzzle(whole)
        elif not self._has_lost_a_puzzle:
            self._front.require_nothing_in(self._parts_of(Tree("start", [tree])))
            try:
                self._front.require_count(self._puzzles, self._cells)
            except Fault as fault:
                raise self._window.error(Fault(fault.code, fault.message), 1) from None

    def _puzzle(self, tree: Tree[Any]) -> Iterator[Event]:
        self._go_to_a_puzzle(getattr(tree.meta, "start_pos", 0))
        self._puzzles += 1
        follows_a_fault, self._follows_a_fault = self._follows_a_fault, False
        try:
            part, sheet = self._part_and_sheet(tree)
            plan = self._plan_with_sound_comments(part, sheet)
            if follows_a_fault:
                self._require_no_remains(plan)
        except Fault as fault:
            yield self._error(fault)
            if follows_a_fault and self._may_be_shifted():
                raise _OutOfStep from None
            return
        self._last = sheet, plan
        self._cells += cell_count(part.value)
        self._is_a_line_each = "\n" not in self._feed.between(part.start, part.end - 1)
        yield from plan.events(0, line=self._window.line)

    def _plan_with_sound_comments(self, part: Part, sheet: Sheet) -> Plan:
        """A comment that has changed the puzzle is blamed, and not the wrong size that follows."""
        trials = self._front.trials if self._front else None
        require_harmless_comments(self._declaration, self._feed, trials, part, sheet)
        try:
            plan = self._plan(part, sheet)
        except Fault as fault:
            if self._splits and fault.code in ("bad-size", "row-count"):
                self._splits.require_none(part, sheet, self._feed)
            raise
        if self._splits and self._recovery and not self._recovery.shows_its_size(sheet):
            self._splits.require_none(part, sheet, self._feed)
        return plan

    def _require_no_remains(self, plan: Plan) -> None:
        """The puzzle after a damaged one may be made of what is left of that."""
        position = self._window.position
        if self._recovery and self._recovery.is_a_stray_solution(plan):
            message = "this full grid seems to be the solution of the damaged puzzle above it"
            raise Fault("lone-solution", message, position)
        if self._may_be_shifted() and not is_sound(plan):
            message = "after the damaged puzzle above it, this one's rows seem to be shifted"
            raise Fault("row-count", message, position)

    def _may_be_shifted(self) -> bool:
        """This is about the puzzle at the window's place."""
        line, above = self._window.peek(0), self._line_above(self._window.position)
        return self._recovery is not None and self._recovery.may_be_shifted(line, above)

    def _part_and_sheet(self, tree: Tree[Any]) -> tuple[Part, Sheet]:
        if self._declaration.meanings.has_puzzles:
            (part,) = self._parts_of(tree)
        else:
            parts = self._parts_of(Tree("start", tree.children))
            part = Part("puzzle", parts, tree.meta.start_pos, tree.meta.end_pos)
        sizes = (
            [size._replace(start=part.start) for size in self._front.sizes] if self._front else []
        )
        return part, Sheet(sizes + part.value, part.start)

    def _plan(self, part: Part, sheet: Sheet) -> Plan:
        meanings = self._declaration.meanings
        doubts = Doubts(self._declaration, sheet, with_blank_comments(self._feed, part))
        try:
            plan = plan_of(sheet, self._declaration.game, is_a_list=meanings.has_positions)
        except Fault as fault:
            raise doubts.cause_of(fault) from None
        doubts.require_none()
        return plan

    def _go_to_a_puzzle(self, position: int) -> None:
        feed, last = self._feed, self._last
        if self._lookalikes and last and feed.origin <= last[0].start < position:
            start, end = last[0].start - feed.origin, position - feed.origin
            self._lookalikes.learn(feed.text, start, end, *last)
        self._last = None
        self._go_to(position)

    def _without_lark(self) -> Iterator[Event]:
        """The puzzles from the one that is held back on, while they look like earlier ones."""
        held = self._feed.harvest.puzzles
        if not (self._lookalikes and self._front and self._last and held) or held[0][0].meta.empty:
            return
        self._go_to_a_puzzle(start := held[0][0].meta.start_pos)
        yield from self._lookalikes.events(self._window)
        if self._window.position > start:
            self._start_again(self._front.trials)

    def _start_again(self, trials: Trials) -> None:
        """Go on from the window's place with a new parser."""
        self._feed = Feed(self._declaration, self._window, trials.front)
        self._tokens, self._last = 0, None

    def _damage(self, stop: Stop) -> Iterator[Event]:
        feed, harvest = self._feed, self._feed.harvest
        fault = self._declaration.explain(stop).moved(feed.origin)
        line_start = feed.origin + stop.line_start
        if feed.reached <= line_start and self._declaration.meanings.has_puzzles:
            feed.end_the_puzzle()
        yield from self._harvested(but_the_last=True)
        for tree in harvest.take_puzzles():
            if self._is_whole(tree, stop):
                yield from self._puzzle(tree)
        if self._window.failure and not stop.found:
            raise self._window.failure
        if not self._front and self._declaration.meanings.has_puzzles:
            tokens = [token for token in self._first_tokens if token.start_pos < fault.at]
            if (size := front_in(self._declaration, tokens)) is not None:
                yield from self._begin(tokens[size - 1].end_pos if size else feed.start)
        if not self._front or not stop.found:
            raise fault
        yield self._error(fault)

    def _is_whole(self, tree: Tree[Any], stop: Stop) -> bool:
        """Whether the last puzzle before a stop cannot have lost rows to it."""
        assert self._recovery is not None
        feed, line_start = self._feed, self._feed.origin + stop.line_start
        if tree.meta.empty or tree.meta.end_pos > line_start:
            return True
        # Where a blank line stops the parser, the line after it shows whose rows follow.
        start = len(stop.text) - len(stop.text[stop.line_start :].lstrip("\n"))
        read = None
        with suppress(Fault):
            part, sheet = self._part_and_sheet(tree)
            read = Read(part, sheet, self._plan(part, sheet))
        return self._recovery.is_whole(
            feed.between(tree.meta.start_pos, tree.meta.end_pos),
            feed.between(tree.meta.end_pos, feed.origin + start),
            stop.text[start : stop.text.find("\n", start)],
            read,
            has_begun=feed.reached > line_start,
        )

    def _go_on(self, line_start: int, *, is_damaged: bool) -> bool:
        """Start a new parser at the next line from this one on that starts a puzzle."""
        assert self._recovery is not None
        self._go_to(line_start)
        trials = self._recovery.skip_to_a_puzzle(
            self._window,
            self._line_above(line_start),
            is_damaged=is_damaged,
            is_a_line_each=self._is_a_line_each,
        )
        if trials:
            self._start_again(trials)
        return trials is not None

    def _line_above(self, line_start: int) -> str:
        return self._feed.between(self._feed.origin, line_start)[:-1].rpartition("\n")[2] + "\n"

    def _parts_of(self, tree: Tree[Any]) -> list[Part]:
        return self._declaration.parts_of(tree, self._feed.text, self._feed.origin)

    def _go_to(self, position: int) -> None:
        self._window.advance(max(0, position - self._window.position))

    def _error(self, fault: Fault) -> ParseError:
        self._has_lost_a_puzzle = self._follows_a_fault = True
        return self._window.error(fault.moved(-self._window.position))
