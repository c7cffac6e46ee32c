import { loadAgent } from '../../agents/load-agent.js';
import type { Agent } from '../../env/core/agent.js';
import type { Player } from '../../env/core/header.js';
import { Match } from '../../env/core/match.js';
import { listCard } from '../../env/kards/decks/deck-source.js';
import { KardsGame, type KardsRuleset } from '../../env/kards/game.js';
import { Pile, Side } from '../../env/kards/state/cells.js';
import { MAX_DECK_CARDS } from '../../env/kards/state/limits.js';
import type { KardsState } from '../../env/kards/state/state.js';
import { Pacer } from '../../runtime/signals.js';
import { deserializeGame, type SerializedGame } from '../../runtime/workers/serialized-game.js';
import type { WorkerPlace } from '../../runtime/workers/task.js';
import { isBot, namedAgent, playNamed } from '../arena/named-agent.js';
import { listedCards, type OrderedDeck } from './ordered-deck.js';

export interface DeckJob {
  readonly game: SerializedGame;
  /** It plays both sides. */
  readonly agent: string | Agent;
  readonly agentName: string;
  /** Whether worker 0 leaves all the games to the others. */
  readonly background: boolean;
}

export interface DeckGame {
  readonly seed: number;
  /** The seat of `deck`. */
  readonly seat: Player;
  readonly deck: OrderedDeck;
  readonly opponent: OrderedDeck;
}

/** How a game went for its `deck`. */
export interface GameResult {
  readonly reward: number;
  /** The cards of its list that left the deck. */
  readonly drawn: readonly number[];
}

/** Games in memory that all the workers share, so that none of them needs a copy. */
export interface SharedGames {
  /** For each game its seed, its `seat`, and then each seat's nation, number of cards and cards. */
  readonly rows: Float64Array;
  /** How many games workers have taken. */
  readonly taken: Int32Array;
  /** Once it is not 0, workers drop their unfinished games. */
  readonly stopped: Int32Array;
}

const DECK_AT = 2;
const DECK_WIDTH = 2 + MAX_DECK_CARDS;
const ROW_WIDTH = DECK_AT + 2 * DECK_WIDTH;
/** Blocks are the same for any number of workers, so an agent's batches are too. */
const BATCHED_BLOCK = 16;

export function shareGames(games: readonly DeckGame[]): SharedGames {
  const rows = new Float64Array(
    new SharedArrayBuffer(games.length * ROW_WIDTH * Float64Array.BYTES_PER_ELEMENT),
  );
  games.forEach(({ seed, seat, deck, opponent }, index) => {
    rows.set([seed, seat], index * ROW_WIDTH);
    (seat === 0 ? [deck, opponent] : [opponent, deck]).forEach(({ nation, cards }, player) =>
      rows.set([nation, cards.length, ...cards], index * ROW_WIDTH + DECK_AT + player * DECK_WIDTH),
    );
  });
  const counter = (): Int32Array => new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
  return { rows, taken: counter(), stopped: counter() };
}

export async function start(job: DeckJob, { index }: WorkerPlace): Promise<DeckWorker> {
  const game = (await deserializeGame(job.game)) as KardsGame;
  const agent = typeof job.agent === 'string' ? await loadAgent(job.agent, game) : job.agent;
  return new DeckWorker(game, agent, job.agentName, job.background && index === 0);
}

/** One thread's part in playing games that each have their own decks. */
export class DeckWorker {
  private readonly matches: readonly Match[];
  private readonly pacer: Pacer = new Pacer();
  private readonly shouldPause: (() => boolean) | undefined;
  /** The row of the game that is being dealt. */
  private row: Float64Array = new Float64Array(0);

  constructor(
    game: KardsGame,
    agent: Agent,
    private readonly name: string,
    private readonly isIdle: boolean,
  ) {
    const source = {
      name: 'deck',
      writeList: (state: KardsState, player: Player) => this.writeList(state, player),
    };
    const ruleset: KardsRuleset = { ...game.ruleset, decks: [source, source] };
    const pilot = isBot(agent, game) ? agent : namedAgent(name, agent);
    const length = agent.actBatch === undefined ? 1 : BATCHED_BLOCK;
    this.matches = Array.from({ length }, () => new Match(new KardsGame(ruleset), [pilot, pilot]));
    this.shouldPause = isBot(agent, game) ? undefined : () => this.pacer.isDue;
  }

  /** Plays until no game is left, and gives the results of those that it finished, each with its index. */
  async play({ rows, taken, stopped }: SharedGames): Promise<[number, GameResult][]> {
    const results: [number, GameResult][] = [];
    const isStopped = (): boolean => Atomics.load(stopped, 0) !== 0;
    while (!this.isIdle && !isStopped()) {
      const first = Atomics.add(taken, 0, this.matches.length);
      const block = this.matches.slice(0, Math.max(0, rows.length / ROW_WIDTH - first));
      if (block.length === 0) break;
      const seats = block.map(({ game }, place) => {
        this.row = rows.subarray((first + place) * ROW_WIDTH);
        game.reset(this.row[0]);
        return this.row[1] as Player;
      });
      while (!playNamed(block, [this.name, this.name], this.shouldPause)) {
        await this.pacer.pause();
        if (isStopped()) return results;
      }
      block.forEach(({ game }, place) =>
        results.push([first + place, resultOf(game as KardsGame, seats[place])]),
      );
      if (this.pacer.isDue) await this.pacer.pause();
    }
    return results;
  }

  private writeList(state: KardsState, player: Player): void {
    const at = DECK_AT + player * DECK_WIDTH;
    state.setSide(player, Side.Nation, this.row[at]);
    for (const card of this.row.subarray(at + 2, at + 2 + this.row[at + 1]))
      listCard(state, player, card | 0);
  }
}

function resultOf(game: KardsGame, seat: Player): GameResult {
  const { state } = game;
  const drawn = listedCards(state, seat);
  for (let at = 0; at < state.side(seat, Side.DeckSize); at++) {
    const listed = drawn.indexOf(state.inPile(seat, Pile.Deck, at));
    if (listed >= 0) drawn.splice(listed, 1);
  }
  return { reward: game.reward(seat), drawn };
}
