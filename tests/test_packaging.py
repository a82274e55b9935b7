"""The wheel works by itself, away from the checkout."""

import os
import zipfile

from cases import ROOT, example


def test_the_wheel_runs_outside_the_checkout(python, wheel, tmp_path):
    site = wheel.with_name("site")
    with zipfile.ZipFile(wheel) as archive:
        names = archive.namelist()
    grammars = [f"pzlgrammar/grammars/{path.name}" for path in (ROOT / "grammars").iterdir()]
    assert sorted(name for name in names if "/grammars/" in name) == sorted(grammars)
    assert {"pzlgrammar/py.typed", "pzlgrammar/api/typed.pyi"} <= set(names)

    away = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(site)}}
    folder = python("-c", "from pzlgrammar.engine.grammars import FOLDER; print(FOLDER)", **away)
    assert folder.stdout.strip() == str(site / "pzlgrammar" / "grammars")
    done = python(
        "-m", "pzlgrammar", "convert", "-", "--to", "puzzlink", input=example("kakuro"), **away
    )
    assert (done.stdout, done.stderr) == (example("puzzlink"), "")
    done = python(
        "-m", "pzlgrammar", "check", "-", input=f"Monday\n{example('sudoku-rows')}", **away
    )
    assert done.stdout == "Checked 1 puzzle in 1 file: no errors.\n"
