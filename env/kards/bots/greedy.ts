import type { Agent } from '../../core/agent.js';
import { lowest, only, withoutLowest } from '../../core/bits.js';
import { enemyOf } from '../../core/header.js';
import { requireSeat, type Seat } from '../../core/seat.js';
import { CardType, Moment } from '../state/card.js';
import { Global, Pile, Side, Stage } from '../state/cells.js';
import { costOf } from '../state/hand.js';
import type { KardsState } from '../state/state.js';
import { handPlace } from '../state/things.js';
import { Action, ACTION_PARTS } from '../rules/actions.js';
import { mayAurasHaveChanged } from '../rules/auras.js';
import { isChoicePending } from '../rules/choices.js';
import { isOutOfActions } from '../rules/legal.js';
import { changesWorth, improvesTurn } from './evaluate-extension.js';
import { LethalSearch, NO_LETHAL } from './lethal.js';
import { drawSeed, Lookahead, type Position, sampleGame } from './lookahead.js';
import { mulliganAction } from './mulligan.js';
import { actorOf, NO_ACTOR, Plan, Timing } from './plan.js';

const WIN = 2 ** 28;

/** An action is judged with up to this many of the choices that it asks for. */
const MAX_CHOICES = 3;

/** How often a win is replayed with other random numbers, to tell a sure one from a lucky one. */
const WIN_TRIALS = 12;

/** For each kredit that a play brings in, if there is something to spend it on. */
const KREDIT_WORTH = 9;

/** The most actions tried for one play of a card that is not basic. Past that, each choice takes its first answer. */
const MAX_STEPS = 1500;

/** The most that one play adds to the worth of the play before it, since a win in a sample may be luck. */
const MAX_FOLLOW_UP = 400;

/** By this turn, an order is hardly worth saving if nothing else needs the kredits. */
const LAST_PATIENT_TURN = 8;

/** How the position after an action is scored. */
const enum Look {
  Plain,
  /** With what pays off only in later turns. */
  Close,
  /** With that, and with the best plays for the rest of this turn. */
  WithFollowUp,
}

/**
 * One decision's working space. All of it is written before it is read.
 * Cards that are not basic get a closer look, which leaves the play of basic cards as their seeds have it.
 */
class Planner {
  readonly lookahead: Lookahead;
  private readonly lethal: LethalSearch;
  private readonly plan: Plan = new Plan();
  /** The plays that may improve the turn's other plays, and the plans without one of them and after it. */
  private readonly setups: Int32Array = new Int32Array(Action.Count);
  private setupCount = 0;
  private readonly withoutSetup: Plan = new Plan();
  private readonly afterSetup: Plan = new Plan();
  /** The best order to play with kredits that nothing else needs. */
  private spareOrder: number = Action.End;
  private spareGain = 0;
  // These are about the action that is being scored.
  private look: Look = Look.Plain;
  private stepsLeft = 0;
  private isSetup = false;

  constructor(root: Position) {
    this.lookahead = new Lookahead(root);
    this.lethal = new LethalSearch(this.lookahead);
  }

  decide(seat: Seat): number {
    const { state } = this.lookahead.root;
    if (state.global(Global.Stage) === Stage.Mulligan) return mulliganAction(state);
    this.lookahead.begin();
    const win = this.weighActions(seat);
    if (win !== NO_LETHAL) return win;
    const lethal = this.lethal.find();
    if (lethal !== NO_LETHAL) return lethal;
    if (this.setupCount > 0) this.weighSetups();
    if (isChoicePending(state)) return this.plan.answer;
    const play = this.plan.firstPlay(this.kreditsAt(0));
    return play === Action.End ? this.spareOrder : play;
  }

