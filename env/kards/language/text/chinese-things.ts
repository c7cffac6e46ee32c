import type { Allegiance, Bounds, Zone } from '../../cards/definition.js';
import type { StatName } from '../vocabulary/amounts.js';
import { figure, isInOwnZone } from './shared.js';
import type {
  Qualifier,
  Feature,
  HistoryEvent,
  Limits,
  NounPhrase,
  Noun,
  Period,
  Quality,
  Quantity,
  Statement,
  ThingPhrases,
  Things,
} from './phrases.js';
import { NATION_NAMES, RARITY_NAMES, TYPE_NAMES } from './terms.js';

/** Selectors in Chinese: the nouns of rules text, and what can be asked of them. */

export const words = (...parts: readonly (string | false | undefined)[]): string =>
  parts.filter(Boolean).join('');

export function series(items: readonly string[], conjunction: string): string {
  return items.length < 2 ? items.join('') : `${items.slice(0, -1).join('、')}${conjunction}${items.at(-1)}`;
}

export const possess = ({ text, form }: NounPhrase, noun: string): string =>
  form === 'pronoun' && text === '它' ? `其${noun}` : `${text}的${noun}`;

const KINDS = { unit: '单位', hq: '总部', card: '卡牌', source: '来源', target: '目标' } as const;

export const nounOf = (noun: Noun): string =>
  noun in KINDS ? KINDS[noun as keyof typeof KINDS] : TYPE_NAMES[noun as keyof typeof TYPE_NAMES].zh;

export const STATS: Readonly<Record<StatName, string>> = {
  attack: '攻击力',
  defense: '防御力',
  maxDefense: '防御力上限',
  damage: '已损失防御力',
  cost: '花费',
  activationCost: '行动花费',
  armor: '重甲值',
  keywords: '对战词条数',
  counters: '指示物数量',
  turns: '在场回合数',
  position: '左侧位置数',
  amount: '数值',
};

const NAMES: ThingPhrases['names'] = {
  self: '本单位',
  thisCard: '本卡牌',
  thisHq: '本总部',
  friendlyHq: '你的总部',
  enemyHq: '敌方总部',
  actor: '该单位',
  actorOrHq: '被攻击者',
  thatHq: '该总部',
  thatUnitOrHq: '该单位或总部',
  player: '该玩家的总部',
  target: '被攻击者',
  attacker: '攻击者',
  damager: '造成该伤害的单位',
  damageSource: '伤害来源',
  destroyer: '消灭它的单位',
  deployedUnit: '部署的单位',
  discarder: '导致弃牌的玩家的总部',
  victim: '被消灭的单位',
  card: '该卡牌',
  receiver: '受伤者',
  opponent: '交战的单位',
  otherParty: '另一方',
  partner: '搭档',
  order: '该指令',
  eachOne: '各自',
  thatOne: '其中某个目标',
  lastAffected: '最后受影响的目标',
};

const FEATURES: Readonly<Record<Feature, string>> = {
  deployment: '具有部署效果',
  destruction: '具有亡计效果',
  intel: '具有情报',
  pincer: '具有钳击',
  exile: '具有流亡',
  promotion: '可以晋升',
};

const SIDES = { friendly: '友方', enemy: '敌方', any: '' } as const;
const WHOSE: Readonly<Record<Allegiance, string>> = { friendly: '你的', enemy: '敌方', any: '双方' };
const LINES = { front: '前线', support: '支援线' } as const;
const PILES = { hand: '手牌', deck: '牌库', discards: '弃牌堆' } as const;

export const PERIODS: Readonly<Record<Period, string>> = {
  turn: '本回合',
  lastTurn: '上一回合',
  yourLastTurn: '你的上个回合',
  game: '本局',
};

/** One that `recurs` is counted in times. */
const EVENT_VERBS: Readonly<Record<HistoryEvent, { verb: string; recurs?: true }>> = {
  played: { verb: '被使用' },
  deployed: { verb: '被部署' },
  drawn: { verb: '被抽到' },
  discarded: { verb: '被弃掉' },
  destroyed: { verb: '被消灭' },
  promoted: { verb: '晋升' },
  entered: { verb: '入场' },
  fired: { verb: '触发' },
  moved: { verb: '移至前线', recurs: true },
  attacked: { verb: '发起攻击', recurs: true },
  wasAttacked: { verb: '被攻击', recurs: true },
  damaged: { verb: '受到伤害', recurs: true },
  dealtDamage: { verb: '造成伤害', recurs: true },
  destroyedUnit: { verb: '消灭单位', recurs: true },
  gainedDefense: { verb: '获得防御力', recurs: true },
  gainedSlots: { verb: '获得指挥点槽', recurs: true },
  lostSlots: { verb: '失去指挥点槽', recurs: true },
};

