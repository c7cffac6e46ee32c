import type {
  Allegiance,
  AmountRange,
  Bounds,
  CardDefinition,
  Nation,
  Rarity,
  Zone,
} from '../../cards/definition.js';
import type { FEATURES } from '../../state/card.js';
import type { DeckPositionName } from '../../state/events.js';
import type { BANS, PERMITS } from '../../state/extension.js';
import type { Duration } from '../../rules/grants.js';
import type { HAPPENINGS } from '../../rules/history.js';
import type { AmountName, StatName, TAKES } from '../vocabulary/amounts.js';
import type { EffectName, LATER_TIMES } from '../vocabulary/effects.js';
import type { LASTING } from '../vocabulary/lasting.js';
import type { PERIODS, SelectorName } from '../vocabulary/selectors.js';
import type { TriggerName } from '../vocabulary/triggers.js';
import type { Subject } from '../compiler/context.js';

/**
 * What a language must be able to say. The writers decide what there is to say, and hand it over in these shapes.
 * The tables are keyed by the words of the card language, so a word with no text does not compile.
 */

export type HistoryEvent = keyof typeof HAPPENINGS;
export type Period = (typeof PERIODS)[number];
export type Ban = (typeof BANS)[number];
export type Permit = (typeof PERMITS)[number];
export type Feature = (typeof FEATURES)[number];
export type LaterTime = (typeof LATER_TIMES)[number];
export type LastingName = keyof typeof LASTING;
export type DamageSource = 'any' | 'combat' | 'attack' | 'defense' | 'effects' | 'orders';

/** A `source` is whatever deals damage, and a `target` is a unit or an HQ. */
export type Noun = CardDefinition['type'] | 'unit' | 'hq' | 'card' | 'source' | 'target';

/** One particular thing, which a sentence calls by name. */
export type Name =
  | Subject['role']
  | 'self'
  | 'thisCard'
  | 'thisHq'
  | 'friendlyHq'
  | 'enemyHq'
  | 'thatHq'
  | 'thatUnitOrHq'
  | 'victim'
  | 'deployedUnit'
  | 'discarder'
  | 'damageSource'
  | 'otherParty'
  | 'eachOne'
  | 'thatOne'
  | 'lastAffected';

/** How a sentence tells apart the things that it speaks of again, when "it" would not do. */
export type Qualifier = 'that' | 'chosen' | 'first' | 'linked' | 'drawn' | 'discarded' | 'added';

/** `owner` is the player whose thing `of` is. */
export type Player =
  { readonly side: 'friendly' | 'enemy' | 'both' } | { readonly side: 'owner'; readonly of: NounPhrase };

/** Some things, as one place in a sentence speaks of them. */
export interface NounPhrase {
  readonly text: string;
  readonly form: 'pronoun' | 'name' | 'description';
  readonly isPlural: boolean;
  /** For HQs: whose they are. */
  readonly player?: Player;
  /** For cards: whose they are, if that is known. */
  readonly owner?: Player;
  readonly isFromLibrary?: boolean;
}

/** An amount that is worked out in play. A phrase says it in words, or asks for a letter that a note then explains. */
export interface Variable {
  /** Its size: "the number of enemy tanks". */
  readonly text: string;
  /** Whether `text` is a plain noun, which can follow "equal to". */
  readonly isNoun: boolean;
  readonly isNegative: boolean;
  letter(): string;
}

export type Amount = number | Variable;

/** What one field of a selector asks, in the forms that a language has for it. */
export interface Quality {
  /** "is pinned" */
  readonly predicate: string;
  /** "pinned" */
  readonly adjective?: string;
  /** It stands right before the noun: "German". */
  readonly attribute?: string;
  /** It follows "with": "Guard". */
  readonly having?: string;
  /** It follows everything else: "next to it". */
  clause?(isPlural: boolean): string;
  /** A plug-in's text, which rewrites the noun. */
  narrow?(noun: string): string;
}

/** What a text has to say of a selector. Whatever goes without saying is left at `any`, or out. */
export interface Things {
  /** The one thing that it speaks of, if there is one. The rest is then asked of that thing. */
  readonly name: NounPhrase | null;
  readonly side: Allegiance;
  readonly nouns: readonly Noun[];
  readonly line?: 'support' | 'front';
  readonly adjacent?: boolean;
  /** The name of the card with the ability, and whether the selector leaves it out. */
  readonly self: string;
  readonly isOther: boolean;
  /** The trigger's other party, if it leaves that out. */
  readonly except: string | null;
  readonly qualities: readonly Quality[];
  /** Its one quality, if it asks nothing else. */
  readonly onlyQuality?: Quality;
  /** Empty where it looks only at the battlefield, or at what it is given. */
  readonly zones: readonly Zone[];
  readonly top?: number;
  /** The things that it picks from: "them". */
  readonly among?: string;
  readonly history?: { readonly happened: HistoryEvent; readonly during: Period };
}

