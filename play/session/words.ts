import type { Level } from '../../agents/levels.js';
import { type Floor, FLOORS } from '../../env/boss/options.js';
import type { Localized } from '../../env/core/text/language.js';

export const LEVEL_NAMES: Readonly<Record<Level, Localized>> = {
  easy: { en: 'Easy', zh: '简单' },
  normal: { en: 'Normal', zh: '普通' },
  hard: { en: 'Hard', zh: '困难' },
};

/** Messages that both games share. */
const en = {
  level: (level: Level) => `Opponent: the trained agent, at level ${level}.`,
  agent: (name: string) => `Opponent: ${name}.`,
  saved: (path: string) => `Saved to ${path}`,
  unsaved: (cause: Localized) => `The game is not saved: ${cause.en}.`,
  /** Follows `unsaved` where commands are typed. */
  saveElsewhere: ' "save FILE" saves it elsewhere.',
  moved: (path: string) => `Another program has written to this game's file, so it is now saved to ${path}`,
  resumed: 'The saved game goes on.',
  /** Each comes before a command. */
  toResume: 'The game is saved. To go on with it:',
  toWatch: 'To watch the game again:',
};

export type SessionWords = typeof en;

const zh: SessionWords = {
  level: (level) => `对手：训练好的智能体，难度${LEVEL_NAMES[level].zh}。`,
  agent: (name) => `对手：${name}。`,
  saved: (path) => `已保存到 ${path}`,
  unsaved: (cause) => `对局未能保存：${cause.zh}。`,
  saveElsewhere: '输入“保存 文件名”可以存到别处。',
  moved: (path) => `另一个程序改写了本局的文件，因此本局改存到 ${path}`,
  resumed: '继续上次保存的对局。',
  toResume: '对局已保存。要继续，请运行：',
  toWatch: '要观看回放，请运行：',
};

export const SESSION_WORDS: Localized<SessionWords> = { en, zh };

/** What a finished fight means for the climb. */
export function towerNews(floor: Floor, hasWon: boolean): Localized {
  const next = FLOORS.at(FLOORS.indexOf(floor) + 1);
  if (!hasWon) return { en: `Your climb ends on floor ${floor}.`, zh: `你的登塔之旅止步于第${floor}层。` };
  if (next === undefined)
    return { en: 'All three bosses are beaten. The tower is yours!', zh: '三位BOSS全部击败，你登上了塔顶！' };
  return {
    en: `Floor ${floor} is cleared. You climb to floor ${next}.`,
    zh: `第${floor}层已通过，你登上了第${next}层。`,
  };
}
