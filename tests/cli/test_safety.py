"""What a project's files cannot make the command read, print or overwrite."""

import json
import shutil
import subprocess

import pytest
from checkout import commit, edit, new_checkout
from places import COMMAND, classic, command, insertion, package

SECRET = "s3cret = in_the_dummy\n"


@pytest.fixture
def game(tmp_path, monkeypatch):
    (tmp_path / "dummy.dm").write_text(SECRET)
    monkeypatch.chdir(new_checkout(tmp_path / "game"))
    return tmp_path / "game"


def link(path, target):
    path.unlink(missing_ok=True)
    path.parent.mkdir(exist_ok=True)
    path.symlink_to(target)


def set_config(game, *operations):
    (game / "station.jsonc").write_text(json.dumps(operations))


def all_files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def in_git(game):
    (game / ".git/token").write_text(SECRET)
    set_config(game, insertion(".git/token"))


BOARDS = {"type": "BoardLayout", "boards": "../dummy.dm", "rooms": 1, "legend": {}}
WAYS_OUT = {
    "a pool": lambda game: set_config(game, insertion("../dummy.dm")),
    "an absolute path": lambda game: set_config(game, insertion(str(game.parent / "dummy.dm"))),
    "a pattern": lambda game: set_config(game, insertion("../dummy.*")),
    "boards": lambda game: set_config(game, BOARDS | {"from": [1, 1], "to": [9, 9]}),
    "a linked config": lambda game: link(game / "station.jsonc", "../dummy.dm"),
    "a linked submap": lambda game: link(game / "submaps/bench.dmm", "../../dummy.dm"),
    "linked rules": lambda game: link(game / "mapgraft.jsonc", "../dummy.dm"),
    "a linked include": lambda game: link(game / "code/areas.dm", "../../dummy.dm"),
    "an include": lambda game: edit(
        game / "game.dme", "#include", '#include "../dummy.dm"\n#include'
    ),
    "git's own folder": in_git,
}


@pytest.mark.parametrize("way", WAYS_OUT)
def test_nothing_outside_the_project_is_quoted(game, way):
    WAYS_OUT[way](game)
    said = ""
    for words in (
        "check .",
        "check station.dmm",
        "run station.dmm",
        "diff --base HEAD . -o ../out",
    ):
        done = command(*words.split(), status=None)
        said += done.out + done.err
    said += "".join(path.read_text() for path in game.parent.glob("out/*.md"))
    assert "outside the root" in said
    assert "s3cret" not in said and "in_the_dummy" not in said


def test_a_linked_baseline_is_not_quoted(game):
    link(game / "mapgraft.baseline.json", "../dummy.dm")
    done = command("check", "--baseline", "mapgraft.baseline.json", ".", status=1)
    assert "not a baseline" in done.err and "in_the_dummy" not in done.out + done.err


def test_the_root_widens_and_narrows_and_a_typed_path_is_allowed(game):
    shutil.move(game / "submaps/bench.dmm", game.parent)
    edit(game / "station.jsonc", "submaps/bench.dmm", "../bench.dmm")
    assert "outside the root" in command("run", "station.dmm", status=1).err
    with pytest.raises(package().MapgraftError, match="outside the root"):
        package().run("station.dmm")
    command("run", "station.dmm", "--root", "..")
    assert "outside the root" in command("run", "station.dmm", "--root", "submaps", status=1).err
    (game.parent / "own.jsonc").write_text("[]")
    command("run", "station.dmm", "--config", "../own.jsonc", "--root", "submaps")


def test_with_no_checkout_the_project_is_the_games_folder(game):
    shutil.rmtree(game / ".git")
    command("run", "outpost.dmm", cwd=game / "outpost")
    set_config(game, insertion("../dummy.dm"))
    assert "outside the root" in command("run", "game/station.dmm", cwd="..", status=1).err


@pytest.mark.parametrize(
    "name, words",
    [
        ("map-diff/diff.md", "diff --base HEAD . -o map-diff --root ."),
        ("station.mapmanipout.dmm", "run ."),
        ("station.preview.html", "preview station.dmm"),
        ("mapgraft.types.json", "types --write"),
        ("rolls/station.cover-02.dmm", "run station.dmm --cover rolls"),
    ],
)
def test_no_output_goes_through_a_link_that_the_user_did_not_name(game, name, words):
    dummy = game.parent / "dummy"
    dummy.write_text(SECRET)
    link(game / name, dummy)
    commit(game)
    assert "is a link" in command(*words.split(), status=1).err
    assert dummy.read_text() == SECRET


