import { BOSS_ID } from '../../../env/boss/options.js';
import { PHRASES } from '../../../env/boss/phrases.js';
import type { BossMove, BossView } from '../../../env/boss/view.js';
import { enemyOf, type Player } from '../../../env/core/header.js';
import type { Replay } from '../../../env/core/recording/replay.js';
import { hang, wrap } from '../../../env/core/text/columns.js';
import { joinSentences, type Language } from '../../../env/core/text/language.js';
import { type Paint, paintLines } from '../../../env/core/text/paint.js';
import { Renderer } from '../../../env/kards/display/renderer.js';
import type { KardsEvent } from '../../../env/kards/state/events.js';
import { KARDS_ID } from '../../../env/kards/options.js';
import { GlossaryTable } from '../../../env/kards/language/text/glossary.js';
import type { KardsView } from '../../../env/kards/encoding/view.js';
import { drawTable } from '../../text/boss/board.js';
import { typedMove } from '../../text/boss/moves.js';
import { BOSS_WORDS } from '../../text/boss/words.js';
import { tell } from '../../text/kards/log.js';
import { costNow, nameMove, withSecretsOf } from '../../text/kards/moves.js';
import { REPLAY_WORDS } from '../../text/replay-words.js';

/** Puts one game's stored views and events into lines. It runs no rule. */
export interface Presenter<View = unknown, Event = unknown> {
  /** With `other`, the other side's cards are shown too. It is drawn shorter, if it can be, to fit `height`. */
  board(view: View, other: View | undefined, height: number): string[];
  log(event: Event, side: Player): string[];
  /** An action in words, from the mover's view. Without this, the replay's English text stands. */
  move?(view: View, action: number): string;
}

function kardsPresenter(
  { glossary }: Replay,
  language: Language,
  paint: Paint,
): Presenter<KardsView, KardsEvent> {
  const renderer = new Renderer(new GlossaryTable(glossary), language, paint);
  const { colon, comma, states } = renderer.words;
  function otherHand({ own }: KardsView): string[] {
    const cards = own.hand.map((held) => {
      const { card, armed, marked } = held;
      const state = armed ? ` <${states.armed}>` : marked ? ` <${states.marked}>` : '';
      return `${renderer.name(card.id)} ${costNow(held)}K${state}`;
    });
    return paintLines(paint, 'enemy', hang(REPLAY_WORDS[language].otherHand + colon, cards.join(comma)));
  }
  return {
    board(view, other, height) {
      const above = other ? otherHand(other) : [];
      return [
        ...above,
        ...renderer.board(other ? withSecretsOf(other, view) : view, height - above.length).split('\n'),
      ];
    },
    log: (event, side) => tell(event, side, renderer),
    move: (view, action) => nameMove(view, action, renderer).words,
  };
}

function bossPresenter(_: Replay, language: Language, paint: Paint): Presenter<BossView, BossMove> {
  const { sides } = BOSS_WORDS[language];
  const phrases = PHRASES[language];
  function sentences(move: BossMove): string[] {
    const mover = sides[move.player];
    if (move.action === 'fold') return [phrases.folds(mover)];
    const cards = move.action === 'follow' ? move.cards : move.pile;
    const shown = cards === null ? [] : [`(${phrases.cards(cards)})`];
    if (move.action === 'follow') return [phrases.bossFollows(mover, move.numCards, move.claim), ...shown];
    const challenge = phrases.challenges(
      mover,
      phrases.cards(move.shown),
      move.loser === enemyOf(move.player),
    );
    return [challenge, phrases.bossTakesPile(sides[move.loser]), ...shown];
  }
  return {
    board: (view, other) => drawTable(view, language, paint, other?.hand),
    log: (move) => wrap(joinSentences(sentences(move), language)),
    move: (_view, action) => typedMove(action, language),
  };
}

const asJson = (...values: unknown[]): string[] =>
  values.flatMap((value) => wrap(JSON.stringify(value, null, 1) ?? ''));

/** For any other game or version of the rules: the data as it stands. */
const PLAIN: Presenter = { board: (view, other) => asJson(view, other), log: (event) => asJson(event) };

export function presenterFor(replay: Replay, language: Language, paint: Paint): Presenter {
  if (replay.env === KARDS_ID) return kardsPresenter(replay, language, paint);
  return replay.env === BOSS_ID ? bossPresenter(replay, language, paint) : PLAIN;
}
