// The decisions of one roll. It follows the user's wishes where a server could, and keeps what the
// command needs to give the same roll.

const [CAN_BE_TRUE, CAN_BE_FALSE] = [1, 2];

export class Decider {
  /**
   * `wishes` maps a decision's key to its pick. Those in `forced` hold even where no server would
   * make them.
   */
  constructor(dice, wishes, forced) {
    Object.assign(this, {
      dice,
      wishes,
      forced,
      decisions: new Map(),
      picks: [],
      unlikely: new Map(),
      failure: "",
      gap: "",
    });
    Object.assign(this, { names: new Map(), singletons: new Set(), uses: new Map() });
  }

  fail(why) {
    this.failure ||= why;
  }

  /** What a `when` can give now. With too many values to list, it can give either. */
  answers(when) {
    if (!when) return CAN_BE_TRUE;
    const { names, answers } = this.dice.conditions[when];
    const way = names.reduceRight(
      (sum, { name, values }) =>
        sum * (values.length + 1) + values.indexOf(this.names.get(name)) + 1,
      0,
    );
    return Number(answers[way] ?? CAN_BE_TRUE | CAN_BE_FALSE);
  }

  /** Why no server would run the operation, and why none would skip it. Each is "" if one could. */
  gate(op) {
    const answers = this.answers(op.when);
    const broken = answers === 0 ? `its when, ${op.when}, cannot be worked out` : "";
    const neverRuns =
      broken ||
      (answers & CAN_BE_TRUE
        ? op.chance === 0
          ? "its chance is 0"
          : ""
        : `its when, ${op.when}, is false`);
    return {
      answers,
      neverRuns,
      neverSkips: broken || (answers & CAN_BE_FALSE || op.chance < 100 ? "" : "it always runs"),
    };
  }

  /**
   * Takes one of the options, each a `pick` with why it is `barred`, why it would `never` come, and
   * its `fault`.
   */
  take(key, options, { answers }) {
    const open = options.filter((option) => !option.barred);
    const wished = open.find((option) => option.pick === this.wishes.get(key));
    const likely = open.filter((option) => !option.never);
    const option =
      wished && (!wished.never || this.forced.has(key))
        ? wished
        : (likely.find((it) => !it.fault && it.pick !== "none") ??
          likely.find((it) => it.pick !== "none") ??
          likely[0]);
    if (!option) {
      this.fail(
        answers === 0
          ? `${key}: ${options.at(-1).never}`
          : `${key}: no variant is left for this site`,
      );
      if (answers !== 0) this.picks.push(`${key}=run`);
      return options.find((it) => it.pick === "none");
    }
    this.decisions.set(key, option.pick);
    if (option.never) this.unlikely.set(key, option.never);
    if (option.fault) this.fail(`${key}: ${option.fault}`);
    // What the config alone decides needs no pick. A replay would decide it, though, but for its
    // dice.
    const { replayed } = this.dice;
    const isFixed =
      !option.never &&
      likely.length === 1 &&
      (option.pick === "run" || answers === CAN_BE_FALSE) &&
      answers !== (CAN_BE_TRUE | CAN_BE_FALSE);
    if (replayed.length ? !(replayed.includes(key) && option.pick === "run") : !isFixed)
      this.picks.push(`${key}=${option.pick}`);
    return option;
  }

  /**
   * Why a variant cannot be picked at all, and why no server would draw it. `used` has those that
   * may not come again.
   */
  judge(insert, variant, used) {
    const isTaken = (it) => used.has(it) || this.singletons.has(it.singleton);
    const barred = !isTaken(variant)
      ? ""
      : used.has(variant)
        ? "an earlier site has it, and variants cannot repeat"
        : "an earlier site has its singleton";
    // Shuffled sites take their turns in any order, so nothing is sure of what comes before one.
    const isSure = (it) =>
      !insert.shuffles || !it.when || this.dice.conditions[it.when].names.length === 0;
    if (isSure(variant) && !(this.answers(variant.when) & CAN_BE_TRUE))
      return { barred, never: `its when, ${variant.when}, is false` };
    if (this.isOutOfStock(variant))
      return { barred, never: "earlier sites have used up its stock" };
    const isRival = (it) =>
      it.weight > 0 &&
      !it.singleton &&
      !this.isOutOfStock(it) &&
      !isTaken(it) &&
      isSure(it) &&
      this.answers(it.when) === CAN_BE_TRUE;
    const isSpare =
      variant.weight === 0 &&
      (insert.canRepeat || !insert.shuffles) &&
      insert.variants.some(isRival);
    return { barred, never: isSpare ? "its weight is 0, and others are left" : "" };
  }

  isOutOfStock({ counter, stock }) {
    return Boolean(stock) && this.uses.get(counter) >= stock;
  }

  use(insert, variant, used) {
    if ("counter" in variant)
      this.uses.set(variant.counter, (this.uses.get(variant.counter) ?? 0) + 1);
    if (!insert.canRepeat) used.add(variant);
    if (variant.singleton) this.singletons.add(variant.singleton);
    for (const tag of variant.tags) this.names.set(tag, "true");
  }
}
