"""Whatever a release wrote still opens, whole.

Each folder of `released/` is named for the commit that wrote its files. Its `expected.jsonl` is
what that commit read from them. Neither is ever regenerated, but a notation may take its upgrade
step.
"""

import json
import pickle

import pytest
from cases import ROOT

import pzlgrammar as pzl

WRITTEN = [
    pytest.param(listing.parent / entry["file"], entry, id=f"{listing.parent.name}/{entry['file']}")
    for listing in sorted((ROOT / "tests" / "released").glob("*/expected.jsonl"))
    for entry in map(json.loads, listing.read_text().splitlines())
]


# Some titles were chosen to look like rows.
@pytest.mark.filterwarnings("ignore:.*warning.hidden-data")
@pytest.mark.parametrize(("path", "expected"), WRITTEN)
def test_a_file_of_a_release_opens_whole(path, expected):
    if path.suffix == ".pickle":
        readings = [pickle.loads(path.read_bytes())]
    elif "notation" in expected:
        notation = path.with_name(expected["notation"])
        readings = [pzl.load_all(path, expected["game"], notation=notation)]
    else:
        readings = [pzl.load_all(path), pzl.loads_all(path.read_text("utf-8"))]
    for found in readings:
        assert (found.title, found.metadata) == (expected["title"], expected["metadata"])
        assert [puzzle.to_dict() for puzzle in found] == expected["puzzles"]
