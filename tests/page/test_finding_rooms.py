"""Finding a site or a variant on the page, and what its card and its findings lead to."""

import json
import re

import pytest
from places import CODEBASES, EXAMPLE, TOP, classic, command, insertion
from test_page import FLOOR, NOOP, has, pool, project

ON_SHOW = """(() => {
  const { site, roll, view } = mapgraftPage;
  const { corner, size } = roll.boxOf(site.taken);
  const [x, y] = view.pixel(corner[0] + size[0] / 2, corner[1] + size[1] / 2 - 1);
  const card = document.querySelector(".card:has(input:checked)").getBoundingClientRect();
  const gallery = document.getElementById("gallery").getBoundingClientRect();
  const isInView = view.z === corner[2] && x > 0 && y > 0 && x < view.canvas.width && y < view.canvas.height;
  const isCardInView = card.top < gallery.bottom - 100 && card.bottom > gallery.top + 100;
  return isInView && isCardInView && site.taken.variant?.file;
})()"""


def box_of(browser, selector):
    element = f"document.querySelector({json.dumps(selector)})"
    return browser.ask(f"{element}.getBoundingClientRect().toJSON()")


def find(browser, words):
    """Three actions: a click on the box, the words, and Enter."""
    browser.do("fill", "#search", words)
    browser.do("press", "#search", "Enter")
    browser.wait("!document.getElementById('variants-panel').hidden")
    return browser.ask(ON_SHOW)


@pytest.fixture
def caves(tmp_path):
    """The site `cave` comes only with one variant of `wing`, and `den` only with one of `cave`."""
    config = [
        insertion(id="wing"),
        insertion("caves.dmm", "/obj/j", id="cave"),
        insertion("dens.dmm", "/obj/k", id="den"),
        insertion("bars.dmm", "/obj/bar", id="bar"),
    ]
    files = {
        "pool.dmm": pool(plain="", dug="/obj/j"),
        "caves.dmm": pool(dry="", deep="/obj/k"),
        "dens.dmm": pool(bear="/obj/bear", spy="/obj/machinery/camera"),
        "bars.dmm": pool(pub="/obj/tap", cafe="/obj/cup"),
        "mapgraft.jsonc": '{"stations": ["*"]}',
    }
    path = project(tmp_path, config, files)
    legend = {"f": FLOOR, "i": f"/obj/i,{FLOOR}", "b": f"/obj/bar,{FLOOR}"}
    path.write_text(classic(["ffff", "fifb", "ffff"], legend))
    return path


def test_the_tree_is_sorted_and_leads_to_sites_that_the_roll_lacks(browser, caves):
    browser.open(caves, "--pick", "wing=plain")
    assert browser.text("#sites b") == ["bar", "wing", "cave", "den"]
    assert browser.text("#sites ul ul b") == ["den"]
    assert browser.text("#sites .absent b") == ["cave", "den"]
    for choice in ("pub", "cafe"):
        browser.do("click", "#reset")
        browser.pick(choice, site="bar@4,2,1")
        browser.pick("bear", site="den@2,2,1")
        state = browser.state()
        assert has(state, "/obj/bear") and f"={choice}" in state["command"]
        assert state["notices"] == {}


def test_a_search_finds_a_site_a_variant_and_a_file(browser, caves):
    browser.open(caves, "--pick", "wing=plain")
    assert find(browser, "BEAR").endswith("dens.dmm") and has(browser.state(), "/obj/bear")
    assert find(browser, "cave") and browser.ask("mapgraftPage.selected") == "cave@2,2,1"
    browser.do("fill", "#search", "bars.dmm")
    assert browser.text("#sites b") == ["cafe", "pub"]
    browser.do("fill", "#search", "nothing")
    assert "No site" in browser.text("#sites-remark")[0]


