// Options of every shape are obeyed or refused, and never ignored.
const assert = require("node:assert");
const fs = require("node:fs");
const { Board, GameMap, check, find, run, runAsync, runOrPlain } = require("../../bindings/node");

const station = "examples/station.dmm";

for (let seed = 0; seed < 8; seed++) {
  assert.equal(run(station, { seed, pick: new Map([[1, "garden"]]) }).report.choices[0].variant, "garden");
}
assert.deepEqual(run(station, { values: new Map([["players", 50]]) }).report.values, { players: 50 });
assert.equal(run(station, new Map([["seed", 5]])).report.seed, "5");
assert.equal(run(station, { seed: 5n, config: undefined, rules: null }).report.seed, "5");
assert.deepEqual(GameMap.open("a.dmm", { files: new Map([["a.dmm", fs.readFileSync(station)]]) }).size, [22, 13, 1]);
assert.equal(run(station, Object.create({ seed: 5 })).report.seed, "5");
assert.equal(run(station, new (class { get seed() { return 5; } })()).report.seed, "5");
for (const work of [run, runOrPlain, check, GameMap.open]) assert.equal([station].map(work).length, 1);

const wrong = [42, "seed", true, [1], () => 1, { files: 7 }, { files: new Set() }];
const wrongValues = [{ seed: NaN }, { seed: Infinity }, { seed: () => 1 }, { seed: Symbol() }, { pick: new Set() }, { values: { n: NaN } }, { replay: Promise.resolve() }];
for (const options of [...wrong, ...wrongValues]) {
  for (const work of [run, runOrPlain, check]) assert.throws(() => work(station, options), TypeError);
  assert.throws(() => Board.layout(options), TypeError);
  assert.rejects(runAsync(station, options), TypeError);
}
for (const options of wrong) {
  for (const work of [find, GameMap.open]) assert.throws(() => work(station, options), TypeError);
}
