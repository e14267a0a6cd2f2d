"""The commands on the example game's rooms in each family's format, with no config and no flag."""

import json
import shutil

import pytest
from checkout import commit, edit, new_checkout
from places import command

ROOMS = [
    ("annex/annex.dmm", "annex/rooms/pantry.dmm"),
    ("depot/depot.dmm", "depot/templates/office.dmm"),
    ("maps/colony/colony.dmm", "maps/colony/standalone/shrine.dmm"),
    ("outpost/outpost.dmm", "outpost/modules/store.dmm"),
]


@pytest.fixture
def game(tmp_path):
    return new_checkout(tmp_path / "game")


def changes(game, *paths):
    done = command("diff", "--base", "HEAD", "--format=json", *paths, cwd=game)
    diff = json.loads(done.out)
    assert diff["not_compared"] == []
    return diff["changes"]


def findings(game, *words):
    return json.loads(command("check", "--format=json", *words, cwd=game).out)["findings"]


@pytest.mark.parametrize(("station", "room"), ROOMS)
def test_a_changed_room_is_shown_and_checked_in_place(game, station, room):
    edit(game / room, "/obj/structure/", "/obj/structures/")
    for paths in ([], [room]):
        shown, finding = changes(game, *paths)
        assert (shown["kind"], shown["map"], shown["file"]) == ("variant", station, room)
        assert "site" in shown and (finding["name"], finding["file"]) == ("unknown-type", room)
    for words in (["--base", "HEAD"], [station]):
        assert [it["name"] for it in findings(game, *words)] == ["unknown-type"]
    assert [it["name"] for it in findings(game, station, "--no-modules")] == ["modules-off"]


def test_a_room_of_several_maps_is_told_once(game):
    shutil.copy(game / "annex/annex.dmm", game / "annex/second.dmm")
    commit(game)
    edit(game / "annex/rooms/pantry.dmm", "/obj/structure/rack", "/obj/structure/reck")
    assert [(it["kind"], it["map"], it["also_on"]) for it in changes(game)] == [
        (kind, "annex/annex.dmm", ["annex/second.dmm"]) for kind in ("variant", "finding")
    ]
    text = command("diff", "--base", "HEAD", cwd=game).out
    assert text.count("The same goes for `annex/second.dmm`.") == 2


@pytest.mark.parametrize(
    ("file", "old", "new", "variant"),
    [
        ("code/random_rooms.dm", "weight = 5", "weight = 50", "greenhouse"),
        ("maps/Nightmare/maps/colony/scenario.json", '"weight": 3', '"weight": 1', "shrine"),
        ("maps/colony/colony.dmm", '"shed"', '"shack"', "shrine"),
    ],
)
def test_a_change_to_the_list_of_rooms_or_to_a_site_changes_the_odds(game, file, old, new, variant):
    edit(game / file, old, new)
    assert variant in {it["variant"] for it in changes(game) if it["kind"] == "odds"}


def test_a_map_that_loses_its_sites_changes_the_odds(game):
    spawner = "/obj/effect/spawner/room/threexthree"
    edit(game / "annex/annex.dmm", spawner, "/obj/structure/rack")
    assert "odds" in {it["kind"] for it in changes(game)}


def test_a_moved_template_is_shown(game):
    edit(game / "strings/automapper.toml", "[6, 2, 1]", "[2, 2, 1]")
    assert "config" in {it["kind"] for it in changes(game)}


def test_an_edit_under_a_template_is_hidden(game):
    edit(game / "depot/depot.dmm", "/obj/structure/closet/crate", "/obj/structure/table")
    (hidden,) = findings(game, "--base", "HEAD")
    assert hidden["name"] == "edit-hidden" and "office" in hidden["message"]


@pytest.mark.parametrize("station", [station for station, _ in ROOMS])
def test_a_run_needs_the_flag_or_an_import_and_both_roll_alike(game, station):
    def roll(*words):
        return command("run", station, "--seed", 7, "-o", "-", *words, cwd=game).out

    (game / "outpost/mapgraft.jsonc").unlink()  # it stands for the flag
    plain, with_flag = roll(), roll("--modules")
    command("import", station, cwd=game)
    assert plain != with_flag == roll()
    assert findings(game, station) == []


def test_modules_that_a_server_grafts_need_the_types_file(game):
    (game / "mapgraft.types.json").unlink()
    assert [it["name"] for it in json.loads(check_outpost(game, 1).out)["findings"]] == [
        "types-stale"
    ]
    # The game's own loader needs none.
    (game / "outpost/mapgraft.jsonc").unlink()
    check_outpost(game, 0)


def check_outpost(game, status):
    return command("check", "--format=json", "outpost", cwd=game, status=status)


def test_a_bake_of_the_games_own_room_points_to_import(game):
    words = ["bake", "annex/annex.dmm", "--modules", "--pick", "threexthree=pantry"]
    assert "`mapgraft import`" in command(*words, cwd=game, status=1).err
