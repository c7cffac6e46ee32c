import { useLayoutEffect, useState } from 'preact/hooks';
import { ACTION_PARTS, chooseAction } from '../../../../env/kards/rules/actions.js';
import type { Aim, BoardCard, KardsScene } from '../../protocol/scenes.js';
import type { BoardProps } from '../board.js';
import { useWords } from '../words.js';
import { nearestSlot, type Point } from './drag.js';
import {
  aimOf,
  attackOn,
  castAction,
  entryAt,
  focusNextStep,
  type LineName,
  type Source,
  startsAt,
} from './picks.js';

interface Pick {
  /** A pick lasts only as long as its scene. */
  readonly scene: KardsScene;
  readonly source: Source;
  /** The deployment whose place is chosen, and whose target is not yet. */
  readonly entry?: number;
}

/** A move as the player puts it together. Nothing is sent until it is whole, so any part can be taken back. */
export interface Picker {
  readonly picked: Source | null;
  /** While a target is being chosen for the picked card. */
  readonly aim: Aim | undefined;
  /** The action that plays the picked card, if that needs no target. */
  readonly cast: number | null;
  readonly prompt: string;
  isLegal(action: number | null): action is number;
  canStart(source: Source): boolean;
  isTarget(piece: BoardCard): boolean;
  /** Null takes the pick back. */
  pick(source: Source | null): void;
  toggle(source: Source): void;
  pressSlot(action: number): void;
  pressPiece(piece: BoardCard): void;
  pressLine(line: LineName): void;
  drop(at: Point | null): void;
}

export const sourceOf = ({ isOwn, unit, place, key }: BoardCard): Source | null =>
  isOwn && unit ? { zone: 'field', index: place, key } : null;

export function usePicker({ scene, canAct, move, refuse }: BoardProps<KardsScene>): Picker {
  const words = useWords().kards;
  const [last, setPick] = useState<Pick | null>(null);
  const current = last?.scene === scene ? last : null;
  const picked = current?.source ?? null;
  const { choice } = scene;
  const legal = canAct ? scene.legal : [];
  const isLegal = (action: number | null): action is number => action !== null && legal.includes(action);
  const canStart = (source: Source): boolean => legal.some((action) => startsAt(action, source, scene));
  const play = picked?.zone === 'hand' ? castAction(picked.index, scene) : null;
  const aim = aimOf(current?.entry ?? play, scene);
  const cast = aim === undefined && isLegal(play) ? play : null;

  function pick(source: Source | null): void {
    if (!canAct) return;
    const isPickable = source !== null && canStart(source);
    setPick(isPickable ? { scene, source } : null);
    refuse(source === null || isPickable ? null : scene.refusals[source.key]);
  }

  useLayoutEffect(() => {
    const cancel = ({ key }: KeyboardEvent): void => void (key === 'Escape' && pick(null));
    addEventListener('keydown', cancel);
    return () => removeEventListener('keydown', cancel);
  });

  useLayoutEffect(() => void (current && focusNextStep()), [current]);

  function prompt(): string {
    if (scene.legal.length === 0) return words.waiting;
    if (choice !== null) return choice.question;
    if (picked === null)
      return scene.legal.every((action) => ACTION_PARTS[action].kind === 'end') ? words.spent : words.pick;
    if (aim !== undefined) return aim.question;
    if (picked.zone === 'hand') return scene.legal.includes(play!) ? words.confirm : words.place;
    const kinds = scene.legal
      .filter((action) => startsAt(action, picked, scene))
      .map((action) => ACTION_PARTS[action].kind);
    if (!kinds.includes('move')) return words.attack;
    return kinds.includes('attack') ? words.command : words.advance;
  }

  const actionOn = (piece: BoardCard): number | null =>
    choice?.kind === 'target' ? chooseAction(piece.place) : attackOn(piece, picked);

  const toggle = (source: Source): void => pick(source.key === picked?.key ? null : source);

  const misplace = (): void => refuse(words.misplaced(prompt()));

  /** An illegal move is sent too, and the server's refusal gives the reason. */
  function pressPiece(piece: BoardCard): void {
    const action = actionOn(piece);
    const source = sourceOf(piece);
    if (aim !== undefined) move(aim.action, piece.key);
    else if (action !== null) move(action);
    else if (source !== null) toggle(source);
    else if (picked !== null) misplace();
  }

  function pressSlot(action: number): void {
    if (aimOf(action, scene) === undefined) return move(action);
    setPick({ scene, source: picked!, entry: action });
    refuse(null);
  }

  /** Tries to advance to a front that has no lit slot, so that the server says why it cannot. */
  function triesAdvance(line: string | undefined): boolean {
    const action = line === 'front' ? entryAt(line, 0, picked) : null;
    if (action === null || isLegal(action)) return false;
    move(action);
    return true;
  }

  function drop(at: Point | null): void {
    if (picked === null) return;
    const under = at && document.elementFromPoint(at.x, at.y);
    const key = under?.closest<HTMLElement>('.piece')?.dataset.key;
    if (!under?.closest('.field') || key === picked.key) return pick(null);
    const line = under.closest<HTMLElement>('.line');
    const piece = [...scene.own.support, ...scene.front, ...scene.enemy.support].find(
      (each) => each.key === key,
    );
    const slot = nearestSlot(line, at!);
    if (piece && (aim !== undefined || attackOn(piece, picked) !== null)) pressPiece(piece);
    else if (cast !== null) move(cast);
    else if (slot) slot.click();
    else if (!triesAdvance(line?.dataset.line)) misplace();
  }

  return {
    picked,
    aim,
    cast,
    prompt: prompt(),
    isLegal,
    canStart,
    isTarget: (piece) =>
      aim ? canAct && aim.targets.some(({ key }) => key === piece.key) : isLegal(actionOn(piece)),
    pick,
    toggle,
    pressSlot,
    pressPiece,
    pressLine: (line) => void (triesAdvance(line) || setPick(null)),
    drop,
  };
}