def test_the_tree_has_the_sites_of_every_branch(browser, tmp_path):
    def place(name):
        return {"type": "Place", "id": name, "submaps_dmm": f"{name}.dmm", "at": [1, 1]}

    files = {f"{it}.dmm": classic(["a"], {"a": f"/obj/{it},{NOOP}"}) for it in ("east", "west")}
    choose = {"type": "Choose", "id": "side", "from": [place("east"), place("west")]}
    browser.open(project(tmp_path, [choose], files))
    for name, other in [("east", "west"), ("west", "east")]:
        assert find(browser, f"{name}.dmm")
        state = browser.state()
        assert has(state, f"/obj/{name}") and not has(state, f"/obj/{other}")


def test_the_way_to_a_variant_sets_the_values_that_its_when_needs(browser, tmp_path):
    def weather(name):
        return {"type": "Set", "id": name, "values": {"sky": name}}

    config = [
        {"type": "Choose", "id": "weather", "from": [weather("sun"), weather("rain")]},
        insertion(variants={"flooded": {"when": "@sky == 'rain'"}}),
    ]
    path = project(tmp_path, config, {"pool.dmm": pool(dry="", flooded="/obj/water")})
    browser.open(path, "--pick", "weather=sun")
    assert find(browser, "flooded")
    state = browser.state()
    assert has(state, "/obj/water")
    assert state["notices"] == {"moved": "That also changed weather to rain."}


def test_a_card_says_which_sites_it_brings(browser, caves):
    browser.open(caves, "--pick", "wing=plain", "--site", "wing")
    assert browser.text(".card .brings") == ["", "", "Brings cave"]


def test_a_nested_cards_odds_are_those_of_the_command(browser):
    browser.open(EXAMPLE, "--site", "bench")
    odds = json.loads(command("odds", EXAMPLE, "--format", "json").out)["variants"]
    (chance,) = (it["chance"] for it in odds if it["variant"] == "tools")
    (card,) = (it for it in browser.text(".card") if "tools" in it)
    assert f"{chance * 100:.3g}% of rolls (50% of those with this site)" in card and chance < 0.1


def test_a_dungeons_cards_have_the_odds_of_their_pool(browser):
    browser.open(TOP / "examples/dungeon/dungeon.dmm")
    keys = browser.ask("mapgraftPage.roll.sites.map((site) => site.key)")
    assert len(keys) > 1
    for key in keys:
        browser.ask(f"mapgraftPage.selected = {json.dumps(key)}; mapgraftPage.showAll()")
        shares = [
            re.search(r"([\d.]+)% of this operation's", it) for it in browser.text(".card")[1:]
        ]
        assert [float(it[1]) for it in shares] == pytest.approx([50, 50], abs=1.5)


def test_a_finding_keeps_the_choices_at_other_sites(browser, caves):
    browser.open(caves, "--pick", "wing=plain")
    for choice in ("pub", "cafe"):
        browser.do("click", "#reset")
        browser.pick(choice, site="bar@4,2,1")
        browser.do("click", "#findings-tab")
        browser.do("click", "#findings button:has-text('ai-camera')")
        state = browser.state()
        assert has(state, "/obj/machinery/camera") and f"={choice}" in state["command"]


def test_a_finding_frees_its_variant_from_an_earlier_site(browser, tmp_path):
    cable = '/obj/structure/cable{icon_state = "4-8"}'
    rooms = {"a": f'/obj/x{{name = "bare"}},{FLOOR}', "b": f'/obj/x{{name = "kept"}},{NOOP}'}
    config = [insertion(variants={"bare": {"stock": 1}})]
    path = project(tmp_path, config, {"pool.dmm": classic(["ab"], rooms)})
    legend = {"c": f"{cable},{FLOOR}", "j": f"/obj/i,{cable},{FLOOR}", "i": f"/obj/i,{FLOOR}"}
    path.write_text(classic(["iffcjc"], legend | {"f": FLOOR}))
    browser.open(path, "--pick", "1@1,1,1=bare")
    browser.do("click", "#findings-tab")
    browser.do("click", "#findings button:has-text('power-cut')")
    assert browser.state()["notices"] == {"moved": "That also changed 1@1,1,1 to kept."}