def test_an_output_folder_that_git_keeps_as_a_link_is_refused(game):
    (game.parent / "elsewhere").mkdir()
    link(game / "map-diff", "../elsewhere")
    command("diff", "--base", "HEAD", ".", "-o", "map-diff")
    (game.parent / "elsewhere/diff.md").unlink()
    commit(game)
    command("diff", "--base", "HEAD", ".", "-o", "map-diff", status=1)
    assert not all_files(game.parent / "elsewhere")


@pytest.mark.parametrize(
    "words",
    [
        "check --write-baseline b.json staton.dmm",
        "check --write-baseline b.json levels",
        "check --write-baseline dungeon/vocabulary.json station.dmm",
        "types --write outpost/mapgraft.jsonc",
        "types --write dungeon/vocabulary.json",
        "preview station.dmm -o game.dme",
        "preview station.dmm -o code/areas.dm",
        "run outpost/outpost.dmm -o strings/modular_maps/outpost.toml",
        "run outpost/outpost.dmm --report mapgraft.types.json",
        "run station.dmm -o mapgraft.types.json",
        "run station.dmm --report b.json -o no/such/folder.dmm",
    ],
)
def test_a_slip_costs_no_file(game, words):
    (game / "b.json").write_text('{"baseline": 1, "findings": [] }')
    before = all_files(game)
    assert command(*words.split(), status=None).returncode in (1, 2)
    assert all_files(game) == before


def test_a_baseline_keeps_the_maps_that_were_not_checked(game):
    def maps_after(*paths):
        command("check", "--write-baseline", "levels/b.json", *paths)
        return {it["map"] for it in json.loads((game / "levels/b.json").read_text())["findings"]}

    text = classic(["a"], {"a": "/obj/structure/closet,/turf/space,/area/space"})
    for name in ("a", "b", "c"):
        (game / f"{name}.dmm").write_text(text.replace("/obj/structure/closet", "/obj/gone"))
    assert maps_after("a.dmm", "b.dmm", "c.dmm") == {"../a.dmm", "../b.dmm", "../c.dmm"}
    (game / "a.dmm").write_text(text)
    (game / "c.dmm").unlink()
    assert maps_after("./a.dmm") == {"../b.dmm"}


def test_of_two_cuts_at_once_none_is_lost(game):
    boxes = {"a": "14,3,15,4", "b": "17,3,18,4"}
    for number in range(15):
        folder = shutil.copytree(game, game.parent / str(number), ignore=lambda *_: [".git"])
        cuts = {
            name: subprocess.Popen(
                [COMMAND, "cut", folder / "station.dmm", "--id", name, "--box", box],
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
            )
            for name, box in boxes.items()
        }
        done = {name for name, cut in cuts.items() if cut.wait() == 0}
        rolled = {it["op"] for it in package().run(folder / "station.dmm").report["choices"]}
        written = {name for name in boxes if (folder / f"submaps/{name}.dmm").exists()}
        assert done and done == rolled & boxes.keys() == written


@pytest.mark.parametrize("name", ["a\x1b[31m", "a\n::error::b", "a\r::error::b", "a\x9b31m"])
def test_a_name_stays_text(game, name):
    pool = f"submaps/{name}.dmm"
    shutil.copy(game / "submaps/warehouse.dmm", game / pool)
    edit(game / pool, '"garden"', '"' + name.replace("\n", "\\n").replace("\r", "") + '"')
    edit(game / pool, "/obj/structure/", "/obj/unknown/")
    edit(game / "station.jsonc", '"submaps/warehouse.dmm"', json.dumps(pool))
    shutil.copy(game / "station.dmm", game / f"{name}.dmm")
    (game / f"{name}.jsonc").write_text("[{")
    for words in (
        "run .",
        "check .",
        "check . --format github",
        "odds station.dmm",
        "run station.dmm --cover ../rolls",
        "diff --base HEAD .",
    ):
        done = command(*words.split(), status=None)
        said = done.out + done.err
        assert done.out and not set(said) & {"\x1b", "\r", "\x9b"}, words
        assert not any(line.lstrip().startswith("::error::b") for line in said.split("\n")), words
