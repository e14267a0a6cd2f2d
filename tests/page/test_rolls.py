"""The page's own rolls, held against the command's, over generated projects."""

import json
import os
import random
import sys

from places import EXAMPLE, TOP, command

sys.path.append(str(TOP / "tests/released"))
from generated import FLOOR, NOOP, Dice, draw, mixed_operation, project  # noqa: E402

PROJECTS = int(os.environ.get("MAPGRAFT_PAGE_PROJECTS", "70"))
CHOICES = """[...mapgraftPage.roll.sites, ...mapgraftPage.roll.switches].map(({ key, options }) =>
  [key, options.filter((it) => !it.barred).map((it) => it.pick)])"""
ENGINE = "/obj/machinery/power/shuttle_engine/large"  # it covers 2x2 cells, so a turn moves it


def with_later_keys(files, dice):
    """Adds what release 1 did not have, and dice inside nested configs."""
    config = json.loads(files["map.jsonc"])
    for op in config:
        if op["type"] == "SubmapExtractInsert":
            keys = [{"shuffle_sites": True}, {"map_objects": "keep"}, {"map_objects": "drop"}]
            keys += [{"marker_anchor": "/obj/x"}, {"site_vars": {"dir": None}}, {}, {}, {}]
            keys += [{"keep": ["wiring", "/obj/light"]}, {"map_objects": "drop", "keep": "wiring"}]
            keys += [{"map_objects": "drop", "drop_box": [2, 1, 2, 1], "seed_offset": [1, 0]}]
            op |= dice.choice(keys)
    if "dot1.dmm" in files:
        room = {(2, 2): f"{ENGINE},{FLOOR}", (3, 3): f"/obj/chair,{NOOP}"}
        files["big.dmm"] = draw(15, 15, FLOOR, room | {(9, 9): f"/obj/insert/a,{FLOOR}"})
        inner = [mixed_operation(Dice(dice.randrange(10**6)), 1, 0)]
        files["big.jsonc"] = json.dumps(inner)
        files["m0.dmm"] = draw(2, 1, NOOP, {(2, 1): f"/obj/modular_map_connector,{FLOOR}"})
        root = f'/obj/modular_map_root/m{{config_file = "m.toml"; key = "a"}},{FLOOR}'
        files["m1.dmm"] = draw(
            1, 2, f"/obj/chair,{NOOP}", {(1, 1): f"/obj/modular_map_connector,{NOOP}"}
        )
        files["m.toml"] = "rooms.a.modules = ['m0.dmm', 'm1.dmm']"
        files["map.dmm"] = files["map.dmm"].replace("/obj/light/directional/north," + FLOOR, root)
        place = {"type": "Place", "submaps_dmm": "big.dmm", "at": [1, 1], "nested": True}
        for op in ({"type": "ModularMaps"}, place | {"rotate": True, "chance": 70}):
            if dice.random() < 0.4:
                config.insert(dice.randrange(len(config) + 1), op)
    rules = {"dialect": "paradise"} | json.loads(files.get("mapgraft.jsonc", "{}"))
    return files | {"map.jsonc": json.dumps(config), "mapgraft.jsonc": json.dumps(rules)}


def test_the_page_gives_the_cells_of_run_as_asked_and_after_any_choices(browser, tmp_path):
    dice = random.Random(15)
    counts = dict.fromkeys(["pages", "states", "failing", "gap", "unlikely"], 0)
    types = set()
    for number in range(PROJECTS):
        # Two in three have every operation, and the rest have singletons.
        files, options = project(
            number // 3 * 4 + (number % 3 if number % 3 < 2 else 2 + number % 2)
        )
        for name, text in with_later_keys(files, dice).items():
            (tmp_path / str(number) / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / str(number) / name).write_text(text)
        path = tmp_path / str(number) / "map.dmm"
        flags = ["--seed", options["seed"]]
        flags += [f"--set={name}={value}" for name, value in options.get("values", {}).items()]
        flags += dice.choice([[], [], ["--pick", "1=none"], ["--pick", "1=run"]])
        if (
            number % 5 == 0
            and command(
                "run",
                path,
                "--seed=x",
                *flags[2:],
                "-o",
                tmp_path / "r.dmm",
                "--report",
                path.with_name("r.json"),
                status=None,
            ).returncode
            == 0
        ):
            flags = [*flags[:2], "--replay", path.with_name("r.json")]
        if browser.open(path, "--no-check", *flags, status=None).returncode != 0:
            command("run", path, *flags, "-o", "-", status=1)
            continue
        counts["pages"] += 1
        types.update(browser.ask("mapgraftPage.data.configs.flat().map((op) => op.type)"))
        states = [browser.state(path, *flags)]
        assert "unlikely" not in states[0]["notices"] or "--pick" in flags or "--replay" in flags
        while len(states) < 7 and (choices := browser.ask(CHOICES)):
            key, picks = dice.choice(choices)
            browser.ask(f"mapgraftPage.choose(...{json.dumps([key, dice.choice(picks)])})")
            states.append(browser.state(may_have_gap=True))
        counts["states"] += len(states)
        for name in ("failing", "gap", "unlikely"):
            counts[name] += sum(name in state["notices"] for state in states)
    print(counts)
    assert counts["pages"] > PROJECTS * 0.8 and len(types) == 10, (counts, types)
    assert 0 < counts["failing"] < counts["states"] / 3 and counts["gap"] <= counts["states"] / 100


def test_picking_by_hand_gives_the_atoms_of_the_command(browser):
    browser.open(EXAMPLE)
    browser.pick("garden")
    assert len(browser.text("#sites button:not(.absent)")) == 1 and browser.state()
    browser.pick("workshop")
    browser.pick("welding", site="bench@6,9,1")
    assert browser.state()["command"].endswith(
        "--pick warehouse@4,7,1=workshop --pick bench@6,9,1=welding"
    )
    browser.do("keyboard.press", "ArrowUp")
    assert browser.state()["command"].endswith("=tools")
    browser.do("focus", "#map")
    browser.do("keyboard.press", "ArrowLeft")
    assert "/turf/" in browser.text("#cell")[0]


def test_modules_lose_their_roots_and_keep_the_maps_objects(browser):
    browser.open(TOP / "examples/outpost/outpost.dmm", "--modules")
    commands = set()
    for key, picks in browser.ask(CHOICES)[:1]:
        for pick in picks:
            browser.pick(pick, site=key)
            commands.add(browser.state()["command"])
    assert len(commands) >= 3
