import type { Localized } from '../../env/core/text/language.js';

/** Why a language model gave no hint. A number is the status that its server answered with. */
export type Failure =
  'timeOut' | 'unreachable' | 'error' | 'refused' | 'empty' | 'unfinished' | 'unreadable' | 'spent' | number;

const CAUSES: Localized<Record<string, string>> = {
  en: {
    unreachable: 'its server could not be reached, or redirected the request. Check --hint-url',
    error: 'its server reported an error',
    refused: 'it declined to answer',
    empty: 'its reply was empty',
    unfinished: 'it stopped before it had finished thinking',
    unreadable: 'its reply could not be read. Check --hint-url',
    spent: 'it is asked only 3 times a game',
    401: 'its server refused the key (401). Check OPENAI_API_KEY',
    404: 'its server has no such model or path (404). Check --hint-model and --hint-url',
    429: 'a rate limit or quota was reached (429)',
  },
  zh: {
    unreachable: '无法连接服务器，或请求被重定向，请检查 --hint-url',
    error: '服务器报告了错误',
    refused: '模型拒绝回答',
    empty: '回复是空的',
    unfinished: '模型还没思考完就停止了',
    unreadable: '回复无法读取，请检查 --hint-url',
    spent: '每局最多询问3次',
    401: '服务器拒绝了密钥（401），请检查 OPENAI_API_KEY',
    404: '服务器没有这个模型或路径（404），请检查 --hint-model 和 --hint-url',
    429: '已达到速率或额度上限（429）',
  },
};

const en = {
  hint: (move: string, command: string | null, reason: string, odds: string) =>
    `Hint: ${move}${command ? ` ("${command}")` : ''}. ${reason} ${odds}`,
  odds: (played: number, wins: number) =>
    `The trained agent plays this ${played}% of the time here, and puts your chance to win at ${wins}%.`,
  fromModel: (model: string, reply: string) => `Hint from ${model}: ${reply}`,
  failed(failure: Failure, seconds: number): string {
    const other =
      failure === 'timeOut' ? `it timed out after ${seconds} s` : `its server failed (${failure})`;
    return ` The language model gave no hint: ${CAUSES.en[failure] ?? other}.`;
  },
  noneLeft: 'You have used all 3 hints, so there are no more in this fight.',
  notYourMove: 'You have no move to make now.',
  /** What a language model is told to answer in. */
  language: 'English',
};

type HintWords = typeof en;

const zh: HintWords = {
  hint: (move, command, reason, odds) =>
    `提示：${move}${command ? `（“${command}”）` : ''}。${reason}${odds}`,
  odds: (played, wins) => `训练好的智能体在这里有${played}%的概率这样走，它估计你的胜率为${wins}%。`,
  fromModel: (model, reply) => `提示（来自 ${model}）：${reply}`,
  failed(failure, seconds) {
    const other = failure === 'timeOut' ? `等待${seconds}秒后超时` : `服务器出错（${failure}）`;
    return `语言模型没有给出提示：${CAUSES.zh[failure] ?? other}。`;
  },
  noneLeft: '你已经使用了3次提示，本场BOSS战无法再使用 hint 指令。',
  notYourMove: '现在不是你出牌的时候。',
  language: 'Simplified Chinese',
};

export const HINT_WORDS: Localized<HintWords> = { en, zh };
