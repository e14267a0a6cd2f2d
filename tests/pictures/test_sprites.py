"""PNGs in the sprites of small games of our own. Each sprite is one colour, so a pixel names it."""

import random
import zlib

import pytest
from pictures import icon, read_png, write_png
from places import classic, package

SPACE = (0x11, 0x15, 0x1C)
GREY, RED, GREEN, BLUE, WHITE = (90, 90, 90), (200, 0, 0), (0, 200, 0), (0, 0, 200), (255, 255, 255)
CLEAR = (0, 0, 0, 0)
SCHEMATIC_WALL = (0x47, 0x4F, 0x5E)
BASE = """
/atom/icon = 'a.dmi'
/turf/floor/icon_state = "floor"
/obj/red/icon_state = "red"
/obj/green/icon_state = "green"
"""
STATES = {"floor": GREY, "red": RED, "green": GREEN}


def draw(code, states, rows, legend, more=None, **options):
    """Atoms with no turf stand on a floor."""
    legend = {".": "", **legend}
    keys = {key: chr(97 + number) for number, key in enumerate(legend)}
    tiles = {
        keys[key]: ",".join(filter(None, [atoms, "/turf/" not in atoms and "/turf/floor", "/area"]))
        for key, atoms in legend.items()
    }
    files = {
        "game.dme": BASE + code,
        "a.dmi": icon(STATES | states),
        "map.dmm": classic(["".join(keys[key] for key in row) for row in rows], tiles),
        **(more or {}),
    }
    result = package().preview("map.dmm", files=files, format="png", **options)
    picture = read_png(result.data)
    picture.report = result.report
    return picture


