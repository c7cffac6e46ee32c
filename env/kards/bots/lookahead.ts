import { includes, lowest, only, withoutLowest } from '../../core/bits.js';
import type { Game } from '../../core/game.js';
import { enemyOf, type Player } from '../../core/header.js';
import type { Seat } from '../../core/seat.js';
import { choiceKind, ChoiceKind, choosingAbility, isChoicePending } from '../rules/choices.js';
import { disarm } from '../rules/countermeasures.js';
import { Action, ACTION_PARTS, unitInPlace } from '../rules/actions.js';
import { Keyword } from '../state/keywords.js';
import { turnFaceUp } from '../rules/battlefield.js';
import { takeGrants } from '../rules/grants.js';
import { perform } from '../rules/perform.js';
import { refreshAuras } from '../rules/auras.js';
import type { CardTable } from '../language/compiler/table.js';
import { FRONT, Group } from '../state/cells.js';
import { lengthOf } from '../state/line.js';
import type { KardsState } from '../state/state.js';
import { CardValues } from './card-values.js';
import { endingGrants, faceDownLead, handPower, longTermWorth } from './evaluate-extension.js';
import { evaluate } from './evaluate.js';

/** A `KardsGame`, as far as the bots need to know it. */
export type Position = Game & { readonly state: KardsState; readonly ruleset: { readonly table: CardTable } };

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

/** Scratch games for trying actions out: the sampled one at depth 0, and one for each action after it. */
export class Lookahead {
  readonly games: readonly Position[];
  readonly cardValues: CardValues;
  /** The actions that `list` found at each depth. */
  readonly actions: readonly Int32Array[];
  private readonly exposed: Position;
  private rootLongTermWorth = 0;

  constructor(readonly root: Position) {
    this.games = [root, ...Array.from({ length: MAX_PLIES }, () => root.clone())];
    this.actions = this.games.map(() => new Int32Array(Action.Count));
    this.cardValues = new CardValues(root.ruleset.table);
    this.exposed = root.clone();
  }

  get player(): Player {
    return this.root.player;
  }

  /** Call it once the root holds the position to decide in. Returns `evaluate(0)`. */
  begin(): number {
    const { state } = this.root;
    if (state.isExtended) this.rootLongTermWorth = longTermWorth(state, this.player);
    return this.evaluate(0);
  }

  /** Plays an action of the game at `depth`, and returns the result, which is the game at the next depth. */
  step(depth: number, action: number): Position {
    const next = this.games[depth + 1];
    // Most results are only scored, so their legal actions are left for `list` to work out.
    next.cells.set(this.games[depth].cells);
    perform(next.state, action);
    return next;
  }

  /**
   * How good the game at `depth` is for the root's player. A face-down unit counts as the card that the sample
   * gave it, and what was given only for this phase does not count.
   */
  evaluate(depth: number): number {
    const { player, cardValues, exposed } = this;
    const { state, cells } = this.games[depth];
    const ending = state.isExtended ? endingGrants(state, cardValues) : 0;
    if ((state.faceDown | ending) === 0) return evaluate(state, player, cardValues);
    exposed.cells.set(cells);
    exposed.state.work = 0;
    for (let rest = state.everything; rest !== 0; rest = withoutLowest(rest)) {
      turnFaceUp(exposed.state, lowest(rest));
      takeGrants(exposed.state, lowest(rest), ending);
    }
    refreshAuras(exposed.state);
    return evaluate(exposed.state, player, cardValues) + faceDownLead(state, player);
  }

  /** False for the play of a card that uses more than the basic words, and for the answer to its choice. */
  isBasic(action: number): boolean {
    const { root, player, cardValues } = this;
    const { kind, from } = ACTION_PARTS[action];
    if (!root.state.isExtended) return true;
    if (kind === 'choose') return cardValues.hasBasicOrigin(choosingAbility(root.state));
    return (kind !== 'deploy' && kind !== 'play') || cardValues.of(root.state.handCard(player, from)).isBasic;
  }

  /** What the game at `depth` has gained since the root that pays off only in later turns. */
  laterGain(depth: number): number {
    const { root, player, cardValues } = this;
    const { state } = this.games[depth];
    const choosesCard = isChoicePending(root.state) && choiceKind(root.state) !== ChoiceKind.Target;
    const power = choosesCard ? handPower(state, player, cardValues) : 0;
    return longTermWorth(state, player) - this.rootLongTermWorth + power;
  }

  /** Lists the legal actions, with only the rightmost position where all positions are equivalent. Returns how many. */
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
      if (end > index + 1 && !this.doesPositionMatter(state, first)) index = end - 1;
      while (index < end) actions[kept++] = actions[index++];
    }
    return kept;
  }

  /** Whether a Guard, an ability or a plug-in might tell the positions of this deployment or move apart. */
  private doesPositionMatter(state: KardsState, action: number): boolean {
    const { kind, from } = ACTION_PARTS[action];
    const player = state.active;
    const units = state.unitsOf(player);
    const front = state.group(Group.AtFront);
    const mover = kind === 'move' ? only(unitInPlace(state, player, from)) : 0;
    const onLine = units & (kind === 'move' ? front | mover : ~front);
    if (onLine & state.withKeyword(Keyword.Guard) || state.table.hasPlugins) return true;
    if ((onLine & state.faceDown) !== 0) return true;
    for (let rest = onLine & ~state.group(Group.Suppressed); rest !== 0; rest = withoutLowest(rest)) {
      if (this.cardValues.of(state.cardOf(lowest(rest))).isPositional) return true;
    }
    if (kind === 'move') return false;
    const card = state.handCard(player, from);
    return includes(card.keywords, Keyword.Guard) || this.cardValues.of(card).isPositional;
  }
}
