"""Cuts boxes out of real stations, breaks each in one way, and counts what check finds.

What counts as a hull window or a cable that matters is worked out here, with none of the library.
"""

import collections
import itertools
import json
import os
import random
import shutil
import string

import pytest
from places import CODEBASES, classic, command, needs_corpus, oracle

pytestmark = needs_corpus
BOXES = int(os.environ.get("MAPGRAFT_MUTATIONS", "200"))
STATIONS = {
    "tg": ("Andromeda-byond/tgstation.dme", "_maps/map_files/MetaStation/MetaStation.dmm"),
    "paradise": ("MineStation13/paradise.dme", "_maps/map_files/cyberiad/cyberiad.dmm"),
}
PLAY = {
    *("breach", "power-cut", "pipe-cut", "apc-count", "path-cut", "sealed-room", "door-blocked"),
    *("in-wall", "mount-without-wall", "duplicate", "area-changed", "required-missing"),
    *(
        "site-erased",
        "box-cuts-variant",
        "matches-nothing",
        "unknown-name",
        "bare-name",
        "dead-end",
    ),
}
STEPS = {1: (0, 1), 2: (0, -1), 4: (1, 0), 8: (-1, 0)}
OPPOSITE = {1: 2, 2: 1, 4: 8, 8: 4}
CLOCKWISE = {1: 4, 4: 2, 2: 8, 8: 1, 5: 6, 6: 10, 10: 9, 9: 5}


def beside(at, side):
    return (at[0] + STEPS[side][0], at[1] + STEPS[side][1], at[2])


def is_wall(tile):
    return "/wall" in tile[-2].path


def is_window(atom):
    return "/window" in atom.path and "/door" not in atom.path and "button" not in atom.path


def is_bare_room(tile):
    turf = tile[-2].path
    is_built = any(is_window(it) or "/door" in it.path or "grille" in it.path for it in tile)
    return "/floor" in turf and "airless" not in turf and not is_built


def without(tile, test):
    return tuple(atom for atom in tile if not test(atom))


def hull_windows(cells):
    for at, tile in cells.items():
        if not any(map(is_window, tile)) or is_wall(tile) or any("/door" in it.path for it in tile):
            continue
        for side, other in OPPOSITE.items():
            outside, inside = cells.get(beside(at, side)), cells.get(beside(at, other))
            is_space = outside and "/space" in outside[-2].path and not any(map(is_window, outside))
            if is_space and inside and is_bare_room(inside):
                yield at, without(tile, is_window), "breach"


def cables_that_matter(cells):
    def sides_of(atom):
        state = dict(atom.vars).get("icon_state")
        return {int(end) for end in state.strip('"').split("-")[:2]} & set(STEPS) if state else None

    def cables_on(at):
        return [atom for atom in cells.get(at, ()) if atom.is_a("/obj/structure/cable")]

    is_numbered = any(sides_of(it) for at in cells for it in cables_on(at))
    default = {1} if is_numbered else set(STEPS)
    ends = {
        at: set().union(*(sides_of(it) or default for it in cables_on(at)))
        for at in cells
        if cables_on(at)
    }
    joined = {
        at: [beside(at, it) for it in sides if OPPOSITE[it] in ends.get(beside(at, it), ())]
        for at, sides in ends.items()
    }

    def parts_them(gone):
        start, goal = joined[gone]
        seen, waiting = {gone, start}, collections.deque([start])
        while waiting and goal not in seen:
            new = [it for it in joined[waiting.popleft()] if it not in seen]
            seen.update(new)
            waiting.extend(new)
        return goal not in seen

    for at, neighbours in joined.items():
        if len(neighbours) == 2 and len(cables_on(at)) == 1 and parts_them(at):
            yield at, without(cells[at], lambda it: it.is_a("/obj/structure/cable")), "power-cut"


def only_apcs(cells):
    def is_apc(atom):
        return atom.is_a("/obj/machinery/power/apc")

    counts = collections.Counter(
        tile[-1].path for tile in cells.values() for it in tile if is_apc(it)
    )
    for at, tile in cells.items():
        if any(map(is_apc, tile)) and counts[tile[-1].path] == 1:
            yield at, without(tile, is_apc), "apc-count"


