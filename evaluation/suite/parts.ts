// The command's help needs these without the suite, so this file imports nothing.
export const PARTS = ['opponents', 'unseen', 'tactics', 'exploitability'] as const;
export type Part = (typeof PARTS)[number];
