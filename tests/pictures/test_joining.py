"""How each family's walls, windows, tables and pipes follow their neighbours."""

import json

import pytest
from pictures import icon
from test_sprites import BLUE, CLEAR, GREEN, GREY, RED, WHITE, colours, draw

# The corner that each direction of a state fills: south, north, east and west.
CORNERS = [(1, 1), (0, 0), (1, 0), (0, 1)]


def of_family(name):
    return {"mapgraft.jsonc": json.dumps({"family": name})}


def quarters(stem, blue=255):
    """The red of each corner is ten times its number."""

    def corner(number, place):
        return lambda x, y: (10 * number, 255, blue) if (x // 16, y // 16) == place else CLEAR

    return {f"{stem}{n}": [corner(n, place) for place in CORNERS] for n in range(8)}


def corners_of(picture, x, y):
    """North-west, north-east, south-west and south-east."""
    return [picture.cell(x, y, across, down)[0] // 10 for down in (4, 28) for across in (4, 28)]


def test_colonial_marines_walls_join_walls_and_doors_but_not_window_doors():
    code = """/turf/closed/wall
\ticon_state = "red"
\tvar/walltype = "hull"
\tvar/blend_objects = list(/obj/structure/machinery/door)
/obj/structure/machinery/door/icon_state = "green"
/obj/structure/machinery/door/window
"""
    door = "/obj/structure/machinery/door"
    legend = {"#": "/turf/closed/wall", "d": door, "w": door + "/window"}
    rows = ["##d#w", "##..."]
    picture = draw(code, quarters("hull"), rows, legend, of_family("colonial_marines"))
    assert corners_of(picture, 1, 2) == [0, 4, 1, 7]
    assert corners_of(picture, 2, 2) == [1, 4, 7, 5]
    assert corners_of(picture, 4, 2) == [1, 0, 4, 0]
    assert draw(code, quarters("hull"), rows, legend).cell(1, 2) == RED


def test_colonial_marines_windows_tables_and_floors():
    code = """/turf/var/intact_tile = 1
/turf/floor/plating/intact_tile = 0
/obj/var/level = 2
/obj/structure/pipes/standard/simple/icon_state = "red"
/obj/structure/pipes/standard/simple/hidden
/obj/structure/window/framed
\ticon_state = "pane0"
\tvar/basestate = "pane"
\tvar/tiles_special = list(/obj/structure/window/framed)
/obj/structure/surface/table
\ticon_state = "oaktable"
\tvar/table_prefix = "oak"
"""
    shapes = ["table", "1tileendtable", "1tilethick", "tabledir", "middle"]
    dirs = [2, 1, 4, 8, 6, 10, 5, 9]
    states = {f"oak{it}": [(shapes.index(it), dir, 3) for dir in dirs] for it in shapes}
    states |= {f"pane{mask}": (mask, 5, 5) for mask in (0, 4, 8, 12)}
    pipe = "/obj/structure/pipes/standard/simple"
    legend = {"w": "/obj/structure/window/framed", "t": "/obj/structure/surface/table"}
    legend |= {"p": pipe + "/hidden", "v": pipe, "b": pipe + "/hidden,/turf/floor/plating"}
    rows = ["wwwpvb", "ttt.tt", "....tt"]
    picture = draw(code, states, rows, legend, of_family("colonial_marines"))
    assert colours(picture, 3) == [(4, 5, 5), (12, 5, 5), (8, 5, 5), GREY, RED, RED]
    assert colours(picture, 2) == [(1, 4, 3), (2, 4, 3), (1, 8, 3), GREY, (3, 6, 3), (3, 10, 3)]


BAY = """/material
\tvar/name
\tvar/icon_base = "solid"
\tvar/table_icon_base = "metal"
\tvar/icon_colour = "#ffffff"
/material/steel
\tname = "steel"
\ticon_colour = "#ff8000"
/material/wood
\tname = "wood"
\ticon_base = "planks"
/turf/simulated/wall
\ticon_state = "red"
\tvar/paint_color
/turf/simulated/wall/wood
/obj/structure/table
\ticon_state = "red"
\tvar/material = "steel"
"""


def test_baystation_walls_and_tables_take_their_look_from_a_material():
    states = quarters("solid") | quarters("planks", 77) | quarters("") | quarters("metal_")
    wall = "/turf/simulated/wall"
    legend = {"#": wall, "w": wall + "/wood", "p": wall + '{paint_color = "#ff00ff"}'}
    legend |= {"t": "/obj/structure/table"}
    picture = draw(BAY, states, ["#wp.tt"], legend, of_family("baystation"))
    assert [it[1:] for it in colours(picture)[:3]] == [(128, 0), (255, 77), (0, 255)]
    assert corners_of(picture, 2, 1) == [1, 4, 4, 1]
    assert corners_of(picture, 5, 1) == [0, 4, 0, 1] and picture.cell(5, 1)[1:] == (128, 0)


def test_baystation_frames_windows_floors_and_doors():
    code = """/turf/floor/var/initial_flooring
/turf/floor/tiled/initial_flooring = /obj/red
/obj/structure/cable/icon_state = "red"
/obj/structure/wall_frame/icon_state = "green"
/obj/structure/window
\ticon_state = "red"
\tdir = 5
\tvar/basestate = "glass"
/obj/effect/wallframe_spawn
\tvar/win_path = /obj/structure/window
\tvar/frame_path = /obj/structure/wall_frame
\tvar/fulltile = 1
/obj/machinery/door/airlock
\ticon_state = "preview"
\tvar/fill_file = 'coat.dmi'
\tvar/color_fill_file = 'coat.dmi'
\tvar/door_color = "#0000c8"
"""
    states = quarters("glass") | quarters("glass_onframe", 9) | {"preview": RED, "closed": RED}
    cable, window = "/obj/structure/cable", "/obj/structure/window"
    legend = {"s": "/obj/effect/wallframe_spawn", "w": window, "t": window + "{dir = 4}"}
    legend |= {"c": cable, "h": cable + ",/turf/floor/tiled", "d": "/obj/machinery/door/airlock"}
    more = of_family("baystation") | {"coat.dmi": icon({"closed": WHITE})}
    picture = draw(code, states, ["swtchd"], legend, more)
    assert colours(picture) == [(10, 255, 9), (0, 255, 255), RED, RED, GREY, BLUE]


def test_aurora_walls_have_the_icon_of_their_material_and_its_spawners_their_own_vars():
    code = """#define SMOOTH_MORE 2
/atom/var/smoothing_flags
/atom/var/canSmoothWith
/singleton/material/steel
\tvar/name = "steel"
\tvar/wall_icon = 'steel.dmi'
\tvar/wall_colour = "#00ffff"
/turf/simulated/wall
\ticon_state = "red"
\tsmoothing_flags = SMOOTH_MORE
/obj/effect/map_effect/window_spawner
\tvar/window_path = /obj/green
\tvar/grille_path = /obj/red
\tvar/spawn_grille = 0
\tvar/single_window = 1
/obj/red/layer = 9
"""
    spawner = "/obj/effect/map_effect/window_spawner"
    legend = {"#": "/turf/simulated/wall", "s": spawner, "g": spawner + "{spawn_grille = 1}"}
    steel = icon({"1-i": WHITE, "1-w": (9, 9, 9)})
    picture = draw(code, {}, ["##sg"], legend, of_family("aurora") | {"steel.dmi": steel})
    assert colours(picture) == [(0, 255, 255), (0, 9, 9), GREEN, RED]


def test_aurora_tables_have_the_icon_of_their_material():
    code = """/singleton/material/steel
\tvar/name = "steel"
\tvar/table_icon = 'steel.dmi'
/obj/structure/table
\ticon_state = "red"
\tvar/table_mat = /singleton/material/steel
"""
    more = of_family("aurora") | {"steel.dmi": icon(quarters("steel_"))}
    picture = draw(code, {}, ["tt"], {"t": "/obj/structure/table"}, more)
    assert corners_of(picture, 1, 1) == [0, 4, 0, 1]


def test_paradise_spawns_its_full_window():
    code = """/obj/effect/spawner/window
\tvar/useFull = 1
\tvar/window_to_spawn_regular = /obj/red
\tvar/window_to_spawn_full = /obj/green
"""
    assert colours(draw(code, {}, ["s"], {"s": "/obj/effect/spawner/window"})) == [GREEN]


def test_ducts_join_those_of_their_layer():
    code = '/obj/machinery/duct\n\ticon_state = "nduct"\n\tvar/duct_layer = 4\n'
    states = {"nduct": WHITE, "nduct_e": RED, "nduct_e_w": GREEN, "nduct_w": BLUE}
    legend = {"d": "/obj/machinery/duct", "o": "/obj/machinery/duct{duct_layer = 2}"}
    assert colours(draw(code, states, ["dddo"], legend)) == [RED, GREEN, BLUE, WHITE]


@pytest.mark.parametrize("name", ["pipes_bitmask.dmi", "!pipes_bitmask.dmi"])
def test_smart_pipes_join_in_a_fork_that_has_moved_their_icon(name):
    code = """/obj/machinery/atmospherics/pipe/icon = 'pipes/simple.dmi'
/obj/machinery/atmospherics/pipe/smart/manifold4w
\ticon = 'a.dmi'
\ticon_state = "red"
"""
    legend = {"p": "/obj/machinery/atmospherics/pipe/smart/manifold4w"}
    picture = draw(code, {}, ["ppp"], legend, {f"pipes/{name}": icon({"12_3": GREEN})})
    assert picture.cell(2, 1) == GREEN


def test_the_rules_file_teaches_a_forks_walls_and_floors():
    code = '/turf/hull/icon_state = "hull"\n/obj/structure/cable/icon_state = "red"\n'
    hull = {"joining": "quarters", "joins_with": ["/obj/green"]}
    rules = {"types": {"/turf/hull": hull, "/turf/floor": {"covers_wiring": True}}}
    legend = {"#": "/turf/hull", "g": "/obj/green", "c": "/obj/structure/cable"}
    picture = draw(code, quarters("hull"), ["##gc"], legend, {"mapgraft.jsonc": json.dumps(rules)})
    assert corners_of(picture, 2, 1) == [1, 4, 4, 1] and picture.cell(4, 1) == GREY
