import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { enemyOf } from '../../../../env/core/header.js';
import type { Review } from '../../protocol/messages.js';
import type { ReviewPosition } from '../../protocol/review.js';
import { IconButton } from '../controls.js';
import { Icon } from '../icons.js';
import type { Store } from '../store.js';
import { useWords } from '../words.js';
import { Chart } from './chart.js';

const AUTOPLAY_MS = { kards: 700, boss: 1500, fast: 150 } as const;
const ANALYSIS_POLL_MS = 400;

interface ControlsProps {
  store: Store;
  review: Review;
  position: ReviewPosition;
}

export function Controls({ store, review, position }: ControlsProps): VNode {
  const words = useWords().review;
  const [wantsPlay, setWantsPlay] = useState(false);
  const { index, seat, showsAll } = position;
  const { game, length, names, scene, report, failure } = review;
  const isPlaying = wantsPlay && index < length;
  const isAnalyzed = report !== null || failure !== null;
  const mistake = report?.mistakes.find((each) => each.index > index) ?? report?.mistakes.at(0);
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

  useEffect(() => {
    if (isAnalyzed) return;
    store.askAnalysis(game);
    const timer = setInterval(() => store.askAnalysis(game), ANALYSIS_POLL_MS);
    return () => clearInterval(timer);
  }, [isAnalyzed, game]);

  return (
    <section class="controls" aria-label={words.open}>
      <Chart review={review} index={index} go={go} />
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
        <button
          class="button next-mistake"
          aria-keyshortcuts="m"
          data-repeats
          disabled={mistake === undefined}
          onClick={() => go(mistake!.index)}
        >
          {words.nextMistake}
        </button>
      </div>
      <div class="lenses">
        <button class="button" title={words.swap} onClick={() => look({ seat: enemyOf(seat) })}>
          <Icon name="swap" />
          <span>{words.seenBy(names[seat])}</span>
        </button>
        <button class="button" aria-pressed={showsAll} onClick={() => look({ showsAll: !showsAll })}>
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
