"""XML from the standard library's expat, a few elements at a time. No entity is ever expanded."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, NoReturn
from xml.parsers import expat

from pzlgrammar import limits
from pzlgrammar.engine import Event, Fault, Grammars, Heading, Omission, Sign, Window
from pzlgrammar.engine.format import SignTest
from pzlgrammar.engine.source import is_encoding
from pzlgrammar.errors import ParseError

_FEED = 1 << 14
_ENTITY = re.compile(r"&(?!#|(?:lt|gt|amp|quot|apos);)\w+;")
_IS_BOILERPLATE = re.compile("version$|xmlns|xsi:").match
_ESCAPES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})
_ATTRIBUTE_ESCAPES = _ESCAPES | str.maketrans({'"': "&quot;", "\n": "&#10;", "\t": "&#9;"})
DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'
ERRORS = {"bad-xml": "The text is not XML, or has the wrong elements."}


def sign(root: str) -> SignTest:
    pattern = rf"(?s)\s*+(?=<).*?<(?:!DOCTYPE +)?{root}"
    return lambda head, grammars: Sign.DECISIVE if re.match(pattern, head) else Sign.NONE


def declared_encoding(head: bytes) -> str | None:
    """What the file's declaration names, unless that is a UTF, which shows by itself."""
    names: list[str | None] = [None]
    parser = expat.ParserCreate()
    parser.XmlDeclHandler = lambda version, name, standalone: names.append(name)
    with suppress(expat.ExpatError, LookupError, ValueError):
        parser.Parse(head.lstrip() if head.lstrip().startswith(b"<?xml") else b"")
    name = names[-1]
    is_other = name and "utf" not in name.lower() and is_encoding(name) and "<".encode(name) == b"<"
    return name if is_other else None


class Element:
    def __init__(self, name: str, attributes: dict[str, str], line: int, column: int) -> None:
        self.name = name
        self.attributes = attributes
        self.line = line
        self.column = column
        self.children: list[Element] = []
        self.pieces: list[str] = []
        self.is_stray = False

    @property
    def text(self) -> str:
        return "".join(self.pieces)

    @property
    def holds_data(self) -> bool:
        """Whether it is more than a note. Stray text may be an element that has lost its "<"."""
        is_markup = self.is_stray and re.search("[=>]", self.text)
        return bool(
            self.children or is_markup or self.attributes.keys() - {"xml:lang", "xml:space"}
        )


