import stringWidth from 'string-width';
import type { Language } from '../core/language.js';
import { type Paint, type Tone, UNPAINTED } from '../core/paint.js';
import { type CardDefinition, isUnitDefinition } from './cards/definition.js';
import type { CardTable } from './cards/table.js';
import { fill, hang, PAGE_WIDTH, rule, sideBySide, wrap } from './columns.js';
import type { Actor } from './events.js';
import { BOARD_WORDS, type BoardWords } from './render-words.js';
import { abilityText, cardText } from './text/card-text.js';
import { cardName, keywordName, NATION_NAMES, TYPE_NAMES } from './text/terms.js';
import type { Hq, KardsView, PendingChoice, SideView, Unit } from './view.js';

/** Five cells and their borders fit the page. */
const CELL_WIDTH = 14;
const WIDEST_NAME = 22;
/** Of a card's number, cost and name. */
const HAND_TONES: readonly Tone[] = ['heading', 'cost', 'own'];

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

  board(view: KardsView): string {
    const { words } = this;
    const stage = view.stage === 'mulligan' ? words.mulligan[view.player] : words.turn(view.turn);
    return [
      ...this.block('heading', stage + words.colon + words.standings[standingOf(view)]),
      ...this.side(view.enemy, 'enemy'),
      ...this.knownCards(view),
      ...(view.stage === 'battle' ? this.battlefield(view) : []),
      ...this.side(view.own, 'own'),
      ...this.hand(view),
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

  private side(side: SideView, whose: 'own' | 'enemy'): string[] {
    const { words } = this;
    const nation = NATION_NAMES[side.nation];
    const name = side.name === nation.en ? nation[this.language] : side.name;
    const fatigue =
      side.deckSize === 0 && side.fatigue > 0 ? words.comma + words.fatigue(side.fatigue + 1) : '';
    return this.block(whose, words.side(name + (whose === 'own' ? words.you : words.enemy), side) + fatigue);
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
      ...this.line(words.enemySupport, 'enemy', view.enemy.support, view),
      ...this.line(words.fronts[holder], holder === 'empty' ? 'muted' : holder, view.front, view),
      ...this.line(words.ownSupport, 'own', view.own.support, view),
      rule('', 'muted', this.paint),
    ];
  }

  private line(title: string, tone: Tone, things: readonly (Unit | Hq)[], view: KardsView): string[] {
    const border = this.paint('muted', '|');
    const cells = things.map((thing) => this.cell(thing, tone, view));
    const rows = sideBySide(cells, Array<number>(cells.length).fill(CELL_WIDTH), border);
    return [rule(title, tone, this.paint), ...rows.map((row) => border + row + border)];
  }

  private cell(thing: Unit | Hq, tone: Tone, view: KardsView): string[] {
    const { language, words } = this;
    if (thing.id === 'hq') {
      return [
        ...this.block(tone, `${words.hq} ${thing.defense}`, CELL_WIDTH).map((line) =>
          this.paint('heading', line),
        ),
        ...wrap(thing.guarded ? words.states.guarded : '', CELL_WIDTH),
      ];
    }
    const notes = [
      TYPE_NAMES[thing.type][language],
      ...thing.keywords.map((keyword) => keywordName(keyword, language, this.table)),
      ...statesOf(thing).map((state) => words.states[state]),
    ];
    const readiness = readinessOf(thing, view);
    return [
      ...this.stats(thing),
      ...this.block(tone, this.name(thing.card), CELL_WIDTH),
      ...fill(
        notes.map((note, index) => (index < notes.length - 1 ? note + words.comma : note)),
        CELL_WIDTH,
      ),
      ...this.block('ready', readiness === null ? '' : `> ${words.states[readiness]}`, CELL_WIDTH),
    ];
  }

  private stats({ id, attack, defense, maxDefense, activationCost }: Unit): string[] {
    const isDamaged = defense < maxDefense;
    const text = `#${id} ${attack}/${defense}${isDamaged ? `(${maxDefense})` : ''} ${activationCost}K`;
    const toneOf = (part: string): Tone => (part.endsWith('K') ? 'cost' : isDamaged ? 'harm' : 'heading');
    return wrap(text, CELL_WIDTH).map((line) =>
      line.replace(/\S+[/K]\S*/g, (part) => this.paint(toneOf(part), part)),
    );
  }

  /** A card that there are too few kredits for is muted. */
  private hand({ own: { hand, kredits }, stage }: KardsView): string[] {
    const { states } = this.words;
    const names = hand.map(({ card }) => cardName(card, this.language));
    const nameWidth = Math.min(WIDEST_NAME, Math.max(...names.map((name) => stringWidth(name))));
    const widths = [3, 3, nameWidth, PAGE_WIDTH - nameWidth - 9];
    return hand.flatMap(({ card, marked, armed }, index) => {
      const state = marked ? `<${states.marked}> ` : armed ? `<${states.armed}> ` : '';
      const texts = [` ${index + 1})`, `${card.cost}K`, names[index], state + this.summary(card)];
      const isTooDear = stage === 'battle' && !armed && card.cost > kredits;
      const blocks = texts.map((text, column) => {
        const tone = isTooDear ? 'muted' : HAND_TONES[column];
        return tone ? this.block(tone, text, widths[column]) : wrap(text, widths[column]);
      });
      return sideBySide(blocks, widths, ' ').map((row) => row.trimEnd());
    });
  }

  private choice({ origin, ability, targets }: PendingChoice, view: KardsView): string[] {
    const { words } = this;
    const type = this.table.find(origin)?.definition.type ?? 'infantry';
    const text = abilityText(ability, type, this.language, this.table);
    const names = targets.map((target) => this.actor(target, view));
    return [
      ...this.block('notice', words.choose(this.name(origin), text)),
      ...hang(words.choices + words.colon, names.join(words.comma)),
    ];
  }

  private block(tone: Tone, text: string, width: number = PAGE_WIDTH): string[] {
    return wrap(text, width).map((line) => this.paint(tone, line));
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
