"""Cuts boxes out of real stations, breaks each in one way, and counts what check finds."""

import collections
import itertools
import json
import os
import random
import shutil
import string

import pytest
from mutations import WAYS, plant_ladders
from places import CODEBASES, classic, command, needs_corpus, oracle

pytestmark = needs_corpus
BOXES = int(os.environ.get("MAPGRAFT_MUTATIONS", 12 * len(WAYS)))
STATIONS = {
    "tg": ("Andromeda-byond/tgstation.dme", "_maps/map_files/MetaStation/MetaStation.dmm"),
    "paradise": ("MineStation13/paradise.dme", "_maps/map_files/cyberiad/cyberiad.dmm"),
    "goonstation": ("goonstation-2020/goonstation.dme", "maps/cogmap2.dmm"),
}
LADDERS = {"goonstation": "/obj/ladder"}
# These are about the station as it is, or about where the box lies, and not about what a variant does.
NOT_OF_PLAY = {
    *("unknown-type", "unknown-var", "missing-sprite", "unread-code", "run-warning"),
    *(
        "maintenance-only",
        "equipment-replaced",
        "airlock-changed",
        "ai-camera",
        "original-contents",
        "max-size",
    ),
}


def write_map(path, grid):
    keys = ("".join(letters) for letters in itertools.product(string.ascii_letters, repeat=3))
    key_of = dict(zip(dict.fromkeys(grid.cells.values()), keys, strict=False))
    width, height, _ = grid.size
    rows = [
        "".join(key_of[grid.cells[x, y, 1]] for x in range(1, width + 1))
        for y in range(height, 0, -1)
    ]
    legend = {key: ",".join(map(str, tile)) for tile, key in key_of.items()}
    path.write_bytes(classic(rows, legend).encode("latin-1"))


def box_around(mutation, dice):
    if mutation.box:
        return [it for corner in mutation.box for it in corner[:2]]
    xs, ys, _ = zip(*mutation.tiles, strict=True)
    lows = [min(it) - dice.randint(0, 6) for it in (xs, ys)]
    return lows + [max(it) + dice.randint(0, 6) for it in (xs, ys)]


def cut(station, folder, box):
    folder.mkdir(parents=True)
    shutil.copy(station, folder / "map.dmm")
    corners = ",".join(map(str, box))
    command("cut", folder / "map.dmm", "--box", corners, "--id", "room", "--variants", 2)


def break_second_variant(folder, box, mutation):
    file = folder / "submaps/room.dmm"
    grid = oracle().read_map(file)
    for (x, y, _), tile in mutation.tiles.items():
        at = (x - box[0] + box[2] - box[0] + 3, y - box[1] + 1, 1)
        grid.cells[at] = tuple(atom for atom in grid.cells[at] if "/extract/" in atom.path) + tile
    write_map(file, grid)


def findings_by_map(folder, flags):
    report = json.loads(command("check", folder, "--format", "json", *flags).out)
    found = collections.defaultdict(list)
    for finding in report["findings"]:
        if finding["name"] not in NOT_OF_PLAY:
            found[int(finding["path"].split("/")[-2])].append(finding)
    return found


@pytest.mark.parametrize("family", STATIONS)
def test_unchanged_rooms_pass_and_broken_ones_are_found(family, tmp_path):
    dme = CODEBASES / STATIONS[family][0]
    if not dme.exists():
        pytest.skip("the codebase is absent")
    station = oracle().read_map(dme.parent / STATIONS[family][1])
    plant_ladders(station.cells, LADDERS.get(family, "/obj/structure/ladder"))
    write_map(tmp_path / "station.dmm", station)
    dice = random.Random(14)
    candidates = [list(way(station.cells)) for way in WAYS]
    assert [way.__name__ for way, some in zip(WAYS, candidates, strict=True) if not some] == []
    mutations = [dice.choice(candidates[number % len(WAYS)]) for number in range(BOXES)]
    boxes = [box_around(it, dice) for it in mutations]
    top = tmp_path / "boxes"
    for number, box in enumerate(boxes):
        cut(tmp_path / "station.dmm", top / str(number), box)
    (top / "mapgraft.jsonc").write_text('{"stations": ["*"]}')
    modes = {"with its codebase": ["--dme", dme], "without": []}
    for flags in modes.values():
        assert findings_by_map(top, flags) == {}

    for number, mutation in enumerate(mutations):
        break_second_variant(top / str(number), boxes[number], mutation)
    for mode, flags in modes.items():
        found = findings_by_map(top, flags)
        of_rolls = [it for some in found.values() for it in some if it["name"] != "merge-marker"]
        assert all(' "variant2" ' in it["message"] and it["command"] for it in of_rolls)
        missed = [
            (WAYS[number % len(WAYS)].__name__, min(mutation.tiles))
            for number, mutation in enumerate(mutations)
            if mutation.warning not in (it["name"] for it in found[number])
        ]
        print(f"{family}, {mode}: found {BOXES - len(missed)} of {BOXES}; missed {missed}")
        assert len(missed) <= BOXES * 0.05
    shutil.rmtree(top)