def walled_doors(cells):
    wall = next(tile[-2] for tile in cells.values() if tile[-2].path.endswith("/wall"))
    for at, tile in cells.items():
        if not any(atom.is_a("/obj/machinery/door/airlock") for atom in tile):
            continue
        yield at, (*tile[:-2], wall, tile[-1]), "in-wall"
        for side, other in OPPOSITE.items():
            front, back = cells[beside(at, side)], cells[beside(at, other)]
            if is_bare_room(front) and is_bare_room(back):
                yield beside(at, side), (wall, front[-1]), "door-blocked"


def turned_pipes(cells):
    kinds = ("/obj/structure/disposalpipe/segment", "/obj/machinery/atmospherics/pipe/simple")
    for at, tile in cells.items():
        for index, atom in enumerate(tile):
            if any(map(atom.is_a, kinds)):
                own = dict(atom.vars)
                own["dir"] = str(CLOCKWISE[int(own.get("dir", "2")) or 2])
                turned = atom._replace(vars=tuple(own.items()))
                yield at, (*tile[:index], turned, *tile[index + 1 :]), "pipe-cut"


def write_map(path, grid):
    keys = ("".join(pair) for pair in itertools.product(string.ascii_letters, repeat=2))
    key_of = dict(zip(dict.fromkeys(grid.cells.values()), keys, strict=False))
    width, height, _ = grid.size
    rows = [
        "".join(key_of[grid.cells[x, y, 1]] for x in range(1, width + 1))
        for y in range(height, 0, -1)
    ]
    legend = {key: ",".join(map(str, tile)) for tile, key in key_of.items()}
    path.write_bytes(classic(rows, legend).encode("latin-1"))


def cut_around(station, folder, at, dice):
    """Returns the submap file, and the cell of its second variant that stands for this one."""
    width, height = dice.randint(3, 14), dice.randint(3, 14)
    x, y = at[0] - dice.randrange(width), at[1] - dice.randrange(height)
    folder.mkdir(parents=True)
    shutil.copy(station, folder / "map.dmm")
    box = f"{x},{y},{x + width - 1},{y + height - 1}"
    command("cut", folder / "map.dmm", "--box", box, "--id", "room", "--variants", 2)
    return folder / "submaps/room.dmm", (at[0] - x + width + 2, at[1] - y + 1, 1)


def findings_by_map(folder, flags):
    report = json.loads(command("check", folder, "--format", "json", *flags).out)
    found = collections.defaultdict(list)
    for finding in report["findings"]:
        if finding["name"] in PLAY:
            found[int(finding["path"].split("/")[-2])].append(finding)
    return found


@pytest.mark.parametrize("family", STATIONS)
def test_unchanged_rooms_pass_and_broken_ones_are_found(family, tmp_path):
    dme = CODEBASES / STATIONS[family][0]
    if not dme.exists():
        pytest.skip("the codebase is absent")
    station = dme.parent / STATIONS[family][1]
    cells = oracle().read_map(station).cells
    dice = random.Random(14)
    ways = (hull_windows, cables_that_matter, only_apcs, walled_doors, turned_pipes)
    candidates = [list(way(cells)) for way in ways]
    mutations = [dice.choice(candidates[number % len(ways)]) for number in range(BOXES)]
    top = tmp_path / "boxes"
    places = [cut_around(station, top / str(n), it[0], dice) for n, it in enumerate(mutations)]
    (top / "mapgraft.jsonc").write_text('{"stations": ["*"]}')
    modes = {"with its codebase": ["--dme", dme], "without": []}
    for flags in modes.values():
        assert findings_by_map(top, flags) == {}

    for (_, tile, _), (file, at) in zip(mutations, places, strict=True):
        grid = oracle().read_map(file)
        markers = tuple(atom for atom in grid.cells[at] if "/extract/" in atom.path)
        grid.cells[at] = markers + tile
        write_map(file, grid)
    for mode, flags in modes.items():
        found = findings_by_map(top, flags)
        assert all(
            ' "variant2" ' in it["message"] and it["command"] for n in found for it in found[n]
        )
        missed = [
            (at, name)
            for number, (at, _, name) in enumerate(mutations)
            if name not in (it["name"] for it in found[number])
        ]
        print(f"{family}, {mode}: found {BOXES - len(missed)} of {BOXES}; missed {missed}")
        assert len(missed) <= BOXES * 0.05
    shutil.rmtree(top)
