import { existsSync, readdirSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { type Agent, isAgent } from '../env/core/agent.js';
import { quote, requireKnownKeys, suggest, UsageError } from '../env/core/checks.js';
import type { Game } from '../env/core/game.js';
import { describeThrown } from '../env/core/describe-thrown.js';
import { isFolder } from '../runtime/files/text-file.js';
import { rememberSource } from '../runtime/workers/agent-source.js';
import {
  builtInName,
  namesSearch,
  PRETRAINED,
  pretrainedNames,
  SEARCH_NAME,
  searchSettings,
  SOLUTION_EXTENSION,
} from './agent-name.js';
import { exportFolder } from './export/model-file.js';
import { gameOf, type GameOrEnv } from './game-for-agents.js';
import { ismcts, ISMCTS_OPTION_NAMES } from './search/ismcts.js';

/** A file of the user's code, which loading runs. */
export const MODULE_EXTENSION = /\.([cm]?[jt]s|py)$/i;
const PYTHON_EXTENSION = /\.py$/i;

/** The agent that a name or path stands for: a bot, a search, a network, a user's module or a solution. */
export async function loadAgent<View>(nameOrPath: string, gameOrEnv: GameOrEnv<View>): Promise<Agent<View>> {
  const game = gameOf(gameOrEnv);
  if (typeof nameOrPath !== 'string') {
    throw new UsageError(`loadAgent takes an agent's name or path, not ${quote(nameOrPath)}.`);
  }
  return rememberSource(await findAgent(nameOrPath, game), nameOrPath);
}

async function findAgent<View>(nameOrPath: string, game: Game<View>): Promise<Agent<View>> {
  const { bots } = game.ruleset;
  const name = builtInName(nameOrPath, game) ?? '';
  if (Object.hasOwn(bots, name)) return bots[name];
  if (namesSearch(name)) return loadSearch(name, game);
  if (pretrainedNames(game).includes(name) || isFolder(nameOrPath) || exportFolder(nameOrPath))
    return loadNetwork(nameOrPath, game);
  if (existsSync(nameOrPath) && SOLUTION_EXTENSION.test(nameOrPath)) {
    return (await import('./solvers/solution-file.js')).loadSolution(nameOrPath, game) as Agent;
  }
  if (existsSync(nameOrPath)) return loadModule(nameOrPath, game);
  throw new UsageError(explainMissing(nameOrPath, game));
}

const isAgentFile = (path: string): boolean => MODULE_EXTENSION.test(path) || SOLUTION_EXTENSION.test(path);

export async function networkFolder(name: string, game: Game): Promise<string> {
  if (typeof name !== 'string') throw new UsageError(`A network is a name or a path, not ${quote(name)}.`);
  const builtIn = builtInName(name, game) ?? '';
  if (pretrainedNames(game).includes(builtIn))
    return (await import('./checkpoints/pretrained.js')).pretrainedFolder(game, builtIn);
  if (isFolder(name)) return name;
  throw new UsageError(
    `A network is "${PRETRAINED}" or a run's folder, and there is no folder ${quote(name)}.`,
  );
}

async function loadNetwork(name: string, game: Game): Promise<Agent> {
  const exported = builtInName(name, game) === undefined ? exportFolder(name) : undefined;
  if (exported !== undefined) return (await import('./export/load-export.js')).loadExport(exported, game);
  const folder = await networkFolder(name, game);
  return (await import('./checkpoints/load-run.js')).loadRun(folder, game);
}

async function loadSearch(name: string, game: Game): Promise<Agent> {
  const settings = searchSettings(name);
  requireKnownKeys('ismcts setting', settings, ISMCTS_OPTION_NAMES);
  const { network, ...limits } = settings;
  const numbers = Object.entries(limits).map(([key, text = '']) => {
    if (/^\d+$/.test(text)) return [key, Number(text)];
    throw new UsageError(`ismcts ${key} must be digits alone, as in ${key}=500, not ${quote(text)}.`);
  });
  return ismcts({ ...Object.fromEntries(numbers), network: network && (await loadNetwork(network, game)) });
}

async function loadModule<View>(path: string, game: Game<View>): Promise<Agent<View>> {
  if (!MODULE_EXTENSION.test(path)) {
    throw new UsageError(
      `The file ${quote(path)} is no agent. Give a run's folder, a solution's .json, or a .js, .mjs or .py module.`,
    );
  }
  if (PYTHON_EXTENSION.test(path))
    return (await import('./python/python-file.js')).loadPythonFile(path, game);
  let agent: unknown;
  try {
    const { default: exported } = await import(pathToFileURL(path).href);
    agent = typeof exported === 'function' ? await exported(unrelatedGame(game)) : exported;
  } catch (cause) {
    throw new UsageError(`The agent ${quote(path)} failed to load: ${describeThrown(cause)}`, { cause });
  }
  if (isAgent(agent)) return agent;
  throw new UsageError(
    `${quote(path)} exports no agent. Its default export must be { act(seat) }, or a function that gives one.`,
  );
}

/** The same rules with another deal, so that a module cannot read the hidden cards of the real game. */
function unrelatedGame<View>(game: Game<View>): Game<View> {
  // Unlike a clone, a sample has none of the game's positions.
  const copy = game.resample(0, 'sample');
  copy.reset('sample');
  return copy;
}

function explainMissing(nameOrPath: string, game: Game): string {
  const { ruleset } = game;
  if (basename(nameOrPath) === nameOrPath && !isAgentFile(nameOrPath)) {
    const advice = suggest(nameOrPath.split(':')[0], [
      ...Object.keys(ruleset.bots),
      ...pretrainedNames(game),
      SEARCH_NAME,
    ]);
    return `Unknown ${ruleset.name} agent ${quote(nameOrPath)}. ${advice} The path of a run or a module also works.`;
  }
  const folder = dirname(nameOrPath);
  const neighbours = (isFolder(folder) ? readdirSync(folder) : [])
    .filter((name) => /^[^.]/.test(name) && (isAgentFile(name) || isFolder(join(folder, name))))
    .map((name) => join(folder, name));
  const advice =
    neighbours.length > 0 ? suggest(nameOrPath, neighbours) : "Give a run's folder or a module's path.";
  return `There is no agent at ${quote(nameOrPath)}. ${advice}`;
}
