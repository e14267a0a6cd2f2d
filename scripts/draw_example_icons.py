"""Draws the example game's sprites, into examples/icons/.

A sprite is a list of rectangles on a grid of 16 by 16: left, top, width, height and colour. One that
has four directions is drawn facing south, and is turned for the rest.
"""

from __future__ import annotations

import itertools
import struct
import zlib
from pathlib import Path

Rectangle = tuple[int, int, int, int, str]
Sprite = list[Rectangle]

GRID, SIDE = 16, 32
STEEL, DARK, PALE, WOOD, LEAF = "7d8791", "3b424a", "cfd6dc", "9a6a3a", "4f9b48"
SOIL, STONE, AMBER, RED, GLASS = "5d3f22", "8c8678", "e0b030", "c8402f", "7cc4e8b0"


def framed(x: int, y: int, width: int, height: int, edge: str, inside: str) -> Sprite:
    return [(x, y, width, height, edge), (x + 1, y + 1, width - 2, height - 2, inside)]


def speckled(ground: str, speck: str) -> Sprite:
    places = [(2, 3), (9, 1), (13, 6), (5, 9), (11, 12), (1, 14)]
    return [(0, 0, GRID, GRID, ground), *((x, y, 1, 1, speck) for x, y in places)]


def laid(mortar: str, brick: str, height: int) -> Sprite:
    rows = range(0, GRID, height)
    bricks = [(x - y // height % 2 * 4, y, 7, height - 1, brick) for y in rows for x in (0, 8, 16)]
    return [(0, 0, GRID, GRID, mortar), *bricks]


def door(panel: str) -> Sprite:
    return [
        *framed(0, 0, 16, 16, DARK, panel),
        (7, 1, 2, 14, DARK),
        (3, 4, 3, 2, PALE),
        (10, 4, 3, 2, PALE),
    ]


TURFS: dict[str, Sprite] = {
    "space": speckled("0b0e1c", "e8ecff"),
    "noop": framed(0, 0, 16, 16, "80808080", "80808020"),
    "floor": [(0, 0, 16, 16, "9aa1a8"), *((x, y, 7, 7, "b3b9bf") for x in (0, 8) for y in (0, 8))],
    "plating": [*framed(0, 0, 16, 16, "565d65", "666e77"), *((x, y, 1, 1, DARK) for x in (2, 13) for y in (2, 13))],
    "grass": speckled("6aa84f", "3f7d34"),
    "flagstones": laid("77726a", "a39d90", 8),
    "chasm": framed(0, 0, 16, 16, "2a2420", "080606"),
    "wall": [*framed(0, 0, 16, 16, "23282e", "4a535d"), (2, 2, 12, 1, STEEL)],
    "masonry": laid("35322d", "5f5a50", 4),
    "rock": speckled("44362b", "6b5744"),
}  # fmt: skip

OBJECTS: dict[str, Sprite] = {
    "paper": [(5, 4, 6, 8, "ffffff"), (6, 6, 4, 1, STEEL), (6, 8, 4, 1, STEEL)],
    "welder": [(6, 7, 4, 6, RED), (7, 3, 1, 4, DARK), (7, 3, 3, 1, DARK), (10, 3, 2, 1, AMBER)],
    "wrench": [(7, 6, 2, 7, PALE), (5, 5, 6, 2, PALE), (5, 3, 2, 2, PALE), (9, 3, 2, 2, PALE)],
    "altar": [*framed(1, 4, 14, 9, DARK, STONE), (6, 4, 4, 9, RED)],
    "closet": [*framed(3, 1, 10, 14, DARK, STEEL), (5, 3, 6, 1, DARK), (10, 7, 1, 3, PALE)],
    "coffin": [*framed(4, 1, 8, 14, SOIL, WOOD), (7, 3, 2, 7, AMBER), (5, 5, 6, 1, AMBER)],
    "crate": [*framed(2, 4, 12, 9, SOIL, WOOD), (2, 7, 12, 1, SOIL), (7, 7, 2, 2, AMBER)],
    "wooden_door": [*framed(0, 0, 16, 16, SOIL, WOOD), (5, 1, 1, 14, SOIL), (10, 1, 1, 14, SOIL), (12, 7, 2, 2, AMBER)],
    "rack": [(2, 2, 1, 12, DARK), (13, 2, 1, 12, DARK), *((2, y, 12, 2, STEEL) for y in (3, 7, 11))],
    "tank": [*framed(4, 3, 8, 11, DARK, RED), (7, 1, 2, 2, DARK), (5, 7, 6, 2, AMBER)],
    "statue": [(4, 12, 8, 3, DARK), (6, 6, 4, 6, PALE), (4, 6, 8, 2, PALE), (7, 2, 2, 3, PALE)],
    "table": framed(0, 1, 16, 14, DARK, "8d99a6"),
    "bush": [(3, 5, 10, 7, "2f6b2c"), (5, 3, 6, 11, "2f6b2c"), (5, 5, 6, 6, LEAF), (6, 6, 1, 1, RED), (9, 9, 1, 1, RED)],
    "window": [*framed(0, 0, 16, 16, DARK, GLASS), (3, 3, 4, 1, "ffffff"), (3, 4, 1, 3, "ffffff")],
    "airlock": door(AMBER),
    "external_airlock": door(RED),
    "planter": [*framed(1, 5, 14, 8, STEEL, SOIL), *((x, 3, 2, 6, LEAF) for x in (3, 7, 11))],
    "apc": [*framed(4, 4, 8, 8, DARK, PALE), (6, 6, 4, 2, LEAF), (6, 9, 1, 1, RED)],
    "marker": [(4, 2, 1, 12, DARK), (5, 2, 7, 5, "d040d0")],
}  # fmt: skip

FACING_SOUTH: dict[str, Sprite] = {
    "bed": [*framed(3, 1, 10, 14, DARK, "ffffff"), (4, 6, 8, 8, "4a78b8")],
    "chair": [*framed(4, 5, 8, 8, DARK, "4a78b8"), (4, 3, 8, 3, DARK)],
    "light": [(3, 15, 10, 1, DARK), (4, 14, 8, 1, "fff6c0")],
    "pipe": [(6, 0, 4, 16, "3d6fa8"), (7, 0, 2, 16, "7fb0e0")],
}

CABLE_ENDS: dict[int, Rectangle] = {
    0: (6, 6, 3, 3, RED),
    1: (7, 0, 1, 8, RED),
    2: (7, 7, 1, 9, RED),
    4: (7, 7, 9, 1, RED),
    8: (0, 7, 8, 1, RED),
}


def turned(sprite: Sprite, quarters: int) -> Sprite:
    for _ in range(quarters):
        sprite = [(GRID - y - height, x, height, width, ink) for x, y, width, height, ink in sprite]
    return sprite


def row_of(sprite: Sprite, y: int) -> bytes:
    pixels = [bytes(4)] * GRID
    for left, top, width, height, ink in sprite:
        if top <= y < top + height:
            for x in range(max(left, 0), min(left + width, GRID)):
                pixels[x] = bytes.fromhex(ink.ljust(8, "f"))
    return b"".join(pixel * (SIDE // GRID) for pixel in pixels)


def chunk(name: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))


def icon(states: dict[str, list[Sprite]]) -> bytes:
    """A .dmi with all its sprites in one row."""
    text = f"# BEGIN DMI\nversion = 4.0\n\twidth = {SIDE}\n\theight = {SIDE}\n"
    for name, dirs in states.items():
        text += f'state = "{name}"\n\tdirs = {len(dirs)}\n\tframes = 1\n'
    sprites = [sprite for dirs in states.values() for sprite in dirs]
    rows = (b"".join(row_of(sprite, y * GRID // SIDE) for sprite in sprites) for y in range(SIDE))
    return (
        b"\x89PNG\r\n\x1a\n"
        + chunk(b"IHDR", struct.pack(">IIBBBBB", SIDE * len(sprites), SIDE, 8, 6, 0, 0, 0))
        + chunk(b"zTXt", b"Description\0\0" + zlib.compress(f"{text}# END DMI\n".encode()))
        + chunk(b"IDAT", zlib.compress(b"".join(b"\0" + row for row in rows), 9))
        + chunk(b"IEND", b"")
    )


def main(folder: Path) -> None:
    objects = {name: [sprite] for name, sprite in OBJECTS.items()}
    # A .dmi lists south, north, east and west.
    objects |= {name: [turned(it, n) for n in (0, 2, 3, 1)] for name, it in FACING_SOUTH.items()}
    pairs = itertools.combinations(CABLE_ENDS, 2)
    cables = {f"{a}-{b}": [[CABLE_ENDS[a], CABLE_ENDS[b]]] for a, b in pairs}
    (folder / "turfs.dmi").write_bytes(icon({name: [it] for name, it in TURFS.items()}))
    (folder / "objects.dmi").write_bytes(icon(objects))
    (folder / "cables.dmi").write_bytes(icon(cables))


if __name__ == "__main__":
    main(Path(__file__).parents[1] / "examples/icons")
