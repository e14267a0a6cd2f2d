"""The preview page, in a real browser, held against the command."""

import json
import shlex
import shutil
import xml.etree.ElementTree as xml
from pathlib import Path

import pytest
from places import EXAMPLE, TOP, call, classic, command, package

needs_browser = pytest.mark.skipif(
    not shutil.which("chromium"), reason="there is no chromium on the PATH"
)
NOOP = "/turf/template_noop,/area/template_noop"
NAME = "</script><img src=x onerror=alert(1)>'\"&"


def browse(tmp_path, path, actions, *flags):
    """After each action, the page's atoms must be those that its own command gives."""
    command("preview", path, *flags, "-o", tmp_path / "page.html")
    states = json.loads(
        call(
            "node",
            Path(__file__).with_name("browse.js"),
            shutil.which("chromium"),
            tmp_path / "page.html",
            json.dumps(actions),
        ).out
    )
    for state in states:
        rolled = package().Map.parse(command(*shlex.split(state["command"])[1:], "-o", "-").stdout)
        width, height, _ = rolled.size
        cells = [rolled.cell(x, y) for x in range(1, width + 1) for y in range(1, height + 1)]

        def spelled(atom):
            return atom.path + (
                "{\n\t"
                + ";\n\t".join(f"{name} = {value}" for name, value in atom.vars.items())
                + "\n\t}"
                if atom.vars
                else ""
            )

        assert state["cells"] == [[spelled(atom) for atom in cell] for cell in cells]
    return states


@needs_browser
def test_picking_a_variant_gives_the_atoms_of_the_command(tmp_path):
    actions = [
        {"pick": "garden"},
        {"pick": "workshop"},
        {"site": "bench@6,9,1", "pick": "welding"},
        {"keys": ["ArrowUp"]},
        {"map": ["ArrowLeft", "+", "Enter"]},
    ]
    states = browse(tmp_path, EXAMPLE, actions)
    assert [len(state["sites"]) for state in states[1:3]] == [1, 2]
    assert states[3]["command"].endswith(
        "--pick warehouse@4,7,1=workshop --pick bench@6,9,1=welding"
    )
    assert states[4]["command"].endswith("=tools")
    assert (
        "/turf/" in states[5]["hover"]
        and "adds 3, removes 0" in states[1]["gallery"] + states[3]["gallery"]
    )


@needs_browser
def test_every_kind_of_operation_and_nested_configs(tmp_path):
    states = browse(tmp_path, TOP / "tests/stored/1/map.dmm", [{"every": 24}])
    assert len({state["command"] for state in states}) > 10


@needs_browser
def test_modules_lose_their_roots_and_keep_the_maps_objects(tmp_path):
    states = browse(tmp_path, TOP / "examples/outpost/outpost.dmm", [{"every": 12}], "--modules")
    assert len({state["command"] for state in states}) >= 3


def hostile(folder):
    name = json.dumps(NAME)
    (folder / "map.dmm").write_text(classic(["a"], {"a": "/obj/i,/turf,/area"}))
    (folder / "pool.dmm").write_text(
        classic(
            ["ab"],
            {
                "a": f"/obj/x{{name = {name}}},{NOOP}",
                "b": f'/obj/x{{name = {name[:-1]}2"; weight = 0}},{NOOP}',
            },
        )
    )
    keys = {
        "submap_size_x": 1,
        "submap_size_y": 1,
        "submaps_dmm": "pool.dmm",
        "marker_extract": "/obj/x",
        "marker_insert": "/obj/i",
    }
    (folder / "map.jsonc").write_text(
        json.dumps([{"type": "SubmapExtractInsert", "submaps_can_repeat": True, **keys}])
    )
    return folder / "map.dmm"


@needs_browser
def test_a_name_stays_text_in_the_page(tmp_path):
    assert NAME in browse(tmp_path, hostile(tmp_path), [])[0]["gallery"]


def test_a_name_stays_text_in_the_svg(tmp_path):
    picture = xml.fromstring(
        command("preview", hostile(tmp_path), "--format", "svg", "-o", "-").stdout
    )
    assert f"1: {NAME}" in picture.itertext() and not [
        node for node in picture.iter() if "img" in node.tag
    ]
