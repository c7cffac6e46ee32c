// From what is picked to the actions that it may take. Which of them are legal is for the server to say.
import {
  ACTION_PARTS,
  type ActionKind,
  attackAction,
  chooseAction,
  deployAction,
  FIRST_FRONT_PLACE,
  moveAction,
  playAction,
} from '../../../../env/kards/rules/actions.js';
import type { Aim, BoardCard, KardsScene } from '../../protocol/scenes.js';

export type LineName = 'own' | 'front' | 'enemy';

/** A card by its index in hand, or a unit by its place. */
export interface Source {
  readonly zone: 'hand' | 'field';
  readonly index: number;
  readonly key: string;
}

const ZONES: Partial<Record<ActionKind, Source['zone']>> = {
  mark: 'hand',
  deploy: 'hand',
  play: 'hand',
  move: 'field',
  attack: 'field',
};

export function startsAt(action: number | undefined, source: Source | null, { choice }: KardsScene): boolean {
  if (action === undefined || source === null) return false;
  const { kind, from } = ACTION_PARTS[action];
  return (choice?.kind === 'hand' ? 'hand' : ZONES[kind]) === source.zone && from === source.index;
}

/** The action that uses a card in hand without a place: choosing it, or else playing or arming it. */
export const castAction = (index: number, { choice }: KardsScene): number =>
  choice?.kind === 'hand' ? chooseAction(index) : playAction(index);

export const aimOf = (action: number | null | undefined, { aims }: KardsScene): Aim | undefined =>
  aims.find((aim) => aim.action === action);

/** After a pick by keyboard, the focus goes to what that has lit up. */
export function focusNextStep(): void {
  if (document.activeElement?.matches(':focus-visible'))
    document.querySelector<HTMLElement>('.field .lit:is(.target, .slot, .cast)')?.focus();
}

/** The attack that a click on `piece` stands for. */
export const attackOn = (piece: BoardCard, source: Source | null): number | null =>
  source?.zone === 'field' && !piece.isOwn ? attackAction(source.index, piece.place) : null;

/** The action that would put the picked card or unit at this position of a line. */
export function entryAt(line: LineName, position: number, source: Source | null): number | null {
  if (line === 'own' && source?.zone === 'hand') return deployAction(source.index, position);
  const mayAdvance = line === 'front' && source?.zone === 'field' && source.index < FIRST_FRONT_PLACE;
  return mayAdvance ? moveAction(source.index, position) : null;
}

/** Whether an advised move puts a unit at this position of a line. */
export function entersAt([action]: readonly number[], line: LineName, position: number): boolean {
  const { kind, to } = ACTION_PARTS[action] ?? {};
  return kind === { own: 'deploy', front: 'move', enemy: null }[line] && to === position;
}

/** Whether an advised move attacks or chooses `piece`. */
export function endsAt([action, answer]: readonly number[], piece: BoardCard, scene: KardsScene): boolean {
  const { kind, from, to } = ACTION_PARTS[action] ?? {};
  if (kind === 'attack') return to === piece.place;
  if (kind === 'choose') return scene.choice?.kind === 'target' && from === piece.place;
  return aimOf(action, scene)?.targets.find((target) => target.action === answer)?.key === piece.key;
}
