"""Whole games, from the folder that MAPGRAFT_CODEBASES names, against independent answers."""

import collections
import re
import sys

import pytest
from places import CODEBASES, COMMAND, CORPUS, SHARED, call, command, needs_corpus, package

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
def test_no_turn_is_wrong_in_silence(tmp_path, name):
    types = tmp_path / "types.json"
    command("types", game(name), "--write", types)
    oracle = [sys.executable, "-B", SHARED / "tools/turn_oracle.py", COMMAND]
    said = call(*oracle, game(name), CORPUS / f"types/{name}.tsv", "--types", types).out
    maps, warned = map(int, re.search(r"of (\d+) maps; (\d+) maps warned", said).groups())
    assert warned <= maps / 5


@pytest.mark.parametrize(
    "name, types, variables", [("Andromeda-byond", 4, 2), ("MineStation13", 0, 0)]
)
def test_the_unknown_names_of_all_maps(name, types, variables):
    findings = package().check(game(name), all=True).report["findings"]
    counts = collections.Counter(finding["name"] for finding in findings)
    assert (counts["unknown-type"], counts["unknown-var"]) == (types, variables)
