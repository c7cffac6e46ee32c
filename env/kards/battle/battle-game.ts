import { requireKnownKeys, UsageError } from '../../core/checks.js';
import { type Position, type StateFormat, withPositionOptions } from '../../core/position.js';
import { freshSeed, hashText, scramble, type Seed } from '../../core/random.js';
import { KardsGame, type KardsRuleset } from '../game.js';
import { checkCardSet, ownCards, withOwnCards } from '../language/checks/card-set.js';
import type { CardTable } from '../language/compiler/table.js';
import {
  DEFAULT_DECKS,
  KARDS_OPTION_NAMES,
  type KardsOptions,
  resolveRuleset,
  stateFormatFor,
} from '../options.js';
import { CardRegistry } from './card-registry.js';
import { CardFeatures } from '../encoding/features.js';

export interface BattleOptions extends KardsOptions {
  /** A fresh one unless given. */
  seed?: Seed;
  position?: Position;
}

const SANDBOX_OPTION_NAMES = ['seed', 'cards', 'plugins', 'playerNames'] as const;
const SANDBOX_SALT = hashText('sandbox');

export type SandboxOptions = Pick<BattleOptions, (typeof SANDBOX_OPTION_NAMES)[number]>;

/** The definitions that a battle has been handed count as cards of its options, in the order that numbered them. */
function stateFormatWith(ruleset: KardsRuleset, table: CardTable): StateFormat {
  const handed = table.cards.slice(ruleset.table.cards.length).map(({ definition }) => definition);
  if (table.definitions.length < ruleset.table.definitions.length + handed.length) {
    throw new UsageError(
      'This battle was handed a card with the id of another, so no game can start from it. Give that card a new id, or put it in the cards option.',
    );
  }
  const options: KardsOptions = ruleset.options;
  return stateFormatFor(checkCardSet(withOwnCards(options, [...ownCards(options), ...handed])));
}

/** A game with a card table of its own, which grows as definitions are handed to it. */
export class BattleGame extends KardsGame {
  readonly registry: CardRegistry;

  private readonly firstSeed: Seed;

  constructor(ruleset: KardsRuleset, seed: Seed = freshSeed(), position?: Position) {
    const registry = new CardRegistry(ruleset.table, ruleset.fingerprint);
    super({
      ...ruleset,
      table: registry.table,
      features: new CardFeatures(registry.table),
      stateFormat: () => stateFormatWith(ruleset, registry.table),
      get fingerprint(): number {
        return registry.fingerprints[registry.fingerprints.length - 1];
      },
    });
    this.registry = registry;
    this.firstSeed = seed;
    this.reset(seed, position === undefined ? undefined : { position });
  }

  /** Whether it is a full game in which nothing has happened since the deal. */
  get isAsDealt(): boolean {
    const dealt = this.clone();
    dealt.reset(this.firstSeed);
    return !this.isSandbox && dealt.cells.every((cell, at) => cell === this.cells[at]);
  }

  get isSandbox(): boolean {
    return this.ruleset.decks.length === 0;
  }

  /** Cards are only ever added, so a state saved with fewer of them still reads the same. */
  protected override get fingerprints(): readonly number[] {
    return this.registry.fingerprints;
  }
}

let defaultRuleset: KardsRuleset | undefined;

/** A battle's own cards may be played from outside its decks, so they do not change the default ones. */
function rulesetFor(options: KardsOptions): KardsRuleset {
  return Object.keys(options).length === 0
    ? (defaultRuleset ??= resolveRuleset({}))
    : resolveRuleset({ ...options, decks: options.decks ?? DEFAULT_DECKS });
}

export function startFullGame(given: BattleOptions): BattleGame {
  requireKnownKeys('option', given, ['seed', ...KARDS_OPTION_NAMES]);
  const { seed, position, ...options } = given;
  return new BattleGame(
    rulesetFor(withPositionOptions(options, position, KARDS_OPTION_NAMES)),
    seed,
    position,
  );
}

export function startSandbox(given: SandboxOptions): BattleGame {
  requireKnownKeys('sandbox option', given, SANDBOX_OPTION_NAMES);
  const { seed, ...options } = given;
  const ruleset = rulesetFor(options);
  return new BattleGame(
    {
      ...ruleset,
      decks: [],
      mulligan: false,
      fingerprint: scramble(ruleset.fingerprint, SANDBOX_SALT),
    },
    seed,
  );
}
