"""Maps, codebases, tagged texts, levels and boards. Each frees itself, or early by `close` or `with`."""

from __future__ import annotations

import ctypes
import enum
import threading
import weakref
from collections.abc import Sequence
from typing import Any, ClassVar, NamedTuple, NoReturn, TypeVar

from ._library import (
    Files,
    MapgraftError,
    PathLike,
    Result,
    Text,
    c_text,
    call,
    decode,
    encode,
    options_json,
    served,
    take,
)

Self = TypeVar("Self", bound="Handle")
Opened = TypeVar("Opened", bound="FileHandle")

# ctypes lets other threads run during a call, and one of them could close or edit its handle.
_in_use = threading.RLock()


class Handle:
    _kind: ClassVar[str]

    def _own(self: Self, pointer: int) -> Self:
        self._pointer = pointer
        self._free = weakref.finalize(self, _release, self._kind, pointer)
        return self

    @classmethod
    def _of(cls: type[Self], pointer: int) -> Self:
        return cls.__new__(cls)._own(pointer)

    def _call(self, name: str, *arguments: Any) -> Any:
        with _in_use:
            given = (self._open(it) if isinstance(it, Handle) else it for it in (self, *arguments))
            return call(name, *given)

    def _open(self, handle: Handle) -> int:
        if self._checked(handle)._free.alive:
            return handle._pointer
        raise MapgraftError({"code": "argument", "message": f"this {self._kind} is closed"})

    def _checked(self, handle: object) -> Handle:
        if isinstance(handle, Handle) and handle._kind == self._kind:
            return handle
        raise TypeError(f"expected a {type(self).__name__}, not {type(handle).__name__}")

    def close(self) -> None:
        with _in_use:
            self._free()

    def __enter__(self: Self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __reduce__(self) -> NoReturn:
        raise TypeError(f"a {type(self).__name__} cannot be copied or pickled")


def _release(kind: str, pointer: int) -> None:
    with _in_use:
        call(f"{kind}_free", pointer)


class FileHandle(Handle):
    def __init__(self) -> None:
        raise TypeError(f"use {type(self).__name__}.open or .parse")

    @classmethod
    def open(cls: type[Opened], path: PathLike, *, files: Files = None) -> Opened:
        with served(files) as handle:
            return cls._of(call(f"{cls._kind}_open", handle, c_text(path)))

    @classmethod
    def parse(cls: type[Opened], text: Text) -> Opened:
        data = encode(text)
        return cls._of(call(f"{cls._kind}_parse", data, len(data)))


class Atom(NamedTuple):
    """A var's value is the file's own text: a string keeps its quotes."""

    path: str
    vars: dict[str, str]


class Map(FileHandle):
    """A .dmm map. Coordinates count from 1."""

    _kind = "map"

    @property
    def size(self) -> tuple[int, int, int]:
        size = (ctypes.c_int32 * 3)()
        self._call("map_size", size)
        return size[0], size[1], size[2]

    def cell(self, x: int, y: int, z: int = 1) -> list[Atom]:
        cell = self._call("map_cell", x, y, z)

        def text(name: str, *place: int) -> str:
            return decode(call(name, cell, *place))

        def vars_of(i: int) -> dict[str, str]:
            return {
                text("cell_var_name", i, j): text("cell_var_value", i, j)
                for j in range(call("cell_var_count", cell, i))
            }

        try:
            return [
                Atom(text("cell_atom_path", i), vars_of(i))
                for i in range(call("cell_atom_count", cell))
            ]
        finally:
            call("cell_free", cell)

    def find(self, type_path: str) -> list[tuple[int, int, int]]:
        with _in_use:
            count = self._call("map_find", c_text(type_path), None, 0)
            cells = (ctypes.c_int32 * (3 * count))()
            self._call("map_find", c_text(type_path), cells, count)
        return list(zip(cells[0::3], cells[1::3], cells[2::3]))

    def extract(self, x: int, y: int, z: int, size_x: int, size_y: int, size_z: int = 1) -> Map:
        return Map._of(self._call("map_extract", x, y, z, size_x, size_y, size_z))

    def insert(self, piece: Map, x: int, y: int, z: int = 1) -> None:
        self._call("map_insert", self._checked(piece), x, y, z)

    def turn(
        self,
        angle: int,
        mirror: bool = False,
        *,
        rules: PathLike | None = None,
        types: PathLike | None = None,
        files: Files = None,
    ) -> Map:
        """`rules` and `types` are the paths of a rules file and a types file."""
        options = options_json({"rules": rules, "types": types})
        with served(files) as handle:
            return Map._of(self._call("map_turn_with", angle, mirror, handle, options))

    def write(self) -> Result:
        return take(self._call("map_write"))


class Codebase(Handle):
    """A game's types, read from its .dme."""

    _kind = "codebase"

    def __init__(self) -> None:
        raise TypeError("use Codebase.open")

    @classmethod
    def open(cls, path: PathLike, *, files: Files = None, **options: Any) -> Codebase:
        """`path` is a .dme, or lies under one. The options are mapgraft_codebase_open's."""
        with served(files) as handle:
            return cls._of(call("codebase_open", handle, c_text(path), options_json(options)))

    def has_type(self, type_path: str) -> bool:
        return bool(self._call("codebase_has_type", c_text(type_path)))

    def parent(self, type_path: str) -> str | None:
        return take(self._call("codebase_parent", c_text(type_path))).text or None

    def value(self, type_path: str, var: str) -> str | None:
        """In DM notation; "?" if it is no constant, and None if the type has no such var."""
        return take(self._call("codebase_value", c_text(type_path), c_text(var))).text or None

    def table(self, vars: Sequence[str] = ()) -> Result:
        """Every type as tab-separated text, with a column for each of these vars."""
        return take(self._call("codebase_table", options_json({"vars": vars})))

    def types_file(self) -> Result:
        """The text of mapgraft.types.json."""
        return take(self._call("codebase_types_file"))


class Tags(Handle):
    """A text with marker tags, parsed once."""

    _kind = "tags"

    def __init__(self, text: Text) -> None:
        data = encode(text)
        self._own(call("tags_parse", data, len(data)))

    @classmethod
    def parse(cls, text: Text) -> Tags:
        return cls(text)

    @property
    def ids(self) -> list[str]:
        return list(take(self._call("tags_ids")).report["ids"])

    def render(self, mark: str | int | bool | None = None) -> str:
        """With one id marked; True marks all, and False or None marks none."""
        if mark is True:
            return take(self._call("tags_render_all")).text
        return take(
            self._call("tags_render", None if mark is None or mark is False else c_text(str(mark)))
        ).text


class Traits(enum.IntFlag):
    SOLID = 1
    TAKES_PORTAL = 2
    KILLS = 4
    IS_EXIT = 8


class Level(FileHandle):
    """A .lvl level with its editor. Level() is an empty one."""

    _kind = "level"

    def __init__(self) -> None:
        self._own(call("level_new"))

    def cube(self, x: int, y: int, z: int) -> str | None:
        kind = self._call("level_cube", x, y, z)
        return chr(kind) if kind else None

    def traits(self, x: int, y: int, z: int) -> Traits:
        return Traits(self._call("level_traits", x, y, z))

    def cells(self) -> Result:
        return take(self._call("level_cells"))

    def edit(self, command: str) -> Result:
        """Runs one of the editor's commands, such as "room" or "undo"."""
        return take(self._call("level_edit", c_text(command)))

    def write(self) -> Result:
        return take(self._call("level_write"))

    def save(self, path: PathLike) -> None:
        self._call("level_save", c_text(path))


class Board(FileHandle):
    """One zone board, or several joined. x and y count from 0 at the north-west."""

    _kind = "board"

    @classmethod
    def layout(cls, *, files: Files = None, **options: Any) -> Board:
        """Grows a dungeon from `boards`, with `rooms`, and optionally `seed`, `width` and `height`."""
        with served(files) as handle:
            return cls._of(call("board_layout", handle, options_json(options)))

    def show(self) -> Result:
        return take(self._call("board_show"))

    def turn(self, angle: int) -> Board:
        return Board._of(self._call("board_turn", angle))

    def join(self, door: str | int, other: Board) -> Board:
        return Board._of(self._call("board_join", c_text(str(door)), self._checked(other)))

    def connects(self, x1: int, y1: int, x2: int, y2: int) -> bool:
        return bool(self._call("board_connects", x1, y1, x2, y2))
