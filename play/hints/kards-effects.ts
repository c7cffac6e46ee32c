import { enemyOf } from '../../env/core/header.js';
import { eventsSeenBy } from '../../env/core/recording/replay.js';
import { signed } from '../../env/core/text/numbers.js';
import { disarm } from '../../env/kards/rules/countermeasures.js';
import type { Renderer } from '../../env/kards/display/renderer.js';
import type { Actor, KardsEvent } from '../../env/kards/state/events.js';
import type { KardsGame } from '../../env/kards/game.js';
import type { KardsView } from '../../env/kards/encoding/view.js';
import { determinize } from './explainer.js';
import { REASON_WORDS } from './kards-words.js';

/** An effect that luck decides is left out, unless it comes up in every one of this many trials. */
const TRIALS = 200;

/** The effects of these events for the viewer, each as a phrase. */
export function listEffects(events: readonly KardsEvent[], view: KardsView, renderer: Renderer): string[] {
  const words = REASON_WORDS[renderer.language];
  const name = (unit: Actor): string => renderer.actor(unit, view);
  if (events.some((event) => event.type === 'gameOver' && event.winner === view.player)) return [words.wins];

  const destroyed = events.flatMap((event) => (event.type === 'destroyed' ? name(event.unit) : []));
  const [dealt, taken] = [new Map<string, number>(), new Map<string, number>()];
  const effects = events.flatMap((event) => {
    if (!('unit' in event) || event.unit === undefined) return [];
    const unit = name(event.unit);
    const isOwn = event.unit.owner === view.player;
    if (event.type === 'destroyed') return isOwn ? words.loses(unit) : words.destroys(unit);
    if (destroyed.includes(unit)) return [];
    const damage = isOwn ? taken : dealt;
    switch (event.type) {
      case 'damaged':
        damage.set(unit, (damage.get(unit) ?? 0) + event.amount);
        return [];
      case 'repaired':
        return words.repairs(unit, event.amount);
      case 'modified':
        if (event.attack === 0 && event.defense === 0) return [];
        return words.modifies(unit, `${signed(event.attack)}/${signed(event.defense)}`);
      case 'moved':
        return isOwn && view.frontController === null ? words.takesFront : [];
      case 'pinned':
      case 'suppressed':
      case 'retreated':
      case 'left':
      case 'captured':
      case 'readied':
      case 'unpinned':
      case 'promoted':
      case 'abilityGained':
        return words[event.type](unit);
      case 'pincerFormed':
        return words.pincerFormed(unit, name(event.target));
      default:
        return [];
    }
  });
  const draws = events.filter((event) => event.type === 'drew' && event.player === view.player).length;
  const made = events.filter((event) => event.type === 'cardMade' && event.player === view.player).length;
  return [
    ...effects,
    ...Array.from(dealt, ([unit, amount]) => words.damages(unit, amount)),
    ...Array.from(taken, ([unit, amount]) => words.suffers(unit, amount)),
    ...(draws > 0 ? [words.draws(draws)] : []),
    ...(made > 0 ? [words.makes(made)] : []),
  ];
}

/** Resampled games in which the mover's enemy has nothing armed. */
export function determinizeUnarmed(game: KardsGame, count: number): KardsGame[] {
  const trials = determinize(game, count);
  for (const trial of trials) disarm(trial.state, enemyOf(game.player));
  return trials;
}

/** What the mover's actions do whatever the hidden cards and the luck, as long as no countermeasure is armed. */
export function sureEffects(game: KardsGame, actions: readonly number[], renderer: Renderer): string[] {
  const { player } = game;
  const view = game.view(player);
  const [first, ...others] = determinizeUnarmed(game, TRIALS).map((trial) => {
    const happened = trial.captureEvents(() => {
      for (const action of actions) if (trial.legal.has(action)) trial.apply(action);
    });
    return listEffects(eventsSeenBy(happened, player), view, renderer);
  });
  return first.filter((effect) => others.every((effects) => effects.includes(effect)));
}

/** Whether the enemy may hold a countermeasure that its unspent kredits could have armed. */
export function mayBeCountered({ enemy }: KardsView, { table }: Renderer): boolean {
  const cards = Object.keys({ ...enemy.known, ...enemy.unseen }).map((id) => table.card(id).definition);
  // A card's cost may have changed in secret, and one that was made in secret may be anything.
  const kredits = table.needsExtension ? Infinity : enemy.kredits;
  const holdsOne = cards.some(({ type, cost }) => type === 'countermeasure' && cost <= kredits);
  return enemy.handSize > 0 && (holdsOne || enemy.unknown !== undefined);
}
