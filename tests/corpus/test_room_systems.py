"""Other families' room systems, against small loaders that follow the games' and share no code."""

import collections
import functools
import json
import random
import re

import pytest
from places import CODEBASES, TOP, needs_corpus, oracle, package
from test_modules import default_files, in_load_order, in_play, load_modules

pytestmark = needs_corpus
tomllib = pytest.importorskip("tomllib")
LANDMARK = "/obj/effect/landmark/nightmare"
SPAWNER = "/obj/effect/spawner/room"
SEEDS = range(20)


def games(*names):
    folders = [TOP / "examples", *(CODEBASES / name for name in names)]
    return pytest.mark.parametrize("game", folders, ids=lambda game: game.name, indirect=True)


@pytest.fixture
def game(request):
    if not request.param.is_dir():
        pytest.skip(f"MAPGRAFT_CODEBASES has no {request.param.name}")
    return request.param.resolve()


def read(path):
    return oracle().read_map(path)


def paste(cells, file, corner, deletes):
    """What the games' map reader does with a template."""
    for (x, y, z), (*objects, turf, area) in read(file).cells.items():
        at = (corner[0] + x - 1, corner[1] + y - 1, corner[2] + z - 1)
        *old, old_turf, old_area = cells[at]
        is_real = turf.path != "/turf/template_noop"
        cells[at] = (
            *([] if deletes and is_real else old),
            *objects,
            turf if is_real else old_turf,
            old_area if area.path == "/area/template_noop" else area,
        )


def rolls_of(path, tmp_path):
    """The cells and the choices of each seed's roll. Each choice has its file's whole path."""
    for seed in SEEDS:
        result = package().run(path, seed=seed, modules=True)
        (tmp_path / "roll.dmm").write_bytes(result.data)
        choices = [it for it in result.report["choices"] if "file" in it]
        for it in choices:
            it["path"] = (path.parent / it["file"]).resolve()
        yield oracle().read_map.__wrapped__(tmp_path / "roll.dmm").cells, choices


def assert_same_odds(path, simulate, key):
    """Each chance is within five standard errors of the simulation's."""
    rounds = 4000
    dice = random.Random(1)
    seen = collections.Counter(it for _ in range(rounds) for it in simulate(dice))
    report = package().odds(path).report
    ours = collections.Counter()
    for it in report["variants"]:
        if "file" in it:
            ours[tuple(it["site"]), key(it)] += it["chance"]
    assert seen or not any(ours.values())
    for name in {*seen, *ours}:
        middle = max(ours[name], seen[name] / rounds, 0.003)
        samples = 1 / rounds + (0 if report["exact"] else 1 / report["rolls"])
        error = (max(middle * (1 - middle), 0.003) * samples) ** 0.5
        assert abs(ours[name] - seen[name] / rounds) < 5 * error, (path, name)


# Colonial Marines


@functools.cache
def landmarks_in(path):
    return [
        (at, dict(atom.vars)["insert_tag"].strip('"'))
        for at, tile in in_load_order(read(path))
        for atom in tile
        if atom.is_a(LANDMARK) and "insert_tag" in dict(atom.vars)
    ]


