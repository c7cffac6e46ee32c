const ITERATIONS = 5000;
/** A share below this is an error of the method or of the payoffs. */
const MIN_SHARE = 0.01;

/**
 * The shares of a mix that no row beats, in a symmetric zero-sum game: a Nash equilibrium, by regret matching+.
 * `payoffs[a][b]` is what row a wins from row b.
 */
export function solveMix(payoffs: readonly (readonly number[])[]): number[] {
  const regrets = [0, 1].map(() => payoffs.map(() => 0));
  const average = payoffs.map(() => 0);
  // The two players take turns, which converges much faster than moving at once.
  for (let iteration = 1; iteration <= 2 * ITERATIONS; iteration++) {
    const own = regrets[iteration % 2];
    const [mix, otherMix] = [normalize(own), normalize(regrets[1 - (iteration % 2)])];
    const values = payoffs.map((row) => dot(row, otherMix));
    const value = dot(values, mix);
    values.forEach((rowValue, row) => {
      own[row] = Math.max(0, own[row] + rowValue - value);
      average[row] += iteration * otherMix[row];
    });
  }
  const shares = normalize(average);
  const least = Math.min(MIN_SHARE, Math.max(...shares));
  return normalize(shares.map((share) => (share < least ? 0 : share)));
}

const dot = (one: readonly number[], other: readonly number[]): number =>
  one.reduce((sum, value, at) => sum + value * other[at], 0);

function normalize(weights: readonly number[]): number[] {
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  return weights.map((weight) => (total > 0 ? weight / total : 1 / weights.length));
}
