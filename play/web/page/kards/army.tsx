import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Army, CardList } from '../../kards/scene.js';
import { classes } from '../board.js';
import { Dialog, Tool } from '../controls.js';
import { useWords } from '../words.js';
import { Emblem } from './art.js';

function Cards({ title, cards }: { title: string; cards: CardList }): VNode {
  return (
    <section>
      <h3>{title}</h3>
      {cards.length === 0 && <p class="quiet">{useWords().kards.none}</p>}
      <ul>
        {cards.map(({ name, cost, copies }) => (
          <li key={name}>
            <b class="stat cost">{cost}</b>
            <span>{name}</span>×{copies}
          </li>
        ))}
      </ul>
    </section>
  );
}

interface ArmyBarProps {
  army: Army;
  side: 'own' | 'enemy';
  children?: ComponentChildren;
}

/** A side's name, kredits and deck. */
export function ArmyBar({ army, side, children }: ArmyBarProps): VNode {
  const words = useWords().kards;
  const [isListing, setListing] = useState(false);
  const { name, kredits, slots, deckSize } = army;
  const isHandKnown = army.hand.length === army.handSize;
  return (
    <div class={classes('army', side, army.isActive && 'active')}>
      <div class="who">
        <Emblem nation={army.nation} />
        <h2>{name}</h2>
      </div>
      <div
        class="kredits"
        role="img"
        aria-label={`${words.kredits} ${kredits}/${slots}`}
        title={words.kredits}
        data-key={`${side}-kredits`}
      >
        <b>{kredits}</b>
        <span>/{slots} K</span>
        <span class="pips">
          {Array.from({ length: slots }, (_, slot) => (
            <i key={slot} class={classes(slot < kredits && 'full')} />
          ))}
        </span>
      </div>
      <Tool
        icon="deck"
        label={`${words.deck} ${deckSize}`}
        data-key={`${side}-deck`}
        onClick={() => setListing(true)}
      >
        {deckSize}
      </Tool>
      {children}
      {isListing && (
        <Dialog title={name} close={() => setListing(false)}>
          <div class="card-lists">
            <Cards title={isHandKnown ? words.deck : words.unseen} cards={army.unseen} />
            <Cards title={words.discards} cards={army.discards} />
          </div>
        </Dialog>
      )}
    </div>
  );
}
