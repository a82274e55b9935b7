"""The wheel's playground in Chromium, driven as a person would."""

import io
import re
import shutil
from importlib.util import find_spec
from urllib.parse import unquote

import pytest
from cases import EXAMPLES, LEVEL, OTHER, PUZZLE

import pzlgrammar as pzl

UNKNOWN_KAKURO = "XX | 4v | 6v\n3> | __ | __\n7> | __ | __\n"
FLAGS = "--disable-background-networking --disable-component-update --disable-quic --disable-sync"


@pytest.fixture(scope="module")
def browser(need):
    path = need(shutil.which("chromium") or shutil.which("chromium-browser"), "needs Chromium")
    need(find_spec("playwright"), "needs: pip install playwright")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=FLAGS.split())


@pytest.fixture(scope="module")
def url(serving, tmp_path_factory):
    with serving(tmp_path_factory.mktemp("served")) as url:
        yield url


@pytest.fixture
def page(browser, url):
    """No test may end with a script's error, or with a request to another host."""
    permissions, faults = ["clipboard-read", "clipboard-write"], []
    with browser.new_context(viewport={"width": 1400, "height": 800}, permissions=permissions) as c:
        page = c.new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda r: "//127.0.0.1:" in r.url or faults.append(r.url))
        page.on("dialog", lambda dialog: dialog.accept())
        page.goto(url)
        yield settled(page)
    assert faults == []


def settled(page):
    page.wait_for_selector("body[aria-busy=false]")
    return page


def box(page, name):
    return page.get_by_role("textbox", name=name, exact=True)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def paste(page, text):
    box(page, "Text").click()
    page.keyboard.press("Control+A")
    page.keyboard.insert_text(text)


def retype(page, old, new):
    """Select a piece of the grammar, and type over it."""
    area = box(page, "Grammar")
    start = area.input_value().rindex(old)
    area.focus()
    area.evaluate("(area, span) => area.setSelectionRange(...span)", [start, start + len(old)])
    page.keyboard.type(new)
    settled(page)


def choose(page, label):
    page.get_by_label("Read as").select_option(label=label)
    settled(page)


def messages(page):
    return settled(page).locator("#messages").inner_text()


def marked(page, area, kind):
    return page.locator(f".editor:has(#{area}) mark.{kind}").all_text_contents()


def test_from_an_unknown_notation_to_a_pzl_file(page):
    paste(page, UNKNOWN_KAKURO)
    assert "error[unknown-format]" in messages(page)
    choose(page, "A kakuro notation")
    assert box(page, "Text").input_value() == UNKNOWN_KAKURO
    assert marked(page, "text", "error") == ["X"]

    retype(page, "size row+", "row+")
    retype(page, 'blank: "#"', 'blnk: "XX"')
    assert "`blank` is missing; did you mean `blank`?" in messages(page)
    assert marked(page, "grammar", "error") == ['blnk: "XX"']
    retype(page, "blnk", "blank")
    retype(page, '"o"', '"__"')
    retype(page, '"[" down? ":" across? "]"', 'down "v" | across ">"')
    retype(page, '%ignore " "', "%ignore /[ |]/")
    assert messages(page) == "No errors."
    assert page.get_by_alt_text("The puzzle, drawn").evaluate("e => e.decode().then(() => e.width)")

    press(page, "Copy")
    page.get_by_role("button", name="Copied").wait_for()
    assert page.evaluate("navigator.clipboard.readText()") == ".4,6\n3**\n7**\n"
    page.get_by_label("Write as").select_option("puzzlink")
    assert box(settled(page), "The puzzle, written").input_value().endswith("kakuro/2/2/n4637\n")

    source = box(page, "Grammar").input_value()
    with page.expect_download() as download:
        press(page, "Download")
    assert download.value.suggested_filename == "my_kakuro.lark"
    assert download.value.path().read_text() == source

    page.reload()
    assert box(settled(page), "Grammar").input_value() == source
    assert (box(page, "Text").input_value(), messages(page)) == (UNKNOWN_KAKURO, "No errors.")


