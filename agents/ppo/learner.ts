import type { Agent } from '../../env/core/agent.js';
import type { Game } from '../../env/core/game.js';
import type { Encoding } from '../../env/core/layout.js';
import { createStream, nextBelow, Purpose } from '../../env/core/random.js';
import { deriveSeed } from '../../runtime/derive-seed.js';

import { type Backend, selectBackend } from '../networks/backend.js';
import { createEvaluator, createNetwork, type Design } from '../networks/design.js';
import { DirectEvaluator } from '../networks/direct-evaluator.js';
import { LayersModel } from '../networks/layers-model.js';
import { KernelModel, Model } from '../networks/model.js';
import type { Evaluator } from '../networks/network.js';
import { NetworkAgent } from '../networks/network-agent.js';
import { type SerializedGame, deserializeGame } from '../../runtime/workers/serialized-game.js';
import type { WorkerPlace } from '../../runtime/workers/task.js';
import { estimateAdvantages, normalizeAdvantages } from './advantages.js';
import { Collector, type RewardShaper } from './collector.js';
import { gatherRivals, type Rival, snapshotsFor } from './league.js';
import { LossTotals, ppoLoss } from './loss.js';
import { SliceOptimizer } from './optimizer.js';
import { countWins } from './probe.js';
import { Rollout } from './rollout.js';
import type { Settings } from '../checkpoints/settings.js';
import { type Shared, shareOf } from './shared.js';
import { Table } from './table.js';

export interface LearnerSetup {
  readonly game: SerializedGame;
  readonly design: Design;
  readonly settings: Settings;
  readonly opponents: readonly (string | Agent)[];
  readonly reward?: RewardShaper;
  readonly backend?: Backend;
  readonly shared: Shared;
  /** The saved state of every table, when resuming. */
  readonly tables?: readonly Uint8Array[];
}

/** One iteration's orders, the same for every worker. */
export interface Iteration {
  /** Decisions to collect at each table. */
  readonly rounds: number;
  /** Optimizer steps in each epoch. */
  readonly batches: number;
  readonly updatesSoFar: number;
  readonly learningRate: number;
  readonly entropy: number;
}

const VALUE_WEIGHT = 2;

/** One worker's part of masked PPO: its own tables, its part of each batch, and its slice of the optimizer. */
export class Learner {
  /** Plays with the latest weights. */
  readonly agent: NetworkAgent;
  private readonly tables: readonly Table[];
  private readonly rollout: Rollout;
  private readonly collector: Collector;

  constructor(
    private readonly setup: LearnerSetup,
    private readonly place: WorkerPlace,
    readonly backend: Backend,
    private readonly game: Game,
    rivals: readonly Rival[],
    private readonly model: Model,
    private readonly evaluator: Evaluator,
    /** Plays the past policies. */
    private readonly past: Evaluator,
  ) {
    const { seed, envs, rollout, maxSteps } = setup.settings;
    const [first, end] = shareOf(envs, place.index, place.count);
    const firstSeed = deriveSeed(seed, 'train');
    this.tables = Array.from({ length: end - first }, (_, offset) => {
      const table = new Table(game, rivals, firstSeed + first + offset);
      if (setup.tables !== undefined) table.restore(setup.tables[first + offset]);
      return table;
    });
    this.rollout = new Rollout(game.ruleset.encoding, this.tables.length * Math.ceil(rollout / envs));
    this.collector = new Collector(this.tables, evaluator, this.rollout, { maxSteps, reward: setup.reward });
    this.agent = new NetworkAgent(evaluator, game.ruleset.encoding);
    evaluator.load(setup.shared.weights);
  }

  async iterate(iteration: Iteration): Promise<LossTotals> {
    const { settings, shared } = this.setup;
    if (shared.snapshots.length > 0) {
      // One snapshot serves a whole iteration, so that its games are decided in batches.
      const draw = deriveSeed(settings.seed, 'past', iteration.updatesSoFar, this.place.index);
      this.past.load(shared.snapshots[draw % shared.snapshots.length]);
    }
    this.collector.collect(iteration.rounds);
    estimateAdvantages(this.rollout, settings);
    normalizeAdvantages(this.rollout);
    const totals = await this.update(iteration);
    this.evaluator.load(shared.weights);
    return totals;
  }

  /** This worker's wins in its share of `games` against a bot. */
  probe(bot: string, games: number, firstSeed: number): number {
    const [from, to] = shareOf(games, this.place.index, this.place.count);
    return countWins(this.agent, this.game, bot, firstSeed + from, firstSeed + to);
  }

  saveTables(): Uint8Array[] {
    return this.tables.map((table) => table.save());
  }

  dispose(): void {
    for (const part of new Set<object>([this.model, this.past])) if (part instanceof Model) part.dispose();
  }

  private async update({
    rounds,
    batches,
    updatesSoFar,
    learningRate,
    entropy,
  }: Iteration): Promise<LossTotals> {
    const { model, rollout, place } = this;
    const { settings, shared } = this.setup;
    const weights = { clip: settings.clip, entropy, barrier: settings.barrier, value: VALUE_WEIGHT };
    const totals = new LossTotals();
    const order = rollout.decisions.rowsFrom(0).slice();
    const stream = createStream(
      deriveSeed(settings.seed, 'batches', updatesSoFar, place.index),
      Purpose.Sampling,
    );
    const optimizer = await SliceOptimizer.open(
      shared,
      place,
      model.hiddenLayers,
      learningRate,
      updatesSoFar,
    );
    try {
      for (let epoch = 0; epoch < settings.epochs; epoch++) {
        shuffle(order, stream);
        for (let batch = 0; batch < batches; batch++) {
          // In order, the rows are read from memory faster.
          const rows = order.subarray(...shareOf(order.length, batch, batches)).sort();
          model.load(shared.weights);
          model.differentiate(
            () => ppoLoss(model.forward(rollout.decisions, rows), rollout, rows, weights, totals),
            shared.gradients[place.index],
          );
          await optimizer.step((rounds * settings.envs) / batches);
        }
      }
      await optimizer.store();
    } finally {
      optimizer.dispose();
    }
    return totals;
  }
}

function shuffle(items: Int32Array, stream: Int32Array): void {
  for (let last = items.length - 1; last > 0; last--) {
    const other = nextBelow(stream, 0, last + 1);
    const item = items[last];
    items[last] = items[other];
    items[other] = item;
  }
}

export async function start(setup: LearnerSetup, place: WorkerPlace): Promise<Learner> {
  const { design } = setup;
  const game = await deserializeGame(setup.game);
  const { encoding } = game.ruleset;
  const backend = await selectBackend(place.index === 0 ? setup.backend : 'wasm', place.count > 1);
  const [model, evaluator] = await createModel(design, encoding);
  const past = snapshotsFor(setup.opponents) > 0 ? await createEvaluator(design, encoding) : evaluator;
  const rivals = await gatherRivals(
    setup.opponents,
    game,
    new NetworkAgent(past, encoding),
    setup.settings.leagueShare,
  );
  return new Learner(setup, place, backend, game, rivals, model, evaluator, past);
}

/** The network as it learns, and as it plays. */
async function createModel(design: Design, encoding: Encoding): Promise<[Model, Evaluator]> {
  if (design.network === 'layers') {
    const model = await LayersModel.fromTopology(design.topology, encoding);
    return [model, model];
  }
  const network = createNetwork(design, encoding);
  return [new KernelModel(network), new DirectEvaluator(network)];
}
