"""What the BYOND calls do in another way than the others."""

import ctypes
import json

import pytest
from places import BUILD, EXAMPLE, LIBRARY, classic, command, insertion, package

FLOOR = "/turf/floor,/area/hall"
CABLE = f'/obj/cable{{d1 = 1; name = "a;b"}},{FLOOR}'
TGM_HEADER = "//MAP CONVERTED BY dmm2tgm.py"


def byond(name, *words, library=LIBRARY):
    function = getattr(ctypes.CDLL(str(library)), f"mapgraft_byond_{name}")
    function.restype = ctypes.c_char_p
    return function(len(words), (ctypes.c_char_p * len(words))(*map(str.encode, words))).decode()


@pytest.fixture
def work(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "map.dmm").write_text(classic(["ic"], {"i": f"/obj/i,{FLOOR}", "c": CABLE}))
    (tmp_path / "pool.dmm").write_text(classic(["x"], {"x": f"/obj/x,/obj/port,{FLOOR}"}))
    return tmp_path


def test_a_map_with_nothing_to_roll_comes_back_as_it_is(work):
    assert byond("read", "map.dmm") == (work / "map.dmm").read_text()
    for config in ([], [insertion(chance=0)], [insertion(site="/obj/none")]):
        (work / "map.jsonc").write_text(json.dumps(config))
        assert byond("read", "map.dmm") == (work / "map.dmm").read_text()


def test_a_var_with_a_digit_keeps_a_rolled_map_classic(work):
    (work / "map.jsonc").write_text(json.dumps([insertion()]))
    rolled = byond("read", "map.dmm")
    assert f"({CABLE})\n" in rolled and not rolled.startswith(TGM_HEADER)
    as_tgm = package().run("map.dmm").text
    assert package().Map.parse(rolled).write().text == as_tgm and "/obj/port" in as_tgm

    (work / "map.dmm").write_text(classic(["i"], {"i": f"/obj/i,{FLOOR}"}))
    assert byond("read", "map.dmm").startswith(TGM_HEADER)
    (work / "pool.dmm").write_text(classic(["x"], {"x": f"/obj/x,{CABLE}"}))
    assert CABLE in byond("read", "map.dmm")


def test_a_server_needs_the_types_file_and_reads_no_code(work):
    (work / "map.jsonc").write_text(json.dumps([insertion(rotate=[90])]))
    assert "/obj/port{dir = 8}" in byond("read", "map.dmm")
    (work / "game.dme").write_text("/obj/port/dir = EAST")
    for name in ("read", "minimap"):
        assert byond(name, "map.dmm") == "" and "mapgraft types --write" in byond("error")
    from_code = command("run", "map.dmm", "-o", "-").out
    command("types", "--write")
    (work / "game.dme").rename("game.dmb")
    assert package().Map.parse(byond("read", "map.dmm")).write().text == from_code
    assert "/obj/port{dir = 2}" in byond("read", "map.dmm")
    (work / "mapgraft.types.json").unlink()
    assert byond("read", "map.dmm") == "" and "mapgraft types --write" in byond("error")


def test_a_server_gets_no_map_that_lacks_a_part_of_a_module(work):
    loose = "/turf/template_noop,/area/template_noop"
    root = '/obj/modular_map_root{config_file = "m.toml"; key = "a"}'
    module = {"p": f"/obj/pen,{loose}", "c": f"/obj/modular_map_connector,{loose}"}
    (work / "map.dmm").write_text(classic(["rf"], {"r": f"{root},{FLOOR}", "f": FLOOR}))
    (work / "map.jsonc").write_text('[{"type": "ModularMaps"}]')
    (work / "m.toml").write_text("rooms.a.modules = ['one.dmm']")
    (work / "one.dmm").write_text(classic(["cp"], module))
    assert "/obj/pen" in byond("read", "map.dmm")
    (work / "one.dmm").write_text(classic(["pc"], module))
    assert byond("read", "map.dmm") == "" and "hangs over the edge" in byond("error")


def test_a_server_needs_none_of_the_tools():
    alone = BUILD / "libmapgraft_server_only.so"
    assert not hasattr(ctypes.CDLL(str(alone)), "mapgraft_check")
    for name in ("read", "minimap"):
        words = name, str(EXAMPLE), '{"seed": 3}'
        assert byond(*words, library=alone) == byond(*words) != ""
