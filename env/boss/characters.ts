import type { Localized } from '../core/text/language.js';
import type { Floor } from './options.js';

/** What a boss reacts to. Each is something that both sides have seen, so its words give nothing away. */
export type DialogueCue =
  | 'greeting'
  | 'follows'
  | 'folds'
  | 'playerFolds'
  | 'winsChallenge'
  | 'losesChallenge'
  | 'winsFight'
  | 'losesFight';

export interface Character {
  readonly name: Localized;
  readonly lines: Readonly<Record<DialogueCue, readonly Localized[]>>;
}

const line = (zh: string, en: string): Localized => ({ zh, en });

const lamplighter: Character = {
  name: line('掌灯翁', 'The Lamplighter'),
  lines: {
    greeting: [
      line(
        '坐吧，灯还亮着。老头子规矩不多，只是从不信谁一把能出三张。',
        'Sit, the lamp is lit. I am set in my ways, and I never did believe in three of a kind.',
      ),
    ],
    follows: [
      line('一盏一盏点，一张一张出。', 'One lamp at a time, one card at a time.'),
      line('我这把年纪，还骗你不成？', 'Would I lie to you, at my age?'),
      line('灯下看牌，慢慢来。', 'Take your time. The oil will last.'),
    ],
    folds: [
      line('罢了，这一把让给你。', 'Very well, have this one.'),
      line('眼花了，看不真切。', 'My eyes are not what they were.'),
    ],
    playerFolds: [line('稳当些好。', 'Careful feet climb furthest.')],
    winsChallenge: [
      line('灯底下，藏不住东西。', 'Nothing hides under a lamp.'),
      line('收好，别掉了。', 'Gather them up. Mind you drop none.'),
    ],
    losesChallenge: [
      line('哎呀，灯芯该剪了。', 'Dear me. That wick needs trimming.'),
      line('老习惯，改不了喽。', 'Old habits, old habits.'),
    ],
    winsFight: [line('夜还长，歇一歇再来。', 'The night is long. Rest, and come again.')],
    losesFight: [line('提上这盏灯，上楼去吧。', 'Take the lamp with you. The stairs are dark.')],
  },
};

const madamAbacus: Character = {
  name: line('算珠夫人', 'Madam Abacus'),
  lines: {
    greeting: [
      line(
        '每一张牌都记在我的账上。你尽管出，我只管算。',
        'Every card is in my ledger. Play as you like, and I shall do the sums.',
      ),
    ],
    follows: [
      line('入账。', 'Entered.'),
      line('数目在此，你可以核对。', 'There is the figure. Audit it if you wish.'),
      line('三下五除二。', 'Carry the one.'),
    ],
    folds: [
      line('这笔买卖不划算。', 'The margin is too thin.'),
      line('就当是损耗。', 'I shall write that off.'),
    ],
    playerFolds: [line('这一页，结清了。', 'That page is closed.')],
    winsChallenge: [
      line('账，是不会错的。', 'The ledger is never wrong.'),
      line('连本带利，请收下。', 'Yours, with interest.'),
    ],
    losesChallenge: [
      line('小概率罢了。', 'Unlikely things do happen.'),
      line('这一笔，我记下了。', 'I have made a note of that.'),
    ],
    winsFight: [line('收支相抵，你出局了。', 'The books balance, and you are not in them.')],
    losesFight: [line('竟有我算不到的数。请上楼。', 'A sum I could not do. You may go up.')],
  },
};

const mirror: Character = {
  name: line('千面镜君', 'The Mirror King'),
  lines: {
    greeting: [
      line(
        '我说的话有真有假，这一句也不例外。',
        'Some of what I say is true. That goes for this remark as well.',
      ),
    ],
    follows: [
      line('你看见的，是牌，还是你自己？', 'Is it the cards you see, or yourself?'),
      line('翻开它。你不想知道吗？', 'Turn them over. Do you not want to know?'),
      line('这一次是真的。大概。', 'True, this time. Probably.'),
    ],
    folds: [
      line('让它留在镜子背面吧。', 'Let that stay behind the glass.'),
      line('我信你。有趣吧？', 'I believe you. Is that not amusing?'),
    ],
    playerFolds: [line('你永远不会知道了。', 'Now you will never know.')],
    winsChallenge: [
      line('镜子从不看走眼。', 'A mirror misses nothing.'),
      line('你的脸比你的牌诚实。', 'Your face is more honest than your cards.'),
    ],
    losesChallenge: [
      line('碎了一面，还有九百九十九面。', 'One pane cracked. I have a thousand.'),
      line('也许我正想要这些牌。', 'Perhaps I wanted those.'),
    ],
    winsFight: [line('留下来吧，做我的下一张脸。', 'Stay, and be my next face.')],
    losesFight: [line('幻境到此为止。门在你身后。', 'The illusion ends here. The door is behind you.')],
  },
};

export const CHARACTERS: Readonly<Record<Floor, Character>> = { 4: lamplighter, 7: madamAbacus, 10: mirror };
