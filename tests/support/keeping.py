"""A submap's life from its cut to its bake, as the guide tells it, in any checkout."""

from checkout import commit, git
from places import classic, command, package


def add_object(path, cell, atom):
    """As a mapper would, in an editor that saves the whole map."""
    tools = package()
    edited = tools.Map.open(path)
    noop = f"{atom},/turf/template_noop,/area/template_noop"
    edited.insert(tools.Map.parse(classic(["a"], {"a": noop})), *cell)
    path.write_bytes(edited.write().data)


def live_with_a_submap(game, name, boxes, atoms, declare=None):
    """`boxes` are two rooms and the first one enlarged. `declare` takes the DM lines of the cut."""
    first, second, larger = (",".join(map(str, box)) for box in boxes)
    station = game / name

    def step(*words):
        said = command(*words, cwd=game).out
        if "Declare" in said:
            declare(said.split("includes:\n\n")[1])
        command("check", "--strict", cwd=game)
        commit(game)
        return said

    def paths_at(variant, box):
        roll = package().Map.parse(package().run(station, pick={"nook": variant}).data)
        return [atom.path for atom in roll.cell(box[0] + 1, box[1])]

    step("init", "--workflow")
    step("cut", name, "--id", "nook", "--box", first, "--contents", "--split", "--variants", 2)

    add_object(station, (boxes[0][0] + 1, boxes[0][1]), atoms[0])
    assert atoms[0] not in paths_at("variant2", boxes[0])
    told = command("check", "--strict", "--base", "HEAD", cwd=game, status=1).out
    assert 'variant "variant2" overwrites it in 50% of rolls' in told
    assert "edit-hidden" in command("diff", "--base", "HEAD", cwd=game).out
    command("sync", "--base", "HEAD", cwd=game)
    command("check", "--strict", "--base", "HEAD", cwd=game)
    assert step("sync", "--base", "HEAD", name).startswith("nothing to carry")
    assert atoms[0] in paths_at("variant2", boxes[0])

    step("cut", name, "--id", "nook", "--add-site", "--box", second)
    assert atoms[0] in paths_at("variant2", boxes[1])
    step("resize", name, "--id", "nook", "--box", larger)

    start = git(game, "rev-parse", "HEAD").strip()
    for branch in ("left", "right"):
        git(game, "checkout", "-qb", branch, start)
        command("cut", name, "--id", "nook", "--add", "--name", branch, "--box", larger, cwd=game)
        cell = (boxes[0][0] - boxes[2][0] + 2, boxes[0][1] - boxes[2][1] + 1)
        add_object(station.parent / f"submaps/nook/{branch}.dmm", cell, atoms[1])
        step("check", "--strict", "--base", "HEAD")
    git(game, "merge", "-q", "--no-edit", "left")
    command("check", "--strict", cwd=game)

    picked = paths_at("left", boxes[1])
    step("bake", name, "--pick", "nook=left")
    assert atoms[1] in picked
    baked = package().Map.open(station).cell(boxes[1][0] + 1, boxes[1][1])
    assert [atom.path for atom in baked] == picked
    assert "nook" not in station.read_text() + station.with_suffix(".jsonc").read_text()
