// What the server tells the deck builder. The server holds the deck, and the page only shows it.
import type { CardFace, Choice } from './scenes.js';

/** A deck's listing with the text of every card has about 8,000. */
export const MAX_IMPORT_BYTES = 16 * 1024;

/** The cards that a deck can be built from, cheapest first, and the values of the filters. */
export interface Catalog extends Readonly<Record<'nations' | 'types' | 'rarities', readonly Choice[]>> {
  readonly cards: readonly (CardFace & { readonly isExpansion: boolean })[];
  /** Whether the server's game already has the expansion's cards. */
  readonly hasExpansion: boolean;
}

/** The deck that is being built. */
export interface Draft {
  /** By card id. */
  readonly copies: Readonly<Record<string, number>>;
  readonly size: number;
  readonly fullSize: number;
  /** Such as "Germany 27 + USA 12". */
  readonly nations: string;
  /** Null if the deck is legal. */
  readonly problem: string | null;
  /** The ids of the cards that the deck's nations leave no room for. */
  readonly barred: readonly string[];
  /** The deck as a deck file. */
  readonly text: string;
  readonly canUndo: boolean;
}

/** The search for better swaps. */
export type Advice =
  | { readonly state: 'searching'; readonly fraction: number }
  | {
      readonly state: 'done';
      readonly summary: string;
      readonly swaps: readonly Record<'remove' | 'add' | 'gain', string>[];
    };

export interface BuilderState {
  /** Sent only when the builder opens. */
  readonly catalog?: Catalog;
  readonly draft: Draft;
  readonly advice: Advice | null;
  /** Why the last request changed nothing. A report of progress leaves it as it is. */
  readonly refusal?: string | null;
}
