import { quote, requireOneOf, UsageError } from '../../env/core/checks.js';
import { createStream, nextBelow, Purpose } from '../../env/core/random.js';
import { createGame } from '../../env/games.js';
import { type CardDefinition, type Nation } from '../../env/kards/cards/definition.js';
import type { KardsGame } from '../../env/kards/game.js';
import { checkCardSet, ownCards, withOwnCards } from '../../env/kards/language/checks/card-set.js';
import type { CardTable } from '../../env/kards/language/compiler/table.js';
import type { CardName } from '../arena/design/card-stats.js';
import { type Interval, scoreInterval } from '../arena/interval.js';
import { Tally } from '../arena/tally.js';
import { evenly, type FieldDeck, fieldOf, opponentIn } from './field.js';
import type { OrderedDeck } from './ordered-deck.js';
import {
  checkJobOptions,
  type DeckJobOptions,
  type DeckJobResult,
  DeckRunner,
  type Trial,
} from './runner.js';

export interface RateOptions extends DeckJobOptions {
  /** Ids or names. The default is every card that a deck can hold. */
  cards?: readonly string[];
  /** Rates each card at every cost from 0 to 12 too. */
  fairCost?: boolean;
}

/** The change in win rate for each copy that replaces an ordinary card. */
export interface Worth {
  /** Deals that were played both with and without the card. */
  readonly deals: number;
  /** Null if there were no deals. */
  readonly worth: number | null;
  readonly interval: Interval;
}

export interface CardRating extends CardName, Worth {
  readonly nation: Nation;
  readonly cost: number;
  /** Set if the whole interval is beyond `OUTLIER_WORTH`. */
  readonly outlier: 'strong' | 'weak' | null;
  /** Only in the decks that already hold cards of its nation. */
  readonly inOwnNation: Worth;
  readonly costs?: readonly (Worth & { readonly cost: number })[];
  /** The cost at which its worth is nearest to 0. Null if it is clearly too strong, or too weak, at all of them. */
  readonly fairCost?: number | null;
}

export interface RateResult extends DeckJobResult {
  /** The best first. */
  readonly cards: readonly CardRating[];
}

type CardTallies = Readonly<Record<'all' | 'ownNation', Tally>>;

export const OUTLIER_WORTH = 0.02;
/** One copy is drawn in too few games to be measured in reasonable time. */
const COPIES = 4;
/** The most kredit slots that turns alone give. */
const MAX_COST = 12;
/** These share one game without them. More would leave a slow agent with no finished trial. */
const CARDS_IN_A_TRIAL = 24;

/** Measures what each card adds to a deck's win rate, by playing the same deals with it and without it. */
export async function rateCards(options: RateOptions): Promise<RateResult> {
  const game = checkJobOptions('rateCards', options, ['cards', 'fairCost']);
  const fairCost = requireOneOf('fairCost', options.fairCost ?? false, [true, false]);
  const cards = findCards(game, options.cards);
  const versions = cards.map((card, index) => (fairCost ? atEveryCost(card, index) : [card]));
  const added = versions.flat().filter(({ token }) => token);
  const given = game.ruleset.options;
  const playedIn = fairCost ? createGame('kards', withOwnCards(given, [...ownCards(given), ...added])) : game;
  const field = fieldOf(playedIn);
  const copies = Math.min(COPIES, ...field.map(({ list }) => list(0).cards.length));
  const tallies = new Map(
    versions.flat().map((card) => [card, { all: new Tally(), ownNation: new Tally() }]),
  );
  const worthOf = (card: CardDefinition, decks: keyof CardTallies = 'all'): Worth => {
    const { sums, mean } = tallies.get(card)![decks];
    const [low, high] = scoreInterval(sums, -1);
    return {
      deals: sums.deals,
      worth: mean === null ? null : mean / copies,
      interval: [low / copies, high / copies],
    };
  };

  const rate = async (runner: DeckRunner): Promise<{ cards: CardRating[] }> => {
    const [firstSeed, placeSeed] = [runner.seedFor('cards'), runner.seedFor('places')];
    const trials = replacements(playedIn.ruleset.table, field, tallies, copies, firstSeed, placeSeed);
    await runner.play({ name: 'rating', span: [0, 1], firstSeed, trials });
    const ratings = cards.map((card, index): CardRating => {
      const { id, name, nation, cost } = card;
      const worth = worthOf(card);
      const [low, high] = worth.interval;
      const outlier = low > OUTLIER_WORTH ? 'strong' : high < -OUTLIER_WORTH ? 'weak' : null;
      const costs = versions[index].map((version) => ({ cost: version.cost, ...worthOf(version) }));
      return {
        id,
        name,
        nation,
        cost,
        ...worth,
        outlier,
        inOwnNation: worthOf(card, 'ownNation'),
        ...(fairCost && { costs, fairCost: findFairCost(costs) }),
      };
    });
    return { cards: ratings.sort((one, other) => (other.worth ?? -1) - (one.worth ?? -1)) };
  };
  return DeckRunner.run(game, options, rate, playedIn);
}

