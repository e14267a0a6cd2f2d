"""Each limit just below and just above, and hostile surroundings, under 1 GiB and 10 seconds of CPU."""

import json
import os
import resource
import shutil
import subprocess

import pytest
from pictures import icon
from places import BUILD, COMMAND, EXAMPLE, LIBRARY, TOP, call, classic, command

MIB = 1 << 20
TILE = '"a" = (/obj/i,/turf,/area)\n'
ONE_CELL = TILE + '(1,1,1) = {"\na\n"}\n'
NOOP = "/turf/template_noop,/area/template_noop"
INSERT = {"type": "SubmapExtractInsert", "submaps_dmm": "pool.dmm", "marker_insert": "/obj/i"}


@pytest.fixture(autouse=True)
def work(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    yield
    shutil.rmtree(tmp_path)


def capped():
    resource.setrlimit(resource.RLIMIT_AS, (1024 * MIB, 1024 * MIB))
    resource.setrlimit(resource.RLIMIT_CPU, (10, 10))
    resource.setrlimit(resource.RLIMIT_STACK, (MIB // 2, MIB // 2))  # as docs/c-api.md promises


def write(name, text):
    with open(name, "w") as file:
        file.write(text if isinstance(text, str) else json.dumps(text))


def square(side, atoms="/turf,/area"):
    return classic(["a" * side] * side, {"a": atoms})


def repeat(times, what):
    return [{"type": "RepeatManipulations", "times": times, "what": what}]


def nested_configs(over):
    count = 64 + over
    for i in range(count):
        write(f"{i or 'map'}.dmm", ONE_CELL)
        write(
            f"{i or 'map'}.jsonc",
            [{**INSERT, "submaps_dmm": f"{i + 1}.dmm", "nested": True}] if i + 1 < count else [],
        )
    return {}


def rows(count, row):
    return "\n".join([row] * count)


def many_submaps(over, text):
    names = [f"s{i}.dmm" for i in range(2 + over)]
    return dict.fromkeys(names, text) | {
        "map.jsonc": [{**INSERT, "marker_insert": "/obj/none", "submaps_dmm": names}]
    }


def grown_tiles(over):
    pool = classic(["a"], {"a": f'/obj/a{{t = "{"x" * MIB}"}},{NOOP}'})
    places = [
        {"type": "Place", "submaps_dmm": "pool.dmm", "at": [x + 1, 1]}
        for x in range(254 + 2 * over)
    ]
    tiles = "".join(
        f'"{a}{b}" = (/turf/{a}{b},/area)\n' for a in "abcdefghijklmnop" for b in "abcdefghijklmnop"
    )
    row = "".join(a + b for a in "abcdefghijklmnop" for b in "abcdefghijklmnop")
    return {"pool.dmm": pool, "map.jsonc": places, "map.dmm": tiles + f'(1,1,1) = {{"\n{row}\n"}}'}


def when(expression):
    return {"map.jsonc": [{"type": "RandomOrientation", "when": expression}]}


def tile_file(*events):
    """Each event is a list of actions, and is named by its position."""
    return {
        "code": "A",
        "events": [{"type": f"e{i}", "actions": it} for i, it in enumerate(events)],
    }


def chain_of_events(length):
    return tile_file(
        *([{"targetElement": "event", "result": f"e{i + 1}"}] for i in range(length)), []
    )


def stair_board():
    """A hall between doors in two far corners, so that a layout of it climbs a diagonal."""
    rows = [[None] * 128 + [["N"]] + [None] * 127] * 256
    rows[:2] = [[None] * 128 + [["N"]] * 127 + [["IO"]]] * 2
    rows[-2:] = [[["IO"]] + [["N"]] * 128 + [None] * 127] * 2
    return {"definition": rows}


def far_cubes(side):
    return "-LEVEL-\n#" + "\n" * (side - 1) + " " * 7999 + "#"


FILL = {"type": "Fill", "from": [1, 1], "to": [1000, 1000], "with": "/turf/a"}
NO_SITE = {**INSERT, "marker_insert": "/obj/none"}
MARKED = {
    **NO_SITE,
    "marker_extract": "/obj/x",
    "submap_size_x": 1,
    "submap_size_y": 1,
    "submaps_can_repeat": True,
}
MAP_LIMITS = {
    "bytes in one file": lambda over: {"map.dmm": ONE_CELL.ljust(256 * MIB + over)},
    "cells in a map": lambda over: {
        "map.dmm": classic(["a" * 8000] * (4000 + over), {"a": "/turf,/area"})
    },
    "letters in a key": lambda over: {
        "map.dmm": classic(["a" * (11 + over)], {"a" * (11 + over): "/turf,/area"})
    },
    "levels of nesting in a value": lambda over: {
        "map.dmm": ONE_CELL.replace("/i", f"/i{{a = {'(' * (64 + over)}{')' * (64 + over)}}}")
    },
    "levels of nesting in JSON": lambda over: {
        "map.jsonc": '[{"type": "RandomOrientation", "x": '
        + "[" * (62 + over)
        + "]" * (62 + over)
        + "}]"
    },
    "levels of repeats and nested configs": nested_configs,
    "bytes of JSON": lambda over: {"map.jsonc": "[]".ljust(48 * MIB + over)},
    "JSON keys and values": lambda over: {
        "map.jsonc": [{"type": "RandomOrientation", "x": [0] * (3_999_994 + over)}]
    },
    "operations in one run": lambda over: {
        "map.jsonc": repeat(99_999 + over, [{"type": "RandomOrientation"}])
    },
    "choices in one run": lambda over: {
        "map.dmm": classic(["a" * (200_000 + over)], {"a": "/obj/i,/turf,/area"}),
        "map.jsonc": [INSERT],
    },
    "markers of one type": lambda over: {
        "pool.dmm": classic(["a" * (1_000_000 + over)], {"a": "/obj/x,/turf,/area"}),
        "map.jsonc": [MARKED],
    },
    "cells written in one run": lambda over: {
        "map.dmm": square(1000),
        "map.jsonc": repeat(128 + over, [FILL]),
    },
    "cells searched in one run": lambda over: {
        "map.dmm": square(1000),
        "map.jsonc": repeat(1999 + over, [NO_SITE]),
    },
    "bytes of new tiles": grown_tiles,
    "bytes of submap files": lambda over: many_submaps(over, ONE_CELL.ljust(128 * MIB)),
    "cells in submap files": lambda over: many_submaps(
        over, classic(["a" * 8000] * 4000, {"a": "/turf,/area"})
    ),
    "variants in one config": lambda over: {
        "pool.dmm": classic(
            ["a" * 500_000 + "b"], {"a": "/obj/x,/turf,/area", "b": "/obj/y,/turf,/area"}
        ),
        "map.jsonc": [MARKED] * 2 + [{**MARKED, "marker_extract": "/obj/y"}] * over,
    },
    "cells searched for markers": lambda over: {
        "pool.dmm": classic(
            ["b" + "a" * 999] + ["a" * 1000] * 999, {"a": "/turf,/area", "b": "/obj/x,/turf,/area"}
        ),
        "map.jsonc": [MARKED] * (1999 + over),
    },
    "characters in an expression": lambda over: when("1".ljust(4096 + over)),
    "levels of nesting in an expression": lambda over: when(
        "(" * (64 + over) + "1" + ")" * (64 + over)
    ),
    "dice in a throw": lambda over: when(f"{1000 + over}D6"),
    "sides of a die": lambda over: when(f"1D{1_000_000_000 + over}"),
}
LEVEL = ["level", "cells", "a"]
BOARD = ["board", "show", "a"]
FIRE = ["board", "fire", "a", "--event", "e0", "--subject", "hero"]
SOUND = {"targetElement": "sound", "result": "thud"}
OTHER_LIMITS = {
    "cubes in a level": lambda over: (LEVEL, "-LEVEL-\n" + rows(2000, "#" * 1000) + "#" * over),
    "a level's coordinates": lambda over: (LEVEL, "-LEVEL-\n" + " " * (1_000_000 + over) + "#"),
    "tiles along a board's side": lambda over: (
        BOARD,
        {"definition": [[["N"]] * (256 + over)] * 256},
    ),
    "rooms in a layout": lambda over: (
        ["board", "layout", "a", "--rooms", 1000 + over],
        "definition: [[IO IO] [IO IO]]",
    ),
    "cells in a level's bounds": lambda over: (
        ["level", "edit", "a", "--script", "save"],
        far_cubes(4000 + over),
    ),
    "cells in a preview": lambda over: (
        ["preview", "a", "-o", "-"],
        classic(["a" * 2000] * (2000 + over), {"a": "/turf,/area"}),
    ),
    "events in one chain": lambda over: (FIRE, chain_of_events(64 + over)),
    "actions in one chain of events": lambda over: (FIRE, tile_file([SOUND] * (10_000 + over))),
    "steps of arithmetic and dice in one chain of events": lambda over: (
        FIRE,
        tile_file([{**SOUND, "result": "1000D6"}] * (3996 + over)),
    ),
    "keys in one object": lambda over: (
        BOARD,
        "definition: [[N]]\n" + "".join(f"k{i}: 1\n" for i in range(999 + over)),
    ),
    "tiles in a layout": lambda over: (
        ["board", "layout", "a", "--rooms", 30 + over, "--seed", 1],
        {
            "definition": [[["N"]] * 127 + [["IO"]] * 2 + [["N"]] * 127]
            + [[["N"]] * 256] * 254
            + [[["N"]] * 127 + [["IO"]] * 2 + [["N"]] * 127]
        },
    ),
    "cells in a layout's bounds": lambda over: (
        ["board", "layout", "a", "--rooms", 22 + over, "--seed", 1],
        stair_board(),
    ),
    "tags in one text": lambda over: (["tags", "render", "a"], "<x:1>" * (4_000_000 + over)),
}


def try_limit(name, over, *words):
    done = command(*words, status=over, preexec_fn=capped, stdout=subprocess.DEVNULL)
    assert not over or (name in done.err and "limit" in done.err), done.err


@pytest.mark.parametrize("over", [0, 1])
@pytest.mark.parametrize("name", MAP_LIMITS)
def test_limits_of_a_run(name, over):
    for file, text in {
        "map.dmm": ONE_CELL,
        "pool.dmm": square(1, NOOP),
        **MAP_LIMITS[name](over),
    }.items():
        write(file, text)
    try_limit(name, over, "run", "-q", "map.dmm", "-o", "-")


@pytest.mark.parametrize("over", [0, 1])
@pytest.mark.parametrize("name", OTHER_LIMITS)
def test_limits_of_the_other_formats(name, over):
    words, text = OTHER_LIMITS[name](over)
    write("a", text)
    write("save", "save")
    try_limit(name, over, *words)


@pytest.mark.parametrize("over", [0, 1])
def test_files_for_one_pattern(over):
    # Each link is the folder itself: 315 of them make 99,541 visits, and 316 make 100,173.
    os.mkdir("d")
    for i in range(315 + over):
        os.symlink(".", f"d/l{i}")
    write("map.dmm", ONE_CELL)
    write("map.jsonc", [{**INSERT, "submaps_dmm": "d/l*/l*"}])
    error = command("run", "map.dmm", status=1, preexec_fn=capped).err
    assert ("files and folders for one pattern" if over else "there is no file") in error


@pytest.mark.parametrize("over", [0, 1])
def test_warnings_past_the_limit_are_left_out(over):
    write("map.dmm", TILE * (201 + over) + '(1,1,1) = {"\na\n"}\n')
    error = command("run", "map.dmm", preexec_fn=capped).err
    assert (error.count("defined twice"), "after the first 200 are left out" in error) == (
        200,
        over,
    )


@pytest.mark.parametrize("over", [0, 1])
@pytest.mark.parametrize(("severity", "limit"), [("faults", 200), ("warnings", 1000)])
def test_check_says_when_it_leaves_findings_out(severity, limit, over):
    variant = "/obj/x,/turf" if severity == "faults" else "/obj/x{weight = 0},/turf,/area"
    write(
        "pool.dmm", classic(["b" + "a" * (limit + over)], {"a": variant, "b": "/obj/x,/turf,/area"})
    )
    write("map.dmm", ONE_CELL)
    box = {"marker_extract": "/obj/x", "submap_size_x": 1, "submap_size_y": 1}
    write("map.jsonc", [{**INSERT, **box, "submaps_can_repeat": True}])
    check = ["check", "map.dmm"]
    found = json.loads(command(*check, "--format", "json", status=None, preexec_fn=capped).out)
    assert (found[severity], found["checked"][0].get("has_more", False)) == (limit, over)
    assert ("more that are left out" in command(*check, status=None).out) == over


def test_a_huge_number_never_allocates_first():
    def small():
        resource.setrlimit(resource.RLIMIT_AS, (48 * MIB, 48 * MIB))

    write("pool.dmm", square(1, "/obj/x,/turf,/area"))
    for text, config, cause in (
        (TILE + '(5000,5000,1) = {"\na\n"}', [], "no block covers"),
        (
            ONE_CELL,
            [{**MARKED, "marker_insert": "/obj/i", "submap_size_x": 5000, "submap_size_y": 5000}],
            "off the east edge",
        ),
        (ONE_CELL, [{**FILL, "to": [32_000_000] * 3}], "off the east edge"),
        (ONE_CELL, repeat(2_000_000_000, repeat(2, [])), "this repeat asks for"),
    ):
        write("map.dmm", text)
        write("map.jsonc", config)
        assert cause in command("run", "map.dmm", status=1, preexec_fn=small).err


def as_nobody():
    if os.getuid() == 0:
        os.setuid(65534)


def test_what_is_no_plain_file_gets_a_clear_error():
    os.mkdir("folder.dmm")
    os.mkfifo("fifo.dmm")
    os.symlink("loop.dmm", "loop.dmm")
    os.symlink("/dev/zero", "device.dmm")
    write("map.dmm", ONE_CELL)
    for name, cause in {
        "folder": "is a folder",
        "fifo": "not a regular file",
        "device": "not a regular file",
        "loop": "form a loop",
    }.items():
        write("map.jsonc", [{**INSERT, "submaps_dmm": f"{name}.dmm"}])
        assert cause in command("run", "map.dmm", "--root=/", status=1, timeout=10).err
        if name != "device":
            assert cause in command("run", EXAMPLE, "-o", f"{name}.dmm", status=1, timeout=10).err
    shutil.copy(COMMAND, "mapgraft")
    os.chmod(".", 0o755)
    os.chmod("map.dmm", 0)
    assert (
        "permission denied"
        in call("./mapgraft", "run", "map.dmm", status=1, preexec_fn=as_nobody).err
    )


def test_a_file_that_shrinks_while_it_is_read():
    write("map.dmm", ONE_CELL)
    call("cc", "-shared", "-fPIC", TOP / "tests/limits/shrink.c", "-o", "shrink.so")
    assert (
        "changed size while it was read"
        in command("run", "map.dmm", status=1, env={**os.environ, "LD_PRELOAD": "./shrink.so"}).err
    )


def test_a_failed_write_leaves_nothing_half_done():
    def no_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

    write("out.dmm", "old")
    assert (
        "cannot write" in command("run", EXAMPLE, "-o", "out.dmm", status=1, preexec_fn=no_room).err
    )
    assert (os.listdir(), os.path.getsize("out.dmm")) == (["out.dmm"], 3)
    with open("/dev/full", "w") as full:
        assert "the disk is full" in command("run", EXAMPLE, "-o", "-", status=1, stdout=full).err
    reader, writer = os.pipe()
    os.close(reader)
    assert "the pipe is closed" in command("run", EXAMPLE, "-o", "-", status=1, stdout=writer).err


def test_a_disk_that_is_really_full():
    small_disk = ["unshare", "-rm", "sh", "-c", 'mount -t tmpfs -o size=4k none disk && eval "$0"']
    os.mkdir("disk")
    if call(*small_disk, "true", status=None).returncode != 0:
        pytest.skip("this machine lets no test mount a small disk")
    script = f"echo old >disk/out.dmm; '{COMMAND}' run '{EXAMPLE}' -o disk/out.dmm; echo $?; ls -A disk; cat disk/*"
    done = call(*small_disk, script)
    assert "the disk is full" in done.err
    assert done.out == "1\nout.dmm\nold\n"


def test_root_holds():
    os.makedirs("in/links")
    write("in/map.dmm", ONE_CELL)
    write("secret.dmm", square(1, "/obj/secret,/turf,/area"))
    os.symlink("../../secret.dmm", "in/links/file.dmm")
    os.symlink("..", "in/up")
    for name in (
        "../secret.dmm",
        os.path.abspath("secret.dmm"),
        "links/file.dmm",
        "links/*.dmm",
        "up/secret.dmm",
        "../*.dmm",
        "*/secret.dmm",
        "secret.dmm",
    ):
        write("in/map.jsonc", [{**INSERT, "submaps_dmm": name}])
        assert "/obj/secret" in command("run", "in/map.dmm", "-o", "-").out
        error = command("run", "in/map.dmm", "--root", "in", status=1).err
        assert ("there is no file" if name == "secret.dmm" else "outside the root") in error


@pytest.mark.parametrize(
    "mode, path", [("each", "tests/stored/1/map.dmm"), ("check", "examples/station.dmm")]
)
def test_each_allocation_may_fail(mode, path):
    assert "failed calls" in call(BUILD / "mapgraft_starve", mode, LIBRARY, TOP / path).out


@pytest.mark.parametrize(
    "words",
    [
        ["preview", '{"format": "png", "dme": "game.dme"}'],
        ["preview", '{"check": false, "dme": "game.dme"}'],
        ["diff", '{"check": false, "scale": 1}', "old.dmm"],
    ],
)
def test_each_allocation_of_a_picture_may_fail(words):
    write("game.dme", "/obj/icon = 'a.dmi'")
    write("map.dmm", square(1, "/obj,/turf,/area"))
    write("old.dmm", square(1, "/turf,/area"))
    with open("a.dmi", "wb") as file:
        file.write(icon({"": (1, 2, 3)}, side=2))
    assert (
        "failed calls"
        in call(BUILD / "mapgraft_starve", words[0], LIBRARY, "map.dmm", *words[1:]).out
    )


def test_each_allocation_of_a_modular_map_may_fail():
    outpost = TOP / "examples/outpost/outpost.dmm"
    options = '{"seed": 1, "modules": true}'
    assert "failed calls" in call(BUILD / "mapgraft_starve", "each", LIBRARY, outpost, options).out


@pytest.mark.parametrize(
    "toml",
    [b"[rooms.a\n", b"a = '\xff'", b"a = [1.5, 1979-05-27, {b.c = 'a rather long text value'}]"],
)
def test_each_allocation_may_fail_in_a_bad_toml_file(toml):
    write(
        "map.dmm", square(1, '/obj/modular_map_root{key = "a"; config_file = "a.toml"},/turf,/area')
    )
    write("map.jsonc", [{"type": "ModularMaps"}])
    with open("a.toml", "wb") as file:
        file.write(toml)
    assert "a.toml:1:" in command("check", "map.dmm", status=1).out
    assert "failed calls" in call(BUILD / "mapgraft_starve", "check", LIBRARY, "map.dmm").out
