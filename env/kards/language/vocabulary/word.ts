import type { Allegiance } from '../../cards/definition.js';
import { type Aura, type DamageKind, type DamageStage, MOMENTS } from '../../state/card.js';
import type { UnitRef } from '../../state/cells.js';
import type { Context, Found } from '../../state/context.js';
import type { Thing } from '../../state/extension.js';
import type { KardsState } from '../../state/state.js';
import type { Duration } from '../../rules/grants.js';
import type { EffectSpec, Parameter, SelectorSpec, Traits, TriggerSpec } from './plugin.js';

/**
 * How a word of the card language is declared. The schema, the checks and the compiler work from its parameters,
 * so a new word needs only its entry in a table of this folder, and its text.
 */

/** What a card writes for a parameter, and what a word's functions are given for it. */
export type WordParameter = { optional?: true; about?: string } &
  /** In an effect, an `integer` may be an amount. A `keyword` is given as `Keywords`, and the rest as written. */
  (
    | Parameter
    /** A list of these words, given as one bit for each. */
    | { type: 'options'; options: readonly string[]; default?: undefined }
    | { type: NestedType; default?: undefined }
  );

export type NestedType =
  /** Lists of text, given as written. */
  | 'tags'
  | 'cardIds'
  /** An `Amount`, two of them, and a range of them as `CompiledBounds`. */
  | 'amount'
  | 'pair'
  | 'bounds'
  /** Each is given as a `Selection`. Only a `target` may have `pick`. */
  | 'reference'
  | 'selector'
  | 'target'
  /** A `Filter`. For a list, it is the filter that meets none of them. */
  | 'filter'
  | 'filters'
  | 'condition'
  | 'conditions'
  /** An `Ability` that can be given, or a list of them. */
  | 'ability'
  | 'abilities'
  /** A block's effects, and the options of `chooseOne`. */
  | 'effects'
  | 'branches';

export type WordParameters = Readonly<Record<string, WordParameter>>;

export const isRequired = (parameter: WordParameter): boolean =>
  parameter.default === undefined && !parameter.optional;

/** The kinds of thing that an effect can act on, in the order of `Where`. */
export const THING_KINDS = ['unit', 'hq', 'hand', 'deck', 'aside'] as const;
export type ThingKind = (typeof THING_KINDS)[number];

export interface EffectWord<Args = never> {
  /** A `block` holds other effects, and the compiler knows what it does. */
  readonly on: readonly ThingKind[] | 'player' | 'action' | 'block';
  readonly parameters?: WordParameters;
  /** For an effect on a player, `thing` is their HQ. */
  apply?(context: Context, thing: Thing, args: Args): void;
  /** Called once in an extended state, before any `apply`. */
  begin?(state: KardsState): void;
  /** Whether `previous` is then what it made, rather than what it acted on. */
  readonly makes?: true;
  /** The durations that `apply` handles. With any other, the effect is given to its target as an aura. */
  readonly durations?: readonly Duration[];
  /** What it adds to the total of `context.each`, as an aura. */
  aura?(context: Context, total: Aura, args: Args): void;
  readonly damageStage?: DamageStage;
  changeDamage?(context: Context, kind: DamageKind, args: Args): number;
  /** Called as it is given as an aura. With `thaw`, the result stands for its arguments from then on. */
  freeze?(context: Context, unit: UnitRef, args: Args): number;
  thaw?(total: Aura, values: number): void;
  /** From its arguments as written, with a typical number for each amount. */
  traits?(args: Readonly<Record<string, never>>): Traits;
  readonly plugin?: EffectSpec;
}

export const isLasting = (word: EffectWord): boolean =>
  word.aura !== undefined || word.changeDamage !== undefined;

/** The kinds of thing that it acts on: none for an effect on a player or an action, or for a block. */
export const reachOf = ({ on }: EffectWord): readonly ThingKind[] => (typeof on === 'string' ? [] : on);

/** A field of a selector. */
export interface SelectorWord<Value = never> {
  readonly parameter: WordParameter;
  /** Those without it say where to look, and the compiler knows them. */
  narrow?(found: Found, context: Context, value: Value): void;
  /** It narrows only cards, since `UnitFields` has it for units. */
  readonly isForCards?: true;
  /** It compares the things that all the other fields have left. */
  readonly isLast?: true;
  readonly plugin?: SelectorSpec;
}

/** An amount or a condition. Its name is also that of its first parameter. */
export interface ExpressionWord<Result, Args = never> {
  readonly parameters: WordParameters;
  evaluate(context: Context, args: Args): Result;
}

export interface TriggerWord {
  readonly moment: (typeof MOMENTS)[number];
  /** Whose moments it hears, unless the ability has `of`. A card narrows `any` with `by`. */
  readonly of: 'self' | Allegiance;
  readonly plugin?: TriggerSpec;
}

export const integer = (min: number, max: number, usual?: number): WordParameter => ({
  type: 'integer',
  min,
  max,
  default: usual,
});
export const option = (options: readonly string[], usual?: string): WordParameter => ({
  type: 'option',
  options,
  default: usual,
});
export const optional = (parameter: WordParameter): WordParameter => ({ ...parameter, optional: true });

/** Checks a word against the type of its arguments, which its table then forgets. */
export const defineEffect = <Args = object>(word: EffectWord<Args>): EffectWord => word;
