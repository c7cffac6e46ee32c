import { includes, lowest, only, withoutLowest } from '../../core/bits.js';
import { enemyOf, type Player } from '../../core/header.js';
import type { Seat } from '../../core/seat.js';
import { disarm } from '../rules/countermeasures.js';
import { Action, ACTION_PARTS, unitInPlace } from '../rules/actions.js';
import { Keyword } from '../state/keywords.js';
import type { KardsGame } from '../game.js';
import { perform } from '../rules/perform.js';
import { FRONT, Group } from '../state/cells.js';
import { lengthOf } from '../state/line.js';
import type { KardsState } from '../state/state.js';
import { Appraisals } from './card-values.js';

/** The longest line of play that is tried. */
export const MAX_PLIES = 14;

const SEEDS = 2 ** 30;

export const drawSeed = (seat: Seat): number => seat.randomBelow(SEEDS);

/** A game as `seat` might find it. No countermeasure is armed, so that a guess never hides a good play. */
export function imagine(seat: Seat, reuse: KardsGame | undefined): KardsGame {
  const game = seat.resample(drawSeed(seat), reuse) as KardsGame;
  disarm(game.state, enemyOf(seat.player));
  return game;
}

/** Scratch games for trying actions out: the imagined one at depth 0, and one for each action after it. */
export class Lookahead {
  readonly games: readonly KardsGame[];
  readonly appraisals: Appraisals;
  /** The actions that `list` found at each depth. */
  readonly actions: readonly Int32Array[];

  constructor(readonly root: KardsGame) {
    this.games = [root, ...Array.from({ length: MAX_PLIES }, () => root.clone())];
    this.actions = this.games.map(() => new Int32Array(Action.Count));
    this.appraisals = new Appraisals(root.state.table);
  }

  get player(): Player {
    return this.root.player;
  }

  /** Plays an action of the game at `depth`, and returns the result, which is the game at the next depth. */
  step(depth: number, action: number): KardsGame {
    const next = this.games[depth + 1];
    // Most results are only scored, so their legal actions are left for `list` to work out.
    next.cells.set(this.games[depth].cells);
    perform(next.state, action);
    return next;
  }

  /** Lists the legal actions, with only the rightmost position where all come to the same. Returns how many. */
  list(depth: number): number {
    const { legal, state } = this.games[depth];
    if (depth > 0) this.games[depth].updateLegalActions();
    const actions = this.actions[depth];
    const count = legal.writeList(actions, 0);
    let kept = 0;
    for (let index = 0; index < count;) {
      // A card or unit can enter a line at every position or at none.
      const first = actions[index];
      const { kind } = ACTION_PARTS[first];
      const entersLine = kind === 'deploy' || kind === 'move';
      const end = index + (entersLine ? 1 + lengthOf(state.line(kind === 'move' ? FRONT : state.active)) : 1);
      if (end > index + 1 && !this.mindsPosition(state, first)) index = end - 1;
      while (index < end) actions[kept++] = actions[index++];
    }
    return kept;
  }

  /** Whether a Guard, an ability or a plug-in might tell the positions of this deployment or move apart. */
  private mindsPosition(state: KardsState, action: number): boolean {
    const { kind, from } = ACTION_PARTS[action];
    const player = state.active;
    const units = state.unitsOf(player);
    const front = state.group(Group.AtFront);
    const mover = kind === 'move' ? only(unitInPlace(state, player, from)) : 0;
    const onLine = units & (kind === 'move' ? front | mover : ~front);
    if (onLine & state.withKeyword(Keyword.Guard) || state.table.vocabulary.plugins.length > 0) return true;
    for (let rest = onLine & ~state.group(Group.Suppressed); rest !== 0; rest = withoutLowest(rest)) {
      if (this.appraisals.of(state.cardOf(lowest(rest))).isPositional) return true;
    }
    if (kind === 'move') return false;
    const card = state.handCard(player, from);
    return includes(card.keywords, Keyword.Guard) || this.appraisals.of(card).isPositional;
  }
}
