"""A grammar's definitions as shapes, with what it imports and with the short ones drawn in."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from lark import Token, Tree

from pzlgrammar.engine import Grammars
from pzlgrammar.engine.grammar_text import LARKS_OWN, grammar_text
from pzlgrammar.maintain.outline import Definition, Outline, outline
from pzlgrammar.maintain.reference import shapes
from pzlgrammar.maintain.reference.shapes import Labelled, Link, Repeat, Shape

#: How many boxes a definition may have, and still be drawn inside those that use it.
_SHORT_TERMINAL, _SHORT_HIDDEN_RULE, _SHORT_RULE = 3, 8, 1
_OPERATORS = {"?": (0, 1), "*": (0, None), "+": (1, None)}


class Symbol(NamedTuple):
    #: The file that first defines it, as `%import` would name it.
    file: str
    name: str

    @property
    def is_terminal(self) -> bool:
        return self.name.isupper()


class Syntax:
    def __init__(self, name: str, grammars: Grammars) -> None:
        self.outline = outline(grammars.source(name), grammars.path(name))
        self._name, self._grammars = name, grammars
        self._imported: dict[Symbol, Symbol] = {}
        #: A symbol's definition and its extensions, each with the file that it stands in.
        self._definitions: dict[Symbol, list[tuple[str, Definition]]] = defaultdict(list)
        self._files: set[str] = set()
        self._shapes: dict[Symbol, Shape] = {}
        self._linked: dict[str, Symbol] = {}
        self._add(name, self.outline)
        #: What this grammar calls the symbols that it imports.
        self._names = {self._origin(new): new.name for new in self._imported if new.file == name}

    def definitions(self) -> Iterator[tuple[Definition, Shape]]:
        """Those of the grammar's own file, and then those that it imports by name."""
        own = [d.name for d in self.outline.definitions.values() if d.kind != "directive"]
        for name in dict.fromkeys([*own, *self._names.values()]):
            symbol = self._origin(Symbol(self._name, name))
            if found := self._definitions[symbol]:
                comments = (item.comment for file, item in found if file not in LARKS_OWN)
                comment = " ".join(filter(None, comments))
                yield found[0][1]._replace(name=name, comment=comment), self._shape(symbol)

    def diagrams(self) -> dict[str, Shape]:
        """All that is not drawn inside another. A lone name, repeated or not, says nothing."""
        waiting, drawn = ["start"], {}
        self._linked["start"] = self._origin(Symbol(self._name, "start"))
        for name in waiting:
            shape = self._shape(self._linked[name])
            links = (box.name for box in shapes.boxes(shape) if isinstance(box, Link))
            waiting += [link for link in dict.fromkeys(links) if link not in waiting]
            is_a_list = isinstance(shape, Repeat) and shape.most is None
            core = shape.shape if isinstance(shape, Repeat) and is_a_list else shape
            if not isinstance(core, Link) and shape != shapes.NOTHING:
                drawn[name] = shape
        return drawn

    def aliases(self) -> Iterator[tuple[str, str, Shape]]:
        """Each with the comment beside it, or else above its line."""
        lines = grammar_text(self._grammars.source(self._name)).lines
        for statement in self.outline.statements:
            for node in statement.tree.find_data("alias"):
                choice, alias = node.children
                assert isinstance(alias, Token) and alias.line
                line, above = lines[alias.line - 1], lines[alias.line - 2]
                is_above = line.text.lstrip().startswith("|") and not above.words
                comment = line.comment or (above.comment if is_above else "")
                yield str(alias), comment.lstrip("/# "), self._of(choice, self._name, {}, False)

    def ignored(self) -> list[tuple[str, Shape]]:
        """What each `%ignore` takes, as it is written and as a shape."""
        found = (item for item in self.outline.statements if item.tree.data == "ignore")
        return [
            (" | ".join(item.alternatives.values()), self._of(item.body, self._name, {}, False))
            for item in found
        ]

    def _add(self, file: str, parts: Outline) -> None:
        self._files.add(file)
        for statement in parts.statements:
            if statement.tree.data in ("import", "multi_import"):
                self._add_import(file, statement.tree)
        for statement in parts.statements:
            if statement.kind != "directive":
                known = self._definitions[self._origin(Symbol(file, statement.name))]
                if not statement.source.lstrip().startswith("%extend"):
                    known.clear()
                known.append((file, statement))

    def _add_import(self, file: str, statement: Tree[Token]) -> None:
        path, *rest = ([*map(str, _tokens(child))] for child in statement.children)
        base = file if path[0] == "." else None
        path = [word for word in path if word != "."]
        if statement.data == "multi_import":
            module, renamed = path[-1], {name: name for name in rest[0]}
        else:
            module, renamed = path[-2], {(rest[0] if rest else path)[-1]: path[-1]}
        self._imported |= {Symbol(file, new): Symbol(module, old) for new, old in renamed.items()}
        if module not in self._files:
            # What only Lark can find, outside the grammar's folder, stays a name.
            with suppress(FileNotFoundError):
                _, source = self._grammars.importer(base, f"{module}.lark")
                self._add(module, outline(source, f"{module}.lark"))

    def _origin(self, symbol: Symbol) -> Symbol:
        return self._origin(self._imported[symbol]) if symbol in self._imported else symbol

    def _link(self, symbol: Symbol) -> Link:
        name = self._names.get(symbol, symbol.name)
        if self._linked.setdefault(name, symbol) != symbol:
            name = f"{symbol.file}.{symbol.name}"
            self._linked[name] = symbol
        return Link(name)

    def _shape(self, symbol: Symbol) -> Shape:
        if symbol not in self._shapes:
            self._shapes[symbol] = self._link(symbol)  # for a rule that holds itself
            self._shapes[symbol] = self._body(symbol, {})
        return self._shapes[symbol]

    def _body(self, symbol: Symbol, arguments: Mapping[str, Shape]) -> Shape:
        found, labels = self._definitions[symbol], not symbol.is_terminal
        bodies = [self._of(item.body, file, arguments, labels) for file, item in found]
        return shapes.either(bodies) if bodies else self._link(symbol)

    def _use(self, symbol: Symbol, labels: bool) -> Shape:
        """With `labels`, what is drawn in keeps its name, unless the tree would drop that too."""
        shape, link = self._shape(symbol), self._link(symbol)
        is_hidden = symbol.name.startswith("_")
        most = _SHORT_HIDDEN_RULE if is_hidden else _SHORT_RULE
        boxes = [*shapes.boxes(shape)]
        if link in boxes or len(boxes) > (_SHORT_TERMINAL if symbol.is_terminal else most):
            return link
        if is_hidden or not labels or shape == shapes.character("\n"):
            return shape if labels else _unlabelled(shape)
        return Labelled(link.name, _unlabelled(shape))

    def _of(self, node: Any, file: str, arguments: Mapping[str, Shape], labels: bool) -> Shape:
        def of(child: Any) -> Shape:
            return self._of(child, file, arguments, labels)

        first, *rest = node.children or [None]
        match node.data:
            case "expansions":
                return shapes.either(map(of, node.children))
            case "expansion":
                return shapes.series(map(of, node.children))
            case "alias":
                return Labelled(str(rest[0]), _unlabelled(of(first))) if rest else of(first)
            case "maybe":
                return shapes.repeated(of(first), 0, 1)
            case "expr":
                return shapes.repeated(of(first), *_counts(rest))
            case "name":
                symbol = self._origin(Symbol(file, str(first)))
                return arguments.get(str(first)) or self._use(symbol, labels)
            case "template_usage":
                symbol = self._origin(Symbol(file, str(first.children[0])))
                return self._filled_in(symbol, [*map(of, rest)])
        return shapes.of_range(first, *rest) if rest else shapes.of_literal(first)

    def _filled_in(self, template: Symbol, arguments: list[Shape]) -> Shape:
        if self._shapes.get(template) == self._link(template):
            return self._link(template)  # it holds itself
        self._shapes[template] = self._link(template)
        parameters = map(str, _tokens(self._definitions[template][0][1].tree.children[1]))
        shape = self._body(template, dict(zip(parameters, arguments, strict=False)))
        self._shapes[template] = shape
        return shape


def _tokens(node: Tree[Token] | Token) -> Iterator[Token]:
    return node.scan_values(bool) if isinstance(node, Tree) else iter([node])


def _counts(marks: list[Token]) -> tuple[int, int | None]:
    if marks and marks[0].type == "OP":
        return _OPERATORS[marks[0]]
    return (int(marks[0]), int(marks[-1])) if marks else (1, 1)


def _unlabelled(shape: Shape) -> Shape:
    """One name around a box is enough: the outer one."""
    if isinstance(shape, Repeat):
        return Repeat(_unlabelled(shape.shape), shape.least, shape.most)
    return shape.shape if isinstance(shape, Labelled) and shape.label != shapes.ANY_CASE else shape