class Nightmare:
    def __init__(self, game, config):
        self.game, self.is_old = game, "nightmare" in config
        self.map = game / "maps" / config["map_path"] / config["map_file"]
        self.maps = game / "maps" if self.is_old else self.map.parent
        self.folder = game / ("maps/Nightmare" if self.is_old else config["nightmare_path"])
        self.files = (
            [
                game / config["nightmare"][it]
                for it in ("scenario", "mapgen")
                if it in config["nightmare"]
            ]
            if self.is_old
            else [self.folder / "scenario.json", self.folder / "nightmare.json"]
        )
        source = game / "code/modules/nightmare/nmnodes/mapload.dm"
        text = source.read_text() if source.exists() else r'@"" @"^(\d+)([.+])(.*)\.dmm$"'
        self.sprinkle = re.findall(r'@"([^"]*)"', text)[1]

    def run(self, nodes, dice, values):
        """The file, the tag and the `keep` of each insert. With no dice, those of any round."""
        for node in nodes if isinstance(nodes, list) else [nodes]:
            kind = node["type"]
            if dice and (kind != "include" or self.is_old):
                tests = node.get("when", {}).items()
                if dice.random() > node.get("chance", 1) or any(
                    (values.get(name.lstrip("!")) == value) == (name[0] == "!")
                    for name, value in tests
                ):
                    continue
            yield from self.resolve(kind, node, dice, values)

    def resolve(self, kind, node, dice, values):
        path = self.maps / node.get("path", "")
        if kind == "def":
            values.update(node["values"])
        elif kind == "branch":
            yield from self.run(node["nodes"], dice, values)
        elif kind == "include":
            yield from self.run(parsed(self.folder / node["file"]), dice, values)
        elif kind == "pick":
            left = list(node["choices"])
            weights = [it.get("weight", 1) for it in left]
            weights = (
                [*node.get("weights", []), *[1] * len(left)][: len(left)]
                if self.is_old
                else weights
            )
            for _ in range(min(node.get("amount", 1), len(left)) if dice else len(left)):
                index = dice.choices(range(len(left)), weights)[0] if dice else 0
                weights.pop(index)
                yield from self.run(left.pop(index), dice, values)
        elif kind == "map_insert":
            yield from [(path, node["landmark"], node.get("keep"))] if path.exists() else []
        elif kind == "map_variations":
            files = numbered(path, r"(\d+)([.+]).*?\.dmm$")
            if dice and files:
                files = dice.choices(files, [int(it[1]) for it in files])
            yield from ((path / it[0], node["landmark"], it[2] == "+") for it in files)
        else:
            for it in numbered(path, self.sprinkle):
                if not dice or dice.random() < int(it[1]) / 100:
                    yield path / it[0], it[3], it[2] == "+"

    def inserts(self, dice):
        values = {}
        return [it for file in self.files for it in self.run(parsed(file), dice, values)]

    def load(self, inserts):
        """Where each insert that finds its landmark goes."""
        marks = dict(reversed([(tag, at) for at, tag in landmarks_in(self.map)]))
        for file, tag, keeps in inserts:
            if not (corner := marks.get(tag)):
                continue
            yield corner, file, keeps
            if self.is_old:
                continue
            for name, (x, y, z) in list(marks.items()):
                tile = read(file).cells.get(
                    (x - corner[0] + 1, y - corner[1] + 1, z - corner[2] + 1)
                )
                if tile and not keeps and tile[-2].path != "/turf/template_noop":
                    del marks[name]
            for (x, y, z), name in landmarks_in(file):
                marks.setdefault(name, (corner[0] + x - 1, corner[1] + y - 1, corner[2] + z - 1))


@functools.cache
def parsed(path):
    return json.loads(path.read_text()) if path.exists() else []


@functools.cache
def numbered(folder, pattern):
    return [it for path in sorted(folder.glob("*")) if (it := re.match(pattern, path.name))]


@games("colonial-marines-indefinity", "Bughunt")
def test_nightmare_loads_as_the_game_does(tmp_path, game):
    configs = [parsed(it) for it in sorted(game.glob("maps/*.json"))]
    loaders = [Nightmare(game, it) for it in configs if "nightmare" in it or "nightmare_path" in it]
    assert loaders
    for loader in (it for it in loaders if it.map.exists()):
        possible = loader.inserts(None)
        for got, choices in rolls_of(loader.map, tmp_path):
            files = [it["path"] for it in choices]
            placed = list(loader.load(it for it in possible if it[0] in files))
            assert [it[:2] for it in placed] == [(tuple(it["site"]), it["path"]) for it in choices]
            cells = dict(read(loader.map).cells)
            for corner, file, keeps in placed:
                paste(cells, file, corner, not keeps)
            assert got == cells
        assert_same_odds(
            loader.map,
            lambda dice, loader=loader: [it[:2] for it in loader.load(loader.inserts(dice))],
            lambda it, loader=loader: (loader.map.parent / it["file"]).resolve(),
        )


# BeeStation


def declared(game, base):
    """The vars of each type under this one, with those that it inherits."""
    text = "\n".join(it.read_text() for it in sorted(game.glob("code/**/*room*.dm")))
    own = {
        path: dict(re.findall(r"^[ \t]+(?:var/(?:list/)?)?(\w+) *= *(.*?) *(?://.*)?$", body, re.M))
        for path, body in re.findall(
            rf"^({base}[\w/]*) *(?://.*)?\n((?:[ \t].*\n?|\n)*)", text, re.M
        )
    }
    return {
        path: {
            k: v.strip('"')
            for above in sorted(own)
            if f"{path}/".startswith(f"{above}/")
            for k, v in own[above].items()
        }
        for path in own
    }


