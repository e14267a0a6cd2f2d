"""Fails on an include that points the wrong way through the layers."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

# A layer may include itself and those on earlier lines.
LAYERS = [
    ["base"],
    ["expr", "types"],
    ["policy"],
    ["map", "formats/png"],
    ["formats/dmm", "formats/tags", "formats/board", "formats/dm", "formats/dmi", "formats/toml"],
    ["formats/level"],
    ["engine"],
    ["ops"],
    ["run"],
    ["codebase"],
    ["analysis", "play"],
    ["check", "render", "cut"],
    ["looks"],
    ["preview"],
    ["diff"],
    ["abi"],
]
# These layers may not include some that are earlier. Operations are known by their description
# alone, and a painter knows only its scene.
HIDDEN = {
    "analysis": {"ops"},
    "play": {"engine", "ops", "run"},
    "check": {"ops"},
    "cut": {"ops"},
    "looks": {"engine", "ops", "run", "analysis", "check"},
    "preview": {"ops"},
    "diff": {"ops"},
    "render": {"formats/level", "engine", "ops", "run", "codebase", "analysis"},
}
RANK = {layer: rank for rank, line in enumerate(LAYERS) for layer in line}
FILE_HEADERS = {"cstdio", "dirent.h", "fcntl.h", "filesystem", "fstream", "iostream", "unistd.h"}


def layer_of(path: str) -> str:
    return next((layer for layer in RANK if path.startswith(layer + "/")), "")


def faults_of(name: Path, text: str) -> Iterator[str]:
    owner = layer_of(name.relative_to("lib").as_posix()) if name.parts[0] == "lib" else None
    if owner == "":
        yield f"{name}: this folder is not one of the layers"
        return
    for number, line in enumerate(text.splitlines(), 1):
        found = re.match(r'\s*#\s*include\s*["<]([^">]+)', line)
        if not found:
            continue
        header = found[1]
        layer = ".." if header.startswith("../") else layer_of(header)
        if owner is None:
            wrong = layer in RANK or layer == ".."
        elif header == "mapgraft.h":
            wrong = owner != "abi"
        elif header in FILE_HEADERS:
            wrong = owner != "base" and "self_contained" not in name.parts
        else:
            wrong = (
                layer == ".."
                or layer in HIDDEN.get(owner, ())
                or (layer != owner and RANK.get(layer, -1) >= RANK[owner])
            )
        if wrong:
            yield f"{name}:{number}: {owner or 'a binding'} may not include {header}"


def main(root: Path) -> int:
    faults = [
        fault
        for folder in ("lib", "bindings")
        for path in sorted((root / folder).rglob("*.[ch]*"))
        if path.suffix in (".c", ".cpp", ".h", ".hpp")
        for fault in faults_of(path.relative_to(root), path.read_text())
    ]
    print("\n".join(faults) or "layers: every include points down")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1] if len(sys.argv) > 1 else ".")))
