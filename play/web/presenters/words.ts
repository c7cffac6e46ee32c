// What only the browser says about a game.
import type { Localized } from '../../../env/core/text/language.js';

const en = {
  beganMove: (isOwn: boolean, unit: string) =>
    `${isOwn ? 'You' : 'The enemy'} began to move ${unit} to the front.`,
  endedTurn: (isOwn: boolean): string => (isOwn ? 'You ended your turn.' : 'The enemy ended its turn.'),
  notATarget: (question: string) => `That cannot be the target. ${question}`,
  damaged: 'damaged',
  defenseLeft: (defense: number, full: number) => `${defense} of its ${full} defense is left.`,
  states: {
    guarded: 'A Guard beside it keeps infantry, tanks and fighters from attacking it.',
    pinned: "It cannot move or attack until its owner's next turn has ended.",
    suppressed: 'It has lost its keywords, its abilities and earlier changes to its stats.',
  },
  playsBoss: (name: string) => `You play the boss, ${name}`,
  playsChallenger: 'You play the challenger',
  outOfRounds: (own: number, other: number) =>
    `That was the last round: you hold ${own}, and the player ${other}.`,
  tie: 'A tie goes to the boss.',
};

const zh: typeof en = {
  beganMove: (isOwn, unit) => `${isOwn ? '你' : '敌方'}开始将${unit}移往前线。`,
  endedTurn: (isOwn) => `${isOwn ? '你' : '敌方'}结束了回合。`,
  notATarget: (question) => `它不能成为目标。${question}`,
  damaged: '已受损',
  defenseLeft: (defense, full) => `防御力还剩${defense}点，满值${full}点。`,
  states: {
    guarded: '相邻的守护单位使步兵、坦克和战斗机无法攻击它。',
    pinned: '在其拥有者的下个回合结束前，它不能移动或攻击。',
    suppressed: '它失去了关键词、能力和此前的数值变化。',
  },
  playsBoss: (name) => `你扮演BOSS：${name}`,
  playsChallenger: '你扮演挑战者',
  outOfRounds: (own, other) => `最后一轮结束：你剩${own}张，玩家剩${other}张。`,
  tie: '张数相同算BOSS赢。',
};

export const PRESENTER_WORDS: Localized<typeof en> = { en, zh };
