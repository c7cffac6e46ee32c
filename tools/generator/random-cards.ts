import type { Seed } from '../../env/core/random.js';
import {
  type AbilityDefinition,
  ALL_NATIONS,
  type CardDefinition,
  NATIONS,
  RARITIES,
  UNIT_TYPES,
  type UnitType,
} from '../../env/kards/cards/definition.js';
import { MAX_STAT } from '../../env/kards/cards/limits.js';
import { checkAbilities } from '../../env/kards/language/checks/ability.js';
import { checkMeaning, parseCard } from '../../env/kards/language/checks/card.js';
import { checkCardSet } from '../../env/kards/language/checks/card-set.js';
import type { Known } from '../../env/kards/language/checks/expressions.js';
import { refuse } from '../../env/kards/language/checks/field-error.js';
import { isBasicAbility } from '../../env/kards/language/compiler/basic.js';
import type { Plugin } from '../../env/kards/language/vocabulary/plugin.js';
import type { KardsOptions } from '../../env/kards/options.js';
import { MAX_DECK_CARDS } from '../../env/kards/state/limits.js';
import { AbilityDrafter, type Ids, OUTERMOST, type Style, TAGS } from './abilities.js';
import { Dice } from './dice.js';
import { type Draft, draftList, draftObject, type Draw, drawValid } from './drafts.js';

/** Seeded sets of valid cards that use the whole card language. They are not balanced. */

export interface GeneratorOptions extends Style {
  /** How many cards: one group of 16 unless given. */
  readonly count?: number;
  /** Their words are used too. */
  readonly plugins?: readonly Plugin[];
}

type Kind = 'unit' | 'order' | 'countermeasure';

/** The cards of a group name only each other, and favour the same words. */
const GROUP_SIZE = 16;
const KINDS: readonly Kind[] = ['unit', 'order', 'unit', 'countermeasure', 'unit', 'order', 'unit', 'unit'];
const IMPORT_ID_RADIX = 36;

const kindOf = (index: number): Kind => KINDS[index % KINDS.length];
const idOf = (index: number): string => `random-${kindOf(index)}-${index}`;

class GroupGenerator {
  private readonly drafter: AbilityDrafter;
  private readonly ids: Ids;
  private readonly known: Known;

  constructor(
    private readonly dice: Dice,
    vocabulary: Known['vocabulary'],
    private readonly indexes: readonly number[],
    private readonly style: Style,
  ) {
    this.ids = { all: indexes.map(idOf), units: indexes.filter((i) => kindOf(i) === 'unit').map(idOf) };
    this.drafter = new AbilityDrafter(dice, vocabulary, this.ids, style);
    // Of a card that is named, the checks ask only whether it is a unit.
    const cards = indexes.map((index) => [idOf(index), { type: kindOf(index) } as CardDefinition] as const);
    this.known = { vocabulary, cards: new Map(cards) };
  }

  cards(): CardDefinition[] {
    return this.indexes.map((index) =>
      drawValid<CardDefinition>(
        () => this.card(index),
        (card) => {
          checkMeaning(card, this.known);
          parseCard(card, this.known.vocabulary);
        },
      ),
    );
  }

  /** Each is made valid by itself first, which is much quicker than checking the card after every change. */
  private abilities(type: CardDefinition['type']): unknown[] {
    const { drafter, known } = this;
    const draw = (): Draft => drafter.ability(OUTERMOST, type === 'order');
    const check = (one: AbilityDefinition[]): void => {
      checkAbilities(one, type, known, []);
      if (this.style.basic && !isBasicAbility(one[0], type, known.vocabulary))
        refuse([0], 'This uses more than the basic words.');
    };
    return drafter.several(1, 2, () => drawValid(() => draftList([draw]), check)[0]);
  }

  private rarely(share: number, draw: Draw): Draw {
    return this.drafter.sometimes(this.drafter.beyondBasic(share), draw);
  }

