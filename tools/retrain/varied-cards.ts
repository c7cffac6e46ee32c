import { HELD_OUT_CARDS, rulesOf } from '../../benchmarks/held-out-cards.js';
import {
  type AbilityDefinition,
  type CardDefinition,
  type EffectDefinition,
  isUnitDefinition,
  NATIONS,
  type UnitDefinition,
} from '../../env/kards/cards/definition.js';
import { STARTER_CARDS } from '../../env/kards/cards/starters/starters.js';
import { Dice } from '../generator/dice.js';

const UNITS = STARTER_CARDS.filter(isUnitDefinition);
const ORDERS = STARTER_CARDS.filter(({ type }) => type === 'order');

/** The parameters of effects that say how much. */
const AMOUNTS = ['amount', 'count', 'attack', 'defense'];

function varyEffect(effect: EffectDefinition, dice: Dice): EffectDefinition {
  const varied = { ...effect };
  for (const name of AMOUNTS) {
    const amount = effect[name];
    if (typeof amount === 'number') varied[name] = Math.sign(amount) * dice.nudge(Math.abs(amount), 1);
  }
  return varied;
}

const abilitiesOf = ({ abilities = [] }: CardDefinition, dice: Dice): AbilityDefinition[] =>
  abilities.map((ability) => ({ ...ability, effects: ability.effects.map((one) => varyEffect(one, dice)) }));

/** Its keywords and abilities are mostly those of other units. Some also have an order's effects when deployed. */
function varyUnit(unit: UnitDefinition, dice: Dice): UnitDefinition {
  const donor = (): UnitDefinition => (dice.chance(0.3) ? unit : dice.pick(UNITS));
  const order = dice.chance(0.12) ? dice.pick(ORDERS) : undefined;
  const onDeployment = order ? abilitiesOf(order, dice).map((one) => ({ ...one, trigger: 'deployed' })) : [];
  const { type } = donor();
  const shift = dice.nudge(0, -1);
  return {
    ...unit,
    type,
    cost: dice.nudge(unit.cost + Math.floor((order?.cost ?? 0) / 2), 1),
    activationCost: dice.chance(0.3) ? dice.nudge(unit.activationCost, 0) : unit.activationCost,
    attack: dice.nudge(unit.attack + shift, 0),
    defense: dice.nudge(unit.defense - shift, 1),
    keywords: donor().keywords?.filter((keyword) => type !== 'fighter' || keyword !== 'smokescreen'),
    abilities: [...abilitiesOf(donor(), dice), ...onDeployment],
  };
}

/** Some orders have the effects of two. */
function varyTactic(card: CardDefinition, dice: Dice): CardDefinition {
  const parts = card.type === 'order' && dice.chance(0.35) ? [card, dice.pick(ORDERS)] : [card];
  const cost = parts.reduce((sum, part) => sum + part.cost, 0);
  return { ...card, cost: dice.nudge(cost, 0), abilities: parts.flatMap((part) => abilitiesOf(part, dice)) };
}

/** Random variations on the starter cards, too many to memorize, so that a network has to use their features. */
export function variedCards(count: number): CardDefinition[] {
  const dice = new Dice('varied cards');
  const cards = Array.from({ length: count }, (_, index) => {
    const { chineseName: _name, ...starter } = STARTER_CARDS[index % STARTER_CARDS.length];
    const card = { ...starter, id: `varied-${index}`, name: `Varied ${index}`, nation: dice.pick(NATIONS) };
    return isUnitDefinition(card) ? varyUnit(card, dice) : varyTactic(card, dice);
  });
  const heldOut = new Set(HELD_OUT_CARDS.map(rulesOf));
  return cards.filter((card) => !heldOut.has(rulesOf(card)));
}
