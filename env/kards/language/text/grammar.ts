import type { Allegiance, Bounds } from '../../cards/definition.js';
import type { Named, Scope } from './scope.js';
import type { Modification } from './words.js';

/** How many of the things in a scope a sentence speaks of. `every` is an aura's, `any` is a trigger's, and a number is picked at random. */
export type Quantity = 'all' | 'every' | 'one' | 'any' | number;

/** Each adds what one selector asks to a noun: "unit" becomes "unit with Guard". */
export type Narrowers = readonly ((noun: string) => string)[];

/** One language's way of putting an ability's parts into words. `card-text.ts` decides what there is to say. */
export interface Grammar {
  readonly names: Readonly<Record<Named, string>>;
  readonly players: Readonly<Record<'friendly' | 'enemy', string>>;
  readonly orders: Readonly<Record<Allegiance, string>>;
  readonly turns: Readonly<Record<Allegiance, string>>;
  readonly theAttack: string;
  readonly theOrder: string;
  /** The quality of being the player's choice. */
  readonly isChosen: string;

  /** "all other friendly tanks" */
  group(scope: Scope, quantity: Quantity, narrowers: Narrowers): string;
  /** "is a tank", "has Guard": what a scope asks of the thing that it names. */
  qualities(scope: Scope, narrowers: Narrowers): string[];
  /** "its target (if it is a tank)" */
  qualified(name: string, qualities: readonly string[]): string;
  /** "them" */
  pronoun(scope: Scope, isPlural: boolean): string;

  /** "if the attacker is a tank" */
  ifNamed(name: string, qualities: readonly string[], holds: boolean, isAura: boolean): string;
  /** "if you have 3 or more units" */
  ifCounted(scope: Scope, bounds: Bounds, narrowers: Narrowers, isAura: boolean): string;

  changes(modification: Modification): string[];
  /** "friendly tanks have Blitz and +1 attack" */
  aura(targets: string, isPlural: boolean, gifts: readonly string[]): string;
  quoteCard(name: string): string;
  /** The trigger and the condition may be empty. */
  sentence(trigger: string, condition: string, effects: readonly string[]): string;
  card(keywords: readonly string[], sentences: readonly string[]): string;
}
