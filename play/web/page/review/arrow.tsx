import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import type { MoveOption } from '../../protocol/review.js';
import { Arrow, type Point } from '../kards/drag.js';

function centreOf(selector: string): Point | undefined {
  const box = document.querySelector(selector)?.getBoundingClientRect();
  return box && { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

/** Joins the two things on the board that a move has marked. */
export function MoveArrow({ option }: { option: MoveOption }): VNode | null {
  const [[from, to], setEnds] = useState<readonly (Point | undefined)[]>([]);

  useLayoutEffect(() => {
    const listening = new AbortController();
    const measure = (): void => setEnds([centreOf('main .origin'), centreOf('.field .hinted:not(.origin)')]);
    document.querySelector('.hand .origin')?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
    measure();
    for (const name of ['scroll', 'resize'])
      addEventListener(name, measure, { capture: true, signal: listening.signal });
    return () => listening.abort();
  }, [option]);

  return from && to ? <Arrow from={from} to={to} class="advice" /> : null;
}
