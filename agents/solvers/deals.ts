import { ways } from '../../env/boss/odds.js';
import { type BossSettings, deckSize, type FixedHand } from '../../env/boss/options.js';

export interface Deal {
  readonly hands: { readonly player: FixedHand; readonly boss: FixedHand };
  readonly chance: number;
}

export function listHands({ handSize, copies }: Pick<BossSettings, 'handSize' | 'copies'>): FixedHand[] {
  const hands: FixedHand[] = [];
  for (let good = 0; good <= copies; good++) {
    for (let evil = 0; evil <= copies; evil++) {
      const neutral = handSize - good - evil;
      if (neutral >= 0 && neutral <= copies) hands.push([good, evil, neutral]);
    }
  }
  return hands;
}

const fitTogether = (one: FixedHand, other: FixedHand, copies: number): boolean =>
  one[0] + other[0] <= copies && one[1] + other[1] <= copies && one[2] + other[2] <= copies;

export function countDeals(settings: BossSettings): number {
  const hands = listHands(settings);
  let count = 0;
  for (const player of hands) for (const boss of hands) count += +fitTogether(player, boss, settings.copies);
  return count;
}

/** Every pair of hands, by counts of each type, with its chance of being dealt. */
export function* listDeals(settings: BossSettings): Generator<Deal> {
  const { handSize, copies } = settings;
  const allWays = ways(deckSize(copies), handSize) * ways(deckSize(copies) - handSize, handSize);
  const hands = listHands(settings);
  for (const player of hands) {
    for (const boss of hands.filter((hand) => fitTogether(player, hand, copies))) {
      const byType = player.map((count, type) => ways(copies, count) * ways(copies - count, boss[type]));
      yield { hands: { player, boss }, chance: byType.reduce((product, part) => product * part) / allWays };
    }
  }
}
