"""`mapgraft diff`, on copies of the example game."""

import json
import re
import shutil

import pytest
from checkout import edit, git, new_checkout
from pictures import read_png
from places import classic, command, insertion, package

FLOOR = "/turf/floor,/area/hall"
NOOP = "/turf/template_noop,/area/template_noop"
CHANGED, GRASS = (0xFF, 0x3D, 0xB8), (0x6A, 0xA8, 0x4F)


@pytest.fixture
def game(tmp_path):
    return new_checkout(tmp_path / "a game")


def changes(folder, *words):
    out = folder.parent / "out"
    words = words or ["--base", "HEAD", "."]
    found = json.loads(command("diff", *words, "-o", out, "--format", "json", cwd=folder).out)
    assert sorted(it.name for it in out.iterdir()) == [*found["pictures"], "diff.md"]
    assert re.findall(r"\]\((.*)\)", (out / "diff.md").read_text()) == found["pictures"]
    return found["changes"]


def brief(found):
    return [(it["kind"], it["status"], it.get("variant") or it.get("name")) for it in found]


def between(old, new, **options):
    """Each side is the files of a folder, or the text of one map."""
    sides = [it if isinstance(it, dict) else {"map.dmm": it} for it in (old, new)]
    return package().diff("map.dmm", "map.dmm", old_files=sides[0], files=sides[1], **options)


def test_one_var_of_one_module_is_one_change_in_place(game):
    edit(
        game / "outpost/modules/fuel.dmm",
        "/obj/structure/reagent_dispensers/fueltank",
        '/obj/structure/reagent_dispensers/fueltank{\n\tname = "spare"\n\t}',
    )
    git(game, "commit", "-qam", "second")
    status = git(game, "status", "--porcelain")
    for path in (".", "outpost/modules", "outpost/modules/fuel.dmm", "outpost/outpost.dmm"):
        (change,) = changes(game, "--base", "HEAD~1", path)
        assert (change["map"], change["file"], change["variant"]) == (
            "outpost/outpost.dmm",
            "outpost/modules/fuel.dmm",
            "fuel",
        )
        assert [(it["change"], it["vars"]) for it in change["atoms"]] == [
            ("edited", [{"name": "name", "old": None, "new": '"spare"'}])
        ]
    picture = read_png((game.parent / "out" / change["picture"]).read_bytes())
    assert picture.has(CHANGED) and picture.has((0x4A, 0x53, 0x5D))  # the outpost's wall
    assert '`name`: unset → `"spare"`' in (game.parent / "out/diff.md").read_text()
    assert (
        changes(game, "--base", "HEAD~1", "dungeon") == []
        and git(game, "status", "--porcelain") == status
    )


def test_two_checkouts_give_what_git_gives(game):
    shutil.copytree(game, game.parent / "old")
    edit(game / "submaps/bench.dmm", "/obj/item/wrench", "/obj/item/paper")
    expected = changes(game)
    assert brief(expected) == [("variant", "changed", "tools")] and expected[0]["site"] == [6, 9, 1]
    for part in ("", "submaps", "submaps/bench.dmm", "station.dmm"):
        assert changes(game, game.parent / "old" / part, game / part) == expected


def test_renumbered_keys_line_ends_and_comments_are_no_change(game):
    for name in ("station.dmm", "submaps/warehouse.dmm"):
        text = (game / name).read_text()
        text = re.sub(
            r'^("?)([a-zA-Z])(" = \(|$)',
            lambda it: f"{it[1]}q{it[2].swapcase()}{it[3]}",
            text,
            flags=re.M,
        )
        (game / name).write_bytes(text.replace("\n", "\r\n").encode())
    edit(game / "station.jsonc", "// One of five", "// Any of five")
    assert changes(game) == [] and "No map has changed" in (game.parent / "out/diff.md").read_text()


def test_added_removed_moved_edited_and_reordered_atoms():
    def row(*cells):
        legend = {chr(97 + n): f"{atoms},{FLOOR}".lstrip(",") for n, atoms in enumerate(cells)}
        return classic(["".join(legend)], legend)

    old = row(
        "/obj/pen{a = 1; b = 2}",
        "/obj/cup{c = 3}",
        "/obj/hat",
        "/obj/x,/obj/y",
        "/obj/same{a = 1; b = 2}",
    )
    new = row(
        "/obj/pen{a = 5; d = 4}",
        "/obj/mug{e = 6}",
        "/obj/cup{c = 3}",
        "/obj/y,/obj/x",
        "/obj/same{b = 2; a = 1}",
    )
    result = between(old, new)
    (change,) = result.report["changes"]
    assert [
        (it["change"], it["path"], it["at"][0], [list(var.values()) for var in it["vars"]])
        for it in change["atoms"]
    ] == [
        ("edited", "/obj/pen", 1, [["a", "1", "5"], ["b", "2", None], ["d", None, "4"]]),
        ("reordered", "", 4, []),
        ("moved", "/obj/cup", 3, [["c", "3", "3"]]),
        ("added", "/obj/mug", 2, [["e", None, "6"]]),
        ("removed", "/obj/hat", 3, []),
    ]
    assert "moved `/obj/cup` from (2,1,1) to (3,1,1)" in result.text
    assert read_png(result.pictures[change["picture"]]).has(CHANGED)


