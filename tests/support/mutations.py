"""Ways to break a real station. Each yields the mutations that it can make of the station's cells.

What counts as a hull window or a cable that matters is worked out here, with none of the library.
"""

import collections
from typing import NamedTuple

from places import oracle


class Mutation(NamedTuple):
    warning: str
    tiles: dict  # by cell
    box: tuple = ()  # its two corners, if not any box around those cells will do


STEPS = {1: (0, 1), 2: (0, -1), 4: (1, 0), 8: (-1, 0)}
OPPOSITE = {1: 2, 2: 1, 4: 8, 8: 4}
CLOCKWISE = {1: 4, 4: 2, 2: 8, 8: 1, 5: 6, 6: 10, 10: 9, 9: 5}


def beside(at, side):
    return (at[0] + STEPS[side][0], at[1] + STEPS[side][1], at[2])


def is_wall(tile):
    return "/wall" in tile[-2].path


def is_window(atom):
    return (
        ("/window" in atom.path or "wingrille" in atom.path)
        and "blinds" not in atom.path
        and "/door" not in atom.path
        and "button" not in atom.path
    )


def is_bare_room(tile):
    turf = tile[-2].path
    is_built = any(is_window(it) or "/door" in it.path or "grille" in it.path for it in tile)
    return "/floor" in turf and "airless" not in turf and not is_built and "unsimulated" not in turf


def without(tile, test):
    return tuple(atom for atom in tile if not test(atom))


def var(atom, name):
    return dict(atom.vars).get(name)


def with_vars(atom, **values):
    own = {**dict(atom.vars), **values}
    return atom._replace(vars=tuple((name, it) for name, it in own.items() if it is not None))


def made(path, **values):
    return with_vars(oracle().Atom(path, ()), **values)


def swapped(tile, old, new):
    return tuple(new if atom is old else atom for atom in tile)


def has_plain_dir(atom):
    """Whether its `dir` is on the map or is south, and is not in its type."""
    return not {"north", "south", "east", "west", "horizontal", "vertical"} & set(
        atom.path.split("/")
    )


def turned(atom, quarters=1):
    facing = int(var(atom, "dir") or 2) or 2
    for _ in range(quarters):
        facing = CLOCKWISE[facing]
    return with_vars(atom, dir=str(facing))


def is_cable(atom):
    return atom.is_a("/obj/structure/cable") or atom.is_a("/obj/cable")


def is_apc(atom):
    return atom.is_a("/obj/machinery/power/apc")


def is_bin(atom):
    return atom.path in ("/obj/machinery/disposal", "/obj/machinery/disposal/bin")


def is_light(atom):
    return bool({"light", "lamp", "candle", "flashlight"} & set(atom.path.split("/")))


def a_wall(cells):
    walls = collections.Counter(
        tile[-2] for tile in cells.values() if is_wall(tile) and not tile[-2].vars
    )
    return walls.most_common(1)[0][0]


def atoms_of(cells, test):
    return [(at, atom) for at, tile in cells.items() for atom in tile if test(atom)]


def empty_floors(cells):
    return [
        at
        for at, tile in cells.items()
        if len(tile) == 2 and is_bare_room(tile) and tile[-1].path.count("/") > 2
    ]


def rooms_of(cells):
    """Each set of bare floors that lie together, outside maintenance."""
    left = {at for at, tile in cells.items() if is_bare_room(tile) and not is_wall(tile)}
    for start in sorted(left):
        room = [start] if start in left else []
        left.discard(start)
        for at in room:
            more = [it for side in STEPS if (it := beside(at, side)) in left]
            left.difference_update(more)
            room.extend(more)
        if 12 <= len(room) <= 80 and not any("maint" in cells[at][-1].path for at in room):
            yield room


def hull_windows(cells):
    for at, tile in cells.items():
        if not any(map(is_window, tile)) or is_wall(tile) or any("/door" in it.path for it in tile):
            continue
        for side, other in OPPOSITE.items():
            outside, inside = cells.get(beside(at, side)), cells.get(beside(at, other))
            is_space = outside and "/space" in outside[-2].path and not any(map(is_window, outside))
            if is_space and inside and is_bare_room(inside):
                yield Mutation("breach", {at: without(tile, is_window)})


def cables_that_matter(cells):
    def sides_of(atom):
        state = dict(atom.vars).get("icon_state")
        return {int(end) for end in state.strip('"').split("-")[:2]} & set(STEPS) if state else None

    def cables_on(at):
        return [atom for atom in cells.get(at, ()) if is_cable(atom)]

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
            yield Mutation("power-cut", {at: without(cells[at], is_cable)})


def only_apcs(cells):
    counts = collections.Counter(
        tile[-1].path for tile in cells.values() for it in tile if is_apc(it)
    )
    for at, tile in cells.items():
        if (
            any(is_apc(it) and not var(it, "areastring") for it in tile)
            and counts[tile[-1].path] == 1
        ):
            yield Mutation("apc-count", {at: without(tile, is_apc)})


