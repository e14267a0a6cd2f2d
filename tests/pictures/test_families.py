"""A game of an invented family is turned, checked and drawn through its rules file alone."""

import json
import re

import pytest
from places import TOP, classic, insertion, package

# Each usual type, with its invented path, its vars, and the rule that a user would write for it.
TYPES = {
    "/turf/simulated/wall": ("/turf/bulkhead", "icons/turfs.dmi wall", {"is": "wall"}),
    "/turf/simulated/floor": ("/turf/deck", "icons/turfs.dmi floor", {}),
    "/turf/space": ("/turf/void", "icons/turfs.dmi space", {"is": "space"}),
    "/obj/structure/table": ("/obj/bench", "icons/objects.dmi table", {"is": "table"}),
    "/obj/machinery/door/airlock": ("/obj/hatch", "icons/objects.dmi airlock", {"is": "door"}),
    "/obj/structure/cable": ("/obj/wire", "icons/cables.dmi 0-1", {"is": "cable", "turn": "cable"}),
    "/obj/machinery/power/apc": (
        "/obj/breaker",
        "icons/objects.dmi apc",
        {"is": "apc", "mount": "offset"},
    ),
    "/obj/structure/disposalpipe/segment": (
        "/obj/chute",
        "icons/objects.dmi pipe",
        {"is": "disposal_pipe"},
    ),
    "/obj/structure/disposalpipe/segment/corner": (
        "/obj/elbow",
        "icons/objects.dmi pipe",
        {"is": "disposal_pipe", "ports": "corner", "turn": "corner"},
    ),
    "/obj/effect/landmark/start": (
        "/obj/cradle",
        "icons/objects.dmi table",
        {"is": "spawn_point", "hidden": True, "intangible": True},
    ),
}
WALL, FLOOR, SPACE, TABLE, DOOR, CABLE, APC, CHUTE, ELBOW, START = TYPES
UPRIGHT, KNOT = (f'{CABLE}{{icon_state = "{it}"}}' for it in ("1-2", "0-2"))
ROWS = ["~~~~~~~", "###w###", "#.|a.-#", "#.|ivc#", "###+###", "#..|..#", "#######"]
OBJECTS = {
    ".": [],
    "|": [UPRIGHT],
    "a": [KNOT, f"{APC}{{pixel_y = 24}}"],
    "i": ["/obj/i", UPRIGHT, START],
    "+": [UPRIGHT, DOOR],
    "v": [TABLE, f"{CHUTE}{{dir = 4}}"],
    "c": [f"{ELBOW}{{dir = 8}}"],
    "-": [CHUTE],
}
# A variant of three cells from north to south, and the warnings that it must give.
VARIANTS = {
    "as_drawn": ("wa|", []),
    "open": (".a|", ["breach", "mount-without-wall"]),
    "unplugged": ("wa.", ["power-cut"]),
    "dark": ("w||", ["apc-count"]),
    "cluttered": ("waT", ["duplicate"]),
    "bricked": ("waB", ["door-blocked", "in-wall", "path-cut", "power-cut"]),
}


def tile(objects, turf=FLOOR):
    return ",".join([*objects, turf, "/area/ship"])


def game(variant="as_drawn"):
    legend = {key: tile(objects) for key, objects in OBJECTS.items()}
    legend |= {"~": tile([], SPACE), "#": tile([], WALL), "w": tile([], WALL)}
    legend |= {"T": tile([UPRIGHT, TABLE, TABLE]), "B": tile([TABLE], WALL)}
    letters = dict(zip(legend, "abcdefghijklmnop"))

    def drawn(rows, legend):
        rows = ["".join(letters[it] for it in row) for row in rows]
        return classic(rows, {letters[key]: atoms for key, atoms in legend.items()})

    cells = VARIANTS[variant][0]
    marked = {**legend, "i": f"/obj/x,{legend[cells[2]]}"}
    code = "/obj/i/invisibility = 101\n/obj/x\n/area/ship\n/turf/var/intact = 1\n"
    for path, (_, look, _) in TYPES.items():
        code += "{}\n\ticon = '{}'\n\ticon_state = \"{}\"\n".format(path, *look.split())
    return {
        "m.dmm": drawn(ROWS, legend),
        "pool.dmm": drawn([*cells[:2], "i"], marked),
        "m.jsonc": json.dumps([insertion(submap_size_y=3, remove_markers=True)]),
        "game.dme": code,
    }


def invented(text):
    usual = "|".join(sorted(TYPES, key=len, reverse=True))
    return re.sub(usual, lambda it: TYPES[it[0]][0], text)


