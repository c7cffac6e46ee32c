import type { Localized } from '../../env/core/text/language.js';

export const DAMAGED_VIEWS =
  "This replay is damaged: its views or events are not its game's. Get another copy.";

const en = {
  title: (env: string, first: string, second: string) => `${env}: ${first} against ${second}`,
  seat: (name: string, seat: number) => (name === `seat ${seat}` ? name : `${name} (seat ${seat})`),
  seenBy: (who: string, showsAll: boolean) =>
    `From the side of ${who}${showsAll ? ', with all cards shown' : ''}`,
  step: (position: number, count: number, what: string) => `Step ${position} of ${count}: ${what}`,
  move: (who: string, move: string) => `${who}, ${move}`,
  thinks: (who: string, value: string | undefined) =>
    `How ${who} weighed it${value === undefined ? '' : `, with a value of ${value}`}:`,
  others: (count: number) => (count === 1 ? 'one other move' : `${count} other moves`),
  wins: (who: string) => `Winner: ${who}.`,
  verified: (steps: number) => `Verified: the deal and every step (${steps}) play out as recorded.`,
  otherHand: 'Enemy hand',
  deal: 'the deal',
  forfeit: 'forfeit',
  drawn: 'The game is a draw.',
  unfinished: 'The recording ends here, before the game does.',
  keys: 'Left/Right: step   Up/Down: turn   Home/End   S: other side   Q: quit',
};

type ReplayWords = typeof en;

const zh: ReplayWords = {
  title: (env, first, second) => `${env}：${first} 对 ${second}`,
  seat: (name, seat) => (name === `seat ${seat}` ? `${seat}号位` : `${name}（${seat}号位）`),
  seenBy: (who, showsAll) => `${who}的视角${showsAll ? '，所有牌都公开' : ''}`,
  step: (position, count, what) => `第${position}步，共${count}步：${what}`,
  move: (who, move) => `${who}，${move}`,
  thinks: (who, value) => `${who}的判断${value === undefined ? '' : `（估值 ${value}）`}：`,
  others: (count) => `其余${count}种走法`,
  wins: (who) => `胜者：${who}。`,
  verified: (steps) => `验证通过：发牌和全部${steps}步都与记录一致。`,
  otherHand: '敌方手牌',
  deal: '发牌',
  forfeit: '判负',
  drawn: '平局。',
  unfinished: '记录到此为止，对局尚未结束。',
  keys: '左/右：一步   上/下：一回合   Home/End：首尾   S：换视角   Q：退出',
};

export const REPLAY_WORDS: Localized<ReplayWords> = { en, zh };
