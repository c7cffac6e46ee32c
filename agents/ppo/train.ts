import { writeCheckpoint } from '../checkpoints/checkpoint.js';
import { RunFolder } from '../checkpoints/folder.js';
import { workerCount, WorkerPool } from '../../runtime/workers/pool.js';
import { canLeaveThread, serializeGame } from '../../runtime/workers/serialized-game.js';
import { setupOf } from '../game-for-agents.js';
import { unpackValues } from '../tabular/packed-values.js';
import { writeConfig } from './config-file.js';
import { responseSizeFor, snapshotsFor } from './league.js';
import { gameToTrain, type InitialState, newRun } from './new-run.js';
import { checkOptions, type TrainOptions } from './options.js';
import { findRun, resumeRun } from './resume.js';
import { AVERAGED_POLICIES } from './snapshot-schedule.js';
import { modelCheckTask, trainingTask } from './task.js';
import { Trainer, type TrainResult } from './trainer.js';
import { Control, createSharedMemory, Stop } from './worker-group.js';

/** By default a worker gets at least this many rows of each batch. With fewer it mostly waits. */
const ROWS_FOR_A_WORKER = 256;
/** At the very least, so that no worker's part of a batch is ever empty. */
const MIN_ROWS_FOR_A_WORKER = 8;

/** Trains an agent with masked PPO, and leaves it in a folder that `loadAgent` opens. */
export function train<View>(options: TrainOptions<View>): Promise<TrainResult>;
export async function train(options: TrainOptions): Promise<TrainResult> {
  const calledAt = performance.now();
  checkOptions(options);
  const game = await gameToTrain(options);
  const { name } = game.ruleset;
  const folder = options.resume
    ? RunFolder.reopen(findRun(options.out, game))
    : RunFolder.create(options.out, name);
  try {
    const initial = options.resume ? resumeRun(options, game, folder.path) : await newRun(options, game);
    folder.dropMetricsAfter(initial.record.steps);
    return await learn(options, initial, folder, calledAt);
  } finally {
    folder.release();
  }
}

async function learn(
  options: TrainOptions,
  initial: InitialState,
  folder: RunFolder,
  calledAt: number,
): Promise<TrainResult> {
  const { game, record, opponents, weights, progress } = initial;
  const workers = await chooseWorkers(options, initial);
  const snapshots = record.settings.averaging > 0 ? AVERAGED_POLICIES : snapshotsFor(opponents);
  const memory = createSharedMemory(
    weights.length,
    workers,
    snapshots,
    responseSizeFor(opponents, record.settings, game),
  );
  memory.weights.set(weights);
  memory.firstMoments.set(progress?.firstMoments ?? []);
  memory.secondMoments.set(progress?.secondMoments ?? []);
  if (progress !== undefined) unpackValues(progress.response, memory.responseValues);
  memory.snapshots.forEach((snapshot, index) => snapshot.set(progress?.snapshots[index] ?? weights));

  const { design, settings } = record;
  const { model, reward, backend } = options;
  const savedEnvs = progress?.envs;
  const setup = {
    game: serializeGame(game),
    design,
    settings,
    opponents,
    reward,
    modelPath: typeof model === 'string' ? model : undefined,
    backend,
    memory,
    savedEnvs,
  };
  // Loading TensorFlow.js takes most of the start-up, and a run that is killed meanwhile must resume too.
  if (!options.resume) writeCheckpoint(folder.path, initial);
  const pool = await WorkerPool.start(trainingTask, setup, workers).catch((error: unknown) => {
    if (!options.resume) folder.dropCheckpoint();
    throw error;
  });
  try {
    const parameters = weights.length;
    const info = { ...setupOf(game), out: folder.path, backend: pool.local.backend, workers, parameters };
    writeConfig(initial, info);
    const bots = [...new Set(['random', game.ruleset.defaultOpponent])];
    return await new Trainer({ pool, memory, folder, info, bots, calledAt }, record, options).run();
  } finally {
    Atomics.store(memory.control, Control.Stop, Stop.Everything);
    await pool.close();
    pool.local.dispose();
  }
}

/** Functions cannot cross threads, and a user's model may have layers that only this thread can train. */
async function chooseWorkers(
  { workers, reward, model }: TrainOptions,
  initial: InitialState,
): Promise<number> {
  const { game, opponents, record, weights } = initial;
  if (typeof reward === 'function' || !canLeaveThread(game, opponents)) return 1;
  const { design, settings } = record;
  const rows = workers === undefined ? ROWS_FOR_A_WORKER : MIN_ROWS_FOR_A_WORKER;
  const wanted = Math.min(workerCount(workers), settings.envs, Math.ceil(settings.batchSize / rows));
  if (wanted === 1 || design.network !== 'layers') return wanted;

  const modelPath = typeof model === 'string' ? model : undefined;
  const setup = { game: serializeGame(game), design, parameters: weights.length, modelPath };
  const pool = await WorkerPool.start(modelCheckTask, setup, 2);
  return pool
    .call('takeGradient')
    .then(
      () => wanted,
      () => 1,
    )
    .finally(() => pool.close());
}
