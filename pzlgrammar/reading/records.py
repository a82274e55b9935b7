"""The two ways to run a grammar over a file: whole, or a record at a time."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from pzlgrammar import limits
from pzlgrammar.parsing.faults import Fault, Stop, too_wide
from pzlgrammar.parsing.parser import Parser
from pzlgrammar.parsing.transformer import Transformer
from pzlgrammar.puzzles.base import Puzzle, placed
from pzlgrammar.reading.events import Event
from pzlgrammar.reading.window import Window

#: Explains a stop, and says where reading can go on.
Recovery = Callable[[Stop], tuple[Fault, int]]


def read_one(window: Window, kind: type[Transformer], *, rigid: bool = False) -> Iterator[Event]:
    """Read a file that is one puzzle. pzl loads a `rigid` format with no tolerance at all."""
    exact = window.keeps_trailing_space = rigid and window.strict
    while not window.ended:
        window.extend()
        if not window.ended and window.text.strip().count("\n") > limits.SIDE:
            raise window.locate(too_wide("this grid"))
    text = window.text
    if window.cut_short or not text or text.isspace():
        return
    if exact and (mark := window.source.editor_mark):
        mark.format = window.format
        raise mark
    if not exact:
        window.advance(len(text) - len(text.lstrip("\n")))
        text = text.rstrip("\n") + "\n"
    transformer = kind.of(window.grammars)
    parser = transformer.parser(window.strict)
    value = _overlong_line(kind, text, window.at, len(text)) or parser.parse(text, window.at)
    if type(value) is Stop:
        value = transformer.explain(value)
    if isinstance(value, Fault):
        raise window.locate(value)
    if window.trees is not None:
        _keep_tree(window, parser, text)
    yield placed(value, window.line)


def records(
    window: Window, kinds: Sequence[type[Transformer]], recover: Recovery | None = None
) -> Iterator[tuple[int, Any]]:
    """Give each record's line and its value, or its `ParseError`.

    The first grammar that can read a record does; the later ones are compiled only when needed.
    """
    first = kinds[0].of(window.grammars)
    first_parser = first.parser(window.strict)
    while window.at < window.settled or window.has_more():
        text, start, transformer, parser = window.text, window.at, first, first_parser
        value, end, reach = parser.parse_record(text, start)
        if type(value) is Stop and len(kinds) > 1:
            transformer = kinds[1].of(window.grammars)
            parser = transformer.parser(window.strict)
            value, end, reach = parser.parse_record(text, start)
        if reach > window.settled:
            window.extend()
            continue
        line = window.line
        if type(value) is Stop:
            value, end = recover(value) if recover else (transformer.explain(value), end + 1)
            if window.cut_short and end >= len(text):
                return
        if isinstance(value, Fault):
            end = text.find("\n", max(start, end - 1)) + 1 or len(text)
            is_endless = _is_limit(value) and text.count("\n", start, end) > limits.TOKENS // 2
            value = window.locate(value)
            if is_endless:
                raise value  # the rest of so long a record would only give more errors
        elif end == start:
            raise transformer.grammar.error("record can match nothing at all", "record")
        elif window.trees is not None:
            _keep_tree(window, parser, text)
        window.advance(end)
        yield line, value


def read_lines(window: Window, kind: type[Transformer]) -> Iterator[Event]:
    """Read a format whose every record is a puzzle or is blank."""
    reader = records(window, [kind])
    while window.has_more():
        end = window.text.index("\n", window.at) + 1
        if fault := _overlong_line(kind, window.text, window.at, end):
            yield window.locate(fault)
            window.advance(end)
            continue
        line, value = next(reader, (0, None))
        if value is not None:
            yield placed(value, line) if isinstance(value, Puzzle) else value
        elif not line:
            return


def _overlong_line(kind: type[Transformer], text: str, start: int, end: int) -> Fault | None:
    if end - start > kind.longest_line:
        for line in text[start:end].split("\n", limits.SIDE + 1)[: limits.SIDE + 1]:
            if len(line) > kind.longest_line:
                return too_wide(f"a line of {len(line):,} characters", start)
            start += len(line) + 1
    return None


def _is_limit(value: object) -> bool:
    return isinstance(value, Fault) and value.code == "limit"


def _keep_tree(window: Window, like: Parser, text: str) -> None:
    from pzlgrammar.parsing.trees import Positioner, tree_parser

    assert window.trees is not None
    parser, start = tree_parser(like.grammar, like.without), window.at
    whole = like.grammar.entry == "start"
    tree = parser.parse(text, start) if whole else parser.parse_record(text, start)[0]
    window.trees.append(Positioner(text, start, window.line, window.offset)(tree))
