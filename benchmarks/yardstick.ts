// A fixed piece of game-like work: random branches over a small typed array. Dividing a rate by this
// one, taken in the same run, cancels the machine's speed. Changing the loop would change the unit.
const cells = new Int32Array(256);

function work(ticks: number): void {
  let x = 0x2545f491;
  for (let tick = 0; tick < ticks; tick++) {
    for (let i = 0; i < 16; i++) {
      x ^= x << 13;
      x ^= x >>> 17;
      x ^= x << 5;
      const at = x & 255;
      if ((x & 0x700) === 0) cells[at] = 0;
      else if (cells[at] > 5) cells[(at + 7) & 255] ^= i;
      else cells[at] += 1;
    }
  }
}

const TICKS = 400_000;

export function cpuSeconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

/** Ticks per CPU second. The first call includes compiling, so throw its figure away. */
export function yardstick(): number {
  const start = cpuSeconds();
  work(TICKS);
  return TICKS / (cpuSeconds() - start);
}
