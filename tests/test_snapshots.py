"""One snapshot for each case: its input, its tree and its puzzles, or its error."""

from pathlib import Path

import pytest
from cases import CASES, ROOT, name_of
from syrupy.data import Snapshot, SnapshotCollection
from syrupy.extensions.single_file import SingleFileSnapshotExtension, WriteMode

from pzlgrammar.words import printable

SNAPSHOTS = ROOT / "snapshots"


class CaseSnapshot(SingleFileSnapshotExtension):
    """Keeps each snapshot at `snapshots/<the case's name>.txt`."""

    _write_mode = WriteMode.TEXT
    file_extension = "txt"

    @staticmethod
    def _case(test_location):
        return test_location.testname.partition("[")[2].removesuffix("]")

    @classmethod
    def dirname(cls, *, test_location):
        return str(SNAPSHOTS)

    @classmethod
    def get_file_basename(cls, *, test_location, index):
        return cls._case(test_location)

    @classmethod
    def get_snapshot_name(cls, *, test_location, index=0):
        return test_location.testname

    def read_snapshot_collection(self, *, snapshot_location):
        case = Path(snapshot_location).relative_to(SNAPSHOTS).as_posix().removesuffix(".txt")
        collection = SnapshotCollection(location=snapshot_location)
        collection.add(Snapshot(name=f"test_snapshot[{case}]"))
        return collection

    @classmethod
    def matches_test_location(cls, *, test_location, snapshot_location):
        return Path(test_location.filepath).name == Path(__file__).name


def rendered(case):
    result = case.read()
    text = case.data.decode("utf-8", "backslashreplace").removesuffix("\n")
    sections = {
        "input": [
            f"| {printable(line)}".rstrip() + "·" * line.endswith(" ") for line in text.split("\n")
        ],
        "tree": result.tree,
        "warnings": [str(warning) for warning in result.warnings],
        "error" if result.error else "puzzles": result.lines(),
        "problems": [f"{p.code}: {p.message}" for q in result.puzzles or () for p in q.check()],
    }
    return "\n".join(
        f"# {name}\n" + "\n".join(lines) + "\n" for name, lines in sections.items() if lines
    )


@pytest.mark.parametrize("case", CASES, ids=name_of)
def test_snapshot(case, snapshot):
    assert rendered(case) == snapshot.use_extension(CaseSnapshot)


@pytest.mark.parametrize("case", CASES, ids=name_of)
def test_a_case_is_what_its_name_says(case):
    """This stands outside the snapshot, so that an update cannot bless the wrong outcome."""
    error = case.read().error
    assert (error and error.code) == (None if case.is_valid else case.code)


def test_snapshots_and_cases_match_one_to_one(request):
    files = {path for path in SNAPSHOTS.rglob("*") if path.is_file()}
    wanted = {SNAPSHOTS / f"{case.name}.txt" for case in CASES}
    if request.config.getoption("--snapshot-update"):
        for orphan in files - wanted:
            orphan.unlink()
        pytest.skip("the snapshots are being rewritten")
    assert files == wanted
