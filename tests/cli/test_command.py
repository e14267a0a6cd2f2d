"""The command, and the library from a host in plain C."""

import json
import os
import re
import shlex
import shutil
import signal
import sys

import pytest
from places import BUILD, COMMAND, EXAMPLE, LIBRARY, TOP, call, command, package


@pytest.fixture
def work(tmp_path, monkeypatch):
    shutil.copytree(
        TOP / "examples",
        tmp_path,
        dirs_exist_ok=True,
        ignore=shutil.ignore_patterns("*.mapmanipout.dmm"),
    )
    monkeypatch.chdir(tmp_path)
    return tmp_path


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def test_a_run_or_a_check_with_nothing_to_do_says_so(work):
    assert "nothing to roll" in command("run", "submaps/bench.dmm").out
    assert "no map under this folder" in command("check", "levels", status=1).out


def test_a_slip_in_marker_extract_is_named(work):
    edit(work / "station.jsonc", '"marker_extract"', '"marker_extarct"')
    assert 'did you mean "marker_extract"?' in command("run", "station.dmm", status=1).err


def test_help_version_and_wrong_calls(work):
    assert "--pick" in command("run", "--help").out
    assert re.fullmatch(r"mapgraft \d+\.\d+\.\d+\n", command("--version").out)
    for words in (
        "",
        "run",
        "roll",
        "run station.dmm --pick x",
        "run station.dmm --pick 1@x=1",
        "run . -o one.dmm",
        "run station.jsonc",
        "check . --format xml",
    ):
        command(*words.split(), status=2)
    for flag in ("--config", "--replay", "--root"):
        command("run", "station.dmm", flag, "", status=2)


def test_a_folder_is_run_in_a_stable_order(work):
    outputs = [command("run", ".", "--seed", 1, "--jobs", jobs) for jobs in (1, 4)]
    assert outputs[0].out == outputs[1].out and "[3/3] ./station.dmm" in outputs[1].err
    assert (work / "station.mapmanipout.dmm").read_bytes() == command(
        "run", "station.dmm", "--seed", 1, "-o", "-"
    ).stdout
    edit(work / "dungeon/dungeon.jsonc", '"rooms": 5', '"rooms": 0')
    (work / "station.mapmanipout.dmm").unlink()
    assert "dungeon.jsonc:7:3" in command("run", ".", status=1).err
    assert (work / "station.mapmanipout.dmm").exists()
    verdict = json.loads(command("check", ".", "--format", "json", status=1).out)
    assert ([it["path"] for it in verdict["checked"]], verdict["faults"]) == (
        [
            "./annex/annex.dmm",
            "./depot/depot.dmm",
            "./dungeon/dungeon.dmm",
            "./maps/colony/colony.dmm",
            "./outpost/outpost.dmm",
            "./station.dmm",
        ],
        1,
    )


def test_picks_values_and_replay(work):
    edit(
        work / "station.jsonc",
        '"id": "bench",',
        '"id": "bench", "when": "@n > 2 and @on and @mode == \'[a,b]\'",',
    )
    sets = ["--set", "n=3", "--set", "on=true", "--set", "mode=[a,b]"]
    out = command(
        "run",
        "--pick",
        "warehouse=workshop",
        "--pick",
        "2=welding",
        *sets,
        "station.dmm",
        "-o",
        "a.dmm",
        "--report",
        "a.json",
    ).out
    assert "bench@6,9,1: welding" in out
    assert json.loads((work / "a.json").read_text())["values"] == {
        "n": 3,
        "on": True,
        "mode": "[a,b]",
    }
    assert (
        command("run", "station.dmm", "--replay", "a.json", "-o", "-").stdout
        == (work / "a.dmm").read_bytes()
    )


def test_text_that_looks_like_a_number(work):
    words = ["--set-text", "a=1", "--set-text", "b=true", "--set", "c=1", "--set", "d='1'"]
    words += ["--set-text", "e=1", "--set", "e=2"]
    report = json.loads(command("run", "station.dmm", *words, "--report", "-").out)
    assert report["values"] == {"a": "1", "b": "true", "c": 1, "d": "'1'", "e": 2}

    fill = {"type": "Fill", "from": [1, 1], "to": [99, 1], "with": "/obj/a", "when": "@mode == '1'"}
    (work / "station.jsonc").write_text(json.dumps([fill]))
    line = re.search("to see it: mapgraft (.*)", command("check", "station.dmm", status=1).out)[1]
    assert "off the east edge" in command(*shlex.split(line), status=1).err


