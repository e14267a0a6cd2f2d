"""What a reviewer is told and shown of a change."""

import json

from checkout import commit, edit, new_checkout
from pictures import read_png
from places import classic, command
from test_diff import CHANGED, between

CODE = """/area/name = "Space"
/area/space
/area/bar/name = "\\improper Bar"
/area/galley/name = "Kitchen"
/area/unnamed
/turf/floor
/obj/cup
"""
LEGEND = {
    "b": "/turf/floor,/area/bar",
    "g": "/turf/floor,/area/galley",
    "B": "/obj/cup,/turf/floor,/area/bar",
    "G": "/obj/cup,/turf/floor,/area/galley",
    "s": "/turf/floor,/area/space",
    "S": "/obj/cup,/turf/floor,/area/space",
    "u": "/turf/floor,/area/unnamed",
    "U": "/obj/cup,/turf/floor,/area/unnamed",
}


def diff_of(old, new, **options):
    sides = [{"game.dme": CODE, "map.dmm": classic(rows, LEGEND)} for rows in (old, new)]
    return between(*sides, check=False, **options)


def headings(result):
    return [line[4:] for line in result.text.splitlines() if line.startswith("### ")]


def test_a_heading_names_the_rooms_with_the_largest_part_first():
    result = diff_of(["bggs"], ["BGGS"])
    assert headings(result) == ["Kitchen and Bar: 4 added"]
    assert result.report["changes"][0]["rooms"] == ["Kitchen", "Bar"]
    assert "- added `/obj/cup` at (1,1,1), (2,1,1), (3,1,1) and (4,1,1)\n" in result.text
    assert headings(diff_of(["u"], ["U"])) == ["/area/unnamed: 1 added"]


def test_a_repainted_area_is_one_line_and_two_different_pictures():
    result = diff_of(["b" * 12] * 8, ["b" * 12] * 3 + ["g" * 12] * 5, schematic=True)
    assert [line for line in result.text.splitlines() if line.startswith("- ")] == [
        "- repainted 60 cells from `/area/bar` to `/area/galley`"
    ]
    assert len(result.report["changes"][0]["atoms"]) == 120
    picture = read_png(result.pictures["change-001.png"])
    sides = (picture.width // 4, picture.width * 3 // 4)
    repainted, untouched = ([picture.pixel(x, y) for x in sides] for y in (250, 70))
    assert len({*repainted, untouched[0]}) == 3 and untouched[0] == untouched[1]


def test_a_small_change_has_surroundings_and_coordinates():
    rows = ["b" * 40] * 40
    for x, y in [(0, 0), (20, 20), (39, 39)]:
        edited = [*rows[:y], "b" * x + "B" + "b" * (39 - x), *rows[y + 1 :]]
        picture = read_png(diff_of(rows, edited).pictures["change-001.png"])
        assert picture.width > 2 * 15 * 32 and picture.height > 13 * 32 and picture.has(CHANGED)
        assert picture.has((0x9A, 0xA5, 0xB8))  # the rulers


def test_a_page_is_one_file_and_the_markdown_can_be_printed_beside_it(tmp_path):
    game = new_checkout(tmp_path / "game")
    edit(game / "station.dmm", "/obj/structure/table", "/obj/structure/rack")
    words = ["diff", "--base", "HEAD"]
    page = tmp_path / "out/Diff.HTML"
    page.parent.mkdir()
    printed = command(*words, "-o", page, "--format", "markdown", cwd=game).out
    assert printed == command(*words, cwd=game).out and "rack" in printed
    assert list(page.parent.iterdir()) == [page] and "data:image/png" in page.read_text()


def test_a_map_that_was_damaged_before_does_not_hide_the_others(tmp_path):
    game = new_checkout(tmp_path / "game")
    (game / "wreck.dmm").write_text('"a" = (')
    commit(game)
    (game / "wreck.dmm").write_text('"b" = (')
    edit(game / "station.dmm", "/obj/structure/table", "/obj/structure/rack")
    found = json.loads(command("diff", "--base", "HEAD", "--format", "json", cwd=game).out)
    assert [it["file"] for it in found["not_compared"]] == ["wreck.dmm"]
    assert {it["map"] for it in found["changes"]} == {"station.dmm"}


def test_a_room_of_the_game_that_is_deleted_is_only_removed(tmp_path):
    game = new_checkout(tmp_path / "game")
    (game / "annex/rooms/bunks.dmm").unlink()
    found = json.loads(command("diff", "--base", "HEAD", "--format", "json", cwd=game).out)
    told = [(it["kind"], it["status"]) for it in found["changes"] if "atoms" in it]
    assert told == [("variant", "removed")]


def test_an_apc_that_loses_its_cable_is_a_finding_even_if_that_reached_no_supply():
    cable = '/obj/structure/cable{icon_state = "0-4"}'
    floor = "/turf/floor,/area/bar"
    legend = {"f": floor, "g": f"{cable},/obj/machinery/power/rtg,{floor}"}
    legend |= {"a": f"{cable},/obj/machinery/power/apc,{floor}"}
    legend |= {"n": f"/obj/machinery/power/apc,{floor}"}
    result = between(classic(["gffaff"], legend), classic(["gffnff"], legend))
    assert [it["name"] for it in result.report["changes"] if "name" in it] == ["unwired"]