/**
 * How many things a sentence speaks of: "all tanks", an aura's "tanks", the "tanks" of "the number of tanks",
 * a chosen "a tank", a trigger's "a tank", and the "tank" of "for each tank". An `offer` is a choice among `count`.
 */
export type Quantity =
  | 'all'
  | 'every'
  | 'plural'
  | 'one'
  | 'any'
  | 'each'
  | { readonly pick: 'random' | 'top' | 'latest' | 'offer'; readonly count: Amount };

/** The ends of a range, each a number or an amount in words. */
export type Limits = Readonly<Partial<Record<keyof AmountRange, number | string>>>;

/** A condition with no "if": "you have a tank", and its opposite. */
export interface Statement {
  readonly text: string;
  readonly denial: string;
}

/** What a lasting effect says of its target: "cannot attack". */
export interface Predicate {
  readonly text: string;
  /** It follows "has": "+1 attack". */
  readonly isGift?: boolean;
  /** In place of the target: "you", for an HQ. */
  readonly subject?: string;
}

/** The parameters of all the effects, as text where they name something. Each effect reads its own. */
export interface EffectArguments {
  readonly target: NounPhrase;
  readonly player: Player;
  /** The action being answered: "the attack". */
  readonly answered: string;
  readonly amount: Amount;
  readonly count: Amount;
  readonly keyword: string;
  readonly duration: Duration;
  readonly attack?: Amount;
  readonly defense?: Amount;
  readonly activationCost?: Amount;
  readonly cost?: Amount;
  readonly minCost: Amount;
  readonly card?: string;
  readonly copyOf?: NounPhrase;
  readonly line: 'support' | 'front';
  readonly position: DeckPositionName;
  readonly beside?: NounPhrase;
  /** Who fights, or deals the damage. */
  readonly by?: NounPhrase;
  readonly trigger: 'deployed' | 'destroyed';
  readonly against?: Things;
  readonly source: DamageSource;
  readonly add: Amount;
  readonly times: Amount;
  readonly max?: Amount;
  /** Given abilities, in quotes, and the things that they call `linked`. */
  readonly ability: string;
  readonly abilities: string;
  readonly links?: NounPhrase;
}

interface OwnArguments {
  addCard: { readonly to: 'hand' | 'deck' | 'deckTop' | 'deckBottom' };
  fight: { readonly by: NounPhrase };
  forbid: { readonly action: Ban };
  allow: { readonly action: Permit };
  redirectDamage: { readonly to: NounPhrase };
}

type ArgumentsOf<Word> = EffectArguments & (Word extends keyof OwnArguments ? OwnArguments[Word] : unknown);

interface BlockArguments {
  if: { readonly condition: string; readonly body: string; readonly otherwise?: string };
  /** It happens `times` for `each`, if that is given, and is repeated only if `goesOn` holds. */
  repeat: { readonly times: Amount; readonly each?: string; readonly body: string; readonly goesOn?: string };
  forEach: { readonly each: string; readonly body: string };
  chooseOne: { readonly options: readonly string[]; readonly isRandom: boolean };
  later: { readonly at: LaterTime; readonly skip: Amount; readonly body: string };
}

export type BlockName = keyof BlockArguments;

/** The lasting effects that also act at once, and so can be told as a command. */
type InstantName = Exclude<EffectName, BlockName | LastingName> | 'modify' | 'set' | 'grantKeyword';

/** The fields that `Things` has a place for. */
export const STRUCTURAL_FIELDS = [
  'side',
  'kind',
  'types',
  'line',
  'self',
  'subject',
  'adjacent',
  'zone',
  'is',
  'top',
  'happened',
  'during',
] as const;

type SelectorValues = Record<'cost' | 'attack' | 'defense' | 'activationCost', Limits> &
  Record<
    | 'damaged'
    | 'pinned'
    | 'suppressed'
    | 'arrived'
    | 'attacked'
    | 'wasAttacked'
    | 'guarded'
    | 'faceDown'
    | 'destroyed'
    | 'known'
    | 'armed'
    | 'salvaged'
    | 'created',
    boolean
  > &
  Record<
    'isNot' | 'adjacentTo' | 'sameLineAs' | 'sameSideAs' | 'sameNameAs' | 'sameNationAs' | 'sameTypeAs',
    NounPhrase
  > &
  Record<'tags' | 'cards', readonly string[]> &
  Record<'highest' | 'lowest', StatName> & {
    keyword: string;
    nations: readonly Nation[];
    rarities: readonly Rarity[];
    has: Feature;
    anyOf: readonly Things[];
    except: Things;
  };

export type ValueName = 'slots' | 'kredits' | 'fatigue' | 'turn' | 'eventAmount' | 'dealt' | 'excess';
export type DistinctName = 'nation' | 'type' | 'name' | 'cost';
/** What a trigger's `eventAmount` measures. */
export type Measure = 'damage' | 'amount';
export type Pair = readonly [number | string, number | string];

