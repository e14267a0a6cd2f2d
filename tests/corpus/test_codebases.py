"""Whole games, from the folder that MAPGRAFT_CODEBASES names, against independent answers."""

import collections
import re
import sys

import pytest
from pictures import read_png
from places import CODEBASES, COMMAND, CORPUS, SHARED, call, classic, command, needs_corpus, package

pytestmark = needs_corpus


def game(name):
    if not (CODEBASES / name).is_dir():
        pytest.skip(f"MAPGRAFT_CODEBASES has no {name}")
    return CODEBASES / name


def rows_of(data):
    return [line.split("\t") for line in data.decode("latin-1").split("\n") if line]


@pytest.mark.parametrize("name", ["Andromeda-byond", "MineStation13", "goonstation-2020"])
def test_every_type_and_value_agrees_with_the_reference_table(name):
    head, *wanted = (row[:-1] for row in rows_of((CORPUS / f"types/{name}.tsv").read_bytes()))
    table = package().Codebase.open(game(name)).table(head[2:])
    ours = {row[0]: row for row in rows_of(table.data)}
    assert [ours.get(row[0]) for row in wanted] == wanted
    assert table.report["warnings"] == []


@pytest.mark.parametrize("name", ["Andromeda-byond", "MineStation13"])
@pytest.mark.parametrize("has_types_file", [True, False])
def test_no_turn_is_wrong_and_few_are_refused(tmp_path, name, has_types_file):
    types = tmp_path / "types.json"
    command("types", game(name), "--write", types)
    oracle = [sys.executable, "-B", SHARED / "tools/turn_oracle.py", COMMAND]
    flags = ["--types", types] if has_types_file else []
    said = call(*oracle, game(name), CORPUS / f"types/{name}.tsv", *flags).out
    maps, refused = map(int, re.search(r"of (\d+) maps; (\d+) maps refused", said).groups())
    assert said.startswith("0 wrong atoms") and refused <= maps / 8


@pytest.mark.parametrize(
    "name, types, variables", [("Andromeda-byond", 4, 2), ("MineStation13", 0, 0)]
)
def test_the_unknown_names_of_all_maps(name, types, variables):
    findings = package().check(game(name), all=True).report["findings"]
    counts = collections.Counter(finding["name"] for finding in findings)
    assert (counts["unknown-type"], counts["unknown-var"]) == (types, variables)


@pytest.mark.parametrize(
    "name, station",
    [
        ("Andromeda-byond", "_maps/map_files/MetaStation/MetaStation.dmm"),
        ("MineStation13", "_maps/map_files/cyberiad/cyberiad.dmm"),
        ("goonstation-2020", "maps/cogmap2.dmm"),
    ],
)
def test_nearly_every_atom_of_a_station_has_a_sprite(name, station):
    counts = package().preview(game(name) / station, format="png", scale=1).report["sprites"]
    print(name, counts)
    assert counts["missing"] <= counts["drawn"] / 100


def test_the_ruin_looks_as_the_reference_picture_does():
    ruin = game("Andromeda-byond") / "_maps/RandomRuins/LavaRuins/lavaland_surface_pizzaparty.dmm"
    ours = read_png(package().preview(ruin, format="png").data)
    # The reference is drawn as the one sprite of a game, which gives it the same background.
    files = {
        "game.dme": "/obj/icon = 'a.png'",
        "a.png": (CORPUS / "renders/lavaland_surface_pizzaparty.png").read_bytes(),
        "map.dmm": classic(["b" * 23] * 22 + ["a" + "b" * 22], {"a": "/obj,/area", "b": "/area"}),
    }
    theirs = read_png(package().preview("map.dmm", files=files, format="png").data)
    differing = sum(abs(a - b) > 8 for a, b in zip(ours.rgb, theirs.rgb, strict=True))
    print(differing / len(ours.rgb))
    assert differing < len(ours.rgb) * 0.03