def colours(picture, y=1):
    return [picture.cell(x, y) for x in range(1, picture.width // 32 + 1)]


def one(atoms, code="", states=None, **options):
    return draw(code, states or {}, ["a"], {"a": atoms}, **options)


@pytest.mark.parametrize(
    ("atoms", "colour"),
    [
        ("/obj/red,/obj/green", GREEN),
        ("/obj/red{layer = 3.1},/obj/green", RED),
        ("/obj/red{layer = 9},/obj/green{plane = 1}", GREEN),
        ("/obj/red{layer = 2}", RED),
        ("/obj/red{layer = 1}", GREY),
        ('/obj/red{color = "#804020"}', (100, 0, 0)),
        ('/obj/red{color = "#f008"}', (149, 42, 42)),
        ('/obj/green{color = "red"}', (0, 0, 0)),
        ("/obj/red{alpha = 51}", (112, 72, 72)),
        ("/obj/red{invisibility = 101}", GREY),
        ("/obj/red,/obj/effect/mapping_helpers/lock,/obj/effect/landmark/start", RED),
        ("/turf/space", SPACE),
    ],
)
def test_order_colour_and_what_is_hidden(atoms, colour):
    code = '/obj/effect/icon_state = "green"\n/obj/effect/mapping_helpers/lock\n/obj/effect/landmark/start\n'
    picture = one(atoms, code + '/area/icon_state = "green"\n/turf/space/icon_state = "green"')
    assert picture.cell(1, 1) == colour and picture.report["warnings"] == []


def test_directions_and_the_state_with_no_name():
    eight = [(10 * n, 1, 1) for n in range(8)]
    legend = {
        str(n): f'/obj/red{{icon_state = "eight"; dir = {dir}}}'
        for n, dir in enumerate([2, 1, 4, 8, 6, 10, 5, 9])
    }
    legend |= {
        "f": '/obj/red{icon_state = "four"; dir = 9}',
        "n": '/obj/red{icon_state = "none"; dir = 4}',
    }
    picture = draw(
        "", {"eight": eight, "four": [RED, RED, RED, BLUE], "": WHITE}, ["01234567fn"], legend
    )
    assert colours(picture) == [*eight, BLUE, WHITE]


def test_a_large_sprite_stands_on_its_bottom_left_and_reaches_into_a_crop():
    code = "/obj/big\n\ticon = 'big.dmi'\n\tpixel_x = -32\n\tpixel_z = 8"
    more = {"big.dmi": icon({"": BLUE}, side=64)}
    picture = draw(code, {}, ["...", "...", ".b."], {"b": "/obj/big"}, more)
    assert [colours(picture, y) for y in (1, 2, 3)] == [[BLUE, BLUE, GREY]] * 2 + [[GREY] * 3]
    assert picture.cell(1, 1, down=28) == GREY and picture.cell(1, 3, down=28) == BLUE
    crop = draw(code, {}, ["...", "...", ".b."], {"b": "/obj/big"}, more, box=[1, 2, 1, 2], scale=8)
    assert (crop.width, crop.height, crop.pixel(4, 4)) == (8, 8, BLUE)


@pytest.mark.parametrize(
    ("defines", "groups", "wanted"),
    [
        ("#define SMOOTH_BITMASK (1<<0)\n#define SMOOTH_BORDER (1<<3)", '"7,9,"', '"9,"'),
        (
            "#define BIT 2\n#define SMOOTH_CORNERS 1\n#define SMOOTH_BITMASK BIT",
            "list(7, 9)",
            "list(9)",
        ),
    ],
)
def test_walls_join_by_a_bitmask_under_the_codebases_own_flags(defines, groups, wanted):
    code = f"""{defines}
/atom/var/smoothing_flags = 0
/atom/var/smoothing_groups
/atom/var/canSmoothWith
/atom/var/base_icon_state
/turf/wall
\ticon_state = "red"
\tbase_icon_state = "wall"
\tsmoothing_flags = SMOOTH_BITMASK
\tsmoothing_groups = {groups}
\tcanSmoothWith = {wanted}
/obj/green/smoothing_groups = {wanted}
"""
    states = {f"wall-{mask}": (mask, 7, 7) for mask in (0, 1, 4, 8, 13, 21, 38, 74, 137, 141)}
    picture = draw(
        code,
        states,
        ["##.#", "##gr", "...."],
        {"#": "/turf/wall", "g": "/obj/green", "r": "/obj/red"},
    )
    assert colours(picture, 3) == [(38, 7, 7), (74, 7, 7), GREY, (0, 7, 7)]
    assert colours(picture, 2)[:2] == [(21, 7, 7), (141, 7, 7)]


def test_older_walls_have_a_state_for_each_corner():
    code = """#define SMOOTH_TRUE 1
#define SMOOTH_MORE 2
/atom/var/smooth
/atom/var/canSmoothWith
/obj/table
\tsmooth = SMOOTH_MORE
\tcanSmoothWith = list(/obj/table)
/obj/table/wood
"""
    names = ["1-i", "2-i", "3-i", "4-i", "2-e", "3-s", "4-f", "1-w", "4-s", "3-f", "4-se"]

    def quarter(name):
        corner, colour = int(name[0]) - 1, (names.index(name), 9, 9)
        return lambda x, y: colour if x // 16 + y // 16 * 2 == corner else CLEAR

    picture = draw(
        code,
        {name: quarter(name) for name in names},
        ["tw", "tt"],
        {"t": "/obj/table", "w": "/obj/table/wood"},
    )
    corners = [picture.cell(1, 2, across, down) for down in (4, 28) for across in (4, 28)]
    assert [names[red] for red, _, _ in corners] == ["1-i", "2-e", "3-s", "4-f"]


def test_goonstations_walls_and_tables():
    code = """/turf/wall
\tvar/mod = "R"
\tvar/list/connects_to = list(/obj/green)
/obj/table
\ticon_state = "0"
\tvar/auto = 1
\tvar/auto_type = /obj/table
"""
    states = {f"{stem}{mask}": (mask, len(stem), 5) for stem in ("R", "") for mask in (0, 4, 8, 12)}
    picture = draw(
        code, states, ["##g.tt"], {"#": "/turf/wall", "g": "/obj/green", "t": "/obj/table"}
    )
    assert colours(picture) == [(4, 1, 5), (12, 1, 5), GREEN, GREY, (4, 0, 5), (8, 0, 5)]


def test_cables_join_on_their_layer_and_lie_under_the_floor():
    code = """/turf/var/underfloor_accessibility = 0
/turf/floor/plating/underfloor_accessibility = 2
/obj/structure/cable
\ticon_state = "l2-1-2-4-8"
\tvar/cable_layer = 2
/obj/structure/cable/layer1
\ticon_state = "l1-1-2-4-8"
\tcable_layer = 1
"""
    states = {"l2-1-2-4-8": WHITE, "l2-4": RED, "l2-8": GREEN, "l1-noconnection": BLUE}
    legend = {
        "c": "/obj/structure/cable",
        "p": "/obj/structure/cable,/turf/floor/plating",
        "1": "/obj/structure/cable/layer1",
    }
    assert colours(draw(code, states, ["cp1"], legend)) == [GREY, GREEN, GREY]
    assert colours(draw(code, states, ["cp1"], legend, wiring=True)) == [RED, GREEN, BLUE]


def test_airlocks_closets_and_window_spawners_are_drawn_as_their_procs_would():
    code = """/obj/machinery/door/airlock
\ticon_state = "closed"
\tvar/overlays_file = 'over.dmi'
\tvar/glass = 0
/obj/structure/closet
\ticon_state = "closed"
\tvar/icon_door = "oak"
/obj/effect/spawner/structure/window
\ticon_state = "floor"
\tvar/spawn_list = list(/obj/red, /obj/green)
/obj/effect/spawner/window
\tvar/windowtospawn = /obj/pane
/obj/pane/icon_state = "pane"
"""
    sides = [lambda x, y: y > 28, lambda x, y: y < 3, lambda x, y: x > 28, lambda x, y: x < 3]
    panes = [lambda x, y, side=side: WHITE if side(x, y) else CLEAR for side in sides]
    states = {"closed": CLEAR, "fill_closed": RED, "oak_door": (9, 9, 9), "pane": panes}
    door = "/obj/machinery/door/airlock"
    legend = {
        "d": door,
        "g": door + "{glass = 1}",
        "c": "/obj/structure/closet",
        "w": "/obj/effect/spawner/structure/window",
        "p": "/obj/effect/spawner/window",
    }
    picture = draw(code, states, ["dgcw.pp"], legend, {"over.dmi": icon({"glass_closed": BLUE})})
    assert colours(picture) == [RED, BLUE, (9, 9, 9), GREEN, GREY, GREY, GREY]
    assert [picture.cell(x, 1, across) for x in (6, 7) for across in (0, 31)] == [
        WHITE,
        GREY,
        GREY,
        WHITE,
    ]


def damaged_pixels(data):
    at = data.rindex(b"IDAT") + 12
    return data[:at] + bytes(20) + data[at + 20 :]


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (None, "there is no such file"),
        (lambda data: b"GIF89a", "it is not a PNG"),
        (lambda data: data[:-30], "it is cut short"),
        (damaged_pixels, "its pixels are damaged"),
        (lambda data: data.replace(b"width = 32", b"width = 99"), "fewer sprites"),
    ],
)
def test_a_damaged_or_missing_icon_is_a_warning_and_a_schematic_cell(damage, cause):
    more = {"w.dmi": damage(icon({"": lambda x, y: (x, y, 3)}))} if damage else {}
    picture = draw(
        "/turf/wall/icon = 'w.dmi'", {}, ["#r"], {"#": "/turf/wall", "r": "/obj/red"}, more
    )
    assert colours(picture) == [SCHEMATIC_WALL, RED]
    assert picture.report["sprites"] == {"drawn": 2, "missing": 1}
    first, second = picture.report["warnings"]
    assert first.startswith("w.dmi") and cause in first and "/turf/wall" in second


