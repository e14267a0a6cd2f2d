"""One table of cases for Python, Node and Lua. Each case is written out as a line of each language."""

import json
import os
import re
import shutil
import sys
from pathlib import Path

import pytest
from pictures import read_png
from places import EXAMPLE, TOP, call, command, package

HERE = Path(__file__).parent
ENV = {
    **os.environ,
    "PYTHONPATH": f"{TOP}/bindings/python",
    "LUA_PATH": f"{TOP}/bindings/lua/?.lua",
    "PYTHONDONTWRITEBYTECODE": "1",
}
PROGRAMS = {"py": [sys.executable], "js": ["node", "--expose-gc"], "lua": ["luajit"]}

VERSION = json.loads((TOP / "bindings/node/package.json").read_text())["version"]
STATION = "examples/station.dmm"
BOARDS = "examples/dungeon/boards"
ODD = b'"a" = (/obj/a{name = "\xff\xd0\xb6\xe9"},/turf,/area)\n(1,1,1) = {"\na\n"}'
TYPES = '{"format": 1, "types": {"/obj/a": {"dir": 4}}}'
TWO_MAPS = {"files": {"a.dmm": ODD, "b.dmm": ODD.replace(b"/obj/a", b"/obj/b")}}
BROKEN = {
    "files": {
        "m.dmm": ODD,
        "m.jsonc": '[\n{"type": "Fill", "id": "wall", "from": [1, 1], "to": [2, 1], "with": "/obj/a"}]',
    }
}


class Name(str):
    """A variable of an earlier case."""


