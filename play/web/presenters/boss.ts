import { ACTIONS, CHALLENGE, claimOf, countIn, FOLD } from '../../../env/boss/actions.js';
import {
  CARD_TYPES,
  type CardCounts,
  type CardType,
  countsByType,
  makeCards,
} from '../../../env/boss/cards.js';
import { type Character, CHARACTERS } from '../../../env/boss/characters.js';
import { lineFor, narrate, remark, tellEnding } from '../../../env/boss/narration.js';
import type { Floor } from '../../../env/boss/options.js';
import { tellRefusal } from '../../../env/boss/refusals.js';
import { pickCards } from '../../../env/boss/rules.js';
import { BOSS, PLAYER } from '../../../env/boss/state.js';
import type { BossMove, BossView } from '../../../env/boss/view.js';
import { enemyOf } from '../../../env/core/header.js';
import type { Seat } from '../../../env/core/seat.js';
import { joinSentences, type Language, localize } from '../../../env/core/text/language.js';
import { type FollowMove, typedMove, upTo } from '../../text/boss/moves.js';
import { BOSS_WORDS } from '../../text/boss/words.js';
import type { Presenter, SceneInput, SeenStep } from './presenter.js';
import type { AnimationSpec, LogLine } from '../protocol/messages.js';
import type { BossScene, Follow, SeenCard, Stack } from '../protocol/scenes.js';
import type { Move } from '../protocol/requests.js';
import { PRESENTER_WORDS } from './words.js';

const spread = (counts: CardCounts): CardType[] =>
  CARD_TYPES.flatMap((type) => Array<CardType>(counts[type]).fill(type));

const faces = (counts: CardCounts | null | undefined, count: number): SeenCard[] =>
  counts ? spread(counts) : Array<null>(count).fill(null);

/** The narration is written for seat 0, so the boss's seat gets a view with the sides swapped. */
function asPlayer(view: BossView): BossView {
  if (view.player === PLAYER) return view;
  const { winner, handSizes, moves } = view;
  return {
    ...view,
    winner: winner === null ? null : enemyOf(winner),
    handSizes: [handSizes[BOSS], handSizes[PLAYER]],
    moves: moves.map((move) => ({
      ...move,
      player: enemyOf(move.player),
      ...('loser' in move && { loser: enemyOf(move.loser) }),
    })),
  };
}

function stackAt(index: number, { view, other }: SceneInput<BossView>): Stack {
  const { player, claim, numCards, cards } = view.moves[index] as FollowMove;
  const seen = cards ?? (other?.moves[index] as FollowMove | undefined)?.cards;
  return { isOwn: player === view.player, claim, cards: faces(seen, numCards) };
}

/** The index of the last challenge, until the viewer has moved after it. Otherwise -1. */
function shownChallenge({ moves, player }: BossView): number {
  const index = moves.findLastIndex((move) => move.action === 'challenge' || move.player === player);
  return moves[index]?.action === 'challenge' ? index : -1;
}

function revealOf(input: SceneInput<BossView>): BossScene['reveal'] {
  const index = shownChallenge(input.view);
  const move = input.view.moves[index];
  if (move?.action !== 'challenge') return null;
  return { ...stackAt(index - 1, input), cards: spread(move.shown), isBluff: move.loser !== move.player };
}

/** A fold shows no card, so its result in a resampled fight is the true one. */
function foldResult(seat: Seat<BossView>): BossScene['foldResult'] {
  const trial = seat.resample(0);
  trial.apply(FOLD);
  return trial.over ? (trial.winner === seat.player ? 'won' : 'lost') : null;
}

function followOf({ hand }: BossView, action: number): Follow {
  const claim = claimOf(action);
  const cards = pickCards(makeCards(hand.good, hand.evil, hand.neutral), claim, countIn(action));
  return { action, claim: CARD_TYPES[claim], cards: spread(countsByType(cards)) };
}

/** A review has no rules to ask, so it gets every follow that the hand has enough cards for. */
function followsIn({ view, seat }: SceneInput<BossView>): Follow[] {
  const actions = seat?.legalActions() ?? [...ACTIONS.keys()];
  return actions
    .filter((action) => action < CHALLENGE && countIn(action) <= view.handSizes[view.player])
    .map((action) => followOf(view, action));
}

