import { hashText } from '../../core/random.js';
import {
  type AbilityDefinition,
  type AmountDefinition,
  type BlockDefinition,
  boundsOf,
  type ConditionDefinition,
  type EffectDefinition,
  type SelectorDefinition,
} from '../cards/definition.js';
import type { CardTable } from '../language/compiler/table.js';
import type { ReadEffect } from '../language/vocabulary/vocabulary.js';
import type { WordParameter } from '../language/vocabulary/word.js';
import { PLUGIN_WORD, TAG_BUCKETS } from './full-layout.js';

/** Flattens abilities into clauses: one for each effect, with its trigger, condition and target beside it. */

/** By the names of the fields. A category's value is its word. */
export type Values = Record<string, number | string | boolean | undefined>;

/** One field of a selector or a condition. */
type Test = readonly [word?: string, argument?: string, number?: number];

/** What a block's effects inherit. */
interface Scope {
  readonly when: Values;
  readonly target: Values;
}

const TYPICAL_AMOUNT = 2;

/** The selector fields that have a place of their own in a clause. */
const TARGET_FIELDS = ['is', 'zone', 'side', 'kind', 'line', 'pick', 'count'];

/** The stat that an effect's parameter changes. Any other number is its `amount`. */
const STATS: Readonly<Record<string, string | undefined>> = {
  attack: 'attack',
  add: 'attack',
  defense: 'defense',
  cost: 'cost',
  activationCost: 'cost',
};

/** Equal on a card that has a tag and in a selector that asks for it. */
export const tagCode = (tag: string): number => 1 + ((hashText(tag) >>> 0) % TAG_BUCKETS);

const spread = (name: string, [word, argument, number]: Test = []): Values => ({
  [name]: word,
  [`${name}Argument`]: argument,
  [`${name}Number`]: number,
});

export class ClauseReader {
  constructor(private readonly table: CardTable) {}

  /** A given ability's clauses follow the clause that gives it. */
  read(ability: AbilityDefinition, outer: Values = {}): Values[] {
    const { trigger = 'played', of, by, once, zone, when, condition } = ability;
    const word = this.table.vocabulary.triggerOf(ability);
    const { side: whose = 'any', ...watched } = typeof of === 'string' ? { is: of } : (of ?? {});
    const tested = condition ?? when ?? (Object.keys(watched).length > 0 ? watched : undefined);
    const values = {
      ...outer,
      trigger: word.plugin ? PLUGIN_WORD : trigger,
      whose: by ?? (of === undefined ? word.of : String(whose)),
      once,
      fromHand: zone === 'hand',
      ...(tested && this.readCondition(tested)),
    };
    return this.readBlock(ability, { when: values, target: {} });
  }

  private readBlock({ target, effects }: BlockDefinition, outer: Scope): Values[] {
    const scope = this.narrow(outer, target);
    return effects.flatMap((effect) => this.readEffect(effect, scope));
  }

  private narrow(scope: Scope, target: SelectorDefinition | undefined): Scope {
    return target === undefined || target === 'target'
      ? scope
      : { ...scope, target: this.readTarget(target) };
  }

  private readEffect(definition: EffectDefinition, outer: Scope): Values[] {
    const effect = this.table.vocabulary.readEffect(definition);
    const scope = this.narrow(outer, effect.target);
    if (effect.word.on === 'block') return this.readBranches(effect, scope);

    const { name, word, args, player } = effect;
    const isOnThings = typeof word.on !== 'string';
    // An effect on a player has no target, so the place is free for the cards that it copies.
    const copied = args.copyOf === undefined ? {} : this.readTarget(args.copyOf as SelectorDefinition);
    const clause: Values = {
      ...scope.when,
      ...(isOnThings ? scope.target : copied),
      effect: word.plugin ? PLUGIN_WORD : name,
    };
    if (player !== undefined) {
      const isSide = player === 'friendly' || player === 'enemy' || player === 'both';
      Object.assign(clause, isSide ? { side: player === 'both' ? 'any' : player } : { reference: player });
    }
    const given: AbilityDefinition[] = [];
    for (const [key, parameter] of Object.entries(word.parameters ?? {})) {
      if (args[key] === undefined) continue;
      if (parameter.type === 'ability' || parameter.type === 'abilities')
        given.push(...([args[key]].flat() as AbilityDefinition[]));
      else this.addArgument(clause, key, parameter, args[key]);
    }
    return [clause, ...given.flatMap((ability) => this.read(ability, { block: 'given' }))];
  }

  private readBranches({ name, args }: ReadEffect, scope: Scope): Values[] {
    const branch = (block: unknown, values: Values): Values[] =>
      this.readBlock(block as BlockDefinition, {
        ...scope,
        when: { ...scope.when, blockNumber: 0, ...values },
      });
    if (name === 'if') {
      const condition = this.readCondition(args.condition as ConditionDefinition);
      return ['then', 'else'].flatMap((block) =>
        branch({ effects: args[block] ?? [] }, { ...condition, block }),
      );
    }
    if (name === 'chooseOne') {
      const options = args.options as BlockDefinition[];
      return options.flatMap((option, at) => branch(option, { block: 'option', blockNumber: at + 1 }));
    }
    const { effects, times = 0, skip, at } = args;
    const condition = args.while === undefined ? {} : this.readCondition(args.while as ConditionDefinition);
    if (name !== 'later')
      return branch({ effects }, { ...condition, block: name, blockNumber: typical(times) });
    const trigger = String(at).replace('yourTurn', 'turn');
    return branch({ effects }, { block: name, blockNumber: 1 + typical(skip), trigger });
  }

