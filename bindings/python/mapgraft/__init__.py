"""Grafts submap variants into BYOND maps. A thin package over mapgraft.h."""

from ._calls import (
    check,
    check_board,
    check_level,
    convert_level,
    find,
    fire,
    logged_map,
    minimap,
    preview,
    read,
    run,
    run_or_plain,
    save,
    scanner,
    version,
)
from ._handles import Atom, Board, Codebase, Level, Map, Tags, Traits
from ._library import MapgraftError, Result

__all__ = [
    "Atom",
    "Board",
    "Codebase",
    "Level",
    "Map",
    "MapgraftError",
    "Result",
    "Tags",
    "Traits",
    "check",
    "check_board",
    "check_level",
    "convert_level",
    "find",
    "fire",
    "logged_map",
    "minimap",
    "preview",
    "read",
    "run",
    "run_or_plain",
    "save",
    "scanner",
    "version",
]
