import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Scene } from '../protocol/messages.js';
import { classes } from './board.js';
import { BossBoard } from './boss/board.js';
import { Header, type Panel } from './header.js';
import { KardsBoard } from './kards/board.js';
import { Card } from './kards/card.js';
import { NewGame } from './new-game.js';
import { Ending, Help, Hint, Log } from './panels.js';
import { Controls, Thoughts } from './review.js';
import type { Store } from './store.js';
import { WORDS, WordsContext } from './words.js';

function Board({ store, scene }: { store: Store; scene: Scene }): VNode {
  const { review, refusal, hint } = store.state;
  const props = {
    canAct: store.canAct,
    isReview: review !== null,
    refusal,
    hinted: hint?.action ?? null,
    move: (...actions: number[]) => store.move(...actions),
    clearRefusal: () => store.dismiss('refusal'),
  };
  return scene.game === 'kards' ? (
    <KardsBoard scene={scene} {...props} />
  ) : (
    <BossBoard scene={scene} {...props} />
  );
}

export function App({ store }: { store: Store }): VNode {
  const { language, connection, live, deal, menu, review, position, hint, isBusy, isFast, spotlight } =
    store.state;
  const [panel, setPanel] = useState<Panel | null>(null);
  const words = WORDS[language];
  const shown = review ?? live;
  const close = (): void => setPanel(null);
  const alarm =
    connection === 'open' ? words.partner[live?.status.partner ?? 'here'] : words.connection[connection];

  return (
    <WordsContext.Provider value={words}>
      <div
        class={classes('screen', shown?.scene.game, review && 'reviewing', isFast && 'fast')}
        aria-busy={isBusy}
      >
        <Header store={store} scene={shown?.scene} open={setPanel} />
        <section class="notes" aria-label={words.notes}>
          <p class="alarm" role="status">
            {alarm}
          </p>
          <div role="status">{hint && <Hint text={hint.text} close={() => store.dismiss('hint')} />}</div>
          {review && <Thoughts review={review} />}
        </section>
        {shown && <Board key={`${deal} ${language}`} store={store} scene={shown.scene} />}
        {shown && <Log lines={shown.log} isOpen={panel === 'log'} close={close} />}
        {review && position && <Controls store={store} review={review} position={position} />}
        {live?.scene.ending && !review && !isBusy && (
          <Ending store={store} ending={live.scene.ending} status={live.status} />
        )}
        {spotlight && (
          <div class="spotlight" aria-hidden="true">
            <Card card={spotlight} />
          </div>
        )}
        {panel === 'help' && shown && <Help game={shown.scene.game} close={close} />}
        {panel === 'new' && live && menu && (
          <NewGame menu={menu} live={live} start={(setup) => store.startGame(setup)} close={close} />
        )}
      </div>
    </WordsContext.Provider>
  );
}