# The name to keep a value under, the call, its arguments, the path into its value, and the answer.
# "!" starts the path into a failure. A dictionary is options.
CASES = [
    ("", "version", [], "", VERSION),
    (
        "roll",
        "run",
        [STATION, {"seed": 7, "pick": {"warehouse": "workshop"}}],
        "report.choices.1.op",
        "bench",
    ),
    ("", "run", [STATION, {"replay": Name("roll.report")}], "report.seed", "7"),
    ("", "run", [STATION, {"values": {"a": 1, "b": 'ж"\n<'}}], "report.values.b", 'ж"\n<'),
    ("", "run", [STATION, {"pick": {1: "garden"}}], "report.choices.0.variant", "garden"),
    ("", "run", [STATION, {"rules": "gone.jsonc"}], "!file", "gone.jsonc"),
    (
        "",
        "logged_map",
        ["[1] mapgraft: a%20b.dmm, seed 1:, files a%20b.dmm=12345678"],
        "",
        "a b.dmm",
    ),
    (
        "",
        "run",
        [STATION, {"replay": "mapgraft: x, seed 9: warehouse@4,7,1=crates, files x=12345678"}],
        "report.seed",
        "9",
    ),
    ("", "read", ["./m.dmm", BROKEN], "text", ODD),
    ("", "read", ["gone.dmm"], "!code", "file"),
    ("", "run", ["gone.dmm"], "!code", "file"),
    ("", "run", ["a\0b"], "!code", "argument"),
    ("", "run", [STATION, {"dialect": "x"}], "!code", "argument"),
    ("", "run", ["m.dmm", BROKEN], "!file", "m.jsonc"),
    ("", "run", ["m.dmm", BROKEN], "!line", "2"),
    ("", "run", ["m.dmm", BROKEN], "!op", "wall"),
    ("", "run_or_plain", ["m.dmm", BROKEN], "text", ODD),
    ("", "run_or_plain", ["/a/.././m.dmm", BROKEN], "text", ODD),
    ("", "run_or_plain", [STATION, {"pick": {"1": "x"}}], "error.code", "pick"),
    ("", "run_or_plain", [STATION, {"root": "docs"}], "error.code", "file"),
    ("", "check", ["m.dmm", BROKEN], "report.findings.0.name", "bounds"),
    ("", "preview", [STATION, {"format": "svg"}], "report.seed", "1"),
    ("", "preview", [STATION, {"format": "png", "box": [2, 2, 3, 2]}], "report.sprites.drawn", "2"),
    ("compared", "diff", ["a.dmm", "b.dmm", TWO_MAPS], "report.changes.0.atoms.0.path", "/obj/b"),
    ("", "check_change", ["a.dmm", "b.dmm", TWO_MAPS], "report.checked.0.path", "b.dmm"),
    ("", "odds", [STATION, {"count": ["/obj/structure/closet"]}], "report.counts.0.min", "1"),
    ("covered", "cover", [STATION], "report.variants", "7"),
    (
        "",
        "cut",
        [STATION, {"id": "a", "box": [14, 3, 15, 4], "dry_run": True}],
        "report.variants.0",
        "as_drawn",
    ),
    ("", "init", ["examples", {"dry_run": True}], "report.files.0.path", "examples/mapgraft.jsonc"),
    (
        "",
        "sync",
        ["a.dmm", "b.dmm", TWO_MAPS],
        "text",
        "nothing to carry: b.dmm is no changed map with sites. Edits go from a map to its submaps, "
        "so give the map, or a folder that has it\n",
    ),
    (
        "",
        "resize",
        [STATION, {"id": "bench", "box": [6, 9, 9, 10], "dry_run": True}],
        "report.files.0.path",
        "examples/submaps/bench.dmm",
    ),
    (
        "",
        "bake",
        [STATION, {"pick": {"warehouse": "crates"}, "dry_run": True}],
        "report.files.1.path",
        "examples/station.jsonc",
    ),
    (
        "",
        "import_rooms",
        ["examples/annex/annex.dmm", {"dry_run": True}],
        "report.system",
        "random rooms",
    ),
    ("", "minimap", ["m.dmm", {"files": {"m.dmm": ODD}}], "text", "<x:/area?@|.>\n"),
    ("", "find", ["examples"], "2", STATION),
    ("", "find", ["examples", {"modules": False}], "1", STATION),
    (
        "",
        "run",
        ["examples/outpost/outpost.dmm", {"modules": True}],
        "report.choices.0.key",
        "wing",
    ),
    ("", "save", ["no/such/folder", "x"], "!code", "file"),
    ("odd", "Map.parse", [ODD], None, None),
    ("written", "odd.write", [], None, None),
    ("again", "Map.parse", [Name("written.text")], None, None),
    ("", "again.cell", [1, 1], "0.vars.name", b'"\xff\xd0\xb6\xe9"'),
    ("", "Map.parse", [""], "!line", "1"),
    ("station", "Map.open", [STATION], None, None),
    ("", "station.find", ["/obj/structure/closet"], "0.0", "20"),
    ("piece", "station.extract", [1, 1, 1, 3, 2], None, None),
    ("turned", "piece.turn", [90], None, None),
    ("", "turned.size", None, "1", "3"),
    ("", "station.insert", [Name("odd"), 2, 2], None, None),
    ("", "station.cell", [2, 2, 1], "0.path", "/obj/a"),
    ("", "station.cell", [2**32 + 1, 1], "!code", "argument"),
    ("", "odd.close", [], None, None),
    ("", "odd.close", [], None, None),
    ("", "odd.write", [], "!code", "argument"),
    ("", "station.insert", [Name("odd"), 2, 2], "!code", "argument"),
    ("game", "Codebase.open", ["examples", {"defines": {"STATION_NAME": '"Pear"'}}], None, None),
    ("", "game.has_type", ["/obj/structure/chair"], "", "true"),
    ("", "game.has_type", ["/obj/structure/sofa"], "", "false"),
    ("", "game.parent", ["/obj/structure/closet/crate"], "", "/obj/structure/closet"),
    ("", "game.value", ["/obj/machinery/light/directional/east", "dir"], "", "4"),
    ("", "game.value", ["/area/station", "name"], "", '"Pear"'),
    ("", "game.value", ["/obj/gone", "dir"], "!code", "argument"),
    ("", "game.table", [["dir"]], "report.dme", "examples/game.dme"),
    ("", "game.types_file", [], "text", (TOP / "examples/mapgraft.types.json").read_text()),
    ("", "Codebase.open", ["m.dmm", BROKEN], "!code", "file"),
    ("one", "Map.parse", [ODD], None, None),
    ("told", "one.turn", [90, False, {"types": "t.json", "files": {"t.json": TYPES}}], None, None),
    ("", "told.cell", [1, 1], "0.vars.dir", "2"),
    ("", "one.turn", [90, False, {"rules": "gone.jsonc"}], "!file", "gone.jsonc"),
    ("", "check", [STATION, {"dme": "gone.dme"}], "report.findings.0.file", "gone.dme"),
    ("", "find", [".", {"all": True, "files": {"m.dmm": ODD}}], "0", "./m.dmm"),
    ("tags", "Tags.parse", [b"\xff<x:1><x:b>"], None, None),
    ("", "tags.render", [1], "", b"\xffX "),
    ("", "tags.render", [True], "", b"\xffXX"),
    ("", "tags.ids", None, "1", "b"),
    ("level", "Level.open", ["examples/levels/first.lvl"], None, None),
    ("", "level.edit", ["place Ж 9 0 0"], "text", "added 1 cube"),
    ("", "level.cube", [9, 0, 0], "", "Ж"),
    ("", "level.traits", [3, 1, 0], "", "5"),
    ("", "level.cells", [], "report.next_level", "second"),
    ("", "level.save", ["no/such/folder"], "!code", "file"),
    ("small", "Level.parse", ["-LEVEL-\n#"], None, None),
    (
        "",
        "small.write",
        [],
        "text",
        '{"origin":[0,0,2],"next_level":null,"pointlights":[]}\n-LEVEL-\n#\n',
    ),
    ("", "check_level", ["examples/levels"], "report.faults", "0"),
    ("", "convert_level", ["gone.lvl"], "!file", "gone.lvl"),
    ("chamber", "Board.open", [f"{BOARDS}/chamber.zone.json"], None, None),
    ("stub", "Board.parse", ["definition: [[IO IO]]"], None, None),
    ("pair", "chamber.join", ["east", Name("stub")], None, None),
    ("", "pair.connects", [3, 1, 4, 1], "", "true"),
    ("upright", "pair.turn", [90], None, None),
    ("", "upright.show", [], "report.height", "5"),
    ("dungeon", "Board.layout", [{"boards": [BOARDS], "rooms": 1}], None, None),
    ("", "dungeon.show", [], "report.boards.0.name", "Shrine"),
    ("", "check_board", [BOARDS], "report.warnings", "0"),
    (
        "",
        "fire",
        [f"{BOARDS}/pit.tile.json", {"event": "onFall", "subject": "hero"}],
        "report.effects.1.result",
        "thud",
    ),
]


