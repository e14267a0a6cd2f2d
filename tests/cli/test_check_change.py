"""`mapgraft check --base`, and what `check` prints for many maps."""

import json
import shutil

import pytest
from checkout import commit, edit, git, new_checkout
from places import classic, command

FLOOR = "/turf/simulated/floor,/area/station"
CABLE = '/obj/structure/cable{icon_state = "%s"},'
LEGEND = {
    "w": "/turf/simulated/wall,/area/station",
    "s": "/turf/space,/area/space",
    "f": FLOOR,
    "t": "/obj/structure/table," + FLOOR,
    "T": "/obj/structure/table," * 3 + FLOOR,
    "g": "/obj/machinery/power/rtg," + CABLE % "0-4" + FLOOR,
    "a": "/obj/machinery/power/apc," + CABLE % "0-8" + FLOOR,
    "A": "/obj/machinery/power/apc," + FLOOR,
    "b": "/obj/machinery/disposal,/obj/structure/disposalpipe/trunk{dir = 4}," + FLOOR,
    "p": "/obj/structure/disposalpipe/segment{dir = 4}," + FLOOR,
    "o": "/obj/structure/disposaloutlet,/obj/structure/disposalpipe/trunk{dir = 8}," + FLOOR,
}
SOUND = ["sssssss", "wwwwwww", "wgafftw", "wbpppow", "wwwwwww"]
BROKEN = ["sssssss", "wwwfwww", "wgAffTw", "wbpfpow", "wwwwwww"]
BREAKS = {"breach", "unwired", "disposal-flow", "pipe-cut", "duplicate"}


@pytest.fixture
def game(tmp_path):
    top = new_checkout(tmp_path / "game")
    (top / "plain.dmm").write_text(classic(SOUND, LEGEND))
    commit(top)
    return top


def found(game, *words, status=0):
    done = command("check", "--base", "HEAD", "--format=json", *words, cwd=game, status=status)
    return {(it["path"], it["name"]) for it in json.loads(done.out)["findings"]}


def test_no_change_is_fine(game):
    assert command("check", "--base", "HEAD", "--strict", cwd=game).out.startswith(
        "nothing to check"
    )
    (game / "plain.dmm").unlink()
    assert found(game, "--strict") == set()


def test_what_a_plain_change_breaks_is_new_and_undoing_it_is_fixed(game):
    (game / "plain.dmm").write_text(classic(BROKEN, LEGEND))
    assert found(game) == found(game, "--strict", status=1) == {("plain.dmm", it) for it in BREAKS}
    assert found(game, "outpost") == found(game / "outpost") == set()
    assert (
        "::warning file=plain.dmm,"
        in command("check", "--base=HEAD", "--format=github", cwd=game).out
    )

    def in_diff():
        changes = json.loads(command("diff", "--base=HEAD", ".", "--format=json", cwd=game).out)[
            "changes"
        ]
        return {(it["status"], it["name"]) for it in changes if it["kind"] == "finding"}

    assert in_diff() == {("new", it) for it in BREAKS}
    commit(game)
    (game / "plain.dmm").write_text(classic(SOUND, LEGEND))
    assert found(game, "--strict") == set()
    assert in_diff() == {("fixed", it) for it in BREAKS}


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_map_that_is_shifted_or_renamed_keeps_its_old_problems(game, line_end):
    (game / "plain.dmm").write_text(classic(BROKEN, LEGEND))
    commit(game)
    shifted = ["ss" + row for row in [*BROKEN, "sssssss"]]
    (game / "plain.dmm").write_bytes(classic(shifted, LEGEND).replace("\n", line_end).encode())
    assert found(game) == set()
    git(game, "checkout", "plain.dmm")
    git(game, "mv", "plain.dmm", "moved.dmm")
    assert found(game) == set()


