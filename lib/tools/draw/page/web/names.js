// What sites and variants are called. A site's key is such as "modules/bar@4,7,1".

export const labelOf = (key) => key.slice(0, key.lastIndexOf("@"));
export const placeOf = (key) => key.slice(key.lastIndexOf("@") + 1);
export const fileNameOf = (path) => path.slice(path.lastIndexOf("/") + 1);

/** An operation with no id has only a number, which alone would say nothing. */
export function nameOf(key) {
  const name = fileNameOf(labelOf(key));
  return /^\d+$/.test(name) ? `operation ${labelOf(key)}` : name;
}

export function titleOf({ variant, ownTurn }) {
  if (!variant) return "as drawn";
  const name = variant.isNamed ? variant.name : `variant ${variant.name}`;
  const angle = ownTurn & 3 ? `${(ownTurn & 3) * 90}°` : "";
  return [name, angle, ownTurn & 4 ? "mirrored" : ""].filter(Boolean).join(", ");
}

export const byName = new Intl.Collator("en", { numeric: true }).compare;
