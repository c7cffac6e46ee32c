import { quote, suggest, UsageError } from '../../../env/core/checks.js';
import { isSameJson } from '../../../env/core/json-data.js';
import { createGame } from '../../../env/games.js';
import { ownCards, replaceCards, withOwnCards } from '../../../env/kards/language/checks/card-set.js';
import type { CardDefinition } from '../../../env/kards/cards/definition.js';
import { idsInPlay } from '../../../env/kards/decks/cards-in-play.js';
import type { KardsGame } from '../../../env/kards/game.js';
import type { KardsOptions } from '../../../env/kards/options.js';
import { type Interval, scoreInterval } from '../interval.js';
import type { Counters, Tally } from '../tally.js';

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

/** The same game with these cards in place of those with their ids. A change that could not show is refused. */
export function applyVariant(
  game: KardsGame,
  variant: readonly CardDefinition[],
  agents: readonly unknown[],
): KardsGame {
  if (!Array.isArray(variant) || variant.length === 0) {
    throw new UsageError(
      'A variant is a list of one or more cards, each with the id of the card to replace.',
    );
  }
  const options: KardsOptions = game.ruleset.options;
  const changed = createGame('kards', withOwnCards(options, replaceCards(ownCards(options), variant)));

  const inPlay = idsInPlay(changed);
  const { table } = game.ruleset;
  for (const { id } of variant) {
    const before = table.find(id)?.definition;
    if (before === undefined) {
      // A new card is welcome if an ability makes it. Otherwise its id is a mistake.
      if (JSON.stringify(variant.map((card) => card.abilities)).includes(JSON.stringify(id))) continue;
      const advice = suggest(
        id,
        table.definitions.map((card) => card.id),
      );
      throw new UsageError(`The variant's card ${quote(id)} replaces no card. ${advice}`);
    }
    if (inPlay.has(id) || isSameJson(before, changed.ruleset.table.card(id).definition)) continue;
    throw new UsageError(
      `No deck holds the variant's card ${quote(id)}, of ${before.nation}. Give decks that do, or leave it out.`,
    );
  }
  if (isMirror(options.decks) && new Set(agents).size === 1) {
    throw new UsageError(
      'With one agent and one deck, a variant helps both sides alike. Give two different decks or agents.',
    );
  }
  return changed;
}

/** Whether all the decks of a game's options are the same, so that no deck can do better than another. */
export const isMirror = (decks: unknown): boolean =>
  Array.isArray(decks) && decks.every((deck) => isSameJson(deck, decks[0]));

/** One side's games, each paired with the same deal in the variant. */
export class ChangeTally {
  private readonly before: Tally;
  private readonly after: Tally;
  private readonly difference: Tally;

  constructor(counters: Counters) {
    this.before = counters.addTally();
    this.after = counters.addTally();
    this.difference = counters.addTally();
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
