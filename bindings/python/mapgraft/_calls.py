"""The calls that take a path. `files`, a mapping from paths to texts, stands in for the disk."""

from __future__ import annotations

import os
from collections.abc import Mapping
from typing import Any

from ._library import (
    Files,
    MapgraftError,
    PathLike,
    Progress,
    Result,
    Text,
    c_text,
    call,
    decode,
    encode,
    listening,
    options_json,
    served,
    take,
)


def _on_path(name: str, path: PathLike, files: Files, options: Mapping[str, Any]) -> Result:
    with served(files) as handle:
        return take(call(name, handle, c_text(path), options_json(options)))


def run(
    path: PathLike,
    *,
    seed: int | str | None = None,
    config: PathLike | None = None,
    rules: PathLike | None = None,
    types: PathLike | None = None,
    dme: PathLike | bool | None = None,
    defines: Mapping[str, int | str] | None = None,
    dialect: str | None = None,
    root: PathLike | None = None,
    found_in: PathLike | None = None,
    values: Mapping[str, int | bool | str] | None = None,
    pick: Mapping[str, int | str] | None = None,
    replay: PathLike | Mapping[str, Any] | None = None,
    modules: bool | None = None,
    log: bool = False,
    second_thread: bool | None = None,
    files: Files = None,
) -> Result:
    """The map with its submaps in, and the report of the roll. Raises MapgraftError."""
    options = {name: value for name, value in locals().items() if name not in ("path", "files")}
    return _on_path("attempt_in", path, files, options)


def run_or_plain(path: PathLike, *, files: Files = None, **options: Any) -> Result:
    """As `run`, but a failure gives the plain map, with `error` set. It raises only if there is none."""
    try:
        return run(path, files=files, **options)
    except MapgraftError as error:
        name = os.fsdecode(path)
        if error.code in ("file", "limit") and error.file == name:
            raise
        try:
            return Result(read(path, files=files).data, error.report or {}, error)
        except MapgraftError:
            raise error from None


def check(
    path: PathLike, *, files: Files = None, progress: Progress = None, **options: Any
) -> Result:
    """Checks every roll of a map or a folder. Faults are findings in the report, not exceptions."""
    with listening(progress):
        return _on_path("check", path, files, options)


def preview(
    path: PathLike, *, files: Files = None, progress: Progress = None, **options: Any
) -> Result:
    """A page of a map or a level, or with format="png" or "svg" a picture, whose bytes are `data`."""
    with listening(progress):
        return _on_path("preview", path, files, options)


def _on_two_sides(
    name: str,
    paths: tuple[PathLike, PathLike],
    sides: tuple[Files, Files, Mapping[str, Text | None] | None],
    progress: Progress,
    options: dict[str, Any],
) -> Result:
    files, old_files, old_changes = sides
    given = next((it for it in (old_changes, old_files) if it is not None), files)
    with (
        served(given, old_changes is not None) as before,
        served(files) as after,
        listening(progress),
    ):
        old, new = map(c_text, paths)
        no_cache = [None] if name == "check_change" else []
        return take(call(name, *no_cache, before, old, after, new, options_json(options)))


def diff(
    old: PathLike,
    new: PathLike,
    *,
    files: Files = None,
    old_files: Files = None,
    old_changes: Mapping[str, Text | None] | None = None,
    progress: Progress = None,
    **options: Any,
) -> Result:
    """Compares two maps or two folders: Markdown, the report's `changes`, and `pictures`.

    With `format="html"`, the text is one page with its pictures inside.

    `files` serves both sides, unless the old one has `old_files`. With `old_changes`, the old side is
    the disk with these files in place of its own, and without those that are None.
    """
    return _on_two_sides("diff", (old, new), (files, old_files, old_changes), progress, options)


