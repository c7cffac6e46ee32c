import { includes } from '../../core/bits.js';
import { enemyOf, type Player } from '../../core/header.js';
import { choosingAbility, isChoicePending } from '../rules/resolve.js';
import {
  type AbilityDefinition,
  type CardDefinition,
  type Nation,
  NATIONS,
  type UnitType,
} from '../cards/definition.js';
import { frontController } from '../rules/battlefield.js';
import { ableToMove, attacksLeft } from '../rules/readiness.js';
import { fullDefense } from '../rules/stats.js';
import { guardedIn } from '../rules/targeting.js';
import {
  FRONT,
  Global,
  Group,
  HandBit,
  hqOf,
  isHq,
  type LineId,
  Pile,
  Side,
  Stage,
  Stat,
  type UnitRef,
} from '../state/cells.js';
import { cardIndexOf, hasMark } from '../state/hand.js';
import { DISCARDS_LISTED } from '../state/limits.js';
import { listUnits, positionOf } from '../state/line.js';
import type { KardsState } from '../state/state.js';
import { NATION_NAMES } from '../language/text/terms.js';

/** Section 8: what one player knows, as plain data. It copies only known facts, rather than removing hidden ones. */

interface Entity {
  owner: Player;
  defense: number;
  line: 'support' | 'front';
  /** From 0 along the line, the HQ included. */
  position: number;
  /** Next to a Guard. */
  guarded: boolean;
}

export interface Hq extends Entity {
  id: 'hq';
}

export interface Unit extends Entity {
  id: number;
  card: string;
  name: string;
  type: UnitType;
  attack: number;
  maxDefense: number;
  activationCost: number;
  keywords: string[];
  abilities: readonly AbilityDefinition[];
  pinned: boolean;
  suppressed: boolean;
  /** What it has left this phase, kredits aside. */
  canMove: boolean;
  attacksLeft: number;
}

/** Copies by card id. */
export type CardCounts = Record<string, number>;

export interface SideView {
  name: string;
  nation: Nation;
  hq: number;
  kredits: number;
  slots: number;
  /** Draws made from an empty deck. */
  fatigue: number;
  handSize: number;
  deckSize: number;
  support: (Unit | Hq)[];
  deckList: CardCounts;
  /** Played, destroyed, discarded and lost cards, oldest first: the latest 96. */
  discards: string[];
}

interface HandCard {
  card: CardDefinition;
  marked: boolean;
  armed: boolean;
}

export interface PendingChoice {
  player: Player;
  /** The card, or the keyword, that asks. */
  origin: string;
  ability: AbilityDefinition;
  targets: (Unit | Hq)[];
}

export interface KardsView {
  player: Player;
  activePlayer: Player;
  stage: 'mulligan' | 'battle';
  turn: number;
  over: boolean;
  winner: Player | null;
  own: SideView & { hand: HandCard[]; deck: CardCounts };
  /** `known` were seen going into its hand. `unseen` are the rest of its hand and its deck together. */
  enemy: SideView & { known: CardCounts; unseen: CardCounts };
  front: Unit[];
  frontController: Player | null;
  pendingChoice: PendingChoice | null;
}

export const playerName = (state: KardsState, player: Player): string =>
  NATION_NAMES[NATIONS[state.side(player, Side.Nation)]].en;

export function viewEntity(state: KardsState, unit: UnitRef): Unit | Hq {
  const lineId = state.lineOf(unit);
  const position = positionOf(state.line(lineId), unit);
  const owner = state.ownerOf(unit);
  const defense = state.defenseOf(unit);
  const guarded = includes(guardedIn(state, state.line(lineId)), position);
  if (isHq(unit)) return { id: 'hq', owner, defense, line: 'support', position, guarded };
  const { definition } = state.cardOf(unit);
  const suppressed = state.isIn(Group.Suppressed, unit);
  return {
    id: state.stat(unit, Stat.Id),
    card: definition.id,
    name: definition.name,
    type: definition.type as UnitType,
    owner,
    attack: state.attackOf(unit),
    defense,
    maxDefense: fullDefense(state, unit),
    activationCost: state.activationCostOf(unit),
    keywords: state.table.nameKeywords(
      state.stat(unit, Stat.Keywords),
      state.stat(unit, Stat.PluginKeywords),
    ),
    abilities: suppressed ? [] : (definition.abilities ?? []),
    line: lineId === FRONT ? 'front' : 'support',
    position,
    guarded,
    pinned: state.isIn(Group.Pinned, unit),
    suppressed,
    canMove: includes(ableToMove(state), unit),
    attacksLeft: attacksLeft(state, unit),
  };
}

