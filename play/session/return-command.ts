import { gameFlagWords } from '../../scripts/cli/game-flags.js';
import type { Beginning } from './beginning.js';
import type { PlayFlags } from './flags.js';
import { isCode } from './opponent.js';

/** The words of the command that resumes the game at `path`, or that shows it again once it is over. */
export function returnWords({ game, file, setting }: Beginning, path: string, flags: PlayFlags): string[] {
  // A saved game runs no code and calls no server, so those are named again.
  const { plugin, hintModel, hintUrl } = flags;
  const again = [
    ...gameFlagWords({ plugin }),
    ...(isCode(setting.opponent) ? ['--agent', setting.opponent.agent] : []),
    ...(hintModel === undefined ? [] : ['--hint-model', hintModel]),
    ...(hintUrl === undefined ? [] : ['--hint-url', hintUrl]),
  ];
  const named = file.isNamed || file.hasMoved || path !== file.path ? [path.replace(/^-/, './-')] : [];
  return game.over ? ['replay', ...named] : ['play', game.ruleset.name, '--resume', ...named, ...again];
}
