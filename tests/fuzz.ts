/** The settings of every fuzz test: seeded, and short unless FUZZ_RUNS asks for more. */
export const FUZZ = { seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 100) };
