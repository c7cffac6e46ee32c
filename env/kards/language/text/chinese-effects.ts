import type { Duration } from '../../rules/grants.js';
import { FULLY } from '../vocabulary/effects.js';
import { kindOf, possess, series, STATS, words } from './chinese-things.js';
import {
  bySubject,
  figure,
  inWords,
  isNegative,
  signedFigure,
  size,
  statChanges,
  statValues,
} from './shared.js';
import type {
  Amount,
  Ban,
  DamageSource,
  EffectArguments,
  EffectPhrases,
  LaterTime,
  NounPhrase,
  Permit,
  Player,
  Predicate,
} from './phrases.js';

/** Effects in Chinese. */

const DURATIONS: Readonly<Record<Duration, string>> = {
  permanent: '',
  turn: '在本回合内',
  untilYourTurn: '在你的下个回合开始前',
  yourNextTurn: '在你的下个回合结束前',
  enemyNextTurn: '在敌方的下个回合结束前',
  whileHere: '在本单位在场期间',
};

const LATER: Readonly<Record<Exclude<LaterTime, 'turnEnd'>, readonly [whose: string, end: string]>> = {
  yourTurnStart: ['你的', '开始'],
  yourTurnEnd: ['你的', '结束'],
  enemyTurnStart: ['敌方的', '开始'],
  enemyTurnEnd: ['敌方的', '结束'],
};

/** Each follows "无法". */
const BANS: Readonly<Record<Ban, string>> = {
  attack: '攻击',
  beAttacked: '被攻击',
  move: '移动',
  retreat: '撤退',
  strikeBack: '造成反击伤害',
  bePinned: '被压制',
  beSuppressed: '被抑制',
  beDestroyed: '被效果直接消灭',
  beRepaired: '被修复',
  beTargeted: '被敌方指令选为目标',
  beTargetedByDeployment: '被敌方部署效果选为目标',
  triggerDeployment: '触发部署效果',
  triggerDestruction: '触发亡计效果',
  takeDamage: '受到伤害',
  gainDefense: '获得防御力',
  draw: '抽牌',
  gainSlot: '获得每回合的指挥点槽',
  play: '被使用',
};

const PERMITS: Readonly<Record<Permit, string>> = {
  moveAndAttack: '可在同一回合内移动并攻击',
  ignoreGuard: '无视守护',
  ignoreSmokescreen: '无视烟幕',
  attackAnyLine: '可攻击任意战线',
  excessToHq: '会将溢出的伤害转给受伤者的总部',
  deployTwice: '会触发两次部署效果',
  destructionTwice: '会触发两次亡计效果',
};

/** The words before the verb, and those before "伤害". */
const SOURCES: Readonly<Record<DamageSource, readonly [when: string, kind: string]>> = {
  any: ['', ''],
  combat: ['', '战斗'],
  attack: ['攻击时', ''],
  defense: ['被攻击时', ''],
  effects: ['', '效果'],
  orders: ['', '指令'],
};

function playerName(player: Player): string {
  return player.side === 'owner'
    ? possess(player.of, '拥有者')
    : { friendly: '你', enemy: '敌方', both: '双方' }[player.side];
}

export const whose = (player: Player): string =>
  `${playerName(player)}${player.side === 'enemy' || player.side === 'both' ? '' : '的'}`;

/** A command to the card's own player, and a statement about any other. */
const does = (player: Player, verb: string): string =>
  words(player.side !== 'friendly' && playerName(player), player.side === 'both' && '各', verb);

/** "2点伤害", "等同于其花费的伤害" */
function some(amount: Amount, unit: string, noun: string): string {
  const equal = inWords(amount);
  return equal === undefined
    ? `${size(amount)}${unit}${noun}`
    : `${unit === '点' ? '' : '数量'}等同于${equal}的${noun}`;
}

function copies({ card, copyOf, count }: EffectArguments, unit: string): string {
  if (copyOf === undefined) return `${figure(count)}${unit}${card}`;
  if (copyOf.isFromLibrary) return copyOf.text;
  return words(
    copyOf.text,
    copyOf.isPlural && '各自',
    '的',
    count !== 1 && `${figure(count)}${unit}`,
    '复制',
  );
}

const intoDeck = (what: string, position: string, deck: string): string =>
  position === 'shuffled'
    ? `将${what}洗入${deck}`
    : `将${what}置于${deck}${position === 'top' ? '顶' : '底'}`;

const changes = (args: EffectArguments): string[] =>
  statChanges(args, (change, stat) => `${change}${STATS[stat]}`);

const costChange = ({ cost = 0, minCost }: EffectArguments): string =>
  cost === 0 ? '' : `花费${signedFigure(cost)}${minCost === 0 ? '' : `（不低于${figure(minCost)}）`}`;

function modify(args: EffectArguments): string {
  const stats = changes(args).join('和');
  return `使${args.target.text}${DURATIONS[args.duration]}${[stats && `获得${stats}`, costChange(args)].filter(Boolean).join('且')}`;
}

