import { HINTS_PER_FIGHT } from '../../../env/boss/fight.js';
import { PHRASES } from '../../../env/boss/phrases.js';
import type { Language } from '../../../env/core/language.js';
import type { HintModel } from '../../hints/flags.js';
import { giveHint } from '../../hints/hint.js';
import { HINT_WORDS } from '../../hints/words.js';
import { lookUp, wordsOf } from '../words.js';
import { type Fight, type GameState, languageOf, requireFight } from './fight.js';
import { statusLines } from './status.js';
import { TEXTS } from './texts.js';

export interface SystemResult {
  /** Empty if the text is no system command. */
  output: string;
  shouldQuit: boolean;
}

const COMMANDS = {
  help: ['help', '帮助'],
  quit: ['quit', '退出'],
  pack: ['pack', '背包', '手牌'],
  status: ['status', '状态'],
  hint: ['hint', 'h', '提示', '?'],
} as const;

const hintsLeft = (fight: Fight): number => HINTS_PER_FIGHT - (fight.hintsUsed ?? 0);

function pack(fight: Fight, language: Language): string[] {
  const texts = TEXTS[language];
  const view = fight.playerSeat?.view();
  if (view === undefined) return [texts.counts(fight.getDisplayState())];
  const { cards } = PHRASES[language];
  const hasStake = Object.values(view.stake).some((count) => count > 0);
  return [texts.hand(cards(view.hand)), ...(hasStake ? [texts.stake(cards(view.stake))] : [])];
}

function status(fight: Fight, language: Language): string[] {
  const texts = TEXTS[language];
  const view = fight.playerSeat?.view();
  return [
    ...(view ? [texts.round(view.round, view.roundLimit)] : []),
    ...statusLines(fight.getDisplayState(), language),
    texts.hintsLeft(hintsLeft(fight)),
  ];
}

async function hint(fight: Fight, language: Language, model?: HintModel): Promise<string[]> {
  const texts = TEXTS[language];
  const seat = fight.playerSeat;
  if (hintsLeft(fight) <= 0) return [HINT_WORDS[language].noneLeft];
  if (seat === undefined) fight.hintsUsed = (fight.hintsUsed ?? 0) + 1;
  const text = seat ? (await giveHint({ seat, language, counter: fight, model })).text : texts.generalHint;
  return [text, texts.hintsLeft(hintsLeft(fight))];
}

/** Carries out `help`, `pack`, `status`, `hint` or `quit`. None of them costs a turn. */
export async function handleSystemCommand(
  text: string,
  gameState: GameState,
  fight?: Fight,
): Promise<SystemResult> {
  const language = languageOf(gameState, fight);
  const command = lookUp(COMMANDS, wordsOf(text).join(' '));
  const show = (output: string): SystemResult => ({ output, shouldQuit: command === 'quit' });
  if (command === undefined) return show('');
  if (command === 'help') return show(TEXTS[language].help);
  if (command === 'quit') return show(TEXTS[language].farewell);
  if (!gameState.inBossFight || !fight) return show(TEXTS[language].noFight);
  requireFight(fight);
  return show((await { pack, status, hint }[command](fight, language, gameState.hintModel)).join('\n'));
}
