import { includes, only } from '../../../core/bits.js';
import { enemyOf, type Player } from '../../../core/header.js';
import { MAX_REPEATS } from '../../cards/limits.js';
import { type Ability, CardType, isUnit, Moment } from '../../state/card.js';
import { ALL_UNITS, Global, Group, hqOf, NO_UNIT, Side, type UnitRef } from '../../state/cells.js';
import { type Context, NO_GRANT, type Selection } from '../../state/context.js';
import { DECK_POSITIONS, type DeckPositionName } from '../../state/events.js';
import { Ban, Extra, Flag, Note, type Thing } from '../../state/extension.js';
import { type Keywords, widenForRemoval } from '../../state/keywords.js';
import { MAX_ACTIONS_IN_PHASE, MAX_AMOUNT, MAX_EXTRA_SLOTS, MAX_SLOTS } from '../../state/limits.js';
import type { Register } from '../../state/registers.js';
import type { KardsState } from '../../state/state.js';
import {
  asUnit,
  cardAt,
  clamp,
  hasFlag,
  indexIn,
  isAside,
  isOnBattlefield,
  keywordsAt,
  nationOf,
  NOTHING,
  pluginKeywordsAt,
  setCardKeywords,
  setFlag,
  sideOf,
} from '../../state/things.js';
import {
  addToLine,
  addUnit,
  advance,
  convertUnit,
  lineWithRoom,
  NO_LINE,
  promote,
  removeFromGame,
  retreat,
  returnToDeck,
  returnToHand,
  takeControl,
  turnFaceUp,
} from '../../rules/battlefield.js';
import { fight } from '../../rules/combat.js';
import { armForFree } from '../../rules/countermeasures.js';
import { damageByEffect } from '../../rules/damage.js';
import { resolveDeaths } from '../../rules/deaths.js';
import { type Duration, give, giveFor, link } from '../../rules/grants.js';
import {
  addToHand,
  convertCard,
  discardAtRandom,
  discardCard,
  draw,
  drawCard,
  makeInDeck,
  makeInHand,
  moveToDeck,
  removeCard,
  salvage,
  shuffleDeck,
} from '../../rules/hand.js';
import { removeKeywords } from '../../rules/keywords.js';
import { isPublic, makeKnown, revealAtRandom } from '../../rules/knowledge.js';
import { gainKredits, gainSlots, loseKredits, loseSlots } from '../../rules/kredits.js';
import { restorePrint, takeOut } from '../../rules/piles.js';
import { cancel, redirectAttack } from '../../rules/plays.js';
import { ready } from '../../rules/readiness.js';
import { damageOn, destroyByEffect, gainHqDefense, pin, repair, suppress, unpin } from '../../rules/stats.js';
import { raiseExtra, triggerAbilities } from '../../rules/triggers.js';
import { playerOn } from './amounts.js';
import { DURATION, LASTING, reportChange } from './lasting.js';
import type { Traits } from './plugin.js';
import {
  defineEffect,
  type EffectWord,
  integer,
  option,
  optional,
  type WordParameter,
  type WordParameters,
} from './word.js';

/** The effects that act at once. `lasting.ts` has those that can last. */

/** As a repair's amount, this means all of the damage. */
export const FULLY = 99;

type WithAmount = { amount: number };
type WithCount = { count: number };
/** The compiler sets `copy` to what `copyOf` picked, or else to the card that `card` names. */
type WithCard = { copy: Thing };

const amount = integer(1, 99);
const count = integer(1, 9, 1);
const line = option(['support', 'front'], 'support');
const effects: WordParameter = { type: 'effects' };

export const PLAYERS_NAMED = ['friendly', 'enemy', 'both', 'target', 'subject', 'previous'] as const;
const player = option(['friendly', 'enemy'], 'friendly');

