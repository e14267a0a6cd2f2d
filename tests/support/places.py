"""Where things are, and the command."""

import importlib.util
import os
import subprocess
import sys
from pathlib import Path

import pytest

TOP = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("MAPGRAFT_BUILD", TOP / "build/release"))
SHARED = Path(os.environ.get("MAPGRAFT_SHARED", TOP.parent / "shared")).resolve()
CORPUS = SHARED / "corpus"
RUINS = CORPUS / "maps/ParadiseSS13+Paradise/_maps/map_files/RandomRuins/SpaceRuins"
CODEBASES = Path(os.environ.get("MAPGRAFT_CODEBASES", TOP / "no codebases"))
EXAMPLE = TOP / "examples/station.dmm"
COMMAND = BUILD / "mapgraft"
LIBRARY = BUILD / "libmapgraft.so"

needs_corpus = pytest.mark.skipif(not CORPUS.is_dir(), reason="the corpus of real files is absent")

os.environ["MAPGRAFT_LIBRARY"] = str(LIBRARY)
sys.path.insert(0, str(TOP / "bindings/python"))
sys.dont_write_bytecode = True


def call(*words, status=0, **keywords):
    keywords.setdefault("stdout", subprocess.PIPE)
    done = subprocess.run([str(word) for word in words], stderr=subprocess.PIPE, **keywords)
    done.out, done.err = (
        (text or b"").decode(errors="replace") for text in (done.stdout, done.stderr)
    )
    assert status is None or done.returncode == status, done.out[-2000:] + done.err[-3000:]
    return done


def command(*words, **keywords):
    return call(COMMAND, *words, **keywords)


def package():
    return importlib.import_module("mapgraft")


def oracle():
    if "dmm_oracle" not in sys.modules:
        sys.path.append(str(SHARED / "tools"))
    module = importlib.import_module("dmm_oracle")
    return module


def classic(rows, legend):
    """A map with one-letter keys. `legend` gives each letter's atoms."""
    tiles = "".join(f'"{key}" = ({atoms})\n' for key, atoms in legend.items())
    return tiles + '(1,1,1) = {"\n' + "\n".join(rows) + '\n"}\n'


def insertion(pool="pool.dmm", site="/obj/i", **keys):
    """A SubmapExtractInsert of 1x1 variants that are marked with /obj/x."""
    return {
        "type": "SubmapExtractInsert",
        "submaps_dmm": pool,
        "marker_extract": "/obj/x",
        "marker_insert": site,
        "submap_size_x": 1,
        "submap_size_y": 1,
        "submaps_can_repeat": True,
        **keys,
    }
