import { type Command, Option } from 'commander';
import { DEFAULT_LEVEL, LEVELS } from '../../agents/levels.js';
import { UsageError } from '../../env/core/checks.js';
import type { GameName } from '../../env/game-names.js';
import { seedOption } from '../cli/flags.js';
import { addGameFlags, gameArgument } from '../cli/game-flags.js';
import { languageOption, localLanguage } from '../cli/language.js';
import { addHintFlags, type HintFlags, hintModelFromFlags } from '../play/hint-flags.js';
import type { PlayFlags } from '../../play/session/flags.js';
import { addWebFlags, versusOption, wantsWeb, type WebFlags } from '../play/web-flags.js';

const OPTIONS: readonly Option[] = [
  new Option('--level <level>', `how well the trained opponent plays (default: ${DEFAULT_LEVEL})`)
    .choices(LEVELS)
    .conflicts('agent'),
  new Option('--agent <agent>', "another opponent: a bot's name, ismcts, a run's folder or a module's path"),
  languageOption(),
  seedOption('decides the deal (default: a new one each time)'),
  new Option('--seat <seat>', 'in KARDS, 0 to go first or 1 to go second (default: 0)').choices(['0', '1']),
  new Option('--campaign', 'in the boss fight, climb the tower: floors 4, 7 and 10 in order').conflicts([
    'floor',
    'handSize',
    'copies',
    'roundLimit',
  ]),
  new Option('--record <file>', 'keep the game in this new file, as a replay'),
  new Option('--resume [file]', 'go on with a saved game (default: your latest unfinished one)'),
];

export function addPlayCommand(program: Command): void {
  const command = program
    .command('play')
    .summary('play against an agent, or a friend')
    .description(
      'Play by typed commands, or with --web in a browser. Type "help" in the game to list them. Leaving a game saves it.',
    )
    .addArgument(gameArgument());
  for (const option of OPTIONS) command.addOption(option);
  addGameFlags(addHintFlags(addWebFlags(command, versusOption()))).action(play);
}

async function play(name: GameName, flags: PlayFlags & WebFlags & HintFlags): Promise<void> {
  if (name === 'boss' && flags.seat !== undefined) {
    throw new UsageError('--seat is a flag of kards, not of boss. Drop it; you always face the boss.');
  }
  if (name !== 'boss' && flags.campaign) {
    throw new UsageError(`--campaign is a flag of boss, not of ${name}. Drop it, or play boss.`);
  }
  const hintModel = hintModelFromFlags(flags);
  if (wantsWeb(flags))
    return (await import('../../play/web/serve.js')).playOnWeb(name, flags, localLanguage(), hintModel);
  const { Session } = await import('../../play/terminal/play.js');
  await (await Session.open(name, flags, localLanguage(), hintModel)).run();
}