def test_parts_that_lie_apart_have_a_picture_each_and_a_new_size_is_told():
    legend = {"f": FLOOR, "p": f"/obj/pen,{FLOOR}"}
    found = between(classic(["f" * 40], legend), classic(["pp" + "f" * 38 + "p"], legend)).report[
        "changes"
    ]
    assert [it["box"] for it in found] == [[[1, 1, 1], [2, 1, 1]], [[41, 1, 1], [41, 1, 1]]]
    assert (
        found[0]["remark"] == "The map was 40x1, and is now 41x1."
        and found[0]["picture"] != found[1]["picture"]
    )


def with_pool(*variants, later=()):
    legend = {chr(97 + n): f"{atoms},{NOOP}" for n, atoms in enumerate(variants)}
    return {
        "map.dmm": classic(["fif"], {"f": FLOOR, "i": f"/obj/i,{FLOOR}"}),
        "map.jsonc": json.dumps([insertion(), *later]),
        "pool.dmm": classic(["".join(legend)], legend),
    }


def test_a_variant_put_before_numbered_ones_changes_only_itself_and_the_odds():
    found = between(
        with_pool("/obj/x,/obj/a", "/obj/x,/obj/b"),
        with_pool("/obj/x,/obj/new", "/obj/x,/obj/a", "/obj/x,/obj/b"),
    ).report["changes"]
    assert brief(found)[0] == ("variant", "added", "1") and "/obj/new" in json.dumps(
        found[0]["atoms"]
    )
    assert [(it["kind"], it["old"], round(it["new"], 3)) for it in found[1:]] == [
        ("odds", 0.5, 0.333)
    ] * 2 + [("odds", 0, 0.333)]


def test_a_config_shows_what_it_paints():
    def fill(x):
        return with_pool(
            "/obj/x", later=[{"type": "Fill", "from": [x, 1], "to": [x, 1], "with": "/obj/gold"}]
        )

    (change,) = between(fill(1), fill(3)).report["changes"]
    assert (change["kind"], change["file"]) == ("config", "map.jsonc")
    assert [(it["change"], it["path"]) for it in change["atoms"]] == [("moved", "/obj/gold")]


def test_a_config_shows_what_it_does_to_a_variant_and_a_board_is_a_change(game):
    trays = {"type": "Replace", "path": "/obj/machinery/hydroponics", "with": "/obj/structure/rack"}
    edit(game / "station.jsonc", "\t}\n]", "\t}," + json.dumps(trays) + "]")
    (change,) = changes(game)
    assert {it["path"] for it in change["atoms"]} == {trays["path"], trays["with"]}
    git(game, "checkout", ".")
    edit(game / "dungeon/boards/shrine.zone.json", '"ST"', '"PIT"')
    found = changes(game)
    assert {(it["kind"], it["file"]) for it in found} == {
        ("config", "dungeon/boards/shrine.zone.json")
    }
    assert found[0]["atoms"]


def test_another_maps_toml_file_is_no_change(game):
    (game / "mapgraft.types.json").unlink()
    other = game / "strings/modular_maps/other.toml"
    other.write_text("rooms.hall.modules = ['a.dmm']")
    git(game, "add", ".")
    git(game, "commit", "-qm", "second")
    edit(other, "a.dmm", "b.dmm")
    assert changes(game) == []


def test_a_renamed_map_shows_only_what_has_changed_in_it(game):
    for extension in ("dmm", "jsonc"):
        git(game, "mv", f"station.{extension}", f"base.{extension}")
    edit(game / "base.dmm", "/obj/structure/closet,", "/obj/structure/rack,")
    renamed, changed = changes(game)
    assert (renamed["status"], renamed["remark"]) == ("renamed", "It was station.dmm.")
    assert changed["map"] == "base.dmm" and len(changed["atoms"]) == 2


def test_an_old_copy_that_lies_alone_is_compared_as_it_is_drawn(game):
    old = shutil.copy(game / "station.dmm", game.parent / "old.dmm")
    assert changes(game, old, "station.dmm") == []
    edit(game / "station.dmm", "/obj/structure/closet,", "/obj/structure/rack,")
    (change,) = changes(game, old, "station.dmm")
    picture = read_png((game.parent / "out" / change["picture"]).read_bytes())
    assert not picture.has((0xC9, 0xCE, 0xD6))  # the schematic's floor


