"""A program and scripts that were written for release 1 run unchanged, and get its answers.

Each prints its answers under lines that start with "@@". `pins.jsonl` has what they printed with
release 1's own library, bindings and command. Never rewrite them or the pins.
"""

import contextlib
import hashlib
import json
import os
import re
import shutil
import sys

import pytest
from places import BUILD, LIBRARY, TOP, call

CALLERS = TOP / "tests/stored/1/callers"
PINS = [json.loads(line) for line in (CALLERS / "pins.jsonl").open()]
INTERPRETERS = {
    "script.py": sys.executable,
    "script.js": "node",
    "script.lua": "luajit",
    "script.sh": "sh",
}
# These hold wording, or say how much work a check did.
FREE_TO_CHANGE = {"message", "cause", "command", "why_sampled", "placements", "rolls"}


def answers(words, folder):
    """What a caller prints in a copy of the inputs. JSON is parsed, and a long text is hashed."""
    work = shutil.copytree(CALLERS / "inputs", folder / "work")
    (work / "boards").mkdir()
    for path in CALLERS.parent.glob("*.*.json"):
        shutil.copy(path, work / "boards")
    # The upgrade step in CHANGELOG.md, since a marker of the hall has a dir.
    (work / "mapgraft.jsonc").write_text('{"dialect": "paradise"}')
    (folder / "mapgraft").symlink_to(TOP / "bindings/node")
    places = {
        "PATH": f"{BUILD}:{os.environ['PATH']}",
        "PYTHONPATH": f"{TOP}/bindings/python",
        "PYTHONDONTWRITEBYTECODE": "1",
        "NODE_PATH": str(folder),
        "LUA_PATH": f"{TOP}/bindings/lua/?.lua",
    }
    printed = call(*words, cwd=work, env={**os.environ, **places}, input=b"").out
    found = {}
    for label, text in re.findall(r"^@@ (.*?)\n(.*?)\n(?=@@ |\Z)", printed, re.M | re.S):
        assert label not in found
        found[label] = text if len(text) < 100 else hashlib.sha256(text.encode()).hexdigest()[:16]
        with contextlib.suppress(ValueError):
            if text.startswith(("{", "[")):
                found[label] = json.loads(text)
    return found


def as_far_as(new, old):
    """`new` without the keys and the kinds of finding that have been added since `old`."""
    if isinstance(new, list) and isinstance(old, list):
        return [as_far_as(*pair) for pair in zip(new, old)] + new[len(old) :]
    if not (isinstance(new, dict) and isinstance(old, dict)):
        return new
    if "findings" in new and "findings" in old:
        known = {it["name"] for it in old["findings"]}
        kept = [it for it in new["findings"] if it["severity"] == "fault" or it["name"] in known]
        added = len(new["findings"]) - len(kept)
        new = {**new, "findings": kept, "warnings": new["warnings"] - added}
    elif isinstance(new.get("warnings"), list) and "warnings" in old:
        new = {
            **new,
            "warnings": list(map(worded_as, new["warnings"], old["warnings"] + new["warnings"])),
        }
    return {
        key: old[key] if is_free(key, new, old) else as_far_as(new[key], old[key])
        for key in old.keys() & new.keys()
    }


def worded_as(new, old):
    """A run's warning may be reworded, but must keep its place."""
    return old if new.split(": ")[0] == old.split(": ")[0] else new


def is_free(key, new, old):
    return key in FREE_TO_CHANGE and type(new[key]) is type(old[key]) in (str, int)


def require_release_1s_answers(name, words, folder):
    pinned = {label: answer for caller, label, answer in PINS if caller == name}
    for report in (it for it in pinned.values() if isinstance(it, dict) and "findings" in it):
        # The upgrade step mends this one.
        kept = [it for it in report["findings"] if it["name"] != "dialect-moves-box"]
        report.update(
            findings=kept, warnings=report["warnings"] - len(report["findings"]) + len(kept)
        )
    pinned.get("failure", {}).pop("operation", None)
    found = answers(words, folder)
    assert list(found) == list(pinned) and len(pinned) > 30
    assert as_far_as(found, pinned) == pinned


@pytest.mark.parametrize("header", [CALLERS, TOP / "include"], ids=["its header", "today's header"])
def test_the_c_program(header, tmp_path):
    source, program = shutil.copy(CALLERS / "program.c", tmp_path), tmp_path / "program"
    linking = [LIBRARY, f"-Wl,-rpath,{BUILD},--allow-shlib-undefined"]
    call("cc", "-std=c99", "-Wall", "-Werror", "-I", header, source, *linking, "-o", program)
    require_release_1s_answers("program.c", [program], tmp_path)


@pytest.mark.parametrize("name", INTERPRETERS)
def test_the_script(name, tmp_path):
    # An error's `operation` was in no doc. CHANGELOG.md has the upgrade step.
    (tmp_path / name).write_text((CALLERS / name).read_text().replace('"operation", ', ""))
    require_release_1s_answers(name, [INTERPRETERS[name], tmp_path / name], tmp_path)


def test_only_additions_and_wording_may_differ():
    fault, warning = {"name": "pool", "severity": "fault"}, {"name": "new", "severity": "warning"}
    old = {"findings": [fault], "warnings": 0, "message": "a", "rolls": [1]}

    def passes(**changes):
        return as_far_as({**old, **changes}, old) == old

    assert passes(more=1, message="b", findings=[warning, fault], warnings=1)
    for change in ({"findings": []}, {"findings": [fault, fault]}, {"warnings": 1}, {"rolls": [2]}):
        assert not passes(**change)
    assert not passes(message=None) and as_far_as({}, old) != old
    warned = {"warnings": ["a.dmm:1: old words"]}
    assert as_far_as({"warnings": ["a.dmm:1: new words"]}, warned) == warned
    for others in ([], ["a.dmm:2: old words"], ["a.dmm:1: old words", "a.dmm:2: more"]):
        assert as_far_as({"warnings": others}, warned) != warned