function setting(args: EffectArguments): string {
  const { stats, values } = statValues(args);
  return `${series(
    stats.map((stat) => STATS[stat]),
    '和',
  )}${values.length > 1 ? '分别' : ''}变为${series(values, '和')}`;
}

function damageChange({ add, times, max }: EffectArguments): string {
  const change = [
    add !== 0 && signedFigure(add),
    times !== 1 && ({ 0: '变为0', 2: '翻倍' }[figure(times)] ?? `变为${figure(times)}倍`),
  ]
    .filter(Boolean)
    .join('、再');
  if (max === undefined) return change || '不变';
  return change === '' ? `至多为${figure(max)}` : `${change}（总伤害至多为${figure(max)}）`;
}

/** A player's orders and countermeasures count as dealt by their HQ. */
function damageDealt(args: EffectArguments): Predicate {
  const { target, source, against } = args;
  const victims = against && `对${kindOf(against)}`;
  if (target.player === undefined || !['any', 'effects', 'orders'].includes(source)) {
    return {
      text: words(SOURCES[source][0], victims, '造成的', SOURCES[source][1], '伤害', damageChange(args)),
    };
  }
  return {
    subject: `${whose(target.player)}${source === 'orders' ? '指令' : '指令、反制和总部'}`,
    text: words(victims, '造成的伤害', damageChange(args)),
  };
}

const damageTaken = ({ source, against }: EffectArguments): string =>
  words(SOURCES[source][0], '受到的', against && `来自${kindOf(against)}的`, SOURCES[source][1], '伤害');

function aura(targets: NounPhrase, predicates: readonly Predicate[], duration?: Duration): string {
  const lasting = duration && (DURATIONS[duration] || '此后');
  const has = (gifts: readonly string[]): string => `具有${series(gifts, '和')}`;
  const clauses = bySubject(predicates, has).map(([subject = targets.text, said]) =>
    words(subject, lasting, said.join('，且')),
  );
  return clauses.join('，');
}

const onTarget =
  (verb: string, rest: string = '') =>
  ({ target }: EffectArguments): string =>
    `${verb}${target.text}${rest}`;
const onPlayer =
  (verb: string, noun: string) =>
  ({ player, amount }: EffectArguments): string =>
    `${does(player, verb)}${some(amount, '个', noun)}`;