  private card(index: number): Draft {
    const { dice, drafter } = this;
    const [id, kind] = [idOf(index), kindOf(index)];
    const hasImportId = index < IMPORT_ID_RADIX ** 2;
    return draftObject(
      {
        nation: () => dice.pick(this.style.basic ? NATIONS : ALL_NATIONS),
        cost: () => (dice.chance(0.9) ? dice.between(0, 3) : drafter.integer(0, MAX_STAT, 8)),
        chineseName: drafter.sometimes(0.1, () => `随机 ${index}`),
        rarity: drafter.sometimes(0.4, () => dice.pick(RARITIES)),
        tags: this.rarely(0.6, () => dice.sample(TAGS, dice.between(1, 2))),
        // The first two of a group are never tokens, so that decks can be made.
        token: this.rarely(index % GROUP_SIZE < 2 ? 0 : 0.06, () => true),
        importId: this.rarely(hasImportId ? 0.3 : 0, () => index.toString(IMPORT_ID_RADIX).padStart(2, '0')),
        exile: this.rarely(0.06, () => dice.pick(ALL_NATIONS)),
        intel: this.rarely(0.08, () => dice.between(1, 3)),
        ...(kind === 'unit' ? this.unit() : this.tactic(kind)),
      },
      { id, name: id, type: kind === 'unit' ? dice.pick(UNIT_TYPES) : kind },
    );
  }

  private unit(): Record<string, Draw> {
    const { dice, drafter } = this;
    // A face-down unit meets every other word, so Covert gets more than its share.
    const keyword = (): string => (dice.chance(drafter.beyondBasic(0.2)) ? 'covert' : drafter.keyword());
    return {
      activationCost: () => dice.between(0, 2),
      attack: () => drafter.integer(0, MAX_STAT, 4),
      defense: () => drafter.integer(1, MAX_STAT, 6),
      keywords: drafter.sometimes(0.65, () => drafter.several(1, 2, keyword)),
      alsoType: this.rarely(0.08, () => dice.pick(UNIT_TYPES)),
      promotesTo: this.rarely(0.25, () => dice.pick(this.ids.units)),
      pincer: this.rarely(0.07, () =>
        drafter.several(1, 2, () => drafter.ability({ ...OUTERMOST, blocks: 1 })),
      ),
      abilities: drafter.sometimes(0.85, ({ type }) => this.abilities(type as UnitType)),
    };
  }

  private tactic(kind: Exclude<Kind, 'unit'>): Record<string, Draw> {
    return {
      keywords: this.rarely(kind === 'order' ? 0.15 : 0, () => [this.dice.pick(['bond', 'salvage'])]),
      abilities: () => this.abilities(kind),
    };
  }
}

/** Each run of 16 cards is a set by itself: 10 units, 4 orders and 2 countermeasures. */
export function randomCards(seed: Seed, options: GeneratorOptions = {}): CardDefinition[] {
  const { count = GROUP_SIZE, plugins } = options;
  const { vocabulary } = checkCardSet({ plugins });
  const dice = new Dice(`cards ${seed}`);
  return Array.from({ length: Math.ceil(count / GROUP_SIZE) }, (_, group) => {
    const first = group * GROUP_SIZE;
    const indexes = Array.from({ length: Math.min(GROUP_SIZE, count - first) }, (__, at) => first + at);
    return new GroupGenerator(dice, vocabulary, indexes, options).cards();
  }).flat();
}

/** The options of a KARDS game with random cards, in two random decks. One deck in four has an unusual size. */
export function randomOptions(
  seed: Seed,
  options: GeneratorOptions = {},
): KardsOptions & { cards: CardDefinition[]; decks: string[][] } {
  const cards = randomCards(seed, options);
  const dice = new Dice(`decks ${seed}`);
  const ids = cards.filter(({ token }) => !token).map(({ id }) => id);
  const deck = (): string[] => {
    const length = dice.chance(0.25) ? dice.between(1, MAX_DECK_CARDS) : dice.between(25, 40);
    return Array.from({ length }, () => dice.pick(ids));
  };
  const { plugins = [] } = options;
  return { cards, plugins, decks: [deck(), deck()], mulligan: dice.chance(0.5), deckRules: false };
}
