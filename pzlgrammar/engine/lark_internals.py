"""What the package needs of Lark, and its documented interface does not offer."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

import lark.lexer

_SWITCH = threading.RLock()


@contextmanager
def without_collision_search() -> Iterator[None]:
    """Every parser of ours is built inside this.

    Wherever the package `interegular` is installed, Lark compares each pair of a grammar's patterns
    and logs those that overlap. That takes minutes for ours, which overlap on purpose. Lark has no
    option against it, and its hidden `skip_validation` would also drop the checks that tell a user
    of a bad terminal. The switch is put back, so the program's own parsers are not affected.
    """
    with _SWITCH:
        was_on, lark.lexer.has_interegular = lark.lexer.has_interegular, False
        try:
            yield
        finally:
            lark.lexer.has_interegular = was_on
