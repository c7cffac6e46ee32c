import type { CardType } from '../../../env/boss/cards.js';
import type { Floor } from '../../../env/boss/options.js';
import type { CardDefinition, Nation, Rarity } from '../../../env/kards/cards/definition.js';

export type Result = 'won' | 'lost' | 'drawn';

/** One entry of a menu. */
export interface Choice {
  readonly value: string;
  readonly label: string;
}

/** What every game's scene has. */
export interface SceneBase {
  readonly title: string;
  /** Empty unless this seat is to move. */
  readonly legal: readonly number[];
  readonly ending: { readonly result: Result; readonly text: string } | null;
}

/** A keyword, a state, or an ability that was given. */
export interface Trait {
  readonly id: string;
  readonly name: string;
  readonly reminder?: string;
  /** A number to show beside its icon. */
  readonly count?: number;
}

export interface Stats {
  readonly attack: number;
  readonly defense: number;
  readonly activationCost: number;
}

/** An order is pictured by what it does. */
export type Picture = CardDefinition['type'] | 'barrage' | 'supplies' | 'unknown';

/** A card. An enemy's face-down unit has one too, with the picture `unknown` and no cost or stats. */
export interface CardFace {
  readonly id: string;
  readonly name: string;
  readonly nation: Nation;
  readonly rarity: Rarity;
  readonly type: CardDefinition['type'];
  readonly typeName: string;
  readonly picture: Picture;
  readonly cost: number | null;
  readonly stats: Stats | null;
  /** What to compare a changed card's numbers with. For a damaged unit, the defense is its full one. */
  readonly printed?: { readonly cost: number; readonly stats: Stats | null };
  readonly keywords: readonly Trait[];
  /** Intel and Pincer, which are part of the text. */
  readonly mechanics?: readonly Trait[];
  /** Its abilities. */
  readonly text: string;
  /** All of it in one sentence, for a screen reader. */
  readonly label: string;
}

/** A unit or an HQ. */
export interface BoardCard {
  readonly key: string;
  /** Its index on the battlefield, as actions use it. */
  readonly place: number;
  readonly isOwn: boolean;
  readonly name: string;
  readonly defense: number;
  readonly traits: readonly Trait[];
  readonly label: string;
  /** Null for an HQ. */
  readonly unit: {
    readonly id: number;
    /** With the stats, keywords and abilities that it has now. */
    readonly card: CardFace;
  } | null;
}

export interface HeldCard {
  readonly key: string;
  readonly card: CardFace;
  readonly mark: 'marked' | 'armed' | null;
  /** What holds for it beyond its keywords, such as that the enemy knows it. */
  readonly notes: readonly Trait[];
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
  /** How many more of those were made in secret. */
  readonly unknown: number;
  /** The cards that the viewer knows to be on top of the deck, the topmost first. */
  readonly top: CardList;
  readonly discards: CardList;
  /** Units that are out of the game for a while. */
  readonly removed: CardList;
}

/** One answer to a choice of a card that is offered, or of an option. */
export type Offer = { readonly action: number } & ({ readonly card: CardFace } | { readonly text: string });

export interface PendingChoice {
  readonly kind: 'target' | 'hand' | 'card' | 'option';
  /** What it is for. */
  readonly question: string;
  /** Empty for a target or a card in hand, and for a viewer who may not see them. */
  readonly offers: readonly Offer[];
}

/** The targets that a play or a deployment will ask for. The page asks first, and sends both together. */
export interface Aim {
  readonly action: number;
  /** The card that asks, and what for. */
  readonly origin: string;
  readonly question: string;
  /** Each with the action that will choose it. */
  readonly targets: readonly { readonly key: string; readonly action: number }[];
  /** The unit that is deployed, as it will stand. It may be one of the targets. */
  readonly unit: BoardCard | null;
}

export interface KardsScene extends SceneBase {
  readonly game: 'kards';
  readonly stage: 'mulligan' | 'battle';
  readonly own: PlayerArea;
  readonly enemy: PlayerArea;
  readonly front: readonly BoardCard[];
  readonly choice: PendingChoice | null;
  readonly aims: readonly Aim[];
  /** By key, why each of the mover's cards and units that can do nothing cannot. */
  readonly refusals: Readonly<Record<string, string>>;
}

/** Null for a card whose face the viewer has not seen. */
export type SeenCard = CardType | null;

/** One follow on the pile. */
export interface Stack {
  readonly isOwn: boolean;
  readonly claim: CardType;
  readonly cards: readonly SeenCard[];
}

/** A follow that the viewer may make, and the cards that it would put down. */
export interface Follow {
  readonly action: number;
  readonly claim: CardType;
  readonly cards: readonly CardType[];
}

export interface BossScene extends SceneBase {
  readonly game: 'boss';
  readonly floor: Floor;
  /** Someone who plays the boss faces the challenger. */
  readonly opponent: { readonly name: string; readonly role: 'boss' | 'challenger' };
  /** Which side the viewer plays. */
  readonly role: string;
  /** Of each type, in the whole deck. */
  readonly copies: number;
  readonly speech: string | null;
  readonly isOwnTurn: boolean;
  readonly hand: readonly CardType[];
  readonly otherHand: readonly SeenCard[];
  readonly pile: readonly Stack[];
  /** The cards that a challenge has turned over. They stay until the viewer's next move. */
  readonly reveal: (Stack & { readonly isBluff: boolean }) | null;
  /** The latest move in words, after any challenge that is still shown. */
  readonly news: string;
  readonly follows: readonly Follow[];
  /** For the mover, if a fold would end the fight. */
  readonly foldResult: 'won' | 'lost' | null;
}
