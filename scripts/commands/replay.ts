import { type Command, Option } from 'commander';
import { UsageError } from '../../env/core/checks.js';
import type { Replay, Viewer } from '../../env/core/recording/replay.js';
import type { Language } from '../../env/core/text/language.js';
import type { Plugin } from '../../env/kards/language/vocabulary/plugin.js';
import { languageOption, localLanguage, repeatable } from '../cli/flags.js';
import { addWebFlags, wantsWeb, type WebFlags } from '../play/web-flags.js';

interface ReplayFlags extends WebFlags {
  side?: '0' | '1' | 'all';
  lang?: Language;
  verify?: boolean;
  plugin?: string[];
}

export function addReplayCommand(program: Command): void {
  const command = program
    .command('replay')
    .summary('step through a recorded game')
    .description('Step through a recorded game by key. Through a pipe, print all of it.')
    .argument('<file>', 'a replay or a saved game')
    .addOption(new Option('--side <seat>', 'whose cards to show (default: all)').choices(['0', '1', 'all']))
    .addOption(languageOption())
    .addOption(new Option('--verify', 'play it again by the rules, and compare').conflicts(['side', 'web']))
    .option(
      '--plugin <file>',
      'with --verify or --web, a plug-in that it was played with (repeatable)',
      repeatable,
    );
  addWebFlags(command).action(replay);
}

async function replay(path: string, flags: ReplayFlags): Promise<void> {
  const { side = 'all', lang: language = localLanguage() } = flags;
  if (flags.plugin !== undefined && !flags.verify && !flags.web) {
    throw new UsageError('Viewing a replay needs no plug-in. Drop --plugin, or add --verify or --web.');
  }
  const isWeb = wantsWeb(flags);
  const recorded = await (await import('../../runtime/files/replay-file.js')).readReplay(path);
  const plugins = await loadPlugins(flags.plugin);
  if (flags.verify) return verify(recorded, plugins, language);

  const viewer: Viewer = side === 'all' ? side : side === '0' ? 0 : 1;
  if (isWeb)
    return (await import('../../play/web/serve.js')).replayOnWeb(recorded, viewer, flags, language, plugins);
  const { browseReplay, printReplay } = await import('../../play/terminal/replay/viewer.js');
  const { stdin, stdout } = process;
  if (stdin.isTTY && stdout.isTTY) await browseReplay(recorded, viewer, language, stdin, stdout);
  else printReplay(recorded, viewer, language);
}

const loadPlugins = (paths: readonly string[] = []): Promise<Plugin[]> =>
  Promise.all(
    paths.map(async (path) => (await import('../../runtime/files/kards-files.js')).loadPlugin(path)),
  );

async function verify(recorded: Replay, plugins: readonly Plugin[], language: Language): Promise<void> {
  const { gameOfReplay, verifyReplay } = await import('../../env/index.js');
  const { REPLAY_WORDS } = await import('../../play/text/replay-words.js');
  const game = gameOfReplay(recorded, plugins);
  const difference = verifyReplay(recorded, game);
  if (difference !== null) throw new UsageError(`This replay does not verify. ${difference}`);
  console.log(REPLAY_WORDS[language].verified(recorded.steps.length));
}
