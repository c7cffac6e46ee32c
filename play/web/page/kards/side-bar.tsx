import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { BOARD_WORDS } from '../../../../env/kards/display/words.js';
import { MAX_SLOTS } from '../../../../env/kards/state/limits.js';
import type { PlayerArea, CardList } from '../../protocol/scenes.js';
import { classes } from '../board.js';
import { Dialog, IconButton } from '../controls.js';
import { useWords } from '../words.js';
import { Emblem } from './art.js';

function Cards({
  title,
  cards,
  footnote,
}: {
  title: string;
  cards: CardList;
  footnote?: string | false;
}): VNode {
  return (
    <section>
      <h3>{title}</h3>
      {cards.length === 0 && <p class="quiet">{useWords().kards.none}</p>}
      <ul>
        {cards.map(({ name, cost, copies }, index) => (
          <li key={index}>
            <b class="stat cost">{cost}</b>
            <span>{name}</span>×{copies}
          </li>
        ))}
      </ul>
      {footnote && <p class="quiet">{footnote}</p>}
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
  const { kards: words, language } = useWords();
  const board = BOARD_WORDS[language];
  const [isListing, setListing] = useState(false);
  const { name, kredits, slots, deckSize } = area;
  const isAllKnown = area.unseen.reduce((sum, { copies }) => sum + copies, area.unknown) === deckSize;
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
        <span class={classes('pips', slots > MAX_SLOTS && 'extra')}>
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
            {area.top.length > 0 && <Cards title={board.top} cards={area.top} />}
            {area.removed.length > 0 && <Cards title={board.removed} cards={area.removed} />}
            <Cards
              title={isAllKnown ? words.deck : words.unseen}
              cards={area.unseen}
              footnote={area.unknown > 0 && words.unknown(area.unknown)}
            />
            <Cards title={words.discards} cards={area.discards} />
          </div>
        </Dialog>
      )}
    </div>
  );
}
