"""Each rule of detection, on a text that no earlier rule decides."""

import re

import pytest
from cases import LEVEL, PUZZLE, ROOT, example, rows_of

import pzlgrammar as pzl
from pzlgrammar.api import detection, named_game, table
from pzlgrammar.api.trials import Trials
from pzlgrammar.engine import INSTALLED, Options, Source

DECIDED_BY = {
    "names_itself": ("<opensudoku><game/>", "opensudoku"),
    "sound_with_a_clear_sign": (example("kakuro"), "kakuro"),
    "soundest_suspect": ("2 - 3\n- - -\n- - 1\n", "grid"),
    "past_a_limit": (("10" * 251 + "\n") * 3, "bridges"),
    "best_with_no_sign": ("202\n", "bridges"),
    "behind_a_long_preamble": ("; Some words of introduction.\n" * 900 + LEVEL, "sokoban"),
    "readable_but_unsound": (".4,6\n3**\n8**\n", "kakuro"),
    "nearest_miss": (".46\n3**\n7**\n", "kakuro"),
    "too_long_for_any_format": ("# c\n" * 600_000, "sudoku"),
}


@pytest.mark.parametrize("name", [rule.__name__ for rule in detection.RULES])
def test_a_rule(name):
    text, format = DECIDED_BY[name]
    trials = Trials(Source.of_text(text), Options(INSTALLED, is_guess=True), table.READABLE)
    found = ((rule.__name__, rule(trials)) for rule in detection.RULES)
    assert next((rule, a.format.name) for rule, a in found if a) == (name, format)


def test_the_docs_list_the_rules_in_their_order():
    section = (ROOT / "docs" / "architecture.md").read_text("utf-8").partition("## Detection")[2]
    listed = re.findall(r"(?m)^\d\. \*\*(.*?)\.\*\*", section)
    rules = [rule.__name__ for rule in (*detection.RULES, *named_game.RULES)]
    assert [words.lower().replace(" ", "_") for words in listed] == rules
    assert list(DECIDED_BY) == [rule.__name__ for rule in detection.RULES]


def test_a_long_preamble_is_read_whole():
    found = pzl.loads_all(DECIDED_BY["behind_a_long_preamble"][0])
    assert len(found) == 1 and found.metadata["comment"].count("words") == 899


def test_warnings_do_not_use_up_the_sample():
    with pytest.warns(pzl.PuzzleWarning, match="hidden-data"):
        assert len(pzl.loads_all(f"{LEVEL}Title: #@$.#\nAuthor: #@$.#\n\n" * 20)) == 20


def test_size_alone_does_not_decide():
    row = "\\25" + "0" * 24
    with pytest.raises(pzl.ParseError) as caught:
        pzl.loads((row * 4 + "\n") * 99 + (row * 4)[:-1] + "x\n")
    assert (caught.value.format, caught.value.line) == ("shikaku", 100)
    small = "[[0,0,0,3],[0,0,4,1],[1,4,0,0],[3,0,0,0]]"
    assert pzl.detect(f"[{','.join([small] * 8000)}]") == "json"


@pytest.mark.parametrize("name", ["a.grid", "a.json", "a.sok", "a.kakuro"])
def test_an_extension_that_reads_no_puzzle_gives_way(tmp_path, name):
    (path := tmp_path / name).write_text(example("sudoku-framed"))
    assert pzl.load(path) == pzl.loads(PUZZLE)


def test_an_extension_keeps_its_error_if_the_content_is_no_better(tmp_path):
    (path := tmp_path / "a.bridges").write_text("202\n090\n")
    with pytest.raises(pzl.ParseError, match=r"read as bridges\n.*draft .*a.bridges -f bridges"):
        pzl.load(path)


def test_a_refusal_says_what_was_assumed():
    with pytest.raises(pzl.ParseError) as caught:
        pzl.loads_all(f"{rows_of(PUZZLE)[10:]}\n{rows_of(PUZZLE)}")
    assert caught.value.hint == "this was read as sudoku"
    with pytest.raises(pzl.ParseError, match="read as bridges, which the file's first sound grid"):
        pzl.loads_all("2 - 2\n\n3 3\n9 - -\n- - -\n- - -\n", "grid")
