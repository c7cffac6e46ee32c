import { enemyOf, type Player } from '../../../env/core/header.js';
import type { Seat } from '../../../env/core/seat.js';
import type { Language } from '../../../env/core/text/language.js';
import {
  ACTION_PARTS,
  chooseAction,
  FIRST_ENEMY_PLACE,
  FIRST_FRONT_PLACE,
} from '../../../env/kards/rules/actions.js';
import type { CardTable } from '../../../env/kards/language/compiler/table.js';
import { knownCardsOf, Renderer, standingOf } from '../../../env/kards/display/renderer.js';
import type { KardsEvent } from '../../../env/kards/state/events.js';
import type { KardsGame } from '../../../env/kards/game.js';
import type {
  CardCounts,
  HandCard,
  Hq,
  KardsView,
  SideView,
  Unit,
} from '../../../env/kards/encoding/view.js';
import { logEntry } from '../../text/kards/log.js';
import { moveParts, nameMove, placesOf, withSecretsOf } from '../../text/kards/moves.js';
import { notesOnHeld } from '../../text/kards/notes.js';
import { KARDS_WORDS } from '../../text/kards/words.js';
import type { Presenter, SceneInput, SeenStep } from './presenter.js';
import type { AnimationSpec, LogLine } from '../protocol/messages.js';
import type { Move } from '../protocol/requests.js';
import { aimsIn, targetsIn } from './kards-aims.js';
import { animationsFor } from './kards-animations.js';
import { CardPresenter, keyOf } from './kards-cards.js';
import { cardAction, tellRefusal, unitAction } from './kards-refusals.js';
import { PRESENTER_WORDS } from './words.js';
import type { Aim, PlayerArea, KardsScene, BoardCard, PendingChoice } from '../protocol/scenes.js';

/** A side as the viewer knows it. */
interface KnownSide {
  readonly player: Player;
  readonly side: SideView;
  readonly hand: readonly HandCard[];
  readonly unseen: CardCounts;
  readonly unknown: number;
}

const ownSide = ({ player, own }: KardsView): KnownSide => ({
  player,
  side: own,
  hand: own.hand,
  unseen: own.deck,
  unknown: 0,
});

function enemySide(view: KardsView, table: CardTable): KnownSide {
  const { unseen, unknown = 0, salvagedNations = {} } = view.enemy;
  const hand = knownCardsOf(view).flatMap(([id, copies]) =>
    Array.from({ length: copies }, (_, copy): HandCard => {
      const held = { card: table.card(id).definition, marked: false, armed: false };
      const nation = salvagedNations[id]?.at(copy);
      return nation ? { ...held, salvaged: true, nation } : held;
    }),
  );
  return { player: enemyOf(view.player), side: view.enemy, hand, unseen, unknown };
}

const copiesOf = (id: string, ids: readonly string[]): number => ids.filter((other) => other === id).length;

const counted = (ids: readonly string[]): CardCounts =>
  Object.fromEntries(ids.map((id) => [id, copiesOf(id, ids)]));

/** Copies are told apart by how many come before them. */
function handKeys(hand: readonly HandCard[]): string[] {
  const ids = hand.map(({ card }) => card.id);
  return ids.map((id, index) => `held-${id}-${copiesOf(id, ids.slice(0, index))}`);
}

const resampled = (seat: Seat<KardsView>): KardsGame => seat.resample(0) as KardsGame;

export class KardsPresenter implements Presenter<KardsView, KardsEvent> {
  private readonly renderer: Renderer;
  private readonly cards: CardPresenter;

  constructor(table: CardTable, language: Language) {
    this.renderer = new Renderer(table, language);
    this.cards = new CardPresenter(this.renderer);
  }

  scene({ view: known, seat, other }: SceneInput<KardsView>): KardsScene {
    const { words, language, table } = this.renderer;
    const view = other ? withSecretsOf(other, known) : known;
    const { stage } = view;
    const standing = standingOf(view);
    const isOn = standing === 'ownMove' || standing === 'enemyMove';
    const game = seat && standing === 'ownMove' && stage === 'battle' ? resampled(seat) : null;
    return {
      game: 'kards',
      stage,
      title:
        stage === 'mulligan'
          ? words.mulligan[view.player]
          : words.turn(view.turn) + words.colon + words.standings[standing],
      legal: seat?.legalActions() ?? [],
      ending: isOn ? null : { result: standing, text: KARDS_WORDS[language].endings[standing] },
      own: this.area(ownSide(view), 0, view),
      enemy: this.area(other ? ownSide(other) : enemySide(view, table), FIRST_ENEMY_PLACE, view),
      front: this.line(view.front, FIRST_FRONT_PLACE, view),
      choice: isOn ? this.choice(view) : null,
      aims: game ? aimsIn(game, this.renderer, this.cards) : [],
      refusals: game ? this.refusals(game, view) : {},
    };
  }

  log(steps: readonly SeenStep<KardsView, KardsEvent>[], { player }: KardsView): LogLine[] {
    return steps.flatMap((step) => [
      ...this.interruptedMove(step),
      ...step.events.flatMap((event) => this.logLine(event, player)),
    ]);
  }

  animations(events: readonly KardsEvent[], { player }: KardsView): AnimationSpec[] {
    return events.flatMap((event) => animationsFor(event, player, this.renderer, this.cards));
  }

