import { includes, lowest, only, withoutLowest } from '../../core/bits.js';
import { enemyOf, type Player } from '../../core/header.js';
import {
  type AbilityDefinition,
  ALL_NATIONS,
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
import {
  ASIDE_PLACES,
  BANS,
  ExtraCapacity,
  ExtraSide,
  Flag,
  Grant,
  Note,
  PERMITS,
  type Thing,
} from '../state/extension.js';
import { costOf, hasMark } from '../state/hand.js';
import { DISCARDS_LISTED, MAX_OFFERS } from '../state/limits.js';
import { listUnits, positionOf } from '../state/line.js';
import type { KardsState } from '../state/state.js';
import {
  activationCostAt,
  attackAt,
  cardAt,
  cellAt,
  deckPlace,
  defenseAt,
  handPlace,
  hasFlag,
  keywordsAt,
  nationOf,
  phaseNumber,
  pluginKeywordsAt,
  sideOf,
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
import { faceDownOf, isPublic, knownTop, shownAs, unseenAt } from '../rules/knowledge.js';
import { unplayableIn } from '../rules/legal.js';
import { ableToMove, attacksLeft } from '../rules/readiness.js';
import { fullDefense } from '../rules/stats.js';
import { guardedIn, offLimitsTo } from '../rules/targeting.js';
import { NATION_NAMES } from '../language/text/terms.js';
import { type CardCounts, cardIdOf, countCards, type DeckCounter } from './card-counts.js';

export type { CardCounts };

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
  /** It ends as one of these other units leaves, such as its partner in a pincer. */
  anchors?: number[];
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
  /** Its owner gets its true card and stats. To the enemy its `card` and `name` are empty, and it is a 0/1 infantry. */
  faceDown?: true;
  salvaged?: true;
  /** A salvaged unit's, which is not that of its card. */
  nation?: Nation;
  /** An effect made it. */
  created?: true;
  /** The enemy units, and the HQ, that abilities forbid it to attack. */
  offLimits?: (number | 'hq')[];
}

export interface SideView {
  name: string;
  nation: Nation;
  hq: number;
  kredits: number;
  slots: number;
  /** Times fatigued, by an empty deck or by Bond. */
  fatigue: number;
  handSize: number;
  deckSize: number;
  support: (Unit | Hq)[];
  deckList: CardCounts;
  /** Played, destroyed, discarded and lost cards, oldest first: the latest 96. */
  discards: string[];
  /** The cards that this player knows to be on top of that deck, the topmost first. */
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
  /** A salvaged card's, which is not the printed one. */
  nation?: Nation;
  created?: true;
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
  /** Both are for the chooser only. `answer` is n in the action "choose n", and in a hand also the card's index. */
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
   * with `unknown` more that were made in secret. `salvaged` are those of `known` that Salvage made,
   * and `salvagedNations` has the nation of each such copy.
   */
  enemy: SideView & {
    known: CardCounts;
    unseen: CardCounts;
    unknown?: number;
    salvaged?: CardCounts;
    salvagedNations?: Record<string, Nation[]>;
  };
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
    const anchors = listAmong(state, 0, state.grant(lowest(rest), Grant.Anchors) & ~only(unit));
    given.push({
      origin,
      ability: definition,
      ...(expiry !== 0 && { phasesLeft: expiry - phaseNumber(state) }),
      ...(isDelayed && { delayed: true }),
      ...(anchors.length > 0 && { anchors: anchors.map((anchor) => state.stat(anchor, Stat.Id)) }),
    });
  }
  return given;
}

/** Leaves out the fields that are empty, 0 or false. */
const present = <Fields extends object>(
  fields: Fields,
): { [Name in keyof Fields]?: Exclude<Fields[Name], false> } =>
  Object.fromEntries(Object.entries(fields).filter(([, value]) => value && value.length !== 0)) as never;

const salvagedNation = (state: KardsState, thing: Thing): Nation | false =>
  hasFlag(state, thing, Flag.Salvaged) && ALL_NATIONS[nationOf(state, thing)];

/** One player, or the referee, who sees every face-down unit's card. */
export type Viewer = Player | 'all';

const idOf = (state: KardsState, unit: UnitRef): number | 'hq' =>
  isHq(unit) ? 'hq' : state.stat(unit, Stat.Id);

/** Along the lines, from this player's support line to the enemy's. */
const listAmong = (state: KardsState, player: Player, units: UnitSet): UnitRef[] =>
  ([player, FRONT, enemyOf(player)] as const)
    .flatMap((line) => listUnits(state.line(line)))
    .filter((unit) => includes(units, unit));

