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
import { MoveArrow } from './review/arrow.js';
import { Controls } from './review/controls.js';
import { shownOption } from './review/figures.js';
import { ReviewPanel } from './review/panel.js';
import type { Store } from './store.js';
import { WORDS, WordsContext } from './words.js';

function Board({ store, scene }: { store: Store; scene: Scene }): VNode {
  const { review, pickedMove, refusal, hint, live, isBusy } = store.state;
  const decision = review?.decision;
  const option = decision && decision.player === review.seat ? shownOption(decision, pickedMove) : undefined;
  const props = {
    canAct: store.canAct,
    isReview: review !== null,
    refusal,
    hinted: option ? [option.action] : review ? [] : ((hint ?? live?.status.guide)?.actions ?? []),
    hintedTarget: option?.target,
    move: (action: number, target?: string) => store.move({ action, target }),
    moveAll: (actions: readonly number[]) => store.move(...actions.map((action) => ({ action }))),
    refuse: (reason: string | null) => store.refuse(reason),
  };
  return scene.game === 'kards' ? (
    <>
      <KardsBoard scene={scene} {...props} />
      {option && !isBusy && <MoveArrow option={option} />}
    </>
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
          {review && <ReviewPanel store={store} review={review} />}
        </section>
        {shown && <Board key={review ? 'review' : deal} store={store} scene={shown.scene} />}
        {shown && <Log lines={shown.log} />}
        {review && position && <Controls store={store} review={review} position={position} />}
        {live?.scene.ending && live.status.finished && !review && !isBusy && (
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
