import type { Player } from '../../core/header.js';
import type { AbilityDefinition } from '../cards/definition.js';

/** A unit, or with the id `'hq'` and no card, its owner's HQ. */
export interface Actor {
  id: number | 'hq';
  owner: Player;
  card?: string;
  /** Then only its owner is given its card. */
  faceDown?: true;
}

/** Something that happened. Cards go by id, and never by their place in a hand. */
export type KardsEvent =
  | { type: 'marked'; player: Player; card: string }
  | { type: 'mulliganEnded'; player: Player }
  | { type: 'phaseStarted'; player: Player; turn: number }
  | { type: 'phaseEnded'; player: Player }
  | { type: 'drew'; player: Player; card?: string; replacement?: true }
  /** With no `cause`, the player drew from an empty deck. */
  | { type: 'fatigued'; player: Player; amount: number; cause?: 'bond' }
  | { type: 'cardAdded' | 'cardLost' | 'discarded'; player: Player; card: string }
  | { type: 'orderPlayed' | 'armed' | 'countermeasureFired'; player: Player; card: string }
  | { type: 'gained'; player: Player; what: 'kredits' | 'slots' | 'hqDefense'; amount: number }
  | { type: 'deployed' | 'unitAdded' | 'moved'; unit: Actor; position: number }
  | { type: 'attacked'; unit: Actor; target: Actor }
  | { type: 'chose'; player: Player; target: Actor }
  | { type: 'triggered'; player: Player; origin: string; unit?: Actor }
  | { type: 'cancelled' }
  | { type: 'damaged' | 'repaired'; unit: Actor; amount: number }
  | { type: 'modified'; unit: Actor; attack: number; defense: number; activationCost: number }
  | { type: 'keywordsGained' | 'keywordsLost'; unit: Actor; keywords: string[] }
  | { type: 'destroyed' | 'pinned' | 'suppressed'; unit: Actor }
  | { type: 'retreated'; unit: Actor; to: 'support' | 'hand' }
  | { type: 'gameOver'; winner: Player | null }
  // The rest come only from cards that use more than the basic words.
  | { type: 'revealed' | 'unpinned' | 'readied' | 'captured' | 'redirected'; unit: Actor }
  | { type: 'promoted' | 'converted'; unit: Actor; was: string }
  | { type: 'left'; unit: Actor; to: 'hand' | 'deck' | 'removed' }
  | { type: 'fought' | 'pincerFormed'; unit: Actor; target: Actor }
  | { type: 'abilityGained'; unit: Actor; ability: AbilityDefinition }
  | { type: 'countersAdded'; unit: Actor; amount: number }
  | { type: 'lost'; player: Player; what: 'kredits' | 'slots'; amount: number }
  /** The enemy gets no `cardChanged` at all. */
  | { type: 'cardRevealed' | 'cardChanged' | 'cardRemoved'; player: Player; card: string }
  /** The enemy gets these without the card, unless it is `shown`, as one from the discards is. */
  | { type: 'cardMade' | 'choseCard'; player: Player; card?: string; shown?: true }
  /** The enemy gets a `secret` one without the card. */
  | { type: 'putInDeck'; player: Player; card?: string; position: DeckPositionName; secret?: true }
  | { type: 'shuffled'; player: Player }
  | { type: 'choseOption'; player: Player; option: number };

export const DECK_POSITIONS = ['shuffled', 'top', 'bottom'] as const;
export type DeckPositionName = (typeof DECK_POSITIONS)[number];

export type KardsListener = (event: KardsEvent) => void;

function actorSeenBy(actor: Actor, viewer: Player): Actor {
  return actor.faceDown && actor.owner !== viewer
    ? { id: actor.id, owner: actor.owner, faceDown: true }
    : actor;
}

/** The event as `viewer` may know it, or null if it is hidden altogether. */
export function eventSeenBy(event: KardsEvent, viewer: Player): KardsEvent | null {
  let seen = event;
  if ('unit' in seen && seen.unit?.faceDown) seen = { ...seen, unit: actorSeenBy(seen.unit, viewer) };
  if ('target' in seen && seen.target.faceDown) seen = { ...seen, target: actorSeenBy(seen.target, viewer) };
  return withoutHiddenCards(seen, viewer);
}

function withoutHiddenCards(event: KardsEvent, viewer: Player): KardsEvent | null {
  if (!('player' in event) || event.player === viewer) return event;
  if (event.type === 'marked' || event.type === 'armed' || event.type === 'cardChanged') return null;
  if ((event.type === 'cardMade' || event.type === 'choseCard') && !event.shown)
    return { type: event.type, player: event.player };
  if (event.type === 'putInDeck' && event.secret) {
    return { type: event.type, player: event.player, position: event.position, secret: true };
  }
  if (event.type === 'drew') return event.replacement ? null : { type: 'drew', player: event.player };
  return event;
}