export function viewEntity(state: KardsState, unit: UnitRef, viewer: Viewer): Unit | Hq {
  const owner = state.ownerOf(unit);
  const entity = viewBasics(state, unit, viewer === 'all' ? owner : viewer);
  if (!state.table.needsExtension) return entity;
  const shown = shownAs(state, unit, viewer === 'all' ? owner : viewer);
  const faceDown = includes(state.faceDown, unit);
  const offLimits = isHq(unit) ? [] : listAmong(state, owner, offLimitsTo(state, unit));
  return Object.assign(
    entity,
    faceDown && shown === unit && { card: '', name: '', type: 'infantry' },
    present({
      faceDown,
      given: viewGiven(state, unit),
      forbidden: namesIn(BANS, (ban) => state.banned(ban), unit),
      allowed: namesIn(PERMITS, (permit) => state.permitted(permit), unit),
      offLimits: offLimits.map((target) => idOf(state, target)),
      counters: state.note(unit, Note.Counters),
      salvaged: hasFlag(state, shown, Flag.Salvaged),
      nation: salvagedNation(state, shown),
      created: hasFlag(state, shown, Flag.Created),
    }),
  );
}

function viewBasics(state: KardsState, unit: UnitRef, viewer: Player): Unit | Hq {
  const lineId = state.lineOf(unit);
  const position = positionOf(state.line(lineId), unit);
  const owner = state.ownerOf(unit);
  const guarded = includes(guardedIn(state, state.line(lineId)), position);
  if (isHq(unit))
    return { id: 'hq', owner, defense: state.defenseOf(unit), line: 'support', position, guarded };
  const shown = shownAs(state, unit, viewer);
  const { definition } = cardAt(state, shown);
  const defense = shown === unit ? state.defenseOf(unit) : Math.max(1, defenseAt(state, shown));
  const suppressed = state.isIn(Group.Suppressed, unit);
  return {
    id: state.stat(unit, Stat.Id),
    card: definition.id,
    name: definition.name,
    type: definition.type as UnitType,
    owner,
    attack: attackAt(state, shown),
    defense,
    maxDefense: shown === unit ? fullDefense(state, unit) : defense,
    activationCost: state.activationCostOf(unit),
    keywords: state.table.nameKeywords(keywordsAt(state, shown), pluginKeywordsAt(state, shown)),
    abilities: suppressed ? [] : (definition.abilities ?? []),
    line: lineId === FRONT ? 'front' : 'support',
    position,
    guarded,
    pinned: state.isIn(Group.Pinned, unit),
    suppressed,
    canMove: includes(ableToMove(state, faceDownOf(state, viewer)), unit),
    attacksLeft: attacksLeft(state, unit, faceDownOf(state, viewer)),
  };
}

export const viewLine = (state: KardsState, line: LineId, viewer: Viewer): (Unit | Hq)[] =>
  listUnits(state.line(line)).map((unit) => viewEntity(state, unit, viewer));

const CHOICE_KINDS = {
  [ChoiceKind.Hand]: 'hand',
  [ChoiceKind.Card]: 'card',
  [ChoiceKind.Option]: 'option',
} as const;

/** The options that may be chosen are a secret too, since they can depend on the chooser's hand. */
function viewAnswers(state: KardsState, kind: ChoiceKind): Pick<PendingChoice, 'cards' | 'options'> {
  const numbers = Array.from({ length: MAX_OFFERS }, (_, answer) => answer).filter((answer) =>
    includes(answers(state), answer),
  );
  if (kind === ChoiceKind.Option) {
    return {
      options: numbers.map((answer) => ({ answer, option: pendingChoice(state).options[answer].definition })),
    };
  }
  const placeOf = (answer: number): Thing =>
    kind === ChoiceKind.Hand ? handPlace(state.active, answer) : offerAt(state, answer);
  return { cards: numbers.map((answer) => ({ answer, card: cardAt(state, placeOf(answer)).definition })) };
}

export function viewChoice(state: KardsState, viewer: Viewer = 'all'): PendingChoice | null {
  if (!isChoicePending(state)) return null;
  const player = state.active;
  const { origin, definition } = choosingAbility(state);
  const targets = listAmong(state, player, state.group(Group.Choices)).map((unit) =>
    viewEntity(state, unit, viewer),
  );
  const choice = { player, origin, ability: definition, targets };
  const kind = choiceKind(state);
  if (kind === ChoiceKind.Target) return choice;
  return { ...choice, kind: CHOICE_KINDS[kind], ...(viewer !== enemyOf(player) && viewAnswers(state, kind)) };
}

function readPile(state: KardsState, player: Player, pile: Pile, size: Side): number[] {
  const cards: number[] = [];
  for (let index = 0; index < state.side(player, size); index++)
    cards.push(state.inPile(player, pile, index));
  return cards;
}

const readHand = (state: KardsState, player: Player): number[] =>
  readPile(state, player, Pile.Hand, Side.HandSize);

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
      nation: salvagedNation(state, place),
      created: hasFlag(state, place, Flag.Created),
      unplayable: includes(unplayableIn(state, player), index),
    }),
  };
}

