import { quote, suggest, UsageError } from '../../../env/core/checks.js';
import { isSameJson } from '../../../env/core/json-data.js';
import { createGame } from '../../../env/games.js';
import { ownCards, replaceCards, withOwnCards } from '../../../env/kards/language/checks/card-set.js';
import type { CardDefinition } from '../../../env/kards/cards/definition.js';
import { idsInPlay } from '../../../env/kards/decks/cards-in-play.js';
import type { DeckDefinition } from '../../../env/kards/decks/deck-options.js';
import { FixedDeck } from '../../../env/kards/decks/deck-source.js';
import type { KardsGame } from '../../../env/kards/game.js';
import type { KardsOptions } from '../../../env/kards/options.js';
import { type Interval, scoreInterval } from '../interval.js';
import type { Counters, Tally } from '../tally.js';
import { replaceDecks } from './deck-variant.js';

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

/** Cards that replace those with their ids, and decks that replace those most like them. */
export type Variant = readonly (CardDefinition | DeckDefinition)[];

const isDeck = (change: Variant[number]): change is DeckDefinition => Object.hasOwn(change ?? {}, 'cards');

/** The same game with the variant's changes. A change that could not show is refused. */
export function applyVariant(game: KardsGame, variant: Variant, agents: readonly unknown[]): KardsGame {
  if (!Array.isArray(variant) || variant.length === 0) {
    throw new UsageError(
      'A variant is a list of one or more cards, each with the id of the card to replace, or of changed decks.',
    );
  }
  const options: KardsOptions = game.ruleset.options;
  const cards = variant.filter((change): change is CardDefinition => !isDeck(change));
  const withCards = withOwnCards(options, replaceCards(ownCards(options), cards));
  const changed = createGame('kards', replaceDecks(withCards, variant.filter(isDeck)));

  const inPlay = idsInPlay(changed);
  const { table } = game.ruleset;
  for (const { id } of cards) {
    const before = table.find(id)?.definition;
    if (before === undefined) {
      // A new card is welcome if a deck holds it or an ability makes it. Otherwise its id is a mistake.
      const isMade = JSON.stringify(cards.map((card) => card.abilities)).includes(JSON.stringify(id));
      const { index } = changed.ruleset.table.card(id);
      const isHeld = changed.ruleset.decks.some(
        (deck) => deck instanceof FixedDeck && deck.cardIndexes.includes(index),
      );
      if (isMade || isHeld) continue;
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
