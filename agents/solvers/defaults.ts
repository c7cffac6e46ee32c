// The commands' help and `loadAgent` need these without the solver, so this file imports nothing.
export const SOLUTION_EXTENSION = /\.json$/i;
export const DEFAULT_TARGET = 0.0001;
export const DEFAULT_ITERATIONS = 10_000;