def walled_doors(cells):
    wall = a_wall(cells)
    for at, tile in cells.items():
        if not any(atom.is_a("/obj/machinery/door/airlock") for atom in tile):
            continue
        yield Mutation("in-wall", {at: (*tile[:-2], wall, tile[-1])})
        for side, other in OPPOSITE.items():
            front, back = cells[beside(at, side)], cells[beside(at, other)]
            if is_bare_room(front) and is_bare_room(back):
                yield Mutation("door-blocked", {beside(at, side): (wall, front[-1])})


def turned_pipes(cells):
    kinds = (
        "/obj/structure/disposalpipe/segment",
        "/obj/disposalpipe/segment",
        "/obj/machinery/atmospherics/pipe/simple",
    )
    for at, tile in cells.items():
        for atom in tile:
            if any(map(atom.is_a, kinds)) and has_plain_dir(atom):
                yield Mutation("pipe-cut", {at: swapped(tile, atom, turned(atom))})


def misspelt_buttons(cells):
    kinds = ("/obj/machinery/button/door", "/obj/machinery/door_control")
    for at, button in atoms_of(cells, lambda it: any(map(it.is_a, kinds)) and var(it, "id")):
        yield Mutation(
            "link-broken", {at: swapped(cells[at], button, with_vars(button, id='"no_such_id"'))}
        )


def shutters_with_no_button(cells):
    shutter = made("/obj/machinery/door/poddoor", id='"lonely"', id_tag='"lonely"')
    for at in empty_floors(cells):
        yield Mutation("link-broken", {at: (shutter, *cells[at])})


def is_far(a, b):
    return abs(a[0] - b[0]) + abs(a[1] - b[1]) > 30


def copied_links(cells):
    """A button and its shutter, copied to a room far from all that have their id."""
    ends = collections.defaultdict(list)
    for at, atom in atoms_of(cells, lambda it: var(it, "id") or var(it, "id_tag")):
        ends[var(atom, "id_tag") or var(atom, "id")].append((at, atom))
    floors = empty_floors(cells)
    for number, found in enumerate(ends.values()):
        button = next(
            (it for _, it in found if "button/door" in it.path or "/door_control" in it.path), None
        )
        shutter = next((it for _, it in found if "/poddoor" in it.path), None)
        at = floors[number * 7 % len(floors)]
        if button and shutter and all(is_far(at, other) for other, _ in found):
            yield Mutation("id-clash", {at: (button, shutter, *cells[at])})


def copied_cameras(cells):
    cameras = [it for _, it in atoms_of(cells, lambda it: var(it, "c_tag"))]
    counts = collections.Counter(var(it, "c_tag") for it in cameras)
    for camera, at in zip(cameras, empty_floors(cells), strict=False):
        if counts[var(camera, "c_tag")] == 1:
            yield Mutation("id-clash", {at: (camera, *cells[at])})


def unlocked_doors(cells):
    def is_helper(atom):
        return "/airlock/access/" in atom.path or atom.is_a("/obj/access_spawn")

    for at, door in atoms_of(cells, lambda it: it.is_a("/obj/machinery/door/airlock")):
        if any(map(is_helper, cells[at])):
            yield Mutation("access-changed", {at: without(cells[at], is_helper)})
        elif var(door, "req_access_txt") not in (None, '"0"'):
            yield Mutation(
                "access-changed",
                {at: swapped(cells[at], door, with_vars(door, req_access_txt='"999"'))},
            )


def unplugged_apcs(cells):
    for at, _ in atoms_of(cells, is_apc):
        if any(map(is_cable, cells[at])):
            yield Mutation("unwired", {at: without(cells[at], is_cable)})


def vents_on_no_pipe(cells):
    vent = made("/obj/machinery/atmospherics/unary/vent_pump")
    vent = next((it for _, it in atoms_of(cells, lambda it: "/vent_pump" in it.path)), vent)
    for at in empty_floors(cells):
        if not any("/atmospherics/" in it.path for side in STEPS for it in cells[beside(at, side)]):
            yield Mutation("unwired", {at: (vent, *cells[at])})


def trunks_of_bins(cells):
    for at, _ in atoms_of(cells, is_bin):
        yield from ((at, it) for it in cells[at] if "disposalpipe/trunk" in it.path)


def bins_with_no_trunk(cells):
    for at, trunk in trunks_of_bins(cells):
        yield Mutation("unwired", {at: without(cells[at], trunk.__eq__)})


def turned_trunks(cells):
    for at, trunk in trunks_of_bins(cells):
        back = turned(trunk, 2)
        behind = cells[beside(at, int(var(back, "dir")))]
        if has_plain_dir(trunk) and not any("disposalpipe" in it.path for it in behind):
            yield Mutation("disposal-flow", {at: swapped(cells[at], trunk, back)})


