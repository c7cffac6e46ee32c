import type { Player } from '../../core/header.js';

/** A unit, or with the id `'hq'` and no card, its owner's HQ. */
export interface Actor {
  id: number | 'hq';
  owner: Player;
  card?: string;
}

/** Something that happened. Cards go by id, and never by their place in a hand. */
export type KardsEvent =
  | { type: 'marked'; player: Player; card: string }
  | { type: 'mulliganEnded'; player: Player }
  | { type: 'phaseStarted'; player: Player; turn: number }
  | { type: 'phaseEnded'; player: Player }
  | { type: 'drew'; player: Player; card?: string; replacement?: true }
  | { type: 'fatigued'; player: Player; amount: number }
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
  | { type: 'gameOver'; winner: Player | null };

export type KardsListener = (event: KardsEvent) => void;

/** The event as `viewer` may know it, or null if it is hidden altogether. */
export function eventSeenBy(event: KardsEvent, viewer: Player): KardsEvent | null {
  if (!('player' in event) || event.player === viewer) return event;
  if (event.type === 'marked' || event.type === 'armed') return null;
  if (event.type === 'drew') return event.replacement ? null : { type: 'drew', player: event.player };
  return event;
}
