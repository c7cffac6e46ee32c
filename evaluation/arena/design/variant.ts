import { quote, suggest, UsageError } from '../../../env/core/checks.js';
import { createGame } from '../../../env/games.js';
import { replaceCards } from '../../../env/kards/language/checks/card-set.js';
import type { CardDefinition } from '../../../env/kards/cards/definition.js';
import type { KardsGame } from '../../../env/kards/game.js';
import type { KardsOptions } from '../../../env/kards/options.js';
import { type Interval, scoreInterval } from '../interval.js';
import type { Ledger, Tally } from '../tally.js';

/** A win rate before and after the variant, on the same deals. */
export interface Change {
  readonly games: number;
  readonly before: number | null;
  readonly after: number | null;
  readonly difference: number | null;
  /** The 95% confidence interval of the difference. */
  readonly interval: Interval;
}

/** Each deck's and each agent's change against the field. */
export interface VariantResult {
  readonly decks: readonly (Change & { readonly deck: string })[];
  readonly agents: readonly (Change & { readonly agent: string })[];
}

/** The same game with these cards in place of those with their ids. */
export function applyVariant(game: KardsGame, variant: readonly CardDefinition[]): KardsGame {
  if (!Array.isArray(variant) || variant.length === 0) {
    throw new UsageError(
      'A variant is a list of one or more cards, each with the id of the card to replace.',
    );
  }
  const options: KardsOptions = game.ruleset.options;
  const changed = createGame('kards', { ...options, cards: replaceCards(options.cards ?? [], variant) });

  // A new card is welcome if an ability makes it. Otherwise its id is a slip, and it would change nothing.
  const abilities = JSON.stringify(variant.map((card) => card.abilities));
  const { table } = game.ruleset;
  const stray = variant.find(
    ({ id }) => table.find(id) === undefined && !abilities.includes(JSON.stringify(id)),
  );
  if (stray === undefined) return changed;
  const advice = suggest(
    stray.id,
    table.definitions.map(({ id }) => id),
  );
  throw new UsageError(`The variant's card ${quote(stray.id)} replaces no card. ${advice}`);
}

/** One side's games, each paired with its replay. */
export class ChangeTally {
  private readonly before: Tally;
  private readonly after: Tally;
  private readonly difference: Tally;

  constructor(ledger: Ledger) {
    this.before = ledger.open();
    this.after = ledger.open();
    this.difference = ledger.open();
  }

  add(deal: number, rewardBefore: number, rewardAfter: number): void {
    this.before.addResult(deal, rewardBefore);
    this.after.addResult(deal, rewardAfter);
    this.difference.add(deal, +(rewardAfter > 0) - +(rewardBefore > 0));
  }

  change(): Change {
    const { sums, mean } = this.difference;
    return {
      games: sums.games,
      before: this.before.mean,
      after: this.after.mean,
      difference: mean,
      interval: scoreInterval(sums, -1),
    };
  }
}