def turned_junctions(cells):
    for at, junction in atoms_of(
        cells, lambda it: "disposalpipe/junction" in it.path and has_plain_dir(it)
    ):
        yield Mutation("disposal-flow", {at: swapped(cells[at], junction, turned(junction, 2))})


def lost_sorters(cells):
    for at, sorter in atoms_of(
        cells,
        lambda it: (
            "/sorting/mail" in it.path
            or "/sortjunction" in it.path
            or var(it, "mail_tag")
            and "junction" in it.path
        ),
    ):
        blank = with_vars(sorter, sortType=None, mail_tag=None)
        tile = without(swapped(cells[at], sorter, blank), lambda it: "/mail_sorting" in it.path)
        if tile != cells[at]:
            yield Mutation("disposal-flow", {at: tile})


def new_areas(cells):
    powered = {cells[at][-1] for at, it in atoms_of(cells, is_apc) if not var(it, "areastring")}
    for at in empty_floors(cells):
        if cells[at][-1] in powered:
            yield Mutation("apc-count", {at: (*cells[at][:-1], made("/area/annex"))})


def plant_ladders(cells, path):
    """These stations have one level, so they are given pairs of ladders that an id joins."""
    for number, at in enumerate(empty_floors(cells)[::40][:20]):
        cells[at] = (made(path, id=f'"well{number // 2}"'), *cells[at])


def lost_ladders(cells):
    for at, ladder in atoms_of(
        cells, lambda it: "well" in (var(it, "id") or "") and "/ladder" in it.path
    ):
        yield Mutation("ladder-broken", {at: without(cells[at], ladder.__eq__)})


def dark_rooms(cells):
    for room in rooms_of(cells):
        lit = [at for at in room if any(it.is_a("/obj/machinery/light") for it in cells[at])]
        if lit and "/shuttle" not in cells[lit[0]][-1].path:
            yield Mutation("unlit", {at: without(cells[at], is_light) for at in room})


def covered_alarms(cells):
    for at, alarm in atoms_of(cells, lambda it: it.is_a("/obj/machinery/firealarm")):
        shift = max(abs(int(var(alarm, it) or 0)) for it in ("pixel_x", "pixel_y"))
        if "/directional/" in alarm.path or 20 <= shift <= 40:
            yield Mutation("mounts-overlap", {at: (with_vars(alarm, name='"second"'), *cells[at])})


def merge_markers(cells):
    for at in empty_floors(cells):
        yield Mutation(
            "merge-marker", {at: (made("/obj", name='"---Merge Conflict Marker---"'), *cells[at])}
        )


def rock_in_rooms(cells):
    """The site is two cells to the south-west, in another area."""
    for room in rooms_of(cells):
        at = min(room)
        site = (at[0] - 2, at[1] - 2, 1)
        has_door = any(
            "/door/airlock" in atom.path
            for it in room
            for side in STEPS
            for atom in cells[beside(it, side)]
        )
        if has_door and cells[site][-1] != cells[at][-1]:
            yield Mutation(
                "room-overwritten",
                {at: (made("/turf/simulated/mineral"), cells[at][-1])},
                (site, at),
            )


def trapped_spawns(cells):
    wall = a_wall(cells)
    for at, spawn in atoms_of(cells, lambda it: "/landmark/start" in it.path):
        if (
            "ai" not in spawn.path.split("/")
            and var(spawn, "name") != '"AI"'
            and is_bare_room(cells[at])
        ):
            around = [beside(at, side) for side in STEPS]
            yield Mutation("spawn-trapped", {it: (wall, cells[it][-1]) for it in around})


def machines_at_doors(cells):
    machine = made("/obj/machinery/vending")
    for at, _ in atoms_of(cells, lambda it: it.is_a("/obj/machinery/door/airlock")):
        for side, other in OPPOSITE.items():
            front, beyond, back = (
                beside(at, side),
                beside(beside(at, side), side),
                beside(at, other),
            )
            if all(is_bare_room(cells[it]) for it in (front, beyond, back)):
                yield Mutation("door-blocked", {front: (machine, *cells[front])})


WAYS = (
    *(
        hull_windows,
        cables_that_matter,
        only_apcs,
        walled_doors,
        turned_pipes,
        misspelt_buttons,
        shutters_with_no_button,
    ),
    *(
        copied_links,
        copied_cameras,
        unlocked_doors,
        unplugged_apcs,
        vents_on_no_pipe,
        bins_with_no_trunk,
    ),
    *(
        turned_trunks,
        turned_junctions,
        lost_sorters,
        new_areas,
        lost_ladders,
        dark_rooms,
        covered_alarms,
    ),
    *(merge_markers, rock_in_rooms, trapped_spawns, machines_at_doors),
)
