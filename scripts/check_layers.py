"""Fails on an include that goes against lib/layers.txt, and on game knowledge outside lib/game."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

FILE_HEADERS = {"cstdio", "dirent.h", "fcntl.h", "filesystem", "fstream", "iostream", "unistd.h"}
TYPE_PATH = re.compile(r'"/(?:area|atom|datum|mob|obj|turf)\b')
MOST_LOOSE_PATHS = 20


def read_layers(root: Path) -> dict[str, set[str]]:
    """Each layer, with those that it may include."""
    allowed: dict[str, set[str]] = {}
    for line in (root / "lib/layers.txt").read_text().splitlines():
        if line and not line.startswith("#"):
            layer, hidden, _ = (column.strip() for column in line.split("|"))
            starts = (*hidden.split(), *([] if layer.startswith("abi") else ["abi"]))
            allowed[layer] = {layer} | {it for it in allowed if not it.startswith(starts)}
    return allowed


def layer_of(path: str, layers: dict[str, set[str]]) -> str:
    return max((it for it in layers if path.startswith(it + "/")), key=len, default="")


def faults_of(name: Path, text: str, layers: dict[str, set[str]]) -> Iterator[str]:
    is_binding = name.parts[0] != "lib"
    owner = "" if is_binding else layer_of(name.relative_to("lib").as_posix(), layers)
    if not is_binding and not owner:
        yield f"{name}: this folder is not one of the layers"
        return
    for number, line in enumerate(text.splitlines(), 1):
        found = re.match(r'\s*#\s*include\s*["<]([^">]+)', line)
        if not found:
            continue
        header = found[1]
        if layer := layer_of(header, layers):
            wrong = is_binding or layer not in layers[owner]
        elif header == "mapgraft.h":
            wrong = not is_binding and not owner.startswith("abi")
        elif header in FILE_HEADERS:
            wrong = not is_binding and owner != "base" and "self_contained" not in name.parts
        else:
            wrong = header.startswith("../")
        if wrong:
            yield f"{name}:{number}: {owner or 'a binding'} may not include {header}"


def main(root: Path) -> int:
    layers = read_layers(root)
    sources = {
        path.relative_to(root): path.read_text()
        for folder in ("lib", "bindings/cli")
        for path in sorted((root / folder).rglob("*"))
        if path.suffix in (".c", ".cpp", ".h", ".hpp", ".js")
    }
    faults = [fault for name, text in sources.items() for fault in faults_of(name, text, layers)]
    loose = [
        name
        for name, text in sources.items()
        if name.parts[1] != "game"
        for _ in TYPE_PATH.findall(text)
    ]
    if len(loose) > MOST_LOOSE_PATHS:
        files = ", ".join(str(name) for name in sorted(set(loose)))
        faults.append(f"{len(loose)} type paths stand outside lib/game; make them traits: {files}")
    print("\n".join(faults) or f"layers: in order, with {len(loose)} type paths outside lib/game")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1] if len(sys.argv) > 1 else ".")))
