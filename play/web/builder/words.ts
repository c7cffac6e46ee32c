import { nearestName, quote } from '../../../env/core/checks.js';
import { plural } from '../../../env/core/text/numbers.js';
import type { Localized } from '../../../env/core/text/language.js';
import { DECK_SIZE, MAX_ALLIED_CARDS } from '../../../env/kards/decks/deck-rules.js';
import type { CardNames } from '../../../env/kards/language/checks/names.js';
import { MAX_DECK_CARDS } from '../../../env/kards/state/limits.js';
import type { DeckTextError, ListMistake } from '../../../runtime/files/deck-text.js';

const en = {
  tooManyCopies: (name: string, limit: number) => `A deck holds at most ${limit} of ${name}.`,
  nations: `A deck has one main nation, and at most ${MAX_ALLIED_CARDS} cards of one ally. An ally that can lead a deck brings no elite cards.`,
  full: `The deck is full, with ${DECK_SIZE} cards. Take one out first.`,
  tooFew: (missing: number) => `Add ${plural(missing, 'more card')}.`,
  tooMany: (excess: number) => `Take out ${plural(excess, 'card')}.`,
  notImported: ({ message }: DeckTextError, _names: CardNames) => message,
  notText: 'The encoding of that file is not clear. Save it as UTF-8 text.',
  tooLong: (lines: number) => `A deck's list has at most ${lines} lines.`,
  changed: 'The deck has changed since that was sent.',
  gain: (points: string, margin: string) => `${points} ± ${margin} points`,
  rating: (percent: string) =>
    `As it is, the deck wins ${percent}% against the starter decks, with the greedy bot on both sides.`,
  noSwaps: 'No swap was found that clearly helps.',
  gains: 'Each gain adds to those above it.',
  unrated: 'The search stopped before it had rated the deck.',
};

type BuilderWords = typeof en;

function explainInChinese(mistake: ListMistake, names: CardNames): string {
  switch (mistake.kind) {
    case 'unknownCard': {
      const nearest = nearestName(mistake.name, names.list());
      const guess = nearest === undefined ? '' : `是指${quote(nearest)}吗？`;
      return `没有名为${quote(mistake.name)}的卡牌。${guess}每行写一种牌，如“4 名称”，注释以 # 开头。`;
    }
    case 'count':
      return `${quote(mistake.name)}的数量须是不超过${MAX_DECK_CARDS}的整数。`;
    case 'table':
      return '无法读取这个表格。请检查引号，并用表头标出一列“名称”和一列“数量”。';
    case 'code':
      return '请只给一个完整的卡组代码，其中的卡牌都须已载入。';
    case 'deck':
      return `卡组须有1到${MAX_DECK_CARDS}张牌，且不能带只由效果生成的牌。`;
  }
}

const zh: BuilderWords = {
  tooManyCopies: (name, limit) => `一套卡组最多带${limit}张${name}。`,
  nations: `卡组有一个主国，另可带一个盟国的至多${MAX_ALLIED_CARDS}张牌。能当主国的国家作盟国时，不能带精英卡。`,
  full: `卡组已满${DECK_SIZE}张，请先移除一张。`,
  tooFew: (missing) => `还需加入${missing}张牌。`,
  tooMany: (excess) => `需移除${excess}张牌。`,
  notImported: ({ line, mistake }, names) =>
    `无法导入${line === undefined ? '' : `第${line}行`}：${explainInChinese(mistake, names)}`,
  notText: '无法确定这个文件的编码，请另存为 UTF-8 文本。',
  tooLong: (lines) => `卡表最多${lines}行。`,
  changed: '这条消息发出后，卡组已经变了。',
  gain: (points, margin) => `${points} ± ${margin} 个百分点`,
  rating: (percent) => `双方都由 greedy 操作时，当前卡组对初始卡组的胜率为${percent}%。`,
  noSwaps: '没有找到明显有益的换牌。',
  gains: '每项收益都以上面的换牌为前提。',
  unrated: '搜索在评估卡组之前就停止了。',
};

export const BUILDER_WORDS: Localized<BuilderWords> = { en, zh };
