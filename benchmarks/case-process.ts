import { UsageError } from '../env/core/checks.js';
import { deserializeGame } from '../runtime/workers/serialized-game.js';
import type { CaseReply, CaseRequest } from './bench.js';
import type { BenchCase, BenchSetup } from './case.js';
import { listCases } from './cases/index.js';
import { measure } from './measure.js';

// The entry of the process that runs one case. V8 compiles for the types and calls that it has seen, so
// cases that shared a process would slow one another, by an amount that depended on their order.

process.once('disconnect', () => process.exit());
process.once('message', async ({ name, games, workers, seconds }: CaseRequest) => {
  const unpacked = await Promise.all(games.map(async (game) => [game.name, await deserializeGame(game)]));
  const setup: BenchSetup = { games: Object.fromEntries(unpacked), workers };
  const benchCase = listCases(setup).find((candidate) => candidate.name === name) as BenchCase;
  const reply: CaseReply = await measure(benchCase, seconds).catch((error: unknown) => {
    if (error instanceof UsageError) return { name, reason: error.message };
    throw error;
  });
  process.send?.(reply, () => process.exit());
});
