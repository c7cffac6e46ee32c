// The commands' help and `loadAgent` need these without the solver, so this file imports nothing.
export const SOLUTION_EXTENSION = /\.json$/i;
export const DEFAULT_TARGET = 0.0001;
export const DEFAULT_ITERATIONS = 10_000;

export const METHODS = ['exact', 'tabular', 'ppo'] as const;
export const DEFAULT_RESPONSE_MINUTES = 1;
export const DEFAULT_RATING_GAMES = 10_000;
