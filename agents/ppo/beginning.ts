import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { quote, UsageError } from '../../env/core/checks.js';
import type { Game } from '../../env/core/game.js';
import { createGame } from '../../env/games.js';
import { builtInName, PRETRAINED } from '../agent-name.js';
import { areTrainingDecks, gameForAgents, requireOwnCardsInPlay } from '../game-for-agents.js';
import {
  type Checkpoint,
  describeGame,
  readCheckpoint,
  requireFit,
  type RunRecord,
} from '../checkpoints/checkpoint.js';
import { isRunFolder } from '../checkpoints/folder.js';
import { pluginsOf } from '../../runtime/workers/serialized-game.js';
import { DEFAULT_MINUTES, parseBudget } from './budget.js';
import { adoptNetwork, draftNetwork } from './first-network.js';
import { OWN_OPPONENTS } from './league.js';
import type { OpponentOption, TrainOptions } from './options.js';
import { SETTING_NAMES } from '../checkpoints/settings.js';

/** Where a call of `train` starts from: a checkpoint, or a new run's first weights. */
export interface Beginning extends Checkpoint {
  readonly game: Game;
  readonly opponents: readonly OpponentOption[];
}

/** A run that resumes has options of its own, so the agents that it names have no say. */
export const gameToTrain = ({ game, from, opponent, resume }: TrainOptions): Promise<Game> =>
  gameForAgents(game, resume ? [] : [from, opponent].flat(), {}, { training: true });

/** Later the run's own folder may take an opponent's name, so names are checked once, at the start. */
function requireClearName(opponent: OpponentOption, game: Game): void {
  if (typeof opponent !== 'string') return;
  builtInName(opponent, game);
  if (!OWN_OPPONENTS.includes(opponent) || !isRunFolder(opponent)) return;
  throw new UsageError(
    `${quote(opponent)} is both a kind of opponent and a run's folder. Write ./${opponent} for the run, or rename it.`,
  );
}

export async function beginRun(options: TrainOptions, game: Game): Promise<Beginning> {
  requireOwnCardsInPlay(game);
  for (const opponent of [options.opponent ?? []].flat()) requireClearName(opponent, game);
  const { design, settings, weights, origin } =
    options.from === undefined
      ? await draftNetwork(options, game)
      : await adoptNetwork(options, game, options.from);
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

/** Code is never stored, nor loaded on a stored file's say-so: null marks an opponent that is code. */
function storedOpponent(opponent: OpponentOption, { ruleset }: Game): string | null {
  if (typeof opponent !== 'string') return null;
  if (
    OWN_OPPONENTS.includes(opponent) ||
    Object.hasOwn(ruleset.bots, opponent) ||
    opponent === PRETRAINED ||
    !existsSync(opponent)
  )
    return opponent;
  return isRunFolder(opponent) ? resolve(opponent) : null;
}

/** A game given by name alone, or with nothing but plug-ins, takes the rest of its options from the run. */
function gameToResume(options: TrainOptions, given: Game, record: RunRecord): Game {
  const { name } = given.ruleset;
  if (typeof options.game === 'string') return createGame(name, record.options);
  const { decks } = record.options;
  // Decks that nobody chose are no reason to refuse the run.
  if (areTrainingDecks(decks) && areTrainingDecks(describeGame(given).options.decks)) {
    return createGame(name, { ...given.ruleset.options, decks });
  }
  const plugins = pluginsOf(given.ruleset.options);
  const isBare =
    plugins.length > 0 && isDeepStrictEqual(describeGame(given), describeGame(createGame(name, { plugins })));
  return isBare ? createGame(name, { ...record.options, plugins }) : given;
}

/** The run in the folder, with its own settings. Options may repeat those, and set a new budget. */
export function resumeRun(options: TrainOptions, given: Game, folder: string): Beginning {
  const checkpoint = readCheckpoint(folder);
  const { record } = checkpoint;
  requireFit(checkpoint, given, folder);
  const refuse = (reason: string): never => {
    throw new UsageError(`The run in ${quote(folder)} ${reason}`);
  };

  if (checkpoint.progress === undefined && record.steps > 0)
    refuse('holds weights alone, so it can play but not resume.');
  const plugins = pluginsOf<string>(record.options);
  if (!isDeepStrictEqual(pluginsOf(describeGame(given).options), plugins) && plugins.length > 0) {
    refuse(`needs the plug-ins ${plugins.map(quote).join(', ')}. Give them again, in that order.`);
  }
  const game = gameToResume(options, given, record);
  if (!isDeepStrictEqual(describeGame(game).options, record.options)) {
    refuse('has other game options. Leave them out to resume it, or start a new run.');
  }
  for (const name of SETTING_NAMES) {
    if (options[name] === undefined || options[name] === record.settings[name]) continue;
    refuse(
      `has ${name} ${quote(record.settings[name])}. Leave ${name} out to resume it, or start a new run.`,
    );
  }
  if (options.from !== undefined && options.from !== record.origin?.from) {
    refuse(`did not start from ${quote(options.from)}. Leave from out to resume it, or start a new run.`);
  }
  if (options.model !== undefined && record.design.network !== 'layers') {
    refuse('has a built-in network. Leave model out to resume it, or start a new run.');
  }
  if (record.shapedReward !== (options.reward !== undefined)) {
    refuse(record.shapedReward ? 'shapes its rewards. Pass the same reward again.' : 'has no shaped reward.');
  }
  const opponents = [options.opponent ?? record.opponents].flat().map((opponent) => {
    return opponent ?? refuse('plays against an agent of your own. Give the same opponent again.');
  });
  const stored = opponents.map((opponent) => storedOpponent(opponent, game));
  if (!isDeepStrictEqual(stored, record.opponents)) {
    refuse(
      `plays against ${record.opponents.map((name) => name ?? 'an agent of your own').join(', ')}. Keep that to resume it.`,
    );
  }
  const budget = parseBudget(options, record.seconds) ?? record.budget;
  return { ...checkpoint, game, opponents, record: { ...record, budget } };
}
