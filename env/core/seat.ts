import { quote, UsageError } from './checks.js';
import type { Game } from './game.js';
import { Header, type Player } from './header.js';
import type { Encoding, ObservationKind } from './layout.js';
import type { ActionRows } from './lookahead.js';
import { nextBelow, nextFraction, type Seed, STREAM_SIZE } from './random.js';
import { ObservationBuffer } from './observation-buffer.js';

/** One player's side of a game: all that an agent may know or draw on, and nothing else. */
export class Seat<View = unknown> {
  readonly #game: Game<View>;
  readonly #player: Player;

  constructor(game: Game<View>, player: Player) {
    this.#game = game;
    this.#player = player;
  }

  get player(): Player {
    return this.#player;
  }

  get actionCount(): number {
    return this.#game.actionCount;
  }

  get over(): boolean {
    return this.#game.over;
  }

  /** What `owner`, such as an agent, keeps for this seat in this game. The first call in each game runs `create`. */
  memory<Memory>(owner: object, create: () => Memory): Memory {
    if (Object(owner) !== owner || typeof create !== 'function')
      throw new UsageError('memory takes an owner and a function, as in seat.memory(this, () => ({})).');
    const memories = this.#game.memoriesOf(this.#player);
    if (!memories.has(owner)) memories.set(owner, create());
    return memories.get(owner) as Memory;
  }

  /** Empty while the other player is to move, whose options would give their cards away. */
  legalActions(): number[] {
    return this.#isToMove ? this.#game.legalActions() : [];
  }

  /** Each agent asks for the kind that it reads, whichever kind the env gives its learner. */
  observation(kind: ObservationKind = 'default'): Uint8Array {
    return this.#game.observation(this.#player, kind);
  }

  encodingOf(kind: ObservationKind): Encoding {
    return this.#game.encodingOf(kind);
  }

  view(): View {
    return this.#game.view(this.#player);
  }

  /** A game that looks the same from this seat. Passing an earlier result as `reuse` saves allocating. */
  resample(seed: Seed, reuse?: Game<View>): Game<View> {
    return this.#game.resample(this.#player, seed, reuse);
  }

  /** Uniform in [0, 1), from a stream of this seat's own. */
  random(): number {
    return nextFraction(this.#game.cells, this.#stream);
  }

  /** Uniform among 0 to `bound` - 1, from the same stream. Unlike a fraction, it never allocates. */
  randomBelow(bound: number): number {
    return nextBelow(this.#game.cells, this.#stream, bound);
  }

  randomAction(): number {
    if (!this.#isToMove) throw noMove();
    const { legal } = this.#game;
    return legal.nth(this.randomBelow(legal.size));
  }

  /** `legalActions` without allocating. Returns how many it wrote. */
  writeLegalActions(out: Int32Array, at: number): number {
    return this.#isToMove ? this.#game.legal.writeList(out, at) : 0;
  }

  /** `observation` without allocating, over zeroed bytes. */
  writeObservation(out: ObservationBuffer, at: number): void {
    this.#game.writeObservation(this.#player, out, at);
  }

  writeFullObservation(out: ObservationBuffer, at: number): void {
    this.#game.writeFullObservation(this.#player, out, at);
  }

  /** `Game.writeLookahead`, which lists no action while the other player is to move. */
  writeLookahead(out: ObservationBuffer, at: number, rows: ActionRows, first: number): number {
    return this.#isToMove ? this.#game.writeLookahead(out, at, rows, first) : 0;
  }

  get #isToMove(): boolean {
    return this.#game.player === this.#player && !this.#game.over;
  }

  get #stream(): number {
    return Header.SeatStreams + this.#player * STREAM_SIZE;
  }
}

/** Catches the commonest slip with an agent: handing it the game. */
export function requireSeat<View>(seat: Seat<View>): Seat<View> {
  if (typeof seat?.randomAction === 'function') return seat;
  throw new UsageError(`An agent takes a seat, such as game.seat() gives, not ${quote(seat)}.`);
}

export const noMove = (): UsageError => new UsageError('This seat has no move to make.');
