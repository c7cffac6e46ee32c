import { includes, lowest, withoutLowest } from '../../core/bits.js';
import { enemyOf, type Player } from '../../core/header.js';
import {
  type AbilityDefinition,
  type BlockDefinition,
  type CardDefinition,
  type Nation,
  NATIONS,
  type UnitType,
} from '../cards/definition.js';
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
  type UnitSet,
} from '../state/cells.js';
import { BANS, Flag, Grant, Note, PERMITS, type Thing } from '../state/extension.js';
import { cardIndexOf, costOf, hasMark } from '../state/hand.js';
import { DISCARDS_LISTED, MAX_OFFERS } from '../state/limits.js';
import { listUnits, positionOf } from '../state/line.js';
import type { KardsState } from '../state/state.js';
import {
  activationCostAt,
  attackAt,
  cardAt,
  cellAt,
  defenseAt,
  handPlace,
  hasFlag,
  keywordsAt,
  phaseNumber,
  pluginKeywordsAt,
} from '../state/things.js';
import { grantedAbility, grantsOf } from '../rules/abilities.js';
import { frontController } from '../rules/battlefield.js';
import {
  answers,
  choiceKind,
  ChoiceKind,
  choosingAbility,
  isChoicePending,
  offerAt,
  pendingChoice,
} from '../rules/choices.js';
import { unplayableIn } from '../rules/legal.js';
import { ableToMove, attacksLeft } from '../rules/readiness.js';
import { fullDefense } from '../rules/stats.js';
import { guardedIn } from '../rules/targeting.js';
import { NATION_NAMES } from '../language/text/terms.js';

/** Section 8: what one player knows, as plain data. It copies only known facts, rather than removing hidden ones. */

// Each optional field is there only when it applies, and never in a game of basic cards.

/** An ability that a unit or HQ was given. */
export interface GivenAbility {
  /** The card that gave it. */
  origin: string;
  ability: AbilityDefinition;
  /** It ends with this phase if 0, with the next if 1, and so on. */
  phasesLeft?: number;
  /** It happens only in that phase. */
  delayed?: true;
}

interface Entity {
  owner: Player;
  defense: number;
  line: 'support' | 'front';
  /** From 0 along the line, the HQ included. */
  position: number;
  /** Next to a Guard. */
  guarded: boolean;
  given?: GivenAbility[];
  /** The actions of `forbid` and `allow` that hold for it. */
  forbidden?: string[];
  allowed?: string[];
  counters?: number;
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
  /** To the enemy its `card` and `name` are empty, and its other fields tell nothing. */
  faceDown?: true;
  salvaged?: true;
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
  /** The cards that this player knows to be near the top of that deck, the topmost first. */
  top?: string[];
  /** Units that an effect has removed for a while. */
  removed?: string[];
}

export interface HandCard {
  card: CardDefinition;
  marked: boolean;
  armed: boolean;
  /** What it costs now, if that is not its printed cost. */
  cost?: number;
  /** All of these as they now are, if any has changed. */
  changed?: { attack: number; defense: number; activationCost: number; keywords: string[] };
  /** The enemy knows it. */
  known?: true;
  salvaged?: true;
  /** An aura forbids playing it. */
  unplayable?: true;
}

export interface PendingChoice {
  player: Player;
  /** The card, or the keyword, that asks. */
  origin: string;
  ability: AbilityDefinition;
  /** Empty if `kind` is given. */
  targets: (Unit | Hq)[];
  /** What is chosen, if not a target: a card of the chooser's hand, one of the cards offered, or an option. */
  kind?: 'hand' | 'card' | 'option';
  /** For the chooser only. `answer` is n in the action "choose n", and in a hand also the card's index. */
  cards?: { answer: number; card: CardDefinition }[];
  options?: { answer: number; option: BlockDefinition }[];
}

export interface KardsView {
  player: Player;
  activePlayer: Player;
  stage: 'mulligan' | 'battle';
  turn: number;
  over: boolean;
  winner: Player | null;
  own: SideView & { hand: HandCard[]; deck: CardCounts };
  /**
   * `known` are in its hand. `unseen` are the rest of its hand, its deck and its face-down units together,
   * with `unknown` more that were made in secret.
   */
  enemy: SideView & { known: CardCounts; unseen: CardCounts; unknown?: number };
  front: Unit[];
  frontController: Player | null;
  pendingChoice: PendingChoice | null;
}

export const playerName = (state: KardsState, player: Player): string =>
  NATION_NAMES[NATIONS[state.side(player, Side.Nation)]].en;

const namesIn = (names: readonly string[], groups: (index: number) => UnitSet, unit: UnitRef): string[] =>
  names.filter((_, index) => includes(groups(index), unit));

function viewGiven(state: KardsState, unit: UnitRef): GivenAbility[] {
  const given: GivenAbility[] = [];
  for (let rest = grantsOf(state, unit); rest !== 0; rest = withoutLowest(rest)) {
    const { origin, definition, isDelayed } = grantedAbility(state, lowest(rest));
    const expiry = state.grant(lowest(rest), Grant.Expiry);
    given.push({
      origin,
      ability: definition,
      ...(expiry !== 0 && { phasesLeft: expiry - phaseNumber(state) }),
      ...(isDelayed && { delayed: true }),
    });
  }
  return given;
}

