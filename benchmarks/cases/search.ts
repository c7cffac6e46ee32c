import { loadAgent } from '../../agents/load-agent.js';
import type { Game } from '../../env/core/game.js';
import { Recorder } from '../../env/core/recording/recorder.js';
import { analyzeGame, analyzePosition, type GameAnalysisOptions } from '../../evaluation/analysis/analyze.js';
import { type BenchCase, repeat, type Work } from '../case.js';
import { samplePositions } from './calls.js';

const ITERATIONS = [20, 200, 2000];
const FEW_SAMPLES = { samples: 8, workers: 1 } as const;

async function searchPositions(game: Game, iterations: number): Promise<Work> {
  const agent = await loadAgent(`ismcts:network=pretrained,iterations=${iterations}`, game);
  const positions = samplePositions(game);
  return repeat(1, (count) => agent.act(positions[count % positions.length].seat()));
}

function analyzePositions(game: Game): Work {
  const positions = samplePositions(game);
  let count = 0;
  return () => analyzePosition(positions[count++ % positions.length], FEW_SAMPLES).then(() => 1);
}

function reviewGame(game: Game): Work {
  const { bots, defaultOpponent } = game.ruleset;
  const played = game.clone();
  const recorder = new Recorder(played);
  for (played.reset(0); !played.over;) played.apply(bots[defaultOpponent].act(played.seat()));
  const replay = recorder.replay();
  const { plugins } = game.ruleset.options as GameAnalysisOptions;
  return () => analyzeGame(replay, { ...FEW_SAMPLES, plugins }).then(({ moves }) => moves.length);
}

export const searchCases = (game: Game): BenchCase[] => [
  ...ITERATIONS.map((count) => ({
    name: `act-search-${count}`,
    unit: 'move',
    prepare: () => searchPositions(game, count),
  })),
  { name: 'analyze-position', unit: 'call', prepare: () => analyzePositions(game) },
  { name: 'analyze-game', unit: 'move', prepare: () => reviewGame(game) },
];