const QUALIFIERS: Readonly<Record<Exclude<Qualifier, 'that'>, string>> = {
  chosen: '所选',
  first: '先前的',
  linked: '关联的',
  drawn: '抽到的',
  discarded: '弃掉的',
  added: '加入的',
};

const head = ({ nouns }: Things, conjunction: string): string => series(nouns.map(nounOf), conjunction);

const classifier = (things: Things): string =>
  isInOwnZone(things) || things.nouns.some((noun) => ['card', 'order', 'countermeasure'].includes(noun))
    ? '张'
    : '个';

function placeOf({ zones, side, top, among }: Things, conjunction: string): string {
  const place = (zone: Zone): string => {
    if (zone === 'battlefield') return '场上';
    if (zone === 'library') return '卡池中';
    return `${WHOSE[side]}${PILES[zone]}${top === undefined ? '' : `顶${top}张牌`}中`;
  };
  return words(among && `${among}之中`, series(zones.map(place), conjunction));
}

const eventClause = ({ happened, during }: NonNullable<Things['history']>): string =>
  words(PERIODS[during], EVENT_VERBS[happened].recurs && '每次', EVENT_VERBS[happened].verb);

/** "位于前线且具有守护的其他友方坦克", without its zone. */
function noun(things: Things, conjunction: string): string {
  const { side, line, adjacent, isOther, except, qualities, history } = things;
  const asked = [
    history && eventClause(history),
    line && `位于${LINES[line]}`,
    adjacent !== undefined && (adjacent ? '相邻' : `不与${things.self}相邻`),
    ...qualities.map(({ predicate, attribute }) => attribute === undefined && predicate),
    except !== null && `不是${except}`,
  ].filter((quality) => typeof quality === 'string');
  return words(
    asked.length > 0 && `${series(asked, '且')}的`,
    isOther && '其他',
    !isInOwnZone(things) && SIDES[side],
    ...qualities.map(({ attribute }) => attribute),
    head(things, conjunction),
  );
}

function picked(things: Things, { pick, count }: Exclude<Quantity, string>): string {
  const place = placeOf(things, '或');
  const unit = classifier(things);
  const some = `${count === 1 ? '一' : figure(count)}${unit}${noun(things, '或')}`;
  if (pick === 'offer') return `${place}随机${some}中你选择的一${unit}`;
  const end = pick === 'top' ? '最上方的' : things.zones.includes('hand') ? '最右侧的' : '最近的';
  return `${place}${pick === 'random' ? '随机' : end}${some}`;
}

function group(things: Things, quantity: Quantity): string {
  if (typeof quantity !== 'string') return picked(things, quantity);
  const conjunction = quantity === 'one' || quantity === 'any' || quantity === 'each' ? '或' : '和';
  const place = placeOf(things, conjunction);
  const phrase = noun(things, conjunction);
  const placed = (text: string): string => words(place && `${place}的`, text);
  if (quantity === 'each') return `${classifier(things)}${placed(phrase)}`;
  if (quantity === 'one')
    return placed(`${things.zones.includes('deck') ? '任选' : ''}一${classifier(things)}${phrase}`);
  if (quantity === 'any') return placed(phrase);
  if (phrase === '总部' && quantity !== 'plural') return placed('双方总部');
  const needsAll = quantity === 'all' || (quantity === 'every' && things.side === 'any' && !things.adjacent);
  return placed(needsAll ? `所有${phrase}` : phrase);
}

