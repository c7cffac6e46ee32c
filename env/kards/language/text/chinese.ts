import type { Allegiance } from '../../cards/definition.js';
import { CHINESE_EFFECTS, whose } from './chinese-effects.js';
import {
  actorIn,
  CHINESE_THINGS,
  nounOf,
  numberOf,
  PERIODS,
  possess,
  range,
  stated,
  STATS,
  words,
} from './chinese-things.js';
import type { HistoryEvent, Parties, Phrases } from './phrases.js';
import { NATION_NAMES } from './terms.js';

/** Triggers, amounts, conditions and whole sentences in Chinese. */

type Trigger = (parties: Parties) => string;

const PLAYERS: Readonly<Record<Allegiance, string>> = { friendly: '你', enemy: '敌方', any: '任一玩家' };
const TURNS: Phrases['turns'] = { friendly: '你的回合', enemy: '敌方回合', any: '每个回合' };
const DISTINCT = { nation: '国家', type: '类型', name: '名称', cost: '花费' } as const;

/** What the amounts of the history measure. */
const MEASURES: Partial<Record<HistoryEvent, string>> = {
  damaged: '受到的伤害',
  dealtDamage: '造成的伤害',
  gainedDefense: '获得的防御力',
  gainedSlots: '获得的指挥点槽',
  lostSlots: '失去的指挥点槽',
};

const when =
  (verb: string): Trigger =>
  ({ who }) =>
    `${who}${verb}时`;
/** `usual` stands for the other party if the ability waits for any. */
const between =
  (before: string, after: string, usual: string = ''): Trigger =>
  ({ who, whom = usual }) =>
    `${who}${before}${whom}${after}`;
const whenPlayer =
  (verb: string, object?: string): Trigger =>
  ({ side, who }) =>
    `${PLAYERS[side]}${verb}${object ?? who}时`;
const dealing =
  (damage: string): Trigger =>
  ({ who, whom }) =>
    words(who, whom && `对${whom}`, '造成', damage, '时');
const taking =
  (end: string): Trigger =>
  ({ who, whom }) =>
    words(who, '受到', whom && `来自${whom}的`, '伤害', end);
const owned =
  (noun: string, verb: string): Trigger =>
  ({ side }) =>
    `${side === 'any' ? '任一' : whose({ side })}${noun}${verb}时`;