export class BossPresenter implements Presenter<BossView, BossMove> {
  constructor(
    private readonly floor: Floor,
    private readonly language: Language,
  ) {}

  scene(input: SceneInput<BossView>): BossScene {
    const { view, seat, other } = input;
    const { floor, language } = this;
    const { player, moves } = view;
    const words = PRESENTER_WORDS[language];
    const character = this.characterFacing(view);
    const legal = seat?.legalActions() ?? [];
    const roundStart = moves.findLastIndex(({ action }) => action !== 'follow') + 1;
    return {
      game: 'boss',
      floor,
      title: BOSS_WORDS[language].round(view.round, view.roundLimit),
      legal,
      ending:
        view.winner === null
          ? null
          : { result: view.winner === player ? 'won' : 'lost', text: this.ending(view) },
      opponent: { name: character.name[language], role: player === PLAYER ? 'boss' : 'challenger' },
      role: player === BOSS ? words.playsBoss(CHARACTERS[floor].name[language]) : words.playsChallenger,
      copies: view.copies,
      speech: player === PLAYER ? (lineFor(view, character)?.[language] ?? null) : null,
      isOwnTurn: view.toMove === player,
      hand: spread(view.hand),
      otherHand: faces(other?.hand, view.handSizes[enemyOf(player)]),
      pile: moves.slice(roundStart).map((_, index) => stackAt(roundStart + index, input)),
      reveal: revealOf(input),
      news: this.news(view),
      follows: followsIn(input),
      foldResult: legal.includes(FOLD) ? foldResult(seat!) : null,
    };
  }

  log(steps: readonly SeenStep<BossView, BossMove>[], view: BossView): LogLine[] {
    const events = steps.flatMap((step) => step.events);
    const first = view.moves.length - events.length;
    return events.flatMap(({ player }, index): LogLine[] => {
      const then = upTo(view, first + index + 1);
      const speech = view.player === PLAYER && remark(then, CHARACTERS[this.floor], this.language);
      return [
        { kind: player === view.player ? 'own' : 'enemy', text: this.tell(then) },
        ...(speech ? [{ kind: 'speech', text: speech } as const] : []),
        ...(then.winner === null ? [] : [{ kind: 'heading', text: this.ending(then) } as const]),
      ];
    });
  }

  /** The page animates these cards from the change of scene alone. */
  animations(): AnimationSpec[] {
    return [];
  }

  nameMove(_view: BossView, action: number): string {
    return typedMove(action, this.language);
  }

  turnOf({ round }: BossView): number {
    return round;
  }

  refusal(seat: Seat<BossView>, { action }: Move): string | null {
    if (seat.legalActions().includes(action)) return null;
    return tellRefusal(seat.resample(0).cells, action, seat.view(), this.language);
  }

  private characterFacing({ player }: BossView): Character {
    const boss = CHARACTERS[this.floor];
    return player === PLAYER
      ? boss
      : { ...boss, name: localize((language) => BOSS_WORDS[language].sides[PLAYER]) };
  }

  private tell(view: BossView): string {
    return narrate({ ...asPlayer(view), winner: null }, this.characterFacing(view), this.language);
  }

  private news(view: BossView): string {
    const challenge = shownChallenge(view);
    const first = challenge < 0 ? view.moves.length - 1 : challenge;
    const told = view.moves.flatMap((_, index) => (index < first ? [] : this.tell(upTo(view, index + 1))));
    return joinSentences(told, this.language);
  }

  private ending(view: BossView): string {
    const { language } = this;
    const words = PRESENTER_WORDS[language];
    const own = asPlayer(view);
    const [cause, result] = tellEnding(own, this.characterFacing(view).name[language], language);
    const [held, otherHeld] = own.handSizes;
    // The usual words for the last round call the other side the boss.
    const isRetold = view.player === BOSS && held > 0 && otherHeld > 0;
    return joinSentences(
      [
        isRetold ? words.outOfRounds(held, otherHeld) : cause,
        ...(held === otherHeld ? [words.tie] : []),
        result,
      ],
      language,
    );
  }
}
