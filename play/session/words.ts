import type { Level } from '../../agents/levels.js';
import type { Localized } from '../../env/core/text/language.js';

/** What is said around a game of either kind. */
export interface MatchWords {
  level(level: Level): string;
  agent(name: string): string;
  saved(path: string): string;
  unsaved(cause: Localized): string;
  /** Follows `unsaved` where commands are typed. */
  readonly saveElsewhere: string;
  moved(path: string): string;
  readonly resumed: string;
  /** Each comes before a command. */
  readonly toResume: string;
  readonly toWatch: string;
}

export const LEVEL_NAMES: Readonly<Record<Level, Localized>> = {
  easy: { en: 'Easy', zh: '简单' },
  normal: { en: 'Normal', zh: '普通' },
  hard: { en: 'Hard', zh: '困难' },
};

export const MATCH_WORDS: Localized<MatchWords> = {
  en: {
    level: (level) => `Opponent: the trained agent, at level ${level}.`,
    agent: (name) => `Opponent: ${name}.`,
    saved: (path) => `Saved to ${path}`,
    unsaved: (cause) => `The game is not saved: ${cause.en}.`,
    saveElsewhere: ' "save FILE" saves it elsewhere.',
    moved: (path) => `Another program has written to this game's file, so it is now saved to ${path}`,
    resumed: 'The saved game goes on.',
    toResume: 'The game is saved. To go on with it:',
    toWatch: 'To watch the game again:',
  },
  zh: {
    level: (level) => `对手：训练好的智能体，难度${LEVEL_NAMES[level].zh}。`,
    agent: (name) => `对手：${name}。`,
    saved: (path) => `已保存到 ${path}`,
    unsaved: (cause) => `对局未能保存：${cause.zh}。`,
    saveElsewhere: '输入“保存 文件名”可以存到别处。',
    moved: (path) => `另一个程序改写了本局的文件，因此本局改存到 ${path}`,
    resumed: '继续上次保存的对局。',
    toResume: '对局已保存。要继续，请运行：',
    toWatch: '要观看回放，请运行：',
  },
};
