"""The playground's server, as any client sees it."""

import base64
import gzip
import json
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor, wait
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from cases import EXAMPLES, LEVEL, PUZZLE
from editing import edit

import pzlgrammar as pzl
from pzlgrammar.maintain.playground.choices import choice_for, choices

NOTATION = (EXAMPLES / "notations" / "bridges.lark").read_text()
SECRET = 'CLUE: "2"\n'


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("served")
    (folder / "secret.lark").write_text(SECRET)
    return folder


@pytest.fixture(scope="module")
def port(serving, folder):
    with serving(folder) as url:
        assert urlsplit(url).hostname == "127.0.0.1"
        yield urlsplit(url).port
    assert [path.name for path in folder.iterdir()] == ["secret.lark"]


def send(port, path, body=None, **headers):
    connection = HTTPConnection("127.0.0.1", port, timeout=60)
    headers = {"Content-Type": "application/json"} | headers
    connection.request("GET" if body is None else "POST", path, body, headers)
    with connection.getresponse() as response:
        data, is_json = response.read(), "json" in response.headers["Content-Type"]
        return response.status, json.loads(data) if is_json else data


def read(port, text, **changes):
    work = {"text": text, "name": "<text>", "format": None, "strict": False, "grammar": None}
    work |= {"is_notation": False, "sources": {}}
    answer = send(port, "/read", json.dumps(work | changes))[1]
    if answer.get("titles"):
        answer |= send(port, "/write", json.dumps(work | changes))[1]
    return answer


def read_notation(port, text, source):
    notation = {"grammar": "my.lark", "is_notation": True, "sources": {"my.lark": source}}
    return read(port, text, format="bridges", **notation)


def test_every_choice_reads_its_example(port):
    choices = send(port, "/start")[1]["choices"]
    assert {"sdk.lark", "csv", "my_sokoban.lark"} <= {choice["name"] for choice in choices}
    for choice in choices:
        answer = read(
            port,
            choice["example"],
            format=choice["format"],
            strict=choice["is_strict"],
            grammar=choice["source"] and choice["name"],
            is_notation=choice["is_notation"],
            sources={choice["name"]: choice["source"]} if choice["is_notation"] else {},
        )
        errors = int(choice["name"] == "sokoban_damage.lark")  # all that it takes is an error
        assert (choice["name"], len(answer["messages"])) == (choice["name"], errors)
        assert not answer["is_unused"]
        assert answer["picture"].startswith("<svg")


@pytest.mark.parametrize("name", ["symbols", "sokoban_damage", "run_lengths", "puzzlekit_answer"])
def test_an_example_needs_its_grammar(port, name):
    choices = send(port, "/start")[1]["choices"]
    choice = next(choice for choice in choices if choice["label"] == name)
    old, new = {
        "symbols": ("row~9", "row~8"),
        "sokoban_damage": ("damaged_row | ", ""),
        "run_lengths": ("SYMBOLS | RUN | group", "SYMBOLS | group"),
        "puzzlekit_answer": ("start: row+", "start: row"),
    }[name]
    answers = [
        read(port, choice["example"], format=choice["format"], sources={choice["name"]: source})
        for source in (choice["source"], choice["source"].replace(old, new))
    ]
    assert answers[0] != answers[1]


def test_a_worker_ends_with_its_server():
    script = """if True:
        import os, signal, threading, time
        from pzlgrammar.engine import INSTALLED
        from pzlgrammar.maintain.playground.worker import Worker
        worker, source = Worker(), INSTALLED.source("sudoku").replace("start:", 'start: "?" |')
        work = dict(text="", name="", format=None, strict=False, grammar=None, is_notation=False)
        worker.ask("read", work | {"sources": {}})
        review = "review", work | {"sources": {"sudoku.lark": source}}
        threading.Thread(target=worker.ask, args=review).start()
        time.sleep(0.3)
        os.kill(os.getpid(), signal.SIGKILL)
    """
    # The worker shares the pipe, so this returns only when it has ended too.
    ended = subprocess.run([sys.executable, "-c", script], stdout=subprocess.PIPE, timeout=15)
    assert ended.returncode == -9


def test_places_are_those_of_the_text_as_it_was_typed(port):
    text = f"\n'\U0001f600'  \n{LEVEL}"
    units = text.encode("utf-16-le")
    tokens = [node["span"] for node in read(port, text)["nodes"] if node["is_token"]]
    marked = [units[2 * start : 2 * end].decode("utf-16-le") for start, end in tokens]
    assert marked == ["'\U0001f600'", *LEVEL.split()]


def test_an_error_has_the_command_lines_words(port, cli):
    text = ".46\n3**\n7**\n"
    [message] = read(port, text, name="<stdin>")["messages"]
    words, _, last_hint = message["text"].rpartition("\n")
    assert cli("check", "-", stdin=text)[1].startswith(words) and "press Draft" in last_hint
    assert message["span"] == [1, 2]


def test_a_text_with_a_damaged_puzzle_is_written_only_one_by_one(port):
    text = f"{PUZZLE}\n{PUZZLE[1:]}\n{PUZZLE}\n"
    assert read(port, text)["output"] == ""
    assert read(port, text, pick=[3, 0], target="sudoku line")["output"] == PUZZLE + "\n"


