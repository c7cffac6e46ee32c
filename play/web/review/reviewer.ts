import { basename, isAbsolute } from 'node:path';
import { LEVELS } from '../../../agents/levels.js';
import { enemyOf, type Player } from '../../../env/core/header.js';
import { type Replay, viewsAt, walkViews } from '../../../env/core/recording/replay.js';
import type { Language, Localized } from '../../../env/core/text/language.js';
import { playedSteps } from '../../session/history.js';
import { opponentName } from '../../session/opponent.js';
import { PLAYER_NAME } from '../../session/saved-game.js';
import { LEVEL_NAMES } from '../../session/words.js';
import { winChance } from '../../text/chances.js';
import { REPLAY_WORDS } from '../../text/replay-words.js';
import { GUIDE_NAME } from '../guide/guided-session.js';
import { frameOf, type Presenter, seenSteps } from '../presenters/presenter.js';
import { replayPresenters } from '../presenters/select.js';
import type { Review } from '../protocol/messages.js';
import type { Mistake, Report, ReviewPosition, Series } from '../protocol/review.js';
import { SERVER_WORDS } from '../words.js';
import type { Ratings } from './analysis-worker.js';
import type { Analysis } from './analyzer.js';
import { decisionAt } from './decision.js';

/** How far back the log goes, in actions. */
const ACTIONS_LOGGED = 80;

/** The names that `play` gives are translated. */
export function nameOf({ players }: Replay, seat: Player, language: Language): string {
  const name = players[seat];
  const words = SERVER_WORDS[language];
  const level = LEVELS.find((level) => opponentName({ level }) === name);
  if (level !== undefined) return words.agent(LEVEL_NAMES[level][language]);
  if (name === GUIDE_NAME) return words.guide;
  if (name === PLAYER_NAME) return words.player;
  return REPLAY_WORDS[language].seat(isAbsolute(name) ? basename(name) : name, seat);
}

/** The other side's ratings come from other knowledge, so a seat's line has only its own moves. */
function ratedChances({ moves }: Ratings, seat: Player): Series {
  const own = moves.filter(({ player }) => player === seat);
  // Between two moves in a row, the later point stands.
  return [
    ...new Map(
      own.flatMap(
        ({ step, best, played }) =>
          [
            [step, best.winChance],
            [step + 1, played.winChance],
          ] as const,
      ),
    ),
  ];
}

/** The agents' own estimates. The other side's hint at its cards. */
const recordedChances = ({ steps }: Replay, { seat, showsAll }: ReviewPosition): Series =>
  steps.flatMap(({ player, thought }, index) =>
    thought?.value === undefined || !(showsAll || player === seat)
      ? []
      : [[index, winChance(player === seat ? thought.value : -thought.value)] as const],
  );

/** Shows any place in a replay, from either side. It runs no rule. */
export class Reviewer {
  /** From when a page first asks for one. */
  analysis: Analysis | undefined;
  private readonly presenters: Localized<Presenter>;

  constructor(readonly replay: Replay) {
    this.presenters = replayPresenters(replay);
  }

  review(position: ReviewPosition, language: Language, ownSeat: Player | null = null): Review {
    const { game, index, seat, showsAll } = position;
    const { replay } = this;
    const { ratings, failure = null } = this.analysis ?? {};
    const presenter = this.presenters[language];
    const views = viewsAt(replay, index);
    const input = { view: views[seat], other: showsAll ? views[enemyOf(seat)] : undefined };
    const told = seenSteps(playedSteps(replay, index - ACTIONS_LOGGED, index), seat, showsAll ? 'all' : seat);
    const turns = Array.from(walkViews(replay), (each) => presenter.turnOf(each[seat]));
    // The other side's moves name its cards.
    const isOpen = index < replay.steps.length && (showsAll || replay.steps[index].player === seat);
    return {
      game,
      index,
      seat,
      showsAll,
      length: replay.steps.length,
      names: [nameOf(replay, 0, language), nameOf(replay, 1, language)],
      ownSeat,
      ...frameOf(presenter, input, told, 1),
      decision: isOpen ? decisionAt(replay, index, ratings, presenter, language) : null,
      chances: this.chances(position),
      turns: [...turns.entries()].filter(([at, turn]) => turn > 0 && turn !== turns[at - 1]),
      report: ratings ? this.report(ratings, seat, turns, presenter) : null,
      failure,
    };
  }

  private chances(position: ReviewPosition): Series {
    const { replay, analysis } = this;
    const { over, winner, steps } = replay;
    const { seat } = position;
    if (analysis?.ratings === undefined && analysis?.failure === undefined) return [];
    const points = analysis.ratings
      ? ratedChances(analysis.ratings, seat)
      : recordedChances(replay, position);
    if (!over || points.length === 0) return points;
    return [
      ...points.filter(([index]) => index < steps.length),
      [steps.length, winner === null ? 0.5 : +(winner === seat)],
    ];
  }

  private report(
    { moves, worst, sides }: Ratings,
    seat: Player,
    turns: readonly number[],
    presenter: Presenter,
  ): Report {
    const { ownCost, enemyCost, luck } = sides[seat];
    const mistakes = moves
      .filter(({ step, player }) => player === seat && worst.includes(step))
      .map(({ step, played, verdict, cost }): Mistake => {
        const text = presenter.nameMove(viewsAt(this.replay, step)[seat], played.action);
        return { index: step, turn: turns[step], text, verdict, cost };
      });
    return { mistakes, ownCost, enemyCost, luck };
  }
}
