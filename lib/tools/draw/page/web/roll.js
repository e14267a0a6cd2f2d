// Runs a config's operations, as the library's roller does. tests/page holds the two to each other.
import { Decider } from "./decide.js";
import { Dice } from "./dice.js";
import {
  cellIndex,
  forEachCell,
  gridOf,
  holds,
  liesIn,
  turnThen,
  turnedBox,
  turnedPlace,
  turnedSize,
} from "./grid.js";
import { TURF, remembered } from "./tiles.js";

export class Roller {
  constructor(data, tiles) {
    Object.assign(this, {
      data,
      tiles,
      grid: remembered((number) => gridOf(data.grids[number])),
      siteKinds: remembered(() => []),
    });
    const inserts = (data.configs ?? []).flat().filter((op) => op.insert);
    const markers = new Set(inserts.flatMap((op) => Object.keys(op.insert.markers).map(Number)));
    this.hasMarker = remembered((tile) => tiles.list[tile].some((atom) => markers.has(atom)));
    this.mayBringSites = remembered(
      (variant) => "nested" in variant || this.grid(variant.grid).cells.some(this.hasMarker),
    );
  }

  /** `shown` is the key of a site whose wish holds even if it is barred, for a picture of it. */
  roll(dice, wishes, forced, shown) {
    const roll = Object.assign(new Decider(dice, wishes, forced), {
      sites: [],
      switches: [],
      shown,
    });
    const scope = { grid: this.copy(0), turn: 0, onMap: (at) => at, bringers: new Map() };
    this.run(
      this.data.configs?.[0] ?? [],
      scope,
      { label: "", key: "", keyWithId: "", route: [] },
      roll,
    );
    const { size, cells } = scope.grid;
    if (Object.keys(this.data.finished).length)
      cells.forEach((tile, index) => (cells[index] = this.tiles.finished(tile)));
    roll.grid = this.tiles.turned(scope.grid, scope.turn, this.data.mapTurned, (why) =>
      roll.fail(`the turn of the map is not exact: ${why}`),
    );
    roll.turn = scope.turn;
    roll.place = (at) => turnedPlace(scope.turn, at, size);
    roll.boxOf = (option) => turnedBox(roll.place, option.onMap());
    return roll;
  }

  copy(number) {
    return { size: this.grid(number).size, cells: this.grid(number).cells.slice() };
  }

  /** The `route` of a prefix is the picks without which these operations would not run. */
  run(operations, scope, prefix, roll) {
    for (const op of operations) {
      const names = {
        label: prefix.label + op.name,
        key: (op.hasId ? prefix.keyWithId : prefix.key) + op.name,
        route: prefix.route,
      };
      if (op.insert) {
        this.insert(op, scope, names, roll);
        continue;
      }
      const taken = this.decideWhole(op, scope, names, roll);
      if (taken.pick === "none") continue;
      if (op.turns) scope.turn = turnThen(scope.turn, taken.turn);
      if (op.paint) this.paint(op, scope.grid, names, roll);
      if (op.replace) this.replace(op.replace, scope.grid, names, roll);
      for (const [name, value] of Object.entries(op.sets ?? {})) roll.names.set(name, value);
      for (let pass = 1; pass <= (op.repeat?.times ?? 0); pass++) {
        const ending = op.repeat.isNumbered ? `#${pass}/` : "/";
        this.run(
          taken.branches ?? this.data.configs[op.repeat.config],
          scope,
          {
            label: names.label + ending,
            key: names.key + ending,
            keyWithId: prefix.keyWithId + ending,
            route: [...prefix.route, [names.label, taken.pick]],
          },
          roll,
        );
      }
    }
  }

  /**
   * The ways for a Choose to go. If those are many, it gives the first few and the one that is
   * wished for.
   */
  branchesOf({ config, draws }, wish) {
    const all = this.data.configs[config];
    let ways = [[]];
    for (let drawn = 0; drawn < draws; drawn++) {
      ways = ways
        .flatMap((way) =>
          all.filter((op) => op.weight > 0 && !way.includes(op)).map((op) => [...way, op]),
        )
        .slice(0, Math.max(200, all.length));
    }
    const wished = wish?.split("+").map((name) => all.find((op) => op.name === name));
    if (wished?.every(Boolean)) ways.push(wished);
    const options = new Map(
      ways.map((branches) => [branches.map((op) => op.name).join("+"), branches]),
    );
    const isDrawn = (branches) =>
      branches.length === draws && branches.every((op) => op.weight > 0);
    return [...options].map(([pick, branches]) => ({
      pick,
      branches,
      turn: 0,
      never: isDrawn(branches) ? "" : "its weights and its count never give this",
    }));
  }

