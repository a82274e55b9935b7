"""The two ways to run a format's grammars over a file: whole, or a record at a time.

Either way, a text belongs to the first grammar in the format's order that accepts it.
"""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from lark import Token, Tree

from pzlgrammar import limits
from pzlgrammar.engine.events import Event, Omission
from pzlgrammar.engine.faults import Fault
from pzlgrammar.engine.grammars import Grammars
from pzlgrammar.engine.index import may_open
from pzlgrammar.engine.parsing import Stop, parse
from pzlgrammar.engine.transformer import Plan, Transformer
from pzlgrammar.engine.window import Window

Order = Sequence[type[Transformer]]

# A terminal may span lines, so a record counts only if this much text follows it.
MARGIN = 8192
# From this size on, a grid's rows are counted before they are parsed.
_LARGE = 1 << 16


class Record(NamedTuple):
    #: Its meaning, or a `Fault`, or a `Stop` if no grammar accepts it.
    value: Any
    size: int
    #: The file from the record's start to some way past its end.
    text: str
    #: Of the grammars that were tried and broke off, the one that got furthest.
    rival: Stop | None
    transformer: Transformer
    tree: Tree[Token] | None


class _Trial(NamedTuple):
    transformer: Transformer
    tree: Tree[Token] | None
    stop: Stop


def next_record(window: Window) -> Record:
    """Read the record at the window's place. The caller moves on."""
    size = 2 * MARGIN
    while True:
        text = window.peek(size)
        try:
            trials = _trials(window.order, window.grammars, text)
        except Fault as fault:  # the rest of so long a record would only give more errors
            raise window.error(fault) from None
        reach = max([trial.stop.at for trial in trials])
        if reach + MARGIN <= len(text) or window.is_the_rest(text):
            break
        if reach > limits.PUZZLE_TEXT:
            raise window.error(Fault.too_long())
        size = min(4 * len(text), limits.PUZZLE_TEXT + 2 * MARGIN)
    failed = [t.stop for t in trials if t.tree is None and not t.transformer.is_last_resort]
    rival = max(failed, key=lambda stop: stop.at) if failed else None
    transformer, tree, stop = trials[-1]
    if tree is not None:
        value = _value(window, transformer, tree, stop)
        return Record(value, stop.line_start, text, rival, transformer, tree)
    if window.failure and reach == len(text):
        raise window.failure
    stop = rival or stop._replace(at=0)
    return Record(stop, text.find("\n", stop.at) + 1 or len(text), text, rival, transformer, None)


def value_of_text(order: Order, grammars: Grammars, text: str, *, whole: bool = True) -> Any:
    """What these lines, or else the first of them, mean if they are one record. Otherwise None."""
    try:
        transformer, tree, stop = _trials(order, grammars, text)[-1]
    except Fault:
        return None
    return None if tree is None or (whole and stop.found) else transformer.value_of(tree)


def read(window: Window) -> Iterator[Event]:
    """Read a format whose transformer gives a `Plan` for each puzzle."""
    return _read_one(window) if window.order[0].start_rule == "start" else _read_lines(window)


def _read_lines(window: Window) -> Iterator[Event]:
    """Read a format whose every record is a line with a puzzle, or is blank."""
    transformer = window.order[-1].of(window.grammars)
    while window.has_more():
        line = window.peek(0)
        if fault := _overlong_line(transformer, line):
            value, size = fault, len(line)
        else:
            value, size, *_ = next_record(window)
        if value is not None:
            yield from _events(window, transformer, value)
        window.advance(size)


def _read_one(window: Window) -> Iterator[Event]:
    """Read a file that is one puzzle."""
    if not window.exact:
        window.skip("\n")
    head = window.peek(limits.LINE)
    if len(head) > _LARGE and head.strip().count("\n") > window.order[0].most_lines:
        raise window.error(Fault.too_wide("this grid"))
    if not (text := window.rest()).strip():
        return
    text = text if window.exact else text.rstrip("\n") + "\n"
    stops: list[tuple[Transformer, Stop]] = []
    for kind in window.order:
        transformer = kind.of(window.grammars)
        try:
            if fault := _overlong_line(transformer, text):
                raise fault
            tree, stop = parse(transformer.grammar, text, kind.most_tokens, whole=True)
        except Fault as fault:
            raise window.error(fault) from None
        if tree is not None:
            if isinstance(value := _value(window, transformer, tree, stop), Plan):
                value = transformer.doubt(value, text) or value
            yield from _events(window, transformer, value)
            return
        stops.append((transformer, stop))
    # The error is that of the grammar that got furthest, and of equals the last.
    yield from _events(window, *max(reversed(stops), key=lambda pair: pair[1].at))


def _trials(order: Order, grammars: Grammars, text: str) -> list[_Trial]:
    """Try the grammars until one accepts the text's first lines."""
    trials = []
    for kind in order:
        if kind is order[-1] or may_open(kind, grammars, text):
            transformer = kind.of(grammars)
            trials.append(_Trial(transformer, *parse(transformer.grammar, text, kind.most_tokens)))
            if trials[-1].tree is not None:
                break
    return trials


def _value(window: Window, transformer: Transformer, tree: Tree[Token], stop: Stop) -> Any:
    value = transformer.value_of(tree)
    window.keep_tree(transformer.grammar_name, stop.text[: stop.line_start], tree)
    return value


def _events(window: Window, transformer: Transformer, value: Any) -> list[Event]:
    if isinstance(value, Stop):
        value = transformer.explain(value)
    if isinstance(value, Fault):
        return [window.error(value)]
    events: list[Event] = [window.warning(value.warning)] if value.warning else []
    if value.omission:
        events.append(Omission(value.omission))
    return [*events, *value.events(window.position, line=window.line)]


def _overlong_line(transformer: Transformer, text: str) -> Fault | None:
    if len(text) > transformer.longest_line:
        start = 0
        for line in text.split("\n", limits.SIDE + 1)[: limits.SIDE + 1]:
            if len(line) > transformer.longest_line:
                return Fault.too_wide(f"a line of {len(line):,} characters", start)
            start += len(line) + 1
    return None