def test_levels_waivers_and_exclude_hold_for_a_change(game):
    (game / "plain.dmm").write_text(classic(BROKEN, LEGEND))
    rules = {
        "warnings": {"breach": "error", "pipe-cut": "off"},
        "waivers": [{"warning": "unwired", "map": "plain.dmm"}],
    }
    (game / "mapgraft.jsonc").write_text(json.dumps(rules))
    assert {name for _, name in found(game, status=1)} == BREAKS - {"pipe-cut", "unwired"}
    (game / "mapgraft.jsonc").write_text('{"exclude": [{"map": "pl*", "reason": "old"}]}')
    assert found(game) == set()
    assert {name for _, name in found(game, "plain.dmm")} == BREAKS
    listed = json.loads(command("check", "--all", ".", "--format=json", cwd=game).out)["checked"]
    assert listed and not [it for it in listed if "plain" in it["path"]]


def test_only_the_new_findings_of_a_variant_are_shown(game):
    edit(game / "submaps/bench.dmm", "/obj/structure/table", "/obj/structure/tabel")
    assert found(game) == found(game, "submaps") == {("station.dmm", "unknown-type")}
    assert command("check", "--base=HEAD", cwd=game / "submaps").out.startswith(
        "../submaps/bench.dmm:"
    )
    commit(game)
    edit(game / "station.jsonc", "[", "[ ")
    assert (
        "0 warnings, 1 more from before the change"
        in command("check", "--base=HEAD", "--strict", cwd=game).out
    )


def test_a_changed_module_is_tried_in_place(game):
    edit(game / "outpost/modules/fuel.dmm", "/obj/structure/", "/obj/structures/")
    assert found(game) == {("outpost/outpost.dmm", "unknown-type")}


def test_what_is_left_of_a_deleted_file_is_found(game):
    (game / "outpost/modules/fuel.dmm").unlink()
    (game / "station.dmm").unlink()
    assert found(game, status=1) == {
        ("outpost/outpost.dmm", "file"),
        ("station.jsonc", "config-without-map"),
    }


def test_new_code_can_break_a_map_that_has_not_changed(game):
    edit(game / "code/objects.dm", "\tbed {", "\tcot {")
    assert ("station.dmm", "unknown-type") in found(game, status=None)


def test_what_cannot_be_checked_does_not_pass(game):
    (game / "plain.dmm").write_text('"a" = (/turf,')
    assert found(game, status=1) == {("plain.dmm", "syntax")}
    commit(game)
    edit(game / "code/objects.dm", "\tbed {", "\tcot\n\tbed {")
    assert found(game, "--strict") == set()
    (game / "plain.dmm").write_text('"a" = (/obj,/turf,')
    assert found(game, "--strict", status=1) == {("plain.dmm", "run-warning")}
    commit(game)
    (game / "plain.dmm").write_text(classic(BROKEN, LEGEND))
    assert (
        "play against the old map, since that cannot be read"
        in command("check", "--base=HEAD", cwd=game).out
    )
    commit(game)
    shutil.copy(game / "station.jsonc", game / "staton.jsonc")
    assert found(game) == {("staton.jsonc", "config-without-map")}
    (game / "staton.jsonc").unlink()
    new_checkout(game / "inner")
    assert "was not checked" in command("check", "--base=HEAD", cwd=game).out


def test_wrong_calls(game):
    command("check", "--base=HEAD", "--write-baseline", "b.json", cwd=game, status=2)
    assert "no commit" in command("check", "--base=nowhere", cwd=game, status=1).err


def test_many_maps_give_each_cause_once_and_one_total(game):
    for number in range(20):
        shutil.copy(game / "station.dmm", game / f"copy{number}.dmm")
        shutil.copy(game / "station.jsonc", game / f"copy{number}.jsonc")
    edit(game / "submaps/bench.dmm", "/obj/structure/table", "/obj/structure/tabel")
    done = command("check", ".", cwd=game)
    lines = (done.out + done.err).splitlines()
    assert done.out.count("[unknown-type]") == 1 and len(lines) < 12
    assert not [it for it in lines if "copy1" in it]
    assert lines[-1].startswith(
        "total of 26 files: 0 faults, 1 warning; faults: proved for 25 maps, sampled for 1;"
    )