  private addArgument(clause: Values, key: string, { type }: WordParameter, value: unknown): void {
    if (type === 'integer') {
      if (typeof value === 'object')
        clause.computed ??= this.table.vocabulary.readAmount(value as Record<string, unknown>).name;
      const number = typical(value);
      if (STATS[key] === undefined) clause.amount = Math.max(Number(clause.amount ?? 0), Math.abs(number));
      else if (number !== 0) clause[STATS[key] + (number > 0 ? 'Up' : 'Down')] = Math.abs(number);
    } else if (type === 'card' || type === 'unitCard') {
      const { attack, defense, cost } = this.table.card(String(value));
      Object.assign(clause, { attackUp: attack, defenseUp: defense, costUp: cost });
    } else if (key === 'duration') {
      clause.duration = String(value);
    } else if (type === 'filter') {
      // The other party matters more than a condition of the ability.
      Object.assign(clause, this.readCondition(value as ConditionDefinition));
    } else if (typeof value !== 'object') {
      clause.argument ??= String(value);
    }
  }

  private readTarget(selector: SelectorDefinition): Values {
    const { fields, zones } = this.table.vocabulary.readSelector(selector);
    const { is, side, kind, line, pick = 'all', count = 1, types = [] } = fields;
    const [first, second, ...more] = this.readTests(selector, [
      ...TARGET_FIELDS,
      // Only the types of units have flags.
      ...(types.some((type) => type === 'order' || type === 'countermeasure') ? [] : ['types']),
    ]);
    const isSelf = first?.[0] === 'self' && first[1] === 'true';
    return {
      reference: is ?? (isSelf ? 'self' : undefined),
      zone: zones[0],
      side: side ?? 'any',
      kind: kind ?? (zones[0] === 'battlefield' ? 'unit' : 'any'),
      line,
      pick,
      picks: pick === 'all' ? 0 : typical(count),
      ...Object.fromEntries(types.map((type) => [type, true])),
      ...spread('filter', first),
      ...spread('secondFilter', second),
      moreFilters: more.length,
    };
  }

  private readCondition(condition: ConditionDefinition): Values {
    const expression = this.table.vocabulary.readCondition(condition);
    if (expression === null) {
      const { fields } = this.table.vocabulary.readSelector(condition);
      const [word, argument, number] =
        [...this.readTests(condition, ['is', 'side']), ...this.readTests(condition, ['side'])][0] ?? [];
      const { atLeast, atMost } = boundsOf(fields);
      const test: Test = [
        word ?? 'side',
        argument ?? (atMost === undefined ? 'min' : 'max'),
        number ?? atMost ?? atLeast,
      ];
      return { ...spread('condition', test), conditionSide: fields.side ?? 'any' };
    }
    const { name, args } = expression;
    if (name === 'amount')
      return { ...spread('condition', [name, ...readBound(args)]), conditionSide: undefined };
    if (name === 'turn') return { ...spread('condition', [name]), conditionSide: String(args.turn) };
    // A combination keeps the word and number of its first part.
    const [part] = [args[name]].flat() as ConditionDefinition[];
    return { ...this.readCondition(part), condition: name };
  }

  /** In the vocabulary's order, so that the order of a card's fields makes no difference. */
  private readTests(selector: SelectorDefinition, skipped: readonly string[]): Test[] {
    const given: Record<string, unknown> = typeof selector === 'string' ? { is: selector } : selector;
    return [...this.table.vocabulary.selectors].flatMap(([name, { parameter, plugin }]): Test[] => {
      const value = given[name];
      if (value === undefined || (skipped.includes(name) && !plugin)) return [];
      return [[plugin ? PLUGIN_WORD : name, ...readValue(parameter, value)]];
    });
  }
}

/** A computed amount is not known before the game, but a negative factor in it gives its sign. */
function typical(amount: unknown): number {
  if (typeof amount !== 'object') return Number(amount);
  const { times = [] } = amount as { times?: AmountDefinition[] };
  return times.reduce((result: number, factor) => result * (Math.sign(typical(factor)) || 1), TYPICAL_AMOUNT);
}

function readBound(range: Readonly<Record<string, unknown>>): [argument?: string, number?: number] {
  const bound = ['min', 'max', 'above', 'below'].find((key) => range[key] !== undefined);
  return bound === undefined ? [] : [bound, typical(range[bound])];
}

function readValue({ type }: WordParameter, value: unknown): [argument?: string, number?: number] {
  const [first] = [value].flat();
  if (type === 'bounds' || type === 'range') return readBound(value as Record<string, unknown>);
  if (type === 'tags') return [undefined, tagCode(String(first))];
  if (type === 'integer') return [undefined, typical(value)];
  return typeof first === 'object' || type === 'cardIds' ? [] : [String(first)];
}