def as_bytes(text):
    return text if isinstance(text, bytes) else text.encode()


def literal(language, value, top=False):
    if isinstance(value, Name):
        return value
    if isinstance(value, (bytes, str)) and language == "lua":
        return '"' + "".join(f"\\{byte:03}" for byte in as_bytes(value)) + '"'
    if isinstance(value, bytes):
        return repr(value) if language == "py" else f"Buffer.from({list(value)})"
    if isinstance(value, list):
        return ("{%s}" if language == "lua" else "[%s]") % ", ".join(
            literal(language, item) for item in value
        )
    if isinstance(value, dict):
        pair = "[{}] = {}" if language == "lua" else "{}: {}"
        items = ", ".join(
            pair.format(literal(language, key), literal(language, item))
            for key, item in value.items()
        )
        return "**" * (top and language == "py") + "{" + items + "}"
    return repr(value) if language == "py" else json.dumps(value)


def line_for(language, name, target, arguments, path):
    if target[0].isupper() or "." not in target:
        target = "mapgraft." + target
    elif language == "lua":
        target, arguments = target.replace(".", ":"), arguments or []
    if language == "js":
        target = re.sub("_(.)", lambda found: found[1].upper(), target).replace(
            ".Map.", ".GameMap."
        )
    if arguments is not None:
        target += "(" + ", ".join(literal(language, argument, True) for argument in arguments) + ")"
    work = {"py": "lambda: %s", "js": "() => %s", "lua": "function() return %s end"}[
        language
    ] % target
    return f"{name or '_'} = show({work}, {json.dumps('-' if path is None else path)});"


@pytest.mark.parametrize("language", PROGRAMS)
def test_the_table_of_cases(tmp_path, language):
    lines = [line_for(language, *case[:4]) for case in CASES]
    (tmp_path / "cases").write_text("\n".join(lines))
    out = call(
        *PROGRAMS[language],
        HERE / f"driver.{language}",
        "cases",
        tmp_path / "cases",
        cwd=TOP,
        env=ENV,
    ).out
    got = [bytes.fromhex(line) for line in out.splitlines()]
    assert list(zip(lines, got)) == [
        (line, as_bytes(case[4] or "")) for line, case in zip(lines, CASES)
    ]


@pytest.mark.parametrize("language", PROGRAMS)
def test_memory_stays_flat_and_errors_stay_with_their_call(language):
    growth = int(
        call(*PROGRAMS[language], HERE / f"driver.{language}", "soak", cwd=TOP, env=ENV).out
    )
    # One result is about 4 KiB, so leaking those would add 40 MiB.
    assert growth < 8 << 20


@pytest.mark.parametrize("language", PROGRAMS)
def test_a_library_of_another_abi_is_refused_by_name(tmp_path, language):
    other = tmp_path / "libother.so"
    call(
        "cc",
        "-shared",
        "-x",
        "c",
        "-",
        "-o",
        other,
        input=b"unsigned mapgraft_abi_version(void) { return 2; }",
    )
    (tmp_path / "cases").write_text(line_for(language, "", "run", [STATION], "!message"))
    out = call(
        *PROGRAMS[language],
        HERE / f"driver.{language}",
        "cases",
        tmp_path / "cases",
        env={**ENV, "MAPGRAFT_LIBRARY": str(other)},
    ).out
    assert f"{other}: it has ABI version 2" in bytes.fromhex(out).decode()


