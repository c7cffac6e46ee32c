import {
  BOARD_WIDTH,
  clip,
  fill,
  hang,
  PAGE_WIDTH,
  rule,
  sideBySide,
  widthOf,
  wrap,
} from '../../core/text/columns.js';
import type { Language } from '../../core/text/language.js';
import { type Paint, paintLines, type Tone, UNPAINTED } from '../../core/text/paint.js';
import {
  type AbilityDefinition,
  type BlockDefinition,
  type CardDefinition,
  isUnitDefinition,
} from '../cards/definition.js';
import type { CardTable } from '../language/compiler/table.js';
import type { Actor } from '../state/events.js';
import { abilityText, cardText, optionText, textsOf } from '../language/text/card-text.js';
import { withoutTrigger } from '../language/text/parts.js';
import { cardName, keywordName, NATION_NAMES, TYPE_NAMES } from '../language/text/terms.js';
import type {
  GivenAbility,
  HandCard,
  Hq,
  KardsView,
  PendingChoice,
  SideView,
  Unit,
} from '../encoding/view.js';
import { type HandEntry, renderHand } from './hand.js';
import { BOARD_WORDS, type BoardWords } from './words.js';

const HQ_WIDTH = 7;
/** Units share what room their line has, since a wider cell is a shorter one. */
const WIDEST_CELL = 25;
const HAND_STATES = ['marked', 'armed', 'unplayable', 'known', 'salvaged'] as const;

/** What the enemy is known to hold, in the order in which every screen shows it. */
export const knownCardsOf = ({ enemy }: KardsView): [id: string, copies: number][] =>
  Object.entries(enemy.known).sort();

/** A card in hand with the cost, stats and keywords that it has now. */
export const asHeld = ({ card, cost = card.cost, changed }: HandCard): CardDefinition => ({
  ...card,
  ...changed,
  cost,
});

/** Puts views into words. The table gives names and card text, and holds nothing of any one game. */
export class Renderer {
  readonly words: BoardWords;

  constructor(
    readonly table: CardTable,
    readonly language: Language,
    readonly paint: Paint = UNPAINTED,
  ) {
    this.words = BOARD_WORDS[language];
  }

  /** Given a `height` that the board would pass, it shortens the given abilities and the hand. */
  board(view: KardsView, height: number = Infinity): string {
    const { words } = this;
    const stage = view.stage === 'mulligan' ? words.mulligan[view.player] : words.turn(view.turn);
    const above = [
      ...this.block('heading', stage + words.colon + words.standings[standingOf(view)]),
      ...this.side(view.enemy, 'enemy'),
      ...this.knownCards(view),
      ...(view.stage === 'battle' ? this.battlefield(view) : []),
    ];
    const own = this.side(view.own, 'own');
    const below = view.pendingChoice && !view.over ? this.choice(view.pendingChoice, view) : [];
    const room = height - above.length - own.length - below.length;
    const given = this.givenAbilities(view, room - view.own.hand.length);
    return [
      ...above,
      ...given,
      ...own,
      ...renderHand(this.hand(view), room - given.length, this.paint),
      ...below,
    ].join('\n');
  }

  /** A card's name, or a keyword's: either can be the origin of an ability. An enemy's face-down unit has no id. */
  name(origin: string): string {
    if (origin === '') return this.words.faceDownUnit;
    const card = this.table.find(origin);
    return card ? cardName(card.definition, this.language) : keywordName(origin, this.language, this.table);
  }

  actor({ id, owner, card = '' }: Actor, view: Pick<KardsView, 'player'>): string {
    if (id !== 'hq') return `${this.name(card)} #${id}`;
    return owner === view.player ? this.words.ownHq : this.words.enemyHq;
  }

  /** Its type, stats and rules text. */
  summary(card: CardDefinition): string {
    if (!Object.isFrozen(card)) return this.writeSummary(card);
    return (textsOf(this.table, card)[this.language] ??= this.writeSummary(card));
  }

  /** A side with no name of its own goes by its nation's. */
  sideName({ name, nation }: SideView): string {
    return name === NATION_NAMES[nation].en ? NATION_NAMES[nation][this.language] : name;
  }

  question({ origin, ability, kind }: PendingChoice): string {
    const text = abilityText(ability, this.typeOf(origin), this.language, this.table);
    return this.words.choose[kind ?? 'target'](this.name(origin), text);
  }

  optionText({ origin, ability }: PendingChoice, option: BlockDefinition): string {
    return optionText(ability, option, this.typeOf(origin), this.language, this.table);
  }

  /** With how long it lasts, or when it happens. */
  givenText({ ability, phasesLeft, delayed }: GivenAbility, holder: Pick<Unit | Hq, 'id'>): string {
    const { words, language, table } = this;
    const text = abilityText(
      delayed ? withoutTrigger(ability) : ability,
      holder.id === 'hq' ? 'hq' : 'holder',
      language,
      table,
    );
    if (phasesLeft === undefined) return text;
    return delayed
      ? words.delayed(text, ability.trigger!.endsWith('Start'), phasesLeft)
      : words.lasting(text, phasesLeft);
  }

