import { isAbsolute } from 'node:path';
import { quote, UsageError } from '../env/core/checks.js';
import type { Game } from '../env/core/game.js';
import { isRunFolder } from './checkpoints/folder.js';
import { namesSearch } from './search/search-name.js';

export const PRETRAINED = 'pretrained';

/** Before a built-in agent's name, this rules out a run of the same name. */
export const BUILT_IN = 'builtin:';

export const withoutPrefix = (name: string): string =>
  name.startsWith(BUILT_IN) ? name.slice(BUILT_IN.length) : name;

/** A path in a form that cannot be read as a built-in agent's name, or as a flag. */
export const agentPath = (path: string): string =>
  isAbsolute(path) || /^[^-:][^:]*[\\/]|^\.[\\/]/.test(path) ? path : `./${path}`;

/** The bot, search or pretrained network that `text` names, or undefined if it is a path. */
export function builtInName(text: string, { ruleset }: Game): string | undefined {
  const name = withoutPrefix(text);
  if (!Object.hasOwn(ruleset.bots, name) && name !== PRETRAINED && !namesSearch(name)) return undefined;
  if (name !== text || !isRunFolder(text)) return name;
  throw new UsageError(
    `${quote(name)} is both a built-in agent and a run's folder. ` +
      `Write ./${name} for the run, or ${BUILT_IN}${name} for the built-in agent.`,
  );
}
