"""Files as a git revision has them."""

import io
import subprocess
import tarfile


def output(place: str, *arguments: str) -> str | None:
    """What a command prints in this folder, or None if it fails."""
    data = _run(place, *arguments)
    return None if data is None else as_text(data)


def commit(place: str, revision: str) -> str | None:
    found = output(place, "rev-parse", "--verify", "--quiet", "--end-of-options", revision)
    return found.strip() if found else None


def root(place: str) -> str | None:
    found = output(place, "rev-parse", "--show-toplevel")
    return found.removesuffix("\n") if found else None


def folder_at(root: str, commit: str, folder: str) -> dict[str, bytes]:
    """Each file under a folder of the repository, by its path from there."""
    if not (data := _run(root, "archive", "--format=tar", f"{commit}:{folder}")):
        return {}
    with tarfile.open(fileobj=io.BytesIO(data)) as archive:
        files = (
            (member.name, archive.extractfile(member)) for member in archive if member.isfile()
        )
        return {name: file.read() for name, file in files if file}


def as_text(data: bytes) -> str:
    return io.TextIOWrapper(io.BytesIO(data), "utf-8-sig", "replace").read()


def _run(place: str, *arguments: str) -> bytes | None:
    try:
        done = subprocess.run(["git", "-C", place, *arguments], capture_output=True)
    except OSError:
        return None
    return done.stdout if done.returncode == 0 else None
