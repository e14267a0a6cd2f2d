// The odds on a card, in words.

const percent = (chance) => `${Number((chance * 100).toPrecision(3))}%`;

/** The first figure is the one that `mapgraft odds` gives. It is "" if nothing is known. */
export function oddsOf({ isExact, failure, bySite, rows, byOperation }, { op, key }, variant) {
  const own = rows[bySite[`${op.number} ${key}`]];
  const row = own ?? byOperation[op.number] ?? [];
  const total = row.reduce((sum, chance) => sum + chance, 0);
  if (total === 0) return "";
  const chance = row.at(op.insert.variants.indexOf(variant));
  const about = isExact || chance === 0 ? "" : "about ";
  const turns = variant?.options.length > 1 ? `, over its ${variant.options.length} turns` : "";
  if (!own) return `${about}${percent(chance / total)} of this operation's sites${turns}`;
  const isAlwaysThere = total > 0.9999 * (1 - failure);
  // Where the site is absent, the map is as drawn too, so the share of all rolls would mislead.
  if (!variant && !isAlwaysThere)
    return `${about}${percent(chance / total)} of rolls with this site`;
  const given =
    isAlwaysThere || chance === 0 ? "" : ` (${percent(chance / total)} of those with this site)`;
  return `${about}${percent(chance)} of rolls${given}${turns}`;
}
