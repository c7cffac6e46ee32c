import type { Agent } from '../../env/core/agent.js';
import type { Game } from '../../env/core/game.js';
import type { Encoding } from '../../env/core/layout.js';
import { Match, playMatches } from '../../env/core/match.js';
import { highWord, lowWord } from '../../env/core/random.js';
import { deriveSeed } from '../../runtime/derive-seed.js';
import { deserializeGame, type SerializedGame } from '../../runtime/workers/serialized-game.js';
import type { WorkerPlace } from '../../runtime/workers/task.js';
import type { Settings } from '../checkpoints/settings.js';
import { type Backend, fasterBackend, selectBackend } from '../networks/backend.js';
import { createEvaluator, createModel, type Architecture } from '../networks/architecture.js';
import { Model } from '../networks/model.js';
import type { Evaluator } from '../networks/network.js';
import { NetworkAgent } from '../networks/network-agent.js';
import { iterateAveraging } from './averaging.js';
import { loadOpponents, snapshotsFor } from './league.js';
import { LeagueResponse } from './league-response.js';
import { loadFunction } from './load-function.js';
import { type Iteration, type IterationLog, Ppo, type PpoParts } from './ppo.js';
import type { RewardShaper } from './rollout.js';
import { type SharedMemory, shareOf, WorkerGroup } from './worker-group.js';

export interface WorkerSetup {
  readonly game: SerializedGame;
  readonly design: Architecture;
  readonly settings: Settings;
  readonly opponents: readonly (string | Agent)[];
  readonly reward?: RewardShaper | string;
  /** The module of a user's model, which may register layers of its own. */
  readonly modelPath?: string;
  readonly backend?: Backend;
  readonly memory: SharedMemory;
  /** The saved state of every env, when resuming. */
  readonly savedEnvs?: readonly Uint8Array[];
}

interface Networks {
  readonly model: Model;
  readonly policy: Evaluator;
  /** Plays the snapshots of past policies. It is `policy` itself if no opponent is one of those. */
  readonly past: Evaluator;
}

/** One thread of a run: PPO on its share of the envs, and what the trainer asks of it between iterations. */
export class TrainingWorker {
  /** Plays with the latest weights. */
  readonly agent: NetworkAgent;
  private readonly parts: PpoParts;
  private readonly ppo: Ppo;

  constructor(
    private readonly setup: WorkerSetup,
    private readonly place: WorkerPlace,
    readonly backend: Backend,
    private readonly game: Game,
    private readonly networks: Networks,
    ofEnvs: Pick<PpoParts, 'opponents' | 'response' | 'reward'>,
  ) {
    const { settings, memory, savedEnvs } = setup;
    const [first, end] = shareOf(settings.envs, place.index, place.count);
    const workers = new WorkerGroup(memory, place);
    this.parts = { ...networks, ...ofEnvs, game, envCount: end - first, workers };
    this.ppo = new Ppo(settings, this.parts);
    const { batch } = this.ppo.envs;
    if (savedEnvs === undefined) batch.beginReset({ seed: deriveSeed(settings.seed, 'train') + first });
    else batch.beginRestore(savedEnvs.slice(first, end));
    this.agent = new NetworkAgent(networks.policy, game.ruleset.encoding);
    networks.policy.load(memory.weights);
  }

  iterate(iteration: Iteration): Promise<IterationLog> {
    const { settings, memory, opponents } = this.setup;
    const { snapshots } = memory;
    if (snapshotsFor(opponents) > 0) {
      // One snapshot serves a whole iteration, so that its moves are computed in batches.
      const draw = deriveSeed(settings.seed, 'past', iteration.updatesSoFar, this.place.index);
      this.networks.past.load(snapshots[draw % snapshots.length]);
    }
    if (settings.averaging > 0) return iterateAveraging(this.ppo, settings, this.parts, iteration);
    return this.ppo.iterate(iteration);
  }

  /** The agent's wins in this worker's share of `games` against a bot. Seats alternate with the seeds. */
  countWins(botName: string, games: number, firstSeed: number): number {
    const [first, end] = shareOf(games, this.place.index, this.place.count);
    const bot = this.game.ruleset.bots[botName];
    const matches = Array.from({ length: end - first }, (_, offset) => {
      const seed = firstSeed + first + offset;
      const goesSecond = seed % 2 === 1;
      const match = new Match(this.game.clone(), goesSecond ? [bot, this.agent] : [this.agent, bot]);
      match.game.start(lowWord(seed), highWord(seed), goesSecond);
      return match;
    });
    playMatches(matches);
    return matches.filter(({ game, agents }) => game.winner === agents.indexOf(this.agent)).length;
  }

  saveEnvs(): Uint8Array[] {
    return this.ppo.envs.batch.envs.map((env) => env.save());
  }

  dispose(): void {
    for (const network of new Set(Object.values(this.networks)))
      if (network instanceof Model) network.dispose();
  }
}

export async function start(setup: WorkerSetup, place: WorkerPlace): Promise<TrainingWorker> {
  const game = await deserializeGame(setup.game);
  const { encoding } = game.ruleset;
  const wanted = setup.backend ?? fasterBackend(setup.design, setup.memory.weights.length);
  const backend = await selectBackend(place.index === 0 ? wanted : 'wasm', place.count > 1);
  await loadFunction('model', setup.modelPath);
  const reward = await loadFunction('reward', setup.reward);
  const networks = await createNetworks(setup, encoding);
  const past = new NetworkAgent(networks.past, encoding);
  const { responseValues } = setup.memory;
  const response = responseValues.length > 0 ? new LeagueResponse(encoding, responseValues) : undefined;
  const opponents = await loadOpponents(setup.opponents, game, { past, response }, setup.settings);
  return new TrainingWorker(setup, place, backend, game, networks, { opponents, response, reward });
}

async function createNetworks({ design, opponents }: WorkerSetup, encoding: Encoding): Promise<Networks> {
  const policy = await createEvaluator(design, encoding);
  const model = policy instanceof Model ? policy : await createModel(design, encoding);
  return {
    model,
    policy,
    past: snapshotsFor(opponents) > 0 ? await createEvaluator(design, encoding) : policy,
  };
}
