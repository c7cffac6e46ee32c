import type { Language } from '../../env/core/text/language.js';
import { oneLine } from '../../env/core/text/paint.js';
import type { GameName } from '../../env/game-names.js';
import { commandLine } from '../../runtime/command-line.js';
import { leaveSignal } from '../../runtime/signals.js';
import type { HintModel } from '../hints/hint-model.js';
import { begin } from '../session/start.js';
import { fightsFrom, towerFloor } from '../session/climb.js';
import type { PlayFlags } from '../session/flags.js';
import { loadOpponent } from '../session/opponent.js';
import { returnWords } from '../session/return-command.js';
import { towerNews } from '../session/tower.js';
import { MATCH_WORDS } from '../session/words.js';
import type { Screen } from './screen/io.js';
import { Sitting } from './sitting.js';
import type { Seating, Table } from './table.js';
import { withTerminal } from './screen/terminal.js';

const TABLES: Record<GameName, () => Promise<new (seating: Seating) => Table>> = {
  kards: async () => (await import('./kards/loop.js')).KardsTable,
  boss: async () => (await import('./boss/table.js')).BossTable,
};

/** One run of `play` in the terminal: a game, or the tower's fights. However it ends, the game is saved. */
export class Session {
  private constructor(
    private readonly flags: PlayFlags,
    private readonly language: Language,
    private sitting: Sitting,
    private readonly ahead: Sitting[],
  ) {}

  /** Finds every mistake in the flags and files, before anything is shown. */
  static async open(
    name: GameName,
    flags: PlayFlags,
    locale: Language,
    hintModel?: HintModel,
  ): Promise<Session> {
    const [Table, first] = await Promise.all([TABLES[name](), begin(name, flags)]);
    const language = first.setting.language ?? locale;
    const sittings: Sitting[] = [];
    for (const beginning of fightsFrom(first)) {
      const { game, setting } = beginning;
      const { agent, thinker } = await loadOpponent(setting.opponent, game);
      const table = new Table({ game, seat: setting.seat, opponent: agent, language, hintModel });
      sittings.push(new Sitting(table, beginning, thinker, MATCH_WORDS[language]));
    }
    if (first.file.isNamed) sittings[0].keep();
    return new Session(flags, language, sittings[0], sittings.slice(1));
  }

  async run(): Promise<void> {
    // A closed pipe or terminal, or a failing opponent, ends the process from elsewhere.
    const rescue = (): void => this.sitting.rescue();
    process.once('exit', rescue);
    const signalled = leaveSignal();
    await withTerminal(async (terminal) => {
      const stopped = Promise.race([signalled, terminal.interrupted]);
      // The opponent may be in the middle of its turn, or a hint on its way.
      void stopped.then(() => setImmediate(() => process.stdout.write('', () => process.exit())));
      await Promise.race([stopped, this.playAll(terminal)]);
      process.off('exit', rescue);
      const path = this.sitting.leave();
      terminal.close();
      if (path !== undefined) this.pointTo(path, terminal);
    });
  }

  private async playAll(screen: Screen): Promise<void> {
    const words = MATCH_WORDS[this.language];
    const { opponent } = this.sitting.beginning.setting;
    if (this.flags.resume !== undefined) screen.say(words.resumed, 'muted');
    screen.say(
      'level' in opponent ? words.level(opponent.level) : words.agent(oneLine(opponent.agent)),
      'muted',
    );
    do await this.sitting.play(screen);
    while (this.climb(screen));
  }

  /** In the tower, after a win, seats the player on the next floor. */
  private climb(screen: Screen): boolean {
    const ended = this.sitting;
    const { beginning, table } = ended;
    const floor = towerFloor(beginning);
    if (floor === null || !table.game.over) return false;
    const hasWon = table.game.winner === beginning.setting.seat;
    screen.say(`\n${towerNews(floor, hasWon)[this.language]}`, 'notice');
    if (!hasWon || this.ahead.length === 0) return false;
    this.sitting = this.ahead.shift()!;
    this.sitting.takeOverFrom(ended, floor);
    return true;
  }

  /** Prints the command that resumes the game, or that shows it again. */
  private pointTo(path: string, screen: Screen): void {
    const words = MATCH_WORDS[this.language];
    const { beginning, table } = this.sitting;
    const command = returnWords({ ...beginning, game: table.game }, path, this.flags);
    screen.say(table.game.over ? words.toWatch : words.toResume);
    screen.write(`  ${commandLine(...command)}`);
  }
}
