import type { Localized } from '../../../core/text/language.js';
import { plural, signed } from '../../../core/text/numbers.js';
import type { Range } from '../../cards/definition.js';
import { FULLY } from '../vocabulary/effects.js';
import type { Argument, Arguments, EffectSpec, SelectorSpec, Translated } from '../vocabulary/plugin.js';

/** The text of each built-in word. A plug-in's words bring their own. */

type Count = { count: number };
type Cards = { card: string; count: number };
export type Modification = {
  attack: number;
  defense: number;
  activationCost: number;
  duration: 'permanent' | 'turn';
};

const effect = <Args extends Arguments>(text: EffectSpec<Args>['text']): EffectSpec['text'] => text;
const selector = <Value extends Argument>(text: SelectorSpec<Value>['text']): SelectorSpec['text'] => text;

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

export const EFFECT_TEXTS: Record<string, EffectSpec['text']> = {
  damage: effect<{ amount: number }>({
    en: (args, { target }) => `deal ${args.amount} damage to ${target}`,
    zh: (args, { target }) => `对${target}造成${args.amount}点伤害`,
  }),
  repair: effect<{ amount: number }>({
    en: (args, { target }) =>
      args.amount === FULLY ? `fully repair ${target}` : `repair up to ${args.amount} damage on ${target}`,
    zh: (args, { target }) =>
      args.amount === FULLY ? `完全修复${target}` : `为${target}修复${args.amount}点防御力`,
  }),
  destroy: { en: (_, { target }) => `destroy ${target}`, zh: (_, { target }) => `消灭${target}` },
  modify: effect<Modification>({
    en: (args, { target }) =>
      `give ${target} ${describeChanges(args, STAT_NAMES.en).join(' and ')}${args.duration === 'turn' ? ' this turn' : ''}`,
    zh: (args, { target }) =>
      `使${target}${args.duration === 'turn' ? '在本回合内' : ''}获得${describeChanges(args, STAT_NAMES.zh).join('和')}`,
  }),
  grantKeyword: effect<{ keyword: string }>({
    en: (args, { target, keywordName }) => `give ${target} ${keywordName(args.keyword)}`,
    zh: (args, { target, keywordName }) => `使${target}获得${keywordName(args.keyword)}`,
  }),
  removeKeyword: effect<{ keyword: string }>({
    en: (args, { target, keywordName }) => `remove ${keywordName(args.keyword)} from ${target}`,
    zh: (args, { target, keywordName }) => `使${target}失去${keywordName(args.keyword)}`,
  }),
  pin: { en: (_, { target }) => `pin ${target}`, zh: (_, { target }) => `压制${target}` },
  suppress: { en: (_, { target }) => `suppress ${target}`, zh: (_, { target }) => `抑制${target}` },
  retreat: { en: (_, { target }) => `make ${target} retreat`, zh: (_, { target }) => `使${target}撤退` },
  draw: effect<Count>({
    en: (args, { isEnemy }) => `${isEnemy ? 'the enemy draws' : 'draw'} ${cards(args.count)}`,
    zh: (args, { isEnemy }) => `${isEnemy ? '敌方' : ''}抽${args.count}张牌`,
  }),
  discard: effect<Count>({
    en: (args, { isEnemy }) => `${isEnemy ? 'the enemy discards' : 'discard'} ${cards(args.count)} at random`,
    zh: (args, { isEnemy }) => `${isEnemy ? '敌方' : ''}随机弃${args.count}张牌`,
  }),
  addCard: effect<Cards>({
    en: (args, { isEnemy, cardName }) =>
      `add ${copies(args.count, cardName(args.card))} to ${isEnemy ? "the enemy's" : 'your'} hand`,
    zh: (args, { isEnemy, cardName }) =>
      `将${args.count}张${cardName(args.card)}加入${isEnemy ? '敌方' : '你的'}手牌`,
  }),
  addUnit: effect<Cards>({
    en: (args, { isEnemy, cardName }) =>
      `add ${copies(args.count, cardName(args.card))} to ${isEnemy ? "the enemy's" : 'your'} support line`,
    zh: (args, { isEnemy, cardName }) =>
      `将${args.count}个${cardName(args.card)}加入${isEnemy ? '敌方' : '你的'}支援线`,
  }),
  gainKredits: effect<{ amount: number }>({
    en: (args, { isEnemy }) => `${isEnemy ? 'the enemy gains' : 'gain'} ${plural(args.amount, 'kredit')}`,
    zh: (args, { isEnemy }) => `${isEnemy ? '敌方' : ''}获得${args.amount}个指挥点`,
  }),
  gainSlots: effect<{ amount: number }>({
    en: (args, { isEnemy }) =>
      `${isEnemy ? 'the enemy gains' : 'gain'} ${plural(args.amount, 'kredit slot')}`,
    zh: (args, { isEnemy }) => `${isEnemy ? '敌方' : ''}获得${args.amount}个指挥点槽`,
  }),
  gainHqDefense: effect<{ amount: number }>({
    en: (args, { isEnemy }) => `${isEnemy ? 'the enemy' : 'your'} HQ gains ${args.amount} defense`,
    zh: (args, { isEnemy }) => `${isEnemy ? '敌方' : '你的'}总部获得${args.amount}点防御力`,
  }),
  cancel: { en: (_, { target }) => `cancel ${target}`, zh: (_, { target }) => `取消${target}` },
};

