// The command's help needs these without the solver, so this file imports nothing.
export const DEFAULT_TARGET = 0.0001;
export const DEFAULT_ITERATIONS = 10_000;
