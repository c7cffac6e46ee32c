import { lowest, withoutLowest } from '../../core/bits.js';
import type { Game } from '../../core/game.js';
import { enemyOf, Header, type Player } from '../../core/header.js';
import type { Seat } from '../../core/seat.js';
import { choiceKind, ChoiceKind, choosingAbility, isChoicePending } from '../rules/choices.js';
import { disarm } from '../rules/countermeasures.js';
import { Action, ACTION_PARTS } from '../rules/actions.js';
import { turnFaceUp } from '../rules/battlefield.js';
import { takeGrants } from '../rules/grants.js';
import type { LegalSet } from '../rules/legal-set.js';
import { perform } from '../rules/perform.js';
import { refreshAuras } from '../rules/auras.js';
import type { CardTable } from '../language/compiler/table.js';
import { Change, Group, Pile, PILES, RECORDS } from '../state/cells.js';
import type { KardsState } from '../state/state.js';
import { CardValues } from './card-values.js';
import { listDistinct } from './distinct-actions.js';
import { endingGrants, faceDownLead, handPower, longTermWorth } from './evaluate-extension.js';
import { evaluate } from './evaluate.js';

/** A `KardsGame`, as far as the bots need to know it. */
export type Position = Game & {
  readonly state: KardsState;
  readonly legal: LegalSet;
  readonly ruleset: { readonly table: CardTable };
  trialGame(): Position | null;
};

/** The longest line of play that is tried. */
export const MAX_PLIES = 14;

const SEEDS = 2 ** 30;

export const drawSeed = (seat: Seat): number => seat.randomBelow(SEEDS);

/** A determinization of `seat`'s game. No countermeasure is armed, so that a guess never hides a good play. */
export function sampleGame(seat: Seat, reuse: Position | undefined): Position {
  const game = seat.resample(drawSeed(seat), reuse) as Position;
  disarm(game.state, enemyOf(seat.player));
  return game;
}

const NO_DEPTH = -1;

/** The cells up to the end of the decks. */
const BUSY_CELLS = PILES + 2 * Pile.List;

/**
 * Copies what the rules of basic cards read. That leaves out the lists and the discards, and usually the queue and
 * all changes but the lost keywords. `busy` is the start of the source's cells.
 */
function copyForTrial(source: KardsState, busy: Int32Array, target: KardsState): void {
  const needsRest =
    source.group(Group.Choices) | source.group(Group.ChangedThisTurn) | source.group(Group.UnderAura);
  if (needsRest !== 0) return target.cells.set(source.cells);
  target.cells.set(busy);
  for (let unit = 0; unit < RECORDS; unit++)
    target.setChange(unit, Change.LostKeywords, source.change(unit, Change.LostKeywords));
}

/**
 * Games for trying actions out: the sampled one at depth 0, and one for each action after it.
 * With basic cards, the latest is in the trial game, and is saved to `games[depth]` only before a deeper step.
 */
export class Lookahead {
  readonly cardValues: CardValues;
  /** The actions that `list` found at each depth. */
  readonly actions: readonly Int32Array[];
  /** The root's mover. */
  player: Player = 0;
  private readonly games: readonly Position[];
  private readonly busyCells: readonly Int32Array[];
  private readonly trial: Position | null;
  private trialDepth = NO_DEPTH;
  private readonly exposed: Position;
  private rootLongTermWorth: number | null = null;

  constructor(readonly root: Position) {
    this.games = [root, ...Array.from({ length: MAX_PLIES }, () => root.clone())];
    this.busyCells = this.games.map(({ cells }) => cells.subarray(0, BUSY_CELLS));
    this.actions = this.games.map(() => new Int32Array(Action.Count));
    this.cardValues = new CardValues(root.ruleset.table);
    this.trial = root.trialGame();
    this.exposed = root.clone();
  }

  /** Call it whenever the root holds a new position. */
  begin(): void {
    this.player = this.root.player;
    this.rootLongTermWorth = null;
    this.trialDepth = NO_DEPTH;
  }

  /** The game at `depth`. It is valid only until the next call. */
  at(depth: number): Position {
    return depth === this.trialDepth ? this.trial! : this.games[depth];
  }