  private writeSummary(card: CardDefinition): string {
    const type = TYPE_NAMES[card.type][this.language];
    const text = cardText(card, this.language, this.table);
    if (!isUnitDefinition(card)) return `[${type}] ${text}`.trimEnd();
    return (this.words.unitStats(type, card.attack, card.defense, card.activationCost) + text).trimEnd();
  }

  /** A keyword's abilities read the same on any unit. */
  private typeOf(origin: string): CardDefinition['type'] {
    return this.table.find(origin)?.definition.type ?? 'infantry';
  }

  private side(side: SideView, whose: 'own' | 'enemy'): string[] {
    const { words } = this;
    const name = this.sideName(side);
    const fatigue =
      side.deckSize === 0 && side.fatigue > 0 ? words.comma + words.fatigue(side.fatigue + 1) : '';
    const list = (title: string, ids?: readonly string[]): string[] =>
      ids ? hang(title + words.colon, ids.map((id) => this.name(id)).join(words.comma)) : [];
    return [
      ...this.block(whose, words.side(name + (whose === 'own' ? words.you : words.enemy), side) + fatigue),
      ...list(words.top, side.top),
      ...list(words.removed, side.removed),
    ];
  }

  private knownCards(view: KardsView): string[] {
    const { known, colon, comma } = this.words;
    const names = knownCardsOf(view).map(([id, copies]) => `${this.name(id)} x${copies}`);
    return hang(known + colon, names.join(comma));
  }

  private battlefield(view: KardsView): string[] {
    const { words } = this;
    const holder =
      view.frontController === null ? 'empty' : view.frontController === view.player ? 'own' : 'enemy';
    return [
      ...this.line(words.enemySupport, 'enemy', view.enemy.support, view),
      ...this.line(words.fronts[holder], holder === 'empty' ? 'muted' : holder, view.front, view),
      ...this.line(words.ownSupport, 'own', view.own.support, view),
      rule('', 'muted', this.paint),
    ];
  }

  /** What no card's text shows. Holders of the same ability share an entry, which has one line if room is short. */
  private givenAbilities(view: KardsView, room: number): string[] {
    const { words } = this;
    const holders = new Map<string, string[]>();
    for (const thing of [...view.enemy.support, ...view.front, ...view.own.support]) {
      const texts = (thing.given ?? []).map((given) => this.givenText(given, thing));
      if (thing.id === 'hq' && thing.counters !== undefined) texts.push(words.counters(thing.counters));
      for (const text of texts)
        holders.set(text, [
          ...(holders.get(text) ?? []),
          thing.id === 'hq' ? this.actor(thing, view) : `#${thing.id}`,
        ]);
    }
    if (holders.size === 0) return [];
    const entries = [...holders].map(([text, names]) => names.join(words.comma) + words.colon + text);
    const whole = entries.flatMap((entry) => hang('* ', entry));
    return whole.length <= room
      ? whole
      : entries.slice(0, Math.max(1, room)).map((entry) => clip(`* ${entry}`, PAGE_WIDTH));
  }

  private line(title: string, tone: Tone, things: readonly (Unit | Hq)[], view: KardsView): string[] {
    const border = this.paint('muted', '|');
    const units = things.filter(({ id }) => id !== 'hq').length;
    const room = BOARD_WIDTH - (things.length + 1) - (things.length - units) * HQ_WIDTH;
    const unitWidth = Math.min(WIDEST_CELL, Math.floor(room / units));
    const cells = things.map((thing) =>
      thing.id === 'hq' ? this.hqCell(thing, tone) : this.unitCell(thing, tone, unitWidth, view),
    );
    const rows = sideBySide(
      cells,
      things.map(({ id }) => (id === 'hq' ? HQ_WIDTH : unitWidth)),
      border,
    );
    return [rule(title, tone, this.paint), ...rows.map((row) => border + row + border)];
  }

  private hqCell({ defense, guarded }: Hq, tone: Tone): string[] {
    const { words } = this;
    return [
      ...paintLines(this.paint, 'heading', this.block(tone, `${words.hq} ${defense}`, HQ_WIDTH)),
      ...(guarded ? [words.states.guarded] : []),
    ];
  }

  private unitCell(unit: Unit, tone: Tone, width: number, view: KardsView): string[] {
    const { language, words } = this;
    const notes = [
      ...(unit.card === '' ? [] : [TYPE_NAMES[unit.type][language]]),
      ...unit.keywords.map((keyword) => keywordName(keyword, language, this.table)),
      ...statesOf(unit).map((state) => words.states[state]),
      ...(unit.counters === undefined ? [] : [words.counters(unit.counters)]),
    ];
    const stats = this.stats(unit, width);
    const body = [
      ...this.block(tone, this.name(unit.card), width),
      ...fill(
        notes.map((note, index) => (index < notes.length - 1 ? note + words.comma : note)),
        width,
      ),
    ];
    const readiness = readinessOf(unit, view);
    if (readiness === null) return [...stats, ...body];
    const mark = this.paint('ready', `> ${words.states[readiness]}`);
    const heading = [...stats, mark].join(' ');
    return widthOf(heading) <= width ? [heading, ...body] : [...stats, ...body, mark];
  }

