"""`init`, `sync`, `resize` and `bake`, on the example game."""

import pytest
from checkout import edit, git, new_checkout
from keeping import add_object, live_with_a_submap
from places import COMMAND, call, command


@pytest.fixture
def game(tmp_path):
    return new_checkout(tmp_path / "game")


def test_a_submap_from_its_cut_to_its_bake(game):
    boxes = [(14, 7, 16, 8), (9, 3, 11, 4), (13, 7, 17, 9)]
    live_with_a_submap(game, "station.dmm", boxes, ["/obj/structure/chair", "/obj/item/paper"])


def test_after_init_only_a_new_mistake_fails(game):
    edit(game / "station.dmm", "/obj/structure/rack", "/obj/structure/old_rack")
    (game / "torn.dmm").write_text('"a" = (')
    command("check", "--strict", cwd=game, status=1)
    assert "excluded torn.dmm: line 1" in command("init", cwd=game / "submaps").out
    for folder in (game, game / "outpost"):
        command("check", "--strict", cwd=folder)
    edit(game / "outpost/modules/garden.dmm", "/turf/simulated/floor", "/turf/simulated/flor")
    assert "unknown-type" in command("check", "--strict", cwd=game, status=1).out


@pytest.mark.parametrize(
    "words",
    [
        "init",
        "sync --base HEAD",
        "resize station.dmm --id warehouse --box 3,6,11,12",
        "bake station.dmm --pick warehouse=garden",
    ],
)
def test_a_dry_run_and_a_failed_save_change_nothing(game, words):
    add_object(game / "station.dmm", (10, 7), "/obj/item/paper")
    before = git(game, "status", "--short", "--ignored") + git(game, "diff")
    assert "would " in command(*words.split(), "--dry-run", cwd=game).out
    call("bash", "-c", f"ulimit -f 0; '{COMMAND}' {words}", cwd=game, status=1)
    assert git(game, "status", "--short", "--ignored") + git(game, "diff") == before
    command(*words.split(), cwd=game)
    assert git(game, "status", "--short", "--ignored") + git(game, "diff") != before


def test_a_variant_that_is_a_link_is_not_written(game):
    (game / "submaps/warehouse.dmm").rename(game / "elsewhere.dmm")
    (game / "submaps/warehouse.dmm").symlink_to("../elsewhere.dmm")
    words = ["resize", "station.dmm", "--id", "warehouse", "--box", "3,6,11,12"]
    assert "through a link" in command(*words, cwd=game, status=1).err
    assert git(game, "diff", "station.dmm", "station.jsonc") == ""


def test_an_optional_operation_that_fails_is_logged_and_drawn(game):
    edit(game / "station.jsonc", '"submap_size_x": 3', '"optional": true, "submap_size_x": 30')
    pick = ["--pick", "warehouse=workshop"]
    done = command("run", "station.dmm", *pick, cwd=game)
    assert "bench: none, since it failed" in done.out + done.err
    assert 'the optional operation "bench" failed' in done.err
    for picture in ("a.png", "a.html"):
        command("preview", "station.dmm", *pick, "-o", picture, cwd=game)
    assert "fault [bounds]" in command("check", "station.dmm", cwd=game, status=1).out
