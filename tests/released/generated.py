"""Small projects, each made from its number alone. Their results are pinned in tests/stored/1.

A pin holds a hash of its project, so a change here fails the tests. Add new kinds under new numbers.
"""

import json

NOOP = "/turf/template_noop,/area/template_noop"
FLOOR = "/turf/floor,/area/hall"
FURNITURE = [
    '/obj/structure/cable{icon_state = "1-4"}',
    "/obj/chair{dir = 4; pixel_x = 3}",
    "/obj/light/directional/north",
    '/obj/sign{name = "a;b"; size = 2e+005}',
]


class Dice:
    """A generator of our own, since Python's may change between its versions."""

    def __init__(self, number):
        self.state = number * 2654435761 + 12345

    def below(self, bound):
        self.state = (self.state * 6364136223846793005 + 1442695040888963407) % 2**64
        return (self.state >> 33) % bound

    def one_in(self, count):
        return self.below(count) == 0

    def any(self, *options):
        return options[self.below(len(options))]


def draw(width, height, ground, cells):
    """A classic map. `cells` gives the atoms of some cells by (x, y), and the rest are `ground`."""
    letters = "abcdefghijklmnopqrstuvwxyz"
    tiles = dict.fromkeys([ground, *cells.values()])
    keys = {atoms: letters[i // 26] + letters[i % 26] for i, atoms in enumerate(tiles)}
    rows = [
        "".join(keys[cells.get((x, y), ground)] for x in range(1, width + 1))
        for y in range(height, 0, -1)
    ]
    legend = "".join(f'"{key}" = ({atoms})\n' for atoms, key in keys.items())
    return legend + '(1,1,1) = {"\n' + "\n".join(rows) + '\n"}\n'


def insertion(pool, site, **keys):
    return {
        "type": "SubmapExtractInsert",
        "submaps_dmm": pool,
        "marker_extract": "/obj/x",
        "marker_insert": f"/obj/insert/{site}",
        "submap_size_x": 1,
        "submap_size_y": 1,
        "submaps_can_repeat": True,
        **keys,
    }


def mixed_pool(dice):
    cells = {}
    for _ in range(4):
        cells[1 + dice.below(8), 1 + dice.below(2)] = ",".join(
            [
                dice.any(*FURNITURE, "/obj/insert/a", "/obj/insert/b"),
                dice.any(NOOP, FLOOR, "/turf/wall,/area/template_noop"),
            ]
        )
    for i in range(2 + dice.below(3)):
        more = dice.any("", "", "", "; singleton_id = 1", "; weight = 0", "; weight = 3")
        cells[1 + 2 * i, 1] = f'/obj/x{{name = "v{i}"{more}}},{dice.any(NOOP, FLOOR)}'
    return draw(8, 2, NOOP, cells)


def mixed_operation(dice, first_pool, depth):
    kind = dice.below(16 if depth == 0 else 12)
    if kind == 0 and depth < 2:
        what = [mixed_operation(dice, first_pool, depth + 1)]
        op = {"type": "RepeatManipulations", "times": 2, "what": what}
    elif kind == 9:
        op = {"type": "Place", "submaps_dmm": "dot*.dmm", "at": [1, 1], "rotate": True}
    elif kind == 10:
        op = {"type": "RandomOrientation"}
    elif kind == 11:
        atoms = [None, "/obj/insert/a", {"atom": "/obj/pen{a = 1}", "weight": 5}]
        op = {"type": "Replace", "path": "/obj/chair", "with": atoms}
    elif kind in (12, 13):
        atom = dice.any("/turf/wall", "/obj/insert/b")
        op = {"type": dice.any("Fill", "Room"), "from": [2, 2], "to": [3, 3], "with": atom}
    elif kind == 14:
        op = {
            "type": "MazegenHauberk",
            "allowed_area": "/area/hall",
            "default_floor": "/turf/maze",
            "winding_percent": 50,
            "extra_connector_chance": 50,
            "hallway_horizontal_marker": "/obj/h",
            "hallway_vertical_marker": "/obj/v",
            "hallway_node_marker": "/obj/n",
            "room_configs": [
                {"marker": "/obj/insert/a", "width": 1, "height": 1, "min": 1, "max": 2}
            ],
        }
    elif kind == 15:
        op = {
            "type": "BoardLayout",
            "boards": "room.zone",
            "rooms": 2,
            "from": [2, 2],
            "to": [12, 12],
            "legend": {"N": "/turf/n"},
            "markers": {"room": "/obj/insert/b"},
        }
    else:
        side = 1 + dice.below(2) if depth == 0 else 1
        op = insertion(
            f"p{first_pool + dice.below(3 - first_pool)}.dmm",
            dice.any("a", "a", "b"),
            submap_size_x=side,
            submap_size_y=side,
            submaps_can_repeat=not dice.one_in(4),
        )
        op |= dice.any({}, {}, {"rotate": True}, {"mirror": True}, {"nested": True})
        op |= dice.any({}, {}, {}, {"remove_markers": ["/obj/sign"]})
        settings = dice.any({}, {"tags": ["tag"]}, {"when": "@tag"}, {"when": "1d3 > 1"})
        op["variants"] = {"v0": settings}
    op |= dice.any({}, {}, {}, {}, {"chance": 60})
    if dice.one_in(6):
        op["when"] = dice.any("@n > 3", "10 / @n > 1", "1d2 = 1", "@tag", "not @tag")
    return op


def mixed(dice):
    """Every operation and key."""
    cells = {}
    for atoms in [*FURNITURE, "/obj/insert/a", "/obj/insert/a", "/obj/insert/b{dir = 10}"]:
        cells[3 + dice.below(11), 3 + dice.below(11)] = f"{atoms},{FLOOR}"
    files = {
        "map.dmm": draw(15, 16, FLOOR, cells),
        "room.zone": "definition: [[IO, IO], [N, N], [IO, IO]]",
        "dot1.dmm": draw(1, 1, f"/obj/insert/a,{NOOP}", {}),
        "dot2.dmm": draw(1, 1, f"/obj/chair,{NOOP}", {}),
    }
    for number in range(3):
        files[f"p{number}.dmm"] = mixed_pool(dice)
        if number < 2 and dice.one_in(2):
            files[f"p{number}.jsonc"] = json.dumps([mixed_operation(dice, number + 1, 1)])
    if dice.one_in(5):
        rules = {"dialect": "aurora", "types": {"/obj/chair": {"turn": "never"}}}
        files["mapgraft.jsonc"] = json.dumps(rules)
    config = [mixed_operation(dice, 0, 0) for _ in range(1 + dice.below(3))]
    if dice.one_in(3):
        config[0]["id"] = "first"
    files["map.jsonc"] = json.dumps(config)
    return files, {"values": {"n": 1 + dice.below(6)}}


def competing(dice, changes_sites):
    """Pools that want the same singletons. With `changes_sites`, a pick can add or remove others."""
    singletons = 3 + dice.below(5)
    files, config, cells = {}, [], {}
    pools = 2 + dice.below(2)
    for number in range(pools):
        variants = {}
        for i in range(2 + dice.below(singletons)):
            more = dice.any("", "", "; weight = 0", "; weight = 5")
            if not dice.one_in(7):
                more += f"; singleton_id = {dice.below(singletons)}"
            atoms = f'/obj/x{{name = "v{i}"{more}}},/obj/v{i}'
            if changes_sites and dice.one_in(5):
                atoms += f",/obj/insert/s{dice.below(pools)}"
            variants[1 + 2 * i, 1] = f"{atoms},{dice.any(NOOP, FLOOR)}"
            variants[2 + 2 * i, 1] = dice.any(NOOP, FLOOR)
        files[f"p{number}.dmm"] = draw(len(variants), 1, NOOP, variants)
        op = insertion(f"p{number}.dmm", f"s{number}", submaps_can_repeat=dice.one_in(2))
        op |= dice.any({}, {}, {}, {"chance": 80})
        if changes_sites:
            op |= dice.any({}, {}, {"submap_size_x": 2}, {"nested": number + 1 < pools})
            settings = dice.any({}, {}, {"tags": "t"}, {"when": "not @t"}, {"when": "1d2 = 1"})
            op["variants"] = {"v0": settings}
        config.append(op)
        if op.get("nested"):
            inner = insertion(f"p{number + 1}.dmm", f"s{dice.below(pools)}")
            files[f"p{number}.jsonc"] = json.dumps([inner])
        for _ in range(1 + dice.below(3)):
            cells[1 + dice.below(6), 1 + dice.below(3)] = f"/obj/insert/s{number},{FLOOR}"
    files["map.dmm"] = draw(7, 3, FLOOR, cells)
    files["map.jsonc"] = json.dumps(config)
    return files, dice.any({}, {}, {}, {"pick": {str(pools): "v1"}})


def project(number):
    """The files, by name, and the options of a run of map.dmm."""
    dice = Dice(number)
    files, options = mixed(dice) if number % 4 < 2 else competing(dice, number % 4 == 3)
    return files, {"seed": str(number), **options}
