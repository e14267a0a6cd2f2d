"""The real maps and configs, held against the independent checker."""

import itertools
import json
import re
import shutil
import textwrap

import pytest
from places import CORPUS, RUINS, SHARED, classic, command, needs_corpus, oracle, package

pytestmark = needs_corpus
MAPS = CORPUS / "maps"
REFUSED = {
    "ACCount12+NSV_Luna/maps/NSV_Luna1132.dmm": 2927,
    "ACCount12+NSV_Luna/maps/tgstation2.dmm": 4041,
    "Avitzh+Foundation-19byond516/maps/test/test.dmm": 3,
}
FLOOR = "/turf/simulated/floor"


def verify(folder, path, result, aurora=False):
    out, report = folder / f"out-{next(verify.numbers)}.dmm", folder / "report.json"
    out.write_bytes(result.data)
    report.write_text(json.dumps(result.report))
    oracle().verify(path, out, report, aurora)


verify.numbers = itertools.count()  # the checker remembers files by name


def test_every_map_is_the_same_and_loadable(tmp_path):
    clean = set((MAPS / "clean-tgm.txt").read_text().splitlines())
    refused, exact, paths = {}, set(), sorted(MAPS.rglob("*.dmm"))
    (tmp_path / "none.jsonc").write_text("[]")
    for path in paths:
        name, out = str(path.relative_to(MAPS)), tmp_path / "out.dmm"
        try:
            out.write_bytes(package().run(path, config=tmp_path / "none.jsonc").data)
        except package().MapgraftError as error:
            refused[name] = error.line
            continue
        if out.read_bytes() == path.read_bytes():
            exact.add(name)
        else:
            oracle().check_same(oracle().read_map(path), oracle().read_map(out))
        oracle().check_loadable(out)
        oracle().read_map.cache_clear()
    assert (len(paths), refused) == (285, REFUSED)
    assert clean and clean <= exact


@pytest.mark.parametrize(
    "name, variants", [("asteroid8", 2), ("gas_station", 2), ("rocky_motel", 3)]
)
def test_real_sets(tmp_path, name, variants):
    path = RUINS / f"{name}.dmm"
    rolls = {}
    for seed in range(50):
        result = package().run(path, seed=seed)
        assert result.data == package().run(path, seed=str(seed)).data
        assert rolls.setdefault(result.report["choices"][0]["variant"], result).data == result.data
    assert len(rolls) == variants
    for result in rolls.values():
        verify(tmp_path, path, result)
    assert package().check(path).report["faults"] == 0


@pytest.mark.parametrize("name", ["meta", "delta", "icebox"])
def test_stations(tmp_path, name):
    path = CORPUS / f"bench/{name}_3sub.dmm"
    verify(tmp_path, path, package().run(path, seed=1))
    pool = package().Map.open(CORPUS / "bench/submaps/three.dmm")
    ops = oracle().read_jsonc(path.with_suffix(".jsonc"))
    seen = {
        (it["op"], it["variant"])
        for seed in range(50)
        for it in package().run(path, seed=seed).report["choices"]
    }
    assert len(seen) == sum(len(pool.find(op["marker_extract"])) for op in ops)
    assert package().check(path).report["faults"] == 0


def test_asteroid2_gives_all_four_turns(tmp_path):
    results = [package().run(RUINS / "asteroid2.dmm", seed=seed) for seed in range(50)]
    by_angle = {result.report["choices"][0]["angle"]: result.data for result in results}
    assert sorted(by_angle) == [0, 90, 180, 270] and len(set(by_angle.values())) == 4
    for angle, data in by_angle.items():
        (tmp_path / f"{angle}.dmm").write_bytes(data)
        oracle().check_loadable(tmp_path / f"{angle}.dmm")


def test_the_rust_mapmanips_own_test(tmp_path):
    folder = MAPS / "ParadiseSS13+Paradise/rust/src/mapmanip"
    whole = package().Map.open(folder / "test-in/_tiny_test_map.dmm")
    piece = whole.extract(4, 7, 1, 10, 5)
    whole.insert(piece, 6, 4)
    for handle, wanted in ((piece, "test/extracted.dmm"), (whole, "test-in/inserted.dmm")):
        out = tmp_path / wanted.split("/")[1]
        out.write_bytes(handle.write().data)
        oracle().check_same(oracle().read_map(folder / wanted), oracle().read_map(out))


