"""Each way of getting mapgraft, tried outside the checkout."""

import json
import os
import shutil
import sys
import tempfile
from pathlib import Path

import pytest
from pictures import read_png
from places import EXAMPLE, TOP, call, command

DIST = TOP / "build/dist"
CLEAN = {
    key: value
    for key, value in os.environ.items()
    if not key.startswith(("MAPGRAFT", "PYTHON", "LUA"))
}
# Where a test builds the library, it is the packaging that is tested, and not the speed.
# Clang makes such a build sooner than GCC.
UNOPTIMISED = {"CMAKE_BUILD_TYPE": "None", "CXXFLAGS": "-O0", "CC": "clang", "CXX": "clang++"}
CONSUMER = """#include <mapgraft.h>
#include <stdio.h>
int main(int argc, char **argv) {
  return argc < 2 || fputs(mapgraft_result_text(mapgraft_run(argv[1], "{\\"seed\\": 42}"), NULL), stdout) < 0;
}
"""
PYTHON = "import mapgraft, sys; sys.stdout.buffer.write(mapgraft.run(sys.argv[1], seed=42).data)"
PYTHON_CHECK = "import mapgraft; print(mapgraft.check('game', format='json').text)"
PYTHON_DRAW = "import mapgraft, sys; sys.stdout.buffer.write(mapgraft.preview('game/station.dmm', format='png', seed=42).data)"
NODE_CHECK = "console.log(require('mapgraft').check('game', {format: 'json'}).text)"
NODE_DRAW = "process.stdout.write(require('mapgraft').preview('game/station.dmm', {format: 'png', seed: 42}).bytes)"
PYTHON_INIT = "import mapgraft; mapgraft.init('game')"
PYTHON_DIFF = "import mapgraft; print(mapgraft.diff('old', 'game', pictures=False).text, end='')"
NODE_INIT = "require('mapgraft').init('game')"
NODE_DIFF = "process.stdout.write(require('mapgraft').diff('old', 'game', {pictures: false}).text)"
DIFF = ["diff", "old", "game"]
CHECK = ["check", "game", "--format", "json"]
DRAW = ["preview", "game/station.dmm", "--format", "png", "--seed", 42, "-o", "-"]


@pytest.fixture(autouse=True)
def outside(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "main.c").write_text(CONSUMER)


def only(pattern):
    (path,) = DIST.glob(pattern)
    return path


def run(*words, **more):
    return call(*words, env={**CLEAN, **more})


def require_the_commands_bytes(*words, **more):
    assert (
        run(*words, EXAMPLE, **more).stdout
        == command("run", EXAMPLE, "--seed", 42, "-o", "-").stdout
    )


def require_a_maintainers_first_steps(init, check, draw, diff):
    """The calls work on `game`, a copy of the example game. The diff is against `old`."""
    game = shutil.copytree(EXAMPLE.parent, Path("game"))
    (game / "mapgraft.types.json").unlink()
    run(*init)
    for name in ("mapgraft.jsonc", "mapgraft.baseline.json"):
        assert (game / name).is_file()
    types = "mapgraft.types.json"
    assert (game / types).read_bytes() == (EXAMPLE.parent / types).read_bytes()
    shutil.copytree(game, "old")

    report = json.loads(run(*check).out)
    assert (report["faults"], report["findings"], report["notes"]) == (0, [], [])
    applied = {it["path"]: it["rules"]["applied"] for it in report["checked"]}
    assert "types and sprites" in applied["game/station.dmm"]

    picture = read_png(run(*draw).stdout)
    assert picture == read_png(command(*DRAW).stdout)
    assert picture != read_png(command(*DRAW, "--no-dme").stdout)

    # Only the code and its icons show these two mistakes.
    mistakes = '/obj/item/wrnech,\n/obj/item/wrench{icon_state = "spanner"},\n/turf/space'
    station = game / "station.dmm"
    station.write_text(station.read_text().replace("/turf/space", mistakes, 1))
    found = {it["name"] for it in json.loads(run(*check).out)["findings"]}
    assert found == {"unknown-type", "missing-sprite"}
    review = run(*diff).out
    assert review == command(*DIFF).out and "unknown-type" in review


