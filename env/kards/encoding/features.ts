import type { ObservationField } from '../../core/layout.js';
import { readEffect, triggerOf } from '../language/compiler/ability.js';
import {
  type AbilityDefinition,
  type CardDefinition,
  isUnitDefinition,
  type TargetDefinition,
} from '../cards/definition.js';
import { armorIn, countPluginKeywords, type KeywordSet, plainKeywordsIn } from '../state/keywords.js';
import type { Vocabulary } from '../language/vocabulary/vocabulary.js';
import { BOARD_SLOT, HAND_SLOT, InSlot, Offset } from './layout.js';

/** The parts of an observation that a card's text decides, worked out once as the card is loaded. */

type Values = Record<string, number>;

const HARMFUL_TRAITS = ['damage', 'destroy', 'disable'];

function packSlot(fields: readonly ObservationField[], values: Values): Float64Array {
  const bytes = new Uint8Array(Offset.SlotSize);
  fields.forEach(({ name, high }, at) => (bytes[at] = Math.max(0, Math.min(high, values[name] ?? 0))));
  // No byte is above 99, so eight of them never spell a NaN, which a copy might alter.
  return new Float64Array(bytes.buffer);
}

function timingOf(ability: AbilityDefinition, vocabulary: Vocabulary): string {
  const { moment, of } = triggerOf(ability, vocabulary);
  if (moment === 'always') return 'aura';
  if (moment === 'turnStart' || moment === 'turnEnd') return 'eachTurn';
  if (of === 'self' && (moment === 'deploy' || moment === 'order')) return 'onPlay';
  return of === 'self' && moment === 'destroy' ? 'onDestroyed' : 'onEvent';
}

function reachOf(target: TargetDefinition | undefined): number {
  if (target === undefined) return 0;
  if (target.pick === 'random') return target.count ?? 1;
  if (target.pick === 'choice' || target.self || target.subject || target.kind === 'hq') return 1;
  return target.adjacent ? 2 : 3;
}

export function sumUpAbilities(abilities: readonly AbilityDefinition[], vocabulary: Vocabulary): Values {
  const values: Values = {};
  const add = (name: string, amount: number): number => (values[name] = (values[name] ?? 0) + amount);
  for (const ability of abilities) {
    const { target } = ability;
    add(timingOf(ability, vocabulary), 1);
    values.reach = Math.max(values.reach ?? 0, reachOf(target));
    for (const effect of ability.effects) {
      const [spec, args] = readEffect(effect, vocabulary);
      const targetSide = target?.self || target?.adjacent ? 'friendly' : target?.side;
      const side =
        spec.on === 'player' ? (effect.player ?? 'friendly') : spec.on === 'action' ? 'enemy' : targetSide;
      for (const [trait, amount] of Object.entries(spec.traits?.(args) ?? {})) {
        if (side === (HARMFUL_TRAITS.includes(trait) ? 'friendly' : 'enemy')) add('drawback', amount);
        else if (trait !== 'damage') add(trait, amount);
        else {
          const kind = spec.on === 'player' ? 'hq' : spec.on === 'unit' ? 'unit' : (target?.kind ?? 'unit');
          if (kind !== 'hq') add('unitDamage', amount);
          if (kind !== 'unit') add('hqDamage', amount);
        }
      }
    }
  }
  return values;
}

function handFeatures(
  card: CardDefinition,
  keywords: KeywordSet,
  abilities: readonly AbilityDefinition[],
  vocabulary: Vocabulary,
): Float64Array {
  const values = sumUpAbilities(abilities, vocabulary);
  values[card.type] = 1;
  values.cost = card.cost;
  if (isUnitDefinition(card)) {
    values.attack = card.attack;
    values.defense = card.defense;
    values.activationCost = card.activationCost;
    values.heavyArmor = armorIn(keywords);
    values.pluginKeywords = countPluginKeywords(keywords);
    for (const keyword of vocabulary.nameKeywords(plainKeywordsIn(keywords))) values[keyword] = 1;
  }
  return packSlot(HAND_SLOT, values);
}

/** Stats and keywords change in play, so they are left out, as are abilities spent on deployment. */
function boardFeatures(
  card: CardDefinition,
  abilities: readonly AbilityDefinition[],
  vocabulary: Vocabulary,
): Float64Array {
  const lasting = abilities.filter((ability) => timingOf(ability, vocabulary) !== 'onPlay');
  return packSlot(BOARD_SLOT, { ...sumUpAbilities(lasting, vocabulary), [card.type]: 1 });
}

/** An ability that waits for a choice shows as a card that does nothing else. */
export function choiceFeatures(ability: AbilityDefinition, vocabulary: Vocabulary): Float64Array {
  return packSlot(HAND_SLOT, sumUpAbilities([ability], vocabulary));
}

/** A card's row: the five longs of its hand slot, then the last three of its battlefield slot. */
export const enum Row {
  Hand = 0,
  BoardType = 5,
  BoardAbilities = 6,
  Size = 8,
}

function setBoardPart(row: Float64Array, slot: Float64Array): void {
  row.set(slot.subarray(InSlot.Armor / slot.BYTES_PER_ELEMENT), Row.BoardType);
}

export function featureRow(
  card: CardDefinition,
  keywords: KeywordSet,
  abilities: readonly AbilityDefinition[],
  vocabulary: Vocabulary,
): Float64Array {
  const row = new Float64Array(Row.Size);
  row.set(handFeatures(card, keywords, abilities, vocabulary), Row.Hand);
  if (isUnitDefinition(card)) setBoardPart(row, boardFeatures(card, abilities, vocabulary));
  return row;
}

/** Every card's row in one array, which is quicker to read from than an array for each. */
export class CardFeatures {
  longs: Float64Array = new Float64Array(Row.Size);

  constructor() {
    setBoardPart(this.longs, packSlot(BOARD_SLOT, { hq: 1 }));
  }

  add(index: number, row: Float64Array): void {
    if (this.longs.length <= index * Row.Size) {
      const larger = new Float64Array(2 * index * Row.Size);
      larger.set(this.longs);
      this.longs = larger;
    }
    this.longs.set(row, index * Row.Size);
  }
}
