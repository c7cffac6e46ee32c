import { type BattleCommand, CHALLENGE, commandFor } from '../../../env/boss/actions.js';
import { BOSS, PLAYER } from '../../../env/boss/state.js';
import type { BossView } from '../../../env/boss/view.js';
import type { Game } from '../../../env/core/game.js';
import type { Language, Localized } from '../../../env/core/language.js';
import type { Seat } from '../../../env/core/seat.js';

export interface Advice {
  move: BattleCommand;
  reason: string;
}

/** How many of the boss's possible hands are drawn to work out the odds. */
const SAMPLES = 1000;

const REASONS = {
  goesOut: () => ({
    en: 'Those are your last cards and the claim is true, so you win whatever the boss does.',
    zh: '这是你最后的手牌，而且宣称属实，BOSS怎么应对都是你赢。',
  }),
  honest: (held: number) => ({
    en: `You hold ${held} of that type, so if the boss challenges, it takes the pile.`,
    zh: `这种牌你有${held}张，BOSS若质疑，就得收下牌堆。`,
  }),
  bluff: (held: number) => ({
    en: `It is a bluff, as you hold ${held} of that type, but it sheds a stray card and is easy to believe.`,
    zh: `这种牌你有${held}张，这是虚张声势，但它能甩掉一张散牌，而且不难取信。`,
  }),
  lastChance: () => ({
    en: 'A fold would lose the fight, so a challenge is your chance.',
    zh: '不跟就输了，质疑才有机会。',
  }),
  doubtful: (percent: number) => ({
    en: `From the cards you have seen, there is a ${percent}% chance that the boss lacks what it claims.`,
    zh: `从你见过的牌来看，BOSS拿不出所宣称的牌的概率是${percent}%。`,
  }),
  aboutToGoOut: (percent: number) => ({
    en: `A fold would give the lead to a boss that is nearly out, and there is a ${percent}% chance of a bluff.`,
    zh: `BOSS快出完了，不跟会让它先出；而它虚张声势的概率是${percent}%。`,
  }),
  ahead: () => ({
    en: 'This is the last round and your hand is the smaller, so a fold wins.',
    zh: '这是最后一轮，你的手牌更少，不跟就赢了。',
  }),
  costly: (percent: number, pile: number) => ({
    en: `You have none of that type. Of the hands that the boss may hold, ${100 - percent}% make its claim true, and it is likelier to claim with one of those. A wrong challenge would add ${pile} to your hand.`,
    zh: `你没有这种牌。BOSS可能的手牌里有${100 - percent}%撑得起这个宣称，而它有牌时更敢出；质疑错了要收下${pile}张牌。`,
  }),
} satisfies Record<string, (...figures: number[]) => Localized>;

/** What the strongest boss would do in the player's place, and why. The seat must be to move. */
export function advise(seat: Seat<BossView>, language: Language): Advice {
  // Acting on a copy leaves the fight's own random streams as they were.
  const copy = seat.resample(JSON.stringify(seat.view()));
  const move = commandFor(copy.ruleset.bots.boss10.act(copy.seat()));
  return { move, reason: reasonFor(move, seat)[language] };
}

function reasonFor(move: BattleCommand, seat: Seat<BossView>): Localized {
  const { hand, handSizes, pileSize, round, roundLimit } = seat.view();
  const isLastRound = round === roundLimit;
  if (move.action === 'follow') {
    const held = hand[move.claim];
    if (held < move.numCards) return REASONS.bluff(held);
    return move.numCards === handSizes[PLAYER] ? REASONS.goesOut() : REASONS.honest(held);
  }
  const percent = bluffPercent(seat);
  if (move.action === 'fold') return isLastRound ? REASONS.ahead() : REASONS.costly(percent, pileSize);
  if (isLastRound || handSizes[BOSS] === 0) return REASONS.lastChance();
  return percent > 50 ? REASONS.doubtful(percent) : REASONS.aboutToGoOut(percent);
}

function bluffPercent(seat: Seat<BossView>): number {
  let bluffs = 0;
  let sample: Game<BossView> | undefined;
  for (let seed = 0; seed < SAMPLES; seed++) {
    sample = seat.resample(seed, sample);
    sample.apply(CHALLENGE);
    // The winner of a challenge leads.
    if (sample.player === PLAYER) bluffs++;
  }
  return Math.round((100 * bluffs) / SAMPLES);
}
