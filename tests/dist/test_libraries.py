"""The shipped libraries, called as BYOND calls them: 32-bit and 64-bit, on Linux and under wine."""

import os
import re
import shutil

import pytest
from pictures import icon, read_png
from places import CORPUS, EXAMPLE, RUINS, TOP, call, classic, command, needs_corpus

DIST = TOP / "build/dist"
HOSTS = TOP / "build/hosts"
WINE = {
    **os.environ,
    "WINEPREFIX": str(TOP / "build/wine"),
    "WINEDEBUG": "-all",
    "WINEDLLOVERRIDES": "mscoree,mshtml=",
    "LC_ALL": "C.UTF-8",
}
COMPILERS = {
    "libmapgraft.so": ["gcc", "-m32"],
    "libmapgraft64.so": ["gcc"],
    "mapgraft.dll": ["i686-w64-mingw32-gcc-posix", "-municode", "-static"],
    "mapgraft64.dll": ["x86_64-w64-mingw32-gcc-posix", "-municode", "-static"],
}
LINUX = [name for name in COMPILERS if name.endswith(".so")]
STORED = TOP / "tests/stored/1/map.dmm"


@pytest.fixture(scope="module", autouse=True)
def hosts():
    HOSTS.mkdir(exist_ok=True)
    for name, compiler in COMPILERS.items():
        for program in ("host", "starve") if name in LINUX else ("host",):
            call(
                *compiler,
                "-O1",
                "-pthread",
                f"-I{TOP}/include",
                TOP / f"tests/hosts/{program}.c",
                "-o",
                HOSTS / f"{program}-{name}.exe",
            )
    # One server for all the calls. Its own programs would hold a captured stream open.
    os.makedirs(WINE["WINEPREFIX"], exist_ok=True)
    assert (
        os.spawnvpe(
            os.P_WAIT,
            "sh",
            ["sh", "-c", "(wineserver -p600; wineboot) </dev/null >/dev/null 2>&1"],
            WINE,
        )
        == 0
    )
    yield
    call("wineserver", "-k", env=WINE, status=None)


def host(name, mode, *words, program="host", status=0):
    wine = [] if name in LINUX else ["wine"]
    library = DIST / name if name in LINUX else "Z:" + str(DIST / name).replace("/", "\\")
    return call(
        *wine, HOSTS / f"{program}-{name}.exe", mode, library, *words, env=WINE, status=status
    )


def require_same_bytes(path):
    for seed in (1, "раунд 7"):
        wanted = command("run", path, "--seed", seed, "-o", "-").stdout
        for name in COMPILERS:
            assert host(name, "byond", path, f'{{"seed": "{seed}"}}').stdout == wanted, name
        assert call(DIST / "mapgraft", "run", path, "--seed", seed, "-o", "-").stdout == wanted
        assert (
            call(
                "wine", DIST / "mapgraft.exe", "run", path, "--seed", seed, "-o", "-", env=WINE
            ).stdout
            == wanted
        )


def test_one_seed_gives_the_same_bytes_everywhere(tmp_path):
    folder = tmp_path / "мои карты 1"
    shutil.copytree(TOP / "examples", folder)
    for suffix in (".dmm", ".jsonc"):
        (folder / f"station{suffix}").rename(folder / f"станция два{suffix}")
    for path in (folder / "станция два.dmm", folder / "dungeon/dungeon.dmm", STORED):
        require_same_bytes(path)
    assert (
        "3/3"
        in call(
            "wine",
            DIST / "mapgraft.exe",
            "run",
            "мои карты 1",
            "--root",
            ".",
            cwd=tmp_path,
            env=WINE,
        ).err
    )
    assert (folder / "станция два.mapmanipout.dmm").exists()


def test_a_turn_by_the_types_file_gives_the_same_bytes_everywhere(tmp_path):
    shutil.copytree(TOP / "examples", tmp_path, dirs_exist_ok=True)
    (tmp_path / "station.jsonc").write_text(
        '[{"type": "RandomOrientation", "angles": [90, 180, 270]}]'
    )
    require_same_bytes(tmp_path / "station.dmm")
    with_types = command("run", tmp_path / "station.dmm", "--seed", 1, "-o", "-").stdout
    (tmp_path / "mapgraft.types.json").unlink()
    words = ["run", tmp_path / "station.dmm", "--seed", 1, "-o", "-"]
    assert command(*words).stdout == with_types != command(*words, "--no-dme").stdout


