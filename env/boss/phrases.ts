import type { Localized } from '../core/text/language.js';
import { CARD_TYPES, type CardCounts, type CardType } from './cards.js';
import type { BossView } from './view.js';

export type Refusal = 'mustLead' | 'mustAnswer' | 'wrongClaim' | 'tooFewCards';

/** The words for a fight, told to the player. `boss` is the boss's name, or null where the player acts. */
export interface Phrases {
  readonly types: Readonly<Record<CardType, string>>;
  cards(counts: CardCounts): string;
  playerFollows(count: number, claim: CardType, cards: string): string;
  bossFollows(boss: string, count: number, claim: CardType): string;
  challenges(boss: string | null, shown: string, isBluff: boolean): string;
  playerTakesPile(cards: string): string;
  bossTakesPile(boss: string): string;
  folds(boss: string | null): string;
  goesOut(boss: string | null): string;
  outOfRounds(playerCards: number, bossCards: number): string;
  wins(boss: string | null): string;
  says(boss: string, line: string): string;
  readonly refusals: Readonly<Record<Refusal, (view: BossView) => string>>;
  readonly malformed: string;
  readonly notPlayersTurn: string;
  readonly notBossesTurn: string;
  readonly fightOver: string;
}

const CHINESE_TYPES = { good: '善', evil: '恶', neutral: '中立' } as const;

const typesIn = (counts: CardCounts): CardType[] => CARD_TYPES.filter((type) => counts[type] > 0);

const en: Phrases = {
  types: { good: 'good', evil: 'evil', neutral: 'neutral' },
  cards: (counts) =>
    typesIn(counts)
      .map((type) => `${counts[type]} ${type}`)
      .join(', ') || 'no cards',
  playerFollows: (count, claim, cards) => `You claim ${count} ${claim}, and put down ${cards}.`,
  bossFollows: (boss, count, claim) => `${boss} claims ${count} ${claim}.`,
  challenges: (boss, shown, isBluff) =>
    `${boss ? `${boss} challenges` : 'You challenge'}: ${shown}. ${isBluff ? 'A bluff!' : 'The claim was true.'}`,
  playerTakesPile: (cards) => `You take the pile: ${cards}.`,
  bossTakesPile: (boss) => `${boss} takes the pile.`,
  folds: (boss) => `${boss ? `${boss} folds` : 'You fold'}, and the pile leaves the game.`,
  goesOut: (boss) => `${boss ? `${boss} has` : 'You have'} no cards left.`,
  outOfRounds: (playerCards, bossCards) =>
    `That was the last round: you hold ${playerCards}, and the boss ${bossCards}.`,
  wins: (boss) => (boss ? `${boss} wins.` : 'You win!'),
  says: (boss, line) => `${boss}: "${line}"`,
  refusals: {
    mustLead: () => 'The pile is empty, so you must follow, with any claim.',
    mustAnswer: () => 'The other hand is empty, so you must challenge or fold.',
    wrongClaim: ({ claim }) => `This round's claim is ${claim?.type}: follow with that, challenge or fold.`,
    tooFewCards: ({ handSizes, player }) => `You hold only ${handSizes[player]}, so follow with no more.`,
  },
  malformed: 'A move is a challenge, a fold, or a follow of 1 to 3 cards as good, evil or neutral.',
  notPlayersTurn: "It is the boss's turn.",
  notBossesTurn: 'It is your turn.',
  fightOver: 'The fight is over.',
};

const zh: Phrases = {
  types: CHINESE_TYPES,
  cards: (counts) =>
    typesIn(counts)
      .map((type) => `${counts[type]}张${CHINESE_TYPES[type]}`)
      .join('、') || '没有牌',
  playerFollows: (count, claim, cards) => `你宣称${count}张${CHINESE_TYPES[claim]}，实际打出${cards}。`,
  bossFollows: (boss, count, claim) => `${boss}宣称${count}张${CHINESE_TYPES[claim]}。`,
  challenges: (boss, shown, isBluff) =>
    `${boss ?? '你'}发起质疑，翻开的是${shown}。${isBluff ? '宣称是假的！' : '宣称属实。'}`,
  playerTakesPile: (cards) => `你收下牌堆：${cards}。`,
  bossTakesPile: (boss) => `${boss}收下牌堆。`,
  folds: (boss) => `${boss ?? '你'}不跟，牌堆移出游戏。`,
  goesOut: (boss) => `${boss ?? '你'}的手牌已经出完。`,
  outOfRounds: (playerCards, bossCards) => `最后一轮结束：你剩${playerCards}张，BOSS剩${bossCards}张。`,
  wins: (boss) => (boss ? `${boss}获胜。` : '你赢了！'),
  says: (boss, line) => `${boss}：“${line}”`,
  refusals: {
    mustLead: () => '牌堆是空的，你必须跟牌，类型任选。',
    mustAnswer: () => '对方已经没有手牌，你只能质疑或不跟。',
    wrongClaim: ({ claim }) => `本轮宣称的是${CHINESE_TYPES[claim!.type]}：请跟同一类型，或者质疑、不跟。`,
    tooFewCards: ({ handSizes, player }) => `你只有${handSizes[player]}张手牌，跟牌不能超过这个数量。`,
  },
  malformed: '只能质疑、不跟，或者跟1到3张善、恶或中立。',
  notPlayersTurn: '现在轮到BOSS。',
  notBossesTurn: '现在轮到你。',
  fightOver: '战斗已经结束。',
};

export const PHRASES: Localized<Phrases> = { en, zh };
