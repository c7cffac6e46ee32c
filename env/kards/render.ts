import stringWidth from 'string-width';
import type { Language } from '../core/language.js';
import { type CardDefinition, isUnitDefinition } from './cards/definition.js';
import type { CardTable } from './cards/table.js';
import { fill, hang, PAGE_WIDTH, sideBySide, wrap } from './columns.js';
import type { Actor } from './events.js';
import { BOARD_WORDS, type BoardWords } from './render-words.js';
import { abilityText, cardText } from './text/card-text.js';
import { cardName, keywordName, NATION_NAMES, TYPE_NAMES } from './text/terms.js';
import type { HandCard, Hq, KardsView, PendingChoice, SideView, Unit } from './view.js';

/** Five cells and their borders fit the page. */
const CELL_WIDTH = 14;
const RULE_WIDTH = 5 * (CELL_WIDTH + 1) + 1;
const WIDEST_NAME = 22;

/** Puts views into words. The table gives names and card text, and holds nothing of any one game. */
export class Renderer {
  readonly words: BoardWords;

  constructor(
    readonly table: CardTable,
    readonly language: Language,
  ) {
    this.words = BOARD_WORDS[language];
  }

  board(view: KardsView): string {
    const { words } = this;
    const stage = view.stage === 'mulligan' ? words.mulligan[view.player] : words.turn(view.turn);
    return [
      stage + words.colon + words.standings[standingOf(view)],
      ...this.side(view.enemy, words.enemy),
      ...this.knownCards(view),
      ...(view.stage === 'battle' ? this.battlefield(view) : []),
      ...this.side(view.own, words.you),
      ...this.hand(view.own.hand),
      ...(view.pendingChoice && !view.over ? this.choice(view.pendingChoice, view) : []),
    ].join('\n');
  }

  /** A card's name, or a keyword's: either can be the origin of an ability. */
  name(origin: string): string {
    const card = this.table.find(origin);
    return card ? cardName(card.definition, this.language) : keywordName(origin, this.language, this.table);
  }

  actor({ id, owner, card }: Actor, view: Pick<KardsView, 'player'>): string {
    if (card !== undefined) return `${this.name(card)} #${id}`;
    return owner === view.player ? this.words.ownHq : this.words.enemyHq;
  }

  /** Its type, stats and rules text. */
  summary(card: CardDefinition): string {
    const type = TYPE_NAMES[card.type][this.language];
    const text = cardText(card, this.language, this.table);
    if (!isUnitDefinition(card)) return `[${type}] ${text}`.trimEnd();
    return (this.words.unitStats(type, card.attack, card.defense, card.activationCost) + text).trimEnd();
  }

  private side(side: SideView, whose: string): string[] {
    const { words } = this;
    const nation = NATION_NAMES[side.nation];
    const name = side.name === nation.en ? nation[this.language] : side.name;
    const fatigue =
      side.deckSize === 0 && side.fatigue > 0 ? words.comma + words.fatigue(side.fatigue + 1) : '';
    return wrap(words.side(name + whose, side) + fatigue, PAGE_WIDTH);
  }

  private knownCards({ enemy }: KardsView): string[] {
    const { known, colon, comma } = this.words;
    const names = Object.entries(enemy.known).map(([id, copies]) => `${this.name(id)} x${copies}`);
    return hang(known + colon, names.join(comma));
  }

  private battlefield(view: KardsView): string[] {
    const { words } = this;
    const holder =
      view.frontController === null ? 'empty' : view.frontController === view.player ? 'own' : 'enemy';
    return [
      ...this.line(words.enemySupport, view.enemy.support, view),
      ...this.line(words.fronts[holder], view.front, view),
      ...this.line(words.ownSupport, view.own.support, view),
      '-'.repeat(RULE_WIDTH),
    ];
  }

  private line(title: string, things: readonly (Unit | Hq)[], view: KardsView): string[] {
    const rule = `-- ${title} `;
    const cells = things.map((thing) => this.cell(thing, view).flatMap((text) => wrap(text, CELL_WIDTH)));
    const rows = sideBySide(cells, Array<number>(cells.length).fill(CELL_WIDTH), '|');
    return [rule + '-'.repeat(RULE_WIDTH - stringWidth(rule)), ...rows.map((row) => `|${row}|`)];
  }

  private cell(thing: Unit | Hq, view: KardsView): string[] {
    const { language, words } = this;
    if (thing.id === 'hq') return [`${words.hq} ${thing.defense}`, thing.guarded ? words.states.guarded : ''];
    const { id, attack, defense, maxDefense, activationCost } = thing;
    const notes = [
      TYPE_NAMES[thing.type][language],
      ...thing.keywords.map((keyword) => keywordName(keyword, language, this.table)),
      ...statesOf(thing).map((state) => words.states[state]),
    ];
    const readiness = readinessOf(thing, view);
    return [
      `#${id} ${attack}/${defense}${defense < maxDefense ? `(${maxDefense})` : ''} ${activationCost}K`,
      this.name(thing.card),
      ...fill(
        notes.map((note, index) => (index < notes.length - 1 ? note + words.comma : note)),
        CELL_WIDTH,
      ),
      readiness === null ? '' : `> ${words.states[readiness]}`,
    ];
  }

  private hand(hand: readonly HandCard[]): string[] {
    const { states } = this.words;
    const names = hand.map(({ card }) => cardName(card, this.language));
    const nameWidth = Math.min(WIDEST_NAME, Math.max(...names.map((name) => stringWidth(name))));
    const widths = [7, nameWidth, PAGE_WIDTH - nameWidth - 9];
    return hand.flatMap(({ card, marked, armed }, index) => {
      const state = marked ? `<${states.marked}> ` : armed ? `<${states.armed}> ` : '';
      const texts = [` ${index + 1}) ${card.cost}K`, names[index], state + this.summary(card)];
      const blocks = texts.map((text, column) => wrap(text, widths[column]));
      return sideBySide(blocks, widths, ' ').map((row) => row.trimEnd());
    });
  }

  private choice({ origin, ability, targets }: PendingChoice, view: KardsView): string[] {
    const { words } = this;
    const type = this.table.find(origin)?.definition.type ?? 'infantry';
    const text = abilityText(ability, type, this.language, this.table);
    const names = targets.map((target) => this.actor(target, view));
    return [
      ...wrap(words.choose(this.name(origin), text), PAGE_WIDTH),
      ...hang(words.choices + words.colon, names.join(words.comma)),
    ];
  }
}

function standingOf({ over, winner, player, activePlayer }: KardsView): keyof BoardWords['standings'] {
  if (!over) return activePlayer === player ? 'ownMove' : 'enemyMove';
  return winner === null ? 'drawn' : winner === player ? 'won' : 'lost';
}

type State = keyof BoardWords['states'];

function statesOf(unit: Unit): State[] {
  const states = (['guarded', 'pinned', 'suppressed'] as const).filter((state) => unit[state]);
  return unit.abilities.some(({ trigger }) => trigger !== 'deployed') ? ['ability', ...states] : states;
}

/** What one's own unit has left this turn, if the kredits are there. */
function readinessOf(unit: Unit, view: KardsView): State | null {
  const isInCommand = unit.owner === view.player && standingOf(view) === 'ownMove';
  if (!isInCommand || unit.activationCost > view.own.kredits) return null;
  if (unit.attacksLeft > 0) return unit.canMove ? 'ready' : 'canAttack';
  return unit.canMove ? 'canMove' : null;
}
