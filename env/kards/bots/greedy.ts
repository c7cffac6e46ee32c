import type { Agent } from '../../core/agent.js';
import { lowest, only, withoutLowest } from '../../core/bits.js';
import { enemyOf } from '../../core/header.js';
import { requireSeat, type Seat } from '../../core/seat.js';
import { Moment } from '../state/card.js';
import { Global, Side, Stage } from '../state/cells.js';
import { HAND_SIZE, LINE_SIZE } from '../state/limits.js';
import type { KardsState } from '../state/state.js';
import { Action, ACTION_PARTS } from '../rules/actions.js';
import { mayAurasHaveChanged } from '../rules/auras.js';
import { isChoicePending } from '../rules/choices.js';
import { evaluate } from './evaluate.js';
import { Knapsack } from './knapsack.js';
import { LethalSearch, NO_LETHAL } from './lethal.js';
import { drawSeed, Lookahead, type Position, sampleGame } from './lookahead.js';
import { mulliganAction } from './mulligan.js';

const WIN = 2 ** 28;

/** An action is judged with up to this many of the choices that it asks for. */
const MAX_CHOICES = 3;

/** How often a win is replayed with other random numbers, to tell a sure one from a lucky one. */
const WIN_TRIALS = 12;

/** For each kredit that a play brings in, if there is something to spend it on. */
const KREDIT_WORTH = 9;

/** The cards in hand, then the places of one's own units. Each can make one play at a time. */
const ACTORS = HAND_SIZE + 2 * LINE_SIZE;

function actorOf(action: number): number {
  const { kind, from } = ACTION_PARTS[action];
  return kind === 'move' || kind === 'attack' ? HAND_SIZE + from : kind === 'choose' ? 0 : from;
}

/** One decision's working space. All of it is written before it is read. */
class Planner {
  readonly lookahead: Lookahead;
  private readonly lethal: LethalSearch;
  private readonly knapsack: Knapsack = new Knapsack();
  /** Each actor's best play. */
  private readonly plays: Int32Array = new Int32Array(ACTORS);
  private readonly gains: Int32Array = new Int32Array(ACTORS);
  private readonly costs: Int32Array = new Int32Array(ACTORS);
  private readonly actorOfItem: Int32Array = new Int32Array(ACTORS);

  constructor(root: Position) {
    this.lookahead = new Lookahead(root);
    this.lethal = new LethalSearch(this.lookahead);
  }

  decide(seat: Seat): number {
    const { state } = this.lookahead.root;
    if (state.global(Global.Stage) === Stage.Mulligan) return mulliganAction(state);
    const win = this.weighActions(seat);
    if (win !== NO_LETHAL) return win;
    const lethal = this.lethal.find();
    if (lethal !== NO_LETHAL) return lethal;
    return isChoicePending(state) ? this.plays[0] : this.spend(state.side(seat.player, Side.Kredits));
  }

  /** Finds each actor's best play. Returns the surest action that wins at once, or `NO_LETHAL`. */
  private weighActions(seat: Seat): number {
    const { lookahead, gains } = this;
    const { root, player } = lookahead;
    const before = evaluate(root.state, player, lookahead.cardValues);
    const kredits = root.state.side(player, Side.Kredits);
    let win = NO_LETHAL;
    let mostWins = -1;
    // A choice has to be made, however bad. Any other play has to beat doing nothing.
    gains.fill(isChoicePending(root.state) ? -2 * WIN : 0);

    for (let index = 0, count = lookahead.list(0); index < count && mostWins < WIN_TRIALS; index++) {
      const action = lookahead.actions[0][index];
      if (action === Action.End && !mayEndingWin(root.state)) continue;
      const score = this.score(0, action, MAX_CHOICES);
      if (score === WIN) {
        const wins = this.countWins(seat, action);
        if (wins > mostWins) win = action;
        mostWins = Math.max(mostWins, wins);
      } else if (action !== Action.End) {
        const cost = kredits - lookahead.games[1].state.side(player, Side.Kredits);
        const income = cost < 0 ? Math.min(-cost, shortfall(root.state)) : 0;
        this.consider(action, score - before + KREDIT_WORTH * income, Math.max(0, cost));
      }
    }
    return win;
  }

