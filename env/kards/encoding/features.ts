import type { ObservationField } from '../../core/layout.js';
import { longAt } from '../../core/observation-buffer.js';
import {
  type Ability,
  type AbilitySummary,
  type Card,
  CARD_TYPES,
  type CompiledCards,
} from '../state/card.js';
import { armorIn } from '../state/keywords.js';
import {
  ABILITIES_AT,
  ARMOR_AT,
  basicKeywordsIn,
  BOARD_SLOT,
  countOtherKeywords,
  HAND_SLOT,
  SLOT_SIZE,
} from './layout.js';

/** The parts of an observation that depend only on a card's definition, computed once for each card. */

type Values = Record<string, number>;

// A card's row, in longs of 8 bytes: its hand slot, then its battlefield slot from `ARMOR_AT` on.
export const ROW_TYPE = longAt(SLOT_SIZE);
export const ROW_ABILITIES = ROW_TYPE + longAt(ABILITIES_AT - ARMOR_AT);
export const ROW_SIZE = ROW_TYPE + longAt(SLOT_SIZE - ARMOR_AT);

function packSlot(fields: readonly ObservationField[], values: Values): Float64Array {
  const bytes = Uint8Array.from(fields, ({ name, high }) => Math.max(0, Math.min(high, values[name] ?? 0)));
  // No byte is above 99, so eight of them never spell a NaN, which a copy might alter.
  return new Float64Array(bytes.buffer);
}

export function sumSummaries(summaries: readonly AbilitySummary[]): Values {
  const sum: Values = {};
  for (const [name, value = 0] of summaries.flatMap((summary) => Object.entries(summary))) {
    sum[name] = name === 'reach' ? Math.max(sum[name] ?? 0, value) : (sum[name] ?? 0) + value;
  }
  return sum;
}

const sumAbilities = (abilities: readonly Ability[]): Values =>
  sumSummaries(abilities.map(({ summary }) => summary));

function rowOf(card: Card, table: CompiledCards): Float64Array {
  const { cost, attack, defense, activationCost, keywords, pluginKeywords } = card;
  const abilities =
    pluginKeywords === 0 ? card.abilities : table.withKeywordAbilities(card.abilities, pluginKeywords);
  const type = { [CARD_TYPES[card.type]]: 1 };
  const inHand: Values = { ...sumAbilities(abilities), ...type, cost, attack, defense, activationCost };
  inHand.heavyArmor = armorIn(keywords);
  inHand.pluginKeywords = countOtherKeywords(keywords, pluginKeywords);
  for (const keyword of table.nameKeywords(basicKeywordsIn(keywords), 0)) inHand[keyword] = 1;
  // Stats and keywords change in play, so the battlefield part leaves them out, with the deployment abilities.
  const lasting = abilities.filter(({ summary }) => !summary.onPlay);
  const onBoard = packSlot(BOARD_SLOT, { ...sumAbilities(lasting), ...type });

  const row = new Float64Array(ROW_SIZE);
  row.set(packSlot(HAND_SLOT, inHand));
  row.set(onBoard.subarray(longAt(ARMOR_AT)), ROW_TYPE);
  return row;
}

export class CardFeatures {
  /** Every card's row in one array, which is quicker to read than an array for each. */
  longs: Float64Array = new Float64Array(0);
  /** By ability: one that waits for a choice shows as a card that does nothing else. */
  readonly choices: (Float64Array | null)[] = [];
  private count = 0;

  constructor(private readonly table: CompiledCards) {}

  /** Call it before reading, since a `BattleEngine` adds cards to its table. */
  update(): void {
    if (this.count !== this.table.cards.length) this.addNewCards();
  }

  private addNewCards(): void {
    const { cards, abilities } = this.table;
    const longs = new Float64Array(cards.length * ROW_SIZE);
    longs.set(this.longs);
    for (const card of cards.slice(this.count)) longs.set(rowOf(card, this.table), card.index * ROW_SIZE);
    for (const ability of abilities.slice(this.choices.length)) {
      this.choices.push(ability.asksChoice ? packSlot(HAND_SLOT, sumAbilities([ability])) : null);
    }
    this.longs = longs;
    this.count = cards.length;
  }
}

const featuresByTable: WeakMap<CompiledCards, CardFeatures> = new WeakMap();

export function featuresOf(table: CompiledCards): CardFeatures {
  const features = featuresByTable.get(table) ?? new CardFeatures(table);
  featuresByTable.set(table, features);
  return features;
}
