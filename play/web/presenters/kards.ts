import { enemyOf, type Player } from '../../../env/core/header.js';
import type { Seat } from '../../../env/core/seat.js';
import type { Language } from '../../../env/core/text/language.js';
import { FIRST_ENEMY_PLACE, FIRST_FRONT_PLACE } from '../../../env/kards/rules/actions.js';
import type { CardTable } from '../../../env/kards/language/compiler/table.js';
import { knownCardsOf, Renderer, standingOf } from '../../../env/kards/display/renderer.js';
import type { KardsEvent } from '../../../env/kards/state/events.js';
import type { KardsGame } from '../../../env/kards/game.js';
import { findRefusal } from '../../../env/kards/rules/refusals.js';
import type { CardCounts, Hq, KardsView, SideView, Unit } from '../../../env/kards/encoding/view.js';
import { logEntry } from '../../text/kards/log.js';
import { nameMove } from '../../text/kards/moves.js';
import { KARDS_WORDS } from '../../text/kards/words.js';
import type { Presenter, SceneInput } from './presenter.js';
import type { AnimationSpec, LogLine } from '../protocol/messages.js';
import { animationsFor } from './kards-animations.js';
import { CardPresenter } from './kards-cards.js';
import type { PlayerArea, HeldCard, KardsScene, BoardCard } from '../protocol/scenes.js';

type Held = readonly [id: string, mark: HeldCard['mark']];

/** A side as the viewer knows it. */
interface KnownSide {
  readonly player: Player;
  readonly side: SideView;
  readonly hand: readonly Held[];
  readonly unseen: CardCounts;
}

const ownSide = ({ player, own }: KardsView): KnownSide => ({
  player,
  side: own,
  hand: own.hand.map(({ card, marked, armed }) => [card.id, marked ? 'marked' : armed ? 'armed' : null]),
  unseen: own.deck,
});

const enemySide = (view: KardsView): KnownSide => ({
  player: enemyOf(view.player),
  side: view.enemy,
  hand: knownCardsOf(view).flatMap(([id, copies]) => Array<Held>(copies).fill([id, null])),
  unseen: view.enemy.unseen,
});

const copiesOf = (id: string, ids: readonly string[]): number => ids.filter((other) => other === id).length;

export class KardsPresenter implements Presenter<KardsView, KardsEvent> {
  private readonly renderer: Renderer;
  private readonly cards: CardPresenter;

  constructor(table: CardTable, language: Language) {
    this.renderer = new Renderer(table, language);
    this.cards = new CardPresenter(this.renderer);
  }

  scene({ view, seat, other }: SceneInput<KardsView>): KardsScene {
    const { words, language } = this.renderer;
    const { stage, pendingChoice } = view;
    const standing = standingOf(view);
    const isOn = standing === 'ownMove' || standing === 'enemyMove';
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
      enemy: this.area(other ? ownSide(other) : enemySide(view), FIRST_ENEMY_PLACE, view),
      front: this.line(view.front, FIRST_FRONT_PLACE, view),
      question: pendingChoice && isOn ? this.renderer.question(pendingChoice) : null,
    };
  }

  log(events: readonly KardsEvent[], { player }: KardsView): LogLine[] {
    return events.flatMap((event): LogLine[] => {
      const entry = logEntry(event, player, this.renderer);
      if (entry === null) return [];
      const { text, tone } = entry;
      if (tone === 'heading') return [{ kind: tone, text: text.replace(/^=+ | =+$/g, '') }];
      return [{ kind: tone === 'own' || tone === 'enemy' ? tone : 'detail', text }];
    });
  }

  animations(events: readonly KardsEvent[], { player }: KardsView): AnimationSpec[] {
    return events.flatMap((event) => animationsFor(event, player, this.renderer, this.cards));
  }

  nameMove(view: KardsView, action: number): string {
    return nameMove(view, action, this.renderer).words;
  }

  refusal(seat: Seat<KardsView>, action: number): string {
    const { state } = seat.resample(0) as KardsGame;
    return KARDS_WORDS[this.renderer.language].refusal(findRefusal(state, action)!);
  }

  private line(things: readonly (Unit | Hq)[], firstPlace: number, view: KardsView): BoardCard[] {
    return things.map((thing, position) => this.cards.piece(thing, firstPlace + position, view));
  }

  private area({ player, side, hand, unseen }: KnownSide, firstPlace: number, view: KardsView): PlayerArea {
    const { cards } = this;
    const { nation, kredits, slots, handSize, deckSize, discards } = side;
    const ids = hand.map(([id]) => id);
    return {
      name: this.renderer.sideName(side),
      nation,
      isActive: !view.over && view.activePlayer === player,
      kredits,
      slots,
      handSize,
      deckSize,
      hand: hand.map(([id, mark], index) => ({
        key: `held-${id}-${copiesOf(id, ids.slice(0, index))}`,
        card: cards.card(id),
        mark,
      })),
      support: this.line(side.support, firstPlace, view),
      unseen: cards.list(unseen),
      discards: cards.list(Object.fromEntries(discards.map((id) => [id, copiesOf(id, discards)]))),
    };
  }
}
