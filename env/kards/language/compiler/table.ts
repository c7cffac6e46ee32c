import { includes, lowest, only, withoutLowest } from '../../../core/bits.js';
import { UsageError } from '../../../core/checks.js';
import type { Localized } from '../../../core/text/language.js';
import {
  type AbilityDefinition,
  ALL_NATIONS,
  type CardDefinition,
  isUnitDefinition,
  pincerAbility,
  type UnitDefinition,
} from '../../cards/definition.js';
import { MAX_ABILITIES } from '../../cards/limits.js';
import { type Ability, type Card, CARD_TYPES, CardType, type CompiledCards } from '../../state/card.js';
import { HandBit, Stat, type UnitRef } from '../../state/cells.js';
import { makeHandCell } from '../../state/hand.js';
import { combineKeywords, type Keywords, type KeywordSet } from '../../state/keywords.js';
import { MAX_ABILITY_INDEX } from '../../state/queue.js';
import type { KardsState } from '../../state/state.js';
import { ownMomentOf, watchesOthers } from '../../rules/abilities.js';
import { requireAmount } from '../vocabulary/battle-actions.js';
import { BattleReader } from '../vocabulary/battle-reader.js';
import type { KeywordSpec } from '../vocabulary/plugin.js';
import { lookUp, type Vocabulary } from '../vocabulary/vocabulary.js';
import { compileAbility, type Origin } from './ability.js';
import { isBasicAbility, isBasicCard } from './basic.js';
import type { BearerType } from './context.js';

/** Card 0 stands for an HQ, for a face-down unit, and for no card. */
const HQ: Card = {
  index: 0,
  definition: { id: 'hq', name: 'HQ', nation: 'germany', type: 'order', cost: 0 },
  type: CardType.Hq,
  types: 0,
  nation: -1,
  features: 0,
  cost: 0,
  activationCost: 0,
  attack: 0,
  defense: 0,
  keywords: 0,
  pluginKeywords: 0,
  abilities: [],
  handAbilities: [],
  ownMoments: 0,
  isWatcher: false,
  handMoments: 0,
  handCell: 0,
};

const reader = new BattleReader();

/** What adding a compiled card adds to its table. */
interface Additions {
  readonly abilities: readonly Ability[];
  readonly keptMoments: number;
  readonly isBasic: boolean;
}

const additions: WeakMap<Card, Additions> = new WeakMap();

function featuresIn({ abilities = [], intel, exile, ...card }: CardDefinition): number {
  const { pincer, promotesTo } = card as UnitDefinition;
  const hasOwn = (name: string): boolean =>
    abilities.some(({ trigger, of }) => trigger === name && of === undefined);
  const features = [hasOwn('deployed'), hasOwn('destroyed'), intel, pincer, exile, promotesTo];
  return features.reduce((bits: number, feature, bit) => bits | (+!!feature << bit), 0);
}

/** Checked card definitions, compiled for the rules. */
export class CardTable implements CompiledCards {
  readonly cards: Card[] = [HQ];
  readonly abilities: Ability[] = [];
  readonly library: number[] = [];
  needsExtension: boolean = false;
  handMoments: number = 0;
  keptMoments: number = 0;
  private isFork: boolean = false;
  private readonly cardsById: Map<string, Card> = new Map();
  private readonly keywordSpecs: readonly KeywordSpec[];
  private readonly keywordAbilities: readonly (readonly Ability[])[];
  private readonly mergedAbilities: Map<readonly Ability[], Map<number, readonly Ability[]>> = new Map();

  constructor(
    readonly vocabulary: Vocabulary,
    definitions: readonly CardDefinition[],
  ) {
    this.keywordSpecs = [...vocabulary.keywords.values()];
    this.keywordAbilities = [...vocabulary.keywords].map(([name, { abilities = [] }]) => {
      const [own, added] = this.compileAbilities(name, 'unit', abilities);
      this.keep({
        ...added,
        isBasic: abilities.every((ability) => isBasicAbility(ability, 'unit', vocabulary)),
      });
      return own;
    });
    for (const definition of definitions) this.add(this.compile(definition));
  }

  /** The cards that can be named: one for each id. */
  get definitions(): CardDefinition[] {
    return Array.from(this.cardsById.values(), (card) => card.definition);
  }

