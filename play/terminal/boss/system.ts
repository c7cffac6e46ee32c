import { PHRASES } from '../../../env/boss/phrases.js';
import { pad } from '../../../env/core/text/columns.js';
import type { Language } from '../../../env/core/text/language.js';
import { hintsLeftInFight } from '../../hints/hint-count.js';
import { giveHint } from '../../hints/hint.js';
import { HINT_WORDS } from '../../hints/words.js';
import { fightLog, previewMove, typedMove } from '../../text/boss/moves.js';
import { statusLines } from '../../text/boss/board.js';
import { BOSS_WORDS } from '../../text/boss/words.js';
import { lookUp, parseSave, SHARED_COMMANDS, wordsOf } from '../../text/typed-line.js';
import { type Completions, commandLanguages } from '../screen/completion.js';
import { type Fight, type GameState, languageOf, requireFight } from './fight.js';

export interface SystemResult {
  /** Empty if the text is no system command. */
  output: string;
  shouldQuit: boolean;
}

const COMMANDS = {
  help: ['help', '帮助'],
  pack: ['pack', '背包', '手牌'],
  status: ['status', '状态'],
  hint: ['hint', 'h', '提示', '?'],
  moves: SHARED_COMMANDS.moves,
  log: SHARED_COMMANDS.log,
  quit: SHARED_COMMANDS.quit,
} as const;

const COMMAND_WIDTH = 21;

const typedMoves = (fight: Fight, language: Language): string[] =>
  (fight.playerSeat?.legalActions() ?? []).map((action) => typedMove(action, language));

function pack(fight: Fight, language: Language): string[] {
  const words = BOSS_WORDS[language];
  const view = fight.playerSeat?.view();
  if (view === undefined) return [words.counts(fight.getDisplayState())];
  const { cards } = PHRASES[language];
  const hasStake = Object.values(view.stake).some((count) => count > 0);
  return [words.hand(cards(view.hand)), ...(hasStake ? [words.stake(cards(view.stake))] : [])];
}

function status(fight: Fight, language: Language): string[] {
  const words = BOSS_WORDS[language];
  const view = fight.playerSeat?.view();
  return [
    ...(view ? [words.round(view.round, view.roundLimit)] : []),
    ...statusLines(fight.getDisplayState(), language),
    words.hintsLeft(hintsLeftInFight(fight)),
  ];
}

/** Each with the cards that it would really put down. */
function moves({ playerSeat: seat }: Fight, language: Language): string[] {
  const words = BOSS_WORDS[language];
  if (seat === undefined) return [...words.help];
  const lines = seat.legalActions().map((action) => {
    const move = previewMove(seat, action);
    const command = `  ${typedMove(action, language)}`;
    if (move.action !== 'follow' || move.cards![move.claim] === move.numCards) return command;
    return pad(command, COMMAND_WIDTH) + words.bluffWith(PHRASES[language].cards(move.cards!));
  });
  return lines.length > 0 ? lines : [HINT_WORDS[language].notYourMove];
}

function log({ playerSeat, floor }: Fight, language: Language): string[] {
  const lines = playerSeat && floor ? fightLog(playerSeat.view(), floor, language) : [];
  return lines.length > 0 ? lines : [BOSS_WORDS[language].emptyLog];
}

async function hint(fight: Fight, language: Language, { hintModel }: GameState): Promise<string[]> {
  const words = BOSS_WORDS[language];
  const seat = fight.playerSeat;
  if (hintsLeftInFight(fight) === 0) return [HINT_WORDS[language].noneLeft];
  if (seat === undefined) {
    fight.hintsUsed = (fight.hintsUsed ?? 0) + 1;
    return [words.generalHint, words.hintsLeft(hintsLeftInFight(fight))];
  }
  const { text } = await giveHint({ seat, language, counter: fight, model: hintModel, typed: true });
  return [text, words.hintsLeft(hintsLeftInFight(fight))];
}

function help({ saveGame }: GameState, language: Language): string {
  const words = BOSS_WORDS[language];
  return [...words.help, ...(saveGame ? [words.saveHelp] : [])].join('\n');
}

/** Carries out any command but a move. None of them costs a turn. */
export async function handleSystemCommand(
  text: string,
  gameState: GameState,
  fight?: Fight,
): Promise<SystemResult> {
  const language = languageOf(gameState, fight);
  const command = lookUp(COMMANDS, wordsOf(text).join(' '));
  const show = (output: string): SystemResult => ({ output, shouldQuit: command === 'quit' });
  const save = parseSave(text);
  if (save !== null && gameState.saveGame) return show(gameState.saveGame(save.path));
  if (command === undefined) return show('');
  if (command === 'help') return show(help(gameState, language));
  if (command === 'quit') return show(BOSS_WORDS[language].farewell);
  if (!gameState.inBossFight || !fight) return show(BOSS_WORDS[language].noFight);
  requireFight(fight);
  return show((await { pack, status, moves, log, hint }[command](fight, language, gameState)).join('\n'));
}

/** What Tab completes to. */
export function completions(fight: Fight, gameState: GameState): Completions[] {
  const commands = [...Object.values(COMMANDS), ...(gameState.saveGame ? [SHARED_COMMANDS.save] : [])];
  return commandLanguages(languageOf(gameState, fight)).map((language) => [
    ...typedMoves(fight, language),
    ...commands.map((synonyms) => synonyms.find((word) => /^[a-z]/.test(word) === (language === 'en'))!),
  ]);
}
