import type { Localized } from '../../core/text/language.js';
import { plural } from '../../core/text/numbers.js';
import type { PendingChoice, SideView } from '../encoding/view.js';

export interface BoardWords {
  turn(turn: number): string;
  side(name: string, side: SideView): string;
  fatigue(nextDamage: number): string;
  unitStats(type: string, attack: number, defense: number, activationCost: number): string;
  readonly choose: Record<
    NonNullable<PendingChoice['kind']> | 'target',
    (origin: string, text: string) => string
  >;
  counters(count: number): string;
  /** Each takes how many turns, of either player, pass first. */
  lasting(text: string, turnsLeft: number): string;
  delayed(text: string, isAtStart: boolean, turnsLeft: number): string;
  readonly you: string;
  readonly enemy: string;
  readonly comma: string;
  readonly colon: string;
  readonly standings: Record<'ownMove' | 'enemyMove' | 'won' | 'lost' | 'drawn', string>;
  /** For each seat. */
  readonly mulligan: readonly [string, string];
  readonly enemySupport: string;
  readonly ownSupport: string;
  readonly fronts: Record<'empty' | 'own' | 'enemy', string>;
  readonly hq: string;
  readonly enemyHq: string;
  readonly ownHq: string;
  readonly known: string;
  readonly top: string;
  readonly removed: string;
  readonly faceDownUnit: string;
  readonly choices: string;
  readonly states: Record<
    | 'ability'
    | 'guarded'
    | 'pinned'
    | 'suppressed'
    | 'ready'
    | 'canMove'
    | 'canAttack'
    | 'marked'
    | 'armed'
    | 'faceDown'
    | 'restricted'
    | 'known'
    | 'salvaged'
    | 'unplayable',
    string
  >;
}

const TURNS_AHEAD: Localized<(turns: number) => string> = {
  en: (turns) =>
    ['this turn', 'the next turn', 'the turn after next'][turns] ?? `the turn ${turns} turns from now`,
  zh: (turns) => ['本回合', '下一回合'][turns] ?? `此后第${turns}个回合`,
};

export const BOARD_WORDS: Localized<BoardWords> = {
  en: {
    turn: (turn) => `Turn ${turn}`,
    side: (name, { hq, kredits, slots, handSize, deckSize }) =>
      `${name}: HQ ${hq}, kredits ${kredits}/${slots}, hand ${handSize}, deck ${deckSize}`,
    fatigue: (damage) => `next draw deals ${damage}`,
    unitStats: (type, attack, defense, cost) => `${attack}/${defense} ${type}, ${cost}K to act. `,
    choose: {
      target: (origin, text) => `${origin} needs a target. ${text}`,
      hand: (origin, text) => `${origin} needs a card from the hand. ${text}`,
      card: (origin, text) => `${origin} offers a choice of cards. ${text}`,
      option: (origin, text) => `${origin} offers a choice. ${text}`,
    },
    counters: (count) => plural(count, 'counter'),
    lasting: (text, turns) => `Until the end of ${TURNS_AHEAD.en(turns)}: ${text}`,
    delayed: (text, isAtStart, turns) =>
      `At the ${isAtStart ? 'start' : 'end'} of ${TURNS_AHEAD.en(turns)}: ${text}`,
    you: ' (you)',
    enemy: ' (enemy)',
    comma: ', ',
    colon: ': ',
    standings: {
      ownMove: 'your move',
      enemyMove: "the enemy's move",
      won: 'you won',
      lost: 'you lost',
      drawn: 'a draw',
    },
    mulligan: ['Mulligan, going first', 'Mulligan, going second'],
    enemySupport: 'Enemy support',
    ownSupport: 'Your support',
    fronts: { empty: 'Front (empty)', own: 'Your front', enemy: 'Enemy front' },
    hq: 'HQ',
    enemyHq: 'the enemy HQ',
    ownHq: 'your HQ',
    known: 'Seen in its hand',
    top: 'On top of the deck',
    removed: 'Removed for now',
    faceDownUnit: 'Face-down unit',
    choices: 'Choices',
    states: {
      ability: 'ability',
      guarded: 'guarded',
      pinned: 'pinned',
      suppressed: 'suppressed',
      ready: 'ready',
      canMove: 'can move',
      canAttack: 'can attack',
      marked: 'to be replaced',
      armed: 'armed',
      faceDown: 'face down',
      restricted: 'restricted',
      known: 'seen by the enemy',
      salvaged: 'salvaged',
      unplayable: 'cannot be played',
    },
  },
  zh: {
    turn: (turn) => `第${turn}回合`,
    side: (name, { hq, kredits, slots, handSize, deckSize }) =>
      `${name}：总部 ${hq}，指挥点 ${kredits}/${slots}，手牌 ${handSize}，牌库 ${deckSize}`,
    fatigue: (damage) => `下次抽牌受到${damage}点伤害`,
    unitStats: (type, attack, defense, cost) => `${attack}/${defense} ${type}，行动${cost}K。`,
    choose: {
      target: (origin, text) => `${origin}需要一个目标。${text}`,
      hand: (origin, text) => `${origin}需要选择一张手牌。${text}`,
      card: (origin, text) => `${origin}需要选择一张卡牌。${text}`,
      option: (origin, text) => `${origin}需要选择一项效果。${text}`,
    },
    counters: (count) => `${count}个指示物`,
    lasting: (text, turns) => `直到${TURNS_AHEAD.zh(turns)}结束：${text}`,
    delayed: (text, isAtStart, turns) => `${TURNS_AHEAD.zh(turns)}${isAtStart ? '开始' : '结束'}时：${text}`,
    you: '（你）',
    enemy: '（敌方）',
    comma: '，',
    colon: '：',
    standings: { ownMove: '轮到你', enemyMove: '轮到敌方', won: '你赢了', lost: '你输了', drawn: '平局' },
    mulligan: ['换牌阶段（先手）', '换牌阶段（后手）'],
    enemySupport: '敌方支援线',
    ownSupport: '我方支援线',
    fronts: { empty: '前线（无人控制）', own: '我方前线', enemy: '敌方前线' },
    hq: '总部',
    enemyHq: '敌方总部',
    ownHq: '我方总部',
    known: '已知的敌方手牌',
    top: '牌库顶',
    removed: '暂时移出',
    faceDownUnit: '隐蔽单位',
    choices: '可选目标',
    states: {
      ability: '有能力',
      guarded: '受守护',
      pinned: '被压制',
      suppressed: '被抑制',
      ready: '可行动',
      canMove: '可移动',
      canAttack: '可攻击',
      marked: '待更换',
      armed: '已激活',
      faceDown: '背面朝上',
      restricted: '受限制',
      known: '已公开',
      salvaged: '收缴所得',
      unplayable: '无法使用',
    },
  },
};
