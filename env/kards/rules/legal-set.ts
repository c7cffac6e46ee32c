import {
  type ActionSet,
  isInteger,
  listRun,
  maskEach,
  maskRun,
  maskShortRun,
  nthOfRun,
  sizeOfRun,
} from '../../core/action-set.js';
import {
  firstFew,
  includes,
  keepIf,
  lowest,
  nthLowest,
  only,
  sizeOf,
  withoutLowest,
} from '../../core/bits.js';
import type { HandSet } from '../state/hand.js';
import { HAND_SIZE, LINE_SIZE } from '../state/limits.js';
import type { Positions } from '../state/line.js';
import {
  Action,
  ACTION_PARTS,
  attackAction,
  deployAction,
  FIRST_FRONT_PLACE,
  moveAction,
  TARGETS,
} from './actions.js';
import type { Targets } from './targeting.js';

const NO_TARGETS: readonly Targets[] = Array.from({ length: 2 * LINE_SIZE }, () => 0);

/** Each of `actors` may enter a line at any of its first `positions`. Their actions are a row each, from `first`. */
function nthEntry(first: number, actors: number, positions: number, rank: number): number {
  const row = (rank / positions) | 0;
  return first + LINE_SIZE * nthOfRun(actors, row) + rank - row * positions;
}

/** Lists every position for the actors in `inFull`, and only the last for the others. */
function listEntries(
  first: number,
  actors: number,
  positions: number,
  inFull: number,
  out: Int32Array | number[],
  at: number,
): number {
  let next = at;
  for (let rest = actors; rest !== 0; rest = withoutLowest(rest)) {
    const actor = lowest(rest);
    for (let position = keepIf(!includes(inFull, actor), positions - 1); position < positions; position++)
      out[next++] = first + LINE_SIZE * actor + position;
  }
  return next;
}

/**
 * The legal actions, in the shape that the rules find them: which cards can be deployed and to how many positions,
 * and so on. So the rules need no loop over the cards, or over the units that can move.
 */
export class LegalSet implements ActionSet {
  size = 0;
  /** The actions before `Action.Deploy`, one bit each. */
  private basics = 0;
  private basicCount = 0;
  private deployable: HandSet = 0;
  private deployPositions = 0;
  private playable: HandSet = 0;
  private movers: Positions = 0;
  private movePositions = 0;
  /** One bit for each place. `targets` is valid only for these places. */
  private attackers = 0;
  private readonly targets: Targets[] = NO_TARGETS.slice();

  clear(): void {
    this.size = this.basics = this.basicCount = 0;
    this.deployable = this.playable = this.movers = this.attackers = 0;
  }

  /** Ending, marking and choosing, as one bit for each action. Call it before the other setters, since it resets `size`. */
  setBasics(actions: number): void {
    this.basics = actions;
    this.size = this.basicCount = sizeOf(actions);
  }

  setCardPlays(deployable: HandSet, positions: number, playable: HandSet): void {
    this.deployable = deployable;
    this.deployPositions = positions;
    this.playable = playable;
    this.size += sizeOfRun(deployable) * positions + sizeOfRun(playable);
  }

  setMoves(movers: Positions, positions: number): void {
    this.movers = movers;
    this.movePositions = positions;
    this.size += sizeOfRun(movers) * positions;
  }

  setAttacks(place: number, targets: Targets): void {
    this.attackers |= only(place);
    this.targets[place] = targets;
    this.size += sizeOfRun(targets);
  }

  has(action: number): boolean {
    if (!isInteger(action) || action < 0 || action >= Action.Count) return false;
    if (action < Action.Deploy) return includes(this.basics, action);
    const { from, to } = ACTION_PARTS[action];
    if (action < Action.Play) return includes(this.deployable, from) && to < this.deployPositions;
    if (action < Action.Move) return includes(this.playable, from);
    if (action < Action.Attack) return includes(this.movers, from) && to < this.movePositions;
    return includes(this.attackers, from) && includes(this.targets[from], to - FIRST_FRONT_PLACE);
  }

  nth(rank: number): number {
    const { deployable, deployPositions, playable, movers, movePositions, targets } = this;
    const firstDeploy = this.basicCount;
    const firstPlay = firstDeploy + sizeOfRun(deployable) * deployPositions;
    const firstMove = firstPlay + sizeOfRun(playable);
    const firstAttack = firstMove + sizeOfRun(movers) * movePositions;
    if (rank < firstDeploy) return nthLowest(this.basics, rank);
    if (rank < firstPlay) return nthEntry(Action.Deploy, deployable, deployPositions, rank - firstDeploy);
    if (rank < firstMove) return Action.Play + nthOfRun(playable, rank - firstPlay);
    if (rank < firstAttack) return nthEntry(Action.Move, movers, movePositions, rank - firstMove);
    let left = rank - firstAttack;
    let rest = this.attackers;
    for (; left >= sizeOfRun(targets[lowest(rest)]); rest = withoutLowest(rest))
      left -= sizeOfRun(targets[lowest(rest)]);
    return attackAction(lowest(rest), FIRST_FRONT_PLACE + nthOfRun(targets[lowest(rest)], left));
  }

  writeList(out: Int32Array | number[], at: number): number {
    return this.writeShortList(out, at, ~0, ~0);
  }

  /** `writeList`, with only the rightmost position for the cards and movers that are not given. */
  writeShortList(out: Int32Array | number[], at: number, cards: HandSet, movers: Positions): number {
    let next = listRun(0, this.basics, out, at);
    next = listEntries(Action.Deploy, this.deployable, this.deployPositions, cards, out, next);
    next = listRun(Action.Play, this.playable, out, next);
    next = listEntries(Action.Move, this.movers, this.movePositions, movers, out, next);
    for (let rest = this.attackers; rest !== 0; rest = withoutLowest(rest))
      next = listRun(attackAction(lowest(rest), FIRST_FRONT_PLACE), this.targets[lowest(rest)], out, next);
    return next - at;
  }

  /** It writes in ascending order, since each store puts zeros after its own actions. */
  writeMask(out: DataView, at: number): void {
    maskEach(this.basics, out, at);
    for (let rest = this.deployable; rest !== 0; rest = withoutLowest(rest))
      maskShortRun(firstFew(this.deployPositions), out, (at + deployAction(lowest(rest), 0)) | 0);
    maskRun(this.playable, out, (at + Action.Play) | 0, HAND_SIZE - 4);
    for (let rest = this.movers; rest !== 0; rest = withoutLowest(rest))
      maskShortRun(firstFew(this.movePositions), out, (at + moveAction(lowest(rest), 0)) | 0);
    for (let rest = this.attackers; rest !== 0; rest = withoutLowest(rest)) {
      const first = attackAction(lowest(rest), FIRST_FRONT_PLACE);
      maskRun(this.targets[lowest(rest)], out, (at + first) | 0, TARGETS - 4);
    }
  }
}
