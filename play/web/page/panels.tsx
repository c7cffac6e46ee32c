import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Guidance, LogLine, Scene, Status } from '../protocol/messages.js';
import { classes } from './board.js';
import { Dialog, IconButton } from './controls.js';
import { Icon } from './icons.js';
import type { Store } from './store.js';
import { useWords } from './words.js';

interface LogProps {
  lines: readonly LogLine[];
}

function Lines({ lines }: LogProps): VNode {
  return (
    <div class="lines" role="log" tabIndex={0}>
      <div>
        {lines.map(({ kind, text }, index) => (
          <p key={index} class={kind}>
            {text}
          </p>
        ))}
      </div>
    </div>
  );
}

/** A small screen hides it, though a screen reader still hears it. */
export function Log({ lines }: LogProps): VNode {
  const words = useWords();
  return (
    <section class="log" aria-label={words.log}>
      <h2>{words.log}</h2>
      <Lines lines={lines} />
    </section>
  );
}

/** The log on a small screen. As a dialog, it takes every key and press from the board behind it. */
export function LogDrawer({ lines, close }: LogProps & { close(): void }): VNode {
  return (
    <Dialog title={useWords().log} class="drawer" close={close}>
      <Lines lines={lines} />
    </Dialog>
  );
}

export function ReplayLink({ game, isBrief }: { game: number; isBrief?: boolean }): VNode {
  const { save } = useWords().review;
  return (
    <a
      class={classes(isBrief && 'tool')}
      href={`replay?game=${game}`}
      title={save}
      aria-label={save}
      download
    >
      <Icon name="save" />
      {!isBrief && save}
    </a>
  );
}

export function Hint({ text, close }: { text: string | undefined; close(): void }): VNode {
  const words = useWords();
  return (
    <div class="hint">
      <Icon name="hint" />
      <p>{text ?? words.thinking}</p>
      <IconButton icon="close" label={words.close} onClick={close} />
    </div>
  );
}

export function Guide({ text, number, count }: Guidance): VNode {
  return (
    <div class="hint guide">
      <Icon name="help" />
      <p>
        <b>{useWords().guide.step(number, count)}</b> {text}
      </p>
    </div>
  );
}

export function Invitation({ accept }: { accept(): void }): VNode {
  const { invitation, start } = useWords().guide;
  return (
    <p class="invitation">
      {invitation} <button onClick={accept}>{start}</button>
    </p>
  );
}

interface EndingProps {
  store: Store;
  scene: Scene;
  status: Status;
}

export function Ending({ store, scene, status }: EndingProps): VNode {
  const { result, text } = scene.ending!;
  const finished = status.finished!;
  const words = useWords();
  const panel = useRef<HTMLElement>(null);
  useLayoutEffect(() => panel.current!.focus(), []);
  return (
    <section ref={panel} class={`ending ${result}`} aria-label={words.results[result]} tabIndex={-1}>
      <Icon name={result} />
      <h2>{words.results[result]}</h2>
      {scene.game === 'boss' && <p class="quiet">{scene.news}</p>}
      <p>{text}</p>
      {status.nextGame === 'realGame' && <p>{words.guide.done}</p>}
      {status.tower?.news && <p>{status.tower.news}</p>}
      <div class="buttons">
        <button
          class="button primary"
          disabled={status.nextGame === 'waiting'}
          onClick={() => store.startGame()}
        >
          {words.sequels[status.nextGame]}
        </button>
        <button class="button" onClick={() => store.seek(finished)}>
          <Icon name="eye" />
          {words.review.open}
        </button>
      </div>
      <ReplayLink game={finished.game} />
    </section>
  );
}
