import { requireKnownKeys } from '../../core/checks.js';
import { freshSeed, hashText, scramble, type Seed } from '../../core/random.js';
import { KardsGame, type KardsRuleset } from '../game.js';
import { KARDS_OPTION_NAMES, type KardsOptions, resolveRuleset } from '../options.js';
import { CardRegistry } from './card-registry.js';
import { CardFeatures } from '../encoding/features.js';

export interface BattleOptions extends KardsOptions {
  /** A fresh one unless given. */
  seed?: Seed;
}

const SANDBOX_OPTION_NAMES = ['seed', 'cards', 'plugins', 'playerNames'] as const;
const SANDBOX_SALT = hashText('sandbox');

export type SandboxOptions = Pick<BattleOptions, (typeof SANDBOX_OPTION_NAMES)[number]>;

/** A game with a card table of its own, which grows as definitions are handed to it. */
export class BattleGame extends KardsGame {
  readonly registry: CardRegistry;

  constructor(ruleset: KardsRuleset, seed: Seed = freshSeed()) {
    const registry = new CardRegistry(ruleset.table, ruleset.fingerprint);
    super({
      ...ruleset,
      table: registry.table,
      features: new CardFeatures(registry.table),
      get fingerprint(): number {
        return registry.fingerprints[registry.fingerprints.length - 1];
      },
    });
    this.registry = registry;
    this.reset(seed);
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

function rulesetFor(options: KardsOptions): KardsRuleset {
  return Object.keys(options).length === 0
    ? (defaultRuleset ??= resolveRuleset({}))
    : resolveRuleset(options);
}

export function startFullGame(given: BattleOptions): BattleGame {
  requireKnownKeys('option', given, ['seed', ...KARDS_OPTION_NAMES]);
  const { seed, ...options } = given;
  return new BattleGame(rulesetFor(options), seed);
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
