"""Crops, sheets and the schematic, from the command."""

import json
import re
import xml.etree.ElementTree as xml

import pytest
from pictures import read_png
from places import EXAMPLE, TOP, classic, command, insertion

NOOP = "/turf/template_noop,/area/template_noop"
FLOOR = "/turf/floor,/area/station/maintenance"
GRASS = (0x6A, 0xA8, 0x4F)


def png(*words):
    return read_png(command("preview", *words, "--format", "png", "-o", "-").stdout)


def svg(*words):
    return command("preview", *words, "--format", "svg", "-o", "-").out


def texts(picture, style):
    return [it.text for it in xml.fromstring(picture).iter() if it.get("class") == style]


def project(folder, rows, variants, *later):
    """A map whose `i` is a site, with a 1x1 variant for each name."""
    legend = {
        chr(97 + n): f"/obj/x{{name = {json.dumps(name)}}},{atoms}{NOOP}"
        for n, (name, atoms) in enumerate(variants.items())
    }
    (folder / "pool.dmm").write_text(classic(["".join(legend)], legend))
    (folder / "map.dmm").write_text(classic(rows, {"f": FLOOR, "i": f"/obj/i,{FLOOR}"}))
    (folder / "map.jsonc").write_text(json.dumps([insertion(), *later]))
    (folder / "mapgraft.jsonc").write_text('{"stations": ["*"]}')
    return folder / "map.dmm"


