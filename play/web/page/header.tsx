import type { VNode } from 'preact';
import type { Scene, Status } from '../protocol/messages.js';
import { classes } from './board.js';
import { IconButton } from './controls.js';
import type { Store } from './store.js';
import { useWords } from './words.js';

export type Panel = 'help' | 'log' | 'new';

function Tower({ floors, floor }: NonNullable<Status['tower']>): VNode {
  return (
    <ol class="tower" aria-label={useWords().games.tower}>
      {floors.map((step) => (
        <li key={step} class={classes(step < floor && 'cleared')} aria-current={step === floor && 'step'}>
          {step}
        </li>
      ))}
    </ol>
  );
}

interface HeaderProps {
  store: Store;
  scene: Scene | undefined;
  open(panel: Panel): void;
}

export function Header({ store, scene, open }: HeaderProps): VNode {
  const words = useWords();
  const { live, menu, review, hint, isFast, language } = store.state;
  const hints = review === null ? live?.status.hints : null;
  return (
    <header class="top">
      <span class="brand">{scene ? words.games[scene.game] : 'kards-gym'}</span>
      <h1>{scene?.title}</h1>
      {live?.status.tower && <Tower {...live.status.tower} />}
      <nav>
        {hints && (
          <IconButton
            icon="hint"
            class="hint-button"
            label={hints.left === null ? words.hint : words.hintsLeft(hints.left)}
            aria-keyshortcuts="h"
            disabled={!store.canAct || hint !== null}
            onClick={() => store.askHint()}
          >
            {hints.left}
          </IconButton>
        )}
        <IconButton icon="log" class="narrow-only" label={words.log} onClick={() => open('log')} />
        <IconButton
          icon="fast"
          label={words.fast}
          aria-pressed={isFast}
          onClick={() => store.setFast(!isFast)}
        />
        <IconButton icon="help" label={words.help} aria-keyshortcuts="?" onClick={() => open('help')} />
        {menu && <IconButton icon="add" label={words.newGame} onClick={() => open('new')} />}
        <button
          class="tool"
          lang={language === 'en' ? 'zh' : 'en'}
          onClick={() => store.setLanguage(language === 'en' ? 'zh' : 'en')}
        >
          {words.otherLanguage}
        </button>
      </nav>
    </header>
  );
}
