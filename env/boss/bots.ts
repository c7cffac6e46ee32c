import { type Agent, randomAgent } from '../core/agent.js';
import type { Seat } from '../core/seat.js';
import { CHALLENGE, FOLD, followAction, LONGEST_FOLLOW } from './actions.js';
import { type Cards, countOf, total, trueCards } from './cards.js';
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
      reading.read(seat);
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

function counter(copies: number): Agent {
  return bot(leadHonestly, (claim) => {
    const doubt = reading.chanceOfShortfall(copies);
    if (doubt > 0.85) return CHALLENGE;
    if (held(claim) > 0) return followHonestly(claim);
    return doubt > 0.5 ? CHALLENGE : FOLD;
  });
}

function bluffer(copies: number): Agent {
  return bot(leadHonestly, (claim, seat) => {
    const doubt = reading.chanceOfShortfall(copies);
    if (doubt > 0.85) return CHALLENGE;
    if (held(claim) > 0) return followHonestly(claim);
    if (total(reading.hand()) > 1 && seat.random() < 0.5) return followAction(claim, 1);
    return doubt > 0.5 ? CHALLENGE : FOLD;
  });
}

export function createBots({ floor, copies }: BossSettings): Record<string, Agent> {
  const bosses = { boss4: creatureOfHabit, boss7: counter(copies), boss10: bluffer(copies) };
  return { random: randomAgent, honest, boss: bosses[`boss${floor}`], ...bosses };
}