export const CHINESE: Phrases = {
  ...CHINESE_THINGS,
  ...CHINESE_EFFECTS,
  triggers: {
    played: () => '',
    static: () => '',
    deployed: (parties) => (parties.isOwn ? '部署：' : when('部署')(parties)),
    destroyed: (parties) =>
      parties.isOwn && parties.whom === undefined ? '亡计：' : between('被', '消灭时')(parties),
    turnStart: () => '你的回合开始时',
    turnEnd: () => '你的回合结束时',
    enemyTurnStart: () => '敌方回合开始时',
    enemyTurnEnd: () => '敌方回合结束时',
    attacks: between('攻击', '时'),
    isAttacked: between('被', '攻击时'),
    movesToFront: when('移至前线'),
    takesDamage: taking('并存活时'),
    destroysUnit: between('消灭', '时', '一个单位'),
    unitDeployed: when('部署'),
    orderPlayed: ({ who, whom }) => `${whom ?? who}被使用时`,
    entersPlay: when('入场'),
    leavesPlay: when('离场'),
    returnsToHand: when('返回手牌'),
    retreats: when('撤退'),
    dealsDamage: dealing('伤害'),
    dealsCombatDamage: dealing('战斗伤害'),
    isDamaged: taking('时'),
    afterAttack: (parties) => between(parties.destroys ? '攻击、消灭' : '攻击', '并存活后')(parties),
    afterCombat: ({ who, whom = '单位', destroys }) =>
      destroys ? `${who}在战斗中消灭${whom}并存活后` : `${who}与${whom}战斗并存活后`,
    isRepaired: when('被修复'),
    isPinned: when('被压制'),
    isSuppressed: when('被抑制'),
    gainsStats: when('获得攻击力或防御力'),
    promoted: when('晋升'),
    revealed: when('被揭示'),
    joinsPincer: ({ who, whom }) => words(who, whom && `与${whom}`, '组成钳击时'),
    losesKeyword: ({ who, keyword }) => `${who}失去${keyword}时`,
    isTargeted: between('被', '选为目标时', '指令'),
    isTargetedByDeployment: between('被', '的部署效果选为目标时', '单位'),
    cardPlayed: whenPlayer('使用'),
    cardDrawn: whenPlayer('抽到'),
    cardDiscarded: (parties) => whenPlayer(words(parties.whom && `因${parties.whom}的效果`, '弃掉'))(parties),
    countermeasureFired: whenPlayer('触发'),
    cardConverted: whenPlayer('转换', '卡牌'),
    deckShuffled: owned('牌库', '被洗切'),
    hqGainsDefense: owned('总部', '获得防御力'),
    slotsGained: whenPlayer('因效果获得', '指挥点槽'),
    slotsLost: whenPlayer('失去', '指挥点槽'),
  },
  amounts: {
    count: numberOf,
    stat({ stat, take, of, things }) {
      const combined = { total: '总和', highest: '最大值', lowest: '最小值' }[take];
      const measure = stat === 'amount' && things?.history && MEASURES[things.history.happened];
      if (measure) return `${PERIODS[things.history!.during]}${actorIn(things)}${measure}${combined}`;
      return possess(of, `${STATS[stat]}${of.isPlural ? combined : ''}`);
    },
    distinct: ({ distinct, of }) => `${of.text}中不同${DISTINCT[distinct]}的数量`,
    value: ({ value, player, measure }) =>
      ({
        slots: `${whose(player)}指挥点槽数`,
        kredits: `${whose(player)}指挥点数`,
        fatigue: `${whose(player)}疲劳值`,
        turn: '当前回合数',
        eventAmount: measure === 'damage' ? '该伤害值' : '该数值',
        dealt: '刚造成的伤害值',
        excess: '溢出伤害值',
      })[value],
    plus: ([a, b]) => `${a}加${b}`,
    minus: ([a, b]) => `${a}减${b}`,
    times: ([a, b]) => (typeof a === 'number' ? `${b}的${a}倍` : `${a}乘以${b}`),
    divide: ([a, b]) => `${b === 2 ? `${a}的一半` : `${a}除以${b}`}，向下取整`,
    least: ([a, b]) => (typeof b === 'number' ? `${a}（至多为${b}）` : `${a}与${b}中的较小值`),
    most: ([a, b]) => (typeof b === 'number' ? `${a}（至少为${b}）` : `${a}与${b}中的较大值`),
    random: ([a, b]) => `${a}至${b}的随机数`,
    if: ({ condition, value, otherwise }) => `${value}（${condition}）或${otherwise}（其他情况）`,
  },
  conditions: {
    amount: (amount, limits) => stated(`${amount}${range(limits)}`),
    turn: (side) => stated(`当前是${TURNS[side]}`, `当前不是${TURNS[side]}`),
    and: (parts) => stated(parts.join('，并且'), `并非（${parts.join('，并且')}）`),
    or: (parts) => stated(parts.join('，或者'), `并非（${parts.join('，或者')}）`),
  },
  orders: { friendly: '友方指令', enemy: '敌方指令', any: '任一指令' },
  turns: TURNS,
  once: { turn: '每回合限一次', game: '仅限一次' },
  joints: {
    then: (next) => `，然后${next}`,
    afresh: (next) => `，之后${next}`,
    sentence: (next) => `。${next}`,
    afterBlock: (next) => `。然后${next}`,
    afterLater: (next) => `。现在，${next}`,
  },
  provided: (statement, word) => `${{ if: '若', while: '只要', unless: '除非' }[word]}${statement}`,
  bracket: (text) => `（${text}）`,
  note: (text, remarks) => text.replace(/[:：]?$/, (colon) => `（${remarks.join('；')}）${colon}`),
  define: (letter, meaning) => `${letter}为${meaning}`,
  quote: (text) => `“${text}”`,
  sentence: (trigger, body) => `${trigger}${trigger === '' || /[:：]$/.test(trigger) ? '' : '，'}${body}。`,
  inHand: '本卡牌须在你的手牌中',
  fields: {
    intel: (count) => `情报${count}`,
    exile: (nation) => `流亡（${NATION_NAMES[nation].zh}）`,
    alsoType: (type) => `也视为${nounOf(type)}。`,
    promotesTo: (card) => `可晋升为${card}。`,
    tags: (tags) => `标签：${tags.map((tag) => `「${tag}」`).join('')}。`,
  },
  pincer: (abilities) => `钳击：${abilities}。`,
  card: (keywords, sentences) => words(keywords.length > 0 && `${keywords.join('，')}。`, ...sentences),
};