def write_stand_ins(config):
    """A map with a site for each operation, and submap files with three variants for each."""
    ops = oracle().read_jsonc(config)
    ops = [inner for op in ops for inner in op.get("what", [op])]
    maze = next((op for op in ops if op["type"] == "MazegenHauberk"), None)
    generated = set(re.findall(r"/obj[\w/]+", json.dumps(maze)))
    inserts = [op for op in ops if op["type"] == "SubmapExtractInsert"]
    size = [[op[f"submap_size_{axis}"] for op in inserts] + [1] for axis in "xyz"]

    def write(path, width, height, fill, placed):
        keys = ["".join(pair) for pair in itertools.product("abcdefghijklmnopqrstuvwxyz", repeat=2)]
        tiles = {fill: "aa"}
        cells = {at: tiles.setdefault(tile, keys[len(tiles)]) for at, tile in placed.items()}
        text = "".join(f'"{key}" = ({tile})\n' for tile, key in tiles.items())
        for z in range(1, max(size[2]) + 1):
            rows = (
                "".join(cells.get((x, y, z), "aa") for x in range(width))
                for y in reversed(range(height))
            )
            text += f'(1,1,{z}) = {{"\n' + "\n".join(rows) + '\n"}\n'
        path.parent.mkdir(exist_ok=True)
        path.write_text(text)

    # Sites face south-west, so that the two dialects put their boxes in different places.
    x, y = max(size[0]) + 75 * bool(maze), max(size[1])
    drawn = dict.fromkeys(
        op["marker_insert"] for op in inserts if op["marker_insert"] not in generated
    )
    sites = {
        (x + i, y, 1): f"{marker}{{dir = 10}},{FLOOR},/area/a" for i, marker in enumerate(drawn)
    }
    if maze:
        sites |= {
            (i, j, 1): f"/turf/rock,{maze['allowed_area']}" for i in range(75) for j in range(75)
        }
    write(
        config.with_suffix(".dmm"),
        x + len(drawn) + max(size[0]),
        max(2 * y, 75 * bool(maze)),
        f"{FLOOR},/area/a",
        sites,
    )
    for name in {op["submaps_dmm"] for op in inserts}:
        markers = dict.fromkeys(op["marker_extract"] for op in inserts if op["submaps_dmm"] == name)
        placed = list(itertools.product(markers, range(9 if maze else 3)))
        noop = "/turf/template_noop,/area/template_noop"
        variants = {(i, 0, 1): f"{marker},/obj/v{n},{noop}" for i, (marker, n) in enumerate(placed)}
        write(config.parent / name, len(placed) + max(size[0]), y, noop, variants)
    return not maze and len(inserts) == len(ops)


def test_every_real_config_runs_unchanged(tmp_path):
    configs = sorted(MAPS.rglob("*.jsonc"))
    verified = 0
    for number, original in enumerate(configs):
        path, supported = original.with_suffix(".dmm"), original.stem != "asteroid2"
        if original.parent != RUINS or not path.exists():
            (tmp_path / str(number)).mkdir()
            path = tmp_path / str(number) / path.name
            shutil.copyfile(original, path.with_suffix(".jsonc"))
            supported = write_stand_ins(path.with_suffix(".jsonc"))
        for dialect in ("paradise", "aurora"):
            result = package().run(path, seed=number, dialect=dialect)
            assert result.report["choices"], original
            assert [
                it for it in result.report["warnings"] if "names a direction" not in it
            ] == [], original
            if supported:
                verify(tmp_path, path, result, dialect == "aurora")
        verified += supported
        oracle().read_map.cache_clear()
    assert (len(configs), verified) == (25, 22)


def test_the_guides_config_works_as_it_stands(tmp_path):
    guide = (SHARED / "reference/submaps-guide.txt").read_text()
    config = textwrap.dedent(re.search(r"```json\n(.*?)```", guide, re.S)[1])
    extract, insert = re.findall(r'"(/obj/\S+)"', config)
    folder = tmp_path / "maps/stations"
    (folder / "submaps").mkdir(parents=True)
    (folder / "boxstation.jsonc").write_text(config)
    for name, marker in (
        ("boxstation.dmm", insert),
        ("submaps/warehouse_small_storage.dmm", extract),
    ):
        (folder / name).write_text(
            classic(["aaa"] * 4 + ["baa"], {"a": f"{FLOOR},/area", "b": f"{marker},{FLOOR},/area"})
        )
    command("run", "maps/stations/boxstation.dmm", "--report", "report.json", cwd=tmp_path)
    oracle().verify(
        folder / "boxstation.dmm", folder / "boxstation.mapmanipout.dmm", tmp_path / "report.json"
    )