/** What a selector asks of the thing that it names. */
function predicates(things: Things): string[] {
  const { side, nouns, line, adjacent, isOther, except, self, zones, history } = things;
  return [
    side !== 'any' && !isInOwnZone(things) && `属于${SIDES[side]}`,
    nouns.length > 0 && `为${head(things, '或')}`,
    zones.length > 0 && `${zones.join() === 'battlefield' ? '仍' : ''}在${placeOf(things, '或')}`,
    line && `位于${LINES[line]}`,
    adjacent !== undefined && `${adjacent ? '' : '不'}与${self}相邻`,
    ...things.qualities.map(({ predicate }) => predicate),
    isOther && `不是${self}`,
    except !== null && `不是${except}`,
    history && `${PERIODS[history.during]}曾${EVENT_VERBS[history.happened].verb}`,
  ].filter((predicate) => typeof predicate === 'string');
}

function qualified(name: string, things: Things, isChosen: boolean): string {
  const asked = [...predicates(things), ...(isChosen ? ['被选中'] : [])];
  return asked.length === 0 ? name : `${name}（若其${series(asked, '且')}）`;
}

export const stated = (text: string, denial: string = `并非${text}`): Statement => ({ text, denial });

function isSo({ text }: NounPhrase, things: Things): Statement {
  const [first = '存在', ...more] = predicates(things);
  const opposite = first
    .replace(/^(?=属于|位于|具有|在|与|存在)/, '不')
    .replace(/^为/, '不是')
    .replace(/^已/, '未')
    .replace(/^仍/, '不');
  const canDeny = more.length === 0 && opposite !== first;
  return stated(`${text}${series([first, ...more], '且')}`, canDeny ? `${text}${opposite}` : undefined);
}

function howMany({ atLeast, atMost }: Bounds, unit: string): string {
  if (atMost === undefined) return atLeast === 1 ? '有' : `有至少${atLeast}${unit}`;
  if (atMost === 0) return '没有';
  if (atLeast === atMost) return `恰有${atMost}${unit}`;
  return atLeast === 0 ? `至多有${atMost}${unit}` : `有${atLeast}至${atMost}${unit}`;
}

/** A filter as a noun. */
export const kindOf = (things: Things): string =>
  things.name === null ? group(things, 'any') : qualified(things.name.text, things, false);

/** One of the things that an entry of the history is about. A player's own moments are their HQ's. */
export function actorIn(things: Things): string {
  const text = kindOf({ ...things, history: undefined });
  if (!things.history?.happened.endsWith('Slots')) return text;
  return { [NAMES.friendlyHq]: '你', [NAMES.enemyHq]: '敌方', 总部: '玩家' }[text] ?? text;
}

/** Whether the entries of the history are better counted as times than as things. */
const countsTimes = ({ name, history }: Things): boolean =>
  history !== undefined && (name !== null || EVENT_VERBS[history.happened].recurs === true);

/** "本回合本单位发起攻击" */
const event = (things: Things): string =>
  `${PERIODS[things.history!.during]}${actorIn(things)}${EVENT_VERBS[things.history!.happened].verb}`;

export const numberOf = (things: Things): string =>
  countsTimes(things) ? `${event(things)}的次数` : `${group(things, 'plural')}的数量`;

function present(things: Things, bounds: Bounds): string {
  const { history, line } = things;
  if (history === undefined) {
    const place = placeOf(things, '或');
    const rest = noun(place === '' ? { ...things, line: undefined } : things, '或');
    return `${place || (line === undefined ? '场上' : LINES[line])}${howMany(bounds, classifier(things))}${rest}`;
  }
  const { verb } = EVENT_VERBS[history.happened];
  if (!countsTimes(things))
    return `${PERIODS[history.during]}${howMany(bounds, classifier(things))}${actorIn(things)}${verb}`;
  const often = howMany(bounds, '次');
  return `${PERIODS[history.during]}${actorIn(things)}${{ 有: '曾', 没有: '未曾' }[often] ?? `合计${often}`}${verb}`;
}

/** "不小于3" */
export function range({ min, max, above, below }: Limits): string {
  const ends =
    min !== undefined && max !== undefined
      ? [min === max ? `${typeof min === 'number' ? '为' : '等于'}${min}` : `为${min}至${max}`]
      : [min !== undefined && `不小于${min}`, max !== undefined && `不大于${max}`];
  return [...ends, above !== undefined && `大于${above}`, below !== undefined && `小于${below}`]
    .filter(Boolean)
    .join('且');
}

const quality = (predicate: string): Quality => ({ predicate });

function attribute(options: readonly string[]): Quality {
  const text = series(options, '或');
  return { predicate: `为${text}卡牌`, attribute: text };
}

