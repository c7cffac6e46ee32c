import type { Player } from '../../../env/core/header.js';
import { signed } from '../../../env/core/text/numbers.js';
import type { Renderer } from '../../../env/kards/display/renderer.js';
import type { KardsEvent } from '../../../env/kards/state/events.js';
import { keywordName } from '../../../env/kards/language/text/terms.js';
import type { AnimationSpec, AnimationTone } from '../protocol/messages.js';
import { type CardPresenter, keyOf } from './kards-cards.js';

/** With a true minus sign, which is as wide as a plus. */
const figure = (amount: number): string => signed(amount).replace('-', '−');

const float = (at: string, text: string, tone: AnimationTone): AnimationSpec => ({
  kind: 'float',
  at,
  text,
  tone,
});

/** How an event is animated for `viewer`. A deployment or a move needs no animation, since the unit glides. */
export function animationsFor(
  event: KardsEvent,
  viewer: Player,
  renderer: Renderer,
  cards: CardPresenter,
): AnimationSpec[] {
  const { words, language, table } = renderer;
  switch (event.type) {
    case 'phaseStarted':
      return event.player === viewer
        ? [{ kind: 'banner', text: words.turn(event.turn) + words.colon + words.standings.ownMove }]
        : [];
    case 'orderPlayed':
      return event.player === viewer ? [] : [{ kind: 'show', card: cards.card(event.card) }];
    case 'countermeasureFired':
      return [{ kind: 'show', card: cards.card(event.card) }];
    case 'revealed':
      return [{ kind: 'show', card: cards.card(event.unit.card!) }];
    case 'attacked':
    case 'fought':
      return [{ kind: 'strike', from: keyOf(event.unit), to: keyOf(event.target) }];
    case 'damaged':
      return [float(keyOf(event.unit), figure(-event.amount), 'harm')];
    case 'repaired':
      return [float(keyOf(event.unit), figure(event.amount), 'boon')];
    case 'gained': {
      const purse = event.player === viewer ? 'own-kredits' : 'enemy-kredits';
      const at = event.what === 'hqDefense' ? keyOf({ id: 'hq', owner: event.player }) : purse;
      return [float(at, figure(event.amount), 'boon')];
    }
    case 'lost':
      return [
        float(event.player === viewer ? 'own-kredits' : 'enemy-kredits', figure(-event.amount), 'harm'),
      ];
    case 'countersAdded':
      return [float(keyOf(event.unit), figure(event.amount), 'plain')];
    case 'promoted':
    case 'converted':
      return [
        float(
          keyOf(event.unit),
          renderer.name(event.unit.card!),
          event.type === 'promoted' ? 'boon' : 'plain',
        ),
      ];
    case 'modified': {
      const { unit, attack, defense, activationCost } = event;
      const text = attack || defense ? `${figure(attack)}/${figure(defense)}` : `${figure(activationCost)}K`;
      return [float(keyOf(unit), text, attack + defense > activationCost ? 'boon' : 'plain')];
    }
    case 'keywordsGained':
      return event.keywords.map((id) => float(keyOf(event.unit), keywordName(id, language, table), 'boon'));
    case 'pinned':
    case 'suppressed':
      return [float(keyOf(event.unit), words.states[event.type], 'plain')];
    case 'destroyed':
      return [{ kind: 'fall', at: keyOf(event.unit) }];
    default:
      return [];
  }
}