def test_windows_paths_may_pass_260_characters(tmp_path):
    folder = tmp_path.joinpath(*["a long name for a folder of maps"] * 10)
    shutil.copytree(TOP / "examples", folder)
    wanted = command("run", EXAMPLE, "--seed", 1, "-o", "-").stdout
    path = "Z:" + str(folder / "station.dmm").replace("/", "\\")
    for name in set(COMPILERS) - set(LINUX):
        assert host(name, "byond", path, '{"seed": 1}').stdout == wanted

    def windows(*words, **more):
        return call("wine", DIST / "mapgraft.exe", *words, cwd=tmp_path, env=WINE, **more)

    inside = folder.relative_to(tmp_path)
    windows("run", inside, "--seed", 1, "--root", ".")
    assert (folder / "station.mapmanipout.dmm").read_bytes() == wanted
    windows("run", inside / "station.dmm", "-o", inside / "station.dmm", status=2)
    windows("level", "edit", inside / "levels/first.lvl", "--script", "-", input=b"place M 9 0 0\n")
    assert "second" in (folder / "levels/first.lvl").read_text()


@needs_corpus
def test_the_real_sets_too():
    stations = sorted(CORPUS.glob("bench/*.dmm"))
    assert len(stations) >= 3
    for path in [
        RUINS / f"{name}.dmm" for name in ("asteroid2", "asteroid8", "gas_station", "rocky_motel")
    ] + stations:
        require_same_bytes(path)


@pytest.mark.parametrize("name", COMPILERS)
def test_misuse_long_life_and_threads(name):
    assert host(name, "misuse", EXAMPLE).out.strip() in ("avx2", "sse2")
    assert host(name, "byond", "gone.dmm", status=1).err == "gone.dmm: there is no such file"
    for mode in ("soak", "reload", "threads"):
        print(name, mode, host(name, mode, EXAMPLE).out)


@pytest.mark.parametrize("name", COMPILERS)
def test_a_second_thread_reads_the_code_and_leaves_nothing_behind(name, tmp_path):
    # The first file keeps the reader busy while the second thread fails on the next.
    (tmp_path / "long.dm").write_text("/obj/proc/p()\n" + "\tf(1)\n" * 100_000)
    (tmp_path / "port.dm").write_text("/obj/port/dir = EAST")
    (tmp_path / "game.dme").write_text(
        '#include "long.dm"\n#if 0\n#include "gone.dm"\n#endif\n#include "port.dm"\n'
    )
    (tmp_path / "map.dmm").write_text(classic(["a"], {"a": "/obj/port,/turf,/area"}))
    (tmp_path / "map.jsonc").write_text('[{"type": "RandomOrientation", "angles": [180]}]')
    words = (tmp_path / "map.dmm", '{"second_thread": true}')
    assert "dir = 8" in host(name, "run", *words).out
    print(name, host(name, "repeat", *words).out)


@pytest.mark.parametrize("name", LINUX)
def test_short_of_memory(name, tmp_path):
    assert "failed calls" in host(name, "each", STORED, program="starve").out
    modules = (TOP / "examples/outpost/outpost.dmm", '{"seed": 1, "modules": true}')
    assert "failed calls" in host(name, "first", *modules, program="starve").out
    assert "failed calls" in host(name, "first", EXAMPLE, program="starve").out
    assert (
        "failed calls"
        in host(name, "each", TOP / "examples/dungeon/dungeon.dmm", program="starve").out
    )
    (tmp_path / "large.dmm").write_text(
        '"a" = (/turf,/area)\n(1,1,1) = {"\n' + ("a" * 1100 + "\n") * 1000 + '"}'
    )
    assert "too tight" in host(name, "cap", tmp_path / "large.dmm", program="starve").out


