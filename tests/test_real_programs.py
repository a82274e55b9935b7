"""The programs that own the interchange formats read what the writers write."""

import importlib.util
import json
import shutil
import subprocess

import pytest
import strategies as some
from cases import PUZZLE, ROOT, SOLUTION, SOLVED, example, read
from hypothesis import given

import pzlgrammar as pzl

TOOLS = ROOT / "tests" / "tools"
TATHAM = {"sudoku": "sgt-solo", "shikaku": "sgt-rect", "bridges": "sgt-bridges"}
EXAMPLES = [pzl.loads(example(name)) for name in ("sudoku-rows", "kakuro", "bridges", "shikaku")]


def generated(strategy):
    puzzles = []
    given(strategy)(lambda puzzle: puzzles.append(puzzle))()
    return puzzles


@pytest.fixture
def pzpr(need):
    need(
        shutil.which("node") and (TOOLS / "node_modules" / "pzpr").is_dir(),
        "needs node and pzpr: npm install --prefix tests/tools",
    )

    def run(script, text):
        options = {"input": text, "capture_output": True, "text": True, "check": True}
        lines = subprocess.run(["node", TOOLS / script], **options).stdout.splitlines()
        return list(map(json.loads, lines))

    return run


def test_pzpr_calls_our_solved_files_complete(pzpr):
    author = {"author": "A/B {C}"}
    solved = [p.replace(metadata=author) for p in SOLVED.values() if p.kind != "sumpuzzle"]
    solved.append(pzl.loads(f"{PUZZLE} {SOLUTION}").replace(metadata=author))
    puzzles = [*solved, *(puzzle.replace(solution=None) for puzzle in solved)]
    for strategy in (some.kakuros(), some.bridges, some.shikakus):
        puzzles += [puzzle.replace(metadata=author) for puzzle in generated(strategy)]
    verdicts = pzpr("judge_files.js", json.dumps([pzl.dumps(p, "pzprv3") for p in puzzles]))
    assert [verdict["complete"] for verdict in verdicts[:10]] == [True] * 5 + [False] * 5
    for puzzle, verdict in zip(puzzles, verdicts, strict=True):
        theirs = pzl.loads(verdict["file"])
        assert (theirs, verdict["author"]) == (puzzle, author["author"])
        assert puzzle.solution in (None, theirs.solution)


def test_pzpr_decodes_our_links_to_the_same_grids(pzpr):
    sudokus = some.sudokus([(2, 2), (3, 2), (3, 3), (4, 4), (5, 5)])
    puzzles = [*EXAMPLES, pzl.Shikaku([[15, 16, 255], [0, 256, 999]])]
    for strategy in (sudokus, some.kakuros(), some.bridges, some.shikakus):
        puzzles += generated(strategy)
    decoded = pzpr("decode_links.js", pzl.dumps(puzzles, "puzzlink"))
    for puzzle, theirs in zip(puzzles, decoded, strict=True):
        ours = puzzle.to_dict()
        assert theirs["cells"] == (ours.get("givens") or ours["cells"])
        assert pzl.loads(theirs["link"]) == puzzle


def test_tathams_games_accept_our_ids(need):
    path = "/usr/games:/usr/bin:/usr/local/bin"
    need(shutil.which("sgt-solo", path=path), "needs Debian's sgt-puzzles")

    def accepts(kind, game_id):
        command = [shutil.which(TATHAM[kind], path=path), "--generate", "1", game_id]
        return subprocess.run(command, capture_output=True).returncode == 0

    shikakus = some.shikakus.filter(lambda puzzle: len(puzzle.cells.flat) > 1)
    puzzles = [puzzle for puzzle in EXAMPLES if puzzle.kind in TATHAM] + list(read("tatham/games"))
    for puzzle in puzzles + generated(some.sudokus(some.ALL_BOXES) | shikakus):
        assert accepts(puzzle.kind, pzl.dumps(puzzle, "tatham").strip())
    assert not accepts("bridges", "3x3m2:11g")  # so the game does check


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_the_ipuz_package_reads_our_files(need):
    need(importlib.util.find_spec("ipuz"), "needs the ipuz package: pip install ipuz")
    import ipuz

    notes = {"author": "A. Setter", "date": "12/25/2026"}
    marked = pzl.loads(example("sudoku-marked")).replace(title='"Monday"', metadata=notes)
    for puzzle in [marked, *read("ipuz/small"), *read("sudoku/line-of-256")]:
        data = ipuz.read(pzl.dumps(puzzle, "ipuz"))
        assert (data["puzzle"], data.get("title")) == (puzzle.givens.tolist(), puzzle.title)


def test_sokoenginepy_finds_the_titles_and_solutions_of_our_sok(need, tmp_path):
    need(importlib.util.find_spec("sokoenginepy"), "needs sokoenginepy: pip install sokoenginepy")
    from sokoenginepy.io import Collection

    room = pzl.loads(example("sokoban").split("\n\n")[0])
    moves = [pzl.Solution("l", "Best", {"solver": "Bo"}), pzl.Solution("r")]
    levels = [
        room.replace(title=title, metadata=notes, solutions=solutions)
        for title in ("One", None, "Part: two", "Lulu")
        for notes in ({}, {"author": "Ann"}, {"author": "Ann", "date": "2026"})
        for solutions in ([], moves, moves[::-1])
    ]
    pzl.dump(pzl.Collection(levels, title="A set"), tmp_path / "a.sok")
    theirs = Collection()
    theirs.load(tmp_path / "a.sok")
    assert theirs.title == "A set"
    assert [
        (p.title or None, p.author, [s.title or None for s in p.snapshots]) for p in theirs.puzzles
    ] == [
        (level.title, level.metadata.get("author"), [s.title for s in level.solutions])
        for level in levels
    ]
    assert [p.to_dict() for p in pzl.load_all(tmp_path / "a.sok")] == [p.to_dict() for p in levels]