def test_an_atom_with_no_sprite_is_never_left_out():
    for atoms in (
        "/obj/unheard_of",
        "/obj/effect/turf_decal/gone",
        '/obj/red{icon_state = "gone"}',
    ):
        picture = one(atoms)
        assert picture.cell(1, 1, 24, 8) == (0x39, 0x41, 0x4F) and picture.cell(1, 1) == GREY
        assert atoms.split("{")[0] in picture.report["warnings"][0]


FORMS = [(0, depth) for depth in (1, 2, 4, 8, 16)] + [(3, depth) for depth in (1, 2, 4, 8)]
FORMS += [(colour_type, depth) for colour_type in (2, 4, 6) for depth in (8, 16)]


@pytest.mark.parametrize("is_interlaced", [False, True])
@pytest.mark.parametrize(("colour_type", "depth"), FORMS)
def test_an_icon_may_be_any_kind_of_png(colour_type, depth, is_interlaced):
    dice = random.Random(colour_type * 100 + depth)
    most, channels = 2**depth - 1, {0: 1, 2: 3, 3: 1, 4: 2, 6: 4}[colour_type]
    has_alpha = colour_type in (4, 6)

    def any_pixel():
        samples = [dice.randint(0, most) for _ in range(channels)]
        return (*samples[:-1], dice.choice([0, most])) if has_alpha else tuple(samples)

    # The second of two sprites is drawn. Runs of zeros are what the reader passes over.
    rows = [
        [(0,) * channels if 30 < x < 52 and y % 8 < 4 else any_pixel() for x in range(64)]
        for y in range(32)
    ]
    palette = [tuple(dice.randrange(256) for _ in range(3)) for _ in range(min(most + 1, 256))]
    clear = (0,) if colour_type == 3 else rows[5][60]
    chunks = [
        (
            b"zTXt",
            b"Description\0\0" + zlib.compress(b'# BEGIN DMI\nstate = "a"\nstate = "b"\n# END DMI'),
        )
    ]
    if colour_type == 3:
        chunks += [(b"PLTE", bytes(sum(palette, ()))), (b"tRNS", b"\0")]
    elif not has_alpha:
        chunks += [(b"tRNS", b"".join(sample.to_bytes(2, "big") for sample in clear))]

    def expected(pixel):
        if pixel[-1] == 0 if has_alpha else pixel == clear:
            return GREY
        samples = [
            round(sample * 255 / most) for sample in (pixel[:3] if channels > 2 else pixel[:1] * 3)
        ]
        return palette[pixel[0]] if colour_type == 3 else tuple(samples)

    data = write_png(rows, colour_type, depth, is_interlaced, chunks, filters=(4, 1, 2, 3, 4, 0, 3))
    picture = one("/obj/red{icon = 'any.dmi'; icon_state = \"b\"}", more={"any.dmi": data})
    assert [picture.pixel(x, y) for y in range(32) for x in range(32)] == [
        expected(it) for row in rows for it in row[32:]
    ]


