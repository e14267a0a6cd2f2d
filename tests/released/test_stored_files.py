"""What users have stored keeps opening, and a seed keeps its roll. Never rewrite these files."""

import hashlib
import json
from pathlib import Path

from places import TOP, package

STORED = TOP / "tests/stored/1"


def roll(**options):
    return package().run(STORED / "map.dmm", values={"players": 40}, **options)


def test_each_operations_roll_is_pinned():
    pins = json.loads((STORED / "rolls.json").read_text())
    assert len(pins) == 4
    for seed, pinned in pins.items():
        result = roll(seed=seed)
        assert len(result.report["choices"]) == len(pinned["choices"])
        assert [
            {key: it[key] for key in old}
            for it, old in zip(result.report["choices"], pinned["choices"])
        ] == pinned["choices"]
        assert hashlib.sha256(result.data).hexdigest() == pinned["sha256"]
        assert result.report["warnings"] == []


def test_a_stored_report_replays():
    result = package().run(STORED / "map.dmm", replay=STORED / "report.json", seed="another")
    assert (
        hashlib.sha256(result.data).hexdigest()
        == json.loads((STORED / "rolls.json").read_text())["1"]["sha256"]
    )
    assert result.report["warnings"] == []


def test_a_stored_level_board_and_tile_open_whole():
    assert (
        package().Level.open(STORED / "level.lvl").write().data
        == (STORED / "level.lvl").read_bytes()
    )
    layout = package().Board.layout(boards=STORED, rooms=4, seed=1).show().text
    fired = package().fire(STORED / "pit.tile.json", event="onFall", subject="hero", seed=1).text
    assert layout + fired == (STORED / "boards.txt").read_text()


def test_a_types_file_of_format_2_gives_its_roll_with_no_code():
    folder = TOP / "tests/stored/3"
    files = {path.name: path.read_bytes() for path in folder.iterdir() if path.suffix != ".dme"}
    assert package().run("map.dmm", seed=1, files=files).data == files["rolled.txt"]


def test_scenarios_stock_and_optional_operations_keep_their_rolls_and_replays(monkeypatch):
    monkeypatch.chdir(TOP / "tests/stored/5")

    def digest(**options):
        result = package().run("map.dmm", **options)
        assert all('"lost" failed' in it for it in result.report["warnings"])
        return hashlib.sha256(result.data).hexdigest()

    pins = json.loads(Path("rolls.json").read_text())
    assert {seed: digest(seed=seed) for seed in pins} == pins
    other = next(seed for seed in pins if pins[seed] != pins["1"])
    for record in ("report.json", "log-line.txt"):
        assert digest(replay=record, seed=other) == pins["1"]
