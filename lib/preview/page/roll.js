// Composes a roll from the library's tables. No merge is worked out here: each is looked up.
/* exported Composer, cellIndex */

/** Cells lie column by column, and coordinates count from 1. */
function cellIndex(size, x, y, z) {
  return ((z - 1) * size[0] + x - 1) * size[1] + y - 1;
}

function tableOf(triples) {
  const table = new Map();
  for (let i = 0; i < triples.length; i += 3) table.set(`${triples[i]} ${triples[i + 1]}`, triples[i + 2]);
  return table;
}

class Composer {
  constructor(data) {
    this.scope = data.scope;
    this.merges = (data.merges ?? []).map(tableOf);
    this.turns = tableOf(data.turns ?? []);
  }

  /** The cells, sites and picks of the roll that follows `wishes`, a map from sites' keys to picks. */
  compose(wishes) {
    const roll = { sites: [], picks: [], singletons: new Set(), exact: true, wishes };
    roll.cells = this.run(this.scope, "", roll);
    return roll;
  }

  run(scope, prefix, roll) {
    const cells = Uint32Array.from(scope.cells);
    for (const step of scope.steps ?? []) {
      const label = prefix + step.label;
      if (step.pick) roll.picks.push(`${label}=${step.pick}`);
      if (step.changes) this.change(cells, step.changes);
      const used = new Set();
      const sites = (step.sites ?? []).filter((site) => !site.live || site.live.includes(cells[site.cell]));
      sites.forEach((site, number) => {
        const option = this.choose(step, site, `${label}@${site.at}`, used, roll);
        if (!option) return;
        if (site.taken) cells[site.cell] = site.taken[cells[site.cell]] ?? cells[site.cell];
        this.paste(cells, scope.size, option, this.merges[step.rule], `${label}#${number + 1}/`, roll);
      });
    }
    return cells;
  }

  change(cells, triples) {
    const before = cells.slice();
    for (let i = 0; i < triples.length; i += 3) {
      if (before[triples[i]] === triples[i + 1]) cells[triples[i]] = triples[i + 2];
    }
  }

  choose(step, site, key, used, roll) {
    const bars = site.options.map((option) => {
      if (option.fault) return option.fault;
      if (used.has(option.variant)) return "an earlier site has it, and variants cannot repeat";
      return roll.singletons.has(option.singleton) ? "an earlier site has its singleton" : "";
    });
    const open = site.options.filter((_, i) => !bars[i]);
    const wish = roll.wishes.get(key);
    const option = wish === "none" ? undefined : (open.find((it) => it.pick === wish) ?? open[0]);
    if (option && !step.repeats) used.add(option.variant);
    if (option?.singleton) roll.singletons.add(option.singleton);
    roll.sites.push({ key, at: site.at, options: site.options, bars, option });
    roll.picks.push(`${key}=${option?.pick ?? "none"}`);
    return option;
  }

  paste(cells, size, option, merges, prefix, roll) {
    const find = (table, first, tile) => {
      const found = table.get(`${first} ${tile}`);
      roll.exact &&= found !== undefined;
      return found ?? tile;
    };
    let piece = option.cells;
    if (option.scope) {
      const inner = this.run(option.scope, prefix, roll);
      piece = option.sources.map((source) => find(this.turns, option.turn, inner[source]));
    }
    const { corner, size: box } = option.box;
    let next = 0;
    for (let z = 0; z < box[2]; z++) {
      for (let x = 0; x < box[0]; x++) {
        const foot = cellIndex(size, corner[0] + x, corner[1], corner[2] + z);
        for (let y = 0; y < box[1]; y++) cells[foot + y] = find(merges, piece[next++], cells[foot + y]);
      }
    }
  }
}
