"""The manual's examples work, and the schemas agree with the reader."""

import copy
import json
import os
import re
import shutil
import sys

import jsonschema
import pytest
from pictures import read_png
from places import BUILD, EXAMPLE, TOP, call, command, package

PAGES = [TOP / "README.md", TOP / "CHANGELOG.md", *sorted((TOP / "docs").glob("*.md"))]
SCHEMAS = {
    name: json.loads((TOP / f"schemas/{name}.schema.json").read_text())
    for name in ("config", "rules")
}
FILES = {
    str(path.relative_to(EXAMPLE.parent)): path.read_bytes() for path in EXAMPLE.parent.rglob("*.*")
}


def blocks(kind, *pages):
    return [
        text
        for page in pages
        for text in re.findall(rf"```{kind}\n(.*?)```", page.read_text(), re.S)
    ]


CONFIGS = [
    json.loads(text) for text in blocks("jsonc", TOP / "docs/config.md", TOP / "docs/guide.md")
]
RULES = json.loads(blocks("jsonc", TOP / "docs/rules.md")[0])


def roll(config, rules=None):
    files = {
        **FILES,
        "station.jsonc": json.dumps(config),
        "mapgraft.jsonc": json.dumps({} if rules is None else rules),
    }
    return package().run("station.dmm", seed=1, files=files)


def test_each_operation_has_an_example_that_does_something():
    for config in CONFIGS:
        result = roll(config)
        assert result.report["warnings"] == [] and result.data != EXAMPLE.read_bytes()
    with pytest.raises(package().MapgraftError) as refusal:
        roll([{"type": "?"}])
    known = set(re.findall(r'"(\w+)"', refusal.value.message.split("expected one of")[1]))
    assert (
        {op["type"] for config in CONFIGS for op in config}
        == known
        == set(SCHEMAS["config"]["definitions"]["operation"]["properties"]["type"]["enum"])
    )


def test_the_schema_has_exactly_the_keys_that_the_reader_knows():
    def known_keys(result):
        return set(
            re.findall(r'"([\w$]+)"', result.report["warnings"][-1].split("expected one of")[1])
        )

    for op in (op for config in CONFIGS for op in config):
        keys = SCHEMAS["config"]["definitions"][op["type"]]["properties"].keys()
        odd = [{**op, "????????": 1}]
        assert known_keys(roll([{"type": "Choose", "from": odd}])) == keys
        assert known_keys(roll(odd)) == keys - {"weight"}
    assert known_keys(roll([], {"????????": 1})) == SCHEMAS["rules"]["properties"].keys()


def test_what_is_generated_is_up_to_date():
    call(sys.executable, TOP / "scripts/generate.py", BUILD / "mapgraft_list_units", "--check")
    names = SCHEMAS["rules"]["properties"]["warnings"]["properties"]
    assert len(names) > 40
    assert roll([], {"warnings": dict.fromkeys(names, False)}).report["warnings"] == []


def test_the_rules_file_can_set_every_trait_and_the_manual_has_it():
    traits = json.loads(call(BUILD / "mapgraft_list_units").out)["traits"]
    schema = SCHEMAS["rules"]["properties"]["types"]["additionalProperties"]["properties"]
    assert schema.keys() == traits.keys()
    rows = dict(re.findall(r"^\| `(\w+)` \| (.*)", (TOP / "docs/rules.md").read_text(), re.M))
    for key, words in traits.items():
        assert key in rows
        if words:
            assert sorted(schema[key]["enum"]) == sorted(words)
            row = rows["ports" if "the words of `ports`" in rows[key] else key]
            assert [it for it in words if f"`{it}`" not in row] == []
        form = schema[key]
        sample = {"size": [1, 2], "anchor": [1, 2], "layers": [2]}.get(key)
        usual = {"boolean": True, "array": [], "string": "word"}
        for value in form.get("enum") or [sample or usual[form["type"]]]:
            assert roll([], {"types": {"/obj/a": {key: value}}}).report["warnings"] == []


