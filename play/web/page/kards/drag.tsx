import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';

/** A press that travels less is a click. */
const SLACK_PX = 10;

export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Press extends Point {
  /** Whether a sideways movement scrolls what was pressed, and is then no drag. */
  readonly scrolls: boolean;
  /** Called once the press turns out to be a drag. */
  pick(): void;
}

export function Arrow({ from, to, class: kind = '' }: { from: Point; to: Point; class?: string }): VNode {
  return (
    <svg class={`arrow ${kind}`} aria-hidden="true">
      <path d={`M${from.x} ${from.y}Q${from.x} ${to.y} ${to.x} ${to.y}`} />
      <circle cx={to.x} cy={to.y} r="11" />
    </svg>
  );
}

/** The slot of a line that is nearest to a point, since a unit may be dropped anywhere on its line. */
export function nearestSlot(line: Element | null, { x }: Point): HTMLElement | undefined {
  const away = (slot: Element): number => Math.abs(slot.getBoundingClientRect().x + slot.clientWidth / 2 - x);
  return [...(line?.querySelectorAll<HTMLElement>('.slot.lit') ?? [])].sort((a, b) => away(a) - away(b))[0];
}

interface DragProps {
  press: Press;
  /** Ends a drag: where it was let go, or null if the browser took it over. */
  drop(at: Point | null): void;
  /** Ends the press, whether or not it was a drag. */
  end(): void;
}

/** Follows a press, by mouse or finger, with an arrow. */
export function Drag({ press, drop, end }: DragProps): VNode | null {
  const [tip, setTip] = useState<Point | null>(null);

  useLayoutEffect(() => {
    const listening = new AbortController();
    const { signal } = listening;
    const finish = (at: Point | null): void => {
      if (tip !== null) drop(at);
      end();
    };
    const follow = ({ clientX: x, clientY: y, buttons }: PointerEvent): void => {
      if (buttons === 0) return finish(null);
      if (tip === null) {
        const [across, along] = [Math.abs(x - press.x), Math.abs(y - press.y)];
        if (Math.hypot(across, along) < SLACK_PX) return;
        if (press.scrolls && across > along) return end();
        press.pick();
      }
      setTip({ x, y });
    };
    addEventListener('pointermove', follow, { signal });
    addEventListener('pointerup', ({ clientX: x, clientY: y }) => finish({ x, y }), { signal });
    addEventListener('pointercancel', () => finish(null), { signal });
    return () => listening.abort();
  });

  return tip && <Arrow from={press} to={tip} />;
}
