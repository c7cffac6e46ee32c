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
import type { KardsScene, BoardCard } from '../../protocol/scenes.js';

/** A card by its index in hand, or a unit by its place. */
export interface Source {
  readonly zone: 'hand' | 'field';
  readonly index: number;
}

const ZONES: Partial<Record<ActionKind, Source['zone']>> = {
  mark: 'hand',
  deploy: 'hand',
  play: 'hand',
  move: 'field',
  attack: 'field',
};

export function startsAt(action: number | null, source: Source | null, { choice }: KardsScene): boolean {
  if (action === null || source === null) return false;
  const { kind, from } = ACTION_PARTS[action];
  return (choice?.kind === 'hand' ? 'hand' : ZONES[kind]) === source.zone && from === source.index;
}

/** The action that uses a card in hand without a place: choosing it, or else playing or arming it. */
export const castAction = (index: number, { choice }: KardsScene): number =>
  choice?.kind === 'hand' ? chooseAction(index) : playAction(index);

/** After a pick by keyboard, the focus goes to what that has lit up. */
export function focusNextStep(): void {
  if (document.activeElement?.matches(':focus-visible'))
    document.querySelector<HTMLElement>('.field .lit[data-action]')?.focus();
}

/** The default action of a card or unit. If it has no legal one, the server's refusal of this one explains why. */
export function defaultAction({ zone, index }: Source, scene: KardsScene): number {
  const isDeployment = zone === 'hand' && scene.choice === null && scene.own.hand[index].card.stats !== null;
  if (zone === 'hand') return isDeployment ? deployAction(index, 0) : castAction(index, scene);
  if (index < FIRST_FRONT_PLACE) return moveAction(index, 0);
  return attackAction(index, scene.enemy.support.find(({ unit }) => unit === null)!.place);
}

/** The attack that a click on `piece` stands for. */
export const attackOn = (piece: BoardCard, source: Source | null): number | null =>
  source?.zone === 'field' && !piece.isOwn ? attackAction(source.index, piece.place) : null;

/** The action that would put the picked card or unit at this position of a line. */
export function entryAt(
  line: 'own' | 'front' | 'enemy',
  position: number,
  source: Source | null,
): number | null {
  if (line === 'own' && source?.zone === 'hand') return deployAction(source.index, position);
  const mayAdvance = line === 'front' && source?.zone === 'field' && source.index < FIRST_FRONT_PLACE;
  return mayAdvance ? moveAction(source.index, position) : null;
}
