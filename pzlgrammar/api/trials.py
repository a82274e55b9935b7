"""The evidence that detection goes by: each format's sign, and a short reading in that format."""

from collections.abc import Iterable
from functools import cached_property

from pzlgrammar import limits
from pzlgrammar.api.attempt import Attempt
from pzlgrammar.engine import Format, Options, Sign, Source, Window
from pzlgrammar.errors import ParseError

#: How much of a file the signs are looked for in, and how much behind a long preamble.
HEAD = 8192
_LONG_HEAD = limits.MIB // 4
#: A format of one puzzle a file reads it whole, so past this size it must show a sign.
_LONGEST_WITH_NO_SIGN = 1 << 16


class Trials:
    """Nothing is looked at or read until a rule asks for it, and nothing twice."""

    def __init__(self, source: Source, options: Options, formats: Iterable[Format]) -> None:
        self.source, self.options, self.formats = source, options, list(formats)
        self._signs: dict[Format, Sign] = {}
        self._attempts: dict[Format, Attempt] = {}

    @cached_property
    def head(self) -> str:
        return self._window.ahead(HEAD)

    def sign(self, format: Format) -> Sign:
        if format not in self._signs:
            self._signs[format] = format.sign(self.head, self.options.grammars)
        return self._signs[format]

    def shows_a_later_sign(self, format: Format) -> bool:
        return format.sign(self._window.ahead(_LONG_HEAD), self.options.grammars) >= Sign.CLEAR

    def showing(self, *signs: Sign) -> list[Attempt]:
        """A sample in each format that shows one of these signs."""
        formats = (format for format in self.formats if self.sign(format) in signs)
        return [self.of(format) for format in formats if self._is_worth_trying(format)]

    def of(self, format: Format) -> Attempt:
        if format not in self._attempts:
            is_named = format.name == self.options.game
            is_impatient = not is_named and self.sign(format) < Sign.CLEAR
            options = self.options._replace(is_impatient=is_impatient)
            self._attempts[format] = Attempt(format, self.source, options).sample()
        return self._attempts[format]

    def to_go_on_with(self, attempt: Attempt) -> Attempt:
        """A trial that has given up must start again."""
        return (
            Attempt(attempt.format, self.source, self.options) if attempt.has_given_up else attempt
        )

    @property
    def is_short(self) -> bool:
        return len(self.head) < HEAD

    def _is_worth_trying(self, format: Format) -> bool:
        if self.sign(format) or not format.single:
            return True
        return len(self._window.ahead(_LONGEST_WITH_NO_SIGN)) < _LONGEST_WITH_NO_SIGN

    @cached_property
    def _window(self) -> Window:
        window = Window(self.source, None, self.options)
        window.skip("\n")
        if not window.has_more():
            raise ParseError("the file holds no puzzle", code="empty", source=self.source.name)
        return window
