import type { CardDefinition, Nation, Rarity } from '../../../env/kards/cards/definition.js';
import type { SceneBase } from './scene.js';

/** A keyword or a state. */
export interface Trait {
  readonly id: string;
  readonly name: string;
  readonly reminder?: string;
}

export interface Stats {
  readonly attack: number;
  readonly defense: number;
  readonly activationCost: number;
}

/** An order is pictured by what it does. */
export type Picture = CardDefinition['type'] | 'barrage' | 'supplies';

/** A card as printed. */
export interface CardFace {
  readonly id: string;
  readonly name: string;
  readonly nation: Nation;
  readonly rarity: Rarity;
  readonly type: CardDefinition['type'];
  readonly typeName: string;
  readonly picture: Picture;
  readonly cost: number;
  readonly stats: Stats | null;
  readonly keywords: readonly Trait[];
  /** Its abilities. */
  readonly text: string;
  /** All of it in one sentence, for a screen reader. */
  readonly label: string;
}

/** A unit or an HQ. */
export interface BoardCard {
  readonly key: string;
  /** As actions number it. */
  readonly place: number;
  readonly isOwn: boolean;
  readonly defense: number;
  readonly traits: readonly Trait[];
  readonly label: string;
  /** Null for an HQ. */
  readonly unit: {
    readonly id: number;
    readonly card: CardFace;
    readonly attack: number;
    readonly maxDefense: number;
    readonly activationCost: number;
  } | null;
}

export interface HeldCard {
  readonly key: string;
  readonly card: CardFace;
  readonly mark: 'marked' | 'armed' | null;
}

export type CardList = readonly { readonly name: string; readonly cost: number; readonly copies: number }[];

export interface PlayerArea {
  readonly name: string;
  readonly nation: Nation;
  readonly isActive: boolean;
  readonly kredits: number;
  readonly slots: number;
  readonly handSize: number;
  readonly deckSize: number;
  /** The cards of its hand that the viewer knows. */
  readonly hand: readonly HeldCard[];
  readonly support: readonly BoardCard[];
  /** The deck, and with it any cards in hand that the viewer does not know. */
  readonly unseen: CardList;
  readonly discards: CardList;
}

export interface KardsScene extends SceneBase {
  readonly game: 'kards';
  readonly stage: 'mulligan' | 'battle';
  readonly own: PlayerArea;
  readonly enemy: PlayerArea;
  readonly front: readonly BoardCard[];
  /** What a pending choice is for. */
  readonly question: string | null;
}