@pytest.mark.parametrize("name", LINUX)
def test_short_of_memory_in_the_code_an_icon_and_a_picture(name, tmp_path):
    (tmp_path / "game.dme").write_text("/obj/icon = 'a.dmi'")
    (tmp_path / "a.dmi").write_bytes(icon({"": (1, 2, 3)}, side=2))
    (tmp_path / "map.dmm").write_text(classic(["a"], {"a": "/obj,/turf,/area"}))
    words = (tmp_path / "map.dmm", '{"format": "png"}')
    assert "failed calls" in host(name, "preview", *words, program="starve").out


@pytest.mark.parametrize("name", LINUX)
def test_a_second_thread_may_lack_memory_or_never_start(name, tmp_path):
    (tmp_path / "game.dme").write_text('#include "a.dm"\n#include "b.dm"\n')
    for stem in "ab":
        (tmp_path / f"{stem}.dm").write_text(f"/obj/{stem}")
        (tmp_path / f"{stem}.dmm").write_text(classic(["a"], {"a": f"/obj/{stem}/c,/turf,/area"}))
    words = (tmp_path / "b.dmm", '{"second_thread": true}', tmp_path / "a.dmm")
    assert "the same result" in host(name, "alone", *words, program="starve").out
    for starved in ("second", "diff"):
        assert "failed calls" in host(name, starved, *words, program="starve").out


@pytest.mark.parametrize("name", COMPILERS)
def test_it_needs_only_the_c_library_and_exports_only_the_header(name):
    declared = set(re.findall(r"\b(mapgraft_\w+)\(", (DIST / "mapgraft.h").read_text()))
    headers = call(
        "objdump" if name in LINUX else "x86_64-w64-mingw32-objdump", "-p", DIST / name
    ).out
    if name in LINUX:
        assert set(re.findall(r"NEEDED +(\S+)", headers)) <= {"libc.so.6", "libpthread.so.0"}
        assert max(
            tuple(map(int, it.split("."))) for it in re.findall(r"GLIBC_([\d.]+)", headers)
        ) <= (2, 17)
        exported = {
            line.split()[-1]
            for line in call("nm", "-D", "--defined-only", DIST / name).out.splitlines()
        }
    else:
        assert set(re.findall(r"DLL Name: (\S+)", headers)) == {"KERNEL32.dll", "msvcrt.dll"}
        exported = set(re.findall(r"^\t\[ *\d+\] (\S+)$", headers, re.M))
    assert exported == declared


def test_no_wide_vector_lies_on_the_64_bit_windows_stack():
    """GCC aligns that stack to 16 bytes only, so such a move would crash one call in two."""
    code = call("x86_64-w64-mingw32-objdump", "-d", DIST / "mapgraft64.dll").out
    wide = [line for line in code.splitlines() if "%ymm" in line]
    assert wide
    assert [line for line in wide if re.search(r"vmov(dqa|ap).*\(%r[sb]p", line)] == []


def test_the_commands_read_a_codebase_alike_and_the_32_bit_library_is_small():
    wanted = (TOP / "examples/mapgraft.types.json").read_bytes()
    for program in ([DIST / "mapgraft"], ["wine", DIST / "mapgraft.exe"]):
        assert (
            call(*program, "types", "examples", "--write", "-", cwd=TOP, env=WINE).stdout == wanted
        )
        assert (
            "note:"
            not in call(*program, "check", "--all", "--strict", "examples", cwd=TOP, env=WINE).out
        )
    for name in ("libmapgraft.so", "mapgraft.dll"):
        assert (DIST / name).stat().st_size < 5_000_000


def test_the_checksums():
    assert (
        call("sha256sum", "-c", "SHA256SUMS", cwd=DIST).out.count(": OK")
        == sum(path.is_file() for path in DIST.rglob("*")) - 1
    )


def test_the_windows_command_draws_the_same_pixels():
    sheet = [
        "preview",
        "station.dmm",
        "--site",
        "warehouse",
        "--variants",
        "--format",
        "png",
        "-o",
        "-",
    ]
    drawn = call("wine", DIST / "mapgraft.exe", *sheet, cwd=TOP / "examples", env=WINE).stdout
    assert read_png(drawn) == read_png((TOP / "docs/variants.png").read_bytes())
