import type { Player } from '../../../core/header.js';
import { plural, signed } from '../../../core/text/numbers.js';
import type { BattleActions } from './battle-actions.js';
import type { Arguments, EffectSpec, Parameter } from './plugin.js';

type Amount = { amount: number };
type Count = { count: number };
type Keyword = { keyword: string };
type Cards = { card: string; count: number };
export type Modification = {
  attack: number;
  defense: number;
  activationCost: number;
  duration: 'permanent' | 'turn';
};

/** As a repair's amount, this means all of the damage. */
const FULLY = 99;

const amount: Parameter = { type: 'integer', min: 1, max: 99 };
const count: Parameter = { type: 'integer', min: 1, max: 9, default: 1 };
const change: Parameter = { type: 'integer', min: -99, max: 99, default: 0 };

const effect = <Args extends Arguments>(spec: EffectSpec<Args>): EffectSpec => spec;

/** An effect on a player that happens `count` times. */
function repeated<Args extends Arguments & Count>(
  once: (battle: BattleActions, player: Player, args: Args) => void,
): EffectSpec<Args>['apply'] {
  return (battle, hq, args) => {
    for (let done = 0; done < args.count; done++) once(battle, battle.ownerOf(hq), args);
  };
}

const cards = (number: number): string => (number === 1 ? 'a card' : `${number} cards`);
const copies = (number: number, card: string): string =>
  number === 1 ? card : `${number} copies of ${card}`;

export function describeChanges(
  { attack, defense, activationCost }: Modification,
  names: readonly string[],
): string[] {
  const stats = attack !== 0 && defense !== 0 ? [`${signed(attack)}/${signed(defense)}`] : [];
  const singles = stats.length > 0 ? [0, 0, activationCost] : [attack, defense, activationCost];
  return [
    ...stats,
    ...singles.flatMap((value, index) => (value === 0 ? [] : [`${signed(value)}${names[index]}`])),
  ];
}

export const STAT_NAMES = {
  en: [' attack', ' defense', ' activation cost'],
  zh: ['攻击力', '防御力', '行动花费'],
} as const;