def draw_rooms(sites, rooms, choose):
    """`choose` takes a site and the weights of its candidates, by id."""
    stock = {key: int(it["stock"]) for key, it in rooms.items()}
    weights = {key: float(it["weight"]) for key, it in rooms.items()}
    for at, of_its_size in sites:
        if candidates := {key: weights[key] or 1 for key in of_its_size if stock[key] > 0}:
            key = choose(at, candidates)
            stock[key] -= 1
            weights[key] /= 2
            yield at, key


@games("qdstation13")
def test_random_rooms_load_as_the_game_does(tmp_path, game):
    rooms = {
        it["room_id"]: it
        for it in declared(game, "/datum/map_template/random_room").values()
        if "mappath" in it
    }
    spawners = declared(game, SPAWNER)
    assert all(it["centerspawner"] == "FALSE" for it in rooms.values())
    maps = [
        it
        for it in sorted(game.rglob("*.dmm"))
        if SPAWNER.encode() in it.read_bytes() and "icons" not in it.parts
    ]
    assert maps
    for path in maps:
        sites = []
        for at, tile in in_load_order(read(path)):
            for own in (spawners[it.path] | dict(it.vars) for it in tile if it.is_a(SPAWNER)):
                assert own["rooms"] == "list()"
                size = own["room_width"], own["room_height"]
                sites.append(
                    (
                        at,
                        [
                            key
                            for key, it in rooms.items()
                            if (it["template_width"], it["template_height"]) == size
                        ],
                    )
                )
        for got, choices in rolls_of(path, tmp_path):
            chosen = {tuple(it["site"]): it["variant"] for it in choices}

            def as_reported(at, candidates, chosen=chosen):
                assert chosen[at] in candidates
                return chosen.pop(at)

            cells = dict(read(path).cells)
            for at, key in draw_rooms(sites, rooms, as_reported):
                if (file := game / rooms[key]["mappath"]).exists():
                    paste(cells, file, at, False)
            for at, _ in sites:
                cells[at] = tuple(it for it in cells[at] if not it.is_a(SPAWNER))
            assert not chosen
            assert [at for at in cells if got[at] != cells[at]] == [], path
        assert_same_odds(
            path,
            lambda dice, sites=sites: draw_rooms(
                sites, rooms, lambda _, left: dice.choices(list(left), left.values())[0]
            ),
            lambda it: it["variant"],
        )


# Skyrat


@games("Expeditionary-Corps")
def test_the_automapper_loads_as_the_game_does(tmp_path, game):
    (toml,) = game.rglob("automapper*.toml")
    by_map = collections.defaultdict(list)
    for _, it in sorted(tomllib.loads(toml.read_text())["templates"].items()):
        (name,) = it["map_files"]
        by_map[it["required_map"]].append((game / (it["directory"] + name), it["coordinates"]))
    space = oracle().Atom("/turf/open/space/basic", ()), oracle().Atom("/area/space", ())
    maps = [
        (path, name)
        for name in by_map
        for path in game.rglob(name.replace("builtin", "CentCom.dmm"))
    ]
    assert maps
    defaults = default_files(game)
    for path, name in maps:
        cells = dict(read(path).cells)
        for file, (left, bottom, level) in by_map[name]:
            for (x, y, _), tile in read(file).cells.items():
                at = (left + x - 1, bottom + y - 1, level)
                if name == "builtin":
                    cells[at] = cells[at][-2:]
                elif tile[-2].path != "/turf/template_noop":
                    cells[at] = space
        for file, corner in by_map[name]:
            paste(cells, file, corner, False)
        for got, choices in rolls_of(path, tmp_path):
            modules = [it for it in choices if "key" in it]
            wanted = load_modules(
                game, defaults, path, oracle().Map(read(path).size, cells), modules
            )
            unlike = (at for at in wanted if got[at] != wanted[at])
            assert [
                at for at in unlike if in_play(game, got[at]) != in_play(game, wanted[at])
            ] == [], path


@pytest.mark.parametrize(
    "game, folder, wanted",
    [
        (CODEBASES / "qdstation13", "_maps/map_files/RadStation", {"room-file-missing": 3}),
        (
            CODEBASES / "colonial-marines-indefinity",
            "maps",
            {"room-file-missing": 6, "landmark-missing": 3, "room-never-loads": 17},
        ),
    ],
    indirect=["game"],
)
def test_check_finds_what_the_loaders_pass_over(game, folder, wanted):
    report = package().check(game / folder).report
    found = collections.Counter(it["name"] for it in report["findings"])
    assert {name: found[name] for name in wanted} == wanted
    assert all(it["basis"] == "proved" for it in report["checked"])
