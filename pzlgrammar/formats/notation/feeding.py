"""Feeds one parser a whole file, though only a slice of its text is at hand at any time."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from lark import TextSlice, Tree, UnexpectedInput

from pzlgrammar import limits
from pzlgrammar.engine import Fault, Stop, Token, Window, internals
from pzlgrammar.engine.parsing import END
from pzlgrammar.engine.records import MARGIN
from pzlgrammar.formats.notation.declaration import ANY_PUZZLE, Declaration
from pzlgrammar.formats.notation.harvest import Harvest
from pzlgrammar.formats.notation.ignored_comments import IgnoredComments

SLICE = 1 << 16
STEP = 1 << 10  # tokens
_LOOKED_BACK_AT = 256


class Parser:
    """Lark's parser with its harvest, after the tokens that stand before the first puzzle."""

    def __init__(self, declaration: Declaration, front: Sequence[Token], text: str = "") -> None:
        self.lark: Any = declaration.streaming.lark.parse_interactive(text, "start")
        self.harvest = Harvest()
        with self.harvest.gathering():
            for token in front:
                self.lark.feed_token(token)

    def end_the_puzzle(self) -> None:
        """Lark ends a puzzle only when it sees what follows, so pretend that something does."""
        accepted = self.lark.accepts()
        with self.harvest.gathering():
            if name := next((name for name in (ANY_PUZZLE, END) if name in accepted), None):
                self.lark.feed_token(Token(name, ""))


class Feed(Parser):
    """It goes on from the window's place. All its places are positions in the file."""

    def __init__(
        self, declaration: Declaration, window: Window, front: Sequence[Token] = ()
    ) -> None:
        super().__init__(declaration, front)
        self._declaration, self._window = declaration, window
        self._margin = limits.PUZZLE_TEXT if declaration.looks_far_ahead else MARGIN
        #: The slice, which starts at the position `origin`, before the window's place.
        self.text = ""
        self.origin = self.start = window.position
        #: The end of the last token that the parser has taken.
        self.reached = window.position
        #: Where the text broke off, or else the tree of what was not harvested, once it is known.
        self.stop: Stop | None = None
        self.tree: Tree[Token] | None = None
        self.comments = IgnoredComments(declaration, self.lark)
        self._tokens = self._all_tokens()

    def step(self) -> list[Token]:
        """Feed some more tokens, and give them."""
        with self.harvest.gathering():
            return list(islice(self._tokens, STEP))

    def between(self, start: int, end: int) -> str:
        return self.text[start - self.origin : end - self.origin]

    def _all_tokens(self) -> Iterator[Token]:
        size = SLICE
        while not (self.stop or self.tree):
            before, pending = self.reached, self.reached - self._window.position
            if size > 4 * limits.PUZZLE_TEXT:
                raise Fault.too_long(self.reached)
            is_last = self._take_slice(
                pending + max(size, pending // 2, self._margin) + self._margin
            )
            yield from self._tokens_of_slice(is_last)
            size = SLICE if self.reached > before else 4 * size

    def _take_slice(self, size: int) -> bool:
        """Gives whether it is the last."""
        window = self._window
        behind = self.between(max(self.origin, window.position - _LOOKED_BACK_AT), window.position)
        ahead = window.peek(size)
        self.text, self.origin = behind + without_blank_end(ahead), window.position - len(behind)
        rest = TextSlice(self.text, self.reached - self.origin, len(self.text))
        internals.go_on_with(self.lark, self._declaration.streaming.lark, rest)
        return window.is_the_rest(ahead)

    def _tokens_of_slice(self, is_last: bool) -> Iterator[Token]:
        """Near the end of a slice a token may be cut short, so it waits for the next slice."""
        origin, token = self.origin, None
        safe = len(self.text) - (0 if is_last else self._margin)
        try:
            for token in internals.tokens_fed(self.lark):
                if token.end_pos > safe:
                    return
                token.start_pos += origin
                if token.start_pos > self.reached:
                    self._record_comments(token.start_pos)
                token.end_pos += origin
                self.reached = token.end_pos
                yield token
        except UnexpectedInput as error:
            is_refused = token is not None and getattr(error, "token", None) is token
            at = (error.pos_in_stream or 0) - (origin if is_refused else 0)
            self.reached = min(self.reached, origin + at)
            if at <= safe:
                self._record_comments(origin + at)
                self.stop = Stop(self.text, at, self.lark)
            return
        if is_last:
            self._record_comments(origin + len(self.text))
        if is_last and END in self.lark.accepts() and not self._window.failure:
            self.tree = internals.finish(self.lark)
        elif is_last:
            self.stop = Stop(self.text, len(self.text), self.lark)

    def _record_comments(self, end: int) -> None:
        """From the last token up to this place."""
        self.comments.record(self.text, self.origin, self.reached - self.origin, end - self.origin)


def without_blank_end(text: str) -> str:
    return text[: text.find("\n", len(text.rstrip())) + 1]
