import fc from 'fast-check';
import { UsageError } from '../../../../env/core/checks.js';
import { starterSet } from '../../../../env/kards/language/checks/card-set.js';
import { checkCard } from '../../../../env/kards/language/checks/card.js';
import { BASIC_TRIGGERS } from '../../../../env/kards/language/vocabulary/basic.js';

const common = { id: 'trial', name: 'Trial', nation: 'usa', cost: 1 };

export const unit = (fields = {}) => ({
  ...common,
  type: 'tank',
  activationCost: 1,
  attack: 2,
  defense: 3,
  ...fields,
});
export const unitWith = (...abilities) => unit({ abilities });
export const order = (...abilities) => ({ ...common, type: 'order', abilities });
export const countermeasure = (...abilities) => ({ ...common, type: 'countermeasure', abilities });

export const draw = [{ effect: 'draw' }];
export const pin = [{ effect: 'pin' }];
export const hit = [{ effect: 'damage', amount: 1 }];
export const boost = [{ effect: 'modify', attack: 1 }];

export function isAccepted(card) {
  try {
    return Boolean(checkCard(card, starterSet().table));
  } catch (error) {
    if (error instanceof UsageError) return false;
    throw error;
  }
}

const ranges = [{ min: 2 }, { max: 2 }, { min: 2, max: 2 }, { min: 2, max: 3 }];
const FILTER = {
  side: ['friendly', 'enemy'],
  kind: ['hq', 'any'],
  types: [['tank'], ['infantry', 'fighter']],
  line: ['support', 'front'],
  self: [true, false],
  subject: [true, false],
  adjacent: [true, false],
  keyword: ['guard', 'blitz'],
  cost: ranges,
  attack: ranges,
  defense: ranges,
  damaged: [true, false],
};

/** Values for each field of an ability's parts. */
export const CHOICES = {
  target: { ...FILTER, pick: ['choice', 'random'], count: [2] },
  condition: { ...FILTER, atLeast: [1, 2], atMost: [0, 1, 2] },
};

const EFFECTS = [
  ...hit,
  ...boost,
  ...pin,
  ...draw,
  { effect: 'modify', defense: 1, duration: 'turn' },
  { effect: 'grantKeyword', keyword: 'fury' },
  { effect: 'discard', player: 'enemy' },
  { effect: 'addUnit', card: 'trial' },
  ...['repair', 'destroy', 'suppress', 'retreat', 'cancel'].map((effect) => ({ effect })),
];

const fewOf = (fields) =>
  fc
    .array(
      fc.constantFrom(
        ...Object.entries(fields).flatMap(([name, values]) => values.map((value) => [name, value])),
      ),
      { maxLength: 3 },
    )
    .map(Object.fromEntries);

/** Well-formed cards with one ability. Most make no sense, and are refused. */
export const anyCard = fc
  .tuple(
    fc.constantFrom(unitWith, unitWith, countermeasure),
    fc.constantFrom(...BASIC_TRIGGERS),
    fc.record(
      {
        effects: fc.array(fc.constantFrom(...EFFECTS), { minLength: 1, maxLength: 2 }),
        target: fewOf(CHOICES.target),
        condition: fewOf(CHOICES.condition),
        by: fc.constantFrom('friendly', 'enemy'),
      },
      { requiredKeys: ['effects'] },
    ),
  )
  .map(([bearer, trigger, ability]) =>
    trigger === 'played' ? order(ability) : bearer({ ...ability, trigger }),
  );
