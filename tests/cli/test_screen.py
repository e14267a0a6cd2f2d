"""Help, progress and colour."""

import os
import pty
import re
import shlex
import shutil
import subprocess

import pytest
from places import COMMAND, TOP, call, command

CLEAR = "\r\x1b[K"


@pytest.fixture
def top(tmp_path):
    shutil.copytree(TOP / "examples", tmp_path / "examples")
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for words in (["init", "-q"], ["add", "."], ["commit", "-qm", "first"]):
        call("git", *identity, *words, cwd=tmp_path)
    return tmp_path


def on_terminal(folder, *words, **variables):
    """All that the command writes when both of its streams are a terminal."""
    ours, theirs = pty.openpty()
    env = {**os.environ, "TERM": "xterm", "NO_COLOR": "", **variables}
    process = subprocess.Popen([COMMAND, *words], cwd=folder, env=env, stdout=theirs, stderr=theirs)
    os.close(theirs)
    seen = b""
    try:
        while chunk := os.read(ours, 65536):
            seen += chunk
    except OSError:
        pass  # Linux ends a terminal's stream with an error
    os.close(ours)
    assert process.wait() == 0, seen
    return seen.decode().replace("\r\n", "\n")


def leaf_commands(*words):
    listed = command(*words, "--help").out.lower().partition("subcommands:\n")[2]
    names = re.findall(r"^  ([a-z-]+) ", listed, re.M)
    return [leaf for name in names for leaf in leaf_commands(*words, name)] or [words]


def test_each_commands_help_has_an_example_that_works(top):
    leaves = leaf_commands()
    assert len(leaves) == 23
    for words in leaves:
        example = shlex.split(command(*words, "--help").out.split("Example: mapgraft ")[1])
        assert tuple(example[: len(words)]) == words
        command(*example, cwd=top)
        call("git", "checkout", ".", cwd=top)
        call("git", "clean", "-fdq", cwd=top)


@pytest.mark.parametrize(
    ("words", "step"),
    [
        ("check examples/station.dmm", "station.dmm: trying rolls for play, 1"),
        ("preview examples/station.dmm -o a.png", "station.dmm: painting rows, 0 of "),
        ("diff --base HEAD examples", "examples: comparing maps, 0 of 6"),
    ],
)
def test_a_terminal_shows_progress_and_is_left_with_the_plain_output(top, words, step):
    plain = command(*words.split(), cwd=top)
    assert plain.err == ""
    shown = on_terminal(top, *words.split())
    assert step in shown
    assert shown.rpartition(CLEAR)[2] == plain.out
    assert on_terminal(top, *words.split(), "--quiet") == plain.out
    assert on_terminal(top, *words.split(), TERM="dumb") == plain.out


def test_findings_have_colour_on_a_terminal_alone(top):
    bench = top / "examples/submaps/bench.dmm"
    bench.write_text(bench.read_text().replace("/obj/item/wrench", "/obj/item/wrnch"))
    words = ["check", "-q", "examples/station.dmm"]
    plain = command(*words, cwd=top).out
    shown = on_terminal(top, *words)
    assert "\x1b[33mwarning [unknown-type]\x1b[0m: " in shown
    assert re.sub("\x1b\\[\\d+m", "", shown) == plain
    assert on_terminal(top, *words, NO_COLOR="1") == plain
    for form in ("json", "github"):
        assert "\x1b" not in on_terminal(top, *words, "--format", form)