  /** Finds each actor's best play. Returns the surest action that wins at once, or `NO_LETHAL`. */
  private weighActions(seat: Seat): number {
    const { lookahead } = this;
    const { state } = lookahead.root;
    const before = lookahead.evaluate(0);
    let win = NO_LETHAL;
    let mostWins = -1;
    // A choice has to be made, however bad. Any other play has to beat doing nothing.
    this.plan.clear(isChoicePending(state) ? -2 * WIN : 0);
    this.setupCount = this.spareGain = 0;
    this.spareOrder = Action.End;

    for (let index = 0, count = lookahead.list(0); index < count && mostWins < WIN_TRIALS; index++) {
      const action = lookahead.actions[0][index];
      if (action === Action.End && !mayEndingWin(state)) continue;
      const score = this.scoreWith(lookahead.isBasic(action) ? Look.Plain : Look.Close, 0, action);
      if (score === WIN) {
        const wins = this.countWins(seat, action);
        if (wins > mostWins) win = action;
        mostWins = Math.max(mostWins, wins);
      } else if (action !== Action.End) {
        if (this.isSetup) this.setups[this.setupCount++] = action;
        this.consider(action, score - before, Timing.Any);
      }
    }
    return win;
  }

  /** Scores each setup again, with all that the rest of the turn gains from it. */
  private weighSetups(): void {
    const { lookahead, withoutSetup } = this;
    const before = lookahead.evaluate(0);
    if (isChoicePending(lookahead.root.state)) {
      this.plan.clear(-2 * WIN);
      for (let index = 0, count = lookahead.list(0); index < count; index++) {
        const answer = lookahead.actions[0][index];
        this.consider(answer, this.scoreWith(Look.WithFollowUp, 0, answer) - before, Timing.Any);
      }
      return;
    }
    withoutSetup.copy(this.plan);
    for (let index = 0; index < this.setupCount; index++) {
      const setup = this.setups[index];
      const score = this.scoreWith(Look.WithFollowUp, 0, setup);
      const kredits = Math.min(this.kreditsAt(0), this.kreditsAt(1));
      this.consider(setup, score - before - withoutSetup.totalGain(kredits, actorOf(setup)), Timing.Early);
    }
  }

  /** The game at depth 1 must be the one after `action`. */
  private consider(action: number, change: number, timing: Timing): void {
    const { root, player, cardValues } = this.lookahead;
    const { kind, from } = ACTION_PARTS[action];
    const cost = this.kreditsAt(0) - this.kreditsAt(1);
    let gain = change + (cost < 0 ? KREDIT_WORTH * Math.min(-cost, shortfall(root.state)) : 0);
    // A card's changes are there to be used, so they are no reason to keep it.
    if (root.state.isExtended && (kind === 'deploy' || kind === 'play'))
      gain += changesWorth(root.state, handPlace(player, from));
    const isPlain = this.look === Look.Plain;
    const endsTurn = !isPlain && isOutOfActions(this.lookahead.at(1).state);
    this.plan.consider(action, gain, Math.max(0, cost), endsTurn ? Timing.Late : timing);
    if (isPlain || kind !== 'play' || root.state.handCard(player, from).type !== CardType.Order) return;

    const { inHand } = cardValues.of(root.state.handCard(player, from));
    const turns = Math.min(root.state.global(Global.Turn), LAST_PATIENT_TURN) - 1;
    const spareGain = gain + (((inHand * turns) / LAST_PATIENT_TURN) | 0);
    if (spareGain <= this.spareGain) return;
    this.spareGain = spareGain;
    this.spareOrder = action;
  }

  private kreditsAt(depth: number): number {
    return this.lookahead.at(depth).state.side(this.lookahead.player, Side.Kredits);
  }

  private scoreWith(look: Look, depth: number, action: number): number {
    this.look = look;
    this.stepsLeft = look === Look.Plain ? WIN : MAX_STEPS;
    this.isSetup = false;
    return this.score(depth, action, MAX_CHOICES);
  }

