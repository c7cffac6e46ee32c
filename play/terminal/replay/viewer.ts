import { on } from 'node:events';
import { clearScreenDown, cursorTo, emitKeypressEvents, type Key } from 'node:readline';
import type { Replay, Viewer } from '../../../env/core/recording/replay.js';
import type { Language } from '../../../env/core/text/language.js';
import { terminalPaint } from '../screen/terminal.js';
import { Pages } from './pages.js';
import { REPLAY_WORDS } from '../../text/replay-words.js';

const VIEWERS: readonly Viewer[] = ['all', 0, 1];
const QUITS = ['q', 'escape'];

/** Every page in order, for a pipe or a file. */
export function printReplay(replay: Replay, viewer: Viewer, language: Language): void {
  const pages = new Pages(replay, viewer, language, terminalPaint);
  let before = pages.title();
  for (const page of pages.from(0)) {
    console.log([...before, '', ...page].join('\n'));
    before = [];
  }
}

/** Where a key leads. Up and Down stop where the move passes to the other side. */
function positionAfter(key: string | undefined, position: number, { steps }: Replay): number {
  const isHandover = (at: number): boolean => steps[at]?.player !== steps[at - 1]?.player;
  const go = (by: number, stops: (at: number) => boolean = () => true): number => {
    let at = position + by;
    while (at > 0 && at < steps.length && !stops(at)) at += by;
    return Math.max(0, Math.min(steps.length, at));
  };
  if (key === 'right' || key === 'space' || key === 'return') return go(1);
  if (key === 'left' || key === 'backspace') return go(-1);
  if (key === 'down' || key === 'up') return go(key === 'down' ? 1 : -1, isHandover);
  return key === 'home' ? 0 : key === 'end' ? steps.length : position;
}

/** One page at a time, turned by key, until the user quits or the input ends. */
export async function browseReplay(
  replay: Replay,
  viewer: Viewer,
  language: Language,
  input: NodeJS.ReadStream,
  output: NodeJS.WritableStream & { rows?: number },
): Promise<void> {
  let position = 0;
  function draw(): void {
    const pages = new Pages(replay, viewer, language, terminalPaint);
    // The title may scroll away. The keys and the cursor take a row each.
    const [page] = pages.from(position, (output.rows || Infinity) - 2);
    cursorTo(output, 0, 0);
    clearScreenDown(output);
    output.write(
      [...pages.title(), '', ...page, terminalPaint('muted', REPLAY_WORDS[language].keys), ''].join('\n'),
    );
  }

  draw();
  emitKeypressEvents(input);
  input.setRawMode(true);
  try {
    for await (const [, key] of on(input, 'keypress', { close: ['end'] })) {
      const { name, ctrl } = key as Key;
      if (QUITS.includes(name ?? '') || (ctrl && (name === 'c' || name === 'd'))) return;
      if (name === 's') viewer = VIEWERS[(VIEWERS.indexOf(viewer) + 1) % VIEWERS.length];
      position = positionAfter(name, position, replay);
      draw();
    }
  } finally {
    input.setRawMode(false).pause();
  }
}
