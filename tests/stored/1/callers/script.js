// Uses every function, method and argument of release 1's Node package.
"use strict";

const fs = require("node:fs");
const { dirname, join } = require("node:path");
const { pathToFileURL } = require("node:url");
const mapgraft = require("mapgraft");

const { Board, GameMap, Level, MapMarker, MapgraftError, Tags } = mapgraft;
const HALL = "maps/hall.dmm";
const PIT = "boards/pit.tile.json";

// The names in memory are not on the disk, so a call that drops `files` fails.
const files = {};
for (const folder of ["", "maps/", "faulty/", "levels/", "boards/"]) {
  for (const name of fs.readdirSync(`./${folder}`).filter((it) => it.includes("."))) files[`m/${folder}${name}`] = fs.readFileSync(folder + name);
}

const show = (label, value) => console.log(`@@ ${label}\n${typeof value === "string" ? value : JSON.stringify(value)}`);

function failure(work) {
  try {
    work();
  } catch (error) {
    const { code, file, line, column, op, operation, report } = error;
    return { code, file, line, column, op, operation, report, told: error instanceof MapgraftError && error.message !== "" };
  }
}

show("names", [mapgraft.version() !== "", mapgraft.scanner() !== ""]);
const roll = mapgraft.run(HALL, { seed: 1, values: { players: 20, day: "one", night: true } });
show("run", roll.text);
show("result", [Buffer.from(roll.bytes).toString() === roll.text, roll.report]);
show("replay", mapgraft.run(Buffer.from(HALL), { replay: roll.report, seed: "other" }).text);
mapgraft.save("report.json", JSON.stringify(roll.report));
show("replay a file", mapgraft.run(pathToFileURL(HALL), { replay: "report.json" }).text);
show("pick", mapgraft.run(HALL, { seed: "a", pick: { room: "den" }, dialect: "aurora", root: "." }).text);
show("config", mapgraft.run(HALL, { config: "divides.jsonc", values: { players: 2 } }).text);
show("files", mapgraft.run(`m/${HALL}`, { seed: 2n ** 63n, files }).text);
show("root", failure(() => mapgraft.run(HALL, { root: "levels" })).code);
show("failure", failure(() => mapgraft.run("faulty/cell.dmm", { seed: 1 })));
const plain = mapgraft.runOrPlain("m/faulty/cell.dmm", { files, seed: 1 });
show("plain", [plain.text, plain.error.code, plain.report.seed, mapgraft.runOrPlain(HALL).error]);
show("find", [mapgraft.find("."), mapgraft.find("m/maps", { files })]);

show("check", mapgraft.check(HALL, { format: "json", config: "divides.jsonc", dialect: "aurora", root: ".", values: { players: 0 } }).text);
show("check files", mapgraft.check("m/faulty", { files }).report);
show("page", mapgraft.preview(HALL, { seed: 1, pick: { room: "den" } }).text.includes("</html>"));
show("picture", mapgraft.preview(`m/${HALL}`, { files, format: "svg" }).text.includes("</svg>"));
show("minimap", mapgraft.minimap(`m/${HALL}`, { files, seed: 1, objects: true }).text);

const hall = GameMap.open(`m/${HALL}`, { files });
show("map", [hall.size, hall.find("/obj/site"), hall.cell(6, 2, 1), hall.cell(1, 1)]);
const part = hall.extract(5, 1, 1, 2, 3, 1);
hall.insert(part, 1, 1, 1);
hall.insert(hall.extract(6, 2, 1, 1, 1), 3, 1);
show("insert", hall.write().text);
show("turn", GameMap.parse(part.write().bytes).turn(270, true).turn(180).write().text);

const village = fs.readFileSync("village.txt", "utf8");
const tags = Tags.parse(village);
show("tags", [tags.ids, new Tags(village).render(), ...["mill", 7, true, false, null].map((it) => tags.render(it))]);
const marker = new MapMarker(village, 7);
show("marker", [marker.markId, marker.render(), new MapMarker(village).render()]);
marker.markId = "mill";
show("moved marker", marker.render());

const level = Level.open("m/levels/one.lvl", { files });
show("cubes", [level.cube(1, 0, 0), level.cube(9, 9, 9), level.traits(2, 0, 0)]);
show("traits", [Level.SOLID, Level.TAKES_PORTAL, Level.KILLS, Level.IS_EXIT]);
show("cells", Level.parse(level.write().text).cells().text);
const empty = new Level();
show("edit", empty.edit("place M -1 2 3").report);
empty.save("saved.lvl");
show("saved", fs.readFileSync("saved.lvl", "utf8"));
show("check levels", mapgraft.checkLevel("m/levels", { files, format: "json" }).text);
show("to a map", mapgraft.convertLevel("levels/two.lvl", { legend: { "#": ["/turf/a"] } }).text);
show("to a level", mapgraft.convertLevel(`m/${HALL}`, { files, legend: "m/legend.json" }).text);

const board = Board.open("m/boards/chamber.zone.json", { files });
const gallery = Board.parse(fs.readFileSync("boards/gallery.zone.json"));
show("board", board.turn(90).join("south", gallery).join(1, board).show().text);
show("connects", [gallery.connects(0, 0, 1, 0), gallery.connects(0, 0, 2, 0)]);
show("layout", Board.layout({ files, boards: ["m/boards"], rooms: 3, seed: 2, width: 9, height: 30 }).show().text);
show("check boards", mapgraft.checkBoard("m/boards/gallery.zone.json", { files, format: "json", vocabulary: "m/other-vocabulary.json", with: [`m/${PIT}`] }).text);
show("fire", mapgraft.fire(`m/${PIT}`, { files, vocabulary: "m/vocabulary.json", event: "onWalkOn", subject: "hero", stats: { agility: 1 }, seed: 1 }).report);

for (const handle of [hall, tags, level, board]) handle.close();
show("closed", [() => hall.write(), () => tags.render(), () => level.cells(), () => board.show()].map((it) => failure(it).code));

import(pathToFileURL(join(dirname(require.resolve("mapgraft")), "index.mjs"))).then(async (module) => {
  show("import", module.default.run === module.run);
  show("async", (await module.runAsync(`m/${HALL}`, { files, seed: 1 })).text);
  show("async failure", await module.runAsync("faulty/cell.dmm").catch((error) => error.code));
});
