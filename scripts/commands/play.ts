import { type Command, Option } from 'commander';
import { UsageError } from '../../env/core/checks.js';
import { type Language, LANGUAGES } from '../../env/core/language.js';
import type { Seed } from '../../env/core/random.js';
import { seedOption } from '../cli/flags.js';
import {
  addGameFlags,
  gameArgument,
  type GameFlags,
  gameFromFlags,
  type GameName,
} from '../cli/game-flags.js';
import type { PlayRequest } from '../play/request.js';

interface PlayFlags extends GameFlags {
  agent?: string;
  lang?: Language;
  seed?: Seed;
  seat?: '0' | '1';
}

const TABLES: Record<GameName, () => Promise<(request: PlayRequest) => Promise<void>>> = {
  kards: async () => (await import('../play/kards/play.js')).playKards,
  boss: async () => (await import('../play/boss/play.js')).playBoss,
};

export function addPlayCommand(program: Command): void {
  const command = program
    .command('play')
    .summary('play against an agent in the terminal')
    .description('Play one game by typed commands. Type "help" in the game to list them.')
    .addArgument(gameArgument())
    .option('--agent <agent>', "your opponent: a bot's name, ismcts, a run's folder or a module's path")
    .addOption(
      new Option('--lang <language>', "the game's language (default: your locale's)").choices(LANGUAGES),
    )
    .addOption(seedOption('decides the deal (default: a new one each time)'))
    .addOption(
      new Option('--seat <seat>', 'in KARDS, 0 to go first or 1 to go second (default: 0)').choices([
        '0',
        '1',
      ]),
    );
  addGameFlags(command).action(play);
}

const localLanguage = (): Language =>
  new Intl.PluralRules().resolvedOptions().locale.startsWith('zh') ? 'zh' : 'en';

async function play(name: GameName, flags: PlayFlags): Promise<void> {
  if (name === 'boss' && flags.seat !== undefined) {
    throw new UsageError('--seat is a flag of kards, not of boss. Drop it; you always face the boss.');
  }
  const game = await gameFromFlags(name, flags);
  const playGame = await TABLES[name]();
  const { agent, seed, lang: language = localLanguage() } = flags;
  await playGame({ game, agent, language, seed, seat: flags.seat === '1' ? 1 : 0 });
}