function describeRange({ min, max }: Range): Localized {
  if (min === undefined) return { en: `${max} or less`, zh: `不大于${max}` };
  if (max === undefined) return { en: `${min} or more`, zh: `不小于${min}` };
  return min === max ? { en: `${min}`, zh: `为${min}` } : { en: `${min} to ${max}`, zh: `为${min}至${max}` };
}

const ranged = (name: Localized): SelectorSpec['text'] =>
  selector<Range>({
    en: (range, { target }) => `${target} with ${name.en} ${describeRange(range).en}`,
    zh: (range, { target }) => `${name.zh}${describeRange(range).zh}的${target}`,
  });

export const SELECTOR_TEXTS: Record<string, SelectorSpec['text']> = {
  cost: ranged({ en: 'cost', zh: '花费' }),
  attack: ranged({ en: 'attack', zh: '攻击力' }),
  defense: ranged({ en: 'defense', zh: '防御力' }),
  keyword: selector<string>({
    en: (keyword, { target, keywordName }) => `${target} with ${keywordName(keyword)}`,
    zh: (keyword, { target, keywordName }) => `具有${keywordName(keyword)}的${target}`,
  }),
  damaged: selector<boolean>({
    en: (damaged, { target }) => `${damaged ? 'damaged' : 'undamaged'} ${target}`,
    zh: (damaged, { target }) => `${damaged ? '已' : '未'}受伤的${target}`,
  }),
};

export const TRIGGER_TEXTS: Record<string, Translated> = {
  played: { en: '', zh: '' },
  deployed: { en: 'Deployment:', zh: '部署：' },
  destroyed: { en: 'Destruction:', zh: '亡计：' },
  turnStart: { en: 'At the start of your turn', zh: '你的回合开始时' },
  turnEnd: { en: 'At the end of your turn', zh: '你的回合结束时' },
  attacks: { en: 'When {who} attacks', zh: '{who}攻击时' },
  isAttacked: { en: 'When {who} is attacked', zh: '{who}被攻击时' },
  movesToFront: { en: 'When {who} moves to the front line', zh: '{who}移至前线时' },
  takesDamage: { en: 'When {who} survives damage', zh: '{who}受到伤害并存活时' },
  destroysUnit: { en: 'When {who} destroys a unit', zh: '{who}消灭一个单位时' },
  unitDeployed: { en: 'When {who} is deployed', zh: '{who}部署时' },
  orderPlayed: { en: 'When {who} is played', zh: '{who}被使用时' },
  static: { en: '', zh: '' },
};
