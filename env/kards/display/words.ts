import type { Localized } from '../../core/text/language.js';
import type { SideView } from '../encoding/view.js';

export interface BoardWords {
  turn(turn: number): string;
  side(name: string, side: SideView): string;
  fatigue(nextDamage: number): string;
  unitStats(type: string, attack: number, defense: number, activationCost: number): string;
  choose(origin: string, text: string): string;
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
  readonly choices: string;
  readonly states: Record<
    'ability' | 'guarded' | 'pinned' | 'suppressed' | 'ready' | 'canMove' | 'canAttack' | 'marked' | 'armed',
    string
  >;
}

export const BOARD_WORDS: Localized<BoardWords> = {
  en: {
    turn: (turn) => `Turn ${turn}`,
    side: (name, { hq, kredits, slots, handSize, deckSize }) =>
      `${name}: HQ ${hq}, kredits ${kredits}/${slots}, hand ${handSize}, deck ${deckSize}`,
    fatigue: (damage) => `next draw deals ${damage}`,
    unitStats: (type, attack, defense, cost) => `${attack}/${defense} ${type}, ${cost}K to act. `,
    choose: (origin, text) => `${origin} needs a target. ${text}`,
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
    },
  },
  zh: {
    turn: (turn) => `第${turn}回合`,
    side: (name, { hq, kredits, slots, handSize, deckSize }) =>
      `${name}：总部 ${hq}，指挥点 ${kredits}/${slots}，手牌 ${handSize}，牌库 ${deckSize}`,
    fatigue: (damage) => `下次抽牌受到${damage}点伤害`,
    unitStats: (type, attack, defense, cost) => `${attack}/${defense} ${type}，行动${cost}K。`,
    choose: (origin, text) => `${origin}需要一个目标。${text}`,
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
    },
  },
};
