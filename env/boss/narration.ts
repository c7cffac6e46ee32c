// Everything here reads the player's view alone, so no message or line can depend on a hidden card.
import { joinSentences, type Language, type Localized } from '../core/text/language.js';
import type { Character, DialogueCue } from './characters.js';
import { PHRASES } from './phrases.js';
import { BOSS, PLAYER } from './state.js';
import type { BossMove, BossView } from './view.js';

function describeMove(move: BossMove, boss: string, language: Language): string[] {
  const phrases = PHRASES[language];
  const actor = move.player === BOSS ? boss : null;
  if (move.action === 'fold') return [phrases.folds(actor)];
  if (move.action === 'follow') {
    const { numCards, claim, cards } = move;
    if (cards === null) return [phrases.bossFollows(boss, numCards, claim)];
    return [phrases.playerFollows(numCards, claim, phrases.cards(cards))];
  }
  return [
    phrases.challenges(actor, phrases.cards(move.shown), move.loser !== move.player),
    move.pile ? phrases.playerTakesPile(phrases.cards(move.pile)) : phrases.bossTakesPile(boss),
  ];
}

export function tellEnding({ winner, handSizes }: BossView, boss: string, language: Language): string[] {
  if (winner === null) return [];
  const phrases = PHRASES[language];
  const victor = winner === BOSS ? boss : null;
  const cause = handSizes[winner] === 0 ? phrases.goesOut(victor) : phrases.outOfRounds(...handSizes);
  return [cause, phrases.wins(victor)];
}

/** The latest move, and the result if it ended the fight. */
export function narrate(view: BossView, character: Character, language: Language): string {
  const boss = character.name[language];
  const sentences = [
    ...describeMove(view.moves.at(-1)!, boss, language),
    ...tellEnding(view, boss, language),
  ];
  return joinSentences(sentences, language);
}

function cueOf(move: BossMove): DialogueCue | undefined {
  if (move.action === 'challenge') return move.loser === PLAYER ? 'winsChallenge' : 'losesChallenge';
  if (move.action === 'fold') return move.player === BOSS ? 'folds' : 'playerFolds';
  return move.player === BOSS ? 'follows' : undefined;
}

/** What the boss says now, if anything. It cycles through its lines for each cue. */
export function lineFor(
  { winner, moves }: Pick<BossView, 'winner' | 'moves'>,
  { lines }: Character,
): Localized | undefined {
  if (winner !== null) return lines[winner === BOSS ? 'winsFight' : 'losesFight'][0];
  if (moves.length === 0) return lines.greeting[0];
  const cues = moves.map(cueOf);
  const latest = cues.pop();
  return latest && lines[latest][cues.filter((earlier) => earlier === latest).length % lines[latest].length];
}

/** That line, with the name of its speaker. */
export function remark(
  view: Pick<BossView, 'winner' | 'moves'>,
  character: Character,
  language: Language,
): string | undefined {
  const line = lineFor(view, character);
  return line && PHRASES[language].says(character.name[language], line[language]);
}