function findCards({ ruleset }: KardsGame, given: unknown): CardDefinition[] {
  const { all, names } = checkCardSet(ruleset.options);
  if (given === undefined) return all.filter(({ token }) => !token);
  if (!Array.isArray(given) || given.length === 0 || given.some((name) => typeof name !== 'string'))
    throw new UsageError('cards must be a list of one or more ids or names. Definitions go in the game.');
  const cards = given.map((name) => {
    const card = names.find(name);
    if (card === undefined) throw new UsageError(names.explainUnknown(name));
    if (card.token)
      throw new UsageError(`${quote(card.name)} is a token, which no deck holds. Rate a card that makes it.`);
    return card;
  });
  return [...new Set(cards)];
}

/** The card, and copies at the other costs. They are tokens, so that no random deck or effect picks them. */
function atEveryCost(card: CardDefinition, index: number): CardDefinition[] {
  const { chineseName: _, importId: __, ...rest } = card;
  const costs = new Set([...Array(MAX_COST + 1).keys(), card.cost]);
  return Array.from(costs, (cost) => {
    const id = `rated-card-${index}-at-cost-${cost}`;
    return cost === card.cost ? card : { ...rest, id, name: id, cost, token: true };
  });
}

/** Worth falls as cost rises, so this is the cost that best parts the worths above 0 from those below it. */
export function findFairCost(costs: readonly (Worth & { readonly cost: number })[]): number | null {
  const isAlways = (holds: (worth: Worth) => boolean): boolean => costs.every(holds);
  if (costs.some(({ worth }) => worth === null)) return null;
  if (isAlways(({ interval: [low] }) => low > 0) || isAlways(({ interval: [, high] }) => high < 0))
    return null;
  const misfits = costs.map(({ cost: fair }) =>
    costs.reduce(
      (sum, { cost, worth }) => sum + (cost === fair || cost < fair !== worth! > 0 ? Math.abs(worth!) : 0),
      0,
    ),
  );
  return costs[misfits.indexOf(Math.min(...misfits))].cost;
}

/**
 * For each deal, a deck as it is, and then with each card in the same few random places. All cards get the same
 * decks, since even a card that does nothing costs one deck twice what it costs another.
 */
function* replacements(
  table: CardTable,
  field: readonly FieldDeck[],
  tallies: ReadonlyMap<CardDefinition, CardTallies>,
  copies: number,
  firstSeed: number,
  placeSeed: number,
): Generator<Trial> {
  const stream = createStream(placeSeed, Purpose.Sampling);
  const { shares } = evenly(field);
  const length = Math.ceil(tallies.size / CARDS_IN_A_TRIAL);
  const groups = Array.from({ length }, (_, part) => [...tallies].filter((_, at) => at % length === part));
  for (let deal = 0; ; deal++) {
    const opponent = field[opponentIn(deal, shares)].list(firstSeed + deal);
    const host = field[nextBelow(stream, 0, field.length)].list(placeSeed + deal);
    const nations = new Set(host.cards.map((card) => table.cards[card].definition.nation));
    const places = new Set<number>();
    while (places.size < copies) places.add(nextBelow(stream, 0, host.cards.length));
    for (const group of groups) {
      const decks = group.map(([{ id }]): OrderedDeck => {
        const { index } = table.card(id);
        return { nation: host.nation, cards: host.cards.map((held, at) => (places.has(at) ? index : held)) };
      });
      yield {
        deal,
        pairings: [host, ...decks].map((deck) => [deck, opponent]),
        count: ([before, ...after]) =>
          group.forEach(([{ nation }, { all, ownNation }], at) => {
            const change = +(after[at].reward > 0) - +(before.reward > 0);
            all.add(deal, change);
            if (nations.has(nation)) ownNation.add(deal, change);
          }),
      };
    }
  }
}
