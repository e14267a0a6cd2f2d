"""A stored types file and a stored baseline keep their meaning. Never rewrite these files."""

import hashlib
import json
import re
from functools import partial

from places import TOP, command, package

STORED = TOP / "tests/stored/2"
FILES = {str(path.relative_to(STORED)): path.read_bytes() for path in STORED.rglob("*.*")}
TYPES, BASELINE, MAP = "mapgraft.types.json", "mapgraft.baseline.json", "turning/map.dmm"
RULES = "mapgraft.jsonc"
ENTRIES = json.loads(FILES[BASELINE])["findings"]


def outcome(make, files):
    """The map's hash, and the types that the rules had to vouch for. Or else the error's code."""
    vouched = {}
    while True:
        try:
            result = make({**files, RULES: json.dumps({"types": vouched})})
            return [hashlib.sha256(result.data).hexdigest()[:16], *sorted(vouched)]
        except package().MapgraftError as error:
            obstacle = re.search(r"exactly: (/obj/\S+)", error.message)
            if not obstacle or obstacle[1] in vouched:
                return error.code
            vouched[obstacle[1]] = {"exact": True}


def roll(angle, files):
    return package().run(MAP, files=files, seed=1, pick={"turn": angle})


def flip(angle, files):
    drawn = package().Map.parse(files[MAP])
    return drawn.turn(angle, True, files=files, types=TYPES, rules=RULES).write()


def turns(types):
    """Each roll, as on a server, which has no code; and each flip."""
    files = {name: data for name, data in FILES.items() if name.startswith("turning/")}
    files[TYPES] = types
    return {
        f"{name} to {angle}": outcome(partial(make, angle), files)
        for name, make in (("rolled", roll), ("flipped", flip))
        for angle in (0, 90, 180, 270)
    }


def test_the_types_file_gives_the_pinned_turns():
    assert turns(FILES[TYPES]) == json.loads(FILES["turns.json"])


def test_those_turns_need_each_kind_of_fact():
    stored, needed = json.loads(FILES[TYPES]), set()
    whole = turns(json.dumps(stored))
    for entry in stored["types"].values():
        for facts in (entry, entry.get("vars", {})):
            for key in list(facts):
                fact = facts.pop(key)
                if turns(json.dumps(stored)) != whole:
                    needed.add(key)
                facts[key] = fact
    kinds = "parent dir offset bounds size sprite wide fixed vars siblings family twin"
    assert needed == {*kinds.split(), "icon_state", "input_dir", "output_dir", "config_file", "key"}


def of_known_kinds(report):
    """The place of each finding, unless its kind is newer than the baseline."""
    return sorted(
        (it["path"], it["name"], it["file"], it["op"] or "")
        for it in report["findings"]
        if it["name"] in {entry["name"] for entry in ENTRIES}
    )


def findings(*flags):
    done = command("check", "stations", "turning", "--format=json", *flags, cwd=STORED)
    return of_known_kinds(json.loads(done.out))


def place(entry):
    return entry["map"], entry["name"], entry["file"], entry["op"]


def test_the_baseline_hides_all_its_findings():
    assert findings() == sorted(map(place, ENTRIES)) and len(ENTRIES) == 17
    assert findings("--baseline", BASELINE) == []


def test_each_entry_hides_its_own_finding_and_no_more_cells_than_it_counts():
    for entry in ENTRIES:
        fewer = [{**entry, "count": entry["count"] - 1}] if entry["count"] > 1 else []
        rest = [it for it in ENTRIES if it is not entry]
        files = {**FILES, BASELINE: json.dumps({"baseline": 1, "findings": rest + fewer})}
        report = package().check(entry["map"], files=files, baseline=BASELINE).report
        assert of_known_kinds(report) == [place(entry)]