def test_named_maps_with_no_config_tell_of_a_stale_types_file(work):
    edit(work / "code/objects.dm", "dir = NORTHEAST", "dir = SOUTHWEST")
    (work / "plain").mkdir()
    for name in ("a.dmm", "b.dmm"):
        (work / "plain" / name).write_bytes((work / "station.dmm").read_bytes())
    assert command("check", "plain/a.dmm", "plain/b.dmm").out.count("[types-stale]") == 1
    # Among all the maps of a folder, each would say the same.
    assert "[types-stale]" not in command("check", "--all", "plain").out


def test_types_lists_a_codebase_and_writes_its_types_file(work):
    table = command(
        "types", "--var", "dir", "--var", "info", "--var", "name", "--define", "STATION_NAME=7"
    ).out
    rows = {line.split("\t")[0]: line.split("\t")[1:] for line in table.splitlines()}
    assert rows["path"] == ["parent", "dir", "info", "name"]
    assert rows["/obj/item/paper"] == ["/obj/item", "2", '""', "null"]
    assert rows["/area/station"] == ["/area", "2", "", "7"]

    stored = (work / "mapgraft.types.json").read_bytes()
    edit(work / "code/objects.dm", "dir = NORTHEAST", "dir = SOUTHWEST")
    assert "[types-stale]" in command("check", "--strict", "station.dmm", status=1).out
    assert "not checked" in command("preview", "--no-dme", "station.dmm").err
    assert "not checked" in command("check", "--strict", "--no-dme", "station.dmm").out
    assert command("types", "game.dme", "--write", "-").stdout == stored.replace(
        b'"dir":5', b'"dir":10'
    )
    assert command("types", "--write").out == "game.dme -> mapgraft.types.json\n"
    command("check", "--strict", "--all", ".")

    code = (work / "game.dme").read_bytes()
    for words in (["--write", "game.dme"], ["--write", "station.dmm"], ["--write", "--var", "a"]):
        command("types", *words, status=2)
    assert (work / "game.dme").read_bytes() == code
    assert "no such file" in command("types", "gone.dme", status=1).err


def test_check_all_finds_a_removed_type_in_every_map_on_any_number_of_cores(work):
    for number in range(12):
        shutil.copy(work / "submaps/bench.dmm", work / f"plain{number}.dmm")
    edit(work / "code/objects.dm", "/obj/item/wrench", "/obj/item/spanner")
    assert command("check", ".").out.count("[unknown-type]") == 2
    alone, together = (
        command("check", "--all", "--strict", "-j", jobs, ".", status=1).out for jobs in (1, 8)
    )
    assert alone == together and alone.count("[unknown-type]") == 14


def test_a_log_line_is_pasted_as_it_is(work):
    edit(work / "station.jsonc", '"id": "bench",', '"id": "bench", "when": "@players >= 40",')
    values = {"players": 50, "mode": "it's $HOME"}
    first = package().run("station.dmm", seed="7/2", values=values, pick={1: "workshop"}, log=True)
    line = first.report["log"]
    assert first.report["choices"][1]["variant"] != "none"
    (work / "line.txt").write_text(f"[12:00:01] {line}\r\n")

    def paste(words):
        return call("bash", "-c", f"{shlex.quote(str(COMMAND))} {words}")

    for form in (
        "{}",
        "'{}'",
        '"[12:00:01] {}"',
        "--replay {}",
        "--replay '{}'",
        "station.dmm --replay '{}'",
        "--replay line.txt",
    ):
        done = paste(f"run {form.format(line)} -o -")
        assert (done.stdout, "warning" in done.err) == (first.data, False), form
    assert "warehouse: workshop" in paste(f"preview {line} --format svg -o -").out
    assert "site/6.9.1" in paste(f"tags from-map {line}").out
    edit(work / "submaps/bench.dmm", "weldingtool", "wrench")
    for verb in ("run", "preview"):
        assert "submaps/bench.dmm: this file has changed" in paste(f"{verb} {line} -o -").err
    for words in (
        ["run", line, "--replay", "line.txt"],
        ["preview"],
        ["preview", "a.dmm", "b.dmm"],
    ):
        command(*words, status=2)


