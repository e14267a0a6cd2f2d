// How two rolls differ. Markers are no change.
import { cellIndex, forEachCell } from "./grid.js";
import { pathOf } from "./tiles.js";

/** The atoms that one tile has lost, and those that it has gained. */
function atomsChanged(page, before, after) {
  const atomsOf = (tile) => page.tiles.list[tile].filter((atom) => !page.markers.has(atom));
  const lost = atomsOf(before);
  const gained = atomsOf(after).filter(
    (atom) => !lost.includes(atom) || !lost.splice(lost.indexOf(atom), 1),
  );
  return [lost, gained].map((atoms) => atoms.map((atom) => page.data.atoms[atom]));
}

export function changedCells(page, before, after, box = { corner: [1, 1, 1], size: after.size }) {
  const places = [];
  forEachCell(box, after.size, (at, index) => {
    if (
      before.cells[index] !== after.cells[index] &&
      atomsChanged(page, before.cells[index], after.cells[index]).flat().length
    )
      places.push(at);
  });
  return places;
}

function varsOf(atom) {
  const lines = atom.includes("{") ? atom.slice(atom.indexOf("{") + 3, -3).split(";\n\t") : [];
  return new Map(
    lines.map((line) => [line.split(" = ", 1)[0], line.slice(line.indexOf(" = ") + 3)]),
  );
}

function varChanges(before, after) {
  const [old, now] = [varsOf(before), varsOf(after)];
  const names = [...new Set([...old.keys(), ...now.keys()])].filter(
    (name) => old.get(name) !== now.get(name),
  );
  return names.map((name) => `${name}: ${old.get(name) ?? "unset"} → ${now.get(name) ?? "unset"}`);
}

/**
 * Each line has a `sign`, a `path`, its `vars` and a `count`. One type lost and gained on a cell is
 * an edit.
 */
export function describeChanges(page, before, after, places) {
  const lines = new Map();
  const add = (
    sign,
    atom,
    vars = [...varsOf(atom)].map(([name, value]) => `${name} = ${value}`),
  ) => {
    const key = [sign, pathOf(atom), ...vars].join("\n");
    lines.set(key, { sign, path: pathOf(atom), vars, count: (lines.get(key)?.count ?? 0) + 1 });
  };
  for (const at of places) {
    const [lost, gained] = atomsChanged(
      page,
      before.cells[cellIndex(after.size, at)],
      after.cells[cellIndex(after.size, at)],
    );
    for (const atom of gained) {
      const like = lost.findIndex((other) => pathOf(other) === pathOf(atom));
      if (like < 0) add("+", atom);
      else add("~", atom, varChanges(lost.splice(like, 1)[0], atom));
    }
    for (const atom of lost) add("−", atom);
  }
  return [...lines.keys()].sort().map((key) => lines.get(key));
}
