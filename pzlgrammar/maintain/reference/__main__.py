"""Regenerates `docs/formats/`: `python -m pzlgrammar.maintain.reference`."""

import os
import sys
from pathlib import Path

from pzlgrammar.maintain.reference.ours import generated


def main() -> None:
    if not Path("grammars").is_dir():
        print("error: run this in the root of a checkout, beside grammars/", file=sys.stderr)
        sys.exit(2)
    files, docs = generated(), Path("docs")
    for path in (docs / "formats").rglob("*.*"):
        if path.relative_to(docs).as_posix() not in files:
            path.unlink()
    for name, text in files.items():
        path = docs / name
        if not path.exists() or path.read_text(encoding="utf-8") != text:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, encoding="utf-8", newline="\n")
            print(f"wrote {os.path.normpath(path)}")


if __name__ == "__main__":
    main()