  decideWhole(op, scope, { label: key, route }, roll) {
    const gate = roll.gate(op);
    const { size } = scope.grid;
    // A nested variant must still fit its box.
    const turns = op.turns?.filter(
      (turn) => !scope.isNested || `${turnedSize(turn, size)}` === `${size}`,
    );
    const ways = turns?.length
      ? turns.map((turn) => ({ pick: `${turn * 90}`, turn }))
      : [{ pick: "run", turn: 0, fault: turns ? "it fits its box at none of the angles" : "" }];
    const runs = op.repeat?.draws ? this.branchesOf(op.repeat, roll.wishes.get(key)) : ways;
    const options = [
      ...runs.map((way) => ({ ...way, never: gate.neverRuns || way.never })),
      { pick: "none", never: gate.neverSkips },
    ];
    const taken = roll.take(key, options, gate);
    if (op.turns || op.repeat?.draws || op.when || op.chance < 100 || taken.never)
      roll.switches.push({ key, op, options, taken, route });
    return taken;
  }

  paint(op, grid, names, roll) {
    const runs = [];
    if (op.paint.usesDice) {
      const isInside = remembered((tile) =>
        op.paint.area && this.tiles.isInArea(tile, op.paint.area) ? 1 : 0,
      );
      for (const tile of grid.cells) {
        if (runs.at(-2) !== isInside(tile)) runs.push(isInside(tile), 0);
        runs[runs.length - 1]++;
      }
    }
    const found =
      roll.dice.paintings[
        `${op.number} ${grid.size} ${op.paint.usesDice ? `${names.key} ${runs}` : ""}`
      ];
    if (found === undefined) roll.gap ||= names.label;
    else if (typeof found === "string") roll.fail(`${names.label}: ${found}`);
    else {
      const painted = remembered((top) => remembered((base) => this.tiles.painted(top, base)));
      this.grid(found).cells.forEach(
        (top, index) => (grid.cells[index] = painted(top)(grid.cells[index])),
      );
    }
  }

  replace({ area, weights, outcomes, box }, grid, names, roll) {
    if (box && !liesIn(box, grid.size)) return roll.fail(`${names.label}: its box leaves the map`);
    const state = weights.length === 1 ? "0" : roll.dice.states[names.key];
    const hasTargets = remembered(
      (tile) =>
        this.tiles.list[tile].some((atom) => outcomes[atom]) &&
        (!area || this.tiles.isInArea(tile, area)),
    );
    const start = new Dice(BigInt(`0x${state ?? 0}`)).next();
    forEachCell(box ?? { corner: [1, 1, 1], size: grid.size }, grid.size, (_, index) => {
      if (!hasTargets(grid.cells[index])) return;
      if (!state) roll.gap ||= names.label;
      const dice = new Dice(new Dice(start + BigInt(index)).next());
      grid.cells[index] = this.tiles.intern(
        this.tiles.list[grid.cells[index]]
          .map((atom) => outcomes[atom]?.[dice.weighted(weights)] ?? atom)
          .filter((atom) => atom >= 0),
      );
    });
  }

  /**
   * In the order in which they are served. A site's `kind` is that of its marker's turn and dir.
   */
  sitesOf(insert, { size, cells }) {
    if (insert.site) return [{ at: insert.site, kind: 0 }];
    const kinds = this.siteKinds(insert);
    while (kinds.length < this.tiles.list.length)
      kinds.push(
        insert.markers[this.tiles.list[kinds.length].findLast((atom) => atom in insert.markers)] ??
          -1,
      );
    const sites = [];
    for (let index = 0; index < cells.length; index++) {
      if (kinds[cells[index]] < 0) continue;
      const column = Math.floor(index / size[1]);
      sites.push({
        at: [(column % size[0]) + 1, (index % size[1]) + 1, Math.floor(column / size[0]) + 1],
        kind: kinds[cells[index]],
      });
    }
    if (insert.listedSites.length)
      return insert.listedSites.flatMap((at) => sites.filter((site) => `${site.at}` === `${at}`));
    if (insert.byColumns)
      return sites.sort((a, b) => a.at[2] - b.at[2] || a.at[0] - b.at[0] || b.at[1] - a.at[1]);
    return sites.sort((a, b) => a.at[2] - b.at[2] || a.at[1] - b.at[1] || a.at[0] - b.at[0]);
  }

