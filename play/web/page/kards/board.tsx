import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { HeldCard, PlayerArea, KardsScene } from '../../protocol/scenes.js';
import { type BoardProps, classes } from '../board.js';
import { useWords } from '../words.js';
import { SideBar } from './side-bar.js';
import { Battle } from './battle.js';
import { Detail, type Inspect, type Subject } from './card.js';
import { Mulligan } from './mulligan.js';

const heldSubject = ({ card, notes }: Pick<HeldCard, 'card' | 'notes'>): Subject => ({
  card,
  traits: [...card.keywords, ...notes],
});

/** All that the card panel can show, by key. It reads the scene afresh, so it never shows what no longer holds. */
function subjectsIn({ own, enemy, front, choice }: KardsScene): Map<string, Subject> {
  const pieces = [...own.support, ...front, ...enemy.support];
  return new Map([
    ...pieces.map(
      ({ key, unit, name, traits }) => [key, { card: unit?.card ?? name, traits, id: unit?.id }] as const,
    ),
    ...own.hand.map((held) => [held.key, heldSubject(held)] as const),
    ...enemy.hand.map((held) => [`enemy-${held.key}`, heldSubject(held)] as const),
    ...(choice?.offers ?? []).flatMap((offer) =>
      'card' in offer
        ? [[`offer-${offer.action}`, heldSubject({ card: offer.card, notes: [] })] as const]
        : [],
    ),
  ]);
}

/** Card backs, but for the cards that the viewer knows. */
function EnemyHand({ area, inspect }: { area: PlayerArea; inspect: Inspect }): VNode {
  const { nation, hand, handSize } = area;
  return (
    <div
      class="enemy-hand"
      role="group"
      aria-label={`${useWords().kards.hand} ${handSize}`}
      data-key="enemy-hand"
    >
      {hand.map(({ key, card, mark }) => (
        <button
          key={key}
          class={classes('glimpse', card.nation, mark)}
          aria-label={card.label}
          {...inspect(`enemy-${key}`)}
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
  const [inspected, setInspected] = useState('');
  const inspect: Inspect = (key) => ({
    onPointerEnter: () => setInspected(key),
    onFocus: () => setInspected(key),
  });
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
      <Detail subject={subjectsIn(scene).get(inspected) ?? null} />
    </>
  );
}