type AmountValues = Record<'plus' | 'minus' | 'times' | 'divide' | 'least' | 'most' | 'random', Pair> & {
  count: Things;
  stat: { stat: StatName; take: (typeof TAKES)[number]; of: NounPhrase; things?: Things };
  distinct: { distinct: DistinctName; of: NounPhrase };
  value: { value: ValueName; player: Player; measure: Measure };
  if: { condition: string; value: number | string; otherwise: number | string };
};

/** Who is part of a trigger's moment. */
export interface Parties {
  /** The unit or card whose moment it is. */
  readonly who: string;
  /** The other party, if the ability waits for a certain kind. */
  readonly whom?: string;
  /** Whether the ability waits for a combat that destroys the other party. */
  readonly destroys: boolean;
  readonly side: Allegiance;
  readonly keyword: string;
  /** Whether the moment is the card's own, with no `of`. */
  readonly isOwn: boolean;
}

/**
 * How one clause follows another. `afresh` leads to an effect that picks its own targets only then.
 * The last three start a sentence: a plain one, one after a block, and one after what happens later.
 */
export type Joint = 'then' | 'afresh' | 'sentence' | 'afterBlock' | 'afterLater';

export interface ThingPhrases {
  readonly names: Readonly<Record<Name, string>>;
  readonly selectors: {
    readonly [Field in Exclude<SelectorName, (typeof STRUCTURAL_FIELDS)[number]>]: (
      value: SelectorValues[Field],
    ) => Quality;
  };
  pluginQuality(narrow: (noun: string) => string): Quality;
  /** "all other friendly tanks" */
  group(things: Things, quantity: Quantity): string;
  /** "the defender (if it is a tank)" */
  qualified(name: string, things: Things, isChosen: boolean): string;
  /** "them". `name` is given if they have one, and `isPicked` if they are units that a selector picked. */
  pronoun(isPlural: boolean, name: string | undefined, isPicked: boolean): string;
  /** "the drawn cards" */
  recall(qualifier: Qualifier, noun: Noun, isPlural: boolean): string;
  /** "a tank (if any)" */
  ifAny(choice: string): string;
  /** "the attacker is a tank" */
  isSo(name: NounPhrase, things: Things): Statement;
  /** "you have 3 or more units" */
  thereAre(things: Things, bounds: Bounds): Statement;
}

export interface EffectPhrases {
  readonly effects: { readonly [Word in InstantName]: (args: ArgumentsOf<Word>) => string };
  readonly lasting: { readonly [Word in LastingName]: (args: ArgumentsOf<Word>) => Predicate[] };
  readonly blocks: { readonly [Word in BlockName]: (args: BlockArguments[Word]) => string };
  readonly answered: Readonly<Record<'attack' | 'order' | 'move' | 'deployment', string>>;
  playerName(player: Player): string;
  /** For a plug-in's effect, whose text knows only the two sides. */
  asPlayer(player: Player, effect: string): string;
  /** "friendly tanks have Blitz and cannot be pinned". An effect gives its `duration`, so that it never reads as an aura. */
  aura(targets: NounPhrase, predicates: readonly Predicate[], duration?: Duration): string;
  /** "choose a tank" */
  choose(targets: string): string;
  /** "draw a card for each tank" */
  perEach(effect: string, each: string): string;
  /** "draw a card if you have a tank" */
  onlyIf(effect: string, condition: string): string;
  /** "5 instead if you have a tank" */
  instead(amount: number, condition: string): string;
  /** "them" becomes "of them", to follow "for each". */
  eachOf(things: string): string;
}

export interface Phrases extends ThingPhrases, EffectPhrases {
  readonly triggers: Readonly<Record<TriggerName, (parties: Parties) => string>>;
  readonly amounts: { readonly [Word in AmountName]: (value: AmountValues[Word]) => string };
  readonly conditions: {
    amount(amount: number | string, limits: Limits): Statement;
    turn(side: 'friendly' | 'enemy'): Statement;
    and(parts: readonly string[]): Statement;
    or(parts: readonly string[]): Statement;
  };
  /** What `{who}` stands for in a player's moments. */
  readonly orders: Readonly<Record<Allegiance, string>>;
  readonly turns: Readonly<Record<Allegiance, string>>;
  readonly once: Readonly<Record<'turn' | 'game', string>>;
  readonly inHand: string;
  readonly joints: Readonly<Record<Joint, (next: string) => string>>;
  /** "if", "while" or "unless", and then the statement. */
  provided(statement: string, word: 'if' | 'while' | 'unless'): string;
  bracket(text: string): string;
  /** Adds remarks in brackets. A label keeps its colon last. */
  note(text: string, remarks: readonly string[]): string;
  /** "X is its attack" */
  define(letter: string, meaning: string): string;
  quote(text: string): string;
  /** The trigger may be empty. */
  sentence(trigger: string, body: string): string;
  /** A card's own fields, each as an entry in its list of keywords. */
  readonly fields: {
    intel(count: number): string;
    exile(nation: Nation): string;
    alsoType(type: Noun): string;
    promotesTo(card: string): string;
    tags(tags: readonly string[]): string;
  };
  pincer(abilities: string): string;
  card(keywords: readonly string[], sentences: readonly string[]): string;
}
