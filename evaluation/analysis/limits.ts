/** What the command line needs to list its flags. */

export const MAX_SAMPLES = 100_000;
export const MAX_SECONDS = 3600;

/** With no budget given, an analysis ends by then even if it has not had all its samples. */
export const DEFAULT_SECONDS = 8;
