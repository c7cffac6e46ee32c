import type { Bounds } from '../../cards/definition.js';
import type { Grammar, Narrowers, Quantity } from './grammar.js';
import type { Scope } from './scope.js';
import { TYPE_NAMES } from './terms.js';
import { describeChanges, STAT_NAMES } from './words.js';

const NAMES: Grammar['names'] = {
  self: '本单位',
  friendlyHq: '你的总部',
  enemyHq: '敌方总部',
  actor: '该单位',
  actorOrHq: '被攻击者',
  player: '该玩家的总部',
  target: '被攻击者',
  attacker: '攻击者',
  damager: '造成该伤害的单位',
  destroyer: '消灭它的单位',
  card: '该卡牌',
  receiver: '受到该伤害的目标',
  opponent: '其对手',
  partner: '其搭档',
  order: '该指令',
};

const SIDES = { friendly: '友方', enemy: '敌方', any: '' } as const;
const KINDS = { unit: ['单位'], hq: ['总部'], any: ['单位', '总部'] } as const;
const LINES = { front: '前线', support: '支援线' } as const;

const words = (...parts: readonly (string | false | undefined)[]): string => parts.filter(Boolean).join('');

function series(items: readonly string[], conjunction: string): string {
  return items.length < 2 ? items.join('') : `${items.slice(0, -1).join('、')}${conjunction}${items.at(-1)}`;
}

function head({ types, kind }: Scope, conjunction: string): string {
  return series(types.length > 0 ? types.map((type) => TYPE_NAMES[type].zh) : KINDS[kind], conjunction);
}

/** What a selector asks, without the noun: "具有守护". */
const asQuality = (narrow: Narrowers[number]): string => narrow('').replace(/的$/, '');

/** "位于前线且具有守护的其他友方坦克" */
function noun(scope: Scope, narrowers: Narrowers, conjunction: string): string {
  const { side, line, adjacent, isOther, except } = scope;
  const asked = [
    line && `位于${LINES[line]}`,
    adjacent !== undefined && (adjacent ? '相邻' : '不与本单位相邻'),
    ...narrowers.map(asQuality),
    except !== null && `不是${NAMES[except]}`,
  ].filter((quality) => typeof quality === 'string');
  return words(
    asked.length > 0 && `${series(asked, '且')}的`,
    isOther && '其他',
    SIDES[side],
    head(scope, conjunction),
  );
}

function group(scope: Scope, quantity: Quantity, narrowers: Narrowers): string {
  if (quantity === 'any') return noun(scope, narrowers, '或');
  if (quantity === 'one') return `一个${noun(scope, narrowers, '或')}`;
  if (typeof quantity === 'number')
    return `随机${quantity === 1 ? '一' : quantity}个${noun(scope, narrowers, '或')}`;
  const things = noun(scope, narrowers, '和');
  if (things === '总部') return '双方总部';
  return quantity === 'all' || (scope.side === 'any' && !scope.adjacent) ? `所有${things}` : things;
}

function qualities(scope: Scope, narrowers: Narrowers): string[] {
  const { side, kind, types, line, adjacent, isOther, except } = scope;
  return [
    side !== 'any' && `属于${SIDES[side]}`,
    (kind !== 'any' || types.length > 0) && `为${head(scope, '或')}`,
    line && `位于${LINES[line]}`,
    adjacent !== undefined && `${adjacent ? '' : '不'}与本单位相邻`,
    ...narrowers.map(asQuality),
    isOther && '不是本单位',
    except !== null && `不是${NAMES[except]}`,
  ].filter((quality) => typeof quality === 'string');
}

function howMany({ atLeast, atMost }: Bounds): string {
  if (atMost === undefined) return atLeast === 1 ? '有' : `有至少${atLeast}个`;
  if (atMost === 0) return '没有';
  if (atLeast === atMost) return `恰有${atMost}个`;
  return atLeast === 0 ? `至多有${atMost}个` : `有${atLeast}至${atMost}个`;
}

function ifCounted(scope: Scope, bounds: Bounds, narrowers: Narrowers, isAura: boolean): string {
  const place = scope.line === undefined ? '场上' : LINES[scope.line];
  return words(
    isAura ? '只要' : '若',
    place,
    howMany(bounds),
    noun({ ...scope, line: undefined }, narrowers, '或'),
  );
}

function sentence(trigger: string, condition: string, effects: readonly string[]): string {
  const rest = [condition, effects.join('，然后')].filter(Boolean).join('，');
  return `${trigger}${trigger === '' || /[:：]$/.test(trigger) ? '' : '，'}${rest}。`;
}

export const CHINESE: Grammar = {
  names: NAMES,
  players: { friendly: '你', enemy: '敌方' },
  orders: { friendly: '友方指令', enemy: '敌方指令', any: '任一指令' },
  turns: { friendly: '你的回合', enemy: '敌方回合', any: '每个回合' },
  theAttack: '该次攻击',
  theOrder: '该指令',
  isChosen: '被选中',
  group,
  qualities,
  qualified: (name, asked) => (asked.length === 0 ? name : `${name}（若其${series(asked, '且')}）`),
  pronoun: ({ named }, isPlural) => (named === null ? (isPlural ? '这些目标' : '该目标') : NAMES[named]),
  ifNamed: (name, asked, holds, isAura) =>
    words(holds ? (isAura ? '只要' : '若') : '除非', name, series(asked, '且') || '仍在场上'),
  ifCounted,
  changes: (modification) => describeChanges(modification, STAT_NAMES.zh),
  aura: (targets, _, gifts) => `${targets}具有${series(gifts, '和')}`,
  quoteCard: (name) => `“${name}”`,
  sentence,
  card: (keywords, sentences) => words(keywords.length > 0 && `${keywords.join('，')}。`, ...sentences),
};
