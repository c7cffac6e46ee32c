import type { FightResult, FightSide } from '../../../env/boss/fight.js';
import { PHRASES } from '../../../env/boss/phrases.js';
import { drawTable } from '../../text/boss/board.js';
import { beginsAsMove, parseBattleCommand } from '../../text/boss/parse.js';
import { statusLines } from '../../text/boss/status.js';
import { BOSS_WORDS } from '../../text/boss/words.js';
import { type Io, plainScreen, type Screen } from '../screen/io.js';
import { withTerminal } from '../screen/terminal.js';
import { type Fight, type GameState, languageOf, requireFight } from './fight.js';
import { handleSystemCommand, completions } from './system.js';

type Ending = FightSide | 'quit';

/** Plays a fight to its end, on the terminal unless `io` is given. End of input is `'quit'`. */
export async function runBossFight(fight: Fight, gameState: GameState, io?: Io): Promise<Ending> {
  requireFight(fight);
  if (io === undefined) return withTerminal((terminal) => runOnScreen(fight, gameState, terminal));
  return runOnScreen(fight, gameState, plainScreen(io));
}

export async function runOnScreen(fight: Fight, gameState: GameState, screen: Screen): Promise<Ending> {
  const language = languageOf(gameState, fight);
  screen.setCompletions(() => completions(fight, gameState));
  let isTableStale = true;

  while (!fight.gameOver) {
    const isPlayerTurn = fight.isPlayerTurn();
    if (isPlayerTurn && isTableStale && fight.playerSeat) {
      screen.write(['', ...drawTable(fight.playerSeat.view(), language, screen.paint)].join('\n'));
    }
    for (const line of statusLines(fight.getDisplayState(), language)) screen.say(line, 'muted');
    const result = isPlayerTurn ? await playerTurn(fight, gameState, screen) : fight.bossTurn();
    if (result === 'quit') return 'quit';
    isTableStale = result?.success === true;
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
