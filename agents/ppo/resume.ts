import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { quote, UsageError } from '../../env/core/checks.js';
import type { Game } from '../../env/core/game.js';
import { createGame } from '../../env/games.js';
import { pluginsOf } from '../../runtime/workers/serialized-game.js';
import {
  describeGame,
  isFinished,
  readCheckpoint,
  readHeader,
  requireFit,
  type RunRecord,
} from '../checkpoints/checkpoint.js';
import { CHECKPOINT_FILE, isRunFolder, RUNS_FOLDER } from '../checkpoints/folder.js';
import { SETTING_NAMES } from '../checkpoints/settings.js';
import { areTrainingDecks } from '../game-for-agents.js';
import { type Budget, parseBudget } from './budget.js';
import { type InitialState, storedOpponent } from './new-run.js';
import type { TrainOptions } from './options.js';

/** The folder of the run to resume: `out`, or else that of the game's most recently saved run under runs/. */
export function findRun(out: string | undefined, { ruleset }: Game): string {
  const canResume = (folder: string): boolean => {
    const { env, resume, steps } = readHeader(folder);
    return env === ruleset.id && (resume !== undefined || steps === 0);
  };
  const savedAt = (folder: string): number => statSync(join(folder, CHECKPOINT_FILE)).mtimeMs;
  const names =
    out === undefined && existsSync(RUNS_FOLDER) ? readdirSync(RUNS_FOLDER, { recursive: true }) : [];
  const latest = names
    .map((name) => join(RUNS_FOLDER, String(name)))
    .filter(isRunFolder)
    .sort((one, other) => savedAt(other) - savedAt(one))
    .find(canResume);
  const found = out ?? latest;
  if (found !== undefined && isRunFolder(found)) return found;
  throw new UsageError(
    `${quote(out ?? RUNS_FOLDER)} holds no ${ruleset.name} run to resume. Give a run's folder as --out, or drop --resume.`,
  );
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
export function resumeRun(options: TrainOptions, given: Game, folder: string): InitialState {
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
  return { ...checkpoint, game, opponents, record: withBudget(record, budget) };
}

/** A run that has learned its average starts the schedule again, since little or none of it would be PPO otherwise. */
function withBudget(record: RunRecord, budget: Budget): RunRecord {
  const { settings, steps, seconds } = record;
  const next = { ...record, budget };
  const startsAgain = settings.averaging > 0 && isFinished(record) && !isFinished(next);
  return startsAgain ? { ...next, extendedAt: { steps, seconds } } : next;
}