const flag =
  (verb: string) =>
  (wanted: boolean): Quality =>
    quality(`${wanted ? '已' : '未'}${verb}`);
const thisTurn =
  (verb: string) =>
  (wanted: boolean): Quality =>
    quality(`本回合${wanted ? '已' : '未'}${verb}`);
const ranged =
  (stat: StatName) =>
  (limits: Limits): Quality =>
    quality(`${STATS[stat]}${range(limits)}`);
const extreme =
  (most: string, edge: string) =>
  (stat: StatName): Quality =>
    quality(stat === 'position' ? `位于最${edge}侧` : `${STATS[stat]}最${most}`);
const related =
  (relation: string) =>
  ({ text, isPlural }: NounPhrase): Quality =>
    quality(`与${text}${isPlural ? '之一' : ''}${relation}`);

export const CHINESE_THINGS: ThingPhrases = {
  names: NAMES,
  selectors: {
    keyword: (keyword) => quality(`具有${keyword}`),
    has: (feature) => quality(FEATURES[feature]),
    cost: ranged('cost'),
    attack: ranged('attack'),
    defense: ranged('defense'),
    activationCost: ranged('activationCost'),
    highest: extreme('高', '右'),
    lowest: extreme('低', '左'),
    nations: (nations) => attribute(nations.map((nation) => NATION_NAMES[nation].zh)),
    rarities: (rarities) => attribute(rarities.map((rarity) => RARITY_NAMES[rarity].zh)),
    tags: (tags) => attribute(tags.map((tag) => `「${tag}」`)),
    cards: (names) => quality(`名为${series(names, '或')}`),
    damaged: flag('受伤'),
    pinned: flag('被压制'),
    suppressed: flag('被抑制'),
    arrived: thisTurn('入场'),
    attacked: thisTurn('攻击'),
    wasAttacked: thisTurn('被攻击'),
    guarded: flag('被守护'),
    faceDown: (wanted) => quality(wanted ? '背面朝上' : '正面朝上'),
    destroyed: flag('被消灭'),
    known: flag('公开'),
    armed: flag('激活'),
    salvaged: (wanted) => quality(wanted ? '由收缴获得' : '并非由收缴获得'),
    created: (wanted) => quality(wanted ? '由效果生成' : '并非由效果生成'),
    isNot: ({ text }) => quality(`不是${text}`),
    adjacentTo: related('相邻'),
    sameLineAs: related('位于同一战线'),
    sameSideAs: related('属于同一方'),
    sameNameAs: related('同名'),
    sameNationAs: (other) =>
      other.player?.side === 'friendly' || other.player?.side === 'enemy'
        ? quality(`属于${WHOSE[other.player.side]}主国`)
        : related('国家相同')(other),
    sameTypeAs: related('类型相同'),
    anyOf: (filters) =>
      quality(
        filters.every(({ onlyQuality }) => onlyQuality)
          ? `（${filters.map(({ onlyQuality }) => onlyQuality!.predicate).join('或')}）`
          : `属于（${filters.map(kindOf).join('，或')}）`,
      ),
    except: (filter) =>
      filter.onlyQuality?.predicate.startsWith('具有')
        ? quality(`不${filter.onlyQuality.predicate}`)
        : quality(`不是${kindOf(filter).includes('的') ? `（${kindOf(filter)}）` : kindOf(filter)}`),
  },
  pluginQuality: (narrow) => quality(narrow('').replace(/的$/, '')),
  group: (things, quantity) =>
    quantity === 'each' && countsTimes(things) ? `次${event(things)}` : group(things, quantity),
  qualified,
  pronoun: (isPlural, name, isPicked) =>
    name ?? (isPicked ? (isPlural ? '这些目标' : '该目标') : isPlural ? '它们' : '它'),
  recall: (qualifier, kind, isPlural) =>
    `${qualifier === 'that' ? (isPlural ? '这些' : '该') : QUALIFIERS[qualifier]}${nounOf(kind)}`,
  ifAny: (choice) => `${choice}（如有）`,
  isSo,
  thereAre: (things, bounds) =>
    stated(
      present(things, bounds),
      bounds.atLeast === 1 && bounds.atMost === undefined
        ? present(things, { atLeast: 0, atMost: 0 })
        : undefined,
    ),
};
