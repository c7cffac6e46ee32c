import { parseArgs } from 'node:util';
import { requireOneOf } from '../../env/core/checks.js';
import { createGame } from '../../env/games.js';
import type { KardsGame } from '../../env/kards/game.js';
import { calibration, forcedWins, hiddenCards, plantedBlunders, reviewTime } from './analysis.js';
import { beginnerPlay, finishing, sureWins } from './levels.js';

// node dist/play-checks.js CHECK [--count N] [--decks expansion] [--boss] [--hard] [--samples N] [--network NAME] [--workers N]
// Measures the levels of `play`, and `analyze`. docs/{playing,search,analysis}.md explain each check.

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    count: { type: 'string', default: '100' },
    decks: { type: 'string', default: 'starters' },
    boss: { type: 'boolean', default: false },
    hard: { type: 'boolean', default: false },
    samples: { type: 'string' },
    network: { type: 'string' },
    workers: { type: 'string' },
  },
});

const numberOf = (text: string | undefined): number | undefined =>
  text === undefined ? undefined : Number(text);

const count = Number(flags.count);
const options = {
  samples: numberOf(flags.samples),
  workers: numberOf(flags.workers),
  network: flags.network,
};
const kards = createGame('kards', { decks: flags.decks as 'starters' }) as KardsGame;
const game = flags.boss ? createGame('boss') : kards;
const CHECKS: Record<string, () => Promise<object>> = {
  'sure-wins': () => sureWins(kards, count),
  finishing: () => finishing(kards, count, ['pretrained', 'normal', ...(flags.hard ? ['hard'] : [])]),
  beginner: () => beginnerPlay(kards, count),
  blunders: () => plantedBlunders(kards, count, options),
  'forced-wins': () => forcedWins(kards, count, options),
  calibration: () => calibration(game, count, options),
  'hidden-cards': () => hiddenCards(game, count, options),
  'review-time': () => reviewTime(game, count, options),
};

const result = await CHECKS[requireOneOf('check', positionals[0], Object.keys(CHECKS))]();
const { user, system } = process.cpuUsage();
console.log(JSON.stringify({ count, ...result, cpuSeconds: (user + system) / 1e6 }, null, 2));
