// The guided games. Each starts from a fixed position, and both sides follow a script.
import { CHALLENGE, FOLD, followAction } from '../../../env/boss/actions.js';
import type { Position } from '../../../env/core/position.js';
import type { Localized } from '../../../env/core/text/language.js';
import type { GameName } from '../../../env/game-names.js';
import {
  Action,
  attackAction,
  chooseAction,
  deployAction,
  FIRST_ENEMY_PLACE as ENEMY,
  FIRST_FRONT_PLACE as FRONT,
  moveAction,
  playAction,
} from '../../../env/kards/rules/actions.js';

export interface LessonStep {
  readonly text: Localized;
  /** The player's move: an action, and the choice of its target if it has one. */
  readonly actions: readonly number[];
  /** The opponent's actions after it. */
  readonly replies?: readonly number[];
}

export interface Lesson {
  readonly position: Position;
  readonly steps: readonly LessonStep[];
}

const KARDS: Lesson = {
  position: {
    game: 'kards',
    turn: 5,
    seats: [
      {
        hand: ['panzer-iii', 'pak-38-crew', 'spearhead-orders'],
        support: ['hq', 'stuka-flight'],
        deck: { panzergrenadiers: 4, 'bf-109-patrol': 4 },
      },
      {
        hq: 5,
        hand: ['m3-stuart', 'm4-sherman'],
        support: ['rifle-company', 'hq'],
        front: ['jeep-scouts'],
        deck: { 'ranger-battalion': 4, 'f4f-wildcat': 4 },
      },
    ],
  },
  steps: [
    {
      actions: [deployAction(0, 2)],
      text: {
        en: 'You win by bringing the enemy HQ to 0. You have 5 kredits to spend, and a card costs the number at its top left. Pick Panzer III, and then the marked place on your support line.',
        zh: '把敌方总部的防御力降到0即可获胜。你有5个指挥点，卡牌左上角的数字是它的花费。选择三号坦克，再选择支援线上标出的位置。',
      },
    },
    {
      actions: [attackAction(2, FRONT)],
      text: {
        en: 'A unit shows its attack in red, its defense in blue, and between them what each move or attack costs. A new unit waits a turn, unless it has Blitz, as this one does. Attack the Jeep Scouts with it.',
        zh: '单位的红色数字是攻击力，蓝色是防御力，中间是每次移动或攻击的花费。新单位要等一回合才能行动，但这辆坦克有闪击，不用等。用它攻击吉普侦察队。',
      },
    },
    {
      actions: [moveAction(2, 0)],
      text: {
        en: 'The scouts struck back for 1, and damage stays. Infantry and tanks reach only the next line, so they need the front to hit the HQ. A tank may both attack and move. Move it to the empty front.',
        zh: '侦察队反击造成了1点伤害，伤害会一直保留。步兵和坦克只能攻击相邻的战线，要占领前线才能打到总部。坦克一回合内既能攻击又能移动，把它移到空出的前线。',
      },
    },
    {
      actions: [Action.End],
      replies: [deployAction(0, 0), Action.End],
      text: {
        en: 'You hold the front, and the enemy cannot enter it while you have a unit there. Your kredits are spent. They refill each turn, with one more than before. End your turn.',
        zh: '你控制了前线。只要你还有单位在那里，敌方就进不去。指挥点用完了，它们每回合都会补满，并且多一个。请结束回合。',
      },
    },
    {
      actions: [deployAction(0, 2), chooseAction(ENEMY)],
      text: {
        en: 'Some units act as they arrive: the Pak 38 Crew deals 2 damage to a tank. Pick it, then the marked place, and then the M3 Stuart. Nothing is paid until you have picked the target.',
        zh: '有些单位在部署时就会生效：Pak 38炮组能对一辆坦克造成2点伤害。依次选择它、标出的位置和M3斯图亚特。选定目标之前不会花费指挥点。',
      },
    },
    {
      actions: [attackAction(1, ENEMY)],
      text: {
        en: 'The Rifle Company has Guard, so your tank cannot attack the HQ beside it. Artillery and aircraft reach any line, and only a fighter strikes back at a bomber. Attack it with your Stuka Flight.',
        zh: '步枪连有守护，你的坦克无法攻击它旁边的总部。炮兵和飞机能攻击任何战线，而且只有战斗机能反击轰炸机。用斯图卡小队攻击步枪连。',
      },
    },
    {
      actions: [playAction(0), chooseAction(FRONT)],
      text: {
        en: 'The HQ has 5 defense, and your tank only 3 attack. An order takes effect at once, and is then discarded. Pick Spearhead Orders, and then Panzer III.',
        zh: '总部还有5点防御力，而你的坦克只有3点攻击力。指令会立即生效，然后被弃掉。选择先锋命令，再选择三号坦克。',
      },
    },
    {
      actions: [attackAction(FRONT, ENEMY)],
      text: {
        en: 'A green number is better than the printed one. An HQ never strikes back. Attack it with Panzer III, and win.',
        zh: '绿色的数字表示比卡面上的更好。总部不会反击。用三号坦克攻击总部，赢下这一局。',
      },
    },
  ],
};

const [GOOD, EVIL] = [0, 1];

const BOSS: Lesson = {
  position: { game: 'boss', hands: { player: [3, 1, 1], boss: [1, 2, 2] } },
  steps: [
    {
      actions: [followAction(GOOD, 3)],
      replies: [followAction(GOOD, 3)],
      text: {
        en: 'You win by emptying your hand. You put cards face down, and claim that they are all of one type. You hold three good cards, so claim 3 good.',
        zh: '先出完手牌者获胜。你把牌扣在桌上，并宣称它们都是同一种类型。你有3张善，就宣称3张善。',
      },
    },
    {
      actions: [CHALLENGE],
      text: {
        en: 'The boss claims 3 good too. The deck has only 5 cards of each type, and you have played three of the good ones. It must be a bluff, so challenge it.',
        zh: 'BOSS也宣称3张善。可是每种牌只有5张，其中3张善是你出的。这一定是吹牛，质疑它。',
      },
    },
    {
      actions: [followAction(EVIL, 1)],
      replies: [followAction(EVIL, 1)],
      text: {
        en: 'Whoever is wrong in a challenge takes the whole pile, and the other leads the next round, with any type. Claim 1 evil.',
        zh: '质疑之后，错的一方收下整个牌堆，另一方先出下一轮，类型任选。宣称1张恶。',
      },
    },
    {
      actions: [FOLD],
      replies: [followAction(GOOD, 1)],
      text: {
        en: 'This claim may well be true, and a wrong challenge would give you the pile. Fold instead: the pile leaves the game, and the boss leads.',
        zh: '这次的宣称很可能是真的，质疑错了就得收下牌堆。不如不跟：牌堆移出游戏，由BOSS先出。',
      },
    },
    {
      actions: [followAction(GOOD, 1)],
      replies: [FOLD],
      text: {
        en: 'A round keeps its first type, and you have no good card. Follow anyway: a bluff uses the cards that you hold fewest of. It is your last card, so you win unless the boss challenges.',
        zh: '一轮之内类型不变，而你已经没有善了。照样跟1张：吹牛时会用你最少的那种牌凑数。这是你最后一张牌，只要BOSS不质疑，你就赢了。',
      },
    },
  ],
};

export const LESSONS: Readonly<Record<GameName, Lesson>> = { kards: KARDS, boss: BOSS };