def test_a_broken_link_is_never_taken_for_no_file(work):
    os.symlink("gone.dmm", "submaps/bench2.dmm")
    edit(work / "station.jsonc", "submaps/bench.dmm", "submaps/bench*.dmm")
    assert "bench2.dmm: this is a broken link" in command("run", "station.dmm").err
    for name in ("mapgraft.jsonc", "station.jsonc"):
        (work / name).unlink(missing_ok=True)
        os.symlink("gone.jsonc", name)
        for words in (
            ["run", "station.dmm"],
            ["run", "."],
            ["check", "."],
            ["preview", "station.dmm"],
        ):
            done = command(*words, status=1)
            assert f"{name}: " in done.out + done.err and "broken link" in done.out + done.err


def test_a_folder_run_follows_each_linked_folder_once(work):
    os.makedirs("maps/real")
    shutil.copytree("dungeon", "maps/real/dungeon")
    for link, target in (
        ("alias", "real"),
        ("away", "../dungeon"),
        ("away2", "../dungeon"),
        ("up", ".."),
    ):
        os.symlink(target, f"maps/{link}")
    os.symlink("../maps", "dungeon/back")

    def maps(done):
        return re.findall(r"^(\S+) ->", done.out, re.M)

    assert maps(command("run", "maps")) == [
        "maps/away/dungeon.dmm",
        "maps/real/dungeon/dungeon.dmm",
    ]
    rooted = command("run", "maps", "--root", "maps")
    assert maps(rooted) == ["maps/real/dungeon/dungeon.dmm"]
    assert "maps/away: this linked folder is outside the root" in rooted.err
    command("check", "maps", "--root", "maps", "--strict", status=1)
    assert package().check("maps", root="maps").report["warnings"] == 2