export const viewLine = (state: KardsState, line: LineId): (Unit | Hq)[] =>
  listUnits(state.line(line)).map((unit) => viewEntity(state, unit));

export function viewChoice(state: KardsState): PendingChoice | null {
  if (!isChoicePending(state)) return null;
  const player = state.active;
  const { origin, definition } = choosingAbility(state);
  const everything = ([player, FRONT, enemyOf(player)] as const).flatMap((line) =>
    listUnits(state.line(line)),
  );
  const targets = everything
    .filter((unit) => state.isIn(Group.Choices, unit))
    .map((unit) => viewEntity(state, unit));
  return { player, origin, ability: definition, targets };
}

function readPile(state: KardsState, player: Player, pile: Pile, size: Side): number[] {
  const cards: number[] = [];
  for (let index = 0; index < state.side(player, size); index++)
    cards.push(state.inPile(player, pile, index));
  return cards;
}

const readHand = (state: KardsState, player: Player): number[] =>
  readPile(state, player, Pile.Hand, Side.HandSize);

const idOf = (state: KardsState, cell: number): string => state.table.cards[cardIndexOf(cell)].definition.id;

/** Sorted first, since even the order of the keys would reveal the order of the cards. */
function countCards(state: KardsState, cards: readonly number[]): CardCounts {
  const counts: CardCounts = {};
  const sorted = new Uint16Array(cards).sort();
  for (let first = 0, next = 1; first < sorted.length; next++) {
    if (sorted[next] === sorted[first]) continue;
    counts[idOf(state, sorted[first])] = next - first;
    first = next;
  }
  return counts;
}

function viewSide(state: KardsState, player: Player, kredits: Side, name: string): SideView {
  const discards: string[] = [];
  const discarded = state.side(player, Side.Discards);
  for (let index = Math.max(0, discarded - DISCARDS_LISTED); index < discarded; index++) {
    discards.push(idOf(state, state.inPile(player, Pile.Discards, index % DISCARDS_LISTED)));
  }
  return {
    name,
    nation: NATIONS[state.side(player, Side.Nation)],
    hq: state.defenseOf(hqOf(player)),
    kredits: state.side(player, kredits),
    slots: state.side(player, Side.Slots),
    fatigue: state.side(player, Side.Fatigue),
    handSize: state.side(player, Side.HandSize),
    deckSize: state.side(player, Side.DeckSize),
    support: viewLine(state, player),
    deckList: countCards(state, readPile(state, player, Pile.List, Side.ListSize)),
    discards,
  };
}

export function viewOf(
  state: KardsState,
  player: Player,
  { over, winner, playerNames }: { over: boolean; winner: Player | null; playerNames: readonly string[] },
): KardsView {
  const enemy = enemyOf(player);
  const enemyHand = readHand(state, enemy);
  const unseenInHand = enemyHand.filter((cell) => !hasMark(cell, HandBit.Known));
  return {
    player,
    activePlayer: state.active,
    stage: state.global(Global.Stage) === Stage.Mulligan ? 'mulligan' : 'battle',
    turn: state.global(Global.Turn),
    over,
    winner,
    own: Object.assign(viewSide(state, player, Side.Kredits, playerNames[player]), {
      hand: readHand(state, player).map((cell, index) => ({
        card: state.handCard(player, index).definition,
        marked: hasMark(cell, HandBit.Marked),
        armed: hasMark(cell, HandBit.Armed),
      })),
      deck: countCards(state, readPile(state, player, Pile.Deck, Side.DeckSize)),
    }),
    enemy: Object.assign(viewSide(state, enemy, Side.ShownKredits, playerNames[enemy]), {
      known: countCards(
        state,
        enemyHand.filter((cell) => hasMark(cell, HandBit.Known)),
      ),
      unseen: countCards(state, [...unseenInHand, ...readPile(state, enemy, Pile.Deck, Side.DeckSize)]),
    }),
    front: viewLine(state, FRONT) as Unit[],
    frontController: frontController(state),
    pendingChoice: viewChoice(state),
  };
}
