import { type Agent, randomAgent } from '../core/agent.js';
import { requireSeat, type Seat } from '../core/seat.js';
import { CHALLENGE, FOLD, followAction, LONGEST_FOLLOW } from './actions.js';
import { type Cards, countOf, cardCount, trueCards } from './cards.js';
import type { BossSettings } from './options.js';
import { seen } from './observation-reader.js';

function commonestType(hand: Cards): number {
  const better = countOf(hand, 1) > countOf(hand, 0) ? 1 : 0;
  return countOf(hand, 2) > countOf(hand, better) ? 2 : better;
}

const held = (claim: number): number => trueCards(seen.hand(), claim, LONGEST_FOLLOW);

const followHonestly = (claim: number): number => followAction(claim, held(claim));

const leadHonestly = (): number => followHonestly(commonestType(seen.hand()));

/** A bot from two rules: how it leads a round, and how it answers a follow. It always challenges an empty hand, since folding to one loses. */
function bot(lead: (seat: Seat) => number, answer: (claim: number, seat: Seat) => number): Agent {
  return {
    act(seat: Seat): number {
      seen.read(requireSeat(seat));
      if (seen.pileSize() === 0) return lead(seat);
      return seen.otherHandSize() === 0 ? CHALLENGE : answer(seen.claim(), seat);
    },
  };
}

const honest = bot(leadHonestly, (claim) => (held(claim) > 0 ? followHonestly(claim) : CHALLENGE));

/** It never believes three cards, and bluffs only with one card on a pile of one. */
const predictable = bot(leadHonestly, (claim) => {
  if (seen.claimCount() === LONGEST_FOLLOW) return CHALLENGE;
  if (held(claim) > 0) return followHonestly(claim);
  return seen.pileSize() === 1 ? followAction(claim, 1) : FOLD;
});

/** A move that wins for certain: playing the last cards honestly, or folding while ahead in the last round. */
function sureWin(claim: number): number | undefined {
  if (held(claim) === cardCount(seen.hand())) return followHonestly(claim);
  return seen.isLastRound() && seen.isAhead() ? FOLD : undefined;
}

const foldUnlessLastRound = (): number => (seen.isLastRound() ? CHALLENGE : FOLD);

/** It never bluffs. It challenges more readily when it has nothing to follow with. */
function counter(copies: number): Agent {
  const byTheOdds = (claim: number): number => {
    const bluffChance = seen.bluffPercent(copies);
    if (held(claim) > 0) return bluffChance > 85 ? CHALLENGE : followHonestly(claim);
    return bluffChance > 50 ? CHALLENGE : foldUnlessLastRound();
  };
  return bot(leadHonestly, (claim) => sureWin(claim) ?? byTheOdds(claim));
}

/** With this chance, claims one card more than it holds, if that is believable, under three cards, and not its whole hand. */
function bluff(claim: number, percent: number, seat: Seat): number | undefined {
  const count = held(claim) + 1;
  const isBelievable = seen.stakeSize() + count <= Math.min(seen.mostBelievable(claim), LONGEST_FOLLOW);
  const isWorthTrying = isBelievable && count < LONGEST_FOLLOW && count < cardCount(seen.hand());
  return isWorthTrying && seat.randomBelow(100) < percent ? followAction(claim, count) : undefined;
}

/** It challenges only when nearly sure, and always bluffs rather than give the lead to a nearly empty hand. */
function bluffer(copies: number): Agent {
  const lead = (seat: Seat): number => bluff(commonestType(seen.hand()), 25, seat) ?? leadHonestly();
  const answer = (claim: number, seat: Seat): number => {
    const bluffChance = seen.bluffPercent(copies);
    if (bluffChance > (held(claim) > 0 ? 99 : 90)) return CHALLENGE;
    if (held(claim) > 0) return bluff(claim, 20, seat) ?? followHonestly(claim);
    if (seen.otherHandSize() <= 2) return bluff(claim, 100, seat) ?? CHALLENGE;
    return bluff(claim, seen.pileSize() <= 3 ? 50 : 0, seat) ?? foldUnlessLastRound();
  };
  return bot(lead, (claim, seat) => sureWin(claim) ?? answer(claim, seat));
}

export function createBots({ floor, copies }: BossSettings): Record<string, Agent> {
  const bosses = { boss4: predictable, boss7: counter(copies), boss10: bluffer(copies) };
  return { random: randomAgent, honest, boss: bosses[`boss${floor}`], ...bosses };
}