@pytest.mark.parametrize("jobs", [1, 2])
def test_ctrl_c_during_a_save_leaves_no_temporary_file(work, tmp_path_factory, jobs):
    shim = tmp_path_factory.mktemp("shim") / "interrupt.so"
    call("cc", "-shared", "-fPIC", TOP / "tests/cli/interrupt.c", "-o", shim)
    command(
        "run",
        ".",
        "-j",
        jobs,
        env={**os.environ, "LD_PRELOAD": str(shim)},
        status=-signal.SIGINT,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    assert list(work.rglob("*.tmp")) == []
    saved = list(work.rglob("*.mapmanipout.dmm"))
    assert saved and all(path.read_bytes().endswith(b'"}\n') for path in saved)


def test_the_level_editor_takes_numbers_as_people_type_them(work):
    script = b"camera 0 0 9\nmove .5 -.5 +1.\nposition\ndiscard\n"
    assert "0.5 -0.5 10" in command("level", "edit", "levels/first.lvl", input=script).out


def test_no_input_is_overwritten(work):
    before = {path: path.read_bytes() for path in work.rglob("*.*")}
    os.symlink("station.dmm", "alias.dmm")
    for target in ("station.dmm", "alias.dmm", "station.jsonc", "submaps/../submaps/bench.dmm"):
        for words in (
            ["run", "-o"],
            ["run", "--report"],
            ["preview", "-o"],
            ["tags", "from-map", "-o"],
        ):
            assert "not overwritten" in command(*words, target, "station.dmm", status=2).err
    assert all(path.read_bytes() == data for path, data in before.items())


def test_no_map_level_or_config_is_overwritten_with_something_else(work):
    before = {path: path.read_bytes() for path in work.rglob("*.*")}
    for target in ("dungeon/dungeon.dmm", "dungeon/dungeon.jsonc", next(work.glob("levels/*.lvl"))):
        for words in (["run", "--report"], ["preview", "-o"], ["tags", "from-map", "-o"]):
            assert "not overwritten" in command(*words, target, "station.dmm", status=2).err
    command("run", "station.dmm", "-o", "dungeon/dungeon.jsonc", status=2)
    command("level", "convert", "station.dmm", "-o", "dungeon/dungeon.dmm", status=2)
    command("level", "convert", "levels/first.lvl", "-o", "levels/second.lvl", status=2)
    assert (
        "same place"
        in command("run", "station.dmm", "-o", "a", "--report", work / "a", status=2).err
    )
    assert {path: path.read_bytes() for path in work.rglob("*.*")} == before
    command("preview", "station.dmm", "-o", "P.SVG")
    assert "<html" not in (work / "P.SVG").read_text()


def test_a_roll_does_not_depend_on_the_working_folder(work):
    shutil.copy("submaps/bench.dmm", "dungeon/a.dmm")
    shutil.copy("station.dmm", "dungeon/map.dmm")
    place = {"type": "Place", "submaps_dmm": ["a.dmm", "../submaps/bench.dmm"], "at": [1, 1]}
    (work / "dungeon/map.jsonc").write_text(json.dumps([place]))
    for seed in range(4):
        reports = {
            command("run", path, "--seed", seed, "--report", "-", cwd=folder).out
            for folder, path in (
                (".", "dungeon/map.dmm"),
                ("dungeon", "map.dmm"),
                ("submaps", "../dungeon/./map.dmm"),
                ("/", work / "dungeon/map.dmm"),
            )
        }
        assert len(reports) == 1


def test_levels_and_a_baseline_decide_the_status(work):
    edit(work / "station.jsonc", "[", '[{"type": "Replace", "path": "/obj/item", "with": null},')
    command("check", ".")
    command("check", ".", "--strict", status=1)
    command("check", ".", "--strict", "--write-baseline", "known.json")
    assert (
        "0 warnings, 1 more in the baseline"
        in command("check", ".", "--strict", "--baseline", "known.json").out
    )
    command("check", work, "--strict", "--baseline", "../known.json", cwd=work / "submaps")

    (work / "loud.jsonc").write_text('{"warnings": {"matches-nothing": "error"}}')
    check = ["check", "station.dmm", "--rules", "loud.jsonc"]
    assert "error [matches-nothing]" in command(*check, status=1).out
    command(*check, "--baseline", "known.json")

    for precious in ("station.dmm", "station.jsonc", "loud.jsonc"):
        before = (work / precious).read_bytes()
        command("check", ".", "--write-baseline", precious, status=2)
        assert (work / precious).read_bytes() == before
    assert "gone.json" in command("check", ".", "--baseline", "gone.json", status=1).err


def test_the_command_that_check_prints_shows_the_fault(work):
    edit(
        work / "submaps/bench.dmm",
        "/obj/item/weldingtool,\n/turf/template_noop,",
        "/obj/item/weldingtool,",
    )
    edit(work / "submaps/bench.dmm", '"welding"', '"it\'s $(hot)"')
    line = re.search("to see it: mapgraft (.*)", command("check", "station.dmm", status=1).out)[1]
    assert "has no turf" in call("sh", "-c", f"{shlex.quote(str(COMMAND))} {line}", status=1).err
    assert not (work / "station.mapmanipout.dmm").exists()


def test_strict_fails_on_a_warning(work):
    command("check", "--strict", ".")
    edit(work / "station.jsonc", '"id": "bench"', '"id": "bench", "chanse": 1')
    command("check", ".")
    assert (
        "::warning file=station.jsonc,line="
        in command("check", "--strict", "--format", "github", ".", status=1).out
    )


def test_tags_and_boards(work):
    assert command("tags", "render", "-", "--mark", "b", input=b"<x:a><x:b>").out == " X"
    assert command("tags", "ids", "tags/village.txt").out == "mill\nsquare\ninn\nwell\n"
    boards = "dungeon/boards/"
    shown = command(
        "board", "show", boards + "chamber.zone.json", "--join", f"east={boards}gallery.zone.json"
    ).out
    assert shown.startswith(".++.\n...++.P.+\n")
    assert command("board", "layout", boards, "--seed", 1, "--rooms", 3).out.count("Chamber") == 2
    fired = command(
        "board",
        "fire",
        boards + "pit.tile.json",
        "--event",
        "onWalkOn",
        "--subject",
        "hero",
        "--set",
        "agility=1",
        "--format",
        "json",
    )
    assert json.loads(fired.out)["stats"]["health"] < 0


def test_a_deck_takes_each_board_once_and_from_its_own_folder(work):
    def layout(*paths, **more):
        return command("board", "layout", *paths, "--seed", 1, "--rooms", 5, **more)

    boards = work / "dungeon/boards"
    clean = layout(boards).out
    for ending in ("~", ".bak", ".orig"):
        shutil.copy(boards / "chamber.zone.json", boards / f"chamber.zone.json{ending}")
    assert layout("dungeon/boards", boards / "gallery.zone.json").out == clean
    (boards / "empty").mkdir()
    assert "there is no such file" in layout(".", cwd=boards / "empty", status=1).err


def test_a_plain_c_host_gets_the_map_or_a_precise_error(work):
    def host(path="station.dmm", status=1):
        return call(BUILD / "mapgraft_host", "run", LIBRARY, path, '{"seed": 5}', status=status)

    assert host(status=0).stdout == command("run", "station.dmm", "--seed", 5, "-o", "-").stdout
    assert host("gone.dmm").err == "gone.dmm: there is no such file"
    config = (work / "station.jsonc").read_text()
    for old, new, cause in (
        ("warehouse.dmm", "gone.dmm", "there is no file"),
        ('"submap_size_y": 5', '"submap_size_y": true', "must be a whole number"),
        ("extract/warehouse", "extract/none", "the pool is empty"),
        ('"submap_size_x": 7', '"submap_size_x": 40', "off the east edge"),
    ):
        (work / "station.jsonc").write_text(config.replace(old, new))
        assert re.match(rf"\S+:\d+:\d+: .*{cause}.*operation 1 of 2", host().err, re.S)


@pytest.mark.parametrize("mode", ["misuse", "soak", "threads"])
def test_host_modes(mode):
    assert call(BUILD / "mapgraft_host", mode, LIBRARY, EXAMPLE).out


@pytest.mark.parametrize("is_asked", [False, True])
def test_the_library_starts_a_thread_only_when_it_is_asked_to(is_asked):
    # The C library clears this flag for good when a process first starts a thread.
    script = """
import ctypes, sys
library = ctypes.CDLL(sys.argv[1])
library.mapgraft_diff.restype = ctypes.c_void_p
old, new, options = (word.encode() for word in sys.argv[2:])
assert library.mapgraft_diff(None, old, None, new, options)
print(ctypes.c_bool.in_dll(ctypes.CDLL(None), "__libc_single_threaded").value)
"""
    options = json.dumps({"second_thread": True} if is_asked else {})
    other = TOP / "examples/outpost/outpost.dmm"
    done = call(sys.executable, "-c", script, LIBRARY, EXAMPLE, other, options)
    assert done.out.strip() == str(not is_asked)


def test_only_the_header_is_exported():
    declared = set(re.findall(r"\b(mapgraft_\w+)\(", (TOP / "include/mapgraft.h").read_text()))
    assert {
        line.split()[-1] for line in call("nm", "-D", "--defined-only", LIBRARY).out.splitlines()
    } == declared


def test_cover_writes_each_roll_with_a_report_that_replays_it(work):
    os.mkdir("rolls")
    for extension in ("dmm", "json"):
        (work / f"rolls/station.cover-07.{extension}").write_text('{"choices": []}')
    assert "7 variants in 6 rolls" in command("run", "station.dmm", "--cover", "rolls").out
    assert len(os.listdir("rolls")) == 12
    reports = list((work / "rolls").glob("*.json"))
    assert len(reports) == 6
    for report in reports:
        again = command("run", "station.dmm", "--replay", report, "-o", "-").stdout
        assert again == report.with_suffix(".dmm").read_bytes()
    command("run", "station.dmm", "--cover", "rolls", "--pick", "warehouse=garden", status=2)


def test_odds_as_json(work):
    odds = json.loads(
        command(
            "odds", "outpost/outpost.dmm", "--modules", "--count", "/obj/item", "--format", "json"
        ).out
    )
    chances = {item["variant"]: round(item["chance"] * 3, 9) for item in odds["variants"]}
    assert chances == {"store": 2, "garden": 1, "tools": 1, "fuel": 1}
    assert odds["counts"] == [
        {"type": "/obj/item", "min": 0, "mean": pytest.approx(2 / 3), "max": 2}
    ]


def test_a_cut_that_cannot_write_one_file_leaves_them_all(work):
    def snapshot():
        return {path: path.is_file() and path.read_bytes() for path in work.rglob("*")}

    before = snapshot()
    cut = f"'{COMMAND}' cut station.dmm --box 13,7,14,8 --id a --file new/deep/a.dmm"
    # The submap file and the config fit in this limit, and the map does not.
    assert "station.dmm" in call("bash", "-c", f"ulimit -f 2; {cut}", status=1).err
    assert snapshot() == before
    command("cut", "station.dmm", "--box", "1,2,3", "--id", "a", status=2)
    call("bash", "-c", cut)
    assert len(snapshot()) == len(before) + 3


def test_a_modular_roll_replays_from_any_working_folder(work):
    command("run", "outpost/outpost.dmm", "--report", "roll.json")
    for folder, path in (
        ("outpost", "outpost.dmm"),
        ("outpost/modules", "../outpost.dmm"),
        ("code", work / "outpost/outpost.dmm"),
    ):
        assert command("run", path, "--replay", work / "roll.json", cwd=folder).err == ""
