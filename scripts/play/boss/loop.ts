import type { FightResult, FightSide } from '../../../env/boss/fight.js';
import { PHRASES } from '../../../env/boss/phrases.js';
import { type Io, requireIo, withTerminal } from '../io.js';
import { type Fight, type GameState, languageOf, requireFight } from './fight.js';
import { parseBattleCommand } from './parse.js';
import { statusLines } from './status.js';
import { handleSystemCommand } from './system.js';
import { TEXTS } from './texts.js';

/** Plays a fight to its end, on the terminal unless `io` is given. End of input is `'quit'`. */
export async function runBossFight(fight: Fight, gameState: GameState, io?: Io): Promise<FightSide | 'quit'> {
  requireFight(fight);
  if (io === undefined) return withTerminal((terminal) => runBossFight(fight, gameState, terminal));
  requireIo(io);
  const language = languageOf(gameState, fight);

  while (!fight.gameOver) {
    for (const line of statusLines(fight.getDisplayState(), language)) io.write(line);
    const isPlayerTurn = fight.isPlayerTurn();
    if (isPlayerTurn && fight.playerSeat) {
      io.write(TEXTS[language].hand(PHRASES[language].cards(fight.playerSeat.view().hand)));
    }
    const result = isPlayerTurn ? await playerTurn(fight, gameState, io) : fight.bossTurn();
    if (result === 'quit') return 'quit';
    if (result === undefined) continue;
    io.write(result.message);
    if (result.dialogue) io.write(result.dialogue);
    if (result.gameOver) break;
  }
  return fight.winner!;
}

/** Reads one line and acts on it. The result is undefined unless the line was a move. */
async function playerTurn(
  fight: Fight,
  gameState: GameState,
  io: Io,
): Promise<FightResult | 'quit' | undefined> {
  const line = (await io.read())?.trim();
  if (line === undefined) return 'quit';
  if (line === '') return undefined;

  const { output, shouldQuit } = await handleSystemCommand(line, gameState, fight);
  if (output) io.write(output);
  if (shouldQuit) return 'quit';
  if (output) return undefined;

  const command = parseBattleCommand(line);
  if (command !== null) return fight.playerAction(command);
  io.write(TEXTS[languageOf(gameState, fight)].unknownCommand);
  return undefined;
}
