import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Action, markAction } from '../../../../env/kards/rules/actions.js';
import { BOARD_WORDS } from '../../../../env/kards/display/words.js';
import type { KardsScene } from '../../protocol/scenes.js';
import { type BoardProps, classes } from '../board.js';
import { useWords } from '../words.js';
import { Card, type Inspect } from './card.js';

interface MulliganProps extends BoardProps<KardsScene> {
  inspect: Inspect;
}

/** The game's marks cannot be undone, so the page keeps its own until they are confirmed. */
export function Mulligan({
  scene,
  canAct,
  isReview,
  refusal,
  hinted,
  moveAll,
  inspect,
}: MulliganProps): VNode {
  const { kards: words, language } = useWords();
  const [picked, setPicked] = useState<readonly number[]>([]);
  const { hand } = scene.own;
  const isMarked = (index: number): boolean => hand[index].mark === 'marked' || picked.includes(index);
  const count = hand.filter((_, index) => isMarked(index)).length;

  function toggle(index: number): void {
    if (!canAct || hand[index].mark !== null) return;
    setPicked(picked.includes(index) ? picked.filter((other) => other !== index) : [...picked, index]);
  }

  function confirm(): void {
    moveAll([...picked.map(markAction), Action.End]);
    setPicked([]);
  }

  return (
    <section class="mulligan">
      {refusal && (
        <p class="prompt refusal" role="status">
          {refusal}
        </p>
      )}
      {!isReview && <p role="status">{scene.legal.length > 0 ? words.mulligan : words.waiting}</p>}
      <div class="offer">
        {hand.map(({ key, card }, index) => (
          <button
            key={key}
            class={classes('held', hinted.includes(markAction(index)) && 'hinted')}
            data-key={key}
            data-from="own-deck"
            aria-label={card.label}
            aria-pressed={isMarked(index)}
            aria-keyshortcuts={`${index + 1}`}
            {...inspect(key)}
            onClick={() => toggle(index)}
          >
            <Card card={card} />
            {isMarked(index) && <span class="ribbon">{BOARD_WORDS[language].states.marked}</span>}
          </button>
        ))}
      </div>
      {(!isReview || hinted[0] === Action.End) && (
        <button
          class={classes('button primary', hinted[0] === Action.End && 'hinted')}
          data-action={Action.End}
          aria-keyshortcuts="e"
          disabled={!canAct}
          onClick={confirm}
        >
          {count === 0 ? words.keep : words.replace(count)}
        </button>
      )}
    </section>
  );
}
