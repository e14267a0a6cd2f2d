"""What a mapper sees and does on the page."""

import base64
import json

import pytest
from pictures import read_png
from places import EXAMPLE, TOP, classic, command, insertion

NOOP = "/turf/template_noop,/area/template_noop"
FLOOR = "/turf/floor,/area/station/maintenance"
NAME = "</script><img src=x onerror=alert(1)>'\"&"


def pool(**variants):
    """A row of 1x1 variants, each with these atoms."""
    legend = {
        chr(97 + i): ",".join(filter(None, [f"/obj/x{{name = {json.dumps(name)}}}", atoms, NOOP]))
        for i, (name, atoms) in enumerate(variants.items())
    }
    return classic(["".join(legend)], legend)


def project(folder, config, files, rows=("ffff", "fiff", "ffff"), site=f"/obj/i,{FLOOR}"):
    files = {
        "map.dmm": classic(rows, {"f": FLOOR, "i": site}),
        "map.jsonc": json.dumps(config),
        **files,
    }
    for name, text in files.items():
        (folder / name).write_text(text)
    return folder / "map.dmm"


def has(state, path):
    return any(path in cell for cell in state["cells"])


def fill(**keys):
    return {"type": "Fill", "from": [1, 1], "to": [1, 1], "with": "/obj/gold", **keys}


def test_a_fill_follows_its_when_the_picks_and_a_replay(browser, tmp_path):
    path = project(tmp_path, [fill(when="@n > 3")], {})
    command(
        "run", path, "--set", "n=9", "-o", tmp_path / "out.dmm", "--report", tmp_path / "r.json"
    )
    for flags, is_filled in [
        ([], False),
        (["--set", "n=9"], True),
        (["--set", "n=9", "--pick", "1=none"], False),
        (["--replay", tmp_path / "r.json"], True),
    ]:
        browser.open(path, *flags)
        state = browser.state(path, *flags)
        assert has(state, "/obj/gold") == is_filled
        assert ("unlikely" in state["notices"]) == ("1=none" in flags)


def test_a_tag_decides_what_comes_later_and_the_page_says_what_has_changed(browser, tmp_path):
    config = [insertion(variants={"rich": {"tags": ["rich"]}}), fill(when="@rich")]
    browser.open(
        project(tmp_path, config, {"pool.dmm": pool(poor="", rich="")}), "--pick", "1=poor"
    )
    assert not has(browser.state(), "/obj/gold")
    browser.pick("rich")
    state = browser.state()
    assert has(state, "/obj/gold") and state["notices"] == {"moved": "That also changed 2 to run."}


def test_the_whole_map_turns(browser, tmp_path):
    path = project(tmp_path, [fill(), {"type": "RandomOrientation"}], {})
    browser.open(path, "--pick", "2=90")
    assert browser.state(path, "--pick", "2=90") and browser.ask("mapgraftPage.size") == [3, 4, 1]
    browser.do("selectOption", '#switches select[name="2"]', "180")
    assert "2=180" in browser.state()["command"] and browser.ask("mapgraftPage.size") == [4, 3, 1]


def test_a_failing_variant_is_drawn_and_marked_and_its_pick_is_kept(browser, tmp_path):
    files = {
        "p_fits.dmm": classic(["a"], {"a": NOOP}),
        "p_long.dmm": classic(["aaaaaa"], {"a": f"/obj/gold,{NOOP}"}),
    }
    path = project(tmp_path, [{"type": "Place", "submaps_dmm": "p_*.dmm", "at": [2, 2]}], files)
    browser.open(path, "--pick", "1=p_fits")
    assert browser.state()["notices"] == {}
    assert ["p_long" in card and "Fails" in card for card in browser.text(".card.failing")] == [
        True
    ]
    assert "this roll fails" in browser.open(path, "--pick", "1=p_long").err
    state = browser.state()
    assert (
        "=p_long" in state["command"] and "failing" in state["notices"] and has(state, "/obj/gold")
    )


def test_a_variant_with_an_absurd_size_fails_on_the_page_and_does_not_stop_it(browser, tmp_path):
    op = insertion(submap_size_x=5000, submap_size_y=5000)
    browser.open(project(tmp_path, [op], {"pool.dmm": pool(huge="")}))
    assert "failing" in browser.state()["notices"] and len(browser.text(".card.failing")) == 1


def test_a_variant_that_makes_a_later_operation_fail_is_marked(browser, tmp_path):
    config = [insertion(), insertion("last.dmm", "/obj/j", submap_size_x=9)]
    files = {
        "pool.dmm": pool(good="", bad="/obj/j"),
        "last.dmm": classic(["abbbbbbbb"], {"a": f"/obj/x,{NOOP}", "b": NOOP}),
    }
    browser.open(project(tmp_path, config, files), "--pick", "1=good")
    assert ["bad" in card for card in browser.text(".card.failing")] == [True]


