"""What the author of a solver or of a training pipeline asks of the library."""

import io
import zipfile
from importlib.util import find_spec

import pytest
from cases import EXAMPLES

import pzlgrammar as pzl


def test_units():
    units = pzl.Sudoku([[0] * 6] * 6).units
    assert len(units) == 18
    assert units[1] == tuple((1, column) for column in range(6))
    assert units[8] == tuple((row, 2) for row in range(6))
    assert units[13] == ((0, 3), (0, 4), (0, 5), (1, 3), (1, 4), (1, 5))


def test_neighbours():
    assert pzl.loads("20302\n00000\n10100\n01000\n", "bridges").neighbours == {
        (0, 0): ((0, 2), (2, 0)),
        (0, 2): ((0, 0), (0, 4), (2, 2)),
        (0, 4): ((0, 2),),
        (2, 0): ((0, 0), (2, 2)),
        (2, 2): ((0, 2), (2, 0)),
        (3, 1): (),
    }


def test_draw():
    solution = [[1, 2, 3, 4], [3, 4, 1, 2], [2, 1, 4, 3], [4, 3, 2, 1]]
    sudoku = pzl.Sudoku([[1, 0, 0, 0], *[[0] * 4] * 3], solution=solution)
    assert pzl.draw(sudoku) == str(sudoku)
    assert pzl.draw(sudoku, solution=True) == str(pzl.Sudoku(solution))
    level = pzl.loads("#####\n#@$.#\n#####\nSolution\nR\n")
    assert pzl.draw(level, solution=True) == f"{level}\nSolution: R"


def test_padding():
    levels = io.StringIO("####\n#@*#\n####\n\n###\n#@#\n#*#\n###\n")
    assert pzl.load_array(levels, pad=True).tolist() == [
        [[0, 0, 0, 0], [0, 5, 3, 0], [0, 0, 0, 0], [1, 1, 1, 1]],
        [[0, 0, 0, 1], [0, 5, 0, 1], [0, 3, 0, 1], [0, 0, 0, 1]],
    ]


def test_an_array_goes_on_after_errors_and_pads_around_runs():
    small, large, errors = "1" + "." * 15 + "\n", "." * 80 + "9\n", []
    text = small + large * 300 + "." * 80 + "\n" + large * 300 + small
    array = pzl.load_array(io.StringIO(text), "sudoku", pad=True, on_error=errors.append)
    assert array.sum(axis=(1, 2)).tolist() == [1] + [9] * 600 + [1]
    assert (array.shape, [error.line for error in errors]) == ((602, 9, 9), [302])
    assert len(pzl.load_array(io.StringIO("?\n"), "bridges", on_error=errors.append)) == 0


def test_a_path_in_a_zip_file(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.write(EXAMPLES / "kakuro.txt", "kakuro.txt")
        archive.writestr("bad.sdk", "12\n")
    folder = zipfile.Path(tmp_path / "a.zip")
    assert pzl.load(folder / "kakuro.txt") == pzl.load(EXAMPLES / "kakuro.txt")
    with pytest.raises(pzl.ParseError, match=r"a.zip/bad.sdk:1"):
        pzl.load(folder / "bad.sdk")


def test_a_collection_makes_a_data_frame(need):
    need(find_spec("pandas"), "needs: pip install pandas")
    import pandas

    levels = pzl.load_all(EXAMPLES / "sokoban.txt")
    assert pandas.DataFrame(levels, columns=["level"])["level"].tolist() == list(levels)


def test_what_is_in_a_grid():
    grid = pzl.Grid([[1, 2, 3], [4, 5, 6]])
    found = [item in grid for item in [(0, 0), (1, 2), (2, 0), (-1, 0), (4, 5, 6), (6, 5, 4)]]
    assert found == [True, True, False, False, True, False]
    with pytest.raises(TypeError, match=r"5 in grid.flat"):
        assert 5 in grid
    with pytest.raises(TypeError, match="could be a row or a position"):
        assert (0, 0) in pzl.Grid([[1, 2]])


@pytest.mark.parametrize("function", [pzl.loads_all, pzl.load_all])
def test_bytes_are_pointed_to_what_reads_them(function):
    with pytest.raises(TypeError, match=r"io.BytesIO\(data\)"):
        function(b"101\n")
