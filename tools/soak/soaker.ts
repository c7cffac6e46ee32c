import { deserializeGame, type SerializedGame } from '../../runtime/workers/serialized-game.js';
import { defineTask, type Task, type WorkerPlace } from '../../runtime/workers/task.js';
import { enemyOf, type Player, PLAYERS } from '../../env/core/header.js';
import { createGame } from '../../env/games.js';
import type { KardsGame } from '../../env/kards/game.js';
import { ACTION_PARTS } from '../../env/kards/rules/actions.js';
import { CardType } from '../../env/kards/state/card.js';
import { Side } from '../../env/kards/state/cells.js';
import type { Style } from '../generator/abilities.js';
import { randomOptions } from '../generator/random-cards.js';
import { checkAurasAreCurrent } from './auras.js';
import { ensure } from './checking.js';
import { checkPosition, checkRefusal, checkResample } from './invariants.js';

/** Fatigue, or the limit on turns, ends every game long before this. */
const MAX_ACTIONS = 200_000;
const ACTIONS_PER_RESAMPLE = 64;
/** Games with consecutive seeds that go to one worker, and that share one set of generated cards. */
const BLOCK = 200;
const STYLES: readonly Style[] = [{}, { extreme: true }, {}, { basic: true }];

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

function isArming({ state }: KardsGame, action: number): boolean {
  const { kind, from } = ACTION_PARTS[action];
  return kind === 'play' && state.handCard(state.active, from).type === CardType.Countermeasure;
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
    // Arming is a secret, so no aura may notice it yet.
    const refreshesAuras = game.state.isExtended && !isArming(game, action);
    game.apply(action);
    checkPosition(game);
    if (refreshesAuras) checkAurasAreCurrent(game);
    if ((seed + actions) % ACTIONS_PER_RESAMPLE === 0) checkResample(game, viewerAt(game, actions), seed);
  }
  return actions;
}

const viewerAt = ({ player }: KardsGame, actions: number): Player =>
  actions % 2 === 0 ? player : enemyOf(player);

/** One worker's share of the games. A game's seed also decides its decks, so the seed alone replays it. */
export class Soaker {
  private generated?: { readonly block: number; readonly game: KardsGame };

  /** With no `game`, each block of seeds has generated cards of its own. */
  constructor(
    private readonly game: KardsGame | null,
    private readonly place: WorkerPlace,
  ) {}

  play(firstSeed: number, count: number): SoakResult {
    const result: SoakResult = { games: 0, actions: 0, failures: [] };
    for (let seed = firstSeed; seed < firstSeed + count; seed++) {
      const block = Math.floor(seed / BLOCK);
      if (block % this.place.count !== this.place.index) continue;
      const game = this.game ?? this.generate(block);
      result.games++;
      try {
        result.actions += soakGame(game, seed);
      } catch (error) {
        const decks = PLAYERS.map((player) => game.ruleset.decks[game.state.side(player, Side.DeckIndex)]);
        result.failures.push({ seed, decks: decks.map(({ name }) => name), error: String(error) });
      }
    }
    return result;
  }

  private generate(block: number): KardsGame {
    if (this.generated?.block !== block) {
      const options = randomOptions(block, STYLES[block % STYLES.length]);
      this.generated = { block, game: createGame('kards', options) };
    }
    return this.generated.game;
  }
}

export const soakTask: Task<SerializedGame | null, Soaker> = defineTask(
  'soak',
  async () => ({
    start: async (game, place) => new Soaker(game && ((await deserializeGame(game)) as KardsGame), place),
  }),
  'soak-worker.js',
);