const cardOrCopy = (type: 'card' | 'unitCard'): WordParameters => ({
  card: optional({ type }),
  copyOf: optional({ type: 'target', about: 'In place of card: a copy, as printed, of each of these.' }),
});

const onUnit = (apply: (state: KardsState, unit: UnitRef) => void, traits: Traits): EffectWord =>
  defineEffect({ on: ['unit'], apply: ({ state }, unit) => apply(state, unit), traits: () => traits });

function onPlayer(
  apply: (state: KardsState, player: Player, amount: number) => void,
  traits: (amount: number) => Traits,
): EffectWord {
  return defineEffect<WithAmount>({
    on: 'player',
    parameters: { amount },
    apply: ({ state }, hq, args) => apply(state, state.ownerOf(hq), args.amount),
    traits: (args) => traits(args.amount),
  });
}

/** An effect on a player that happens `count` times. */
function repeated<Args extends WithCount>(
  once: (context: Context, player: Player, args: Args) => void,
): EffectWord<Args>['apply'] {
  return (context, hq, args) => {
    for (let done = 0; done < args.count; done++) once(context, context.state.ownerOf(hq), args);
  };
}

const isRemoved = (state: KardsState, thing: Thing): boolean => hasFlag(state, thing, Flag.Removed);

/** A removed unit comes back as printed. */
function bringBack(state: KardsState, thing: Thing): Thing {
  restorePrint(state, thing);
  setFlag(state, thing, Flag.Removed, false);
  state.addToSide(sideOf(state, thing), Side.Created, 1);
  return thing;
}

const DESTINATIONS = ['deck', 'deckTop', 'deckBottom', 'hand'];

export const LATER_TIMES = [
  'turnEnd',
  'yourTurnStart',
  'yourTurnEnd',
  'enemyTurnStart',
  'enemyTurnEnd',
] as const;