def mutations(document, path=()):
    """The document with each value in turn taken out, and swapped for values of every kind."""
    node = document
    for key in path:
        node = node[key]
    for key in (
        node.keys()
        if isinstance(node, dict)
        else range(len(node))
        if isinstance(node, list)
        else ()
    ):
        for value in (KeyError, None, True, -1, 2, 1.5, 2**31, "?", [], {}):
            changed = parent = copy.deepcopy(document)
            for step in path:
                parent = parent[step]
            if value is KeyError:
                del parent[key]
            else:
                parent[key] = value
            yield changed
        yield from mutations(document, (*path, key))


@pytest.mark.parametrize("kind", SCHEMAS)
def test_the_schema_and_the_reader_agree_on_every_mutation(kind):
    # What depends on other files, on other values or on a text's own grammar is beyond a schema.
    beyond = "in the atoms|of the expression|no file|no variant is named|whole number from [2-9]|must be one |must be a turf|must be an object,|one z level|a cell of the variant"
    validator = jsonschema.Draft7Validator(SCHEMAS[kind])
    verdicts = []
    for document in CONFIGS if kind == "config" else [RULES]:
        assert validator.is_valid(document)
        for changed in mutations(document):
            try:
                warnings = (roll(changed) if kind == "config" else roll([], changed)).report[
                    "warnings"
                ]
                accepted = not any("is unknown" in warning for warning in warnings)
            except package().MapgraftError as error:
                if error.code in ("pool", "bounds") or re.search(beyond, error.message):
                    continue
                accepted = False
            assert validator.is_valid(changed) == accepted, json.dumps(changed)
            verdicts.append(accepted)
    assert min(verdicts.count(True), verdicts.count(False)) > 50


def test_the_commands_print_what_the_pages_say(tmp_path):
    shutil.copytree(TOP / "examples", tmp_path / "examples")
    steps = [
        step.split("\n", 1) for text in blocks("console", *PAGES) for step in text.split("$ ")[1:]
    ]
    steps += [
        (line, None)
        for text in blocks("sh", *PAGES)
        for line in text.splitlines()
        if line.startswith("mapgraft")
    ]
    for line, printed in steps:
        out = call(
            "bash",
            "-o",
            "pipefail",
            "-c",
            line,
            cwd=tmp_path,
            env={**os.environ, "PATH": f"{BUILD}:{os.environ['PATH']}"},
        ).out
        assert out == printed or (printed is None and out), line
    assert len(steps) > 10


def test_each_picture_is_what_its_command_draws(tmp_path):
    shutil.copytree(TOP / "examples", tmp_path / "examples")
    (tmp_path / "docs").mkdir()
    for page in PAGES:
        for line in re.findall(r"<!-- mapgraft (.*) -->", page.read_text()):
            command(*line.split(), cwd=tmp_path)
    pictures = sorted((TOP / "docs").glob("*.png"))
    assert pictures
    for picture in pictures:
        drawn = tmp_path / "docs" / picture.name
        assert read_png(drawn.read_bytes()) == read_png(picture.read_bytes()), picture


def test_the_c_example(tmp_path):
    source = blocks("c", TOP / "docs/c-api.md")[0].encode()
    call(
        "cc",
        f"-I{TOP}/include",
        "-x",
        "c",
        "-",
        f"-L{BUILD}",
        "-lmapgraft",
        f"-Wl,-rpath,{BUILD}",
        "-o",
        tmp_path / "example",
        input=source,
    )
    assert (
        call(tmp_path / "example", cwd=TOP).stdout
        == command("run", EXAMPLE, "--seed", 42, "-o", "-").stdout
    )


def test_every_link_leads_somewhere():
    links = 0
    for page in PAGES:
        for target, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text()):
            path = page.parent / target if target else page
            assert path.exists(), (page, target)
            links += 1
            if anchor:
                assert anchor in [
                    title.lower().replace(" ", "-").replace("/", "")
                    for title in re.findall("^#+ (.*)", path.read_text(), re.M)
                ], (page, anchor)
    assert links > 100


def test_every_package_has_the_librarys_version():
    version = package().version()
    assert json.loads((TOP / "bindings/node/package.json").read_text())["version"] == version
    assert (
        f'version = "{version}-1"'
        in (TOP / f"bindings/lua/mapgraft-{version}-1.rockspec").read_text()
    )
    assert (
        f'#define MAPGRAFT_SERIES "{version.split(".")[0]}."'
        in (TOP / "bindings/dm/mapgraft.dm").read_text()
    )