export const EFFECTS: Record<string, EffectSpec> = {
  damage: effect<Amount>({
    on: 'unitOrHq',
    parameters: { amount },
    apply: (battle, target, args) => battle.damage(target, args.amount),
    traits: (args) => ({ damage: args.amount }),
    text: {
      en: (args, { target }) => `deal ${args.amount} damage to ${target}`,
      zh: (args, { target }) => `对${target}造成${args.amount}点伤害`,
    },
  }),
  repair: effect<Amount>({
    on: 'unit',
    parameters: { amount: { ...amount, default: FULLY } },
    apply: (battle, unit, args) =>
      battle.repair(unit, args.amount === FULLY ? battle.damageOn(unit) : args.amount),
    traits: (args) => ({ defenseBoost: Math.min(args.amount, 3) }),
    text: {
      en: (args, { target }) =>
        args.amount === FULLY ? `fully repair ${target}` : `repair up to ${args.amount} damage on ${target}`,
      zh: (args, { target }) =>
        args.amount === FULLY ? `完全修复${target}` : `为${target}修复${args.amount}点防御力`,
    },
  }),
  destroy: {
    on: 'unit',
    apply: (battle, unit) => battle.destroy(unit),
    traits: () => ({ destroy: 1 }),
    text: { en: (_, { target }) => `destroy ${target}`, zh: (_, { target }) => `消灭${target}` },
  },
  modify: effect<Modification>({
    on: 'unit',
    parameters: {
      attack: change,
      defense: change,
      activationCost: change,
      duration: { type: 'option', options: ['permanent', 'turn'], default: 'permanent' },
    },
    apply: (battle, unit, args) =>
      battle.modify(unit, args.attack, args.defense, args.activationCost, args.duration),
    traits: ({ attack, defense, activationCost }) => ({
      attackBoost: Math.max(0, attack),
      defenseBoost: Math.max(0, defense),
      kredits: Math.max(0, -activationCost),
      damage: Math.max(0, -defense),
      disable: +(attack < 0 || activationCost > 0),
    }),
    text: {
      en: (args, { target }) =>
        `give ${target} ${describeChanges(args, STAT_NAMES.en).join(' and ')}${args.duration === 'turn' ? ' this turn' : ''}`,
      zh: (args, { target }) =>
        `使${target}${args.duration === 'turn' ? '在本回合内' : ''}获得${describeChanges(args, STAT_NAMES.zh).join('和')}`,
    },
  }),
  grantKeyword: effect<Keyword>({
    on: 'unit',
    parameters: { keyword: { type: 'keyword' } },
    apply: (battle, unit, args) => battle.grantKeyword(unit, args.keyword),
    traits: ({ keyword }) =>
      /guard|smokescreen|ambush|Armor/.test(keyword) ? { defenseBoost: 1 } : { attackBoost: 1 },
    text: {
      en: (args, { target, keywordName }) => `give ${target} ${keywordName(args.keyword)}`,
      zh: (args, { target, keywordName }) => `使${target}获得${keywordName(args.keyword)}`,
    },
  }),
  removeKeyword: effect<Keyword>({
    on: 'unit',
    parameters: { keyword: { type: 'keyword' } },
    apply: (battle, unit, args) => battle.removeKeyword(unit, args.keyword),
    traits: () => ({ disable: 1 }),
    text: {
      en: (args, { target, keywordName }) => `remove ${keywordName(args.keyword)} from ${target}`,
      zh: (args, { target, keywordName }) => `使${target}失去${keywordName(args.keyword)}`,
    },
  }),
  pin: {
    on: 'unit',
    apply: (battle, unit) => battle.pin(unit),
    traits: () => ({ disable: 1 }),
    text: { en: (_, { target }) => `pin ${target}`, zh: (_, { target }) => `压制${target}` },
  },
  suppress: {
    on: 'unit',
    apply: (battle, unit) => battle.suppress(unit),
    traits: () => ({ disable: 2 }),
    text: { en: (_, { target }) => `suppress ${target}`, zh: (_, { target }) => `抑制${target}` },
  },
  retreat: {
    on: 'unit',
    apply: (battle, unit) => battle.retreat(unit),
    traits: () => ({ disable: 3 }),
    text: { en: (_, { target }) => `make ${target} retreat`, zh: (_, { target }) => `使${target}撤退` },
  },
  draw: effect<Count>({
    on: 'player',
    parameters: { count },
    apply: repeated((battle, player) => battle.draw(player)),
    traits: (args) => ({ cards: args.count }),
    text: {
      en: (args, { isEnemy }) => `${isEnemy ? 'the enemy draws' : 'draw'} ${cards(args.count)}`,
      zh: (args, { isEnemy }) => `${isEnemy ? '敌方' : ''}抽${args.count}张牌`,
    },
  }),
  discard: effect<Count>({
    on: 'player',
    parameters: { count },
    apply: repeated((battle, player) => battle.discard(player)),
    traits: (args) => ({ disable: args.count }),
    text: {
      en: (args, { isEnemy }) =>
        `${isEnemy ? 'the enemy discards' : 'discard'} ${cards(args.count)} at random`,
      zh: (args, { isEnemy }) => `${isEnemy ? '敌方' : ''}随机弃${args.count}张牌`,
    },
  }),
  addCard: effect<Cards>({
    on: 'player',
    parameters: { card: { type: 'card' }, count },
    apply: repeated((battle, player, args) => battle.addCard(player, args.card)),
    traits: (args) => ({ cards: args.count }),
    text: {
      en: (args, { isEnemy, cardName }) =>
        `add ${copies(args.count, cardName(args.card))} to ${isEnemy ? "the enemy's" : 'your'} hand`,
      zh: (args, { isEnemy, cardName }) =>
        `将${args.count}张${cardName(args.card)}加入${isEnemy ? '敌方' : '你的'}手牌`,
    },
  }),
  addUnit: effect<Cards>({
    on: 'player',
    parameters: { card: { type: 'unitCard' }, count },
    apply: repeated((battle, player, args) => battle.addUnit(player, args.card)),
    traits: (args) => ({ units: args.count }),
    text: {
      en: (args, { isEnemy, cardName }) =>
        `add ${copies(args.count, cardName(args.card))} to ${isEnemy ? "the enemy's" : 'your'} support line`,
      zh: (args, { isEnemy, cardName }) =>
        `将${args.count}个${cardName(args.card)}加入${isEnemy ? '敌方' : '你的'}支援线`,
    },
  }),
  gainKredits: effect<Amount>({
    on: 'player',
    parameters: { amount },
    apply: (battle, hq, args) => battle.gainKredits(battle.ownerOf(hq), args.amount),
    traits: (args) => ({ kredits: args.amount }),
    text: {
      en: (args, { isEnemy }) => `${isEnemy ? 'the enemy gains' : 'gain'} ${plural(args.amount, 'kredit')}`,
      zh: (args, { isEnemy }) => `${isEnemy ? '敌方' : ''}获得${args.amount}个指挥点`,
    },
  }),
  gainSlots: effect<Amount>({
    on: 'player',
    parameters: { amount },
    apply: (battle, hq, args) => battle.gainSlots(battle.ownerOf(hq), args.amount),
    traits: (args) => ({ kredits: 3 * args.amount }),
    text: {
      en: (args, { isEnemy }) =>
        `${isEnemy ? 'the enemy gains' : 'gain'} ${plural(args.amount, 'kredit slot')}`,
      zh: (args, { isEnemy }) => `${isEnemy ? '敌方' : ''}获得${args.amount}个指挥点槽`,
    },
  }),
  gainHqDefense: effect<Amount>({
    on: 'player',
    parameters: { amount },
    apply: (battle, hq, args) => battle.gainHqDefense(battle.ownerOf(hq), args.amount),
    traits: (args) => ({ defenseBoost: args.amount }),
    text: {
      en: (args, { isEnemy }) => `${isEnemy ? 'the enemy' : 'your'} HQ gains ${args.amount} defense`,
      zh: (args, { isEnemy }) => `${isEnemy ? '敌方' : '你的'}总部获得${args.amount}点防御力`,
    },
  }),
  cancel: {
    on: 'action',
    apply: (battle) => battle.cancel(),
    traits: () => ({ disable: 2 }),
    text: { en: (_, { target }) => `cancel ${target}`, zh: (_, { target }) => `取消${target}` },
  },
};
