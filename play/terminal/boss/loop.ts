import { BossFight, type FightResult, type FightSide } from '../../../env/boss/fight.js';
import type { BossGame } from '../../../env/boss/game.js';
import { PHRASES } from '../../../env/boss/phrases.js';
import type { GameSession } from '../../session/game-session.js';
import { drawTable, statusLines } from '../../text/boss/board.js';
import { fightLog } from '../../text/boss/moves.js';
import { beginsAsMove, parseBattleCommand } from '../../text/boss/parse.js';
import { BOSS_WORDS } from '../../text/boss/words.js';
import { type Io, plainScreen, type SaveGame, type Screen } from '../screen/io.js';
import { withTerminal } from '../screen/terminal.js';
import { type Fight, type GameState, languageOf, requireFight } from './fight.js';
import { handleSystemCommand, completions } from './system.js';

type Ending = FightSide | 'quit';

/** How many moves of a resumed fight are shown again. */
const RECAP_MOVES = 4;

/** Plays a fight to its end, on the terminal unless `io` is given. End of input is `'quit'`. */
export async function runBossFight(fight: Fight, gameState: GameState, io?: Io): Promise<Ending> {
  requireFight(fight);
  if (io === undefined) return withTerminal((terminal) => runOnScreen(fight, gameState, terminal));
  return runOnScreen(fight, gameState, plainScreen(io));
}

export async function playBoss(session: GameSession, screen: Screen, saveGame: SaveGame): Promise<void> {
  const { game, language, opponent, options } = session;
  const fight = new BossFight({ boss: opponent!.agent, language }, game as BossGame);
  // The loop counts hints on the fight, so the session must read them there.
  session.hints = Object.assign(fight, session.hints);
  const log = fightLog(fight.playerSeat.view(), fight.floor, language);
  screen.say(BOSS_WORDS[language].opening(fight.floor, fight.bossName), 'heading');
  if (log.length === 0) screen.say(fight.greeting, 'speech');
  else screen.say(log.slice(-RECAP_MOVES).join('\n'));
  await runOnScreen(fight, { inBossFight: true, hintModel: options.hintModel, saveGame }, screen);
}

async function runOnScreen(fight: Fight, gameState: GameState, screen: Screen): Promise<Ending> {
  const language = languageOf(gameState, fight);
  screen.setCompletions(() => completions(fight, gameState));
  let needsRedraw = true;

  while (!fight.gameOver) {
    const isPlayerTurn = fight.isPlayerTurn();
    if (isPlayerTurn && needsRedraw && fight.playerSeat) {
      screen.write(['', ...drawTable(fight.playerSeat.view(), language, screen.paint)].join('\n'));
    }
    for (const line of statusLines(fight.getDisplayState(), language)) screen.say(line, 'muted');
    const result = isPlayerTurn ? await playerTurn(fight, gameState, screen) : fight.bossTurn();
    if (result === 'quit') return 'quit';
    needsRedraw = result?.success === true;
    if (result === undefined) continue;
    const tone = result.gameOver ? 'heading' : isPlayerTurn ? 'own' : 'enemy';
    screen.say(result.message, result.success ? tone : 'notice');
    if (result.dialogue) screen.say(result.dialogue, 'speech');
    if (result.gameOver) break;
  }
  return fight.winner!;
}

/** Reads one line and acts on it. The result is undefined unless the line was a move. */
async function playerTurn(
  fight: Fight,
  gameState: GameState,
  screen: Screen,
): Promise<FightResult | 'quit' | undefined> {
  const line = (await screen.read())?.trim();
  if (line === undefined) return 'quit';
  if (line === '') return undefined;

  const { output, shouldQuit } = await handleSystemCommand(line, gameState, fight);
  if (output) screen.say(output);
  if (shouldQuit) return 'quit';
  if (output) return undefined;

  const command = parseBattleCommand(line);
  if (command !== null) return fight.playerAction(command);
  const language = languageOf(gameState, fight);
  screen.say(BOSS_WORDS[language].unknownCommand, 'notice');
  if (beginsAsMove(line)) screen.say(PHRASES[language].malformed, 'notice');
  return undefined;
}
