"""`init` and a submap's life, on copies of whole games."""

import re
import shutil

import pytest
from checkout import commit, git
from keeping import live_with_a_submap
from places import CODEBASES, command


def copy_of(name, folder):
    if not (CODEBASES / name).is_dir():
        pytest.skip(f"MAPGRAFT_CODEBASES has no {name}")
    unneeded = shutil.ignore_patterns(".git", "*.ogg", "tgui", "tools")
    return shutil.copytree(CODEBASES / name, folder / name, ignore=unneeded, symlinks=True)


@pytest.mark.parametrize(
    ("name", "station"),
    [
        ("Andromeda-byond", "_maps/map_files/MetaStation/MetaStation.dmm"),
        ("Space-Station-Series", "_maps/map_files/stations/boxstation.dmm"),
        ("goonstation-2020", "maps/cogmap2.dmm"),
    ],
)
def test_after_init_only_a_planted_mistake_fails(tmp_path, name, station):
    game = copy_of(name, tmp_path)
    command("init", cwd=game)
    command("check", "--strict", cwd=game)
    text = (game / station).read_bytes()
    (game / station).write_bytes(re.sub(rb"/obj/machinery/light", b"/obj/ligth", text, count=1))
    assert "1 warning," in command("check", "--strict", cwd=game, status=1).out


def test_a_submap_of_metastation_from_its_cut_to_its_bake(tmp_path):
    game = copy_of("Andromeda-byond", tmp_path)
    git(game, "init", "-q")
    commit(game)

    def declare(lines):
        with (game / "tgstation.dme").open("a") as code:
            code.write("\n" + lines)
        command("types", "--write", cwd=game)

    boxes = [(130, 131, 132, 133), (138, 131, 140, 133), (129, 131, 133, 134)]
    atoms = ["/obj/item/pen", "/obj/item/paper"]
    live_with_a_submap(game, "_maps/map_files/MetaStation/MetaStation.dmm", boxes, atoms, declare)
