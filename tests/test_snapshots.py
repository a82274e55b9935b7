"""One snapshot for each case: its input, its tree and its puzzles, or its error."""

import io
from pathlib import Path

import pytest
from cases import CASES, LEVEL, PUZZLE, ROOT, name_of
from syrupy.data import Snapshot, SnapshotCollection
from syrupy.extensions.single_file import SingleFileSnapshotExtension, WriteMode

import pzlgrammar as pzl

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


@pytest.mark.parametrize("case", CASES, ids=name_of)
def test_snapshot(case, snapshot):
    text = pzl.snapshot(case.path, case.format, strict=case.strict)
    assert text == snapshot.use_extension(CaseSnapshot)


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


def test_a_snapshot_names_no_file_and_follows_the_extension(tmp_path, cli):
    (path := tmp_path / "a.bridges").write_text("202\n090\n")
    text = pzl.snapshot(path)
    assert text.startswith("# input\n| 202\n| 090\n\n# error\n<text>:2:2: error[unexpected-char")
    assert text == pzl.snapshot(io.StringIO("202\n090\n"), "bridges")
    assert cli("snapshot", path) == (0, text, "")


def test_a_snapshot_has_the_puzzles_that_load_gives():
    text = pzl.snapshot(io.StringIO(f"puzzle,level\n{PUZZLE},easy\n"), "sudoku")
    assert "'level': 'easy'" in text and "title" not in text


def test_a_snapshot_shows_the_input_in_the_named_encoding():
    data = io.BytesIO(f"'Café'\n{LEVEL}".encode("cp850"))
    assert pzl.snapshot(data, encoding="cp850").startswith("# input\n| 'Café'\n")
