"""Builds the Python wheel: the package, with the library beside it.

As pip's build backend it compiles the library with CMake. As a script it wraps a finished one:
wheel_backend.py FOLDER PLATFORM FILE...
"""

from __future__ import annotations

import base64
import hashlib
import os
import re
import shlex
import subprocess
import sys
import sysconfig
import tempfile
import zipfile
from pathlib import Path

TOP = Path(__file__).resolve().parent.parent
METADATA = """Metadata-Version: 2.1
Name: mapgraft
Version: {}
Summary: Grafts submap variants into BYOND maps
License: MIT
Requires-Python: >=3.9
"""


def write_wheel(folder: Path, platform: str, extras: dict[str, bytes]) -> str:
    version = re.findall(r"mapgraft VERSION (\S+)", (TOP / "CMakeLists.txt").read_text())[0]
    info, tag = f"mapgraft-{version}.dist-info", f"py3-none-{platform}"
    package = sorted((TOP / "bindings/python/mapgraft").glob("*.*"))
    files = {f"mapgraft/{path.name}": path.read_bytes() for path in package}
    files |= {f"mapgraft/{name}": data for name, data in extras.items()}
    files[f"{info}/LICENSE"] = (TOP / "LICENSE").read_bytes()
    files[f"{info}/METADATA"] = METADATA.format(version).encode()
    files[f"{info}/WHEEL"] = (
        f"Wheel-Version: 1.0\nGenerator: mapgraft\nRoot-Is-Purelib: false\nTag: {tag}\n".encode()
    )
    record = ""
    for name, data in files.items():
        digest = base64.urlsafe_b64encode(hashlib.sha256(data).digest()).rstrip(b"=").decode()
        record += f"{name},sha256={digest},{len(data)}\n"
    files[f"{info}/RECORD"] = f"{record}{info}/RECORD,,\n".encode()

    wheel_name = f"mapgraft-{version}-{tag}.whl"
    with zipfile.ZipFile(folder / wheel_name, "w") as wheel:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o100644 << 16
            wheel.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return wheel_name


def build_wheel(
    wheel_directory: str, config_settings: object = None, metadata_directory: object = None
) -> str:
    # pip makes a copy of the source in a folder of its own. A build inside that has the same
    # relative paths each time, which lets a compiler cache serve it.
    (TOP / "build").mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=TOP / "build") as build:
        flags = ["-DMAPGRAFT_BUILD_CLI=OFF", *shlex.split(os.environ.get("CMAKE_ARGS", ""))]
        subprocess.run(["cmake", "-S", str(TOP), "-B", build, *flags], check=True)
        subprocess.run(
            ["cmake", "--build", build, "--target", "mapgraft_shared", "--parallel", "2"],
            check=True,
        )
        built = next(
            path
            for path in Path(build).glob("*mapgraft.*")
            if path.suffix in (".so", ".dll", ".dylib")
        )
        library = {
            f"{built.stem}{'64' if sys.maxsize > 2**32 else ''}{built.suffix}": built.read_bytes()
        }
    return write_wheel(
        Path(wheel_directory), re.sub(r"[-.]", "_", sysconfig.get_platform()), library
    )


if __name__ == "__main__":
    given = [Path(name) for name in sys.argv[3:]]
    names = {
        path: f"licences/{path.name}" if path.suffix == ".txt" else path.name for path in given
    }
    write_wheel(
        Path(sys.argv[1]), sys.argv[2], {name: path.read_bytes() for path, name in names.items()}
    )
