import { type Command, Option } from 'commander';
import { DEFAULT_LEVEL, type Level, LEVELS } from '../../agents/levels.js';
import { UsageError } from '../../env/core/checks.js';
import type { Seed } from '../../env/core/random.js';
import type { Language } from '../../env/core/text/language.js';
import type { GameName } from '../../env/game-names.js';
import type { GameSession } from '../../play/session/game-session.js';
import { languageOption, localLanguage, seedOption } from '../cli/flags.js';
import {
  addGameFlags,
  gameArgument,
  type GameFlags,
  gameFlagWords,
  gameFromFlags,
  positionOption,
} from '../cli/game-flags.js';
import { addHintFlags, type HintFlags, hintModelFromFlags } from '../play/hint-flags.js';
import { addWebFlags, versusOption, wantsWeb, type WebFlags } from '../play/web-flags.js';

interface PlayFlags extends GameFlags, HintFlags, WebFlags {
  agent?: string;
  level?: Level;
  lang?: Language;
  seed?: Seed;
  seat?: '0' | '1';
  campaign?: boolean;
  record?: string;
  resume?: string | true;
}

const OPTIONS: readonly Option[] = [
  new Option('--level <level>', `how well the trained opponent plays (default: ${DEFAULT_LEVEL})`)
    .choices(LEVELS)
    .conflicts('agent'),
  new Option('--agent <agent>', "another opponent: a bot's name, ismcts, a run's folder or a module's path"),
  languageOption(),
  seedOption('decides the deal (default: a new one each time)'),
  new Option(
    '--seat <seat>',
    "in KARDS, 0 to go first or 1 to go second (default: 0, or a position's mover)",
  ).choices(['0', '1']),
  positionOption().conflicts('campaign'),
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

async function play(name: GameName, flags: PlayFlags): Promise<void> {
  const isWeb = wantsWeb(flags);
  const session = await sessionFromFlags(name, flags);
  if (isWeb) await (await import('../../play/web/serve.js')).playOnWeb(session, flags, flags.record);
  else await (await import('../../play/terminal/play.js')).playInTerminal(session);
}

export async function sessionFromFlags(name: GameName, flags: PlayFlags): Promise<GameSession> {
  if (name === 'boss' && flags.seat !== undefined) {
    throw new UsageError('--seat is a flag of kards, not of boss. Drop it; you always face the boss.');
  }
  if (name !== 'boss' && flags.campaign) {
    throw new UsageError(`--campaign is a flag of boss, not of ${name}. Drop it, or play boss.`);
  }
  const hintModel = hintModelFromFlags(flags);
  const { GameSession } = await import('../../play/session/game-session.js');
  const { resolveStart } = await import('../../play/session/start.js');
  const { agent, campaign, resume, seat, plugin, versus, hintUrl } = flags;
  const start = await resolveStart({
    ...flags,
    // The tower and a saved game decide the game's options themselves.
    game: await gameFromFlags(name, flags, campaign || resume ? [] : [agent]),
    hasGameOptions: gameFlagWords({ ...flags, plugin: undefined }).length > 0,
    language: flags.lang,
    seat: seat && (seat === '0' ? 0 : 1),
  });
  const resumeFlags = [
    ...gameFlagWords({ plugin }),
    ...(hintModel ? ['--hint-model', hintModel.name] : []),
    ...(hintUrl ? ['--hint-url', hintUrl] : []),
  ];
  return GameSession.open(start, { locale: localLanguage(), versus, hintModel, resumeFlags });
}
