"""Runs a check on each file that a build would compile, on all cores.

each_file.py syntax BUILD    the build's compiler, a clang, reads the file and writes nothing
each_file.py tidy BUILD      clang-tidy reads it

A file that has passed is not checked again until it, a header of its, its flags or the tool
changes. Those passes are remembered in the user's cache folder, for every checkout.
"""

from __future__ import annotations

import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

TOP = Path(__file__).resolve().parent.parent
PASSES = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache"), "mapgraft", "passed")
# Generated files, and Catch2's own main.
NOT_OURS = re.compile(r"/(\w+_embedded\.cpp|support/main\.cpp)$")
# Headers that many files include, and that take most of those files' time; the largest first.
COMMON_HEADERS = [
    "tests/support/tests.hpp",
    "tests/support/random_project.hpp",
    "lib/tools/search/open_project.hpp",
    "lib/roll/engine/insertion.hpp",
    "lib/tools/play/atom_values.hpp",
    "lib/map/atom.hpp",
    "lib/base/source.hpp",
    "lib/base/text.hpp",
    "lib/base/buffer.hpp",
    "bindings/cli/library.hpp",
    "bindings/cli/io.hpp",
]


def output_of(words: list[str]) -> str:
    return subprocess.run(words, check=True, text=True, stdout=subprocess.PIPE).stdout


def without_files(command: str) -> list[str]:
    """CMake ends a command with `-o OBJECT -c SOURCE`."""
    return shlex.split(command)[:-4]


@cache
def real_path(file: str) -> Path:
    return Path(file).resolve()


@cache
def hash_of(file: Path) -> str:
    return hashlib.sha256(file.read_bytes().replace(bytes(TOP), b"")).hexdigest()


def includes_of(file: str, compiler: list[str]) -> list[tuple[int, Path]]:
    """Each header in the order of its reading, with its depth. The file's own have depth 1."""
    tree = subprocess.run([*compiler, "-M", "-H", file], text=True, capture_output=True).stderr
    return [(len(dots), real_path(name)) for dots, name in re.findall(r"(?m)^(\.+) (.+)$", tree)]


def read_by_first_header(includes: list[tuple[int, Path]]) -> list[Path]:
    """All that has been read at the end of the file's first include of a header of ours."""
    read: list[Path] = []
    has_met_ours = False
    for depth, header in includes:
        if depth == 1 and has_met_ours:
            break
        has_met_ours = has_met_ours or header.is_relative_to(TOP)
        read.append(header)
    return read


class Precompiler:
    """Spares a file a common header that its first header includes anyway.

    One that came only later would hide a missing include in the headers before it.
    """

    def __init__(self, folder: str) -> None:
        self.folder = folder
        self.made: dict[tuple[str, ...], str] = {}
        self.lock = threading.Lock()

    def flags_for(self, compiler: list[str], read: list[Path]) -> list[str]:
        header = next((TOP / it for it in COMMON_HEADERS if TOP / it in read), None)
        if header is None:
            return []
        words = (*compiler, "-fpch-instantiate-templates", "-xc++-header", str(header))
        with self.lock:
            if words not in self.made:
                self.made[words] = f"{self.folder}/{len(self.made)}.pch"
                subprocess.run([*words, "-o", self.made[words]], capture_output=True)
        # A header that does not compile shows its errors through the files that include it.
        return ["-include-pch", self.made[words]] if Path(self.made[words]).exists() else []


def check_command(tool: str, build: Path, file: str, compiler: list[str]) -> list[str]:
    if tool == "syntax":
        return [*compiler, "-fsyntax-only", file]
    words = ["clang-tidy", "-p", str(build), "--quiet", f"--config-file={TOP}/.clang-tidy", file]
    # A test builds its inputs for its reader, not for speed.
    if "/mapgraft_tests.dir/" in file:
        words.append("--checks=-performance-inefficient-string-concatenation")
    return words


def fingerprint(words: list[str], read: list[Path]) -> str:
    """The same for every checkout that has the same files."""
    digest = hashlib.sha256()
    for part in (*words, *map(hash_of, read)):
        digest.update(part.replace(str(TOP), "").encode() + b"\0")
    return digest.hexdigest()


def main(tool: str, folder: str) -> int:
    build = Path(folder).resolve()
    entries = json.loads((build / "compile_commands.json").read_text())
    commands = {it["file"]: it["command"] for it in entries if not NOT_OURS.search(it["file"])}
    setting = output_of(["clang++", "--version"])
    if tool == "tidy":
        setting += output_of(["clang-tidy", "--version"]) + (TOP / ".clang-tidy").read_text()
    PASSES.mkdir(parents=True, exist_ok=True)

    def passes(file: str) -> bool:
        compiler = without_files(commands[file])
        words = check_command(tool, build, file, compiler)
        includes = includes_of(file, compiler)
        read = [Path(file), *(header for _, header in includes)]
        stamp = PASSES / fingerprint([setting, *words, *compiler], read)
        if stamp.exists():
            return True
        if tool == "syntax":
            words += precompiler.flags_for(compiler, read_by_first_header(includes))
        done = subprocess.run(words, text=True, capture_output=True)
        if done.returncode != 0:
            print(done.stdout + done.stderr, flush=True)
            return False
        stamp.touch()
        return True

    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(os.cpu_count()) as pool:
        precompiler = Precompiler(scratch)
        results = list(pool.map(passes, sorted(commands)))
    print(f"{tool}: {sum(results)} of {len(results)} files pass")
    return 0 if results and all(results) else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) == 3 else __doc__)