/** Leaves out the fields that are empty, 0 or false. */
const present = <Fields extends object>(
  fields: Fields,
): { [Name in keyof Fields]?: Exclude<Fields[Name], false> } =>
  Object.fromEntries(Object.entries(fields).filter(([, value]) => value && value.length !== 0)) as never;

/** As both players see it. */
export function viewEntity(state: KardsState, unit: UnitRef): Unit | Hq {
  const entity = viewBasics(state, unit);
  if (!state.table.needsExtension) return entity;
  const isFaceDown = includes(state.faceDown, unit);
  return Object.assign(
    entity,
    isFaceDown && { card: '', name: '', type: 'infantry', faceDown: true },
    present({
      given: viewGiven(state, unit),
      forbidden: namesIn(BANS, (ban) => state.banned(ban), unit),
      allowed: namesIn(PERMITS, (permit) => state.permitted(permit), unit),
      counters: state.note(unit, Note.Counters),
      salvaged: hasFlag(state, unit, Flag.Salvaged),
    }),
  );
}

function viewBasics(state: KardsState, unit: UnitRef): Unit | Hq {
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

function viewAnswers(state: KardsState, viewer: Player): Partial<PendingChoice> {
  const kind = choiceKind(state);
  const numbers = Array.from({ length: MAX_OFFERS }, (_, answer) => answer).filter((answer) =>
    includes(answers(state), answer),
  );
  if (kind === ChoiceKind.Option) {
    return {
      kind: 'option',
      options: numbers.map((answer) => ({ answer, option: pendingChoice(state).options[answer].definition })),
    };
  }
  const placeOf = (answer: number): Thing =>
    kind === ChoiceKind.Hand ? handPlace(viewer, answer) : offerAt(state, answer);
  return {
    kind: kind === ChoiceKind.Hand ? 'hand' : 'card',
    ...(viewer === state.active && {
      cards: numbers.map((answer) => ({ answer, card: cardAt(state, placeOf(answer)).definition })),
    }),
  };
}

export function viewChoice(state: KardsState, viewer: Player = state.active): PendingChoice | null {
  if (!isChoicePending(state)) return null;
  const player = state.active;
  const { origin, definition } = choosingAbility(state);
  const everything = ([player, FRONT, enemyOf(player)] as const).flatMap((line) =>
    listUnits(state.line(line)),
  );
  const targets = everything
    .filter((unit) => state.isIn(Group.Choices, unit))
    .map((unit) => viewEntity(state, unit));
  return {
    player,
    origin,
    ability: definition,
    targets,
    ...(choiceKind(state) !== ChoiceKind.Target && viewAnswers(state, viewer)),
  };
}

function readPile(state: KardsState, player: Player, pile: Pile, size: Side): number[] {
  const cards: number[] = [];
  for (let index = 0; index < state.side(player, size); index++)
    cards.push(state.inPile(player, pile, index));
  return cards;
}

const readHand = (state: KardsState, player: Player): number[] =>
  readPile(state, player, Pile.Hand, Side.HandSize);

const cardIdOf = (state: KardsState, cell: number): string =>
  state.table.cards[cardIndexOf(cell)].definition.id;

/** Sorted first, since even the order of the keys would reveal the order of the cards. */
function countCards(state: KardsState, cards: readonly number[]): CardCounts {
  const counts: CardCounts = {};
  const sorted = new Uint16Array(cards).sort();
  for (let first = 0, next = 1; first < sorted.length; next++) {
    if (sorted[next] === sorted[first]) continue;
    counts[cardIdOf(state, sorted[first])] = next - first;
    first = next;
  }
  return counts;
}

function viewHandCard(state: KardsState, player: Player, index: number): HandCard {
  const place = handPlace(player, index);
  const cell = cellAt(state, place);
  const card = cardAt(state, place);
  const basics = {
    card: card.definition,
    marked: hasMark(cell, HandBit.Marked),
    armed: hasMark(cell, HandBit.Armed),
  };
  if (!state.table.needsExtension) return basics;
  const now = [attackAt, defenseAt, activationCostAt, keywordsAt, pluginKeywordsAt].map((read) =>
    read(state, place),
  );
  const [attack, defense, activationCost, keywords, pluginKeywords] = now;
  const isChanged = [card.attack, card.defense, card.activationCost, card.keywords, card.pluginKeywords].some(
    (printed, at) => printed !== now[at],
  );
  return {
    ...basics,
    ...(costOf(cell) !== costOf(card.handCell) && { cost: costOf(cell) }),
    ...present({
      changed: isChanged && {
        attack,
        defense,
        activationCost,
        keywords: state.table.nameKeywords(keywords, pluginKeywords),
      },
      known: hasMark(cell, HandBit.Known),
      salvaged: hasFlag(state, place, Flag.Salvaged),
      unplayable: includes(unplayableIn(state, player), index),
    }),
  };
}

function viewSide(state: KardsState, player: Player, kredits: Side, name: string): SideView {
  const discards: string[] = [];
  const discarded = state.side(player, Side.Discards);
  for (let index = Math.max(0, discarded - DISCARDS_LISTED); index < discarded; index++) {
    discards.push(cardIdOf(state, state.inPile(player, Pile.Discards, index % DISCARDS_LISTED)));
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
      hand: readHand(state, player).map((_, index) => viewHandCard(state, player, index)),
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
    pendingChoice: viewChoice(state, player),
  };
}
