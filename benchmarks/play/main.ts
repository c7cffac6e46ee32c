import { parseArgs } from 'node:util';
import { requireOneOf } from '../../env/core/checks.js';
import { createGame } from '../../env/games.js';
import type { KardsGame } from '../../env/kards/game.js';
import { beginnerPlay, finishing, sureWins } from './levels.js';

// node dist/play-checks.js CHECK [--count N] [--decks expansion] [--hard]
// Measures the levels of `play`. docs/playing.md explains each check.

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    count: { type: 'string', default: '100' },
    decks: { type: 'string', default: 'starters' },
    hard: { type: 'boolean', default: false },
  },
});

const count = Number(flags.count);
const kards = createGame('kards', { decks: flags.decks as 'starters' }) as KardsGame;
const CHECKS: Record<string, () => Promise<object>> = {
  'sure-wins': () => sureWins(kards, count),
  finishing: () => finishing(kards, count, ['pretrained', 'normal', ...(flags.hard ? ['hard'] : [])]),
  beginner: () => beginnerPlay(kards, count),
};

const result = await CHECKS[requireOneOf('check', positionals[0], Object.keys(CHECKS))]();
const { user, system } = process.cpuUsage();
console.log(JSON.stringify({ count, ...result, cpuSeconds: (user + system) / 1e6 }, null, 2));