def test_the_tree_and_the_text_point_at_each_other(page):
    page.get_by_role("treeitem", name="BOTH_SUMS '28/21'").hover()
    assert marked(page, "text", "pointed") == ["28/21"]
    assert marked(page, "grammar", "pointed")[0].startswith("BOTH_SUMS.2:")

    # The mark lies where the text area draws those characters.
    mark = page.locator(".editor:has(#text) mark.pointed").bounding_box()
    page.mouse.click(mark["x"] + 1, mark["y"] + mark["height"] / 2)
    caret = box(page, "Text").evaluate("area => area.selectionStart")
    assert caret == box(page, "Text").input_value().index("28/21")
    assert page.get_by_role("treeitem", selected=True).inner_text() == "BOTH_SUMS '28/21'"


def test_by_keyboard_alone(page):
    stops = []
    while "tree" not in stops:
        page.keyboard.press("Tab")
        stops.append(page.evaluate("document.activeElement.id"))
    assert stops == "choice strict open example text download help grammar tree".split()
    for key in ("ArrowRight", "ArrowRight", "ArrowDown"):
        page.keyboard.press(key)
    assert marked(page, "text", "pointed") == ["21"]
    page.keyboard.press("Enter")
    page.keyboard.type("46")
    assert "error[bad-sum]: '46' is not a sum" in messages(page)
    page.locator("#messages button").press("Enter")
    assert page.evaluate("[document.activeElement.id, text.selectionStart]") == ["text", 1]


def test_a_dialect_comes_with_its_example_and_grammar(page):
    choose(page, "sku")
    assert box(page, "Grammar").input_value().startswith("// SudokuBan's")
    assert "sku.lark" in page.get_by_role("treeitem").first.inner_text()
    choose(page, "slc")
    assert "<SokobanLevels" in box(page, "Text").input_value()
    page.get_by_label("Which puzzle").select_option(label="2: NABOKOSMOS 02")
    assert "01" not in box(settled(page), "The puzzle, written").input_value()


def test_an_edit_to_a_built_in_grammar_is_reviewed(page, serving, quick_site, tmp_path):
    with serving(tmp_path, site=quick_site) as url:
        page.goto(url)
        assert settled(page).get_by_role("button", name="Review").count() == 0
        retype(page, '_COMMA: ","', '_COMMA: ","\n%ignore /#.*\\n/')
        press(page, "Review")
        report = page.get_by_role("dialog", name="Review")
        report.get_by_text("Lines are merged").wait_for(timeout=120_000)
        assert "Strict mode: accepts more" in report.inner_text().partition("in detail")[0]
        page.keyboard.press("Escape")
        press(page, "Reset")
        assert "%ignore" not in box(settled(page), "Grammar").input_value()


def open_file(page, path):
    with page.expect_file_chooser() as chooser:
        press(page, "Open a file")
    chooser.value.set_files(path)


def test_a_notations_file_does_not_replace_a_built_in_grammar_of_its_name(page):
    open_file(page, path := EXAMPLES / "notations" / "bridges.lark")
    page.get_by_text("first choose a notation").wait_for()
    choose(page, "A bridges notation")
    open_file(page, path)
    page.get_by_role("button", name="Reset").wait_for()
    assert (box(page, "Grammar").input_value(), messages(page)) == (path.read_text(), "No errors.")


def test_two_tabs_keep_each_others_grammars(page, url):
    (other := page.context.new_page()).goto(url)
    choose(page, "A bridges notation")
    retype(page, '"~"', '"~" | "w"')
    paste(settled(other), "202")
    settled(other)
    page.reload()
    assert '"w"' in box(settled(page), "Grammar").input_value()
    other.goto("about:blank")
    (third := page.context.new_page()).goto(url)
    choose(settled(third), "A bridges notation")
    assert '"w"' in box(third, "Grammar").input_value()


def test_text_from_a_file_stays_text(page, tmp_path):
    markup = (
        "</text></svg></pre><img src=x onerror=document.title=1><script>document.title=2</script>"
    )
    (file := tmp_path / "<img src=y>.sok").write_text(f"'{markup}'\n{LEVEL}\n'{markup}'\n#$#\n")
    open_file(page, file)
    page.get_by_text("2 puzzles, read as sokoban").wait_for()
    assert "<img src=y>.sok:" in messages(page) and markup in page.locator("#tree").inner_text()
    assert page.get_by_alt_text("The puzzle, drawn").evaluate("e => e.decode().then(() => e.width)")
    assert (page.locator("img, script").count(), page.title()) == (2, "pzlgrammar playground")


def test_too_much_gets_a_message_and_the_page_goes_on(page):
    paste(page, "\x01" * 360_000)  # six bytes each in the request
    assert "over 2 MiB" in messages(page)
    choose(page, "A bridges notation")
    paste(page, "~" * 60)
    retype(page, '"~"', "/(~+)+!/")
    assert "was stopped after 4 seconds" in messages(page)
    press(page, "Reset")
    press(page, "Example")
    assert messages(page) == "No errors."


