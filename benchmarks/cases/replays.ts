import type { Game } from '../../env/core/game.js';
import { Recorder } from '../../env/core/recording/recorder.js';
import { formatReplay, parseReplay } from '../../env/core/recording/format.js';
import { verifyReplay } from '../../env/core/recording/verify.js';
import { type BenchCase, repeat, type Work } from '../case.js';

const GAMES = 4;

/** Gives a replay's text for a game of random play. */
function recording(model: Game): (seed: number) => string {
  const game = model.clone();
  const recorder = new Recorder(game);
  return (seed) => {
    game.reset(seed);
    game.playout(seed);
    return formatReplay(recorder.replay());
  };
}

export function replayCases(game: Game): BenchCase[] {
  function onTexts(use: (text: string) => unknown): Work {
    const record = recording(game);
    const texts = Array.from({ length: GAMES }, (_, seed) => record(seed));
    return repeat(GAMES, (count) => use(texts[count % GAMES]));
  }
  return [
    { name: 'replay-record', unit: 'game', prepare: () => repeat(GAMES, recording(game)) },
    { name: 'replay-read', unit: 'game', prepare: () => onTexts(parseReplay) },
    {
      name: 'replay-verify',
      unit: 'game',
      prepare: () => onTexts((text) => verifyReplay(parseReplay(text), game)),
    },
  ];
}
