import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { LogLine, Scene, Status } from '../protocol/messages.js';
import { classes } from './board.js';
import { Dialog, IconButton } from './controls.js';
import { Icon } from './icons.js';
import type { Store } from './store.js';
import { useWords } from './words.js';

interface LogProps {
  lines: readonly LogLine[];
  /** A narrow screen shows it only on request, though a screen reader always hears it. */
  isOpen: boolean;
  close(): void;
}

export function Log({ lines, isOpen, close }: LogProps): VNode {
  const words = useWords();
  return (
    <section class={classes('log', isOpen && 'open')} aria-label={words.log}>
      <header>
        <h2>{words.log}</h2>
        {isOpen && <IconButton icon="close" label={words.close} onClick={close} />}
      </header>
      <div role="log" tabIndex={0}>
        <div>
          {lines.map(({ kind, text }, index) => (
            <p key={index} class={kind}>
              {text}
            </p>
          ))}
        </div>
      </div>
    </section>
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

export function Help({ game, close }: { game: Scene['game']; close(): void }): VNode {
  const words = useWords();
  return (
    <Dialog title={words.help} close={close}>
      <ol class="rules">
        {words[game].rules.map((rule) => (
          <li key={rule}>{rule}</li>
        ))}
      </ol>
      <p class="quiet">{words[game].keys}</p>
    </Dialog>
  );
}

interface EndingProps {
  store: Store;
  ending: NonNullable<Scene['ending']>;
  status: Status;
}

export function Ending({ store, ending: { result, text }, status }: EndingProps): VNode {
  const words = useWords();
  const panel = useRef<HTMLElement>(null);
  useLayoutEffect(() => panel.current!.focus(), []);
  return (
    <section ref={panel} class={`ending ${result}`} aria-label={words.results[result]} tabIndex={-1}>
      <Icon name={result} />
      <h2>{words.results[result]}</h2>
      <p>{text}</p>
      {status.tower?.news && <p>{status.tower.news}</p>}
      <div class="buttons">
        <button
          class="button primary"
          disabled={status.nextGame === 'waiting'}
          onClick={() => store.startGame()}
        >
          {words.sequels[status.nextGame]}
        </button>
        <button class="button" onClick={() => store.seek({ index: 0, seat: status.seat, showsAll: true })}>
          <Icon name="eye" />
          {words.review.open}
        </button>
      </div>
      <a href="replay" download>
        <Icon name="save" />
        {words.review.save}
      </a>
    </section>
  );
}