@pytest.mark.parametrize("width", [360, 900, 1400])
def test_light_and_dark_at_any_width(page, width):
    choose(page, "sudoku")
    page.set_viewport_size({"width": width, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") == width
    for name in ("#text", "#grammar", "#tree", "#picture img", "#output"):
        assert min(page.locator(name).bounding_box()[side] for side in ("width", "height")) > 100
    papers = []
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        papers.append(page.evaluate("getComputedStyle(document.body).backgroundColor"))
    assert papers == ["rgb(255, 255, 255)", "rgb(20, 24, 30)"]


def test_the_command_lines_file_is_shown_and_a_reload_keeps_its_edits(page, serving):
    folder = EXAMPLES / "notations"
    arguments = ["bridges.map", "-f", "bridges", "--notation", "bridges.lark"]
    with serving(folder, *arguments) as url:
        page.goto(url)
        assert box(settled(page), "Grammar").input_value() == (folder / "bridges.lark").read_text()
        assert box(page, "The puzzle, written").input_value().startswith("200301\n")
        paste(page, "1w1")
        retype(page, '"~"', '"~" | "w"')
        page.reload()
        assert box(settled(page), "The puzzle, written").input_value() == "101\n"
    # The same command again shows its file, and keeps the edit to the unchanged grammar.
    with serving(folder, *arguments, "--port", url.strip("/").rpartition(":")[2]):
        page.reload()
        assert box(settled(page), "The puzzle, written").input_value().startswith("200301\n")
        assert '"w"' in box(page, "Grammar").input_value()


def test_write_as_a_notation(page):
    page.select_option("#target", "my_kakuro.lark")
    page.wait_for_function("() => /^[0-9]+x[0-9]+/.test(document.getElementById('output').value)")
    source = io.StringIO((EXAMPLES / "notations" / "kakuro.lark").read_text())
    written = pzl.loads(page.input_value("#output"), "kakuro", notation=source)
    assert written == pzl.load(EXAMPLES / "kakuro.txt")


def second_tab(page):
    tab = page.context.new_page()
    tab.goto(page.url)
    return settled(tab)


def test_a_stale_tab_takes_up_the_newer_work(page):
    stale = second_tab(page)
    choose(page, "A bridges notation")
    paste(page, "1-1\n")
    retype(page, '"~"', '"-"')
    stale.reload()
    assert box(settled(stale), "Text").input_value() == "1-1\n"
    paste(page, "2-2\n")
    stale.wait_for_function("() => document.getElementById('text').value === '2-2\\n'")
    retype(stale, "[1-8]", "[1-7]")
    page.close()
    fresh = second_tab(stale)
    assert box(fresh, "Text").input_value() == "2-2\n"
    assert 'clue: /[1-7]/\nempty: "-"' in box(fresh, "Grammar").input_value()


def test_typing_in_an_opened_file_is_not_dropped_without_a_question(page):
    tab, questions = second_tab(page), []
    tab.on("dialog", lambda dialog: (questions.append(dialog.message), dialog.dismiss()))
    tab.set_input_files("#file", {"name": "a.txt", "mimeType": "text/plain", "buffer": b"202\n"})
    tab.wait_for_function("() => document.getElementById('name').textContent === 'a.txt'")
    box(tab, "Text").press("0")
    with tab.expect_event("dialog"):
        tab.set_input_files("#file", EXAMPLES / "sokoban.txt")
    assert questions == ["Replace your text with sokoban.txt?"]
    assert box(settled(tab), "Text").input_value() == "0202\n"


def picture(page):
    return unquote(settled(page).locator("#picture img").get_attribute("src"))


def test_every_cell_of_a_broken_rule_is_marked(page):
    paste(page, "5...5...." + "." * 72 + "\n")
    assert marked(settled(page), "text", "error") == ["5", "5"]
    assert re.search(r'<path d="(M[^M"]+){2}" fill="#ff3b4a45"', picture(page))
    paste(page, "######\n#@$$.#\n######\n")
    assert "boxes-and-goals-differ" in messages(page)
    assert marked(page, "text", "error") == ["$", "$", "."]
    paste(page, "\n#####\n#@  #\n#####\n")
    assert "no-box" in messages(page)
    assert marked(page, "text", "error") == ["#"]


@pytest.mark.parametrize(
    ("text", "node", "start"),
    [("__1_49_2_\n" + "_________\n" * 8, "ROW", "ROW"),
     ("One\n#####\n#@$.#\n#####\n", "board", "board"),
     ("Level 1\n'One'\n#####\n#@$.#\n#####\n", "name", "name")],
)  # fmt: skip
def test_a_node_points_to_the_grammar_that_made_it(page, text, node, start):
    paste(page, text)
    settled(page).locator(f"#tree b:text-is('{node}')").first.hover()
    [line] = marked(page, "grammar", "pointed") or [page.inner_text("#definition")]
    assert start in line


def test_pointing_leaves_the_grammar_that_is_being_edited(page):
    choose(page, "sokoban")
    paste(page, "#####\n#@$.#\n#---#\n#####\n")
    source = box(settled(page), "Grammar").input_value()
    retype(page, "floor", "F")
    elsewhere = set()
    for item in page.get_by_role("treeitem").all():
        item.hover()
        elsewhere.add(page.inner_text("#definition").partition(":")[0])
        assert page.inner_text("#grammar-name") == "sokoban.lark"
    assert "xsb.lark" in elsewhere
    page.keyboard.press("Control+Z")
    assert box(settled(page), "Grammar").input_value() == source


def test_hints_lead_to_read_as(page):
    paste(page, "#####\n#XYZ#\n#####\n")
    assert "press Draft" in messages(page) and "docs/" not in messages(page)
    assert "damage" not in page.inner_text("#grammar-name")
    choose(page, "kakuro")
    paste(page, "#####\n#@$.#\n#####\n")
    assert "this reads as sokoban; pick that under Read as" in messages(page)


def test_the_shikaku_template_opens_without_an_error(page):
    choose(page, "A shikaku notation")
    assert (messages(page), page.inner_text("#caveat")[:5] == "error") == ("No errors.", False)
    assert page.input_value("#output")


def test_many_puzzles_have_pages_and_picking_one_moves_the_text(page):
    paste(page, "".join(f"Level {n}\n#####\n#@$.#\n#####\n\n" for n in range(1, 31)))
    assert "Level 13" not in picture(page)
    press(page, "Next pictures")
    assert "Level 13" in picture(page) and page.inner_text("#page") == "2 of 3"
    page.get_by_label("Which puzzle").select_option("2")
    assert marked(settled(page), "text", "pointed") == ["Level 2"]
    assert box(page, "Text").evaluate("area => area.scrollTop") < 200


@pytest.mark.parametrize("width", [800, 1280])
def test_panes_resize_and_pictures_zoom(page, width):
    page.set_viewport_size({"width": width, "height": 800})
    choose(page, "shikaku")
    assert page.locator("#target").bounding_box()["width"] > 100
    pane, image = page.locator("section").first, page.locator("#picture img")
    small = image.bounding_box()["width"]
    press(page, "Zoom")
    assert image.bounding_box()["width"] > 1.5 * small
    before = pane.bounding_box()
    x, y = before["x"] + before["width"] - 4, before["y"] + before["height"] - 4
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 60, y)
    page.mouse.up()
    assert pane.bounding_box()["width"] == pytest.approx(before["width"] + 60, abs=2)


def test_slow_work_shows_its_seconds_and_a_review_is_kept(page):
    choose(page, "bridges")
    retype(page, "start: row+", "start: row row+")
    reviews = []
    page.on("request", lambda request: reviews.extend(re.findall("review$", request.url)))
    press(page, "Review")
    page.wait_for_selector("#report :text('What differs')", timeout=120_000)
    press(page, "Close")
    press(page, "Review")
    assert "What differs" in page.inner_text("#report") and len(reviews) == 1
    press(page, "Close")
    choose(page, "A bridges notation")
    box(page, "Grammar").fill("start: clue\nclue: /(1+)+2/\n")
    paste(page, "1" * 60)
    page.wait_for_selector("#busy:has-text('Reading: 2 s')")


@pytest.mark.parametrize("width", [800, 1280])
def test_a_text_that_nothing_reads_gets_a_draft_with_its_open_choices_marked(page, width):
    page.set_viewport_size({"width": width, "height": 700})
    assert page.locator("#offer").is_hidden()
    paste(page, "XXXXXX\nX....X\nXMJG.X\nX....X\nXXXXXX\n")
    assert "press Draft" in messages(page)
    assert page.locator("#messages").evaluate("e => e.scrollHeight <= e.clientHeight")
    page.select_option("#game", "kakuro")
    press(page, "Draft")
    page.get_by_text("pick the template for kakuro").wait_for()
    page.select_option("#game", "sokoban")
    press(page, "Draft")
    page.get_by_text("1 puzzle, read as sokoban").wait_for()
    assert "#@$. #" in box(settled(page), "The puzzle, written").input_value()
    [line] = marked(page, "grammar", "warning")
    question = line.partition("// check: ")[2]
    assert question.endswith("may be the other way round") and question in messages(page)
    retype(page, f"// check: {question}", " ")
    assert (messages(page), page.locator("#offer").is_hidden()) == ("No errors.", True)


def test_when_writing_is_too_slow_only_the_writing_fails(page):
    choose(page, "A bridges notation")
    retype(page, "/[1-8]/", "/(1+)+2|1/")
    choose(page, "bridges")
    paste(page, "1" * 60)
    settled(page).select_option("#target", "my_bridges.lark")
    assert "writing as my_bridges.lark was stopped" in settled(page).inner_text("#caveat")
    assert page.inner_text("#summary") == "1 puzzle, read as bridges"
    page.select_option("#target", "bridges")
    assert settled(page).input_value("#output") == "1" * 60 + "\n"


def downloaded(page):
    with page.expect_download() as download:
        press(page, "Download")
    return download.value.suggested_filename, download.value.path().read_text()


def test_the_notation_that_writes_is_shown_edited_and_downloaded(page):
    page.select_option("#target", "my_kakuro.lark")
    retype(settled(page), 'blank: "#"', 'blank: "%"')
    assert "%" in page.input_value("#output") and page.input_value("#choice") == "detect"
    name, source = downloaded(page)
    assert name == "my_kakuro.lark" and 'blank: "%"' in source
    page.get_by_label("Which grammar").select_option(label="kakuro.lark reads")
    assert downloaded(settled(page)) == ("kakuro.lark", pzl.grammar("kakuro"))


def upload(page, name, text):
    with page.expect_response("**/read"):
        page.set_input_files("#file", {"name": name, "mimeType": "", "buffer": text.encode()})
    settled(page)


def test_a_grammar_that_the_browser_renamed_opens_as_what_it_was(page):
    upload(page, "kakuro (1).lark", source := "// Mine.\n" + pzl.grammar("kakuro"))
    assert (page.input_value("#choice"), page.input_value("#grammar")) == ("kakuro.lark", source)
    upload(page, "mine-2.lark", (EXAMPLES / "notations" / "sokoban.lark").read_text())
    assert page.input_value("#choice") == "my_sokoban.lark"


def test_an_opened_file_is_not_read_strictly(page):
    page.get_by_label("Strict").check()
    upload(settled(page), "a.txt", LEVEL)
    assert not page.get_by_label("Strict").is_checked()


def test_the_page_notices_that_the_playground_is_back(page):
    page.route("**/read", lambda route: route.abort())
    paste(page, LEVEL)
    assert "does not answer" in messages(page)
    page.unroute("**/read")
    page.get_by_text("No errors.").wait_for()


def test_the_pick_stays_on_its_puzzle_when_the_text_above_it_changes(page):
    lines = [PUZZLE] * 3 + [OTHER, PUZZLE]
    paste(page, "\n".join(lines))
    settled(page).get_by_label("Which puzzle").select_option("4")
    settled(page).select_option("#target", "sudoku line")
    for key in ("Delete", "Enter", "Enter", "Backspace"):
        box(page, "Text").evaluate("area => (area.focus(), area.setSelectionRange(90, 90))")
        page.keyboard.press(key)
        assert settled(page).input_value("#output") == OTHER + "\n"
    box(page, "Text").fill(page.input_value("#text").replace(OTHER + "\n", ""))
    assert settled(page).input_value("#index") == "0"


def test_an_undo_stays_in_its_pane(page):
    paste(page, LEVEL)
    box(settled(page), "Grammar").click()
    page.keyboard.press("Control+Z")
    assert settled(page).input_value("#text") == LEVEL


def test_the_helps_list_by_position_is_a_notation(page):
    press(page, "Help")
    notation = io.StringIO(page.inner_text("#guide pre"))
    assert pzl.loads("3x2\n2,1=4\n", "bridges", notation=notation).cells[1, 2] == 4
