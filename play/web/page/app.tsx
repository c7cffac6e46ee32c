import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Scene } from '../protocol.js';
import { classes } from './board.js';
import { BossBoard } from './boss/table.js';
import { Header, type Panel } from './header.js';
import { KardsBoard } from './kards/board.js';
import { Card } from './kards/card.js';
import { NewGame } from './new-game.js';
import { Ending, Help, Hint, Log } from './panels.js';
import { Controls, Thoughts } from './review.js';
import type { Session } from './session.js';
import { WORDS, WordsContext } from './words.js';

function Board({ session, scene }: { session: Session; scene: Scene }): VNode {
  const { review, refusal, hint } = session.state;
  const props = {
    canAct: session.canAct,
    isReview: review !== null,
    refusal,
    hinted: hint?.action ?? null,
    move: (...actions: number[]) => session.move(...actions),
    clearRefusal: () => session.dismiss('refusal'),
  };
  return scene.game === 'kards' ? (
    <KardsBoard scene={scene} {...props} />
  ) : (
    <BossBoard scene={scene} {...props} />
  );
}

export function App({ session }: { session: Session }): VNode {
  const { language, link, live, deal, menu, review, vantage, hint, isBusy, isFast, spotlight } =
    session.state;
  const [panel, setPanel] = useState<Panel | null>(null);
  const words = WORDS[language];
  const shown = review ?? live;
  const close = (): void => setPanel(null);
  const alarm = link === 'open' ? words.partner[live?.status.partner ?? 'here'] : words.link[link];

  return (
    <WordsContext.Provider value={words}>
      <div
        class={classes('screen', shown?.scene.game, review && 'reviewing', isFast && 'fast')}
        aria-busy={isBusy}
      >
        <Header session={session} scene={shown?.scene} open={setPanel} />
        <section class="notes" aria-label={words.notes}>
          <p class="alarm" role="status">
            {alarm}
          </p>
          <div role="status">{hint && <Hint text={hint.text} close={() => session.dismiss('hint')} />}</div>
          {review && <Thoughts review={review} />}
        </section>
        {shown && <Board key={`${deal} ${language}`} session={session} scene={shown.scene} />}
        {shown && <Log lines={shown.log} isOpen={panel === 'log'} close={close} />}
        {review && vantage && <Controls session={session} review={review} vantage={vantage} />}
        {live?.scene.ending && !review && !isBusy && (
          <Ending session={session} ending={live.scene.ending} status={live.status} />
        )}
        {spotlight && (
          <div class="spotlight" aria-hidden="true">
            <Card card={spotlight} />
          </div>
        )}
        {panel === 'help' && shown && <Help game={shown.scene.game} close={close} />}
        {panel === 'new' && live && menu && (
          <NewGame menu={menu} live={live} start={(setup) => session.startGame(setup)} close={close} />
        )}
      </div>
    </WordsContext.Provider>
  );
}