  get hasPlugins(): boolean {
    return this.vocabulary.plugins.length > 0;
  }

  /** A fork may be given any card in the middle of a game. */
  get isExtended(): boolean {
    return this.needsExtension || this.isFork;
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
  recordedText(_ability: AbilityDefinition, _type: BearerType | 'hq'): Localized | undefined {
    return undefined;
  }

  /** The same cards in a table that can be added to, with nothing compiled again. */
  fork(): CardTable {
    return Object.assign(new CardTable(this.vocabulary, []), this, {
      cards: [...this.cards],
      abilities: [...this.abilities],
      library: [...this.library],
      isFork: true,
      cardsById: new Map(this.cardsById),
      mergedAbilities: new Map(),
    });
  }

  /** The card that would come next in this table. Nothing changes until it is added. */
  compile(definition: CardDefinition): Card {
    const unit = isUnitDefinition(definition) ? definition : undefined;
    const named = (definition.keywords ?? []).map((name) => this.keyword(name));
    const written = [...(unit?.pincer ? [pincerAbility(unit.pincer)] : []), ...(definition.abilities ?? [])];
    const [all, added] = this.compileAbilities(definition.id, definition.type, written);
    const abilities = all.filter((ability) => ability.definition.zone === undefined);
    const handAbilities = all.filter((ability) => !abilities.includes(ability));
    const isTargeted = abilities.some(({ isPlayable }) => isPlayable !== null);
    const type = CARD_TYPES.indexOf(definition.type);
    const card: Card = {
      index: this.cards.length,
      definition,
      type,
      types: only(type) | only(CARD_TYPES.indexOf(unit?.alsoType ?? definition.type)),
      nation: ALL_NATIONS.indexOf(definition.nation),
      features: featuresIn(definition),
      cost: definition.cost,
      activationCost: unit?.activationCost ?? 0,
      attack: unit?.attack ?? 0,
      defense: unit?.defense ?? 0,
      keywords: named.reduce((set, { keywords }) => combineKeywords(set, keywords), 0),
      pluginKeywords: named.reduce((set, { pluginKeywords }) => set | pluginKeywords, 0),
      abilities,
      handAbilities,
      ownMoments: abilities.reduce((moments, ability) => moments | ownMomentOf(ability), 0),
      isWatcher: abilities.some(watchesOthers),
      handMoments: handAbilities.reduce((moments, { moment }) => moments | only(moment), 0),
      handCell: makeHandCell(
        this.cards.length,
        definition.cost,
        unit ? only(HandBit.Unit) : isTargeted ? only(HandBit.Targeted) : 0,
      ),
    };
    additions.set(card, { ...added, isBasic: isBasicCard(definition, this.vocabulary) });
    return card;
  }

  /** Games share their table, so only a `BattleEngine`, which has a fork, adds to one in play. */
  add(card: Card): Card {
    const replaced = this.cardsById.get(card.definition.id);
    if (replaced !== undefined && !replaced.definition.token)
      this.library.splice(this.library.indexOf(replaced.index), 1);
    if (!card.definition.token) this.library.push(card.index);
    this.handMoments |= card.handMoments;
    this.keep(additions.get(card)!);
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
    type: BearerType,
    definitions: readonly AbilityDefinition[],
  ): [Ability[], Omit<Additions, 'isBasic'>] {
    let keptMoments = 0;
    const from: Origin = {
      origin,
      vocabulary: this.vocabulary,
      firstIndex: this.abilities.length,
      compiled: [],
      keepHistory: (moment) => void (keptMoments |= only(moment)),
    };
    // A keyword's abilities count their uses apart from the card's.
    const first = type === 'unit' ? 2 * MAX_ABILITIES : 0;
    const own = definitions.map((definition, place) => compileAbility(definition, type, first + place, from));
    if (from.firstIndex + from.compiled.length > MAX_ABILITY_INDEX)
      throw new UsageError('These cards have too many abilities in all. Load fewer.');
    return [own, { abilities: from.compiled, keptMoments }];
  }

  private keep({ abilities, keptMoments, isBasic }: Additions): void {
    this.abilities.push(...abilities);
    this.keptMoments |= keptMoments;
    this.needsExtension ||= !isBasic;
  }
}