def test_a_finding_about_a_config_goes_to_its_site_or_says_that_it_has_none(browser, caves):
    config = json.loads(caves.with_suffix(".jsonc").read_text())
    config[2]["variants"] = {"spy": {"when": "1 > 2"}}
    config.append(insertion("bars.dmm", "/obj/absent", id="nowhere"))
    caves.with_suffix(".jsonc").write_text(json.dumps(config))
    browser.open(caves, "--pick", "wing=plain")
    browser.do("click", "#findings-tab")
    browser.do("click", "#findings button:has-text('variant-never-picked')")
    browser.wait("mapgraftPage.site.key === 'den@2,2,1'")
    assert "it has no place on the map" in browser.text("#findings")[0].split("[no-site]")[1]


def test_a_finding_about_a_cable_shows_the_wiring(browser, tmp_path):
    cable = '/obj/structure/cable{icon_state = "4-8"}'
    files = {"pool.dmm": classic(["a"], {"a": f"/obj/x,{FLOOR}"})}
    path = project(tmp_path, [insertion()], files)
    path.write_text(classic(["cic"], {"c": f"{cable},{FLOOR}", "i": f"/obj/i,{cable},{FLOOR}"}))
    browser.open(path)
    browser.do("uncheck", "#show-wiring")
    browser.do("click", "#findings-tab")
    browser.do("click", "#findings button:has-text('power-cut')")
    assert browser.ask("document.getElementById('show-wiring').checked")


def test_choices_survive_an_edit_and_the_page_says_which_have_not(browser, caves):
    def write_again(**dens):
        caves.with_name("dens.dmm").write_text(pool(**dens))
        command("preview", caves, "-o", browser.file)
        browser.do("reload")
        browser.wait()
        return browser.state()

    browser.open(caves)
    browser.pick("bear", site="den@2,2,1")
    assert has(write_again(fox="", owl="", bear="/obj/cub"), "/obj/cub")
    assert "den@2,2,1=bear" in write_again(fox="", owl="")["notices"]["lost"]


def test_a_link_that_is_pasted_into_an_open_tab_is_obeyed(browser, caves):
    browser.open(caves)
    browser.pick("bear", site="den@2,2,1")
    link, wanted = browser.ask("location.href"), browser.state()["command"]
    browser.pick("plain", site="wing@2,2,1")
    browser.do("goto", link)
    browser.wait("mapgraftPage.selected === 'den@2,2,1'")
    assert browser.state()["command"] == wanted
    browser.do("goto", link[:-9])
    assert browser.state()["command"] == wanted


def test_a_levels_page_keeps_its_z(browser):
    browser.open(TOP / "examples/levels/first.lvl")
    browser.do("selectOption", "#level", "2")
    browser.wait("decodeURIComponent(location.hash).includes('\"z\":2')")
    browser.do("reload")
    browser.wait()
    assert browser.ask("document.getElementById('level').value") == "2"


@pytest.fixture
def large_pool(tmp_path):
    names = {f"maintenance_storage_room_{n}": f"/obj/crate/n{n}" for n in range(24)}
    return project(tmp_path, [insertion()], {"pool.dmm": pool(**names)})


def test_a_large_pool_has_a_filter_and_opens_on_its_chosen_card(browser, large_pool):
    browser.open(large_pool, "--pick", "1=maintenance_storage_room_20")
    assert browser.ask(ON_SHOW) and browser.ask("document.getElementById('gallery').scrollTop") > 0
    browser.do("fill", "#filter", "room_1")
    assert len(browser.text(".card:not([hidden])")) == 11


def test_opening_a_list_moves_no_card_and_names_break_between_words(browser, large_pool):
    browser.open(large_pool, "--pick", "1=maintenance_storage_room_0")
    places = "[...document.querySelectorAll('.card')].slice(0, 4).map((it) => [it.offsetLeft, it.offsetTop])"
    before = browser.ask(places)
    browser.do("click", ".card:has(input:checked) summary")
    browser.wait()
    assert browser.ask(places) == before
    gallery, opened = box_of(browser, "#gallery"), box_of(browser, "details[open] ul")
    assert gallery["top"] <= opened["top"] < opened["bottom"] <= gallery["bottom"] + 1
    lines_of_words = """[...document.querySelector(".card:has(input:checked) label").childNodes]
      .filter((it) => it.data?.trim()).map((word) => {
        const range = new Range();
        range.selectNode(word);
        return range.getClientRects().length;
      })"""
    assert browser.ask(lines_of_words) == [1, 1, 1, 1]