  private consider(action: number, gain: number, cost: number): void {
    const actor = actorOf(action);
    if (gain <= this.gains[actor]) return;
    this.plays[actor] = action;
    this.gains[actor] = gain;
    this.costs[actor] = cost;
  }

  /** The worth of the position after an action and the best choices for it. */
  private score(depth: number, action: number, choicesLeft: number): number {
    const { lookahead } = this;
    const { player } = lookahead;
    const game = lookahead.step(depth, action);
    if (game.over) return game.winner === player ? WIN : -WIN;
    if (action === Action.End) return 0;
    if (!isChoicePending(game.state) || choicesLeft === 0) {
      return evaluate(game.state, player, lookahead.cardValues);
    }
    let best = -WIN;
    for (let index = 0, count = lookahead.list(depth + 1); index < count; index++) {
      best = Math.max(best, this.score(depth + 1, lookahead.actions[depth + 1][index], choicesLeft - 1));
    }
    return best;
  }

  /** It works one depth further on than `weighActions`, whose game must stay as it is. */
  private countWins(seat: Seat, action: number): number {
    let wins = 0;
    for (let trial = 0; trial < WIN_TRIALS; trial++) {
      sampleGame(seat, this.lookahead.games[1]);
      wins += +(this.score(1, action, MAX_CHOICES) === WIN);
    }
    return wins;
  }

  /** Of the plays that together make the most of the kredits, the best value for its cost goes first. */
  private spend(kredits: number): number {
    const { knapsack, gains, costs, actorOfItem } = this;
    knapsack.clear();
    for (let actor = 0, items = 0; actor < ACTORS; actor++) {
      if (gains[actor] === 0) continue;
      knapsack.add(costs[actor], gains[actor]);
      actorOfItem[items++] = actor;
    }
    let first = -1;
    for (let rest = knapsack.choose(kredits); rest !== 0; rest = withoutLowest(rest)) {
      const actor = actorOfItem[lowest(rest)];
      if (first < 0 || gains[actor] * costs[first] > gains[first] * costs[actor]) first = actor;
    }
    return first < 0 ? Action.End : this.plays[first];
  }
}

/** Ending the phase hurts an HQ only through fatigue, or an ability that the turn or a lost aura triggers. */
function mayEndingWin(state: KardsState): boolean {
  const watched = state.side(0, Side.Watched) | state.side(1, Side.Watched);
  const moments = only(Moment.TurnStart) | only(Moment.TurnEnd);
  const isOutOfCards = state.side(enemyOf(state.active), Side.DeckSize) === 0;
  return (watched & moments) !== 0 || mayAurasHaveChanged(state) || isOutOfCards;
}

/** How many more kredits it would take to play the whole hand and use every unit. */
function shortfall(state: KardsState): number {
  const player = state.active;
  let wanted = 0;
  for (let index = 0; index < state.side(player, Side.HandSize); index++) {
    wanted += state.handCard(player, index).cost;
  }
  for (let rest = state.unitsOf(player); rest !== 0; rest = withoutLowest(rest)) {
    wanted += state.activationCostOf(lowest(rest));
  }
  return Math.max(0, wanted - state.side(player, Side.Kredits));
}

/**
 * Tries each action on a guess at the hidden cards, and spends its kredits on those that gain the most.
 * It looks further than one action only to finish the game.
 */
export function createGreedy(): Agent {
  let planner: Planner | undefined;
  const legal = new Int32Array(Action.Count);
  return {
    act(seat: Seat): number {
      if (requireSeat(seat).writeLegalActions(legal, 0) === 1) {
        // What a seed plays depends on every decision taking a number from the seat's stream.
        drawSeed(seat);
        return legal[0];
      }
      const root = sampleGame(seat, planner?.lookahead.root);
      if (planner?.lookahead.root !== root) planner = new Planner(root);
      return planner.decide(seat);
    },
  };
}
