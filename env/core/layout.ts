/** One value of an observation. */
export interface ObservationField {
  readonly name: string;
  readonly low: number;
  readonly high: number;
  /** A typical large value. Networks divide by it, since `high` is often far above real play. */
  readonly scale: number;
  readonly description: string;
  /** Set where each exact value up to this one matters, as with a cost: networks then tell them apart. */
  readonly levels?: number;
  /** Set where the value is no quantity, but 1 more than an index in this list. 0 means none. */
  readonly categories?: readonly string[];
  /** Set where the value is 1 more than the number of a slot in this zone. 0 means none. */
  readonly refersTo?: string;
}

/** Slots that share one encoding, each for a card or a type of card. An empty slot is all zeros. */
export interface CardZone {
  readonly name: string;
  /** For each slot, the positions of its values in the observation. */
  readonly slots: readonly (readonly number[])[];
}

/** A few slots that the rules treat almost alike, so that a network may read them in sorted order. */
export interface Symmetry extends Pick<CardZone, 'slots'> {
  /** The places, within a slot, of the values to sort by. The first counts most. */
  readonly sortBy: readonly number[];
  /** For each value of the observation, the `levels` that such a network tells apart. */
  readonly levels: readonly number[];
}

/** What an action does, and to which cards. Slots are numbered through all the zones, in order. */
export interface ActionField {
  readonly name: string;
  /** Actions of one kind differ only in their cards, so a network can score them with shared weights. */
  readonly kind: string;
  readonly source?: number;
  readonly target?: number;
}

/** `full` adds all that a player's view knows to the default, and `lookahead` adds what each legal action would do. */
export const OBSERVATION_KINDS = ['default', 'full', 'lookahead'] as const;
export type ObservationKind = (typeof OBSERVATION_KINDS)[number];

export interface Encoding {
  readonly observation: readonly ObservationField[];
  /** Empty if no parts of the observation are alike. */
  readonly zones: readonly CardZone[];
  readonly actions: readonly ActionField[];
  readonly symmetry?: Symmetry;
  /** In a game that can try out its actions: what `Seat.writeLookahead` writes. */
  readonly lookahead?: Encoding;
  /** In such an encoding: the values that come with each action. The first is how good the action looks. */
  readonly actionFeatures?: readonly ObservationField[];
}

export function field(
  name: string,
  high: number,
  description: string,
  scale: number = high,
): ObservationField {
  return Object.freeze({ name, low: 0, high, scale, description });
}

export const flag = (name: string, description: string): ObservationField => field(name, 1, description);

export const exact = (levels: number, plain: ObservationField): ObservationField =>
  Object.freeze({ ...plain, levels });

export const category = (
  name: string,
  categories: readonly string[],
  description: string,
): ObservationField =>
  Object.freeze({ ...field(name, categories.length, description), levels: categories.length, categories });
