"""Trees and puzzles as text whose diffs are short: a token or a row to a line."""

import json
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from lark import Token, Tree

from pzlgrammar.api.session import Session
from pzlgrammar.engine.internals import is_nameless


def record_lines(session: Session) -> Iterator[str]:
    """A file's tree. A record that is in a dialect names its grammar."""
    assert session.attempt is not None
    is_whole = session.tree() is session.parsed[0].tree
    yield from [] if is_whole else ["start"]
    for grammar, _, tree in session.parsed:
        lines = tree_lines(tree, "" if is_whole else "  ")
        yield next(lines) + (
            f"  ({grammar}.lark)" if grammar != session.attempt.format.name else ""
        )
        yield from lines


def tree_lines(tree: Tree[Token], indent: str = "") -> Iterator[str]:
    """A tree without positions, which would all change with one edit."""
    waiting: list[tuple[Any, str]] = [(tree, indent)]  # a notation may recurse to any depth
    while waiting:
        node, indent = waiting.pop()
        if isinstance(node, Tree):
            yield f"{indent}{node.data}"
            waiting += [(child, indent + "  ") for child in reversed(node.children)]
        elif node is None:  # a missing `[x]`
            yield f"{indent}None"
        else:
            first, *others = node.removesuffix("\n").split("\n")
            name = token_name(node)
            yield f"{indent}{name} {first!r}"
            yield from (f"{indent}{' ' * len(name)} {line!r}" for line in others)


def token_name(token: Token) -> str:
    """Lark only numbers a pattern that is written inside a rule."""
    return "/.../" if is_nameless(token.type) else token.type


def collection_lines(
    title: str | None, metadata: Mapping[str, str], puzzles: Iterable[dict[str, Any]]
) -> list[str]:
    """The puzzles are as `to_dict()` gives them."""
    heading = {"title": title, **metadata}
    lines = [f"collection {key}: {text!r}" for key, text in heading.items() if text is not None]
    for fields in puzzles:
        lines += [""] if lines else []
        lines += _puzzle_lines(fields)
    return lines


def _puzzle_lines(fields: dict[str, Any]) -> Iterator[str]:
    """The empty fields are left out."""
    for name, value in fields.items():
        if value in (None, {}, []):
            continue
        if (isinstance(value, list) and len(value) > 2) or name in ("cells", "rows", "solutions"):
            yield f"{name}:"
            yield from (f"  {_compact(item)}" for item in value)
        elif isinstance(value, dict):
            yield f"{name}:"
            yield from (f"  {key!r}: {item!r}" for key, item in value.items())
        else:
            yield f"{name}: {_compact(value)}"


def _compact(value: Any) -> str:
    if isinstance(value, dict) and value.keys() == {"down", "across"}:
        return "\\".join(str(total or "-") for total in value.values())
    if isinstance(value, list):
        return (
            "[" + " ".join(item if item in ("*", ".") else _compact(item) for item in value) + "]"
        )
    return repr(value) if isinstance(value, str) else json.dumps(value)
