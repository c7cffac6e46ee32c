import type { Game } from '../../env/core/game.js';
import type { Seat } from '../../env/core/seat.js';
import { knowledgeKey } from './keys.js';
import { type Line, TurnSearch } from './turn-search.js';

/** A way to win within the mover's turn. */
export interface TurnWin {
  /** It ends early if what to do next depends on how its last action turns out. */
  readonly line: Line;
  /** The share of the samples that it wins. A sure win has 1. */
  readonly chance: number;
}

/** A win is sure if it holds in this many samples of the hidden cards and of the luck to come. */
const SAMPLES = 256;

/** The most actions that are tried to find a line, and then to prove it. */
const MAX_TRIED = 50_000;

/** Finds wins from what the mover knows. Samples have fixed seeds, so equal knowledge gives an equal answer. */
class WinSearch {
  private readonly turn: TurnSearch;
  private readonly sample: Game;
  /** By what the mover knows. */
  private readonly proofs = new Map<number, Line | null>();
  private limit = 0;

  /** `known` takes a sample of each position that is asked about. */
  constructor(readonly known: Game) {
    this.turn = new TurnSearch(known);
    this.sample = known.clone();
  }

  find(maxTried: number): TurnWin | null {
    const { known } = this;
    this.restart(maxTried);
    const line = this.findUnopposed(known);
    if (line === null) return null;
    this.restart(maxTried);
    const failures = this.failuresOf(known, line);
    const proof = this.proveFrom(known, line, failures);
    return proof === null ? { line, chance: 1 - failures.length / SAMPLES } : { line: proof, chance: 1 };
  }

  keepsWin(action: number): boolean {
    this.restart(MAX_TRIED);
    return this.provesAfter(this.known, action);
  }

  private restart(maxTried: number): void {
    this.proofs.clear();
    this.limit = this.turn.tried + maxTried;
  }

  private get triesLeft(): number {
    return this.limit - this.turn.tried;
  }

  /** A sure win must also win when the enemy has prepared nothing, so most positions need only this search. */
  private findUnopposed(game: Game): Line | null {
    const { turn } = this;
    game.resample(game.player, 0, turn.world);
    turn.heuristics.disarmEnemy?.();
    return turn.find(turn.world, this.triesLeft);
  }

  /** The seeds of the samples that `line` does not win. */
  private failuresOf(game: Game, line: Line): number[] {
    const { turn, sample } = this;
    const { player } = game;
    const failures: number[] = [];
    for (let seed = 0; seed < SAMPLES; seed++) {
      game.resample(player, seed, sample);
      for (const action of line) {
        if (sample.player !== player || !sample.legal.has(action)) break;
        sample.applyLegal(action);
      }
      if (!turn.hasWon(sample, player)) failures.push(seed);
    }
    turn.tried += SAMPLES;
    return failures;
  }

  private prove(game: Game): Line | null {
    const line = this.findUnopposed(game);
    return line && this.proveFrom(game, line, this.failuresOf(game, line));
  }

  /** Where no one line wins every sample, the mover may still win by looking at each result before going on. */
  private proveFrom(game: Game, line: Line, failures: readonly number[]): Line | null {
    const { turn } = this;
    if (failures.length === 0) return line;
    const isWinnable = (seed: number): boolean =>
      turn.find(game.resample(game.player, seed, turn.world), this.triesLeft) !== null;
    if (!failures.slice(0, 4).every(isWinnable)) return null;
    turn.world.copyFrom(game);
    const actions = new Set([line[0], ...turn.heuristics.actions.subarray(0, turn.heuristics.list())]);
    const first = [...actions].find((action) => this.provesAfter(game, action));
    return first === undefined ? null : [first];
  }

  /** Whether every result of `action` is a win, or a position with a sure one. */
  private provesAfter(game: Game, action: number): boolean {
    const { turn, sample, proofs } = this;
    const { player } = game;
    for (let seed = 0; seed < SAMPLES; seed++) {
      if (this.triesLeft <= 0) return false;
      game.resample(player, seed, sample).applyLegal(action);
      turn.tried++;
      if (turn.hasWon(sample, player)) continue;
      if (sample.over || sample.player !== player) return false;
      const key = knowledgeKey(sample, turn.world);
      if (!proofs.has(key)) proofs.set(key, this.prove(turn.world.clone()));
      if (proofs.get(key) === null) return false;
    }
    return true;
  }
}

let latest: WinSearch | undefined;

function searchOf(seat: Seat): WinSearch {
  const known = seat.resample(0, latest?.known);
  return latest?.known === known ? latest : (latest = new WinSearch(known));
}

/** A sure win within this turn, or else a line that may win, or null. It takes nothing from the seat's stream. */
export const findWin = (seat: Seat, maxTried: number = MAX_TRIED): TurnWin | null =>
  searchOf(seat).find(Math.min(maxTried, MAX_TRIED));

/** Whether the mover still has a sure win within this turn after a legal action, whatever comes of it. */
export const keepsWin = (seat: Seat, action: number): boolean => searchOf(seat).keepsWin(action);
