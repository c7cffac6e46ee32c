import { type Ability, type AbilitySummary, type Card, type CompiledCards, isUnit } from '../state/card.js';

/** A card's estimated value, computed from its traits, so that users' cards and plug-ins count too. */
export interface CardValue {
  /** For keeping it in hand. A play must gain more than this. */
  readonly inHand: number;
  /** For its abilities while it is on the battlefield, or for a countermeasure that fires. */
  readonly lasting: number;
  /** Upper estimates of what it adds to a turn's damage to the enemy HQ: as it is played, and as it attacks. */
  readonly burn: number;
  readonly burnInPlay: number;
  /** Whether positions on a line can change what it does. */
  readonly isPositional: boolean;
}

/** In the points of `evaluate`, for one of each trait on one target. */
const TRAIT_WORTH: Readonly<Record<string, number>> = {
  unitDamage: 9,
  hqDamage: 5,
  destroy: 45,
  disable: 10,
  attackBoost: 8,
  defenseBoost: 6,
  cards: 16,
  units: 20,
  kredits: 7,
  drawback: -8,
};

/** For an effect whose plug-in gives no traits. */
const UNKNOWN_EFFECT = 10;

/** How many times an ability can be expected to resolve. The board already shows what an aura gives now. */
const EXPECTED_USES: Readonly<Record<string, number>> = {
  eachTurn: 2,
  onEvent: 1,
  onDestroyed: 0.4,
  aura: 0.4,
};

const weigh = (traits: AbilitySummary, weights: Readonly<Record<string, number>>): number =>
  Object.entries(weights).reduce((sum, [name, weight]) => sum + weight * (traits[name] ?? 0), 0);

const targetsOf = (traits: AbilitySummary): number => Math.max(1, traits.reach ?? 0);

function lastingWorth(traits: AbilitySummary): number {
  return (weigh(traits, TRAIT_WORTH) || UNKNOWN_EFFECT) * targetsOf(traits) * weigh(traits, EXPECTED_USES);
}

/** An order is worth saving for a good moment, unless it replaces itself. A unit does nothing in hand. */
function worthInHand(card: Card, cardsDrawn: number): number {
  return isUnit(card) ? 13 + card.cost : Math.max(8, 9 + 7 * card.cost - 14 * cardsDrawn);
}

function burnOf(traits: AbilitySummary): number {
  return (traits.hqDamage ?? 0) + ((traits.attackBoost ?? 0) + (traits.kredits ?? 0)) * targetsOf(traits);
}

const looksAtNeighbours = ({ definition }: Ability): boolean =>
  /"(adjacent|adjacentTo|guarded|position)"/.test(JSON.stringify(definition));

function valueCard(card: Card): CardValue {
  const traits = card.abilities.map(({ summary }) => summary);
  const total = (measure: (traits: AbilitySummary) => number): number =>
    Math.round(traits.reduce((sum, each) => sum + measure(each), 0));
  return {
    inHand: worthInHand(
      card,
      total((each) => each.cards ?? 0),
    ),
    lasting: total(lastingWorth),
    burn: total((each) => (each.onPlay || each.aura ? burnOf(each) : 0)),
    burnInPlay: total((each) => (each.onEvent ? burnOf(each) : 0)),
    isPositional: card.abilities.some(looksAtNeighbours),
  };
}

/** Each card of a table is valued once, when it is first needed. */
export class CardValues {
  private readonly byIndex: CardValue[] = [];

  constructor(private readonly table: CompiledCards) {}

  of(card: Card): CardValue {
    return this.at(card.index);
  }

  at(cardIndex: number): CardValue {
    if (cardIndex >= this.byIndex.length) this.catchUp(cardIndex);
    return this.byIndex[cardIndex];
  }

  private catchUp(cardIndex: number): void {
    const { byIndex, table } = this;
    while (byIndex.length <= cardIndex) byIndex.push(valueCard(table.cards[byIndex.length]));
  }
}
