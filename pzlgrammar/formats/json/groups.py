"""What the objects around a grid say about it."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from pzlgrammar.formats import json_text
from pzlgrammar.formats.json import roles, sizes

#: Keys that only name the list under them, and so make no group.
_LIST_KEYS = frozenset(roles.PUZZLE_KEYS) | set(
    """
    data dataset items list records rows results entries examples samples instances values
    grids boards sudokus levels games collection content all
    """.split()
)


def names_only_a_list(key: str | None) -> bool:
    return key is not None and key.lower() in _LIST_KEYS


class Group(NamedTuple):
    """The notes that every grid in it gets, and the sizes that hold for each."""

    notes: tuple[tuple[str, str], ...] = ()
    stated: Mapping[str, tuple[int, ...]] = {}
    #: Whether it is all of the file, so that its values are the collection's.
    is_the_collection: bool = True

    def under(self, key: str | None) -> "Group":
        """The group of a list or an object that has this key."""
        if key is None or names_only_a_list(key):
            return self
        return Group((*self.notes, ("group", key)), self.stated, is_the_collection=False)

    def one_of_several(self) -> "Group":
        return self._replace(is_the_collection=False)

    def with_value(self, key: str, value: Any) -> "Group":
        notes = () if self.is_the_collection else ((key, json_text.as_a_note(value)),)
        stated = {**self.stated, **sizes.stated_in({key: value})}
        return self._replace(notes=self.notes + notes, stated=stated)
