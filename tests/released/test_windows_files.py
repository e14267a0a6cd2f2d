"""Each kind of a game's file, as Windows editors save it, gives the clean result or the cause."""

import codecs
import json
import re
import shutil

import pytest
from places import TOP, command

DME, DM, TOML = "game.dme", "code/objects.dm", "strings/modular_maps/outpost.toml"
TYPES, BASELINE, RULES = "mapgraft.types.json", "mapgraft.baseline.json", "mapgraft.jsonc"
AUTOMAPPER, ROOMS, COLONY = "strings/automapper.toml", "code/random_rooms.dm", "maps/colony.json"
NIGHTMARE = [f"maps/Nightmare/maps/colony/{name}.json" for name in ("nightmare", "scenario")]
KINDS = [DME, DM, TOML, TYPES, BASELINE, RULES, AUTOMAPPER, ROOMS, COLONY, *NIGHTMARE]
CODE = """
/obj/item/paper/menu
\tname = "Café"
\tinfo = {"one
two"}
\tdesc = "a \\
\tb"
#define LAST_LINE
"""
SETTINGS = {
    "defines": {"STATION_NAME": '"Pear"'},
    "max_size": 2,
    "waivers": [{"warning": "max-size", "map": "station.dmm", "op": "bench", "reason": "agréé"}],
}
CALLS = [
    "types . --var name --var info --var desc",
    f"check station.dmm outpost --quiet --baseline {BASELINE}",
    "run outpost/outpost.dmm --seed 1 -o -",
    "run station.dmm --config turn.jsonc --seed 1 -o -",
    "odds depot/depot.dmm",
    "odds annex/annex.dmm",
    "odds maps/colony/colony.dmm",
]


def crlf(text):
    return text.replace("\n", "\r\n")


FORMS = {
    "CRLF": lambda text: crlf(text).encode(),
    "UTF-8 with a mark": lambda text: crlf(text).encode("utf-8-sig"),
    "UTF-16 LE": lambda text: codecs.BOM_UTF16_LE + crlf(text).encode("utf-16-le"),
    "UTF-16 BE": lambda text: codecs.BOM_UTF16_BE + crlf(text).encode("utf-16-be"),
    "no final newline": lambda text: crlf(text.rstrip()).encode(),
}


def results(game):
    done = [command(*words.split(), cwd=game, status=None) for words in CALLS]
    return [(it.returncode, it.stdout, it.err) for it in done]


@pytest.fixture(scope="module")
def clean(tmp_path_factory):
    """The example game with a file of each kind, and its results."""
    game = shutil.copytree(TOP / "examples", tmp_path_factory.mktemp("clean") / "game")
    (game / DM).write_bytes((game / DM).read_bytes() + CODE.encode())
    (game / DME).write_bytes((game / DME).read_bytes().replace(b'#include "station.dmm"\n', b""))
    (game / RULES).write_bytes(json.dumps(SETTINGS, indent=1, ensure_ascii=False).encode() + b"\n")
    (game / "turn.jsonc").write_text('[{"type": "RandomOrientation", "angles": [90]}]')
    command("check", "station.dmm", "--write-baseline", BASELINE, cwd=game)
    found = results(game)
    assert [(status, err) for status, _, err in found] == [(0, "")] * len(CALLS)
    assert b"0 warnings, 1 more in the baseline" in found[1][1]
    return game, found


def resaved(clean, folder, name, save):
    game = shutil.copytree(clean[0], folder, dirs_exist_ok=True)
    (game / name).write_bytes(save((game / name).read_bytes().decode()))
    return results(game)


@pytest.mark.parametrize("name", KINDS)
def test_line_ends_marks_and_utf_16_change_nothing(name, clean, tmp_path):
    assert resaved(clean, tmp_path, name, lambda text: b"") != clean[1]
    for form, save in FORMS.items():
        assert resaved(clean, tmp_path, name, save) == clean[1], form


@pytest.mark.parametrize("name", KINDS)
def test_utf_16_with_no_mark_is_named(name, clean, tmp_path):
    found = resaved(clean, tmp_path, name, lambda text: text.encode("utf-16-le"))
    said = "".join(out.decode() + err for _, out, err in found)
    assert f"{name}:1:2: a NUL byte: this looks like UTF-16" in said


@pytest.mark.parametrize("name", [DME, DM, TYPES, BASELINE, RULES, ROOMS, *NIGHTMARE])
def test_windows_1252_in_a_comment_changes_nothing(name, clean, tmp_path):
    comment = "// Café \u2013 l\u2019été\r\n".encode("cp1252")
    assert resaved(clean, tmp_path, name, lambda text: comment + text.encode()) == clean[1]


def test_windows_1252_in_a_string_of_the_code_is_kept(clean, tmp_path):
    table, *rest = resaved(clean, tmp_path, DM, lambda text: text.encode("cp1252"))
    assert b'"Caf\xe9"' in table[1]
    assert table == (0, clean[1][0][1].decode().encode("cp1252"), "") and rest == clean[1][1:]


NOT_TOML = "this is not valid TOML: Encountered invalid utf-8 sequence"
NOT_JSON = "this string is not UTF-8\n  save the file as UTF-8"


@pytest.mark.parametrize(
    "name, old, new, cause",
    [
        (TOML, "A name", "Un café", NOT_TOML),
        (TOML, "garden", "café", NOT_TOML),
        (TYPES, "window", "fenêtre", NOT_JSON),
        (BASELINE, "warehouse", "dépôt", NOT_JSON),
        (RULES, "agréé", "agréé", NOT_JSON),
    ],
)
def test_windows_1252_elsewhere_is_refused_at_its_line(name, old, new, cause, clean, tmp_path):
    found = resaved(clean, tmp_path, name, lambda text: text.replace(old, new).encode("cp1252"))
    line = (clean[0] / name).read_bytes().decode().split(old)[0].count("\n") + 1
    errors = "".join(err for status, _, err in found if status == 1)
    assert re.search(rf"^{name}:{line}:\d+: {cause}$", errors, re.M), found


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        (
            b"/obj/a\n\xc2\xa0\xc2\xa0dir = 4\n",
            "game.dme:2:1: this line cannot be read: it is indented with no-break",
        ),
        (
            b"/obj/a\n\xa0\xa0dir = 4\n",
            "game.dme:2:1: this line cannot be read: it is indented with no-break",
        ),
        (b'#include "caf\xe9.dm"\n', "its name is not in UTF-8"),
    ],
)
def test_pasted_spaces_and_names_in_windows_1252_are_named(code, cause, tmp_path):
    (tmp_path / "caf\u00e9.dm").write_text("/obj/b\n")
    (tmp_path / "game.dme").write_bytes(code)
    assert cause in command("types", "game.dme", cwd=tmp_path).err