def test_a_site_a_box_and_a_scale():
    garden = [EXAMPLE, "--pick", "warehouse=garden"]
    whole, site, box = (
        png(*garden),
        png(*garden, "--site", "warehouse"),
        png(*garden, "--box", "10,11,4,7"),
    )
    assert (whole.width, whole.height, site.width, site.height, box.width, box.height) == (
        704,
        416,
        352,
        288,
        224,
        160,
    )
    assert whole.cell(4, 7) == site.cell(3, 3) == box.cell(1, 1) == GRASS != site.cell(2, 3)
    for scale in (8, 64):
        scaled = png(*garden, "--box", "4,7,10,11", "--scale", scale)
        assert (scaled.width, scaled.pixel(scale // 2, scale * 9 // 2)) == (7 * scale, GRASS)


def test_a_site_that_the_roll_lacks_is_drawn_with_the_variant_that_brings_it():
    assert png(EXAMPLE, "--site", "bench") == png(
        EXAMPLE, "--site", "bench@6,9,1", "--pick", "warehouse=workshop"
    )


@pytest.mark.parametrize(
    ("words", "status", "cause"),
    [
        (["--site", "warehose"], 1, 'there is no site "warehose"'),
        (["--site", "warehouse@1"], 2, "OP@X,Y,Z"),
        (["--box", "90,90,99,99"], 2, "outside the map"),
        (["--box", "1,1,2,2", "--site", "warehouse"], 2, "not both"),
        (["--z", "2"], 2, "z goes from 1 to 1"),
        (["--scale", "0"], 2, "scale"),
        (["--variants", "--pick", "warehouse=workshop"], 2, "--site"),
    ],
)
def test_a_wrong_view_is_refused(tmp_path, words, status, cause):
    assert cause in command("preview", EXAMPLE, *words, "-o", tmp_path / "a.png", status=status).err
    assert not (tmp_path / "a.png").exists()


def test_a_png_that_would_be_too_large_is_refused(tmp_path):
    for rows, scale, cause in [
        (["f" * 70] * 70, 256, "--scale"),
        (["f" * 8193], 1, "cells across a PNG"),
    ]:
        (tmp_path / "map.dmm").write_text(classic(rows, {"f": FLOOR}))
        assert (
            cause
            in command(
                "preview",
                tmp_path / "map.dmm",
                "--scale",
                scale,
                "-o",
                tmp_path / "a.png",
                status=1,
            ).err
        )


def test_a_sheet_has_every_variant_under_its_name():
    sheet = ["--site", "warehouse", "--variants"]
    names = ["as drawn, and empty", "crates", "quarantine", "workshop", "garden"]
    assert texts(svg(EXAMPLE, *sheet), "caption") == names
    picture = png(EXAMPLE, *sheet)
    assert picture.has(GRASS) and picture.width == 12 + 2 * (352 + 12)
    assert picture.has((0xFF, 0x3D, 0xB8))  # around what differs
    assert any(picture.pixel(x, 22) == (255, 255, 255) for x in range(12, 100))


@pytest.mark.parametrize(("cells", "columns"), [(1, 3), (12, 2), (30, 1)])
def test_a_sheet_wraps_to_fit_814_pixels(tmp_path, cells, columns):
    for name in "abcde":
        room = classic(["a" * cells], {"a": f"/obj/{name},{NOOP}"})
        (tmp_path / f"room_{name}.dmm").write_text(room)
    (tmp_path / "map.dmm").write_text(classic(["f" * 40], {"f": FLOOR}))
    place = {"type": "Place", "submaps_dmm": "room_*.dmm", "at": [3, 1]}
    (tmp_path / "map.jsonc").write_text(json.dumps([place]))
    assert 700 < png(tmp_path / "map.dmm", "--variants").width <= 814
    sheet = xml.fromstring(svg(tmp_path / "map.dmm", "--variants"))
    assert len({it.get("x") for it in sheet.iter() if it.get("class") == "caption"}) == columns


def test_the_readme_shows_todays_sheet():
    assert read_png((TOP / "docs/variants.png").read_bytes()) == png(
        EXAMPLE, "--site", "warehouse", "--variants"
    )


def test_a_picture_of_a_roll_that_fails_is_an_error_but_a_sheet_marks_it(tmp_path):
    wide = {"type": "Fill", "from": [1, 1], "to": [9, 9], "with": "/obj/gold", "when": "@bad"}
    path = project(tmp_path, ["fif"], {"good": "", "bad": ""}, wide)
    config = json.loads(path.with_suffix(".jsonc").read_text())
    config[0]["variants"] = {"bad": {"tags": ["bad"]}}
    path.with_suffix(".jsonc").write_text(json.dumps(config))
    for name in ("a.svg", "a.png"):
        command("preview", path, "--pick", "1=bad", "-o", tmp_path / name, status=1)
        assert not (tmp_path / name).exists()
    assert texts(svg(path, "--variants"), "failing")[:2] == ["bad", "this roll fails: the"]


def test_a_large_maps_svg_has_a_readable_picture_of_each_site_with_its_own_pins(tmp_path):
    rows = ["f" * 200] * 50 + ["f" * 20 + "i" + "f" * 150 + "i" + "f" * 28] + ["f" * 200] * 50
    path = project(tmp_path, rows, {"plain": "", "spy": "/obj/machinery/camera,"})
    spy, plain = svg(path, "--pick", "1=spy"), svg(path, "--pick", "1=plain")
    assert (
        texts(spy, "caption") == ["1@21,51,1", "1@172,51,1"]
        and texts(spy, "label") == ["1: spy"] * 2
    )
    assert int(xml.fromstring(spy).get("width")) < 600 and len(spy) < 20_000
    assert {"floor", "wall", "cable", "variant", "changed", "finding"} <= set(texts(spy, "key"))
    assert "ai-camera" in spy and "ai-camera" not in plain
    assert '<path class="changed"' in spy and '<path class="changed"' not in plain


def test_a_name_stays_text_in_the_svg(tmp_path):
    name = "</text><img src=x onerror=alert(1)>'\"&"
    picture = svg(project(tmp_path, ["i"], {name: ""}))
    assert texts(picture, "label") == [f"1: {name}"] and "<img" not in picture


def test_the_schematic_draws_cables_as_they_really_join(tmp_path):
    def cable_crosses(first, second):
        tiles = {
            key: f"/obj/structure/cable{rest},{FLOOR}"
            for key, rest in (("a", first), ("b", second))
        }
        (tmp_path / "map.dmm").write_text(classic(["ab"], tiles))
        picture = png(tmp_path / "map.dmm")
        return [picture.pixel(x, 12) == (0xC0, 0x26, 0x2D) for x in (31, 32)]

    assert cable_crosses('{icon_state = "1-2"}', '{icon_state = "1-2"}') == [False, False]
    assert cable_crosses('{icon_state = "1-4"}', '{icon_state = "2-8"}') == [True, True]
    assert cable_crosses("", "") == [True, True]
    assert cable_crosses("", "/layer1") == [False, False]


def test_with_no_codebase_a_png_is_a_schematic_and_says_so(tmp_path):
    done = command("preview", EXAMPLE, "--no-dme", "-o", tmp_path / "a.png")
    assert "this is a schematic" in done.err
    assert read_png((tmp_path / "a.png").read_bytes()).cell(2, 2) == (0x47, 0x4F, 0x5E)


def test_a_level_counts_from_0_and_has_its_own_key():
    level = TOP / "examples/levels/first.lvl"
    picture = svg(level)
    assert texts(picture, "caption")[:2] == ["z 0", "z 1"]
    assert texts(picture, "key") == ["cube", "metal", "lava", "exit", "origin", "light"]
    assert len(re.findall("<svg", svg(level, "--z", "0"))) == 2 + 6
    assert png(level, "--z", "0", "--box", "0,0,1,0").width == 64
