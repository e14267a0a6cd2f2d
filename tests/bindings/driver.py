"""Runs the table's cases, printing each answer in hexadecimal, or prints how memory grows."""

import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import mapgraft


def show(work, path):
    try:
        value = found = work()
        assert not path.startswith("!"), "it did not fail"
    except mapgraft.MapgraftError as error:
        if not path.startswith("!"):
            raise
        value = found = error
    for key in filter(None, path.lstrip("!-").split(".")):
        found = (
            found[int(key)]
            if key.isdigit()
            else found[key]
            if isinstance(found, dict)
            else getattr(found, key)
        )
    text = (
        str(found).lower()
        if isinstance(found, bool)
        else str(int(found))
        if isinstance(found, int)
        else found
    )
    print("" if path == "-" else text.encode("utf-8", "surrogateescape").hex())
    return value


def one_call(number):
    mapgraft.Map.parse(mapgraft.run("examples/station.dmm").data).cell(2, 2)
    try:
        mapgraft.Map.open(f"gone-{number}.dmm")
    except mapgraft.MapgraftError as error:
        return error.file == f"gone-{number}.dmm"


def resident_after(calls):
    with ThreadPoolExecutor(8) as threads:
        for start in range(0, calls, 100):
            assert all(threads.map(one_call, range(start, start + 100)))
    return int(Path("/proc/self/statm").read_text().split()[1]) * 4096


if sys.argv[1] == "cases":
    exec(Path(sys.argv[2]).read_text())
else:
    before = resident_after(1000)
    print(resident_after(10_000) - before)