  /** The worth of the position after an action and the best choices for it. */
  private score(depth: number, action: number, choicesLeft: number): number {
    const { lookahead } = this;
    const game = lookahead.step(depth, action);
    this.stepsLeft--;
    if (game.over) return game.winner === lookahead.player ? WIN : -WIN;
    if (action === Action.End) return 0;
    if (!isChoicePending(game.state) || choicesLeft === 0) {
      return this.look === Look.Plain ? lookahead.evaluate(depth + 1) : this.scoreClosely(depth + 1);
    }
    const count = lookahead.list(depth + 1);
    let best = -WIN;
    for (let index = 0; index < count && (index === 0 || this.stepsLeft > 0); index++) {
      best = Math.max(best, this.score(depth + 1, lookahead.actions[depth + 1][index], choicesLeft - 1));
    }
    return best;
  }

  private scoreClosely(depth: number): number {
    const { lookahead } = this;
    const { root, cardValues } = lookahead;
    const { state } = lookahead.at(depth);
    const worth = lookahead.evaluate(depth);
    const score = worth + lookahead.laterGain(depth);
    if (isChoicePending(state)) return score;
    if (this.look === Look.WithFollowUp) return score + this.followUp(depth, worth);
    this.isSetup ||= improvesTurn(root.state, state, cardValues);
    return score;
  }

  /** What the kredits that are left can gain in the game at `depth`, whose own worth is given. */
  private followUp(depth: number, worth: number): number {
    const { lookahead, afterSetup } = this;
    afterSetup.clear(0);
    this.look = Look.Plain;
    for (let index = 0, count = lookahead.list(depth); index < count && this.stepsLeft > 0; index++) {
      const action = lookahead.actions[depth][index];
      if (action === Action.End) continue;
      const gain = Math.min(MAX_FOLLOW_UP, this.score(depth, action, 1) - worth);
      const cost = Math.max(0, this.kreditsAt(depth) - this.kreditsAt(depth + 1));
      afterSetup.consider(action, gain, cost, Timing.Any);
    }
    this.look = Look.WithFollowUp;
    return afterSetup.totalGain(this.kreditsAt(depth), NO_ACTOR);
  }

  /** It works one depth further on than `weighActions`, whose game must stay as it is. */
  private countWins(seat: Seat, action: number): number {
    const { lookahead } = this;
    if (lookahead.at(1).over && lookahead.isCertain(1)) {
      for (let trial = 0; trial < WIN_TRIALS; trial++) drawSeed(seat);
      return WIN_TRIALS;
    }
    let wins = 0;
    for (let trial = 0; trial < WIN_TRIALS; trial++) {
      lookahead.resample(seat, 1);
      wins += +(this.scoreWith(this.look, 1, action) === WIN);
    }
    return wins;
  }
}

/** Ending the phase hurts an HQ only through fatigue, or an ability that the turn or a lost aura triggers. */
function mayEndingWin(state: KardsState): boolean {
  const watched = state.side(0, Side.Watched) | state.side(1, Side.Watched);
  const moments = only(Moment.TurnStart) | only(Moment.TurnEnd) | (+state.isExtended << Moment.Always);
  const isOutOfCards = state.side(enemyOf(state.active), Side.DeckSize) === 0;
  return (watched & moments) !== 0 || mayAurasHaveChanged(state) || isOutOfCards;
}

/** How many more kredits it would take to play the whole hand and use every unit. */
function shortfall(state: KardsState): number {
  const player = state.active;
  let wanted = 0;
  for (let index = 0; index < state.side(player, Side.HandSize); index++) {
    wanted += costOf(state.inPile(player, Pile.Hand, index));
  }
  for (let rest = state.unitsOf(player); rest !== 0; rest = withoutLowest(rest)) {
    wanted += state.activationCostOf(lowest(rest));
  }
  return Math.max(0, wanted - state.side(player, Side.Kredits));
}

/**
 * Tries each action on a guess at the hidden cards, and spends its kredits on those that gain the most.
 * It looks further than one action only to finish the game, and after a card that improves the turn's other plays.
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