  /** One variant, with one turn, at one site. */
  optionAt(insert, variant, { pick, turn: ownTurn, offsets, faults }, site, scope) {
    const piece = this.grid(variant.grid);
    const turn = turnThen(ownTurn, insert.siteTurns[site.kind]);
    const box = {
      corner: site.at.map((part, axis) => part + offsets[site.kind][axis]),
      size: turnedSize(turn, piece.size),
    };
    const locate = (cell) =>
      turnedPlace(turn, cell, piece.size).map((part, axis) => part + box.corner[axis] - 1);
    let leaves = !liesIn(box, scope.grid.size) && insert.overhang === "none";
    if (!liesIn(box, scope.grid.size) && insert.overhang === "noop turfs") {
      const whole = { corner: [1, 1, 1], size: scope.grid.size };
      forEachCell(
        { corner: [1, 1, 1], size: piece.size },
        piece.size,
        (at, index) =>
          (leaves ||= !holds(whole, locate(at)) && this.tiles.hasReal(piece.cells[index], TURF)),
      );
    }
    const fault =
      variant.fault ||
      faults[site.kind] ||
      (leaves
        ? `the box of ${variant.name} leaves ${scope.isNested ? "the variant that holds it" : "the map"}`
        : "");
    return {
      pick,
      variant,
      ownTurn,
      turn,
      box,
      locate,
      fault,
      onMap: () => turnedBox(scope.onMap, box),
    };
  }

  insert(op, scope, names, roll) {
    const { insert } = op;
    const gate = roll.gate(op);
    const used = new Set();
    const kept = new Set(insert.kept);
    this.sitesOf(insert, scope.grid).forEach((site, number) => {
      const key = `${names.label}@${scope.onMap(site.at)}`;
      const options = insert.variants.flatMap((variant) => {
        const { barred, never } = roll.judge(insert, variant, used);
        return variant.options.map((it) => ({
          ...this.optionAt(insert, variant, it, site, scope),
          barred: key === roll.shown ? "" : barred,
          never: gate.neverRuns || never,
        }));
      });
      const isSoldOut =
        insert.variants.some((it) => roll.isOutOfStock(it)) &&
        options.every((it) => it.never || it.barred);
      options.push({
        pick: "none",
        never: isSoldOut ? "" : gate.neverSkips,
        onMap: options[0].onMap,
      });
      const taken = roll.take(key, options, gate);
      const parent = scope.bringers.get(cellIndex(scope.grid.size, site.at)) ?? scope.holder;
      const route = [
        ...names.route,
        ...(parent ? [...parent.route, [parent.key, parent.taken.pick]] : []),
      ];
      const served = { key, op, options, taken, parent, route: [...new Map(route)] };
      roll.sites.push(served);
      if (!taken.variant) return;
      roll.use(insert, taken.variant, used);
      const inner = {
        grid: this.copy(taken.variant.grid),
        turn: 0,
        isNested: true,
        holder: served,
        bringers: new Map(),
        onMap: (at) => scope.onMap(taken.locate(at)),
      };
      const way = `${names.key}@${site.at}/`;
      if ("nested" in taken.variant && !taken.fault)
        this.run(
          this.data.configs[taken.variant.nested],
          inner,
          { label: `${names.label}#${number + 1}/`, key: way, keyWithId: way, route: names.route },
          roll,
        );
      if (insert.takesMarker)
        this.takeMarker(insert, scope.grid, cellIndex(scope.grid.size, site.at), key, roll);
      const piece = this.tiles.turned(
        inner.grid,
        turnThen(inner.turn, taken.turn),
        this.data.turned,
        (why) => roll.fail(`${key}: its turn is not exact: ${why}`),
      );
      const merged = remembered((rule) =>
        remembered((top) => remembered((base) => this.tiles.merge(top, base, rule, kept))),
      );
      const dropBox =
        taken.variant.objects === "drop" &&
        insert.dropBox &&
        turnedBox(taken.locate, insert.dropBox);
      forEachCell(taken.box, scope.grid.size, (at, index) => {
        const top =
          piece.cells[
            cellIndex(
              piece.size,
              at.map((part, axis) => part - taken.box.corner[axis] + 1),
            )
          ];
        if (this.hasMarker(top)) scope.bringers.set(index, served);
        const isSpared = dropBox && !holds(dropBox, [at[0], at[1], dropBox.corner[2]]);
        scope.grid.cells[index] = merged(isSpared ? "by turf" : taken.variant.objects)(top)(
          scope.grid.cells[index],
        );
      });
    });
  }

  takeMarker(insert, { cells }, index, key, roll) {
    const atoms = this.tiles.list[cells[index]];
    const kept = atoms.filter((atom) => !(atom in insert.markers));
    if (atoms.length - kept.length > 1)
      roll.fail(`${key}: two roots with this key have come to one cell`);
    cells[index] = this.tiles.intern(kept);
  }
}
