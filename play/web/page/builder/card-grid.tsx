import type { TargetedKeyboardEvent, VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { Draft } from '../../protocol/builder.js';
import type { BuilderAction } from '../../protocol/requests.js';
import type { CardFace } from '../../protocol/scenes.js';
import { classes } from '../board.js';
import { IconButton } from '../controls.js';
import { Card } from '../kards/card.js';
import { useBuilderWords } from './words.js';

/** A user may load thousands of cards, and a page cannot draw that many quickly. */
const MAX_SHOWN = 400;

/** The same node is not drawn again, which keeps each press quick. */
const Face = ({ card }: { card: CardFace }): VNode => useMemo(() => <Card card={card} />, [card]);

interface CardGridProps {
  cards: readonly CardFace[];
  draft: Draft;
  act(action: BuilderAction): void;
  inspect(card: CardFace): void;
}

/** The whole grid is one stop for the Tab key, and the arrows move within it. */
export function CardGrid({ cards, draft, act, inspect }: CardGridProps): VNode {
  const words = useBuilderWords();
  const [focused, setFocused] = useState<CardFace>();
  const shown = cards.slice(0, MAX_SHOWN);
  const current = Math.max(0, shown.indexOf(focused!));
  const barred = new Set(draft.barred);
  const copies = new Map(Object.entries(draft.copies));

  function pressKey(event: TargetedKeyboardEvent<HTMLUListElement>): void {
    const { key, currentTarget: grid } = event;
    const columns = getComputedStyle(grid).gridTemplateColumns.split(' ').length;
    const moves = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns };
    const ends = { Home: -current, End: shown.length - 1 - current };
    const move = new Map(Object.entries({ ...moves, ...ends })).get(key);
    if (move !== undefined) grid.querySelectorAll<HTMLElement>('.choice')[current + move]?.focus();
    else if (key === 'Delete' || key === 'Backspace') act({ name: 'remove', card: shown[current].id });
    else return;
    event.preventDefault();
  }

  return (
    // Firefox would make the scrolling shelf a tab stop of its own.
    <div class="shelf" tabIndex={-1}>
      <ul aria-label={words.tabs.cards} onKeyDown={pressKey}>
        {shown.map((card, at) => {
          const held = copies.get(card.id);
          return (
            <li key={card.id} class={classes(held === undefined && barred.has(card.id) && 'barred')}>
              <button
                type="button"
                class="choice"
                data-card={card.id}
                data-repeats
                tabIndex={at === current ? 0 : -1}
                aria-label={held ? `${card.label} (${words.held(held)})` : card.label}
                onClick={() => act({ name: 'add', card: card.id })}
                onPointerEnter={() => inspect(card)}
                onFocus={() => (setFocused(card), inspect(card))}
              >
                <Face card={card} />
              </button>
              {held && (
                <IconButton
                  icon="remove"
                  class="count"
                  label={words.remove(card.name)}
                  data-repeats
                  tabIndex={-1}
                  onClick={() => act({ name: 'remove', card: card.id })}
                >
                  {held}×
                </IconButton>
              )}
            </li>
          );
        })}
      </ul>
      {cards.length === 0 && <p class="quiet">{words.noCards}</p>}
      {cards.length > MAX_SHOWN && <p class="quiet">{words.moreCards(cards.length - MAX_SHOWN)}</p>}
    </div>
  );
}
