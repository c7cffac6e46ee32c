/** Separate from the games themselves, so that a command can list them without loading any rules. */
export const GAME_NAMES = ['kards', 'boss'] as const;

export type GameName = (typeof GAME_NAMES)[number];
