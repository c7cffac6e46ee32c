import { requireInteger, UsageError } from '../../env/core/checks.js';
import { type MainNation, NATIONS } from '../../env/kards/cards/definition.js';
import type { DeckDefinition } from '../../env/kards/decks/deck-options.js';
import { Tally, type WinRecord } from '../arena/tally.js';
import { findDeck, tooFewCards } from './build.js';
import { CardPool, type PoolOptions } from './card-pool.js';
import { DEFAULT_ROUND_MINUTES, DEFAULT_ROUNDS, MAX_ROUNDS } from './defaults.js';
import { evenly, type FieldDeck, fieldOf, fixedDeck, type Opponents } from './field.js';
import { solveMix } from './mix.js';
import { definitionOf, nationOf } from './ordered-deck.js';
import {
  checkJobOptions,
  type DeckJobOptions,
  type DeckJobResult,
  DeckRunner,
  type Trial,
} from './runner.js';

/** `minutes` and `games` are the budget of each round. */
export interface MetaOptions extends DeckJobOptions, Pick<PoolOptions, 'owned'> {
  /** The most rounds. Each searches one nation's decks. */
  rounds?: number;
}

export interface MixedDeck {
  readonly deck: DeckDefinition;
  readonly nation: MainNation;
  /** How often the mix plays it. */
  readonly share: number;
  /** Its win rate against each deck of the mix, in their order, or null where they played no game. */
  readonly against: readonly (number | null)[];
}

export interface MetaRound {
  /** The name of the deck that the round found. */
  readonly deck: string;
  /** That deck's games against the mix as it was then, on new deals. */
  readonly rating: WinRecord;
  /** Whether it beat the mix, or was the first owned deck, and so joined the decks that the mix is chosen from. */
  readonly joined: boolean;
}

export interface MetaResult extends DeckJobResult {
  /** The largest share first. It is empty if the job was stopped before it had an owned deck. */
  readonly mix: readonly MixedDeck[];
  readonly rounds: readonly MetaRound[];
  /** Whether every nation's search failed to beat this mix. */
  readonly converged: boolean;
}

/** Every pair of the first decks must play, in a part of one round's budget. */
const MAX_FIRST_DECKS = 32;
/** The rest of a round plays the new deck against each of the others. */
const FINDING_SHARE = 0.75;

/** The decks found so far, and their games against each other. */
class Population {
  readonly decks: FieldDeck[] = [];
  /** By the later deck of a pair and then the earlier one, the later one's results. */
  private readonly tallies: Tally[][] = [];

  /** Adds the decks, and plays each against every deck before it. */
  async add(runner: DeckRunner, added: readonly FieldDeck[]): Promise<void> {
    const { decks, tallies } = this;
    const pairs = added.flatMap((deck) => {
      const met = decks.map((opponent) => ({
        pairing: [deck.list(0), opponent.list(0)] as const,
        tally: new Tally(),
      }));
      decks.push(deck);
      tallies.push(met.map(({ tally }) => tally));
      return met;
    });
    function* trials(): Generator<Trial> {
      for (let deal = 0; ; deal++) {
        const { pairing, tally } = pairs[Math.floor(deal / 2) % pairs.length];
        yield { deal, pairings: [pairing], count: ([{ reward }]) => tally.addResult(deal, reward) };
      }
    }
    if (pairs.length === 0) return;
    await runner.play({
      name: 'rating',
      span: [FINDING_SHARE, 1],
      firstSeed: runner.seedFor('pairs'),
      trials: trials(),
    });
  }

  winRate(deck: number, opponent: number): number | null {
    if (deck === opponent) return null;
    const { games, wins, losses } = this.tallies[Math.max(deck, opponent)][Math.min(deck, opponent)].record();
    return games === 0 ? null : (deck > opponent ? wins : losses) / games;
  }

  mix(): Opponents {
    const { decks } = this;
    const lead = (deck: number, other: number): number =>
      (this.winRate(deck, other) ?? 0) - (this.winRate(other, deck) ?? 0);
    return {
      decks: [...decks],
      shares: solveMix(decks.map((_, deck) => decks.map((_, other) => lead(deck, other)))),
    };
  }
}

/**
 * Finds a mix of decks that no new deck beats, by the double oracle method. Each round searches one nation for
 * the best deck against the mix, and the mix is the equilibrium of all the decks that have beaten an earlier one.
 */
export async function findMeta(options: MetaOptions): Promise<MetaResult> {
  const game = checkJobOptions('findMeta', options, ['owned', 'rounds']);
  const { table } = game.ruleset;
  const maxRounds = requireInteger('rounds', options.rounds ?? DEFAULT_ROUNDS, 1, MAX_ROUNDS);
  const pools = NATIONS.map((nation) => new CardPool(game, { owned: options.owned, nation })).filter(
    (pool) => !pool.isEmpty,
  );
  if (pools.length === 0) throw tooFewCards(options);
  const field = fieldOf(game);
  if (field.length > MAX_FIRST_DECKS || field.some(({ isRandom }) => isRandom))
    throw new UsageError(
      `The first mix is chosen from at most ${MAX_FIRST_DECKS} decks, and none may be random. Give other decks.`,
    );
  const firstDecks = field.filter(({ list }) => options.owned === undefined || pools[0].hasCardsOf(list(0)));
  const budget = options.games === undefined ? { minutes: options.minutes ?? DEFAULT_ROUND_MINUTES } : {};

  return DeckRunner.run(game, { ...options, ...budget }, async (runner) => {
    const population = new Population();
    runner.round = 0;
    await population.add(runner, firstDecks);
    // With no deck of the field owned, the first deck is built against the field, and joins whatever it wins.
    let mix = firstDecks.length === 0 ? evenly(field) : population.mix();
    let failures = 0;
    const rounds: MetaRound[] = [];
    while (failures < pools.length && rounds.length < maxRounds && !runner.isStopped) {
      const pool = pools[rounds.length % pools.length];
      runner.round = rounds.length + 1;
      const found = await findDeck(runner, table, pool, mix, FINDING_SHARE);
      if (runner.isStopped) break;
      const { against: _, ...rating } = found.rating;
      const name = `${nationOf(found.deck)}-${runner.round}`;
      const joined = population.decks.length === 0 || rating.interval[0] > 0.5;
      rounds.push({ deck: name, rating, joined });
      failures = joined ? 0 : failures + 1;
      if (!joined) continue;
      await population.add(runner, [fixedDeck(name, found.deck)]);
      mix = population.mix();
    }
    const { decks, shares } = mix;
    const members = [...population.decks.keys()]
      .filter((at) => shares[at] > 0)
      .sort((one, other) => shares[other] - shares[one]);
    return {
      mix: members.map((at) => ({
        deck: definitionOf(decks[at].name, decks[at].list(0), table),
        nation: nationOf(decks[at].list(0)),
        share: shares[at],
        against: members.map((other) => population.winRate(at, other)),
      })),
      rounds,
      converged: failures === pools.length,
    };
  });
}
