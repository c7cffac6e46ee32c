import { includes } from '../../core/bits.js';
import { UsageError } from '../../core/checks.js';
import { type Card, CardType, isUnit } from '../state/card.js';
import { Global, Side } from '../state/cells.js';
import type { Thing } from '../state/extension.js';
import { isArmed } from '../state/hand.js';
import { Keyword } from '../state/keywords.js';
import { HAND_SIZE, LINE_SIZE } from '../state/limits.js';
import { lengthOf } from '../state/line.js';
import { putAside } from '../state/registers.js';
import type { KardsState } from '../state/state.js';
import { handPlace, NOTHING } from '../state/things.js';
import { deployAction, playAction } from '../rules/actions.js';
import { hasValidChoices } from '../rules/choices.js';
import { addUnseen } from '../rules/knowledge.js';
import { finishAction } from '../rules/perform.js';
import { deploy, playOrder } from '../rules/plays.js';
import { type Refusal, refuseCost, refuseEntry, refuseHeld } from '../rules/refusals.js';
import type { BattleGame } from './battle-game.js';
import type { CardInput } from './card-registry.js';
import { addHiddenCard } from './debug.js';
import { type ActionResult, refused, runAction } from './results.js';

/** The mover's plays of a card that is named, not numbered. In a sandbox it need not be in hand. */

interface Source {
  readonly card: Card;
  /** Null for a card from outside the game. */
  readonly handIndex: number | null;
}

/** A caller's position. Anything invalid becomes a position that no line has. */
export function readPosition(position: unknown, rightEnd: number): number {
  const wanted = position ?? rightEnd;
  return typeof wanted === 'number' && Number.isInteger(wanted) && wanted >= 0 && wanted < LINE_SIZE
    ? wanted
    : LINE_SIZE;
}

/** Copies in one hand may differ. This ranks them: one that can be played, then one that is not armed. */
const obstaclesTo = (state: KardsState, handIndex: number): number =>
  2 * +isArmed(state, state.active, handIndex) + +(refuseHeld(state, handIndex) !== null);

/** The leftmost of the matches with the fewest obstacles. */
function findInHand(state: KardsState, matches: (card: Card) => boolean): Source | null {
  const hand = Array.from({ length: state.side(state.active, Side.HandSize) }, (_, handIndex) => ({
    card: state.handCard(state.active, handIndex),
    handIndex,
  }));
  const copies = hand.filter(({ card }) => matches(card));
  return copies.sort((a, b) => obstaclesTo(state, a.handIndex) - obstaclesTo(state, b.handIndex))[0] ?? null;
}

function findSource({ state, registry, isSandbox }: BattleGame, input: CardInput): Source | ActionResult {
  try {
    const read = registry.read(input);
    const held = findInHand(state, (card) =>
      typeof input === 'string' ? card.definition.id === input : card === read,
    );
    return held ?? (isSandbox ? { card: read, handIndex: null } : refused('noSuchCard'));
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    return refused(typeof input === 'object' && input !== null ? 'invalidCard' : 'noSuchCard', error.message);
  }
}

function playFromOutside(game: BattleGame, card: Card, play: (kept: Card, from: Thing) => void): void {
  const { state, player } = game;
  const kept = game.registry.keep(card);
  state.addToSide(player, Side.Created, 1);
  if (includes(kept.keywords, Keyword.Covert)) addUnseen(state, player, kept);
  play(kept, putAside(state, kept, player));
  finishAction(game.state);
  game.updateLegalActions();
}

const refusePayment = (state: KardsState, card: Card, handIndex: number | null): Refusal | null =>
  handIndex === null ? refuseCost(state, card.cost) : refuseHeld(state, handIndex);

export function deployCard(game: BattleGame, input: CardInput, position: unknown): ActionResult {
  const source = findSource(game, input);
  if ('success' in source) return source;
  const { state, player } = game;
  const { card, handIndex } = source;
  if (!isUnit(card)) return refused('notAUnit');
  const at = readPosition(position, lengthOf(state.line(player)));
  const refusal = refusePayment(state, card, handIndex) ?? refuseEntry(state, player, at);
  if (refusal !== null) return refused(refusal);

  const unitId = state.global(Global.LastUnitId) + 1;
  const result = runAction(state, player, `Deployed ${card.definition.name}.`, () => {
    if (handIndex === null)
      playFromOutside(game, card, (kept, from) => deploy(state, kept, from, kept.cost, at));
    else game.applyLegal(deployAction(handIndex, at));
  });
  result.unitId = unitId;
  return result;
}

export function playOrderCard(game: BattleGame, input: CardInput): ActionResult {
  const source = findSource(game, input);
  if ('success' in source) return source;
  const { state, player } = game;
  const { card, handIndex } = source;
  if (card.type !== CardType.Order) return refused('notAnOrder');
  const refusal = hasValidChoices(state, card, handIndex === null ? NOTHING : handPlace(player, handIndex))
    ? refusePayment(state, card, handIndex)
    : 'noValidTarget';
  if (refusal !== null) return refused(refusal);

  return runAction(state, player, `Played ${card.definition.name}.`, () => {
    if (handIndex === null)
      playFromOutside(game, card, (kept, from) => playOrder(state, kept, from, kept.cost));
    else game.applyLegal(playAction(handIndex));
  });
}

export function armCard(game: BattleGame, input: CardInput): ActionResult {
  const source = findSource(game, input);
  if ('success' in source) return source;
  const { state, player } = game;
  const { card, handIndex } = source;
  if (card.type !== CardType.Countermeasure) return refused('notACountermeasure');
  const handSize = state.side(player, Side.HandSize);
  const needsNewCopy = handIndex === null || isArmed(state, player, handIndex);
  if (needsNewCopy && !game.isSandbox) return refused('alreadyArmed');
  const refusal =
    needsNewCopy && handSize === HAND_SIZE
      ? 'handFull'
      : refusePayment(state, card, needsNewCopy ? null : handIndex);
  if (refusal !== null) return refused(refusal);

  return runAction(state, player, `Armed ${card.definition.name}.`, () => {
    if (needsNewCopy) addHiddenCard(state, player, game.registry.keep(card));
    game.applyLegal(playAction(needsNewCopy ? handSize : handIndex));
  });
}