@pytest.mark.parametrize(("width", "height"), [(90, 48), (700, 7)])
def test_a_picture_that_is_packed_in_bands_has_the_same_pixels(width, height):
    dice = random.Random(width)
    noise = {f"n{n}": lambda x, y: tuple(dice.randrange(256) for _ in range(3)) for n in range(9)}
    legend = {str(n): f'/obj/red{{icon_state = "n{n}"; color = "#{n}f{n}"}}' for n in range(9)} | {
        " ": "/turf/space"
    }
    rows = [
        "".join(dice.choice("012345678.  ") if y % 3 else " " for _ in range(width))
        for y in range(height)
    ]
    more = {"a.dmi": icon(STATES | noise)}
    whole = draw("/turf/space", {}, rows, legend, more)
    assert len(whole.rgb) > 12 * 2**20
    for bottom in (1, height // 2, height - 2):
        part = draw("/turf/space", {}, rows, legend, more, box=[1, bottom, width, bottom + 2])
        start = (height - bottom - 2) * 32 * whole.width * 3
        assert part.rgb == whole.rgb[start : start + len(part.rgb)]


def test_an_icons_anchor_acts_as_a_negative_offset():
    moved = one("/obj/red{pixel_w = -16; pixel_z = -8}")
    assert one("/obj/red{icon_w = 16; icon_z = 8}") == moved
    assert (moved.cell(1, 1, 4, 20), moved.cell(1, 1, 20, 20)) == (RED, GREY)