@pytest.mark.parametrize("folder", ["python", "node", "lua"])
def test_a_binding_has_the_whole_header(folder):
    header = set(
        re.findall(
            r"^MAPGRAFT_API [^;]*?mapgraft_(\w+)\(", (TOP / "include/mapgraft.h").read_text(), re.M
        )
    )
    files = [
        it for it in (TOP / "bindings" / folder).rglob("*") if it.suffix in (".py", ".js", ".lua")
    ]
    # The table has only the functions that the binding names: see scripts/generate.py.
    table = re.findall(r'(\w+)"? ?[:=] "[psizv]+",', "".join(it.read_text() for it in files))
    other_spellings = "run|attempt|run_in|find|last_error|map_turn"
    # A binding checks a whole folder in one call, and saves files with its own language's calls.
    not_needed = r"byond_\w+|cache_\w+|check_with|checks_\w+|files_save"
    assert len(header) > 60
    assert [
        it for it in header - set(table) if not re.fullmatch(f"{other_spellings}|{not_needed}", it)
    ] == []


LISTENERS = {
    "py": """
import mapgraft
def stop(*_): raise KeyError("stopped")
for call, paths in ((mapgraft.check, [MAP]), (mapgraft.preview, [MAP]), (mapgraft.diff, [MAP, MAP])):
    call(*paths, progress=lambda step, done, total: print(call.__name__, step, done + total))
try:
    mapgraft.check(MAP, progress=stop)
except KeyError as error:
    print(*error.args)
mapgraft.check(MAP)
""",
    "js": """
const mapgraft = require("./bindings/node");
for (const [name, paths] of [["check", [MAP]], ["preview", [MAP]], ["diff", [MAP, MAP]]]) {
  mapgraft[name](...paths, { progress: (step, done, total) => console.log(name, step, done + total) });
}
try {
  mapgraft.check(MAP, { progress() { throw new Error("stopped"); } });
} catch (error) {
  console.log(error.message);
}
mapgraft.check(MAP);
""",
    "lua": """
local mapgraft = require("mapgraft")
for _ = 1, 300 do mapgraft.version() end
local function told(name)
  return { progress = function(step, done, total) print(("%s %s %d"):format(name, step, done + total)) end }
end
assert(mapgraft.check(MAP, told("check")) and mapgraft.preview(MAP, told("preview")))
assert(mapgraft.diff(MAP, MAP, told("diff")))
print((select(2, pcall(mapgraft.check, MAP, { progress = function() error("stopped", 0) end }))))
assert(mapgraft.check(MAP))
""",
}


@pytest.mark.parametrize("language", PROGRAMS)
def test_a_long_call_tells_its_progress_and_passes_on_what_the_listener_raises(language):
    script = LISTENERS[language].replace("MAP", json.dumps(STATION))
    lines = call(*PROGRAMS[language], "-", input=script.encode(), cwd=TOP, env=ENV).out.splitlines()
    assert lines[0] == "check reading the code 0" and "check trying rolls for play 2" in lines
    assert "preview writing the page 0" in lines and "diff finding the maps 0" in lines
    assert lines[-1] == "stopped" and lines[-2].startswith("diff")


def test_node_obeys_an_option_or_throws():
    call("node", HERE / "options.js", cwd=TOP, env=ENV)


def test_the_examples_of_the_docs(tmp_path):
    shutil.copytree(TOP / "examples", tmp_path / "examples")
    (tmp_path / "node_modules").mkdir()
    (tmp_path / "node_modules/mapgraft").symlink_to(TOP / "bindings/node")
    blocks = re.findall(
        r"```(python|js|lua)\n(.*?)```", (TOP / "docs/bindings.md").read_text(), re.S
    )
    wanted = command("run", EXAMPLE, "--seed", 42, "-o", "-").stdout
    for kind, code in blocks:
        language, suffix = {"python": ("py", "py"), "js": ("js", "mjs"), "lua": ("lua", "lua")}[
            kind
        ]
        (tmp_path / f"example.{suffix}").write_text(code)
        out = call(*PROGRAMS[language], f"example.{suffix}", cwd=tmp_path, env=ENV).out
        assert out.splitlines() == re.findall(r"(?:#|//|--) prints: (.*)", code)
        assert (tmp_path / "out.dmm").read_bytes() == wanted
        (tmp_path / "out.dmm").unlink()
    assert len(blocks) == 3


def test_each_binding_gives_a_diffs_pictures_whole():
    path, name = str(EXAMPLE), "change-001.png"
    result = package().diff(path, path, old_changes={path: None})
    assert result.report["changes"][0]["status"] == "added"
    assert read_png(result.pictures[name]).width > 22 * 32
    node = f"process.stdout.write(require('./bindings/node').diff('{path}', '{path}', {{oldChanges: {{'{path}': null}}}}).pictures['{name}'])"
    lua = f"io.write(require('mapgraft').diff('{path}', '{path}', {{old_changes = {{['{path}'] = false}}}}).pictures['{name}'])"
    for words in (["node", "-e", node], ["luajit", "-e", lua]):
        assert call(*words, cwd=TOP, env=ENV).stdout == result.pictures[name]