@pytest.fixture
def with_a_camera(tmp_path):
    """The camera is in a variant of a site that only one variant of the outer site brings."""
    config = [insertion(id="room"), insertion("inner.dmm", "/obj/j", id="shelf")]
    files = {
        "pool.dmm": pool(crate="/obj/crate", shelves="/obj/j"),
        "inner.dmm": pool(
            bare="", spy="/obj/machinery/camera", odd="/obj/sign{text = SOME_DEFINE}"
        ),
        "mapgraft.jsonc": '{"stations": ["*"]}',
    }
    return project(tmp_path, config, files)


def test_a_finding_leads_to_its_roll_and_its_pin_leads_back(browser, with_a_camera):
    browser.open(with_a_camera, "--pick", "room=crate")
    pinned = "mapgraftPage.pins.map((pin) => [pin.finding.about.name, pin.at])"
    assert ["ai-camera", [2, 2, 1]] not in browser.ask(pinned)
    count = len(browser.text("#findings li"))
    assert count >= 2 and browser.text("#findings-tab") == [f"Findings ({count})"]
    assert (
        browser.ask("document.getElementById('findings-tab').getBoundingClientRect().bottom") < 200
    )
    browser.do("click", "#findings-tab")
    for name, path in [("bare-name", "/obj/sign"), ("ai-camera", "/obj/machinery/camera")]:
        browser.do("click", f"#findings button:has-text('{name}')")
        state = browser.state()
        assert (
            has(state, path) and not has(state, "/obj/crate") and path in browser.text("#cell")[0]
        )
        assert [name, [2, 2, 1]] in browser.ask(pinned)
        assert browser.ask("mapgraftPage.selected") == "shelf@2,2,1"
    browser.do("click", "#variants-tab")
    browser.do("focus", "#map")
    browser.do("keyboard.press", "Enter")
    assert not browser.ask("document.getElementById('findings-panel').hidden")


def test_a_findings_roll_is_one_that_a_server_can_get_and_its_pin_turns_with_it(
    browser, with_a_camera
):
    config = with_a_camera.with_suffix(".jsonc")
    turn = {"type": "RandomOrientation", "angles": [90, 180]}
    config.write_text(json.dumps([*json.loads(config.read_text()), turn]))
    browser.open(with_a_camera)
    browser.do("click", "#findings-tab")
    browser.do("click", "#findings button:has-text('ai-camera')")
    assert browser.state()["notices"] == {} and browser.ask("mapgraftPage.view.cursor") == [2, 3, 1]
    assert "/obj/machinery/camera" in browser.text("#cell")[0]


def test_differences_show_vars_leave_out_markers_and_have_room(browser, tmp_path):
    door = "/obj/machinery/door/airlock/maintenance/external/glass"
    files = {"pool.dmm": classic(["a"], {"a": f'/obj/x,{door}{{name = "New"}},{FLOOR}'})}
    browser.open(
        project(tmp_path, [insertion()], files, site=f'/obj/i,{door}{{name = "Old"}},{FLOOR}')
    )
    assert browser.text(".card summary") == ["adds 0, removes 0, edits 1"]
    browser.do("click", ".card summary")
    assert browser.text(".card li") == [f'~ {door}name: "Old" → "New"']
    assert browser.ask("document.querySelector('.card ul').clientWidth") > 350
    assert browser.ask("mapgraftPage.changed") == [[2, 2, 1]]


def count_pixels(browser, colour):
    return browser.ask(f"""(() => {{
      const map = document.getElementById("map");
      const {{ data }} = map.getContext("2d").getImageData(0, 0, map.width, map.height);
      return data.filter((_, i) => i % 4 === 0 && `${{data.slice(i, i + 3)}}` === "{colour}").length;
    }})()""")


def test_the_big_map_marks_changed_cells(browser, tmp_path):
    browser.open(
        project(tmp_path, [insertion()], {"pool.dmm": pool(same="", gold="/obj/gold")}),
        "--pick",
        "1=same",
    )
    assert count_pixels(browser, "255,61,184") == 0
    browser.pick("gold")
    browser.wait()
    assert count_pixels(browser, "255,61,184") > 20


def levels(*cells):
    return "".join(f'"{chr(97 + z)}" = ({atoms})\n' for z, atoms in enumerate(cells)) + "".join(
        f'(1,1,{z + 1}) = {{"\n{chr(97 + z)}\n"}}\n' for z in range(len(cells))
    )


def test_the_page_opens_on_a_level_with_a_site_and_shows_each_level_of_a_variant(browser, tmp_path):
    files = {
        "map.dmm": levels(FLOOR, f"/obj/i,{FLOOR}", f"/obj/pen,{FLOOR}"),
        "pool.dmm": levels(f"/obj/x,{NOOP}", f"/obj/gold,{NOOP}"),
    }
    browser.open(project(tmp_path, [insertion(submap_size_z=2)], files))
    assert browser.ask("mapgraftPage.view.z") == 2 and has(browser.state(), "/obj/gold")
    assert browser.text(".card:last-child small") == ["z 2", "z 3"]
    browser.do("selectOption", "#level", "1")
    browser.do("click", "#go")
    assert browser.ask("mapgraftPage.view.z") == 2