def three_games(files, has_code):
    """The usual game, the invented one with its rules, and the same without them."""
    icons = {f"icons/{it.name}": it.read_bytes() for it in (TOP / "examples/icons").iterdir()}
    files = {name: text for name, text in files.items() if has_code or name != "game.dme"}
    renamed = {name: invented(text) for name, text in files.items()}
    rules = json.dumps({"types": {path: rule for path, _, rule in TYPES.values()}})
    return {**files, **icons}, {**renamed, **icons, "mapgraft.jsonc": rules}, {**renamed, **icons}


with_and_without_code = pytest.mark.parametrize("has_code", [True, False])


@with_and_without_code
@pytest.mark.parametrize("variant", VARIANTS)
def test_it_is_checked(variant, has_code):
    usual, ruled, bare = (
        sorted(
            (it["name"], it["at"], invented(it["message"]))
            for it in package().check("m.dmm", files=files).report["findings"]
        )
        for files in three_games(game(variant), has_code)
    )
    # Every variant takes away the only spawn point.
    assert {name for name, _, _ in ruled} == {*VARIANTS[variant][1], "required-missing"}
    assert ruled == usual and bare == []


@with_and_without_code
@pytest.mark.parametrize("turn", ["m+90", "m+180", "m+0+mirror", "m+270+mirror"])
def test_it_is_turned(turn, has_code):
    place = {"type": "Place", "submaps_dmm": "m.dmm", "at": [1, 1], "rotate": True, "mirror": True}
    empty = classic(["a" * 7] * 7, {"a": tile([], SPACE)})
    files = {**game(), "turned.dmm": empty, "turned.jsonc": json.dumps([place])}
    usual, ruled, bare = (
        package().run("turned.dmm", files=it, pick={"1": "1" + turn[1:]}).text
        for it in three_games(files, has_code)
    )
    assert ruled == invented(usual) != bare
    if turn == "m+90":
        breaker = package().Map.parse(ruled).cell(5, 4)
        assert breaker[0] == ("/obj/wire", {"icon_state": '"0-8"'})
        assert breaker[1] == ("/obj/breaker", {"dir": "8", "pixel_x": "24"})


@pytest.mark.parametrize("view", [{}, {"wiring": True}, {"schematic": True}])
def test_it_is_drawn(view):
    files = {**game(), "m.jsonc": "[]"}
    usual, ruled, bare = (
        package().preview("m.dmm", files=it, format="png", **view)
        for it in three_games(files, True)
    )
    assert ruled.data == usual.data != bare.data and ruled.report["warnings"] == []


SIGNS = {
    "tg": "/turf/closed /turf/open /datum/controller/subsystem/mapping",
    "beestation": "/turf/closed /turf/open /datum/controller/subsystem/mapping /datum/map_template/random_room",
    "paradise": "/turf/simulated /datum/species/kidan",
    "baystation": "/turf/simulated /datum/species/kidan /zone /connection_edge",
    "aurora": "/zone /connection_edge /datum/controller/subsystem/atlas",
    "goonstation": "/turf/simulated /datum/bioEffect /obj/disposalpipe",
    "colonial_marines": "/turf/closed /turf/open /datum/controller/subsystem/mapping /datum/squad /obj/effect/alien/weeds",
    None: "/turf/closed /turf/simulated",
}


@pytest.mark.parametrize("family", SIGNS)
def test_the_family_is_recognised_and_kept_in_the_types_file(family):
    code = package().Codebase.open("game.dme", files={"game.dme": SIGNS[family].replace(" ", "\n")})
    assert json.loads(code.types_file().text).get("family") == family


def test_a_familys_difference_holds_only_in_its_own_games():
    """A window of this type fills its cell on /tg/, and so closes the hull."""
    # Only a map that turns reads the types file.
    config = [insertion(submap_size_y=3, remove_markers=True, mirror=True)]
    files = {**game("open"), "game.dme": None, "m.jsonc": json.dumps(config)}
    files["pool.dmm"] = files["pool.dmm"].replace(
        f"({FLOOR}", f"(/obj/structure/window/plastitanium,{FLOOR}"
    )

    def is_breached(more):
        served = {name: text for name, text in {**files, **more}.items() if text}
        findings = package().check("m.dmm", files=served).report["findings"]
        return any(it["name"] == "breach" and "turned" not in it["message"] for it in findings)

    assert is_breached({}) and is_breached({"game.dme": SIGNS["paradise"].replace(" ", "\n")})
    assert not is_breached({"game.dme": SIGNS["tg"].replace(" ", "\n")})
    assert not is_breached({"mapgraft.jsonc": '{"family": "tg"}'})
    assert not is_breached({"mapgraft.types.json": '{"format": 2, "family": "tg", "types": {}}'})
