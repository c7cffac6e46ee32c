import { type CardDefinition, isUnitDefinition, type Nation } from '../../../env/kards/cards/definition.js';
import { asHeld, type Renderer, statesOf } from '../../../env/kards/display/renderer.js';
import type { Actor } from '../../../env/kards/state/events.js';
import { cardText } from '../../../env/kards/language/text/card-text.js';
import {
  keywordName,
  keywordReminder,
  mechanicReminders,
  TYPE_NAMES,
} from '../../../env/kards/language/text/terms.js';
import type { CardCounts, HandCard, Hq, KardsView, Unit } from '../../../env/kards/encoding/view.js';
import { notesOn } from '../../text/kards/notes.js';
import type { CardFace, CardList, Picture, BoardCard, Trait } from '../protocol/scenes.js';
import { PRESENTER_WORDS } from './words.js';

export const keyOf = ({ id, owner }: Actor): string => (id === 'hq' ? `hq-${owner}` : `unit-${id}`);

function pictureOf({ type, abilities }: CardDefinition): Picture {
  const effect = type === 'order' ? (abilities?.[0]?.effects[0]?.effect ?? '') : '';
  if (effect === 'damage' || effect === 'destroy') return 'barrage';
  return effect === 'draw' || effect.startsWith('gain') ? 'supplies' : type;
}

/** The states that mean the same on every unit. `notesOn` gives the others. */
const PLAIN_STATES = ['ability', 'guarded', 'pinned', 'suppressed'] as const;

/** Cards and units as the page draws them. */
export class CardPresenter {
  private readonly cards: Map<string, CardFace> = new Map();

  constructor(private readonly renderer: Renderer) {}

  card(id: string): CardFace {
    const face = this.cards.get(id) ?? this.print(this.renderer.table.card(id).definition);
    this.cards.set(id, face);
    return face;
  }

  /** A card in hand, with its nation, cost, stats and keywords as they now are. */
  held(held: HandCard): CardFace {
    const face = this.card(held.card.id);
    const { nation = face.nation } = held;
    if (held.cost === undefined && held.changed === undefined) return { ...face, nation };
    return { ...this.print(asHeld(held)), nation, printed: { cost: held.card.cost, stats: face.stats } };
  }

  piece(thing: Unit | Hq, place: number, view: KardsView): BoardCard {
    const { renderer } = this;
    const { words } = renderer;
    const { defense } = thing;
    const { keywords = [], faceDown } = thing as Partial<Unit>;
    const states =
      thing.id === 'hq'
        ? thing.guarded
          ? (['guarded'] as const)
          : []
        : statesOf({ ...thing, given: undefined });
    const details = notesOn(thing, view, renderer);
    const said = PRESENTER_WORDS[renderer.language];
    const isDamaged = thing.id !== 'hq' && defense < thing.maxDefense;
    const traits = [
      // While a unit is face down, that note says what Covert would.
      ...keywords.filter((id) => !(faceDown && id === 'covert')).map((id) => this.keyword(id)),
      ...PLAIN_STATES.filter((id) => (states as readonly string[]).includes(id)).map((id) => ({
        id,
        name: words.states[id],
        reminder: id === 'ability' ? undefined : said.states[id],
      })),
      ...details,
      ...(isDamaged
        ? [{ id: 'damaged', name: said.damaged, reminder: said.defenseLeft(defense, thing.maxDefense) }]
        : []),
    ];
    const isOwn = thing.owner === view.player;
    const name = renderer.actor(thing, view);
    const common = { key: keyOf(thing), place, isOwn, name, defense, traits };
    const notes = traits.map((trait) => trait.name);
    if (thing.id === 'hq')
      return { ...common, label: [name, defense, ...notes].join(words.comma), unit: null };

    const { id, attack, activationCost } = thing;
    const isKnown = thing.card !== '';
    const card = isKnown ? this.inPlay(thing) : this.faceDown((isOwn ? view.own : view.enemy).nation);
    const stats = isKnown ? words.unitStats(card.typeName, attack, defense, activationCost) : '';
    const label = name + (isOwn ? words.you : words.enemy) + words.colon + stats + notes.join(words.comma);
    return { ...common, label, unit: { id, card } };
  }

  /** Cheapest first. */
  list(counts: CardCounts): CardList {
    return Object.entries(counts)
      .sort()
      .map(([id, copies]) => this.entry(id, copies))
      .sort((a, b) => a.cost - b.cost);
  }

  entry(id: string, copies: number = 1): CardList[number] {
    return { name: this.renderer.name(id), cost: this.renderer.table.card(id).definition.cost, copies };
  }

  private inPlay({
    card,
    nation,
    attack,
    defense,
    maxDefense,
    activationCost,
    keywords,
    suppressed,
  }: Unit): CardFace {
    const face = this.card(card);
    const printed = face.stats!;
    return {
      ...face,
      ...(suppressed && { text: '', mechanics: [] }),
      nation: nation ?? face.nation,
      stats: { attack, defense, activationCost },
      printed: {
        cost: face.cost!,
        stats: defense < maxDefense ? { ...printed, defense: maxDefense } : printed,
      },
      keywords: keywords.map((keyword) => this.keyword(keyword)),
    };
  }

  /** All face-down units of one deck look the same. */
  private faceDown(nation: Nation): CardFace {
    const name = this.renderer.words.faceDownUnit;
    const blank = { id: '', rarity: 'standard', type: 'infantry', typeName: '', text: '' } as const;
    return { ...blank, name, nation, picture: 'unknown', cost: null, stats: null, keywords: [], label: name };
  }

  private keyword(id: string): Trait {
    const { language, table } = this.renderer;
    return { id, name: keywordName(id, language, table), reminder: keywordReminder(id, language, table) };
  }

  private print(card: CardDefinition): CardFace {
    const { renderer } = this;
    const { language, table, words } = renderer;
    const { id, nation, rarity = 'standard', type, cost, keywords = [] } = card;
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
      keywords: keywords.map((keyword) => this.keyword(keyword)),
      mechanics: mechanicReminders(card, language),
      text: cardText({ ...card, keywords: [] }, language, table),
      label: `${name} (${cost}K)${words.colon}${renderer.summary(card)}`,
    };
  }
}