def test_large_variants_get_a_row_each_and_can_have_the_whole_window(browser, tmp_path):
    files = {"hall.dmm": classic(["a" * 40] * 10, {"a": f"/obj/pew,{NOOP}"})}
    place = {"type": "Place", "submaps_dmm": "hall.dmm", "at": [1, 1]}
    browser.open(project(tmp_path, [place], files, rows=["f" * 40] * 10))
    assert box_of(browser, ".card canvas")["width"] > 350
    browser.do("click", "#compare")
    assert box_of(browser, ".card canvas")["width"] > 580
    browser.do("click", "#go")
    assert box_of(browser, "#map")["width"] > 800


def test_a_small_window_keeps_the_map_in_sight(browser, large_pool):
    browser.do("setViewportSize", {"width": 800, "height": 600})
    try:
        browser.open(large_pool)
        browser.pick("maintenance_storage_room_23")
        shown = box_of(browser, "#map")
        assert shown["top"] >= 0 and shown["bottom"] <= 600 and shown["height"] > 400
        assert browser.ask("document.documentElement.scrollHeight") <= 600
    finally:
        browser.do("setViewportSize", {"width": 1280, "height": 600})


def test_a_newcomer_is_told_what_to_do_and_sites_have_names_on_the_map(browser, caves):
    browser.open(caves, "--pick", "wing=plain")
    assert re.search("Drag.*Click a site", browser.ask("document.getElementById('hint').innerText"))
    assert not browser.ask("document.getElementById('command').checkVisibility()")
    written = """(() => {
      const texts = [], context = mapgraftPage.view.canvas.getContext("2d");
      context.fillText = (text) => texts.push(text);
      mapgraftPage.view.draw();
      delete context.fillText;
      return texts;
    })()"""
    assert {"wing", "bar"} <= set(browser.ask(written))


def test_a_changed_region_is_outlined_and_has_no_mark_inside(browser, tmp_path):
    files = {"hall.dmm": classic(["aaa"] * 3, {"a": f"/obj/pew,{NOOP}"})}
    place = {"type": "Place", "submaps_dmm": "hall.dmm", "at": [2, 2]}
    browser.open(project(tmp_path, [place], files, rows=["fffff"] * 5))
    pink_from = """((corner, cells) => {
      const { view } = mapgraftPage, side = Math.floor(view.scale * cells);
      const { data } = view.canvas.getContext("2d").getImageData(...view.pixel(...corner), side, side);
      return data.some((_, i) => i % 4 === 0 && `${data.slice(i, i + 3)}` === "255,61,184");
    })"""
    assert browser.ask(f"[{pink_from}([2, 4], 3), {pink_from}([3, 3], 1)]") == [True, False]


@pytest.mark.parametrize(
    "path",
    [
        TOP / "examples/outpost/outpost.dmm",
        CODEBASES / "Andromeda-byond/_maps/map_files/tramstation/tramstation.dmm",
        CODEBASES / "qdstation13/_maps/map_files/MetaStation/MetaStation.dmm",
    ],
    ids=lambda path: path.stem,
)
def test_every_room_of_a_station_is_on_show_after_one_search(browser, path):
    if not path.is_file():
        pytest.skip(f"MAPGRAFT_CODEBASES has no {path.name}")
    browser.open(path, "--no-check")
    inserts = "mapgraftPage.data.configs.flat().filter((op) => op.insert)"
    files = set(browser.ask(f"{inserts}.flatMap((op) => op.insert.variants.map((it) => it.file))"))
    missed = [file for file in sorted(files) if find(browser, file.split("/")[-1]) != file]
    print(len(files), "rooms")
    assert len(files) > 3 and missed == []
