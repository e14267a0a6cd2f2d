"""A git checkout of the example game, for the tests of what a pull request can do."""

import shutil

from places import TOP, call


def git(folder, *words):
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    return call("git", *identity, "-C", folder, *words).out


def commit(folder):
    git(folder, "add", "-A")
    git(folder, "commit", "-qm", "a change")


def new_checkout(folder):
    shutil.copytree(TOP / "examples", folder, ignore=shutil.ignore_patterns("*.mapmanipout.dmm"))
    git(folder, "init", "-q")
    commit(folder)
    return folder


def edit(path, old, new):
    text = path.read_text()
    assert old in text
    path.write_text(text.replace(old, new, 1))
