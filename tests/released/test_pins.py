"""Release 1's results for 400 generated projects, and for real maps. Never rewrite the pins."""

import hashlib
import json

import pytest
from generated import project
from places import CORPUS, TOP, needs_corpus, package

PINS = [json.loads(line) for line in (TOP / "tests/stored/1/generated.jsonl").open()]
MAPS = [pin for pin in PINS if pin["map"]]


def digest(data):
    return hashlib.sha256(data).hexdigest()[:16]


def test_the_projects_are_those_that_were_pinned():
    for pin in PINS:
        assert digest(json.dumps(project(pin["number"])).encode()) == pin["project"]
    assert (len(PINS), len(MAPS)) == (400, 331)


def test_each_seed_keeps_its_choices_and_its_bytes():
    for pin in MAPS:
        files, options = project(pin["number"])
        try:
            result = package().run("map.dmm", files=files, **options)
        except package().MapgraftError as error:
            # The upgrade step in CHANGELOG.md, for a marker with a dir.
            assert "moves its box in the aurora dialect" in error.message
            result = package().run("map.dmm", files=files, **options, dialect="paradise")
        for key in ("seed", "dialect", "values", "files", "choices"):
            assert result.report[key] == pin["report"][key], pin["number"]
        assert digest(result.data) == pin["map"], pin["number"]


def test_each_stored_report_replays_under_another_seed():
    for pin in MAPS:
        files, _ = project(pin["number"])
        result = package().run("map.dmm", files=files, replay=pin["report"], seed="another")
        assert digest(result.data) == pin["map"], pin["number"]
        assert not [text for text in result.report["warnings"] if "this file" in text]


def test_each_stored_failure_replays_as_that_failure():
    for pin in (pin for pin in PINS if not pin["map"]):
        files, options = project(pin["number"])
        with pytest.raises(package().MapgraftError) as failure:
            package().run("map.dmm", files=files, replay=pin["report"], pick=options.get("pick"))
        assert failure.value.code == pin["report"]["error"]["code"], pin["number"]


@needs_corpus
def test_the_real_sets_and_stations_keep_their_bytes():
    pins = json.loads((TOP / "tests/stored/1/corpus.json").read_text())
    for name, digests in pins.items():
        assert [
            digest(package().run(CORPUS / name, seed=seed).data) for seed in range(8)
        ] == digests
    assert len(pins) == 7