def test_new_and_fixed_findings_but_not_those_that_have_only_moved(game):
    bench = game / "submaps/bench.dmm"
    edit(bench, "/obj/item/wrench", "/obj/item/wrnch")
    assert brief(changes(game)) == [
        ("variant", "changed", "tools"),
        ("finding", "new", "unknown-type"),
    ]
    git(game, "commit", "-qam", "second")
    edit(bench, '"a" = (\n', '"a" = (\n/obj/item/paper,\n/obj/item/paper,\n')
    assert {it["kind"] for it in changes(game)} == {"variant"}
    edit(bench, "/obj/item/wrnch", "/obj/item/wrench")
    assert brief(changes(game))[-1] == ("finding", "fixed", "unknown-type")


def test_a_breach_that_moves_within_its_variant_is_one_fixed_and_one_new(tmp_path):
    wall = "/turf/simulated/wall,/area/hall"
    station = {"s": "/turf/space,/area/space", "w": wall, "i": "/obj/i," + wall, "f": FLOOR}
    pool = {"x": "/obj/x," + wall, "y": "/obj/x," + FLOOR, "w": wall, "f": FLOOR}
    for side, row in (("old", "yw"), ("new", "xf")):
        (tmp_path / side).mkdir()
        (tmp_path / side / "map.dmm").write_text(classic(["ssss", "wiww", "wffw", "wwww"], station))
        (tmp_path / side / "pool.dmm").write_text(classic([row], pool))
        (tmp_path / side / "map.jsonc").write_text(json.dumps([insertion(submap_size_x=2)]))
    found = json.loads(command("diff", "old", "new", "--format", "json", cwd=tmp_path).out)
    assert brief(found["changes"])[1:] == [
        ("finding", "new", "breach"),
        ("finding", "fixed", "breach"),
    ]


def test_a_broken_config_is_a_new_fault_and_a_damaged_map_is_an_error(game):
    edit(game / "station.jsonc", "submaps/bench.dmm", "submaps/gone.dmm")
    assert ("finding", "new", "file") in brief(changes(game))
    edit(game / "station.dmm", '"a" = (', '"a" = ((')
    done = command("diff", "--base", "HEAD", ".", "-o", "../other", cwd=game, status=1)
    assert re.match(r"station\.dmm:\d+", done.err) and not (game.parent / "other").exists()
    git(game, "commit", "-qam", "damaged")
    git(game, "checkout", "HEAD~1", "--", ".")
    assert "The old map cannot be read" in changes(game)[0]["remark"]


def test_maps_that_are_new_deleted_or_drawn_outside_any_variant(game):
    (game / "новая.dmm").write_text(
        classic(["a"], {"a": "/turf/simulated/floor/grass,/area/station"})
    )
    found = changes(game)
    assert brief(found) == [("map", "added", None)]
    assert read_png((game.parent / "out" / found[0]["picture"]).read_bytes()).has(GRASS)
    git(game, "add", ".")
    git(game, "commit", "-qm", "second")
    (game / "новая.dmm").unlink()
    assert brief(changes(game, "--base", "HEAD", "новая.dmm")) == [("map", "removed", None)]
    assert changes(game, "--base", "HEAD~1", ".") == []
    folder = {"g/" + name: text for name, text in with_pool("/obj/x", "/obj/stray").items()}
    other = {"g/" + name: text for name, text in with_pool("/obj/x", "/obj/astray").items()}
    (change,) = package().diff("g", "g", old_files=folder, files=other).report["changes"]
    assert (change["kind"], change["file"]) == ("map", "pool.dmm")


@pytest.mark.parametrize(
    "name",
    [
        "<img src=x onerror=alert(1)>",
        "`` ` **bold** [link](http://a) ![p](q)",
        "a | b\\n# head",
        "&lt;b&gt; @team",
    ],
)
def test_names_stay_text(name):
    old = with_pool(f'/obj/x{{name = "{name}"}},/obj/sign{{text = "{name}"}}')
    new = with_pool(
        f'/obj/x{{name = "{name}"}},/obj/sign{{text = "{name}!"; b = {name[0] if name[0].isalpha() else "Q"}}}',
        '/obj/x{name = "b"}',
    )
    text = between(old, new, pictures=False).text
    outside_code = re.sub(
        r"`[^`\n<>\[\]]*`|</?code>|\*\*(new|fixed)\*\*|^#+ |&#\d+;", "", text, flags=re.M
    )
    assert "is changed" in text and "### Odds" in text and not set(outside_code) & set("<>`*[]|#&@")


@pytest.mark.parametrize(
    ("words", "status", "cause"),
    [
        (["--base", "no-such", "."], 1, "git has no commit no-such"),
        (["--base=--output=x", "."], 1, "git has no commit"),
        (["--base", "HEAD", "absent.dmm"], 1, "there is no such file, on either side"),
        (["--base", "HEAD", ".", ".."], 2, "outside the checkout"),
        (["station.dmm"], 2, "give OLD and NEW"),
        (["station.dmm", "station.dmm", "-o", "x.png"], 2, "give -o a folder"),
        (["station.dmm", "."], 2, "two maps or of two folders"),
    ],
)
def test_a_wrong_call_says_why(game, words, status, cause):
    assert cause in command("diff", *words, cwd=game, status=status).err
