import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Agent } from '../../env/core/agent.js';
import { train } from '../learning/train.js';
import { loadAgent } from '../load-agent.js';
import type { Trained, Training } from './training.js';

/** A frozen opponent cannot adapt, so a response loses nothing by always making its likeliest move. */
const decisive = (network: Agent): Agent => ({
  act(seat) {
    const policy = network.policy!(seat);
    return seat.legalActions().reduce((best, action) => (policy[action] > policy[best] ? action : best));
  },
});

/** Trains a network against the opponent. Its run is kept only if `out` names a folder for it. */
export async function trainPpo(training: Training): Promise<Trained> {
  const { game, source, budget, seed, workers, signal, onProgress } = training;
  const out = training.out ?? mkdtempSync(join(tmpdir(), 'kards-gym-exploit-'));
  try {
    const { steps, seconds } = await train({
      game,
      opponent: source,
      ...(budget.unit === 'steps' ? { steps: budget.total } : { minutes: budget.total / 60 }),
      seed,
      workers,
      out,
      signal,
      onProgress: (spent, network) => onProgress(spent, decisive(network)),
    });
    return { steps, seconds, response: decisive(await loadAgent(out, game)) };
  } finally {
    if (training.out === undefined) rmSync(out, { recursive: true, force: true });
  }
}
