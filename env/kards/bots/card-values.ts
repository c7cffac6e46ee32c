import { type Ability, type AbilitySummary, type Card, CardType, isUnit } from '../state/card.js';
import { isBasicCard } from '../language/compiler/basic.js';
import { summarize } from '../language/compiler/summary.js';
import type { CardTable } from '../language/compiler/table.js';
import type { Vocabulary } from '../language/vocabulary/vocabulary.js';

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
  /** Whether it uses only the basic words. */
  readonly isBasic: boolean;
}

/** The estimated value of an ability that was given, to its holder. */
export interface AbilityValue {
  /** If it is held for about a turn, and if it is held for good. */
  readonly once: number;
  readonly lasting: number;
  /** What it will do for each unit that it is linked to. Harm is negative. */
  readonly onLinked: number;
  /** Whether it is sure to destroy those units, which `onLinked` then leaves out. */
  readonly doomsLinked: boolean;
  /** Whether it happens as a turn starts or ends. */
  readonly waitsForTurn: boolean;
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

/** A change to damage does not show on the board, unlike the rest of what an aura gives. */
const DAMAGE_CHANGE_USES = 1.5;

/** The traits count a computed amount as a small one, which is no upper estimate. */
const COMPUTED_BURN_FACTOR = 3;

const weigh = (traits: AbilitySummary, weights: Readonly<Record<string, number>>): number =>
  Object.entries(weights).reduce((sum, [name, weight]) => sum + weight * (traits[name] ?? 0), 0);

const targetsOf = (traits: AbilitySummary): number => Math.max(1, traits.reach ?? 0);

const worthOfUse = (traits: AbilitySummary): number =>
  (weigh(traits, TRAIT_WORTH) || UNKNOWN_EFFECT) * targetsOf(traits);

function expectedUses({ summary, damageEffects, definition }: Ability): number {
  const uses = damageEffects.length > 0 ? DAMAGE_CHANGE_USES : weigh(summary, EXPECTED_USES);
  return definition.once === 'game' ? Math.min(1, uses) : uses;
}

/** An order is worth saving for a good moment, unless it replaces itself. A unit does nothing in hand. */
function worthInHand(card: Card, cardsDrawn: number): number {
  return isUnit(card) ? 13 + card.cost : Math.max(8, 9 + 7 * card.cost - 14 * cardsDrawn);
}

function burnOf(traits: AbilitySummary): number {
  return (traits.hqDamage ?? 0) + ((traits.attackBoost ?? 0) + (traits.kredits ?? 0)) * targetsOf(traits);
}

const looksAtNeighbours = ({ definition }: Ability): boolean =>
  /"(adjacent|adjacentTo|beside|guarded|position)"/.test(JSON.stringify(definition));

function valueCard(card: Card, vocabulary: Vocabulary): CardValue {
  const total = (measure: (traits: AbilitySummary, ability: Ability) => number): number =>
    Math.round(card.abilities.reduce((sum, ability) => sum + measure(ability.summary, ability), 0)) | 0;
  const isBasic = isBasicCard(card.definition, vocabulary);
  const burnFactor = isBasic ? 1 : COMPUTED_BURN_FACTOR;
  const lasting = total((traits, ability) => worthOfUse(traits) * expectedUses(ability));
  // Traits can take a rescue for a drawback, but a countermeasure is surely meant to help.
  const isTrusted = !isBasic && card.type === CardType.Countermeasure;
  return {
    inHand: worthInHand(
      card,
      total((traits) => traits.cards ?? 0),
    ),
    lasting: isTrusted ? Math.max(lasting, UNKNOWN_EFFECT * (1 + card.cost)) : lasting,
    burn: burnFactor * total((traits) => (traits.onPlay || traits.aura ? burnOf(traits) : 0)),
    burnInPlay: burnFactor * total((traits) => (traits.onEvent ? burnOf(traits) : 0)),
    isPositional: card.abilities.some(looksAtNeighbours),
    isBasic,
  };
}

/** Splits one use into what it does to its linked target and the rest, by trying it on a friend and on an enemy. */
function splitUse(
  { definition, summary }: Ability,
  vocabulary: Vocabulary,
): [onLinked: number, rest: number] {
  if (definition.target !== 'linked') return [0, worthOfUse(summary)];
  const [friend, enemy] = (['friendly', 'enemy'] as const).map((side) =>
    summarize({ ...definition, target: { side, pick: 'choice' } }, vocabulary),
  );
  const shared = Object.fromEntries(
    Object.keys(TRAIT_WORTH).map((trait) => [trait, Math.min(friend[trait] ?? 0, enemy[trait] ?? 0)]),
  );
  const gains = (traits: AbilitySummary): number => weigh({ ...traits, drawback: 0 }, TRAIT_WORTH);
  return [gains(friend) - gains(enemy), weigh(shared, TRAIT_WORTH) * targetsOf(friend)];
}

function valueAbility(ability: Ability, vocabulary: Vocabulary): AbilityValue {
  const [onLinked, use] = splitUse(ability, vocabulary);
  const uses = expectedUses(ability);
  const doomsLinked =
    ability.isDelayed &&
    ability.definition.target === 'linked' &&
    ability.definition.effects.some(
      ({ effect, target }) => ['destroy', 'remove'].includes(effect) && target === undefined,
    );
  return {
    once: (use * Math.min(1, uses)) | 0,
    lasting: (use * uses) | 0,
    onLinked: doomsLinked ? 0 : (onLinked * Math.min(1, uses)) | 0,
    doomsLinked,
    waitsForTurn: ability.summary.eachTurn !== undefined,
  };
}

/** Each card and ability of a table is valued once, when it is first needed. */
export class CardValues {
  private readonly byIndex: CardValue[] = [];
  private readonly abilities: AbilityValue[] = [];

  constructor(private readonly table: CardTable) {}

  of(card: Card): CardValue {
    return this.at(card.index);
  }

  at(cardIndex: number): CardValue {
    if (cardIndex >= this.byIndex.length) this.catchUp(cardIndex);
    return this.byIndex[cardIndex];
  }

  ofAbility(index: number): AbilityValue {
    const { abilities, table } = this;
    while (abilities.length <= index)
      abilities.push(valueAbility(table.abilities[abilities.length], table.vocabulary));
    return abilities[index];
  }

  /** Whether an ability comes from a basic card, or from a plug-in's keyword. */
  hasBasicOrigin({ origin }: Ability): boolean {
    const card = this.table.find(origin);
    return card === undefined || this.of(card).isBasic;
  }

  private catchUp(cardIndex: number): void {
    const { byIndex, table } = this;
    while (byIndex.length <= cardIndex)
      byIndex.push(valueCard(table.cards[byIndex.length], table.vocabulary));
  }
}
