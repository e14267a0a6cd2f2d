"""PNG files, read and written without the library, so that its own can be held against them."""

import struct
import zlib
from dataclasses import dataclass

SIGNATURE = b"\x89PNG\r\n\x1a\n"
PASSES = [(0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2), (0, 1, 1, 2)]  # fmt: skip


@dataclass
class Picture:
    width: int
    height: int
    rgb: bytes

    def pixel(self, x, y):
        at = 3 * (y * self.width + x)
        return tuple(self.rgb[at : at + 3])

    def cell(self, x, y, across=16, down=16):
        """A pixel of a cell, whose x and y count from 1 at the bottom left."""
        return self.pixel(32 * (x - 1) + across, self.height - 32 * y + down)

    def has(self, colour):
        at = self.rgb.find(bytes(colour))
        while at > 0 and at % 3:
            at = self.rgb.find(bytes(colour), at + 1)
        return at >= 0


def read_png(data):
    """One of ours: three bytes a pixel, and no filters. Every checksum must be right."""
    assert data.startswith(SIGNATURE)
    at, chunks = len(SIGNATURE), {}
    while at < len(data):
        end = at + 8 + int.from_bytes(data[at : at + 4], "big")
        assert zlib.crc32(data[at + 4 : end]).to_bytes(4, "big") == data[end : end + 4]
        chunks.setdefault(data[at + 4 : at + 8], []).append(data[at + 8 : end])
        at = end + 4
    width, height, *form = struct.unpack(">IIBBBBB", chunks[b"IHDR"][0])
    rows, stride = zlib.decompress(b"".join(chunks[b"IDAT"])), 1 + 3 * width
    assert form == [8, 2, 0, 0, 0] and len(rows) == stride * height and not any(rows[::stride])
    return Picture(
        width, height, b"".join(rows[at + 1 : at + stride] for at in range(0, len(rows), stride))
    )


def filtered(kind, row, above, step):
    def guess(i):
        left, corner = (row[i - step], above[i - step]) if i >= step else (0, 0)
        nearest = min((left, above[i], corner), key=lambda it: abs(left + above[i] - corner - it))
        return (0, left, above[i], (left + above[i]) // 2, nearest)[kind]

    return bytes([kind, *((byte - guess(i)) % 256 for i, byte in enumerate(row))])


def write_png(rows, colour_type=6, depth=8, is_interlaced=False, chunks=(), filters=(0,)):
    """Each pixel of `rows` is a tuple of its samples. The rows take the filters in turn."""
    data = b""
    for left, top, across, down in PASSES if is_interlaced else [(0, 0, 1, 1)]:
        above = None
        for number, row in enumerate(rows[top::down] if left < len(rows[0]) else []):
            bits = "".join(f"{sample:0{depth}b}" for pixel in row[left::across] for sample in pixel)
            size = (len(bits) + 7) // 8
            packed = int(bits.ljust(8 * size, "0"), 2).to_bytes(size, "big")
            kind, step = filters[number % len(filters)], max(len(row[0]) * depth // 8, 1)
            data += filtered(kind, packed, above or bytes(size), step) if kind else b"\0" + packed
            above = packed
    header = struct.pack(
        ">IIBBBBB", len(rows[0]), len(rows), depth, colour_type, 0, 0, is_interlaced
    )
    packed = zlib.compress(data)
    parts = [
        (b"IHDR", header),
        *chunks,
        (b"IDAT", packed[:9]),
        (b"IDAT", packed[9:]),
        (b"IEND", b""),
    ]
    return SIGNATURE + b"".join(
        struct.pack(">I", len(body)) + name + body + struct.pack(">I", zlib.crc32(name + body))
        for name, body in parts
    )


def icon(states, side=32):
    """A .dmi. Each state is a colour or a list of them, one for each direction.

    A colour fills its sprite, unless it is a function of a pixel's x and y.
    """
    text = f"# BEGIN DMI\nversion = 4.0\n\twidth = {side}\n\theight = {side}\n"
    sprites = []
    for name, colours in states.items():
        colours = colours if isinstance(colours, list) else [colours]
        text += f'state = "{name}"\n\tdirs = {len(colours)}\n\tframes = 1\n'
        sprites += [it if callable(it) else lambda x, y, it=it: it for it in colours]
    rows = [
        [(*sprite(x, y), 255)[:4] for sprite in sprites for x in range(side)] for y in range(side)
    ]
    return write_png(rows, chunks=[(b"tEXt", f"Description\0{text}# END DMI\n".encode())])
