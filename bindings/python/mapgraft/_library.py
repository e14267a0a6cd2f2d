"""Loading the library, and the translation of its text, results and errors."""

from __future__ import annotations

import ctypes
import functools
import json
import os
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Optional, Union

ABI_VERSION = 1

PathLike = Union[str, bytes, "os.PathLike[str]"]
Text = Union[str, bytes]
Files = Optional[Mapping[str, Text]]
Progress = Optional[Callable[[str, int, int], object]]
LISTENER = ctypes.CFUNCTYPE(
    None, ctypes.c_void_p, ctypes.c_char_p, ctypes.c_uint64, ctypes.c_uint64
)

# The result's type, then the arguments': pointer, string, int32, size_t or void.
# `./dev generate` writes the signatures from the header.
TYPES: dict[str, Any] = {
    "p": ctypes.c_void_p,
    "s": ctypes.c_char_p,
    "i": ctypes.c_int32,
    "z": ctypes.c_size_t,
    "v": None,
}
SIGNATURES = {
    "abi_version": "i", "version": "s", "scanner": "s", "last_error_json": "s",
    "result_text": "ppp", "result_report": "sp", "result_picture": "ppzp", "result_free": "vp",
    "run": "pss", "attempt_in": "ppss", "logged_map": "ps", "files_new": "p", "files_add": "ipssz",
    "files_over_disk": "p", "files_hide": "ips", "files_free": "vp", "read": "pps", "find": "pps",
    "find_maps": "ppss", "save": "issz", "on_progress": "ipp", "check": "ppss",
    "check_change": "pppspss", "preview": "ppss", "diff": "ppspss", "odds": "ppss", "cover": "ppss",
    "init": "ppss", "cut": "ppss", "sync": "ppspss", "resize": "ppss", "bake": "ppss",
    "import": "ppss", "codebase_open": "ppss", "codebase_free": "vp", "codebase_has_type": "ips",
    "codebase_parent": "pps", "codebase_value": "ppss", "codebase_table": "pps",
    "codebase_types_file": "pp", "map_open": "pps", "map_parse": "psz", "map_free": "vp",
    "map_size": "ipp", "map_find": "ipspz", "map_extract": "ppiiiiii", "map_insert": "ippiii",
    "map_turn_with": "ppiips", "map_write": "pp", "map_cell": "ppiii", "cell_free": "vp",
    "cell_atom_count": "zp", "cell_atom_path": "spz", "cell_var_count": "zpz",
    "cell_var_name": "spzz", "cell_var_value": "spzz", "tags_parse": "psz", "tags_free": "vp",
    "tags_render": "pps", "tags_render_all": "pp", "tags_ids": "pp", "tags_from_map": "ppss",
    "level_new": "p", "level_open": "pps", "level_parse": "psz", "level_free": "vp",
    "level_cube": "ipiii", "level_traits": "ipiii", "level_cells": "pp", "level_edit": "pps",
    "level_write": "pp", "level_save": "ips", "level_check": "ppss", "level_convert": "ppss",
    "board_open": "pps", "board_parse": "psz", "board_layout": "pps", "board_free": "vp",
    "board_show": "pp", "board_turn": "ppi", "board_join": "ppsp", "board_connects": "ipiiii",
    "board_check": "ppss", "board_fire": "ppss",
}  # fmt: skip


class MapgraftError(Exception):
    """A failure. `report` is that of the failed run, if there was one."""

    def __init__(self, error: Mapping[str, Any], report: dict[str, Any] | None = None) -> None:
        super().__init__(error, report)
        self.message: str = error["message"]
        self.code: str = error["code"]
        self.file: str | None = error.get("file")
        self.line: int | None = error.get("line")
        self.column: int | None = error.get("column")
        self.op: str | None = error.get("op")
        self.report = report

    def __str__(self) -> str:
        return self.message


@dataclass(frozen=True)
class Result:
    """`data` is the bytes. In `text`, those that are not UTF-8 stand as surrogate escapes."""

    data: bytes = field(repr=False)
    report: dict[str, Any]
    error: MapgraftError | None = None
    pictures: dict[str, bytes] = field(default_factory=dict, repr=False)  # a diff's PNGs, by name

    @functools.cached_property
    def text(self) -> str:
        return decode(self.data)