export const CHINESE_EFFECTS: EffectPhrases = {
  effects: {
    damage: ({ target, amount, by }) =>
      `${by === undefined ? '' : `由${by.text}${by.isPlural ? '中第一个' : ''}`}对${target.text}造成${some(amount, '点', '伤害')}`,
    repair: ({ target, amount }) =>
      amount === FULLY ? `完全修复${target.text}` : `为${target.text}修复${some(amount, '点', '防御力')}`,
    destroy: onTarget('消灭'),
    modify,
    set: (args) => `使${args.target.text}${DURATIONS[args.duration] || '的'}${setting(args)}`,
    grantKeyword: ({ target, keyword, duration }) => `使${target.text}${DURATIONS[duration]}获得${keyword}`,
    removeKeyword: ({ target, keyword }) => `使${target.text}失去${keyword}`,
    pin: onTarget('压制'),
    unpin: onTarget('解除对', '的压制'),
    suppress: onTarget('抑制'),
    retreat: onTarget('使', '撤退'),
    ready: onTarget('使', '可以再次行动'),
    promote: onTarget('使', '晋升'),
    advance: onTarget('将', '移至前线'),
    remove: onTarget('将', '移出游戏'),
    salvage: onTarget('收缴'),
    reveal: onTarget('揭示'),
    arm: onTarget('免费激活'),
    discardCards: onTarget('弃掉'),
    redirectAttack: onTarget('将该次攻击转向'),
    takeControl: ({ target, player }) => `${does(player, '获得')}${possess(target, '控制权')}`,
    fight: (args) => `使${args.by.text}与${args.target.text}${args.target.isPlural ? '逐一' : ''}战斗`,
    addCounters: ({ target, amount }) =>
      `${isNegative(amount) ? `从${target.text}上移除` : `在${target.text}上放置`}${size(amount)}个指示物`,
    triggerAbilities: ({ target, trigger }) =>
      `触发${possess(target, trigger === 'deployed' ? '部署效果' : '亡计效果')}`,
    convert: ({ target, card, copyOf }) =>
      words(
        `将${target.text}转换为`,
        card ?? copyOf?.text,
        copyOf?.isPlural && '中第一个',
        copyOf && !copyOf.isFromLibrary && '的复制',
      ),
    returnToHand: onTarget('将', '返回其拥有者的手牌'),
    putInDeck: ({ target, position }) =>
      intoDeck(target.text, position, `${target.owner ? whose(target.owner) : '其拥有者的'}牌库`),
    putInPlay: ({ target, line }) =>
      `将${target.text}置入战场${line === 'front' ? '（若可能，置入前线）' : ''}`,
    drawCards: ({ target, player }) => `${does(player, '抽取')}${target.text}`,
    grantAbility: ({ target, ability, duration, links }) =>
      words('使', target.text, DURATIONS[duration], '获得', ability, links && `（关联${links.text}）`),
    formPincer: ({ target, abilities }) => `与${target.text}组成钳击，两者均具有${abilities}`,

    draw: ({ player, count }) => `${does(player, '抽')}${some(count, '张', '牌')}`,
    discard: ({ player, count }) => `${does(player, '随机弃')}${some(count, '张', '牌')}`,
    addCard(args) {
      const { player, to } = args;
      if (to === 'hand') return `将${copies(args, '张')}加入${whose(player)}手牌`;
      return intoDeck(
        copies(args, '张'),
        { deck: 'shuffled', deckTop: 'top', deckBottom: 'bottom' }[to],
        `${whose(player)}牌库`,
      );
    },
    addUnit(args) {
      const { player, line, beside } = args;
      const support = `${whose(player)}支援线`;
      const front = line === 'front' && words(player.side !== 'friendly' && whose(player), '前线');
      const first = front || (beside && `${beside.text}的右侧`);
      // `line: front` chooses the line, and `beside` then only the place in it.
      const place = front && beside && `；若与${beside.text}同线，则置于其右侧`;
      const fallback = first && words(`（若不能，则加入${support}`, place, '）');
      return words(`将${copies(args, '个')}加入${first || support}`, fallback);
    },
    gainKredits: onPlayer('获得', '指挥点'),
    loseKredits: onPlayer('失去', '指挥点'),
    gainSlots: onPlayer('获得', '指挥点槽'),
    gainExtraSlots: onPlayer('获得', '额外指挥点槽'),
    loseSlots: onPlayer('失去', '指挥点槽'),
    gainHqDefense: ({ player, amount }) => `${whose(player)}总部获得${some(amount, '点', '防御力')}`,
    intel: ({ player, count }) => `${does(player, '获得')}情报${figure(count)}`,
    shuffle: ({ player }) => `洗切${whose(player)}牌库`,
    cancel: ({ answered }) => `取消${answered}`,
    endTurn: () => '结束本回合',
  },
  lasting: {
    modify(args) {
      const cost = costChange(args);
      return [...changes(args).map((text) => ({ text, isGift: true })), ...(cost ? [{ text: cost }] : [])];
    },
    set: (args) => [{ text: setting(args) }],
    grantKeyword: ({ keyword }) => [{ text: keyword, isGift: true }],
    forbid({ target, action, against }) {
      const isPlayers = (action === 'draw' || action === 'gainSlot') && target.player !== undefined;
      const banned =
        against === undefined
          ? BANS[action]
          : action === 'attack'
            ? `攻击${kindOf(against)}`
            : `被${kindOf(against)}攻击`;
      return [{ text: `无法${banned}`, subject: isPlayers ? playerName(target.player) : undefined }];
    },
    allow: ({ action }) => [{ text: PERMITS[action] }],
    changeDamageDealt: (args) => [damageDealt(args)],
    changeDamageTaken: (args) => [{ text: `${damageTaken(args)}${damageChange(args)}` }],
    redirectDamage: (args) => [{ text: `${damageTaken(args)}改由${args.to.text}承受` }],
  },
  blocks: {
    if: ({ condition, body, otherwise }) =>
      `${condition}，${body}${otherwise === undefined ? '' : `；否则，${otherwise}`}`,
    repeat: ({ times, each, body, goesOn }) =>
      `${each === undefined ? '' : `每有一${each}，`}${goesOn === undefined ? '' : '至多'}执行${figure(times)}次：${body}${goesOn === undefined ? '' : `，${goesOn}才再次执行`}`,
    forEach: ({ each, body }) => `对于每${each}，${body}`,
    chooseOne: ({ options, isRandom }) => `${isRandom ? '随机执行一项' : '抉择'}：${options.join('；或')}`,
    later({ at, skip, body }) {
      if (at === 'turnEnd')
        return `${skip === 0 ? '本回合' : `此后（双方合计）第${figure(skip)}个回合`}结束时，${body}`;
      const turn =
        skip === 0 ? '下个' : `此后第${typeof skip === 'number' ? skip + 1 : `${figure(skip)}+1`}个`;
      return `${LATER[at][0]}${turn}回合${LATER[at][1]}时，${body}`;
    },
  },
  answered: { attack: '该次攻击', order: '该指令', move: '该次移动', deployment: '该部署效果' },
  playerName,
  asPlayer: (player, effect) => `由${playerName(player)}执行（${effect}）`,
  aura,
  choose: (targets) => `选择${targets.replace(/你选择(?=的一.$)/, '')}`,
  perEach: (effect, each) => `每有一${each}，${effect}`,
  onlyIf: (effect, condition) => `${effect}（${condition}）`,
  instead: (amount, condition) =>
    `${condition}，${condition.includes('其中某个目标') ? '对其' : ''}改为${amount}`,
  eachOf: (things) => `个${things}`,
};
