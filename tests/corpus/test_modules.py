"""/tg/'s modular maps, against a small paste that follows the game's loader and shares no code.

Only the types' default base turfs come from the library, which reads them from the game's code.
"""

import collections
import functools
import re

import pytest
from places import CODEBASES, TOP, needs_corpus, oracle, package

pytestmark = needs_corpus
tomllib = pytest.importorskip("tomllib")
ROOT = "/obj/modular_map_root"
CONNECTOR = "/obj/modular_map_connector"


def read(path):
    return oracle().read_map(path)


def in_load_order(grid):
    return sorted(grid.cells.items(), key=lambda item: (item[0][2], item[0][0], -item[0][1]))


def roots_of(grid):
    return [(at, atom) for at, tile in in_load_order(grid) for atom in tile if atom.is_a(ROOT)]


def default_files(game):
    code = b"".join(path.read_bytes() for path in game.rglob("*.dm"))
    found = re.findall(rb'^(/obj/modular_map_root/\w+)\s+config_file = "(.*)"', code, re.M)
    return {kind.decode(): name.decode() for kind, name in found}


def listed_modules(game, defaults, root):
    own = {name: value.strip('"') for name, value in root.vars}
    config = tomllib.loads((game / own.get("config_file", defaults[root.path])).read_text())
    return [game / (config["directory"] + name) for name in config["rooms"][own["key"]]["modules"]]


@functools.cache
def code_of(game):
    return package().Codebase.open(next(game.glob("*.dme")))


@functools.cache
def stack_under(game, turf):
    """Its base turfs, lowest first, as the game's assemble_baseturfs leaves them."""
    stack = []
    value = dict(turf.vars).get("baseturfs") or code_of(game).value(turf.path, "baseturfs") or ""
    while value.startswith("/") and value not in stack:
        stack.insert(0, value)
        value = code_of(game).value(value, "baseturfs")
    return (*re.findall(r"/[\w/]+", value), *stack) if value.startswith("list") else tuple(stack)


def with_stack(turf, stack):
    others = [it for it in turf.vars if it[0] != "baseturfs"]
    return turf._replace(vars=(*others, ("baseturfs", f"list({','.join(stack)})")))


def on_top(game, old, new):
    """What the game's load_on_top makes of two turfs."""
    if "/turf/template_noop" in (old.path, new.path):
        return old if new.path == "/turf/template_noop" else new
    own = stack_under(game, new._replace(vars=()))
    kept = [it for it in own if not re.match(r"/turf/(open/space|baseturf_bottom)\b", it)]
    layer = [] if old.is_a("/turf/closed") else [old.path]
    return with_stack(new, [*stack_under(game, old), *layer, *kept]) if own else new


def in_play(game, tile):
    """The same, whether or not a map spells out base turfs that are the type's own."""
    *objects, turf, area = tile
    return (*objects, with_stack(turf, stack_under(game, turf)), area)


def load_modules(game, defaults, path, drawn, choices):
    """Loads one map at a time, first come first served, as the game does."""
    chosen = {
        (tuple(it["site"]), it["key"]): (path.parent / it["file"]).resolve() for it in choices
    }
    cells = dict(drawn.cells)
    waiting = collections.deque(roots_of(drawn))
    while waiting:
        at, root = waiting.popleft()
        file = chosen.pop((at, dict(root.vars)["key"].strip('"')))
        assert file in listed_modules(game, defaults, root)
        module = read(file)
        connectors = [
            xyz for xyz, tile in in_load_order(module) if any(it.is_a(CONNECTOR) for it in tile)
        ]
        dx, dy, _ = connectors[0] if connectors else (1, 1, 1)
        for (x, y, z), (*objects, turf, area) in in_load_order(module):
            target = (at[0] + x - dx, at[1] + y - dy, at[2] + z - 1)
            if target not in cells:
                continue
            *old_objects, old_turf, old_area = cells[target]
            turf = on_top(game, old_turf, turf)
            area = old_area if area.path == "/area/template_noop" else area
            cells[target] = (*old_objects, *objects, turf, area)
            waiting.extend((target, atom) for atom in objects if atom.is_a(ROOT))
        cells[at] = tuple(atom for atom in cells[at] if atom is not root)
    assert not chosen
    return cells


def reachable(game, defaults, path):
    direct = {
        file for _, root in roots_of(read(path)) for file in listed_modules(game, defaults, root)
    }
    return direct.union(*(reachable(game, defaults, file) for file in direct))


@pytest.mark.parametrize(
    "game", [TOP / "examples", CODEBASES / "Andromeda-byond"], ids=lambda game: game.name
)
def test_every_map_with_a_root_rolls_as_the_loader_would(tmp_path, game):
    if not game.is_dir():
        pytest.skip(f"MAPGRAFT_CODEBASES has no {game.name}")
    game = game.resolve()
    defaults = default_files(game)
    maps = [path for path in sorted(game.rglob("*.dmm")) if ROOT.encode() in path.read_bytes()]
    assert maps
    for path in maps:
        for seed in range(20):
            result = package().run(path, seed=seed, modules=True)
            (tmp_path / "roll.dmm").write_bytes(result.data)
            got = oracle().read_map.__wrapped__(tmp_path / "roll.dmm").cells
            wanted = load_modules(game, defaults, path, read(path), result.report["choices"])
            unlike = (at for at in wanted if got[at] != wanted[at])
            wrong = [at for at in unlike if in_play(game, got[at]) != in_play(game, wanted[at])]
            assert wrong == [], (path, seed)
        rolls = package().cover(path, modules=True).report["rolls"]
        files = {(path.parent / it["file"]).resolve() for roll in rolls for it in roll["choices"]}
        assert files == reachable(game, defaults, path)
        assert len(rolls) < 30
