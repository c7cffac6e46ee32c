import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';

/** A press that travels less is a click. */
const SLACK_PX = 10;

export interface Press {
  readonly x: number;
  readonly y: number;
  /** Called once the press turns out to be a drag. */
  pick(): void;
}

/** What takes a drop here. An order may land anywhere on the field, and a unit anywhere on its line. */
function targetAt(x: number, y: number): HTMLElement | undefined {
  const under = document.elementFromPoint(x, y);
  const direct =
    under?.closest<HTMLElement>('.field [data-action]') ??
    under?.closest('.field')?.querySelector<HTMLElement>('.cast');
  if (direct) return direct;
  const away = (slot: Element): number => Math.abs(slot.getBoundingClientRect().x + slot.clientWidth / 2 - x);
  const slots = under?.closest('.line')?.querySelectorAll<HTMLElement>('.slot') ?? [];
  return [...slots].sort((a, b) => away(a) - away(b))[0];
}

interface DragProps {
  press: Press;
  /** With the action that it was dropped on, if any. */
  end(action: number | null): void;
}

/** Follows a press, by mouse or finger, with an arrow. */
export function Drag({ press, end }: DragProps): VNode | null {
  const [tip, setTip] = useState<{ x: number; y: number } | null>(null);

  useLayoutEffect(() => {
    const listening = new AbortController();
    const { signal } = listening;
    let isDrag = false;
    const follow = ({ clientX: x, clientY: y, buttons }: PointerEvent): void => {
      if (buttons === 0) return end(null);
      if (!isDrag && Math.hypot(x - press.x, y - press.y) < SLACK_PX) return;
      if (!isDrag) press.pick();
      isDrag = true;
      setTip({ x, y });
    };
    const drop = ({ clientX, clientY }: PointerEvent): void => {
      const action = isDrag ? targetAt(clientX, clientY)?.dataset.action : undefined;
      end(action === undefined ? null : Number(action));
    };
    addEventListener('pointermove', follow, { signal });
    addEventListener('pointerup', drop, { signal });
    addEventListener('pointercancel', () => end(null), { signal });
    return () => listening.abort();
  }, [press]);

  return (
    tip && (
      <svg class="arrow" aria-hidden="true">
        <path d={`M${press.x} ${press.y}Q${press.x} ${tip.y} ${tip.x} ${tip.y}`} />
        <circle cx={tip.x} cy={tip.y} r="11" />
      </svg>
    )
  );
}
