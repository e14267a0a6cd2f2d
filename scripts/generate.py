"""Rewrites the parts of files that follow from the header and from the library's warnings.

generate.py LISTER [--check]

LISTER is the program that tests/docs/list_units.cpp makes. With --check nothing is written, and the
exit status is 1 if something would be.
"""

from __future__ import annotations

import json
import re
import subprocess
import sys
import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import Any

TOP = Path(__file__).resolve().parent.parent
HANDLE_CALL = re.compile(r"(map|codebase|tags|level|board)_(parse|free)|(map|level|board)_open")
# In the order of Topic, in lib/tools/check/lint.hpp.
HEADINGS = ["Play", "Likely mistakes", "Against the code", "Station guidelines"]


def letter_of(declaration: str) -> str:
    """Pointer, string, int32, size_t or void."""
    if re.fullmatch(r"const char\* ?\w*", declaration):
        return "s"
    if "*" in declaration or declaration.startswith("mapgraft_listener"):
        return "p"
    return {"size_t": "z", "void": "v", "int": "i", "int32_t": "i", "uint32_t": "i"}[
        declaration.split()[0]
    ]


def signatures() -> Iterator[tuple[str, str]]:
    """Each function of the header, with the letters of its result and then of its arguments."""
    header = " ".join((TOP / "include/mapgraft.h").read_text().split())
    for result, name, inside in re.findall(
        r"MAPGRAFT_API ([\w* ]+?) mapgraft_(\w+)\((.*?)\);", header
    ):
        arguments = [] if inside == "void" else inside.split(",")
        yield name, "".join(letter_of(it.strip()) for it in (result, *arguments))


def as_bound(language: str, name: str, letters: str) -> str:
    """Bytes that are no C string, or no UTF-8, must not be converted on the way."""
    gives_bytes = name in ("result_text", "result_picture")
    if language == "node":
        gives_bytes = gives_bytes or name == "cell_var_value"
        letters = letters[0] + letters[1:].replace("s", "p")
    return "p" + letters[1:] if gives_bytes and language != "lua" else letters


def with_signatures(text: str, language: str, form: str, indent: str) -> str:
    """Its table gets the functions that the binding names."""
    table = re.compile(r"(SIGNATURES = \{\n).*?(^\})", re.S | re.M)
    files = (
        it for it in (TOP / "bindings" / language).rglob("*") if it.suffix in (".py", ".js", ".lua")
    )
    source = "".join(table.sub("", it.read_text()) for it in files)
    named = set(re.findall(r'"(\w+)"', source))
    named |= set(re.findall(r"(?:mapgraft_|library\(\)\.)(\w+)\(", source))
    entries = " ".join(
        form.format(name, as_bound(language, name, letters)).replace(" ", "\0")
        for name, letters in signatures()
        if name in named or name == "abi_version" or HANDLE_CALL.fullmatch(name)
    )
    rows = textwrap.fill(entries, 100, initial_indent=indent, subsequent_indent=indent)
    return table.sub(lambda it: it[1] + rows.replace("\0", " ") + "\n" + it[2], text)


def with_tables(text: str, warnings: list[dict[str, Any]]) -> str:
    for topic, heading in enumerate(HEADINGS):
        rows = "".join(
            '| <a id="{name}"></a>`{name}` | {means} | {fix} |\n'.format(**it)
            for it in warnings
            if it["topic"] == topic
        )
        table = re.compile(r"(^\| <a id=[^\n]*\n)+", re.M).search(
            text, text.index(f"### {heading}\n")
        )
        assert table, f"docs/check.md has no table under {heading}"
        text = text[: table.start()] + rows + text[table.end() :]
    return text


def with_schema_lists(text: str, names: list[str]) -> str:
    levels = ",\n".join(f'        "{name}": {{"$ref": "#/definitions/level"}}' for name in names)
    text = re.sub(r'( +"[\w-]+": \{"\$ref": "#/definitions/level"\},?\n)+', levels + "\n", text)
    return re.sub(r'("warning": \{\s*"enum": )\[.*\]', lambda it: it[1] + json.dumps(names), text)


def with_names(text: str, names: list[str]) -> str:
    lines = textwrap.wrap(" ".join(names), 92, break_on_hyphens=False)
    words = ' "\n    "'.join(lines)
    return re.sub(r"warning_names =[^;]*;", f'warning_names =\n    "{words}";', text)


def main(lister: str, *flags: str) -> int:
    warnings = json.loads(subprocess.check_output([lister]))["warnings"]
    names = [it["name"] for it in warnings]
    rewrites: dict[str, Any] = {
        "docs/check.md": lambda text: with_tables(text, warnings),
        "schemas/rules.schema.json": lambda text: with_schema_lists(text, names),
        "lib/game/warning_names.hpp": lambda text: with_names(text, names),
        "bindings/python/mapgraft/_library.py": lambda text: with_signatures(
            text, "python", '"{}": "{}",', "    "
        ),
        "bindings/node/library.js": lambda text: with_signatures(text, "node", '{}: "{}",', "  "),
        "bindings/lua/mapgraft.lua": lambda text: with_signatures(text, "lua", '{} = "{}",', "  "),
    }
    is_stale = False
    for name, rewrite in rewrites.items():
        old = (TOP / name).read_text()
        if (new := rewrite(old)) == old:
            continue
        if "--check" in flags:
            is_stale = True
            print(f"{name} is out of date: run ./dev generate")
        else:
            (TOP / name).write_text(new)
            print(f"wrote {name}")
    return int(is_stale)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) > 1 else __doc__)
