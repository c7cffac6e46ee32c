import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { enemyOf } from '../../../env/core/header.js';
import type { Review, ReviewPosition } from '../protocol/messages.js';
import { classes } from './board.js';
import { IconButton } from './controls.js';
import { Icon } from './icons.js';
import type { Store } from './store.js';
import { useWords } from './words.js';

const AUTOPLAY_MS = { kards: 700, boss: 1500, fast: 150 } as const;

const percent = (chance: number): string => `${Math.round(100 * chance)}%`;

export function Thoughts({ review: { thought } }: { review: Review }): VNode {
  const words = useWords().review;
  if (thought === null) return <section class="thoughts quiet">{words.silent}</section>;
  return (
    <section class="thoughts">
      <header>
        <h2>{words.weighed(thought.who)}</h2>
        {thought.odds !== null && <span>{words.odds(percent(thought.odds))}</span>}
      </header>
      <ol>
        {thought.options.map(({ text, chance, isTaken }, index) => (
          <li
            key={index}
            class={classes(isTaken && 'taken')}
            aria-current={isTaken}
            style={{ '--share': chance }}
          >
            <span>{text}</span>
            <b>{percent(chance)}</b>
          </li>
        ))}
      </ol>
    </section>
  );
}

/** A chart of the watched seat's chance to win over the game. */
function OddsCurve({ review: { odds, length } }: { review: Review }): VNode {
  const points = odds.map(([index, chance]) => `${index},${1 - chance}`);
  return (
    <svg viewBox={`0 0 ${length} 1`} preserveAspectRatio="none" aria-hidden="true">
      {odds.length > 0 && <polygon points={`${odds[0][0]},.5 ${points.join(' ')} ${odds.at(-1)![0]},.5`} />}
      <polyline points={points.join(' ')} />
    </svg>
  );
}

interface ControlsProps {
  store: Store;
  review: Review;
  position: ReviewPosition;
}

export function Controls({ store, review, position }: ControlsProps): VNode {
  const words = useWords().review;
  const [wantsPlay, setWantsPlay] = useState(false);
  const { index, seat, showsAll } = position;
  const { length, names, scene } = review;
  const isPlaying = wantsPlay && index < length;
  const look = (change: Partial<ReviewPosition>): void => store.seek({ ...store.state.position!, ...change });

  function go(to: number, keepsPlaying: boolean = false): void {
    setWantsPlay(keepsPlaying);
    look({ index: Math.max(0, Math.min(to, length)) });
  }

  useEffect(() => {
    if (!isPlaying || review.index !== index) return;
    const timer = setTimeout(
      () => go(index + 1, true),
      AUTOPLAY_MS[store.state.isFast ? 'fast' : scene.game],
    );
    return () => clearTimeout(timer);
  }, [isPlaying, review.index, index]);

  return (
    <section class="controls" aria-label={words.open}>
      <div class="timeline">
        <OddsCurve review={review} />
        <input
          type="range"
          max={length}
          value={index}
          aria-label={words.position}
          onInput={({ currentTarget }) => go(currentTarget.valueAsNumber)}
        />
      </div>
      <div class="transport">
        <IconButton icon="first" label={words.first} aria-keyshortcuts="Home" onClick={() => go(0)} />
        <IconButton
          icon="back"
          label={words.back}
          aria-keyshortcuts="ArrowLeft"
          data-repeats
          onClick={() => go(index - 1)}
        />
        <IconButton
          icon={isPlaying ? 'pause' : 'play'}
          label={isPlaying ? words.pause : words.play}
          aria-keyshortcuts="p"
          onClick={() => go(index === length ? 0 : index, !isPlaying)}
        />
        <IconButton
          icon="forward"
          label={words.forward}
          aria-keyshortcuts="ArrowRight"
          data-repeats
          onClick={() => go(index + 1)}
        />
        <IconButton icon="last" label={words.last} aria-keyshortcuts="End" onClick={() => go(length)} />
        <output>{`${review.index} / ${length}`}</output>
      </div>
      <div class="lenses">
        <button class="button" title={words.swap} onClick={() => look({ seat: enemyOf(seat) })}>
          <Icon name="swap" />
          <span>{words.seenBy(names[seat])}</span>
        </button>
        <button class="button" aria-pressed={showsAll} onClick={() => look({ showsAll: !showsAll })}>
          <Icon name="eye" />
          {words.showsAll}
        </button>
        <button class="button play-on" disabled={scene.ending !== null} onClick={() => store.playOn(review)}>
          {words.playOn}
        </button>
        {store.state.live && (
          <IconButton icon="close" label={words.leave} onClick={() => store.leaveReview()} />
        )}
      </div>
    </section>
  );
}
