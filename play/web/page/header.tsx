import type { VNode } from 'preact';
import type { Scene, Status } from '../protocol.js';
import { classes } from './board.js';
import { Tool } from './controls.js';
import type { Session } from './session.js';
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
  session: Session;
  scene: Scene | undefined;
  open(panel: Panel): void;
}

export function Header({ session, scene, open }: HeaderProps): VNode {
  const words = useWords();
  const { live, menu, review, hint, isFast, language } = session.state;
  const hints = review === null ? live?.status.hints : null;
  return (
    <header class="top">
      <span class="brand">{scene ? words.games[scene.game] : 'kards-gym'}</span>
      <h1>{scene?.title}</h1>
      {live?.status.tower && <Tower {...live.status.tower} />}
      <nav>
        {hints && (
          <Tool
            icon="hint"
            class="hint-button"
            label={hints.left === null ? words.hint : words.hintsLeft(hints.left)}
            aria-keyshortcuts="h"
            disabled={!session.canAct || hint !== null}
            onClick={() => session.askHint()}
          >
            {hints.left}
          </Tool>
        )}
        <Tool icon="log" class="narrow-only" label={words.log} onClick={() => open('log')} />
        <Tool icon="fast" label={words.fast} aria-pressed={isFast} onClick={() => session.setFast(!isFast)} />
        <Tool icon="help" label={words.help} aria-keyshortcuts="?" onClick={() => open('help')} />
        {menu && <Tool icon="add" label={words.newGame} onClick={() => open('new')} />}
        <button
          class="tool"
          lang={language === 'en' ? 'zh' : 'en'}
          onClick={() => session.setLanguage(language === 'en' ? 'zh' : 'en')}
        >
          {words.otherLanguage}
        </button>
      </nav>
    </header>
  );
}
