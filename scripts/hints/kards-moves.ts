import { Action, ACTION_PARTS } from '../../env/kards/actions.js';
import type { Renderer } from '../../env/kards/render.js';
import type { Hq, KardsView, Unit } from '../../env/kards/view.js';
import type { Verb } from '../play/kards/parse.js';
import { placesOf } from '../play/kards/plan.js';
import { typed, typedTarget } from '../play/kards/reference.js';
import type { Move } from './coach.js';
import { KARDS_WORDS } from './kards-words.js';

/** Replacing the cards at these indexes of the hand, and no others. */
export function nameMulligan(
  view: KardsView,
  indexes: readonly number[],
  renderer: Renderer,
): Omit<Move, 'action'> {
  const words = KARDS_WORDS[renderer.language];
  if (indexes.length === 0) return { command: typed(renderer, 'keep'), words: words.keep };
  const names = indexes.map((index) => renderer.name(view.own.hand[index].card.id));
  return {
    command: typed(renderer, 'mulligan', ...indexes.map((index) => index + 1)),
    words: words.replace(names.join(renderer.words.comma)),
  };
}

/** A legal action, from the mover's view. A position is named unless it is the right end. */
export function nameMove(view: KardsView, action: number, renderer: Renderer): Move {
  const words = KARDS_WORDS[renderer.language];
  const { kind, from, to } = ACTION_PARTS[action];
  const places = placesOf(view) as (Unit | Hq)[];
  const numberAt = (place: number): string => typedTarget(places[place], view, renderer);
  const nameAt = (place: number): string => renderer.actor(places[place], view);
  const named = (text: string, verb: Verb, ...parts: (string | number)[]): Move => ({
    action,
    command: typed(renderer, verb, ...parts),
    words: text,
  });
  const entering = (line: readonly unknown[], text: string, verb: Verb, who: string | number): Move =>
    to === line.length ? named(text, verb, who) : named(words.at(text, to + 1), verb, who, to + 1);

  if (kind === 'mark') return { action, ...nameMulligan(view, [from], renderer) };
  if (action === Action.End)
    return view.stage === 'battle' ? named(words.end, 'end') : named(words.keep, 'keep');
  if (kind === 'attack')
    return named(words.attack(nameAt(from), nameAt(to)), kind, numberAt(from), numberAt(to));
  if (kind === 'choose') return named(words.choose(nameAt(from)), kind, numberAt(from));
  if (kind === 'move') return entering(view.front, words.move(nameAt(from)), kind, numberAt(from));
  const { card } = view.own.hand[from];
  if (kind === 'deploy')
    return entering(view.own.support, words.deploy(renderer.name(card.id)), kind, from + 1);
  const verb = card.type === 'countermeasure' ? 'arm' : 'play';
  return named(words[verb](renderer.name(card.id)), verb, from + 1);
}
