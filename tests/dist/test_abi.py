"""The ABI may grow, and may not change."""

import re

from places import TOP, call

HEADER = (TOP / "include/mapgraft.h").read_text()
BASELINE = TOP / "tests/dist/libmapgraft.abi"


def build_stub(header, folder):
    """The header's functions with empty bodies. The library's own are compiled against the same
    header and are tested to export the same names, and this keeps its private types out."""
    source = re.sub(r"^(MAPGRAFT_API [^;]*\));", r"\1 { __builtin_trap(); }", header, flags=re.M)
    call(
        "gcc",
        "-g",
        "-shared",
        "-fPIC",
        "-Wl,-soname,libmapgraft.so.1",
        "-x",
        "c",
        "-",
        "-o",
        folder / "libmapgraft.so",
        input=source.encode(),
    )
    return folder / "libmapgraft.so"


def differs(header, folder):
    status = call(
        "abidiff", "--no-added-syms", BASELINE, build_stub(header, folder), status=None
    ).returncode
    assert status & 3 == 0, "abidiff itself failed"
    return status != 0


def test_the_header_keeps_the_baseline(tmp_path):
    assert not differs(HEADER, tmp_path)
    constants = {
        "ABI_VERSION": "1",
        "CUBE_SOLID": "1",
        "CUBE_TAKES_PORTAL": "2",
        "CUBE_KILLS": "4",
        "CUBE_IS_EXIT": "8",
    }
    assert constants.items() <= dict(re.findall(r"#define MAPGRAFT_(\w+) (\d+)", HEADER)).items()


def test_an_addition_passes_and_a_change_or_a_removal_fails(tmp_path):
    assert not differs(HEADER + "MAPGRAFT_API int mapgraft_more(void);\n", tmp_path)
    assert differs(HEADER.replace("size_t* length", "int* length"), tmp_path)
    assert differs(HEADER.replace("MAPGRAFT_API const char* mapgraft_version(void);", ""), tmp_path)


def test_the_header_is_c99_and_cpp():
    for language, standard in (("c", "c99"), ("c++", "c++11")):
        assert (
            call(
                "gcc",
                "-x",
                language,
                f"-std={standard}",
                "-pedantic",
                "-Wall",
                "-Wextra",
                "-Werror",
                "-fsyntax-only",
                TOP / "include/mapgraft.h",
            ).err
            == ""
        )
