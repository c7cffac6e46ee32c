import { type CardDefinition, isUnitDefinition } from '../../../env/kards/cards/definition.js';
import { type Renderer, statesOf } from '../../../env/kards/display/renderer.js';
import type { Actor } from '../../../env/kards/state/events.js';
import { cardText } from '../../../env/kards/language/text/card-text.js';
import { keywordName, keywordReminder, TYPE_NAMES } from '../../../env/kards/language/text/terms.js';
import type { CardCounts, Hq, KardsView, Unit } from '../../../env/kards/encoding/view.js';
import type { CardFace, CardList, Picture, BoardCard, Trait } from '../protocol/scenes.js';

export const keyOf = ({ id, owner }: Actor): string => (id === 'hq' ? `hq-${owner}` : `unit-${id}`);

function pictureOf({ type, abilities }: CardDefinition): Picture {
  const effect = type === 'order' ? (abilities?.[0]?.effects[0]?.effect ?? '') : '';
  if (effect === 'damage' || effect === 'destroy') return 'barrage';
  return effect === 'draw' || effect.startsWith('gain') ? 'supplies' : type;
}

/** Cards and units as the page draws them. */
export class CardPresenter {
  private readonly cards: Map<string, CardFace> = new Map();

  constructor(private readonly renderer: Renderer) {}

  card(id: string): CardFace {
    const face = this.cards.get(id) ?? this.print(this.renderer.table.card(id).definition);
    this.cards.set(id, face);
    return face;
  }

  piece(thing: Unit | Hq, place: number, view: KardsView): BoardCard {
    const { renderer } = this;
    const { words } = renderer;
    const { defense } = thing;
    const states = thing.id === 'hq' ? (thing.guarded ? (['guarded'] as const) : []) : statesOf(thing);
    const traits = [
      ...(thing.id === 'hq' ? [] : thing.keywords.map((keyword) => this.keyword(keyword))),
      ...states.map((id) => ({ id, name: words.states[id] })),
    ];
    const isOwn = thing.owner === view.player;
    const name = renderer.actor(thing, view);
    const common = { key: keyOf(thing), place, isOwn, defense, traits };
    const notes = traits.map((trait) => trait.name);
    if (thing.id === 'hq')
      return { ...common, label: [name, defense, ...notes].join(words.comma), unit: null };

    const { id, attack, maxDefense, activationCost } = thing;
    const card = this.card(thing.card);
    const stats = words.unitStats(card.typeName, attack, defense, activationCost);
    const label = name + (isOwn ? words.you : words.enemy) + words.colon + stats + notes.join(words.comma);
    return { ...common, label, unit: { id, card, attack, maxDefense, activationCost } };
  }

  /** Cheapest first. */
  list(counts: CardCounts): CardList {
    return Object.entries(counts)
      .sort()
      .map(([id, copies]) => ({ name: this.card(id).name, cost: this.card(id).cost, copies }))
      .sort((a, b) => a.cost - b.cost);
  }

  private keyword(id: string): Trait {
    const { language, table } = this.renderer;
    return { id, name: keywordName(id, language, table), reminder: keywordReminder(id, language, table) };
  }

  private print(card: CardDefinition): CardFace {
    const { renderer } = this;
    const { language, table, words } = renderer;
    const { id, nation, rarity = 'standard', type, cost, abilities } = card;
    const name = renderer.name(id);
    const unit = isUnitDefinition(card) ? card : null;
    return {
      id,
      name,
      nation,
      rarity,
      type,
      typeName: TYPE_NAMES[type][language],
      picture: pictureOf(card),
      cost,
      stats: unit && { attack: unit.attack, defense: unit.defense, activationCost: unit.activationCost },
      keywords: (unit?.keywords ?? []).map((keyword) => this.keyword(keyword)),
      text: cardText({ type, abilities }, language, table),
      label: `${name} (${cost}K)${words.colon}${renderer.summary(card)}`,
    };
  }
}
