"""Runs a check on each file that a build would compile, on all cores.

each_file.py syntax BUILD    the build's compiler reads the file, and writes nothing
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
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

TOP = Path(__file__).resolve().parent.parent
PASSES = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache"), "mapgraft", "passed")
# Generated files, and Catch2's own main.
NOT_OURS = re.compile(r"/(\w+_embedded\.cpp|empty\.cpp|support/main\.cpp|cmake_pch\.hxx\.cxx)$")


def output_of(words: list[str]) -> str:
    return subprocess.run(words, check=True, text=True, stdout=subprocess.PIPE).stdout


def without_output(command: str) -> list[str]:
    words = shlex.split(command)
    at = words.index("-o")
    return words[:at] + words[at + 2 :]


def check_command(tool: str, build: Path, file: str, compiler: list[str]) -> list[str]:
    if tool == "syntax":
        return [*compiler, "-fsyntax-only"]
    words = ["clang-tidy", "-p", str(build), "--quiet", f"--config-file={TOP}/.clang-tidy", file]
    # A test builds its inputs for its reader, not for speed.
    if "/mapgraft_tests.dir/" in file:
        words.append("--checks=-performance-inefficient-string-concatenation")
    return words


def fingerprint(words: list[str], compiler: list[str], setting: str) -> str:
    """The same for every checkout that has the same files."""
    rule = output_of([*compiler, "-M"])
    files = shlex.split(rule.partition(": ")[2].replace("\\\n", " "))
    digest = hashlib.sha256()
    for part in (setting, *words, *compiler, *(Path(file).read_text("latin-1") for file in files)):
        digest.update(part.replace(str(TOP), "").encode() + b"\0")
    return digest.hexdigest()


def main(tool: str, folder: str) -> int:
    build = Path(folder).resolve()
    entries = json.loads((build / "compile_commands.json").read_text())
    commands = {it["file"]: it["command"] for it in entries if not NOT_OURS.search(it["file"])}
    setting = output_of(["c++", "--version"])
    if tool == "tidy":
        setting += output_of(["clang-tidy", "--version"]) + (TOP / ".clang-tidy").read_text()
    PASSES.mkdir(parents=True, exist_ok=True)

    def passes(file: str) -> bool:
        compiler = without_output(commands[file])
        words = check_command(tool, build, file, compiler)
        stamp = PASSES / fingerprint(words, compiler, setting)
        if stamp.exists():
            return True
        done = subprocess.run(words, text=True, capture_output=True)
        if done.returncode != 0:
            print(done.stdout + done.stderr, flush=True)
            return False
        stamp.touch()
        return True

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(passes, sorted(commands)))
    print(f"{tool}: {sum(results)} of {len(results)} files pass")
    return 0 if results and all(results) else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) == 3 else __doc__)