const idAt = (state: KardsState, card: Thing): string => cardAt(state, card).definition.id;

const range = (length: number): number[] => Array.from({ length }, (_, index) => index);

function viewTop(state: KardsState, player: Player, viewer: Player): string[] {
  const last = state.side(player, Side.DeckSize) - 1;
  return range(knownTop(state, player, viewer)).map((depth) => idAt(state, deckPlace(player, last - depth)));
}

/** A removed unit stays aside only while some ability may bring it back. */
function viewRemoved(state: KardsState, player: Player): string[] {
  return range(ExtraCapacity.Aside)
    .map((index) => ASIDE_PLACES + index)
    .filter((card) => hasFlag(state, card, Flag.Removed) && sideOf(state, card) === player)
    .map((card) => idAt(state, card))
    .sort();
}

type HiddenCards = Omit<KardsView['enemy'], keyof SideView>;

function viewHiddenCards(state: KardsState, enemy: Player, countDeck: DeckCounter): HiddenCards {
  const hand = readHand(state, enemy);
  const deck = readPile(state, enemy, Pile.Deck, Side.DeckSize);
  const isKnown = (cell: number): boolean => hasMark(cell, HandBit.Known);
  const known = countCards(state, hand.filter(isKnown));
  if (!state.table.needsExtension)
    return { known, unseen: countDeck(state, [...hand.filter((cell) => !isKnown(cell)), ...deck]) };

  const entries = range(state.extraSide(enemy, ExtraSide.UnseenSize)).map((index) =>
    unseenAt(state, enemy, index),
  );
  const listed = entries.filter((entry) => entry > 0);
  const knownInDeck = deck.filter((_, index) => isPublic(state, deckPlace(enemy, index)));
  const salvaged = hand.filter(
    (cell, index) => isKnown(cell) && hasFlag(state, handPlace(enemy, index), Flag.Salvaged),
  );
  const nationsOf = (id: string): Nation[] =>
    hand
      .flatMap((cell, index) =>
        isKnown(cell) && cardIdOf(state, cell) === id
          ? salvagedNation(state, handPlace(enemy, index)) || []
          : [],
      )
      .sort();
  const counts = salvaged.length > 0 && countCards(state, salvaged);
  return {
    known,
    unseen: countDeck(state, [...listed, ...knownInDeck]),
    ...present({
      unknown: entries.length - listed.length,
      salvaged: counts,
      salvagedNations: counts && Object.fromEntries(Object.keys(counts).map((id) => [id, nationsOf(id)])),
    }),
  };
}

function viewSide(
  state: KardsState,
  player: Player,
  viewer: Player,
  name: string,
  countDeck: DeckCounter,
): SideView {
  const discards: string[] = [];
  const discarded = state.side(player, Side.Discards);
  for (let index = Math.max(0, discarded - DISCARDS_LISTED); index < discarded; index++) {
    discards.push(cardIdOf(state, state.inPile(player, Pile.Discards, index % DISCARDS_LISTED)));
  }
  return {
    name,
    nation: NATIONS[state.side(player, Side.Nation)],
    hq: state.defenseOf(hqOf(player)),
    kredits: state.side(player, player === viewer ? Side.Kredits : Side.ShownKredits),
    slots: state.side(player, Side.Slots),
    fatigue: state.side(player, Side.Fatigue),
    handSize: state.side(player, Side.HandSize),
    deckSize: state.side(player, Side.DeckSize),
    support: viewLine(state, player, viewer),
    deckList: countDeck(state, readPile(state, player, Pile.List, Side.ListSize)),
    discards,
    ...(state.table.needsExtension &&
      present({ top: viewTop(state, player, viewer), removed: viewRemoved(state, player) })),
  };
}

export function viewOf(
  state: KardsState,
  player: Player,
  { over, winner, playerNames }: { over: boolean; winner: Player | null; playerNames: readonly string[] },
  countDeck: DeckCounter = countCards,
): KardsView {
  const enemy = enemyOf(player);
  return {
    player,
    activePlayer: state.active,
    stage: state.global(Global.Stage) === Stage.Mulligan ? 'mulligan' : 'battle',
    turn: state.global(Global.Turn),
    over,
    winner,
    own: Object.assign(viewSide(state, player, player, playerNames[player], countDeck), {
      hand: readHand(state, player).map((_, index) => viewHandCard(state, player, index)),
      deck: countDeck(state, readPile(state, player, Pile.Deck, Side.DeckSize)),
    }),
    enemy: Object.assign(
      viewSide(state, enemy, player, playerNames[enemy], countDeck),
      viewHiddenCards(state, enemy, countDeck),
    ),
    front: viewLine(state, FRONT, player) as Unit[],
    frontController: frontController(state),
    pendingChoice: viewChoice(state, player),
  };
}