def decode(data: bytes) -> str:
    return data.decode("utf-8", "surrogateescape")


def encode(text: Text) -> bytes:
    return text.encode("utf-8", "surrogateescape") if isinstance(text, str) else text


def c_text(text: PathLike) -> bytes:
    data = encode(os.fspath(text))
    if b"\0" in data:
        raise MapgraftError({"code": "argument", "message": "a path or a name holds a NUL"})
    return data


def options_json(options: Mapping[str, Any]) -> bytes:
    def plain(value: Any) -> Any:
        return dict(value) if isinstance(value, Mapping) else os.fsdecode(value)

    return encode(json.dumps(options, default=plain, ensure_ascii=False))


@functools.cache
def library() -> dict[str, Any]:
    stem = "mapgraft64" if sys.maxsize > 2**32 else "mapgraft"
    name = {"win32": f"{stem}.dll", "darwin": f"lib{stem}.dylib"}.get(sys.platform, f"lib{stem}.so")
    carried = Path(__file__).with_name(name)
    path = os.environ.get("MAPGRAFT_LIBRARY") or (
        str(carried) if carried.exists() else "libmapgraft.so.1"
    )
    try:
        loaded = ctypes.CDLL(path)
        if (found := loaded.mapgraft_abi_version()) != ABI_VERSION:
            raise OSError(f"it has ABI version {found}, and this package needs {ABI_VERSION}")
        functions = {key: loaded[f"mapgraft_{key}"] for key in SIGNATURES}
    except (OSError, AttributeError) as problem:
        raise MapgraftError(
            {"code": "library", "message": f"cannot use {path}: {problem}"}
        ) from None
    for key, function in functions.items():
        function.restype, *arguments = (TYPES[letter] for letter in SIGNATURES[key])
        function.argtypes = arguments
    return functions


def call(name: str, *arguments: Any) -> Any:
    """A function's value. NULL or -1 raises this thread's last error."""
    signature = SIGNATURES[name]
    for letter, argument in zip(signature[1:], arguments):
        if letter == "i" and not -(2**31) <= argument < 2**31:
            raise MapgraftError({"code": "argument", "message": f"{argument} does not fit 32 bits"})
    value = library()[name](*arguments)
    if (signature[0] == "p" and value is None) or (signature[0] == "i" and value == -1):
        raise MapgraftError(json.loads(library()["last_error_json"]()))
    return value


def take(result: int) -> Result:
    """Copies a result and frees it. A failed attempt raises its error."""
    try:
        report = json.loads(call("result_report", result))
        if "error" in report:
            raise MapgraftError(report["error"], report)
        length = ctypes.c_size_t()
        text = call("result_text", result, ctypes.byref(length))
        data = ctypes.string_at(text, length.value)
        pictures = {}
        for index, name in enumerate(report.get("pictures", ())):
            picture = call("result_picture", result, index, ctypes.byref(length))
            pictures[name] = ctypes.string_at(picture, length.value)
        return Result(data, report, pictures=pictures)
    finally:
        call("result_free", result)


@contextmanager
def served(
    files: Mapping[str, Text | None] | None, over_disk: bool = False
) -> Iterator[int | None]:
    if files is None:
        yield None
        return
    if not hasattr(files, "items"):
        raise TypeError(f"files must be a mapping, not {type(files).__name__}")
    handle = call("files_over_disk" if over_disk else "files_new")
    try:
        for path, text in files.items():
            if text is None:
                call("files_hide", handle, c_text(path))
                continue
            data = encode(text)
            call("files_add", handle, c_text(path), data, len(data))
        yield handle
    finally:
        call("files_free", handle)


@contextmanager
def listening(progress: Progress) -> Iterator[None]:
    """Tells `progress` of the calls inside. What it raises cannot pass through C, so that waits."""
    raised: list[BaseException] = []

    def tell(_user: object, step: bytes, done: int, total: int) -> None:
        try:
            if progress and not raised:
                progress(decode(step), done, total)
        except BaseException as error:
            raised.append(error)

    listener = LISTENER(tell) if progress else None
    call("on_progress", listener, None)
    try:
        yield
    finally:
        call("on_progress", None, None)
    if raised:
        raise raised[0]