def build_with_cmake(tmp_path, getting, *flags):
    project = f"cmake_minimum_required(VERSION 3.22)\nproject(consumer C)\n{getting}\nadd_executable(consumer main.c)\n"
    (tmp_path / "CMakeLists.txt").write_text(
        project + "target_link_libraries(consumer mapgraft::mapgraft)\n"
    )
    run("cmake", "-G", "Ninja", "-B", "build", *flags, **UNOPTIMISED)
    run("cmake", "--build", "build", "--parallel", 2, CCACHE_BASEDIR=str(tmp_path))
    require_the_commands_bytes("build/consumer")


@pytest.mark.skipif(
    os.getuid() != 0 or "CI" not in os.environ,
    reason="it installs a package, so it runs only as root in CI",
)
def test_the_deb():
    run("dpkg", "-i", only("*.deb"))
    try:
        run("cc", "main.c", *run("pkg-config", "--cflags", "--libs", "mapgraft").out.split())
        require_the_commands_bytes("./a.out")
        require_the_commands_bytes("/usr/bin/mapgraft", "run", "--seed", 42, "-o", "-")
        steps = (["init", "game"], CHECK, DRAW, DIFF)
        require_a_maintainers_first_steps(*(["/usr/bin/mapgraft", *words] for words in steps))
    finally:
        run("dpkg", "-r", "mapgraft")


def test_find_package_on_the_tarball(tmp_path):
    os.mkdir("prefix")
    run("tar", "xf", only("*.tar.gz"), "-C", "prefix", "--strip-components=1")
    build_with_cmake(
        tmp_path, "find_package(mapgraft 1 REQUIRED)", f"-DCMAKE_PREFIX_PATH={tmp_path}/prefix"
    )


def test_fetch_content_from_git(tmp_path):
    commit = run("git", "-C", TOP, "rev-parse", "HEAD").out.strip()
    getting = f"include(FetchContent)\nFetchContent_Declare(mapgraft GIT_REPOSITORY file://{TOP} GIT_TAG {commit})\nFetchContent_MakeAvailable(mapgraft)"
    build_with_cmake(tmp_path, getting)


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_pip(source):
    run(sys.executable, "-m", "venv", "env")
    run(
        "env/bin/pip",
        "install",
        "--no-index",
        only("*manylinux*.whl") if source == "wheel" else f"git+file://{TOP}",
        # As ./dev build compiles, so that the compiler's cache serves it.
        CCACHE_BASEDIR=tempfile.gettempdir(),
        CMAKE_ARGS="-G Ninja "
        + ("-DMAPGRAFT_WERROR=ON" if "CI" in os.environ else "-DMAPGRAFT_MERGE_LAYERS=OFF"),
    )
    require_the_commands_bytes("env/bin/python", "-c", PYTHON)
    steps = (PYTHON_INIT, PYTHON_CHECK, PYTHON_DRAW, PYTHON_DIFF)
    require_a_maintainers_first_steps(*(["env/bin/python", "-c", code] for code in steps))


def test_npm(tmp_path):
    (tmp_path / "package.json").write_text("{}")
    # The project's other tests use a later koffi. This is the oldest that the package allows.
    allowed = json.loads((TOP / "bindings/node/package.json").read_text())["dependencies"]["koffi"]
    run("npm", "install", "--no-audit", "--no-fund", "koffi@" + allowed.lstrip("^"), only("*.tgz"))
    assert not (tmp_path / "node_modules/mapgraft/node_modules/koffi").exists()
    require_the_commands_bytes(
        "node",
        "-e",
        "process.stdout.write(require('mapgraft').run(process.argv[1], {seed: 42}).text)",
    )
    script = "import {runAsync} from 'mapgraft'; process.stdout.write((await runAsync(process.argv[1], {seed: 42})).text)"
    require_the_commands_bytes("node", "--input-type=module", "-e", script)
    steps = (NODE_INIT, NODE_CHECK, NODE_DRAW, NODE_DIFF)
    require_a_maintainers_first_steps(*(["node", "-e", code] for code in steps))


def test_lua(tmp_path):
    for path in (DIST / "mapgraft.lua", only("*.rockspec")):
        shutil.copy(path, ".")
    run("luarocks", "--lua-version", "5.1", "make", "--tree", "rocks")
    os.remove("mapgraft.lua")
    shutil.copy(DIST / "libmapgraft64.so", "rocks/share/lua/5.1")
    (tmp_path / "main.lua").write_text(
        "io.write(assert(require('mapgraft').run(arg[1], {seed = 42})).text)"
    )
    require_the_commands_bytes("luajit", "main.lua", LUA_PATH="rocks/share/lua/5.1/?.lua")
