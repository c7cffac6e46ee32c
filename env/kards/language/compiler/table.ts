import { includes, lowest, only, withoutLowest } from '../../../core/bits.js';
import type { Localized } from '../../../core/text/language.js';
import { watchesOthers, ownMomentsOf } from '../../rules/triggers.js';
import { HandBit, Stat, type UnitRef } from '../../state/cells.js';
import { makeHandCell } from '../../state/hand.js';
import type { KardsState } from '../../state/state.js';
import { requireAmount } from '../vocabulary/battle-actions.js';
import { BattleReader } from '../vocabulary/battle-reader.js';
import type { KeywordSpec } from '../vocabulary/plugin.js';
import { lookUp, type Vocabulary } from '../vocabulary/vocabulary.js';
import {
  type Ability,
  type Card,
  CARD_TYPES,
  CardType,
  type CompiledCards,
  PickMode,
} from '../../state/card.js';
import { type Bearer, compileAbility } from './ability.js';
import { type AbilityDefinition, type CardDefinition, isUnitDefinition } from '../../cards/definition.js';
import { combineKeywords, type Keywords, type KeywordSet } from '../../state/keywords.js';
import type { BearerType } from './context.js';

/** Card 0 stands for an HQ, and for no card. */
const HQ: Card = {
  index: 0,
  definition: { id: 'hq', name: 'HQ', nation: 'germany', type: 'order', cost: 0 },
  type: CardType.Hq,
  cost: 0,
  activationCost: 0,
  attack: 0,
  defense: 0,
  keywords: 0,
  pluginKeywords: 0,
  abilities: [],
  ownMoments: 0,
  isWatcher: false,
  handCell: 0,
};

const reader = new BattleReader();

/** Checked card definitions, compiled for the rules. */
export class CardTable implements CompiledCards {
  readonly cards: Card[] = [HQ];
  readonly abilities: Ability[] = [];
  private readonly cardsById: Map<string, Card> = new Map();
  private readonly keywordSpecs: readonly KeywordSpec[];
  private readonly keywordAbilities: readonly (readonly Ability[])[];
  private readonly mergedAbilities: Map<readonly Ability[], Map<number, readonly Ability[]>> = new Map();

  constructor(
    readonly vocabulary: Vocabulary,
    definitions: readonly CardDefinition[],
  ) {
    this.keywordSpecs = [...vocabulary.keywords.values()];
    this.keywordAbilities = [...vocabulary.keywords].map(([name, spec]) =>
      this.keepAbilities(this.compileAbilities(name, 'unit', spec.abilities)),
    );
    for (const definition of definitions) this.add(this.compile(definition));
  }

  /** The cards that can be named: one for each id. */
  get definitions(): CardDefinition[] {
    return Array.from(this.cardsById.values(), (card) => card.definition);
  }

  get hasPlugins(): boolean {
    return this.vocabulary.plugins.length > 0;
  }

  keyword(name: string): Keywords {
    return this.vocabulary.keyword(name);
  }

  nameKeywords(keywords: KeywordSet, pluginKeywords: number): string[] {
    return this.vocabulary.nameKeywords(keywords, pluginKeywords);
  }

  card(id: string): Card {
    return lookUp('card', this.cardsById, id);
  }

  find(id: string): Card | undefined {
    return this.cardsById.get(id);
  }

  /** An ability's text as a replay has it. A game's own table has none, and its texts are generated. */
  recordedText(_ability: AbilityDefinition, _type: BearerType): Localized | undefined {
    return undefined;
  }

  /** The same cards in a table that can be added to, with nothing compiled again. */
  fork(): CardTable {
    return Object.assign(new CardTable(this.vocabulary, []), this, {
      cards: [...this.cards],
      abilities: [...this.abilities],
      cardsById: new Map(this.cardsById),
      mergedAbilities: new Map(),
    });
  }

  /** The card that would come next in this table. Nothing changes until it is added. */
  compile(definition: CardDefinition): Card {
    const unit = isUnitDefinition(definition) ? definition : undefined;
    const named = (unit?.keywords ?? []).map((name) => this.keyword(name));
    const bearer = isUnitDefinition(definition) ? 'unit' : definition.type;
    const abilities = this.compileAbilities(definition.id, bearer, definition.abilities);
    const isTargeted = abilities.some(({ pick }) => pick === PickMode.Choice);
    return {
      index: this.cards.length,
      definition,
      type: CARD_TYPES.indexOf(definition.type),
      cost: definition.cost,
      activationCost: unit?.activationCost ?? 0,
      attack: unit?.attack ?? 0,
      defense: unit?.defense ?? 0,
      keywords: named.reduce((all, { keywords }) => combineKeywords(all, keywords), 0),
      pluginKeywords: named.reduce((all, { pluginKeywords }) => all | pluginKeywords, 0),
      abilities,
      ownMoments: ownMomentsOf(abilities),
      isWatcher: abilities.some(watchesOthers),
      handCell: makeHandCell(
        this.cards.length,
        definition.cost,
        unit ? only(HandBit.Unit) : isTargeted ? only(HandBit.Targeted) : 0,
      ),
    };
  }

  /** Games share their table, so only a `BattleEngine`, which has a fork, adds to one in play. */
  add(card: Card): Card {
    this.keepAbilities(card.abilities);
    this.cards.push(card);
    this.cardsById.set(card.definition.id, card);
    return card;
  }

  /** Each combination is cached, so that a step allocates nothing. */
  withKeywordAbilities(own: readonly Ability[], pluginKeywords: number): readonly Ability[] {
    let mixes = this.mergedAbilities.get(own);
    if (mixes === undefined) this.mergedAbilities.set(own, (mixes = new Map()));
    let mix = mixes.get(pluginKeywords);
    if (mix === undefined) mixes.set(pluginKeywords, (mix = this.merge(own, pluginKeywords)));
    return mix;
  }

  adjustCombatDamage(state: KardsState, dealer: UnitRef, receiver: UnitRef, damage: number): number {
    const dealt = this.runDamageHooks('dealsDamage', state, dealer, receiver, damage);
    return this.runDamageHooks('takesDamage', state, receiver, dealer, dealt);
  }

  private runDamageHooks(
    hook: 'dealsDamage' | 'takesDamage',
    state: KardsState,
    unit: UnitRef,
    opponent: UnitRef,
    damage: number,
  ): number {
    let amount = damage;
    for (let rest = state.stat(unit, Stat.PluginKeywords); rest !== 0; rest = withoutLowest(rest)) {
      const spec = this.keywordSpecs[lowest(rest)];
      const adjusted =
        spec[hook]?.(reader.bind(state, state.ownerOf(unit), unit, opponent), amount) ?? amount;
      amount = requireAmount(Math.max(0, adjusted));
    }
    return amount;
  }

  private merge(own: readonly Ability[], pluginKeywords: number): readonly Ability[] {
    return own.concat(...this.keywordAbilities.filter((_, keyword) => includes(pluginKeywords, keyword)));
  }

  private compileAbilities(
    origin: string,
    bearer: Bearer,
    definitions: readonly AbilityDefinition[] = [],
  ): Ability[] {
    return definitions.map((definition, place) => {
      const index = this.abilities.length + place;
      return compileAbility(definition, { index, origin, bearer }, this.vocabulary);
    });
  }

  private keepAbilities(abilities: readonly Ability[]): readonly Ability[] {
    this.abilities.push(...abilities);
    return abilities;
  }
}
