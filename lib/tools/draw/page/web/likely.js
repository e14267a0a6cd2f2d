// A pick may need a value that an earlier choice sets, or a variant that an earlier site has used
// up. This finds the other choices that allow it.

const MOST_TRIES = 300;

function setsValues(data, op) {
  return (
    Boolean(op.sets) ||
    Boolean(op.repeat && data.configs[op.repeat.config].some((it) => setsValues(data, it)))
  );
}

/** The other picks of a roll that can free one of these, or change what a `when` reads. */
function leversOf(data, roll, picks) {
  const holders = roll.sites.filter(
    ({ taken }) => taken.variant && picks.some(([, pick]) => pick === taken.pick),
  );
  const hasTags = ({ op }) => op.insert.variants.some((variant) => variant.tags.length);
  const decisions = [
    ...holders,
    ...roll.switches.filter(({ op }) => setsValues(data, op)),
    ...roll.sites.filter(hasTags),
  ];
  return decisions.flatMap(({ key, options, taken }) =>
    options.filter((it) => it !== taken && !it.never && !it.barred).map(({ pick }) => [key, pick]),
  );
}

/** The roll with the picks, and with at most two more, that a server can get; or nothing. */
export function likelyRoll(data, picks, rollWith, isGood) {
  const first = rollWith(picks);
  if (isGood(first)) return first;
  const levers = leversOf(data, first, picks).filter(
    ([key]) => !picks.some(([own]) => own === key),
  );
  const tries = levers.map((lever) => [lever]);
  for (let i = 0; i < levers.length && tries.length < MOST_TRIES; i++) {
    const others = levers.slice(i + 1).filter(([key]) => key !== levers[i][0]);
    tries.push(...others.map((other) => [levers[i], other]));
  }
  for (const more of tries.slice(0, MOST_TRIES)) {
    const roll = rollWith([...picks, ...more]);
    if (isGood(roll)) return roll;
  }
  return undefined;
}
