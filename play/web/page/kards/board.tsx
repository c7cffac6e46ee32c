import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { PlayerArea, KardsScene } from '../../protocol/scenes.js';
import { type BoardProps, classes } from '../board.js';
import { useWords } from '../words.js';
import { SideBar } from './side-bar.js';
import { Battle } from './battle.js';
import { Detail, type Subject } from './card.js';
import { Mulligan } from './mulligan.js';

/** Card backs, but for the cards that the viewer knows. */
function EnemyHand({ area, inspect }: { area: PlayerArea; inspect(subject: Subject): void }): VNode {
  const { nation, hand, handSize } = area;
  return (
    <div
      class="enemy-hand"
      role="group"
      aria-label={`${useWords().kards.hand} ${handSize}`}
      data-key="enemy-hand"
    >
      {hand.map(({ key, card, mark, notes }) => (
        <button
          key={key}
          class={classes('glimpse', card.nation, mark)}
          aria-label={card.label}
          onPointerEnter={() => inspect({ card, traits: [...card.keywords, ...notes] })}
          onFocus={() => inspect({ card, traits: [...card.keywords, ...notes] })}
        >
          <b class="stat cost">{card.cost}</b>
          <span>{card.name}</span>
        </button>
      ))}
      {Array.from({ length: handSize - hand.length }, (_, index) => (
        <i key={index} class={`back ${nation}`} data-key={`back-${index}`} data-from="enemy-deck" />
      ))}
    </div>
  );
}

export function KardsBoard(props: BoardProps<KardsScene>): VNode {
  const { scene } = props;
  const [subject, inspect] = useState<Subject | null>(null);
  return (
    <>
      <main class={`kards-board in-${scene.stage}`}>
        <SideBar area={scene.enemy} side="enemy">
          <EnemyHand area={scene.enemy} inspect={inspect} />
        </SideBar>
        {scene.stage === 'battle' ? (
          <Battle {...props} inspect={inspect} />
        ) : (
          <>
            <Mulligan {...props} inspect={inspect} />
            <SideBar area={scene.own} side="own" />
          </>
        )}
      </main>
      <Detail subject={subject} />
    </>
  );
}