def check_change(
    old: PathLike,
    new: PathLike,
    *,
    files: Files = None,
    old_files: Files = None,
    old_changes: Mapping[str, Text | None] | None = None,
    progress: Progress = None,
    **options: Any,
) -> Result:
    """As `check`, with only the findings that the new side brings. The sides are as for `diff`."""
    sides = (files, old_files, old_changes)
    return _on_two_sides("check_change", (old, new), sides, progress, options)


def odds(path: PathLike, *, files: Files = None, **options: Any) -> Result:
    """Each variant's chance at each site, and the least, mean and most of each type in `count`."""
    return _on_path("odds", path, files, options)


def cover(path: PathLike, *, files: Files = None, **options: Any) -> Result:
    """Few rolls that have every variant. Give each of the report's `rolls` to `run` as `replay`."""
    return _on_path("cover", path, files, options)


def init(folder: PathLike = ".", *, files: Files = None, **options: Any) -> Result:
    """Writes a game's rules, types file and baseline, on the disk. With `files` it is a dry run."""
    return _on_path("init", folder, files, options)


def sync(
    old: PathLike,
    new: PathLike,
    *,
    files: Files = None,
    old_files: Files = None,
    old_changes: Mapping[str, Text | None] | None = None,
    **options: Any,
) -> Result:
    """Carries a map's edits into the variants that would hide them. The sides are as for `diff`."""
    return _on_two_sides("sync", (old, new), (files, old_files, old_changes), None, options)


def resize(path: PathLike, *, files: Files = None, **options: Any) -> Result:
    """Gives the operation `id` the `box`, on the disk. With `files` it is a dry run."""
    return _on_path("resize", path, files, options)


def bake(path: PathLike, *, files: Files = None, **options: Any) -> Result:
    """Puts the variants of `pick` on the map for good, on the disk. With `files` it is a dry run."""
    return _on_path("bake", path, files, options)


def import_rooms(path: PathLike, *, files: Files = None, **options: Any) -> Result:
    """Writes the rooms that the game loads into a map as its config. With `files` it is a dry run."""
    return _on_path("import", path, files, options)


def cut(path: PathLike, *, files: Files = None, **options: Any) -> Result:
    """Makes a box of a map into a submap, on the disk. With `files` it is a dry run."""
    return _on_path("cut", path, files, options)


def minimap(path: PathLike, *, files: Files = None, **options: Any) -> Result:
    """One roll of a map, or a level, as a text with marker tags."""
    return _on_path("tags_from_map", path, files, options)


def check_level(path: PathLike, *, files: Files = None, **options: Any) -> Result:
    return _on_path("level_check", path, files, options)


def convert_level(path: PathLike, *, files: Files = None, **options: Any) -> Result:
    """A .lvl as a map, or a map as a level."""
    return _on_path("level_convert", path, files, options)


def check_board(path: PathLike, *, files: Files = None, **options: Any) -> Result:
    return _on_path("board_check", path, files, options)


def fire(path: PathLike, *, files: Files = None, **options: Any) -> Result:
    """Fires an event on the tile that a tile file defines."""
    return _on_path("board_fire", path, files, options)


def find(
    folder: PathLike,
    *,
    files: Files = None,
    root: PathLike | None = None,
    all: bool = False,
    modules: bool | None = None,
) -> list[str]:
    """The maps under a folder that have a config, or `all` of them; and the configs with no map."""
    options = {"root": root, "all": all, "modules": modules}
    return _on_path("find_maps", folder, files, options).text.split("\n")[:-1]


def read(path: PathLike, *, files: Files = None) -> Result:
    """A file's bytes, unchanged."""
    with served(files) as handle:
        return take(call("read", handle, c_text(path)))


def logged_map(line: Text) -> str:
    """The path of the map that a log line is about."""
    return take(call("logged_map", c_text(line))).text


def save(path: PathLike, text: Text) -> None:
    """Writes a file whole or not at all."""
    data = encode(text)
    call("save", c_text(path), data, len(data))


def version() -> str:
    return decode(call("version"))


def scanner() -> str:
    return decode(call("scanner"))
