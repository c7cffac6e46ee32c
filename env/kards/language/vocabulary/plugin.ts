import type { AbilityDefinition, Allegiance, Range } from '../../cards/definition.js';
import type { UnitRef } from '../../state/cells.js';
import type { BattleActions } from './battle-actions.js';
import type { BattleReader } from './battle-reader.js';

/**
 * The words that cards are written in.
 * A word's functions must keep nothing between calls, and take random numbers only from the battle,
 * or clones, searches and replays would differ from the game.
 */
export interface Plugin {
  name: string;
  /** Where it was loaded from, so that worker threads can load it too. */
  url?: string;
  keywords?: Record<string, KeywordSpec>;
  triggers?: Record<string, TriggerSpec>;
  selectors?: Record<string, SelectorSpec>;
  effects?: Record<string, EffectSpec>;
}

/** English stands in where there is no Chinese. */
export interface Translated<T = string> {
  en: T;
  zh?: T;
}

/** What a card may write for a parameter. One with no default is required. */
export type Parameter =
  | { type: 'integer'; min: number; max: number; default?: number }
  | { type: 'option'; options: readonly string[]; default?: string }
  | { type: 'boolean'; default?: boolean }
  | { type: 'range' | 'keyword' | 'card' | 'unitCard'; default?: undefined };

export type Argument = number | string | boolean | Range;
export type Arguments = Readonly<Record<string, Argument>>;

/** How observations sum up what a card does, so that an agent can play one that it never saw. */
export type Traits = Partial<
  Record<
    'damage' | 'destroy' | 'disable' | 'attackBoost' | 'defenseBoost' | 'cards' | 'units' | 'kredits',
    number
  >
>;

/** The words that an effect's or selector's text is built from, in the text's own language. */
export interface Wording {
  /** The targets, or for an effect on a player, that player. */
  target: string;
  /** Whether an effect on a player is on the enemy. */
  isEnemy: boolean;
  cardName(id: string): string;
  keywordName(keyword: string): string;
}

export interface EffectSpec<Args extends Arguments = Arguments> {
  /**
   * What `apply` is called for: each target that is a unit, each target at all, a player, or the attack or
   * order being answered. An effect on a `player` takes a `player` parameter, `friendly` unless given, and its
   * target is that player's HQ.
   */
  on: 'unit' | 'unitOrHq' | 'player' | 'action';
  parameters?: Record<string, Parameter>;
  apply(battle: BattleActions, target: UnitRef, args: Args): void;
  traits?(args: Args): Traits;
  text: Translated<{ phrase(args: Args, wording: Wording): string }['phrase']>;
}

export interface SelectorSpec<Value extends Argument = Argument> {
  parameter: Parameter;
  matches(battle: BattleReader, unit: UnitRef, value: Value): boolean;
  /** Narrows the phrase for the targets: "enemy unit" becomes "enemy unit with Guard". */
  text: Translated<{ phrase(value: Value, wording: Wording): string }['phrase']>;
}

export interface TriggerSpec {
  moment:
    | 'deploy'
    | 'order'
    | 'attack'
    | 'attacked'
    | 'move'
    | 'damage'
    | 'kill'
    | 'destroy'
    | 'turnStart'
    | 'turnEnd';
  /** Whose moments trigger it: the card's own, or others'. A card narrows `any` with `by`. */
  of: 'self' | Allegiance;
  /** A further test, made at that moment. `battle.subject` is the other party. */
  when?(battle: BattleReader): boolean;
  /** A clause, or a label that ends in a colon. `{who}` becomes "this unit", "an enemy order", "your turn"... */
  text: Translated;
}

export interface KeywordSpec {
  name: Translated;
  text: Translated;
  /** A unit has these for as long as it has the keyword. */
  abilities?: readonly AbilityDefinition[];
  /** New amounts for combat damage, before Heavy Armor. `battle.source` has the keyword and fights `battle.subject`. */
  dealsDamage?(battle: BattleReader, amount: number): number;
  takesDamage?(battle: BattleReader, amount: number): number;
}
