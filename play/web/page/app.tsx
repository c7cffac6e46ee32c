import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Scene } from '../protocol/messages.js';
import { classes } from './board.js';
import { BossBoard } from './boss/board.js';
import { Header, type Panel } from './header.js';
import { Help } from './help.js';
import { KardsBoard } from './kards/board.js';
import { Card } from './kards/card.js';
import { Library } from './library.js';
import { NewGame } from './new-game.js';
import { Ending, Guide, Hint, Invitation, Log, LogDrawer } from './panels.js';
import { Controls, Thoughts } from './review.js';
import type { Store } from './store.js';
import { WORDS, WordsContext } from './words.js';

function Board({ store, scene }: { store: Store; scene: Scene }): VNode {
  const { review, refusal, hint, live } = store.state;
  const props = {
    canAct: store.canAct,
    isReview: review !== null,
    refusal,
    hinted: review ? [] : ((hint ?? live?.status.guide)?.actions ?? []),
    move: (action: number, target?: string) => store.move({ action, target }),
    moveAll: (actions: readonly number[]) => store.move(...actions.map((action) => ({ action }))),
    refuse: (reason: string | null) => store.refuse(reason),
  };
  return scene.game === 'kards' ? (
    <KardsBoard scene={scene} {...props} />
  ) : (
    <BossBoard scene={scene} {...props} />
  );
}

export function App({ store }: { store: Store }): VNode {
  const {
    language,
    connection,
    live,
    deal,
    menu,
    review,
    position,
    hint,
    listing,
    isBusy,
    isFast,
    spotlight,
  } = store.state;
  const [panel, setPanel] = useState<Panel | null>(null);
  const words = WORDS[language];
  const shown = review ?? live;
  const close = (): void => setPanel(null);
  const { isShared, partner, nextGame, guide, step } = live?.status ?? {};
  const startGuide = menu && shown && (() => store.startGame({ game: shown.scene.game, guided: true }));
  const isAsking = review !== null && nextGame === 'waiting';
  const news = isShared ? words.shared : isAsking ? words.sequels.waiting : words.partner[partner ?? 'here'];
  const alarm = connection === 'open' ? news : words.connection[connection];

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
          <div role="status">
            {hint && !review && <Hint text={hint.text} close={() => store.closeHint()} />}
            {guide && !review && <Guide {...guide} />}
          </div>
          {startGuide && step === 0 && !hint && !review && <Invitation accept={startGuide} />}
          {review && <Thoughts review={review} />}
        </section>
        {shown && <Board key={review ? 'review' : deal} store={store} scene={shown.scene} />}
        {shown && <Log lines={shown.log} />}
        {review && position && <Controls store={store} review={review} position={position} />}
        {live?.scene.ending && !review && !isBusy && (
          <Ending store={store} scene={live.scene} status={live.status} />
        )}
        {spotlight && (
          <div class="spotlight" aria-hidden="true">
            <Card card={spotlight} />
          </div>
        )}
        {panel === 'log' && shown && <LogDrawer lines={shown.log} close={close} />}
        {panel === 'library' && <Library store={store} listing={listing} close={close} />}
        {panel === 'help' && shown && <Help scene={shown.scene} guide={startGuide} close={close} />}
        {panel === 'new' && live && menu && <NewGame store={store} menu={menu} live={live} close={close} />}
      </div>
    </WordsContext.Provider>
  );
}