class Document:
    """Gives the elements inside the containers, each when it ends, and a container as it starts."""

    def __init__(self, window: Window, roots: Sequence[str], containers: Collection[str]) -> None:
        self._window, self._roots, self._containers = window, roots, {*roots, *containers}
        self._open: list[Element] = []
        self._ready: list[Element] = []
        self._stray: Element | None = None
        self._unclaimed = self._elements = 0  # what has been read since an element was given
        self._first_line = 1
        self._has_entity = False
        self._omission: Omission | None = None
        self._parser = parser = expat.ParserCreate()
        parser.StartElementHandler = self._start
        parser.EndElementHandler = self._end
        parser.CharacterDataHandler = self._characters
        parser.CommentHandler = parser.ProcessingInstructionHandler = self._comment
        parser.EntityDeclHandler = parser.SkippedEntityHandler = _refuse_entity

    @property
    def grammars(self) -> Grammars:
        return self._window.grammars

    def __iter__(self) -> Iterator[Element]:
        window = self._window
        window.skip(" \t\n")
        if not window.has_more():
            return
        self._first_line = window.line  # expat refuses blank lines before the declaration
        is_final = False
        while not is_final:
            # expat reads an unfinished piece again at every feed, so a long one gets larger feeds.
            is_final = not window.has_more()
            text = window.ahead(_FEED + self._unclaimed // 2)
            error = self._feed(text, is_final)
            yield from self._ready
            self._ready.clear()
            if error:
                raise error
            window.advance(len(text))

    def omissions(self) -> Iterator[Event]:
        """Ask this once all of it is read."""
        if self._omission:
            yield self._omission

    def error(self, fault: Fault, element: Element) -> ParseError:
        return self._error_at(fault, element.line, element.column)

    def misplaced(self, element: Element, wanted: str) -> ParseError:
        found = "text" if element.is_stray else f"<{element.name[:40]}>"
        return self.error(Fault("bad-xml", f"found {found} where a <{wanted}> should be"), element)

    def hiding_data(self, element: Element, wanted: str) -> ParseError:
        found = "this text" if element.is_stray else f"the text in <{element.name[:40]}>"
        message = f"{found} looks like puzzle data, which belongs in a <{wanted}>"
        return self.error(Fault("hidden-data", message), element)

    def _error_at(self, fault: Fault, line: int, column: int) -> ParseError:
        fault.at = column - 1
        return self._window.error(fault, line)

    def _feed(self, text: str, is_final: bool) -> ParseError | None:
        self._has_entity = "&" in text and bool(_ENTITY.search(text))
        try:
            self._parser.Parse(re.sub("[\ud800-\udfff]", "\ufffd", text), is_final)
            self._unclaimed += len(text)
            if self._unclaimed > limits.PUZZLE_TEXT + limits.MIB:
                raise Fault.too_long()
        except expat.ExpatError as error:
            fault = Fault("bad-xml", f"this is not valid XML: {expat.ErrorString(error.code)}")
            return self._error_at(fault, error.lineno + self._first_line - 1, error.offset + 1)
        except Fault as fault:
            return self._error_at(fault, *self._place())
        return None

    def _place(self) -> tuple[int, int]:
        parser = self._parser
        return parser.CurrentLineNumber + self._first_line - 1, parser.CurrentColumnNumber + 1

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        if not self._open and name not in self._roots:
            raise Fault(
                "bad-xml", f"the outer element is <{name[:40]}>, expected <{self._roots[0]}>"
            )
        if len(self._open) >= limits.NESTING:
            raise Fault.too_deep()
        self._elements += 1
        if self._elements > limits.XML_ELEMENTS:
            raise Fault.limit("one puzzle", f"{limits.XML_ELEMENTS:,} elements")
        # Under an external DTD, expat drops an unknown entity from an attribute without a word.
        if self._has_entity and attributes:
            tag = (self._parser.GetInputContext() or b"").partition(b">")[0]
            if _ENTITY.search(tag.decode("utf-8", "replace")):
                _refuse_entity()
        if not self._open and not all(map(_IS_BOILERPLATE, attributes)):
            self._omission = Omission(f"the attributes of <{name}>")
        self._end_stray_text()
        element = Element(name, attributes, *self._place())
        self._open.append(element)
        if name in self._containers:
            self._give(element)

    def _end(self, name: str) -> None:
        self._end_stray_text()
        element = self._open.pop()
        if name not in self._containers:
            if self._open[-1].name in self._containers:
                self._give(element)
            else:
                self._open[-1].children.append(element)

    def _characters(self, text: str) -> None:
        if self._open[-1].name not in self._containers:
            self._open[-1].pieces.append(text)
        elif self._stray or text.strip():
            self._stray = self._stray or Element("comment", {}, *self._place())
            self._stray.is_stray = True
            self._stray.pieces.append(text)

    def _comment(self, *text: str) -> None:
        self._omission = Omission("its XML comments")

    def _end_stray_text(self) -> None:
        if self._stray:
            self._ready.append(self._stray)
            self._stray = None

    def _give(self, element: Element) -> None:
        self._ready.append(element)
        self._unclaimed = self._elements = 0


def _refuse_entity(*_: Any) -> NoReturn:
    message = "this file uses XML entities, which are past the limits: they are never expanded"
    raise Fault("limit", message, hint="write the characters themselves, or as &#233;")


def element(name: str, text: str) -> str:
    return f"<{name}>{text.translate(_ESCAPES)}</{name}>"


def attributes(values: Mapping[str, object]) -> str:
    given = {key: str(value) for key, value in values.items() if value is not None}
    return "".join(
        f' {key}="{value.translate(_ATTRIBUTE_ESCAPES)}"' for key, value in given.items()
    )


class Notes:
    """A collection's notes, which can be kept only until its first puzzle is given."""

    def __init__(self, window: Window) -> None:
        self._window = window
        self._pairs: list[tuple[str, str]] | None = []
        self._size = 0

    def add(self, key: str, text: str, element: Element) -> Iterator[Event]:
        if not (text := "\n".join(line.rstrip() for line in text.strip().split("\n"))):
            return
        if self._pairs is None:
            message = f"the {key} in <{element.name}> comes after the first puzzle, and is not kept"
            yield self._window.warning(Fault("late-note", message), element.line)
            return
        self._pairs.append((key, text))
        self._size += len(text)
        if self._size > limits.PUZZLE_TEXT or len(self._pairs) > limits.XML_ELEMENTS:
            raise self._window.error(Fault.too_long(), element.line)

    def close(self) -> Iterator[Event]:
        if self._pairs is not None:
            yield Heading.of(self._pairs)
            self._pairs = None