  /** `at` for a game that much work will be done on. It drops the games at greater depths. */
  open(depth: number): Position {
    const { trial } = this;
    if (trial === null) return this.games[depth];
    if (depth !== this.trialDepth) copyForTrial(this.games[depth].state, this.busyCells[depth], trial.state);
    this.trialDepth = depth;
    return trial;
  }

  /** Plays an action of the game at `depth`, and returns the result, which is the game at the next depth. */
  step(depth: number, action: number): Position {
    const { games, trial } = this;
    if (trial === null) games[depth + 1].cells.set(games[depth].cells);
    else {
      if (depth === this.trialDepth && depth > 0) games[depth].cells.set(trial.cells);
      this.open(depth);
      this.trialDepth = depth + 1;
    }
    const next = trial ?? games[depth + 1];
    // Most results are only scored, so their legal actions are left for `list` to work out.
    perform(next.state, action);
    return next;
  }

  /** Makes the game at `depth`, which is the latest, the one at the depth before. */
  moveUp(depth: number): void {
    if (this.trial === null) this.games[depth - 1].cells.set(this.games[depth].cells);
    else this.trialDepth = depth - 1;
  }

  /** Puts another sample of the seat's game at `depth`. */
  resample(seat: Seat, depth: number): void {
    sampleGame(seat, this.games[depth]);
    this.trialDepth = NO_DEPTH;
  }

  /** Whether the game at `depth` would be the same in every sample: only chance and draws show hidden basic cards. */
  isCertain(depth: number): boolean {
    const { state } = this.at(depth);
    const { cells } = this.root;
    return (
      this.trial !== null &&
      state.cells[Header.Chance] === cells[Header.Chance] &&
      state.cells[state.drawStream(0)] === cells[state.drawStream(0)] &&
      state.cells[state.drawStream(1)] === cells[state.drawStream(1)]
    );
  }

  /**
   * How good the game at `depth` is for the root's player. A face-down unit counts as the card that the sample
   * gave it, and what was given only for this phase does not count.
   */
  evaluate(depth: number): number {
    const { state } = this.open(depth);
    const ending = state.isExtended ? endingGrants(state, this.cardValues) : 0;
    if ((state.faceDown | ending) !== 0) return this.evaluateExposed(state, ending);
    return evaluate(state, this.player, this.cardValues);
  }

  /** False for the play of a card that uses more than the basic words, and for the answer to its choice. */
  isBasic(action: number): boolean {
    const { root, player, cardValues } = this;
    if (!root.state.isExtended) return true;
    const { kind, from } = ACTION_PARTS[action];
    if (kind === 'choose') return cardValues.hasBasicOrigin(choosingAbility(root.state));
    return (kind !== 'deploy' && kind !== 'play') || cardValues.of(root.state.handCard(player, from)).isBasic;
  }

  /** What the game at `depth` has gained since the root that pays off only in later turns. */
  laterGain(depth: number): number {
    const { root, player, cardValues } = this;
    const { state } = this.at(depth);
    const choosesCard = isChoicePending(root.state) && choiceKind(root.state) !== ChoiceKind.Target;
    const power = choosesCard ? handPower(state, player, cardValues) : 0;
    this.rootLongTermWorth ??= longTermWorth(root.state, player);
    return longTermWorth(state, player) - this.rootLongTermWorth + power;
  }

  /** Lists the legal actions, with only the rightmost position where all positions are equivalent. Returns how many. */
  list(depth: number): number {
    const game = this.at(depth);
    if (depth > 0) game.updateLegalActions();
    const { legal } = depth > 0 ? game : this.root;
    return listDistinct(game.state, legal, this.actions[depth], this.cardValues);
  }

  private evaluateExposed(state: KardsState, ending: number): number {
    const { player, cardValues } = this;
    const exposed = this.exposed.state;
    exposed.cells.set(state.cells);
    exposed.work = 0;
    for (let rest = state.everything; rest !== 0; rest = withoutLowest(rest)) {
      turnFaceUp(exposed, lowest(rest));
      takeGrants(exposed, lowest(rest), ending);
    }
    refreshAuras(exposed);
    return evaluate(exposed, player, cardValues) + faceDownLead(state, player);
  }
}
