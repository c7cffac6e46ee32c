import { BossFight } from '../../../env/boss/fight.js';
import type { BossGame } from '../../../env/boss/game.js';
import { fightLog } from '../../text/boss/log.js';
import { BOSS_WORDS } from '../../text/boss/words.js';
import type { Screen } from '../screen/io.js';
import type { SaveGame, Seating, Table } from '../table.js';
import { runOnScreen } from './loop.js';

/** How many moves of a resumed fight are told again. */
const RECAP_MOVES = 4;

export class BossTable implements Table {
  readonly game: BossGame;
  /** The fight itself, which is where its hints are counted. */
  readonly counter: BossFight;

  constructor(private readonly seating: Seating) {
    const { game, opponent, language } = seating;
    this.counter = new BossFight({ ...game.ruleset.options, boss: opponent, language });
    this.game = this.counter.game;
  }

  async play(screen: Screen, saveGame: SaveGame): Promise<void> {
    const fight = this.counter;
    const { language, hintModel } = this.seating;
    const log = fightLog(fight.playerSeat.view(), fight.floor, language);
    screen.say(BOSS_WORDS[language].opening(fight.floor, fight.bossName), 'heading');
    if (log.length === 0) screen.say(fight.greeting, 'speech');
    else screen.say(log.slice(-RECAP_MOVES).join('\n'));
    await runOnScreen(fight, { inBossFight: true, hintModel, saveGame }, screen);
  }
}
