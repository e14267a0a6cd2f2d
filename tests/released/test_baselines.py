"""Baselines of both formats hide what they hid. Never rewrite the files of tests/stored/4."""

import json
import shutil

import pytest
from places import TOP, command

STORED = TOP / "tests/stored/4"
BASELINES = ["baseline-1.json", "baseline-2.json"]


def entries(path):
    return json.loads(path.read_text())["findings"]


def shown(folder, *flags):
    """The findings of the kinds that the stored baselines have."""
    report = json.loads(command("check", ".", "--format=json", *flags, cwd=folder).out)
    names = {it["name"] for it in entries(STORED / BASELINES[0])}
    return [it for it in report["findings"] if it["name"] in names]


@pytest.mark.parametrize("name", BASELINES)
def test_it_hides_all_its_findings(name):
    found = shown(STORED)
    assert len(found) > 50 and all(it["cause"] for it in found)
    assert shown(STORED, "--baseline", name) == []


def test_an_entry_that_is_known_by_its_message_hides_no_other_finding(tmp_path):
    work = shutil.copytree(STORED, tmp_path / "work")
    stored = entries(STORED / BASELINES[0])
    for entry in stored:
        rest = [it for it in stored if it is not entry]
        (work / "rest.json").write_text(json.dumps({"baseline": 1, "findings": rest}))
        found = {(it["path"], it["name"]) for it in shown(work, "--baseline", "rest.json")}
        assert found == {("./" + entry["map"], entry["name"])}, entry


def test_writing_over_format_1_keeps_the_other_maps_by_their_causes(tmp_path):
    work = shutil.copytree(STORED, tmp_path / "work")
    command("check", "orphan.jsonc", "--write-baseline", BASELINES[0], cwd=work)
    assert (work / BASELINES[0]).read_text() == (STORED / BASELINES[1]).read_text()
