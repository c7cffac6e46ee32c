import { isAbsolute } from 'node:path';
import { quote, UsageError } from '../env/core/checks.js';
import type { Game } from '../env/core/game.js';
import { isRunFolder } from './checkpoints/folder.js';

export const PRETRAINED = 'pretrained';
export const PRETRAINED_V1 = 'pretrained-v1';
export const SEARCH_NAME = 'ismcts';
export const SOLUTION_EXTENSION = /\.json$/i;

/** The names of the networks that ship for this game. */
export const pretrainedNames = ({ ruleset }: Game): string[] =>
  ruleset.pretrained?.v1Folder === undefined ? [PRETRAINED] : [PRETRAINED, PRETRAINED_V1];

export const namesBotOrPretrained = (name: string, game: Game): boolean =>
  Object.hasOwn(game.ruleset.bots, name) || pretrainedNames(game).includes(name);

export const namesSearch = (name: string): boolean => name.split(':')[0] === SEARCH_NAME;

/** Before a built-in agent's name, this rules out a run of the same name. */
export const BUILT_IN = 'builtin:';

export const withoutPrefix = (name: string): string =>
  name.startsWith(BUILT_IN) ? name.slice(BUILT_IN.length) : name;

/** A path in a form that cannot be read as a built-in agent's name, or as a flag. */
export const agentPath = (path: string): string =>
  isAbsolute(path) || /^[^-:][^:]*[\\/]|^\.[\\/]/.test(path) ? path : `./${path}`;

/** The bot, search or pretrained network that `text` names, or undefined if it is a path. */
export function builtInName(text: string, game: Game): string | undefined {
  const name = withoutPrefix(text);
  if (!namesBotOrPretrained(name, game) && !namesSearch(name)) return undefined;
  if (name !== text || !isRunFolder(text)) return name;
  throw new UsageError(
    `${quote(name)} is both a built-in agent and a run's folder. ` +
      `Write ./${name} for the run, or ${BUILT_IN}${name} for the built-in agent.`,
  );
}

/** The settings in a name such as `ismcts:ms=500,network=runs/kards`. */
export function searchSettings(name: string): Readonly<Record<string, string | undefined>> {
  const text = name.slice(SEARCH_NAME.length + 1);
  const settings = new Map<string, string>();
  // Only a comma before a setting's name divides, so a path may hold one.
  for (const setting of text.trim() === '' ? [] : text.split(/,(?=\s*\w+\s*=)/)) {
    const [, key, value] = /^\s*(\w+)\s*=(.+)$/s.exec(setting) ?? [];
    if (key === undefined) {
      throw new UsageError(
        `Each ismcts setting is name=value, as in ismcts:ms=500,network=runs/kards, not ${quote(setting)}.`,
      );
    }
    if (settings.has(key)) throw new UsageError(`The ismcts setting ${quote(key)} is given twice. Keep one.`);
    settings.set(key, value.trim());
  }
  return Object.fromEntries(settings);
}

/** An agent's failure, in a message that already names the agent. */
export class NamedAgentError extends UsageError {}