def test_an_edit_is_compiled_even_if_the_text_does_not_need_it(port):
    edit = {"grammar": "sku.lark", "sources": {"sku.lark": "\nrecord: nothing\n"}}
    [message] = read(port, PUZZLE, format="sudoku", **edit)["messages"]
    assert (message["file"], message["span"]) == ("sku.lark", [1, 16])


def test_a_notation_has_a_tree_up_to_its_error(port):
    answer = read_notation(port, "1\n?\n", NOTATION)
    assert [node["name"] for node in answer["nodes"]] == ["start", "row", "clue", "/.../"]


def test_a_dialect_that_read_nothing_says_so(port):
    texts = PUZZLE, f"{PUZZLE} 2.5"
    answers = [read(port, text, format="sudoku", grammar="one_line.lark") for text in texts]
    assert [answer["is_unused"] for answer in answers] == [True, False]


def test_a_file_is_decoded_as_by_any_command(port):
    data = base64.b64encode(gzip.compress("'Café'\r\n#####".encode("utf-16"))).decode()
    answer = send(port, "/open", json.dumps({"name": "a.gz", "base64": data}))[1]
    assert answer == {"text": "'Café'\n#####\n", "choice": None}


@pytest.mark.parametrize("module", [".secret", "secret", ".a.b"])
def test_an_import_reaches_only_the_packages_grammars(port, module):
    answer = read_notation(port, "2~2\n", f"{NOTATION}%import {module}.CLUE\n")
    assert "my.lark:5: does not compile: `" in answer["messages"][0]["text"]
    assert "is none of pzlgrammar's or Lark's grammars" in answer["messages"][0]["text"]


def test_an_import_of_larks_own(port):
    source = NOTATION.replace("/[1-8]/", "DIGIT") + "%import common.DIGIT\n"
    assert read_notation(port, "1~1\n", source)["output"] == "101\n"


def test_an_import_of_the_packages_own(port):
    source = NOTATION.replace("/[1-8]/", "CLUE") + "%import .shikaku.CLUE\n"
    assert read_notation(port, "1~1\n", source)["output"] == "101\n"


@pytest.mark.parametrize(
    "headers",
    [{"Host": "example.test"}, {"Host": "127.0.0.1"}, {"Origin": "http://example.test"},
     {"Origin": "null"}, {"Origin": "http://127.0.0.1:1"}],
)  # fmt: skip
@pytest.mark.parametrize(("path", "body"), [("/", None), ("/start", None), ("/read", "{}")])
def test_other_hosts_and_origins_are_refused(port, path, body, headers):
    assert send(port, path, body, **headers)[0] == 403


@pytest.mark.parametrize(
    ("path", "body", "headers", "status"),
    [
        ("/../server.py", None, {}, 404),
        ("/secret.lark", None, {}, 404),
        ("/erase", "{}", {}, 404),
        ("/read", "{", {}, 400),
        ("/read", "[" * 100_000, {}, 400),
        ("/read", "{}", {"Content-Type": "text/plain"}, 400),
        ("/read", "", {"Content-Length": "-1"}, 411),
        ("/read", " " * 5_000_000, {}, 413),
        ("/read", "[]", {}, 200),
    ],
    ids=range(9),
)
def test_a_bad_request_gets_a_message_and_the_next_works(port, path, body, headers, status):
    got, answer = send(port, path, body, **headers)
    assert got == status and answer["failure"].startswith("error: ")
    assert read(port, PUZZLE)["summary"] == "1 puzzle, read as sudoku"


def test_a_runaway_pattern_is_stopped_and_the_next_request_works(port):
    answer = read_notation(port, "~" * 60 + "\n", NOTATION.replace('"~"', "/(~+)+!/"))
    assert "reading with my.lark was stopped after 4 seconds" in answer["failure"]
    assert read_notation(port, "1~1\n", NOTATION)["output"] == "101\n"


def test_a_review_gives_way_to_a_later_one(serving, quick_site, folder):
    def review(name, **change):
        source = edit(pzl.grammar(name), **change)
        work = {"text": "", "name": "", "format": name, "strict": False, "is_notation": False}
        work |= {"grammar": f"{name}.lark", "sources": {f"{name}.lark": source}}
        return send(urlsplit(url).port, "/review", json.dumps(work))[1]

    with serving(folder, site=quick_site) as url, ThreadPoolExecutor() as pool:
        first = pool.submit(review, "sudoku", _SDK_HEADER='"[Grid]" NL')
        wait([first], 0.5)
        second = review("bridges", POINT='"0".."7"')
    assert "now refused" in second["report"]
    assert "dropped for a later request" in first.result()["failure"]


def test_a_port_that_is_taken(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        status, _, errors = cli("playground", "--no-browser", "--port", taken.getsockname()[1])
    assert status == 2 and "--port" in errors


def test_a_file_that_is_missing(cli):
    assert cli("playground", "nothing.txt", "--no-browser")[0] == 2


def test_the_watchdog_counts_processor_time_and_not_waiting(python):
    script = """if True:
        import time
        from pzlgrammar.maintain.playground import watchdog
        watchdog.SECONDS = 0.2
        watchdog.start()
        time.sleep(0.4)
        print("waited", flush=True)
        while True: pass
    """
    ended = python("-c", script, timeout=60)
    assert (ended.stdout, ended.returncode != 0) == ("waited\n", True)


def test_each_grammar_is_known_again_by_what_it_holds():
    for choice in choices():
        if choice.source:
            assert choice_for(f'// Edited.\n{choice.source}\nmine: "?"\n') == choice.name