export const EFFECTS = {
  damage: defineEffect<WithAmount & { dealer?: Selection }>({
    on: ['unit', 'hq'],
    parameters: {
      amount,
      dealer: optional({ type: 'reference', about: 'Who deals it: this card unless given.' }),
    },
    begin(state) {
      state.setExtra(Extra.Dealt, 0);
      state.setExtra(Extra.Excess, 0);
    },
    apply: (context, target, args) =>
      damageByEffect(context.state, args.dealer?.(context).first ?? context.source, target, args.amount),
    traits: (args) => ({ damage: args.amount }),
  }),
  repair: defineEffect<WithAmount>({
    on: ['unit'],
    parameters: { amount: integer(1, FULLY, FULLY) },
    apply: ({ state }, unit, args) =>
      repair(state, unit, args.amount === FULLY ? damageOn(state, unit) : args.amount),
    traits: (args) => ({ defenseBoost: Math.min(args.amount, 3) }),
  }),
  destroy: onUnit(destroyByEffect, { destroy: 1 }),
  modify: LASTING.modify,
  grantKeyword: LASTING.grantKeyword,
  removeKeyword: defineEffect<{ keyword: Keywords }>({
    on: ['unit', 'hand', 'deck'],
    parameters: { keyword: { type: 'keyword' } },
    apply({ state }, thing, { keyword: { keywords, pluginKeywords } }) {
      if (isOnBattlefield(thing)) return removeKeywords(state, thing, keywords, pluginKeywords);
      setCardKeywords(
        state,
        thing,
        keywordsAt(state, thing) & ~widenForRemoval(keywords),
        pluginKeywordsAt(state, thing) & ~pluginKeywords,
      );
      reportChange(state, thing);
    },
    traits: () => ({ disable: 1 }),
  }),
  pin: onUnit(pin, { disable: 1 }),
  suppress: onUnit(suppress, { disable: 2 }),
  retreat: onUnit(retreat, { disable: 3 }),
  draw: defineEffect<WithCount>({
    on: 'player',
    parameters: { count },
    makes: true,
    apply: repeated(({ state }, drawer) => draw(state, drawer)),
    traits: (args) => ({ cards: args.count }),
  }),
  discard: defineEffect<WithCount>({
    on: 'player',
    parameters: { count },
    makes: true,
    apply: repeated(({ state }, holder) => discardAtRandom(state, holder)),
    traits: (args) => ({ disable: args.count }),
  }),
  addCard: defineEffect<WithCard & WithCount & { to: string }>({
    on: 'player',
    parameters: { ...cardOrCopy('card'), count, to: option(DESTINATIONS, 'hand') },
    makes: true,
    apply({ state }, hq, args) {
      // Adding to a deck may move the original.
      const card = cardAt(state, args.copy);
      const isSecret = !isPublic(state, args.copy);
      for (let done = 0; done < args.count; done++) {
        if (args.to === 'hand') makeInHand(state, state.ownerOf(hq), card, isSecret);
        else makeInDeck(state, state.ownerOf(hq), card, isSecret, DESTINATIONS.indexOf(args.to));
      }
    },
    traits: (args) => (args.to === 'hand' ? { cards: args.count } : {}),
  }),
  addUnit: defineEffect<WithCard & WithCount & { line: string; beside?: Selection }>({
    on: 'player',
    parameters: { ...cardOrCopy('unitCard'), count, line, beside: optional({ type: 'reference' }) },
    makes: true,
    apply: repeated((context, owner, args) => {
      const { state } = context;
      const card = cardAt(state, args.copy);
      const beside = args.beside?.(context).first ?? NOTHING;
      const isAtFront = state.isIn(Group.AtFront, asUnit(beside)) || hasFlag(state, beside, Flag.WasAtFront);
      if (isUnit(card)) addUnit(state, card, owner, args.line === 'front' || isAtFront, asUnit(beside));
    }),
    traits: (args) => ({ units: args.count }),
  }),
  gainKredits: onPlayer(gainKredits, (kredits) => ({ kredits })),
  gainSlots: onPlayer(
    (state, gainer, slots) => gainSlots(state, gainer, slots, MAX_SLOTS),
    (slots) => ({ kredits: 3 * slots }),
  ),
  gainHqDefense: onPlayer(gainHqDefense, (defenseBoost) => ({ defenseBoost })),
  cancel: defineEffect({ on: 'action', apply: ({ state }) => cancel(state), traits: () => ({ disable: 2 }) }),

  // Units
  unpin: onUnit(unpin, { attackBoost: 1 }),
  ready: onUnit(ready, { attackBoost: 2 }),
  promote: onUnit(promote, { attackBoost: 2, defenseBoost: 2 }),
  advance: onUnit(advance, { kredits: 1 }),
  remove: defineEffect({
    on: ['unit', 'hand', 'deck'],
    apply: ({ state }, thing) => (isOnBattlefield(thing) ? removeFromGame : removeCard)(state, thing),
    traits: () => ({ destroy: 1 }),
  }),
  takeControl: defineEffect<{ player: string }>({
    on: ['unit'],
    parameters: { player },
    apply: (context, unit, args) => takeControl(context.state, unit, playerOn(context, args.player)),
    traits: () => ({ destroy: 2 }),
  }),
  fight: defineEffect<{ with?: Selection }>({
    on: ['unit'],
    parameters: { with: optional({ type: 'reference', about: 'Who fights it: this unit unless given.' }) },
    apply(context, unit, args) {
      const { state } = context;
      const fighter = asUnit(args.with === undefined ? context.source : args.with(context).first);
      if (fighter === unit || !includes(state.everything & ALL_UNITS, fighter)) return;
      turnFaceUp(state, fighter);
      state.report?.pair('fought', fighter, unit);
      fight(state, fighter, unit);
      resolveDeaths(state, fighter, unit);
    },
    traits: () => ({ damage: 3 }),
  }),
  addCounters: defineEffect<WithAmount>({
    on: ['unit', 'hq'],
    parameters: { amount: integer(-99, 99, 1) },
    apply({ state }, unit, args) {
      state.setNote(unit, Note.Counters, clamp(state.note(unit, Note.Counters) + args.amount, 0, MAX_AMOUNT));
      state.report?.defense('countersAdded', unit, args.amount);
    },
  }),
  salvage: defineEffect({
    on: ['unit', 'aside'],
    makes: true,
    apply({ state, owner, source }, unit) {
      const card = cardAt(state, unit);
      const nation = source === NOTHING ? -1 : nationOf(state, source);
      if (isUnit(card)) salvage(state, owner, card, nation < 0 ? state.side(owner, Side.Nation) : nation);
    },
    traits: () => ({ disable: 1 }),
  }),
  triggerAbilities: defineEffect<{ trigger: string }>({
    on: ['unit'],
    parameters: { trigger: option(['deployed', 'destroyed']) },
    apply: ({ state }, unit, { trigger }) =>
      triggerAbilities(state, unit, trigger === 'deployed' ? Moment.Deploy : Moment.Destroy),
    traits: () => ({ cards: 1 }),
  }),
  redirectAttack: defineEffect({
    on: ['unit', 'hq'],
    apply: ({ state }, target) => redirectAttack(state, target),
    traits: () => ({ defenseBoost: 1 }),
  }),

  // Units and cards
  convert: defineEffect<WithCard>({
    on: ['unit', 'hand', 'deck'],
    parameters: cardOrCopy('card'),
    apply({ state, owner }, thing, { copy }) {
      const card = cardAt(state, copy);
      if (!isOnBattlefield(thing)) convertCard(state, thing, card);
      else if (isUnit(card)) convertUnit(state, thing, card);
      else return;
      raiseExtra(state, Moment.Convert, hqOf(owner), NOTHING, 0);
    },
    traits: () => ({ disable: 2 }),
  }),
  returnToHand: defineEffect({
    on: ['unit', 'aside'],
    apply({ state }, thing) {
      if (isRemoved(state, thing))
        addToHand(state, sideOf(state, thing), cardAt(state, thing), bringBack(state, thing));
      if (!isOnBattlefield(thing)) return;
      state.report?.left(thing, 'hand');
      returnToHand(state, thing);
    },
    traits: () => ({ disable: 3 }),
  }),
  putInDeck: defineEffect<{ position: DeckPositionName }>({
    on: ['unit', 'hand', 'deck'],
    parameters: { position: option(DECK_POSITIONS, 'shuffled') },
    apply: ({ state }, thing, { position }) =>
      (isOnBattlefield(thing) ? returnToDeck : moveToDeck)(state, thing, DECK_POSITIONS.indexOf(position)),
    traits: () => ({ disable: 3 }),
  }),
  putInPlay: defineEffect<{ line: string }>({
    on: ['hand', 'deck', 'aside'],
    parameters: { line },
    apply({ state }, thing, args) {
      const owner = sideOf(state, thing);
      const card = cardAt(state, thing);
      const to = lineWithRoom(state, owner, args.line === 'front');
      if (to === NO_LINE || !isUnit(card) || (isAside(thing) && !isRemoved(state, thing))) return;
      addToLine(
        state,
        card,
        isAside(thing) ? bringBack(state, thing) : takeOut(state, thing),
        owner,
        to,
        NO_UNIT,
      );
    },
    traits: () => ({ units: 1 }),
  }),
  drawCards: defineEffect<{ player: string }>({
    on: ['deck'],
    parameters: { player },
    apply(context, card, args) {
      const drawer = playerOn(context, args.player);
      if (!includes(context.state.banned(Ban.Draw), hqOf(drawer))) drawCard(context.state, card, drawer);
    },
    traits: () => ({ cards: 1 }),
  }),
  discardCards: defineEffect({
    on: ['hand', 'deck'],
    apply: ({ state }, card) => discardCard(state, card),
    traits: () => ({ disable: 1 }),
  }),
  reveal: defineEffect({
    on: ['unit', 'hand'],
    // Any effect turns a unit face up.
    apply: ({ state }, thing) => makeKnown(state, thing),
  }),
  arm: defineEffect({
    on: ['hand'],
    apply({ state }, card) {
      if (cardAt(state, card).type === CardType.Countermeasure)
        armForFree(state, sideOf(state, card), indexIn(card));
    },
    traits: () => ({ kredits: 2 }),
  }),

  // Players
  gainExtraSlots: onPlayer(
    (state, gainer, slots) => gainSlots(state, gainer, slots, MAX_EXTRA_SLOTS),
    (slots) => ({ kredits: 3 * slots }),
  ),
  loseSlots: onPlayer(loseSlots, (slots) => ({ disable: 2 * slots })),
  loseKredits: onPlayer(loseKredits, (disable) => ({ disable })),
  intel: defineEffect<WithCount>({
    on: 'player',
    parameters: { count },
    apply: ({ state }, hq, args) => revealAtRandom(state, enemyOf(state.ownerOf(hq)), args.count),
  }),
  shuffle: defineEffect({ on: 'player', apply: ({ state }, hq) => shuffleDeck(state, state.ownerOf(hq)) }),
  endTurn: defineEffect({
    on: 'action',
    apply: ({ state }) => state.setGlobal(Global.ActionsTaken, MAX_ACTIONS_IN_PHASE),
  }),

  // Lasting effects
  set: LASTING.set,
  forbid: LASTING.forbid,
  allow: LASTING.allow,
  changeDamageDealt: LASTING.changeDamageDealt,
  changeDamageTaken: LASTING.changeDamageTaken,
  redirectDamage: LASTING.redirectDamage,

  // The compiler sets `links` to the register of the enclosing target, or to null.
  grantAbility: defineEffect<{ ability: Ability; duration: Duration; links: Register | null }>({
    on: ['unit', 'hq'],
    parameters: { ability: { type: 'ability' }, duration: DURATION },
    apply(context, holder, { ability, duration, links }) {
      const grant = giveFor(context, holder, ability, duration, 0);
      if (ability.readsLinks && links !== null) link(context.state, grant, links);
      if (grant !== NO_GRANT) context.state.report?.abilityGained(holder, ability);
    },
  }),
  formPincer: defineEffect<{ abilities: readonly Ability[] }>({
    on: ['unit'],
    parameters: { abilities: { type: 'abilities' } },
    apply({ state, source }, partner, { abilities }) {
      if (asUnit(source) === NO_UNIT || source === partner) return;
      for (let index = 0; index < abilities.length; index++) {
        give(state, source, abilities[index], 0, only(source) | only(partner), 0);
        give(state, partner, abilities[index], 0, only(source) | only(partner), 0);
      }
      state.report?.pair('pincerFormed', source, partner);
      raiseExtra(state, Moment.Pincer, source, partner, 0);
      raiseExtra(state, Moment.Pincer, partner, source, 0);
    },
  }),

  // Blocks
  if: {
    on: 'block',
    parameters: { condition: { type: 'condition' }, then: effects, else: optional(effects) },
  },
  repeat: {
    on: 'block',
    parameters: {
      times: integer(1, MAX_REPEATS),
      while: optional({ type: 'condition', about: 'Tested before each pass but the first.' }),
      effects,
    },
  },
  forEach: { on: 'block', parameters: { effects } },
  chooseOne: {
    on: 'block',
    parameters: { options: { type: 'branches' }, pick: option(['choice', 'random'], 'choice') },
  },
  later: { on: 'block', parameters: { at: option(LATER_TIMES), skip: integer(0, 9, 0), effects } },
} satisfies Record<string, EffectWord>;

export type EffectName = keyof typeof EFFECTS;
