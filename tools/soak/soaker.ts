import { defineTask, type Task, type WorkerPlace } from '../../runtime/workers/task.js';
import { createGame } from '../../env/games.js';
import { NATIONS } from '../../env/kards/cards/definition.js';
import type { KardsGame } from '../../env/kards/game.js';
import { checkPosition, checkRefusal, ensure } from './invariants.js';

const DECKS = [...NATIONS, 'random'] as const;
const PAIRINGS = DECKS.flatMap((first) => DECKS.map((second) => [first, second]));

/** Fatigue ends every game long before this. */
const MAX_ACTIONS = 200_000;

export interface Failure {
  readonly seed: number;
  readonly decks: readonly string[];
  readonly error: string;
}

export interface SoakResult {
  games: number;
  actions: number;
  readonly failures: Failure[];
}

/** Plays a seeded game at random, checking every position. Returns how many actions it took. */
export function soakGame(game: KardsGame, seed: number): number {
  game.reset(seed);
  checkPosition(game);
  let actions = 0;
  for (; !game.over; actions++) {
    ensure(actions < MAX_ACTIONS, 'every game ends');
    const seat = game.seat();
    const action = seat.randomAction();
    // Asking about every action would cost ten times the rest, so each step asks about two.
    checkRefusal(game, action);
    checkRefusal(game, Math.floor(seat.random() * game.actionCount));
    game.apply(action);
    checkPosition(game);
  }
  return actions;
}

/** One worker's share of the games. A game's seed also decides its decks, so the seed alone replays it. */
export class Soaker {
  private readonly games: readonly KardsGame[] = PAIRINGS.map((decks) => createGame('kards', { decks }));

  constructor(private readonly place: WorkerPlace) {}

  play(firstSeed: number, count: number): SoakResult {
    const result: SoakResult = { games: 0, actions: 0, failures: [] };
    for (let offset = this.place.index; offset < count; offset += this.place.count, result.games++) {
      const seed = firstSeed + offset;
      const pairing = seed % PAIRINGS.length;
      try {
        result.actions += soakGame(this.games[pairing], seed);
      } catch (error) {
        result.failures.push({ seed, decks: PAIRINGS[pairing], error: String(error) });
      }
    }
    return result;
  }
}

export const soakTask: Task<null, Soaker> = defineTask(
  'soak',
  async () => ({ start: (_, place) => new Soaker(place) }),
  'soak-worker.js',
);
