// The choices live in the address, so that they outlast a reload and can be sent as a link.

/** What the address holds, or nothing. A link may have been cut short or edited. */
export function readAddress() {
  try {
    const { request, dice, decisions, selected, show, view } = JSON.parse(
      decodeURIComponent(location.hash.slice(1)),
    );
    const isView =
      [view.left, view.top, view.scale].every(Number.isFinite) &&
      view.scale > 0 &&
      Number.isInteger(view.z);
    const hasPicks = Object.values(decisions).every((pick) => typeof pick === "string");
    return isView && hasPicks && show
      ? { request, dice, decisions, selected, show, view }
      : undefined;
  } catch {
    return undefined;
  }
}

export function writeAddress(state) {
  history.replaceState(null, "", `#${encodeURIComponent(JSON.stringify(state))}`);
}

/**
 * A short stand-in for some data. It leaves out the path of the map, which differs between users.
 */
export function fingerprintOf(words = [], ...more) {
  const text = JSON.stringify([words.slice(3), ...more]);
  let sum = 0;
  for (let i = 0; i < text.length; i++) sum = (Math.imul(sum, 31) + text.charCodeAt(i)) | 0;
  return sum;
}
