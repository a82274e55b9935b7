"""Finding the files in folders."""

import os
from collections.abc import Callable, Iterator

from pzlgrammar.api import table


def files_in(folder: str, on_error: Callable[[OSError], None] | None = None) -> Iterator[str]:
    """Every regular file, in order of name, but for the hidden ones."""
    seen = {os.path.realpath(folder)}  # a link may lead back to a folder above it
    for parent, folders, names in os.walk(folder, onerror=on_error, followlinks=True):
        visible, folders[:] = sorted(n for n in folders if n[0] != "." and n != "__pycache__"), []
        for name in visible:
            if (real := os.path.realpath(os.path.join(parent, name))) not in seen:
                seen.add(real)
                folders.append(name)
        paths = (os.path.join(parent, name) for name in sorted(names) if name[0] != ".")
        yield from (path for path in paths if os.path.isfile(path) or not os.path.exists(path))


def is_named_as_a_puzzle(path: str) -> bool:
    return path.lower().removesuffix(".gz").endswith(".txt") or bool(
        table.by_extension(path, readable=True)
    )


def is_named_as_a_picture_or_document(path: str) -> bool:
    others = "png jpg jpeg gif bmp webp pdf html htm doc docx xls xlsx ods zip"
    return table.extension(path) in others.split()


def is_named_as_something_else(path: str) -> bool:
    """Documents and programs may quote puzzles without being puzzle files."""
    others = ".md .rst .html .htm .svg .pdf .png .jpg .py .js .lark .toml .yml .yaml .sh"
    return os.path.splitext(path.lower())[1] in others.split()
