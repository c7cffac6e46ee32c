import { HINTS_PER_FIGHT } from '../../env/boss/fight.js';
import type { BossGame } from '../../env/boss/game.js';
import type { Game } from '../../env/core/game.js';
import type { Seat } from '../../env/core/seat.js';
import type { Language } from '../../env/core/text/language.js';
import { oneLine } from '../../env/core/text/paint.js';
import { KardsGame } from '../../env/kards/game.js';
import { type Advice, advise } from './advice.js';
import { BossExplainer } from './boss-explainer.js';
import { type MoveExplainer, type Move, percent } from './explainer.js';
import { type HintCounter, hintsLeft } from './hint-count.js';
import type { HintModel } from './hint-settings.js';
import { KardsExplainer } from './kards-explainer.js';
import type { Prompt } from './language-model.js';
import { type Failure, HINT_WORDS } from './words.js';

export interface HintRequest {
  /** The player's side, which is all that a hint can see. */
  readonly seat: Seat;
  readonly language: Language;
  readonly counter: HintCounter;
  /** Without one, nothing is sent anywhere. */
  readonly model?: HintModel;
  /** Whether to add the command to type, for the terminal. */
  readonly typed?: boolean;
}

export interface Hint {
  /** One line with no control characters. It may quote a card or a model, so show it as text, never as HTML. */
  readonly text: string;
  /** The legal action that it advises. Null for a refusal, or a model's reply that starts with no legal move. */
  readonly action: number | null;
  /** The other actions of that move, in a game where a move may have several. */
  readonly followUps?: readonly number[];
}

const explainerFor = (game: Game, language: Language): MoveExplainer =>
  game instanceof KardsGame
    ? new KardsExplainer(game, language)
    : new BossExplainer(game as BossGame, language);

/**
 * Gives a hint and counts it, or says why there is none. The count and the position are both taken before the
 * first wait, so calls that overlap cannot pass the limit, and the game may go on meanwhile.
 */
export async function giveHint(request: HintRequest): Promise<Hint> {
  const { seat, language, counter, model } = request;
  const words = HINT_WORDS[language];
  const game = seat.resample(0);
  if (hintsLeft(game, counter) === 0) return { text: words.noneLeft, action: null };
  if (seat.legalActions().length === 0) return { text: words.notYourMove, action: null };
  const count = (counter.hintsUsed = (counter.hintsUsed ?? 0) + 1);

  const explainer = explainerFor(game, language);
  const advice = await advise(game, explainer);
  const builtIn = (failure?: Failure): Hint => {
    const cause = failure === undefined ? '' : words.failed(failure, model!.seconds);
    return { text: oneLine(tell(advice, request) + cause), ...actionsOf(advice.best) };
  };
  if (model === undefined) return builtIn();
  if (count > HINTS_PER_FIGHT) return builtIn('spent');

  const { askModel } = await import('./language-model.js');
  const answer = await askModel(model, writePrompt(explainer, advice.moves, language));
  if ('failure' in answer) return builtIn(answer.failure);
  const text = oneLine(words.fromModel(model.name, answer.reply));
  return { text, ...actionsOf(moveNamed(answer.reply, advice.moves)) };
}

const actionsOf = (move: Move | undefined): Omit<Hint, 'text'> => ({
  action: move?.action ?? null,
  followUps: move?.followUps?.(),
});

function tell({ best, winChance }: Advice, { language, typed }: HintRequest): string {
  const words = HINT_WORDS[language];
  return words.hint(
    best.words,
    typed && best.command !== best.words ? best.command : null,
    best.reason(),
    words.odds(percent(best.probability), percent(winChance)),
  );
}

function writePrompt(explainer: MoveExplainer, moves: readonly Move[], language: Language): Prompt {
  const listed = moves.map(({ command, words }) => (command === words ? command : `${command} (${words})`));
  return {
    system:
      `You advise one player of a card game.\n${explainer.rules}\n` +
      "Start with one legal move's command, exactly as it is listed, and a full stop. " +
      `Then give your reason in one or two sentences of plain ${HINT_WORDS[language].language}.`,
    user: `${explainer.position()}\n\nLegal moves:\n${listed.join('\n')}`,
  };
}

function moveNamed(reply: string, moves: readonly Move[]): Move | undefined {
  const [start] = reply
    .toLowerCase()
    .replace(/[*`"“”]/g, '')
    .split(/[.,:;!(。，：；！（]/);
  return moves.find(({ command }) => command === start.trim());
}
