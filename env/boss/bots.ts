import { type Agent, randomAgent } from '../core/agent.js';
import { requireSeat, type Seat } from '../core/seat.js';
import { CHALLENGE, FOLD, followAction, LONGEST_FOLLOW } from './actions.js';
import { type Cards, countOf, cardCount, trueCards } from './cards.js';
import type { BossSettings } from './options.js';
import { reading } from './reading.js';

function commonestType(hand: Cards): number {
  const better = countOf(hand, 1) > countOf(hand, 0) ? 1 : 0;
  return countOf(hand, 2) > countOf(hand, better) ? 2 : better;
}

const held = (claim: number): number => trueCards(reading.hand(), claim, LONGEST_FOLLOW);

const followHonestly = (claim: number): number => followAction(claim, held(claim));

const leadHonestly = (): number => followHonestly(commonestType(reading.hand()));

/** A bot from its two habits. It always challenges an empty hand, since folding to one loses. */
function bot(lead: (seat: Seat) => number, answer: (claim: number, seat: Seat) => number): Agent {
  return {
    act(seat: Seat): number {
      reading.read(requireSeat(seat));
      if (reading.pileSize() === 0) return lead(seat);
      return reading.otherHandSize() === 0 ? CHALLENGE : answer(reading.claim(), seat);
    },
  };
}

const honest = bot(leadHonestly, (claim) => (held(claim) > 0 ? followHonestly(claim) : CHALLENGE));

/** It never believes three cards, and bluffs only with one card on a pile of one. */
const creatureOfHabit = bot(leadHonestly, (claim) => {
  if (reading.claimCount() === LONGEST_FOLLOW) return CHALLENGE;
  if (held(claim) > 0) return followHonestly(claim);
  return reading.pileSize() === 1 ? followAction(claim, 1) : FOLD;
});

/** The last cards played honestly, or a fold while ahead in the last round. */
function sureWin(claim: number): number | undefined {
  if (held(claim) === cardCount(reading.hand())) return followHonestly(claim);
  return reading.isLastRound() && reading.isAhead() ? FOLD : undefined;
}

const giveWay = (): number => (reading.isLastRound() ? CHALLENGE : FOLD);

/** It never bluffs. It challenges more readily when it has nothing to follow with. */
function counter(copies: number): Agent {
  const byTheOdds = (claim: number): number => {
    const doubt = reading.percentShort(copies);
    if (held(claim) > 0) return doubt > 85 ? CHALLENGE : followHonestly(claim);
    return doubt > 50 ? CHALLENGE : giveWay();
  };
  return bot(leadHonestly, (claim) => sureWin(claim) ?? byTheOdds(claim));
}

/** With this chance, one card more than it holds: if that is believable, modest, and not its last. */
function bluff(claim: number, percent: number, seat: Seat): number | undefined {
  const count = held(claim) + 1;
  const isBelievable = reading.stakeSize() + count <= Math.min(reading.believable(claim), LONGEST_FOLLOW);
  const isWorthTrying = isBelievable && count < LONGEST_FOLLOW && count < cardCount(reading.hand());
  return isWorthTrying && seat.randomBelow(100) < percent ? followAction(claim, count) : undefined;
}

/** It challenges only when nearly sure, and always bluffs rather than give the lead to a hand about to go out. */
function bluffer(copies: number): Agent {
  const lead = (seat: Seat): number => bluff(commonestType(reading.hand()), 25, seat) ?? leadHonestly();
  const answer = (claim: number, seat: Seat): number => {
    const doubt = reading.percentShort(copies);
    if (doubt > (held(claim) > 0 ? 99 : 90)) return CHALLENGE;
    if (held(claim) > 0) return bluff(claim, 20, seat) ?? followHonestly(claim);
    if (reading.otherHandSize() <= 2) return bluff(claim, 100, seat) ?? CHALLENGE;
    return bluff(claim, reading.pileSize() <= 3 ? 50 : 0, seat) ?? giveWay();
  };
  return bot(lead, (claim, seat) => sureWin(claim) ?? answer(claim, seat));
}

export function createBots({ floor, copies }: BossSettings): Record<string, Agent> {
  const bosses = { boss4: creatureOfHabit, boss7: counter(copies), boss10: bluffer(copies) };
  return { random: randomAgent, honest, boss: bosses[`boss${floor}`], ...bosses };
}
