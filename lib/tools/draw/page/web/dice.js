// The library's dice: SplitMix64, with its unbiased draw.

export class Dice {
  constructor(state) {
    this.state = state;
  }

  next() {
    let mixed = (this.state = BigInt.asUintN(64, this.state + 0x9e3779b97f4a7c15n));
    mixed = BigInt.asUintN(64, (mixed ^ (mixed >> 30n)) * 0xbf58476d1ce4e5b9n);
    mixed = BigInt.asUintN(64, (mixed ^ (mixed >> 27n)) * 0x94d049bb133111ebn);
    return mixed ^ (mixed >> 31n);
  }

  weighted(weights) {
    const total = BigInt(weights.reduce((sum, weight) => sum + weight));
    let drawn = total > 1n ? this.next() : 0n;
    while (drawn < 2n ** 64n % total) drawn = this.next();
    let left = Number(drawn % total);
    return weights.findIndex((weight) => (left -= weight) < 0);
  }
}
