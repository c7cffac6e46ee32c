import { firstFew, sizeOf } from '../../core/bits.js';
import type { ObservationField } from '../../core/layout.js';
import { hashText } from '../../core/random.js';
import type { AbilityDefinition, BlockDefinition, UnitDefinition } from '../cards/definition.js';
import type { Card } from '../state/card.js';
import { armorIn } from '../state/keywords.js';
import { summarize } from '../language/compiler/summary.js';
import type { CardTable } from '../language/compiler/table.js';
import { sumSummaries } from './features.js';
import { ClauseReader, tagCode, type Values } from './clauses.js';
import { CLAUSE, CLAUSES, HASH_DIGIT_BITS, HASH_DIGITS, HEADER, PLUGIN_WORD } from './full-layout.js';

/** The fixed part of a row of the zone `cards`, computed once for each card, ability and option. */
export interface Description {
  /** Its header, and as many clauses as it uses. No byte reaches 240, so no eight of them spell a NaN. */
  readonly longs: Float64Array;
  /** While an observation is being written, its row there, counted from 1. Otherwise 0. */
  row: number;
}

function pack(fields: readonly ObservationField[], values: Values): number[] {
  return fields.map(({ name, high, categories }) => {
    const value = values[name] ?? 0;
    if (typeof value !== 'string') return Math.max(0, Math.min(high, +value));
    return 1 + categories!.indexOf(categories!.includes(value) ? value : PLUGIN_WORD);
  });
}

/** The same for any order of the fields. */
const hashOf = (data: object): number =>
  hashText(
    JSON.stringify(data, (_, value: unknown) =>
      typeof value === 'object' && value !== null && !Array.isArray(value)
        ? Object.entries(value).sort(([one], [other]) => (one < other ? -1 : 1))
        : value,
    ),
  );

export class Descriptions {
  /** By index. Card 0, which stands for an HQ or a face-down unit, is never used. */
  readonly cards: Description[] = [];
  readonly abilities: Description[] = [];
  readonly options: Map<BlockDefinition, Description> = new Map();
  private readonly reader: ClauseReader;

  constructor(private readonly table: CardTable) {
    this.reader = new ClauseReader(table);
  }

  /** Call it before reading, since a `BattleEngine` adds cards to its table. */
  update(): void {
    if (this.cards.length !== this.table.cards.length) this.addNewCards();
  }

  private addNewCards(): void {
    const { cards, abilities } = this.table;
    for (const card of cards.slice(this.cards.length)) this.cards.push(this.describeCard(card));
    for (const { definition, choices } of abilities.slice(this.abilities.length)) {
      this.abilities.push(this.describeAbility(definition));
      for (const option of choices.flatMap((choice) => choice?.options ?? []))
        this.options.set(option.definition, this.describeAbility(option.definition));
    }
  }

  private describeCard(card: Card): Description {
    const { table } = this;
    const { attack, defense, activationCost, cost, keywords, pluginKeywords } = card;
    const { id: _id, name: _name, chineseName: _chinese, importId: _importId, ...meaning } = card.definition;
    const {
      type,
      alsoType = type,
      nation,
      rarity = 'standard',
      intel,
      promotesTo,
      token,
      tags = [],
    } = meaning as UnitDefinition;
    const values: Values = {
      ...Object.fromEntries([type, alsoType, ...table.nameKeywords(keywords, 0)].map((word) => [word, true])),
      ...Object.fromEntries(tags.map((tag, at) => [`tag[${at}]`, tagCode(tag)])),
      ...{ attack, defense, activationCost, cost, nation, rarity, intel, token },
      promotes: promotesTo !== undefined,
      heavyArmor: armorIn(keywords),
      pluginKeywords: sizeOf(pluginKeywords),
    };
    const abilities = [...table.withKeywordAbilities(card.abilities, pluginKeywords), ...card.handAbilities];
    return this.describe(
      values,
      abilities.map(({ definition }) => definition),
      meaning,
    );
  }

  private describeAbility(ability: AbilityDefinition): Description {
    return this.describe({ ability: true }, [ability], ability);
  }

  private describe(values: Values, abilities: readonly AbilityDefinition[], meaning: object): Description {
    const clauses = abilities.flatMap((ability) => this.reader.read(ability));
    const traits = sumSummaries(abilities.map((ability) => summarize(ability, this.table.vocabulary)));
    const header: Values = { ...traits, ...values, effects: clauses.length };
    const hash = hashOf(meaning);
    for (let digit = 0; digit < HASH_DIGITS; digit++)
      header[`hash[${digit}]`] = (hash >>> (digit * HASH_DIGIT_BITS)) & firstFew(HASH_DIGIT_BITS);
    const bytes = [pack(HEADER, header), ...clauses.slice(0, CLAUSES).map((clause) => pack(CLAUSE, clause))];
    return { longs: new Float64Array(Uint8Array.from(bytes.flat()).buffer), row: 0 };
  }
}

const descriptionsByTable: WeakMap<CardTable, Descriptions> = new WeakMap();

export function descriptionsOf(table: CardTable): Descriptions {
  let descriptions = descriptionsByTable.get(table);
  if (descriptions === undefined) descriptionsByTable.set(table, (descriptions = new Descriptions(table)));
  descriptions.update();
  return descriptions;
}
