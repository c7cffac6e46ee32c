import { CARD_TYPES, type CardCounts } from '../../../env/boss/cards.js';
import type { DisplayState } from '../../../env/boss/fight.js';
import { PHRASES } from '../../../env/boss/phrases.js';
import type { BossView } from '../../../env/boss/view.js';
import { enemyOf } from '../../../env/core/header.js';
import { pad, rule } from '../../../env/core/text/columns.js';
import type { Language } from '../../../env/core/text/language.js';
import { type Paint, type Tone, UNPAINTED } from '../../../env/core/text/paint.js';
import { BOSS_WORDS } from './words.js';

const LABEL_WIDTH = 8;
/** More cards of one kind are counted and not drawn, so that any hand fits the page. */
const MAX_DRAWN = 3;
const MAX_BACKS_DRAWN = 9;

const total = (counts: CardCounts): number => CARD_TYPES.reduce((sum, type) => sum + counts[type], 0);

/** The table as `view` has it, within 80 columns. A replay may turn the other hand face up. */
export function drawTable(
  view: BossView,
  language: Language,
  paint: Paint = UNPAINTED,
  otherHand?: CardCounts,
): string[] {
  const words = BOSS_WORDS[language];
  const { types } = PHRASES[language];
  const { player, claim } = view;
  const other = enemyOf(player);

  const cards = (tone: Tone, face: string, count: number, most: number): string =>
    paint(tone, count > most ? `[${face}]x${count}` : `[${face}]`.repeat(count));
  const backs = (count: number): string => cards('muted', '?', count, MAX_BACKS_DRAWN);
  const faces = (counts: CardCounts, most: number = MAX_DRAWN): string[] =>
    CARD_TYPES.map((type) => cards(type, types[type], counts[type], most));
  const row = (tone: Tone, label: string, parts: readonly string[]): string =>
    (pad(` ${paint(tone, label)}`, LABEL_WIDTH) + parts.filter((part) => part !== '').join(' ')).trimEnd();

  const pile = [backs(view.pileSize - total(view.stake)), ...faces(view.stake, 1)];
  return [
    rule(words.round(view.round, view.roundLimit), 'heading', paint),
    row('enemy', words.sides[other], otherHand ? faces(otherHand) : [backs(view.handSizes[other])]),
    row('heading', words.pile, claim ? pile : [paint('muted', words.emptyPile)]),
    ...(claim
      ? [row('heading', words.claim, [cards(claim.type, types[claim.type], claim.numCards, 3)])]
      : []),
    row('own', words.sides[player], faces(view.hand)),
    rule('', 'muted', paint),
  ];
}

export function statusLines(state: DisplayState, language: Language): string[] {
  const words = BOSS_WORDS[language];
  const { lastClaim } = state;
  return [
    words.counts(state),
    ...(lastClaim ? [words.lastClaim(PHRASES[language].types[lastClaim])] : []),
    words.turn(state.currentTurn),
  ];
}
