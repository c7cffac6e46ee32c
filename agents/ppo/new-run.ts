import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import seedrandom from 'seedrandom';
import { BossGame } from '../../env/boss/game.js';
import { quote, UsageError } from '../../env/core/checks.js';
import type { Game } from '../../env/core/game.js';
import { deriveSeed } from '../../runtime/derive-seed.js';
import { builtInName, namesBotOrPretrained } from '../agent-name.js';
import { type Checkpoint, describeGame, lifetimeSteps, type RunRecord } from '../checkpoints/checkpoint.js';
import { isRunFolder } from '../checkpoints/folder.js';
import { readRun } from '../checkpoints/load-run.js';
import { resolveSettings } from '../checkpoints/settings.js';
import { gameForAgents, requireOwnCardsInPlay } from '../game-for-agents.js';
import { networkFolder } from '../load-agent.js';
import { createNetwork } from '../networks/architecture.js';
import { initialWeights } from '../networks/network.js';
import { DEFAULT_MINUTES, parseBudget } from './budget.js';
import { OWN_OPPONENTS } from './league.js';
import { loadFunction } from './load-function.js';
import type { OpponentOption, TrainOptions } from './options.js';

/** Where a call of `train` starts from: a checkpoint, or a new run's first weights. */
export interface InitialState extends Checkpoint {
  readonly game: Game;
  readonly opponents: readonly OpponentOption[];
}

type InitialNetwork = Pick<RunRecord, 'design' | 'settings' | 'origin'> & Pick<Checkpoint, 'weights'>;

/** A run that resumes has options of its own, so the agents that it names have no say. */
export const gameToTrain = ({ game, from, opponent, resume }: TrainOptions): Promise<Game> =>
  gameForAgents(game, resume ? [] : [from, opponent].flat(), {}, { training: true });

export async function newRun(options: TrainOptions, game: Game): Promise<InitialState> {
  requireOwnCardsInPlay(game);
  for (const opponent of [options.opponent ?? []].flat()) requireClearName(opponent, game);
  const { design, settings, weights, origin } =
    options.from === undefined
      ? await randomNetwork(options, game)
      : await trainedNetwork(options, game, options.from);
  if (settings.responseShare > 0 && !(game instanceof BossGame))
    throw new UsageError('responseShare is for the boss fight only. Leave it out.');
  const opponents = [options.opponent ?? 'league'].flat();
  const record: RunRecord = {
    ...describeGame(game),
    design,
    settings,
    origin,
    opponents: opponents.map((opponent) => storedOpponent(opponent, game)),
    shapedReward: options.reward !== undefined,
    budget: parseBudget(options, 0) ?? { unit: 'seconds', total: 60 * DEFAULT_MINUTES },
    steps: 0,
    seconds: 0,
    updates: 0,
  };
  return { game, opponents, record, weights };
}

async function randomNetwork(options: TrainOptions, { ruleset }: Game): Promise<InitialNetwork> {
  const settings = resolveSettings(options, ruleset);
  if (options.model === undefined) {
    const design = { network: settings.network, width: settings.width };
    const random = seedrandom(String(deriveSeed(settings.seed, 'weights')));
    return {
      design,
      settings,
      weights: initialWeights(createNetwork(design, ruleset.encoding), random.quick),
    };
  }
  const { selectBackend } = await import('../networks/backend.js');
  const { LayersModel } = await import('../networks/layers-model.js');
  await selectBackend('wasm');
  return {
    settings,
    ...(await LayersModel.build(await loadFunction('model', options.model), ruleset.encoding)),
  };
}

async function trainedNetwork(options: TrainOptions, game: Game, from: string): Promise<InitialNetwork> {
  const { record, weights } = readRun(await networkFolder(from, game), game);
  const { design } = record;
  const shape = design.network === 'layers' ? { model: design.topology } : design;
  const settings = resolveSettings({ ...options, ...shape }, game.ruleset);
  return { design, settings, weights, origin: { from, steps: lifetimeSteps(record) } };
}

/** Later the run's own folder may take an opponent's name, so names are checked once, at the start. */
function requireClearName(opponent: OpponentOption, game: Game): void {
  if (typeof opponent !== 'string') return;
  builtInName(opponent, game);
  if (!OWN_OPPONENTS.includes(opponent) || !isRunFolder(opponent)) return;
  throw new UsageError(
    `${quote(opponent)} is both a kind of opponent and a run's folder. Write ./${opponent} for the run, or rename it.`,
  );
}

/** A checkpoint must never cause code to load, so an opponent that is code is stored as null. */
export function storedOpponent(opponent: OpponentOption, game: Game): string | null {
  if (typeof opponent !== 'string') return null;
  if (OWN_OPPONENTS.includes(opponent) || namesBotOrPretrained(opponent, game) || !existsSync(opponent))
    return opponent;
  return isRunFolder(opponent) ? resolve(opponent) : null;
}
