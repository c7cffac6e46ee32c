import { lowest, withoutLowest } from '../../core/bits.js';
import { enemyOf, type Player } from '../../core/header.js';
import type { Seat } from '../../core/seat.js';
import { disarm } from '../abilities/countermeasures.js';
import { Action, ACTION_PARTS } from '../actions.js';
import { Keyword } from '../cards/keywords.js';
import type { KardsGame } from '../game.js';
import { Group } from '../state/cells.js';
import type { KardsState } from '../state/state.js';
import { Appraisals } from './appraisal.js';

/** The longest line of play that is tried. */
export const MOST_PLIES = 14;

const SEEDS = 2 ** 30;

/** A game as `seat` might find it. No countermeasure is armed, so that a guess never hides a good play. */
export function imagine(seat: Seat, reuse: KardsGame | undefined): KardsGame {
  const game = seat.resample((seat.random() * SEEDS) | 0, reuse) as KardsGame;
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
    this.games = [root, ...Array.from({ length: MOST_PLIES }, () => root.clone())];
    this.actions = this.games.map(() => new Int32Array(Action.Count));
    this.appraisals = new Appraisals(root.state.table);
  }

  get player(): Player {
    return this.root.player;
  }

  /** Plays an action of the game at `depth`, and returns the result, which is the game at the next depth. */
  step(depth: number, action: number): KardsGame {
    const next = this.games[depth + 1];
    next.copyFrom(this.games[depth]);
    next.applyLegal(action);
    return next;
  }

  /** Lists the legal actions, with only the rightmost position where all come to the same. Returns how many. */
  list(depth: number): number {
    const { legal, state } = this.games[depth];
    const actions = this.actions[depth];
    const count = legal.writeList(actions, 0);
    const isOrderly = this.doPositionsMatter(state);
    let kept = 0;
    for (let index = 0; index < count; index++) {
      const action = actions[index];
      const hasTwin = index + 1 < count && differInPosition(action, actions[index + 1]);
      if (!hasTwin || isOrderly || this.mindsPosition(state, action)) actions[kept++] = action;
    }
    return kept;
  }

  private doPositionsMatter(state: KardsState): boolean {
    const units = state.unitsOf(state.active);
    if (state.table.vocabulary.plugins.length > 0 || units & state.withKeyword(Keyword.Guard)) return true;
    for (let rest = units & state.group(Group.WithAbilities); rest !== 0; rest = withoutLowest(rest)) {
      if (this.appraisals.of(state.cardOf(lowest(rest))).isPositional) return true;
    }
    return false;
  }

  private mindsPosition(state: KardsState, action: number): boolean {
    const { kind, from } = ACTION_PARTS[action];
    if (kind !== 'deploy') return false;
    const card = state.handCard(state.active, from);
    return (card.keywords & (1 << Keyword.Guard)) !== 0 || this.appraisals.of(card).isPositional;
  }
}

function differInPosition(action: number, other: number): boolean {
  const { kind, from } = ACTION_PARTS[action];
  const twin = ACTION_PARTS[other];
  return (kind === 'deploy' || kind === 'move') && twin.kind === kind && twin.from === from;
}
