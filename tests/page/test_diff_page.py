"""The page of `mapgraft diff`, in a browser."""

import json

import pytest
from places import classic, command, insertion
from test_page import NAME, NOOP

FLOOR = "/turf/simulated/floor,/area/hall"
LEGEND = {
    "f": FLOOR,
    "w": "/turf/simulated/wall,/area/hall",
    "t": f"/obj/structure/table,{FLOOR}",
    "b": "/obj/structure/table,/turf/simulated/wall,/area/hall",
    "n": f"/obj/sign{{name = {json.dumps(NAME)}}},{FLOOR}",
    "i": f"/obj/i,{FLOOR}",
}
# The cell that the middle of an element lies on, as the rulers of its picture name it.
CELL_OF = """((selector) => {
  const shown = [...document.querySelectorAll(selector)].filter((it) => it.offsetParent);
  return shown.map((it) => {
    const { x, y, width, height } = it.getBoundingClientRect();
    const mark = (axis, isOn) => Number([...it.parentElement.querySelectorAll(axis)].find((ruler) => isOn(ruler.getBoundingClientRect())).textContent);
    return [mark(".x", (at) => at.left < x + width / 2 && x + width / 2 < at.right), mark(".y", (at) => at.top < y + height / 2 && y + height / 2 < at.bottom)];
  });
})"""


@pytest.fixture
def review(browser, tmp_path):
    def open_page(old, new):
        for side, files in (("old", old), ("new", new)):
            (tmp_path / side).mkdir()
            for name, text in files.items():
                is_drawn = isinstance(text, list)
                (tmp_path / side / name).write_text(classic(text, LEGEND) if is_drawn else text)
        command("diff", tmp_path / "old", tmp_path / "new", "-o", tmp_path / "diff.html")
        browser.do("goto", (tmp_path / "diff.html").as_uri())

    return open_page


def sides(browser):
    shown = "[...document.querySelectorAll('figure')].filter((it) => it.offsetParent)"
    return browser.ask(f"{shown}.map((it) => it.className)")


def test_it_flips_by_a_click_a_key_and_its_buttons(browser, review):
    review({"map.dmm": ["fff"]}, {"map.dmm": ["ftf"]})
    assert browser.ask("[...document.images].map((it) => it.naturalWidth)") == [96, 96]
    assert browser.ask("document.images[0].src !== document.images[1].src")
    assert sides(browser) == ["after"]
    browser.do("click", ".after .cells")
    assert sides(browser) == ["before"]
    browser.do("keyboard.press", "f")
    assert sides(browser) == ["after"]
    browser.do("check", "[value=both]")
    assert sides(browser) == ["before", "after"]


def test_a_line_shows_its_cells_and_a_new_finding_is_pinned_on_its_own(browser, review):
    rows = ["f" * 30] * 20
    review(
        {"map.dmm": [*rows[:4], "f" * 20 + "wt" + "f" * 8, *rows[5:]]},
        {"map.dmm": [*rows[:4], "f" * 20 + "bf" + "f" * 8, *rows[5:]]},
    )
    assert browser.ask(f"{CELL_OF}('.pin.new')") == [[21, 16]]
    browser.do("hover", "li.moved")
    assert browser.ask(f"{CELL_OF}('.spot')") == [[22, 16], [21, 16]]
    browser.do("click", ".pin .number")
    assert "in-wall" in browser.text(":target")[0] and sides(browser) == ["after"]
    assert "1 new finding" in browser.text("#summary")[0]


def test_a_new_finding_far_from_the_change_has_a_picture_of_its_own(browser, review):
    line = '/obj/structure/cable{icon_state = "4-8"}'
    legend = {
        "g": f'/obj/structure/cable{{icon_state = "0-4"}},/obj/machinery/power/rtg,{FLOOR}',
        "a": f'/obj/structure/cable{{icon_state = "0-8"}},/obj/machinery/power/apc,{FLOOR}',
        "c": f"{line},{FLOOR}",
        "f": FLOOR,
    }
    review(*({"map.dmm": classic([f"g{it}{'c' * 30}a"], legend)} for it in "cf"))
    assert [33, 1] in browser.ask(f"{CELL_OF}('.pin.new')")
    assert sides(browser) == ["after", "after"]


def test_a_variants_lines_and_findings_are_shown_where_it_lies_on_the_map(browser, review):
    def side(atoms):
        pool = classic(["na"], {"n": NOOP, "a": f"/obj/x,{atoms}"})
        files = {"map.dmm": ["fffff", "fffif", "fffff"], "pool.dmm": pool}
        return files | {"map.jsonc": json.dumps([insertion()])}

    review(side(FLOOR), side(LEGEND["b"]))
    browser.do("hover", "li.added")
    assert "(2,1,1)" in browser.text("li.added")[0]
    assert browser.ask(f"{CELL_OF}('.spot')") == [[4, 2]]
    assert {tuple(it) for it in browser.ask(f"{CELL_OF}('.pin.new')")} == {(4, 2)}


def test_names_stay_text_and_what_was_not_compared_comes_first(browser, review):
    name = "<img src=x onerror=alert(1)>"
    review({"map.dmm": ["ff"]}, {"map.dmm": ["fn"], f"{name}.lvl": "", f"{name}.dmm": ["f"]})
    assert browser.text("h2") == ["Not compared", f"{name}.dmm", "map.dmm"]
    assert json.dumps(NAME) in browser.text("li.added")[0]
    assert browser.ask("document.images.length") == 3


def test_no_change_is_said(browser, review):
    review({"map.dmm": ["f"]}, {"map.dmm": ["f"]})
    assert browser.text("main p") == ["No map has changed."]