  nameMove(view: KardsView, action: number): string {
    return nameMove(view, action, this.renderer).words;
  }

  ideaOf(view: KardsView, action: number): string {
    const { verb, names } = moveParts(view, action, this.renderer);
    return [verb, ...names].join();
  }

  targetOf(view: KardsView, action: number): string | undefined {
    return targetsIn(view).find((target) => target.action === action)?.key;
  }

  turnOf({ stage, turn }: KardsView): number {
    return stage === 'mulligan' ? 0 : turn;
  }

  refusal(seat: Seat<KardsView>, move: Move): string | null {
    const { language } = this.renderer;
    const { action, target } = move;
    if (!seat.legalActions().includes(action))
      return tellRefusal(resampled(seat), seat.view(), action, language);
    const aim = this.aimOf(seat, move);
    if (target === undefined || aim?.targets.some(({ key }) => key === target)) return null;
    return PRESENTER_WORDS[language].notATarget(aim?.question ?? '').trim();
  }

  targetChooser(seat: Seat<KardsView>, move: Move): () => number | undefined {
    const aim = this.aimOf(seat, move);
    return () => {
      const view = seat.view();
      if (aim === undefined || view.pendingChoice?.origin !== aim.origin) return undefined;
      return targetsIn(view).find(({ key }) => key === move.target)?.action;
    };
  }

  private aimOf(seat: Seat<KardsView>, { action, target }: Move): Aim | undefined {
    if (target === undefined) return undefined;
    return aimsIn(resampled(seat), this.renderer, this.cards).find((aim) => aim.action === action);
  }

  private refusals(game: KardsGame, view: KardsView): KardsScene['refusals'] {
    const cards = handKeys(view.own.hand).map((key, index) => [key, cardAction(view, index)] as const);
    const units = placesOf(view).flatMap((thing, place) =>
      thing?.owner === view.player && thing.id !== 'hq'
        ? [[keyOf(thing), unitAction(game, view, place)] as const]
        : [],
    );
    return Object.fromEntries(
      [...cards, ...units]
        .filter(([, action]) => !game.legal.has(action))
        .map(([key, action]) => [key, tellRefusal(game, view, action, this.renderer.language)]),
    );
  }

  /** A countermeasure answers a move to the front before any event has told of that move. */
  private interruptedMove({ events, move }: SeenStep<KardsView, KardsEvent>): LogLine[] {
    if (events[0]?.type !== 'countermeasureFired' || !move?.action) return [];
    const { kind, from } = ACTION_PARTS[move.action];
    if (kind !== 'move') return [];
    const view = move.viewBefore();
    const isOwn = move.player === view.player;
    const unit = this.renderer.actor((isOwn ? view.own : view.enemy).support[from], view);
    return [
      { kind: isOwn ? 'own' : 'enemy', text: PRESENTER_WORDS[this.renderer.language].beganMove(isOwn, unit) },
    ];
  }

  private logLine(event: KardsEvent, player: Player): LogLine[] {
    if (event.type === 'phaseEnded') {
      const isOwn = event.player === player;
      return [
        { kind: isOwn ? 'own' : 'enemy', text: PRESENTER_WORDS[this.renderer.language].endedTurn(isOwn) },
      ];
    }
    const entry = logEntry(event, player, this.renderer);
    if (entry === null) return [];
    const { text, tone } = entry;
    if (tone === 'heading') return [{ kind: tone, text: text.replace(/^=+ | =+$/g, '') }];
    return [{ kind: tone === 'own' || tone === 'enemy' ? tone : 'detail', text }];
  }

  private choice({ pendingChoice: choice, player }: KardsView): PendingChoice | null {
    if (choice === null) return null;
    const { renderer } = this;
    const { kind = 'target', cards = [], options = [] } = choice;
    // The viewer's own hand is on the page already.
    const offered = kind === 'hand' && choice.player === player ? [] : cards;
    const offers = [
      ...offered.map(({ answer, card }) => ({
        action: chooseAction(answer),
        card: this.cards.card(card.id),
      })),
      ...options.map(({ answer, option }) => ({
        action: chooseAction(answer),
        text: renderer.optionText(choice, option),
      })),
    ];
    return { kind, question: renderer.question(choice), offers };
  }

  private line(things: readonly (Unit | Hq)[], firstPlace: number, view: KardsView): BoardCard[] {
    return things.map((thing, position) => this.cards.piece(thing, firstPlace + position, view));
  }

  private area(
    { player, side, hand, unseen, unknown }: KnownSide,
    firstPlace: number,
    view: KardsView,
  ): PlayerArea {
    const { cards } = this;
    const { nation, kredits, slots, handSize, deckSize, discards, top = [], removed = [] } = side;
    const keys = handKeys(hand);
    return {
      name: this.renderer.sideName(side),
      nation,
      isActive: !view.over && view.activePlayer === player,
      kredits,
      slots,
      handSize,
      deckSize,
      hand: hand.map((held, index) => ({
        key: keys[index],
        card: cards.held(held),
        mark: held.marked ? 'marked' : held.armed ? 'armed' : null,
        notes: notesOnHeld(held, this.renderer),
      })),
      support: this.line(side.support, firstPlace, view),
      unseen: cards.list(unseen),
      unknown,
      top: top.map((id) => cards.entry(id)),
      discards: cards.list(counted(discards)),
      removed: cards.list(counted(removed)),
    };
  }
}
