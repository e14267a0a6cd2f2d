"""`mapgraft diff` says what it could not look at."""

import json

import pytest
from checkout import commit, edit, git, new_checkout
from places import command


@pytest.fixture
def game(tmp_path):
    return new_checkout(tmp_path / "game")


def told(game):
    """What has changed, by its map and status; and the files that were not compared."""
    words = ["diff", "--base", "HEAD", "."]
    found = json.loads(command(*words, "--format", "json", cwd=game).out)
    text = command(*words, cwd=game).out
    assert ("No map has changed" in text) == (not found["changes"] and not found["not_compared"])
    assert ("## Not compared" in text) == bool(found["not_compared"])
    changes = {(it["map"], it["kind"], it["status"]) for it in found["changes"]}
    return changes, {it["file"] for it in found["not_compared"]}


def test_a_file_that_bears_on_no_map_is_no_change(game):
    (game / "notes.json").write_text("{}")
    (game / "Cargo.toml").write_text("[package]")
    assert told(game) == (set(), set())


@pytest.mark.parametrize(
    "submap, file, old, new, name",
    [
        ("submaps/bench.dmm", "station.jsonc", '"id": "bench"', '"id": "desk"', "station.dmm"),
        (
            "outpost/modules/fuel.dmm",
            "strings/modular_maps/outpost.toml",
            '"garden.dmm"',
            '"garden.dmm", "garden.dmm"',
            "outpost/outpost.dmm",
        ),
    ],
)
def test_an_edit_to_a_map_that_fails_on_both_sides(game, submap, file, old, new, name):
    (game / submap).unlink()
    commit(game)
    edit(game / file, old, new)
    changes, left_out = told(game)
    assert name in left_out and (name, "config", "changed") in changes


def test_a_misspelt_config_and_a_level(game):
    (game / "staton.jsonc").write_text('[{"type": "RandomOrientation"}]')
    with (game / "levels/first.lvl").open("a") as level:
        level.write("\n")
    assert told(game)[1] == {"staton.jsonc", "levels/first.lvl"}


def test_a_map_in_a_submodule(game):
    inner = new_checkout(game / "inner")
    assert told(game)[1] == {"inner/"}
    commit(game)
    edit(inner / "station.dmm", "/obj/structure/closet", "/obj/structure/table")
    assert told(game)[1] == {"inner"}


def test_a_link_that_leads_to_another_map(game):
    (game / "current.dmm").symlink_to("submaps/bench.dmm")
    commit(game)
    (game / "current.dmm").unlink()
    (game / "current.dmm").symlink_to("submaps/warehouse.dmm")
    assert told(game)[1] == {"current.dmm"}


def test_a_map_outside_a_sparse_checkout_is_not_removed(game):
    edit(game / "outpost/outpost.dmm", "/turf/", "/obj/pen,/turf/")
    commit(game)
    git(game, "sparse-checkout", "set", "code", "submaps", "icons")
    assert told(game) == (set(), set())
    git(game, "reset", "-q", "--soft", "HEAD~1")
    assert told(game) == (set(), {"outpost/outpost.dmm"})
