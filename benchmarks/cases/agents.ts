import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PRETRAINED } from '../../agents/agent-name.js';
import { exportModel } from '../../agents/export/export.js';
import { loadLevel } from '../../agents/levels.js';
import { loadAgent } from '../../agents/load-agent.js';
import type { Agent } from '../../env/core/agent.js';
import type { Game } from '../../env/core/game.js';
import { type BenchCase, scratchFolder } from '../case.js';
import { actInBatches, actOneAtATime } from './calls.js';

/** It does almost nothing, so that the exchange with Python is what is timed. */
const PYTHON_AGENT = 'def act(observations, masks):\n    return masks.argmax(axis=1)\n';

function pythonFile(): string {
  const path = join(scratchFolder(), 'first.py');
  writeFileSync(path, PYTHON_AGENT);
  return path;
}

const exportedModel = async (game: Game): Promise<string> =>
  (await exportModel({ game, agent: PRETRAINED, out: scratchFolder() })).path;

/** The agents that a user names in a command, each on one seat and on a batch. */
export function namedAgentCases(game: Game): BenchCase[] {
  function aloneAndInBatches(
    name: string,
    find: () => string | Promise<string>,
    wallClock?: boolean,
  ): BenchCase[] {
    const load = async (): Promise<Required<Agent>> =>
      (await loadAgent(await find(), game)) as Required<Agent>;
    return [
      {
        name: `act-${name}`,
        unit: 'move',
        wallClock,
        prepare: async () => actOneAtATime(game, await load()),
      },
      {
        name: `act-batch-${name}`,
        unit: 'move',
        wallClock,
        prepare: async () => actInBatches(game, await load()),
      },
    ];
  }
  return [
    ...aloneAndInBatches('pretrained', () => PRETRAINED),
    ...aloneAndInBatches('exported', () => exportedModel(game)),
    ...aloneAndInBatches('python', pythonFile, true),
    {
      name: 'act-normal-level',
      unit: 'move',
      prepare: async () => actOneAtATime(game, (await loadLevel('normal', game)).direct),
    },
  ];
}
