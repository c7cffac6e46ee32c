import type { VNode } from 'preact';
import type { Scene, Status } from '../protocol/messages.js';
import { classes } from './board.js';
import { IconButton } from './controls.js';
import type { Store } from './store.js';
import { useWords } from './words.js';

export type Panel = 'help' | 'log' | 'library' | 'new';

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
  const status = review === null ? live?.status : undefined;
  const hints = status?.hints;
  return (
    <header class="top">
      <span class="brand">{scene ? words.games[scene.game] : 'kards-gym'}</span>
      <div class="heading">
        <h1>{scene?.title}</h1>
        {status && (
          <p class="opponent">
            {status.opponent === null ? scene?.game === 'boss' && scene.role : words.against(status.opponent)}
          </p>
        )}
        {status?.tower && <Tower {...status.tower} />}
      </div>
      <nav>
        {hints && (
          <IconButton
            icon="hint"
            class="hint-button"
            label={hints.left === null ? words.hint : words.hintsLeft(hints.left)}
            aria-keyshortcuts="h"
            disabled={!store.canAct || (hint !== null && hint.text === undefined)}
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
        {live && (
          <IconButton
            icon="library"
            class="library-button"
            label={words.library.title}
            onClick={() => (store.askLibrary(), open('library'))}
          />
        )}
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