def test_the_readout_follows_the_roll_and_can_be_scrolled(browser, tmp_path):
    clutter = ",".join(f"/obj/item/n{number}" for number in range(80))
    browser.open(
        project(tmp_path, [insertion()], {"pool.dmm": pool(tidy="", busy=clutter)}),
        "--pick",
        "1=tidy",
    )
    x, y = browser.ask("mapgraftPage.view.pixel(2.5, 1.5)")
    browser.do("click", "#map", {"position": {"x": x, "y": y}})
    assert browser.text("#cell")[0].startswith("(2,2,1)")
    browser.pick("busy")
    assert "/obj/item/n79" in browser.text("#cell")[0]
    browser.do("hover", "#cell")
    browser.do("mouse.wheel", 0, 300)
    browser.wait("document.getElementById('cell').scrollTop > 100")


def test_choices_outlast_a_reload_but_not_a_new_page(browser):
    browser.open(EXAMPLE)
    browser.pick("workshop")
    browser.pick("welding", site="bench@6,9,1")
    before = browser.state()["command"]
    browser.do("reload")
    browser.wait()
    assert (
        browser.state()["command"] == before
        and browser.ask("mapgraftPage.selected") == "bench@6,9,1"
    )
    command("preview", EXAMPLE, "--pick", "warehouse=garden", "-o", browser.file)
    browser.do("reload")
    browser.wait()
    assert browser.state()["command"].endswith("=garden")


def test_copy_gives_a_sign_and_quotes_for_each_shell(browser, tmp_path):
    browser.open(project(tmp_path, [insertion()], {"pool.dmm": pool(**{"Jo's 5% room": ""})}))
    browser.do("click", "#copy")
    browser.do("waitForSelector", "#copy:text('Copied')")
    assert browser.ask("navigator.clipboard.readText()") == browser.state()["command"]
    for shell, word in [
        ("cmd", '"1@2,2,1=Jo\'s 5"^%" room"'),
        ("PowerShell", "'1@2,2,1=Jo''s 5% room'"),
    ]:
        browser.do("selectOption", "#shell", shell)
        assert browser.text("#command")[0].endswith(f" --pick {word}")


def test_a_card_has_its_odds_and_its_when(browser, tmp_path):
    config = [insertion(chance=80, variants={"common": {"weight": 3}, "late": {"when": "@n > 3"}})]
    browser.open(project(tmp_path, config, {"pool.dmm": pool(common="", rare="", late="")}))
    drawn, common, rare, late = browser.text(".card")
    assert "20% of rolls" in drawn and "60% of rolls" in common and "20% of rolls" in rare
    assert "when @n > 3" in late and "No server picks it here" in late and "No server" not in rare


def test_a_name_stays_text(browser, tmp_path):
    browser.open(project(tmp_path, [insertion()], {"pool.dmm": pool(**{NAME: ""})}))
    assert NAME in browser.text("#gallery")[0] and browser.state()


def test_a_level_has_its_own_key_and_numbers(browser):
    browser.open(TOP / "examples/levels/first.lvl")
    assert browser.text("#legend li") == ["cube", "metal", "lava", "exit", "origin", "light"]
    assert browser.text("#level option")[0] == "0"


@pytest.mark.parametrize("flags", [[], ["--schematic"]])
def test_the_page_paints_as_the_png_does(browser, tmp_path, flags):
    flags = [*flags, "--pick", "warehouse=workshop"]
    browser.open(EXAMPLE, *flags)
    url = browser.ask("""(() => {
      const { painter, roll, size } = mapgraftPage;
      const canvas = Object.assign(document.createElement("canvas"), { width: size[0] * 32, height: size[1] * 32 });
      painter.paint(canvas.getContext("2d"), roll.grid, { corner: [1, 1, 1], size });
      const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      return btoa(data.filter((_, i) => i % 4 < 3).reduce((text, byte) => text + String.fromCharCode(byte), ""));
    })()""")
    picture = read_png(command("preview", EXAMPLE, *flags, "--format", "png", "-o", "-").stdout)
    assert max(abs(a - b) for a, b in zip(base64.b64decode(url), picture.rgb, strict=True)) <= 2
    assert browser.ask("document.getElementById('show-sprites').parentElement.hidden") == (
        "--schematic" in flags
    )


def test_a_pages_size_follows_its_files_and_not_its_placements(tmp_path):
    def size_with(sites):
        folder = tmp_path / str(sites)
        folder.mkdir()
        files = {}
        for depth in range(3):
            legend = {"i": f"/obj/i{depth + 1},{NOOP}"} | {
                key: f"/obj/x,/obj/{key},/obj/i{depth + 1},{NOOP}" for key in "abcdef"
            }
            files[f"p{depth}.dmm"] = classic(["abcdef"], legend)
            if depth < 2:
                files[f"p{depth}.jsonc"] = json.dumps(
                    [
                        insertion(
                            f"p{depth + 1}.dmm", f"/obj/i{depth + 1}", nested=depth < 1, rotate=True
                        )
                    ]
                )
        path = project(
            folder,
            [insertion("p0.dmm", nested=True, rotate=True)],
            files,
            rows=["i" * sites + "f" * (40 - sites)],
        )
        return len(command("preview", path, "--no-check", "-o", "-").stdout)

    assert size_with(40) < size_with(1) * 1.3 < 150_000
