import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { BOARD_WORDS } from '../../../../env/kards/display/words.js';
import type { Offer } from '../../protocol/scenes.js';
import { classes } from '../board.js';
import { Icon } from '../icons.js';
import { useWords } from '../words.js';
import { focusNextStep } from './picks.js';
import { Card, type Inspect } from './card.js';

interface OffersProps {
  offers: readonly Offer[];
  canAct: boolean;
  hinted: number | undefined;
  move(action: number): void;
  inspect: Inspect;
}

/** The cards or options of a choice, over the battlefield. A card is picked first, so that a finger can read it. */
export function Offers({ offers, canAct, hinted, move, inspect }: OffersProps): VNode {
  const { kards: words, language } = useWords();
  const [picked, setPicked] = useState<Offer | null>(null);
  const [isPeeking, setPeeking] = useState(false);
  const chosen = offers.find((offer) => offer === picked);
  useLayoutEffect(() => void (chosen && focusNextStep()), [chosen]);

  function button(offer: Offer, index: number): VNode {
    const { action } = offer;
    const kind = classes(
      offer === chosen ? 'picked' : canAct && !chosen && 'lit',
      action === hinted && 'hinted',
    );
    const key = index < 9 ? `${index + 1}` : undefined;
    if ('text' in offer) {
      return (
        <button
          key={action}
          class={`option ${kind}`}
          aria-keyshortcuts={key}
          data-action={action}
          aria-disabled={!canAct}
          onClick={() => canAct && move(action)}
        >
          <b>{index + 1}</b>
          {offer.text}
        </button>
      );
    }
    return (
      <button
        key={action}
        class={`held ${kind}`}
        aria-label={offer.card.label}
        aria-pressed={offer === chosen}
        aria-keyshortcuts={key}
        {...inspect(`offer-${action}`)}
        onClick={() => setPicked(canAct && offer !== chosen ? offer : null)}
      >
        <Card card={offer.card} />
      </button>
    );
  }

  return (
    <section class={classes('offers', isPeeking && 'peeking')} aria-label={words.choose}>
      {!isPeeking && <div class={classes('offered', offers.length > 4 && 'many')}>{offers.map(button)}</div>}
      <footer>
        {!isPeeking && chosen && 'card' in chosen && (
          <button class="cast lit" data-action={chosen.action} onClick={() => move(chosen.action)}>
            {words.choose}
            {BOARD_WORDS[language].colon}
            {chosen.card.name}
          </button>
        )}
        <button class="button peek" onClick={() => setPeeking(!isPeeking)}>
          <Icon name="eye" /> {isPeeking ? words.unpeek : words.peek}
        </button>
      </footer>
    </section>
  );
}