  private stats({ id, card, attack, defense, maxDefense, activationCost }: Unit, width: number): string[] {
    const isDamaged = defense < maxDefense;
    const text = `#${id} ${card === '' ? '?/?' : `${attack}/${defense}`}${isDamaged ? `(${maxDefense})` : ''} ${activationCost}K`;
    const toneOf = (part: string): Tone => (part.endsWith('K') ? 'cost' : isDamaged ? 'harm' : 'heading');
    const lines = wrap(text, width);
    if (this.paint === UNPAINTED) return lines;
    return lines.map((line) => line.replace(/\S+[/K]\S*/g, (part) => this.paint(toneOf(part), part)));
  }

  private hand({ own: { hand, kredits }, stage }: KardsView): HandEntry[] {
    const { states } = this.words;
    return hand.map((held) => {
      const { cost = held.card.cost } = held;
      const card = held.changed ? asHeld(held) : held.card;
      const state = HAND_STATES.reduce((text, name) => (held[name] ? `${text}<${states[name]}> ` : text), '');
      return {
        cost,
        name: cardName(card, this.language),
        summary: state + this.summary(card),
        brief: () => state + this.brief(card),
        isUnaffordable: stage === 'battle' && !held.armed && (cost > kredits || held.unplayable === true),
      };
    });
  }

  private brief(card: CardDefinition): string {
    const { language, table, words } = this;
    if (!isUnitDefinition(card)) return cardText(card, language, table);
    const notes = [
      TYPE_NAMES[card.type][language],
      ...(card.keywords ?? []).map((keyword) => keywordName(keyword, language, table)),
      ...(card.abilities?.length || card.pincer ? [words.states.ability] : []),
    ];
    return `${card.attack}/${card.defense} ${notes.join(words.comma)}`;
  }

  private choice(choice: PendingChoice, view: KardsView): string[] {
    const { words } = this;
    const names = choice.targets.map((target) => this.actor(target, view));
    const { kind, cards = [], options = [] } = choice;
    const numbered = (answer: number, text: string): string[] => hang(` ${answer + 1}) `, text);
    const offers = kind === 'card' ? cards : [];
    if (kind === 'hand')
      names.push(...cards.map(({ answer, card }) => `${answer + 1}) ${cardName(card, this.language)}`));
    return [
      ...this.block('notice', this.question(choice)),
      ...hang(words.choices + words.colon, names.join(words.comma)),
      ...offers.flatMap(({ answer, card }) =>
        numbered(answer, `${card.cost}K ${cardName(card, this.language)}${words.colon}${this.summary(card)}`),
      ),
      ...options.flatMap(({ answer, option }) => numbered(answer, this.optionText(choice, option))),
    ];
  }

  private block(tone: Tone, text: string, width: number = PAGE_WIDTH): string[] {
    return paintLines(this.paint, tone, wrap(text, width));
  }
}

export function standingOf({ over, winner, player, activePlayer }: KardsView): keyof BoardWords['standings'] {
  if (!over) return activePlayer === player ? 'ownMove' : 'enemyMove';
  return winner === null ? 'drawn' : winner === player ? 'won' : 'lost';
}

type State = keyof BoardWords['states'];

/** Whether an ability can still do something, once its unit is on the battlefield. */
const isAtWork = ({ trigger, of, zone }: AbilityDefinition): boolean =>
  zone === undefined && (trigger !== 'deployed' || of !== undefined);

export function statesOf(unit: Unit): State[] {
  const holds = {
    faceDown: unit.faceDown && unit.card !== '',
    ability: unit.given !== undefined || unit.abilities.some(isAtWork),
    guarded: unit.guarded,
    pinned: unit.pinned,
    suppressed: unit.suppressed,
    restricted:
      unit.offLimits !== undefined ||
      unit.forbidden?.some((action) => action === 'attack' || action === 'move'),
  };
  return (Object.keys(holds) as (keyof typeof holds)[]).filter((state) => holds[state]);
}

/** What one's own unit has left this turn, if the kredits are there. */
function readinessOf(unit: Unit, view: KardsView): State | null {
  const isInCommand = unit.owner === view.player && standingOf(view) === 'ownMove';
  if (!isInCommand || unit.activationCost > view.own.kredits) return null;
  if (unit.attacksLeft > 0) return unit.canMove ? 'ready' : 'canAttack';
  return unit.canMove ? 'canMove' : null;
}
