import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { PlayerArea, CardList } from '../../protocol/scenes.js';
import { classes } from '../board.js';
import { Dialog, IconButton } from '../controls.js';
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

interface SideBarProps {
  area: PlayerArea;
  side: 'own' | 'enemy';
  children?: ComponentChildren;
}

/** A side's name, kredits and deck. */
export function SideBar({ area, side, children }: SideBarProps): VNode {
  const words = useWords().kards;
  const [isListing, setListing] = useState(false);
  const { name, kredits, slots, deckSize } = area;
  const isHandKnown = area.hand.length === area.handSize;
  return (
    <div class={classes('side-bar', side, area.isActive && 'active')}>
      <div class="who">
        <Emblem nation={area.nation} />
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
      <IconButton
        icon="deck"
        label={`${words.deck} ${deckSize}`}
        data-key={`${side}-deck`}
        onClick={() => setListing(true)}
      >
        {deckSize}
      </IconButton>
      {children}
      {isListing && (
        <Dialog title={name} close={() => setListing(false)}>
          <div class="card-lists">
            <Cards title={isHandKnown ? words.deck : words.unseen} cards={area.unseen} />
            <Cards title={words.discards} cards={area.discards} />
          </div>
        </Dialog>
      )}
    </div>
  );
}
