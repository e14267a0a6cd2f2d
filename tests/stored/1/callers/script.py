"""Uses every function, method and argument of release 1's Python package."""

import json
from pathlib import Path

import mapgraft
from mapgraft import Atom, Board, Level, Map, MapgraftError, Result, Tags, Traits

HALL, PIT = "maps/hall.dmm", "boards/pit.tile.json"
# The names in memory are not on the disk, so a call that drops `files` fails.
FILES = {f"m/{path.as_posix()}": path.read_bytes() for path in Path().rglob("*.*")}


def show(label, value):
    print(f"@@ {label}\n{value if isinstance(value, str) else json.dumps(value)}")


def failure(work, *arguments, **options):
    try:
        work(*arguments, **options)
    except MapgraftError as error:
        keys = ("code", "file", "line", "column", "op", "operation", "report")
        return {key: getattr(error, key) for key in keys} | {"told": str(error) == error.message}


show("names", [bool(mapgraft.version()), bool(mapgraft.scanner())])
roll = mapgraft.run(path=Path(HALL), seed=1, values={"players": 20, "day": "one", "night": True})
show("run", roll.text)
show("result", [isinstance(roll, Result), roll.data == roll.text.encode(), roll.error, roll.report])
show("replay", mapgraft.run(HALL.encode(), replay=roll.report, seed="other").text)
mapgraft.save(path="report.json", text=json.dumps(roll.report))
show("replay a file", mapgraft.run(HALL, replay=Path("report.json")).text)
show("pick", mapgraft.run(HALL, seed="a", pick={"room": "den"}, dialect="aurora", root=".").text)
show("config", mapgraft.run(HALL, config=Path("divides.jsonc"), values={"players": 2}).text)
show("files", mapgraft.run(f"m/{HALL}", seed=2, files=FILES).text)
show("root", failure(mapgraft.run, HALL, root="levels")["code"])
show("failure", failure(mapgraft.run, "faulty/cell.dmm", seed=1))
plain = mapgraft.run_or_plain(path="m/faulty/cell.dmm", files=FILES, seed=1)
show("plain", [plain.text, plain.error.code, plain.report["seed"]])
show("not plain", mapgraft.run_or_plain(HALL, seed=1).text)
show("find", [mapgraft.find(folder="."), mapgraft.find("m/maps", files=FILES)])

settings = {"config": "divides.jsonc", "dialect": "aurora", "root": ".", "values": {"players": 0}}
show("check", mapgraft.check(path=HALL, format="json", **settings).text)
show("check files", mapgraft.check("m/faulty", files=FILES).report)
show("page", "</html>" in mapgraft.preview(path=HALL, seed=1, pick={"room": "den"}).text)
show("picture", "</svg>" in mapgraft.preview(f"m/{HALL}", files=FILES, format="svg").text)
show("minimap", mapgraft.minimap(path=f"m/{HALL}", files=FILES, seed=1, objects=True).text)

with Map.open(path=f"m/{HALL}", files=FILES) as hall:
    show("map", [hall.size, hall.find(type_path="/obj/site"), hall.cell(x=6, y=2, z=1)])
    atom = hall.cell(6, 2)[0]
    show("atom", [isinstance(atom, Atom), atom.path, atom.vars])
    part = hall.extract(x=5, y=1, z=1, size_x=2, size_y=3, size_z=1)
    hall.insert(piece=part, x=1, y=1, z=1)
    hall.insert(hall.extract(6, 2, 1, 1, 1), 3, 1)
    show("insert", hall.write().text)
show("turn", Map.parse(text=part.write().data).turn(angle=90, mirror=True).write().text)
show("turn by position", part.turn(270, True).turn(180).write().text)
part.close()
show("closed", [failure(hall.write)["code"], failure(part.write)["code"]])

tags = Tags.parse(text=Path("village.txt").read_text())
show("tags", [tags.ids, tags.render(), *(tags.render(mark=it) for it in ("mill", 7, True, False))])
with Tags(text=b"<x:a>") as tags:
    show("new tags", tags.render("a"))

level = Level.open(path="m/levels/one.lvl", files=FILES)
show("cubes", [level.cube(x=1, y=0, z=0), level.cube(9, 9, 9), level.traits(x=2, y=0, z=0)])
show("traits", [Traits.SOLID, Traits.TAKES_PORTAL, Traits.KILLS, Traits.IS_EXIT])
show("cells", Level.parse(text=level.write().text).cells().text)
with Level() as level:
    show("edit", level.edit(command="place M -1 2 3").report)
    level.save(path=Path("saved.lvl"))
show("saved", Path("saved.lvl").read_text())
show("check levels", mapgraft.check_level(path="m/levels", files=FILES, format="json").text)
show("to a map", mapgraft.convert_level(path="levels/two.lvl", legend={"#": ["/turf/a"]}).text)
show("to a level", mapgraft.convert_level(f"m/{HALL}", files=FILES, legend="m/legend.json").text)

with Board.open(path="m/boards/chamber.zone.json", files=FILES) as board:
    gallery = Board.parse(text=Path("boards/gallery.zone.json").read_text())
    joined = board.turn(angle=90).join(door="south", other=gallery).join(1, board)
show("board", joined.show().text)
show("connects", [gallery.connects(x1=0, y1=0, x2=1, y2=0), gallery.connects(0, 0, 2, 0)])
grown = Board.layout(files=FILES, boards=["m/boards"], rooms=3, seed=2, width=9, height=30)
show("layout", grown.show().text)
more = {"format": "json", "vocabulary": "m/other-vocabulary.json", "with": [f"m/{PIT}"]}
show(
    "check boards",
    mapgraft.check_board(path="m/boards/gallery.zone.json", files=FILES, **more).text,
)
event = {"event": "onWalkOn", "subject": "hero", "stats": {"agility": 1}, "seed": 1}
show(
    "fire",
    mapgraft.fire(path=f"m/{PIT}", files=FILES, vocabulary="m/vocabulary.json", **event).report,
)
