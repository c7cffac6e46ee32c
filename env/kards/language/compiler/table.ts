import { includes, lowest, withoutLowest } from '../../../core/bits.js';
import type { Localized } from '../../../core/text/language.js';
import { looksOn, ownMomentsOf } from '../../rules/triggers.js';
import { CardFeatures, choiceFeatures, featureRow } from '../../encoding/features.js';
import { Stat, type UnitRef } from '../../state/cells.js';
import { Held, makeHeld } from '../../state/hand.js';
import type { KardsState } from '../../state/state.js';
import { requireAmount } from '../vocabulary/battle-actions.js';
import { BattleReader } from '../vocabulary/battle-reader.js';
import type { KeywordSpec } from '../vocabulary/plugin.js';
import { lookUp, type Vocabulary } from '../vocabulary/vocabulary.js';
import { type Ability, type Card, CardType, Pick } from '../../state/card.js';
import { type Bearer, compileAbility } from './ability.js';
import {
  type AbilityDefinition,
  type CardDefinition,
  isUnitDefinition,
  UNIT_TYPES,
} from '../../cards/definition.js';
import { combineKeywords, pluginKeywordsIn } from '../../state/keywords.js';
import type { BearerType } from './context.js';

const CARD_TYPES = [...UNIT_TYPES, 'hq', 'order', 'countermeasure'];
const NO_FEATURES = new Float64Array(0);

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
  abilities: [],
  ownMoments: 0,
  isOnlooker: false,
  held: 0,
  features: NO_FEATURES,
};

const reader = new BattleReader();

/** Checked card definitions, compiled for the rules. */
export class CardTable {
  readonly cards: Card[] = [HQ];
  readonly abilities: Ability[] = [];
  readonly features: CardFeatures = new CardFeatures();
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
      features: Object.assign(new CardFeatures(), { longs: this.features.longs.slice() }),
      cardsById: new Map(this.cardsById),
      mergedAbilities: new Map(),
    });
  }

  /** The card that would come next in this table. Nothing changes until it is added. */
  compile(definition: CardDefinition): Card {
    const { vocabulary } = this;
    const unit = isUnitDefinition(definition) ? definition : undefined;
    const keywordSets = (unit?.keywords ?? []).map((name) => vocabulary.keywordSet(name));
    const keywords = keywordSets.reduce(combineKeywords, 0);
    const bearer = isUnitDefinition(definition) ? 'unit' : definition.type;
    const abilities = this.compileAbilities(definition.id, bearer, definition.abilities);
    const shown = this.merge(abilities, pluginKeywordsIn(keywords)).map((ability) => ability.definition);
    const isAimed = abilities.some(({ pick }) => pick === Pick.Choice);
    return {
      index: this.cards.length,
      definition,
      type: CARD_TYPES.indexOf(definition.type),
      cost: definition.cost,
      activationCost: unit?.activationCost ?? 0,
      attack: unit?.attack ?? 0,
      defense: unit?.defense ?? 0,
      keywords,
      abilities,
      ownMoments: ownMomentsOf(abilities),
      isOnlooker: abilities.some(looksOn),
      held: makeHeld(this.cards.length, definition.cost, unit ? Held.Unit : isAimed ? Held.Aimed : 0),
      features: featureRow(definition, keywords, shown, vocabulary),
    };
  }

  /** Games share their table, so only a `BattleEngine`, which has a fork, adds to one in play. */
  add(card: Card): Card {
    this.keepAbilities(card.abilities);
    this.features.add(card.index, card.features);
    this.cards.push(card);
    this.cardsById.set(card.definition.id, card);
    return card;
  }

  /** A unit's own abilities, then its plug-in keywords'. Each mix is listed once and kept. */
  withKeywordAbilities(own: readonly Ability[], pluginKeywords: number): readonly Ability[] {
    let mixes = this.mergedAbilities.get(own);
    if (mixes === undefined) this.mergedAbilities.set(own, (mixes = new Map()));
    let mix = mixes.get(pluginKeywords);
    if (mix === undefined) mixes.set(pluginKeywords, (mix = this.merge(own, pluginKeywords)));
    return mix;
  }

  /** Combat damage once plug-in keywords have had their say: the dealer's, then the receiver's. */
  adjustCombatDamage(state: KardsState, dealer: UnitRef, receiver: UnitRef, damage: number): number {
    const dealt = this.askKeywords('dealsDamage', state, dealer, receiver, damage);
    return this.askKeywords('takesDamage', state, receiver, dealer, dealt);
  }

  private askKeywords(
    hook: 'dealsDamage' | 'takesDamage',
    state: KardsState,
    unit: UnitRef,
    foe: UnitRef,
    damage: number,
  ): number {
    let amount = damage;
    for (
      let rest = pluginKeywordsIn(state.stat(unit, Stat.Keywords));
      rest !== 0;
      rest = withoutLowest(rest)
    ) {
      const spec = this.keywordSpecs[lowest(rest)];
      const adjusted = spec[hook]?.(reader.bind(state, state.ownerOf(unit), unit, foe), amount) ?? amount;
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
      const features =
        definition.target?.pick === 'choice' ? choiceFeatures(definition, this.vocabulary) : NO_FEATURES;
      const index = this.abilities.length + place;
      return compileAbility(definition, { index, origin, bearer, features }, this.vocabulary);
    });
  }

  private keepAbilities(abilities: readonly Ability[]): readonly Ability[] {
    this.abilities.push(...abilities);
    return abilities;
  }
}
