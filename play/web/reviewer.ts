import { basename, isAbsolute } from 'node:path';
import { LEVELS } from '../../agents/levels.js';
import { enemyOf, type Player } from '../../env/core/header.js';
import { type Replay, viewsAt } from '../../env/core/recording/replay.js';
import type { Language, Localized } from '../../env/core/text/language.js';
import { playedSteps } from '../session/history.js';
import { opponentName } from '../session/opponent.js';
import { PLAYER_NAME } from '../session/saved-game.js';
import { LEVEL_NAMES } from '../session/words.js';
import { REPLAY_WORDS } from '../text/replay-words.js';
import { movesToList, winChance } from '../text/chances.js';
import { GUIDE_NAME } from './guide/guided-session.js';
import { frameOf, type Presenter, seenSteps } from './presenters/presenter.js';
import { replayPresenters } from './presenters/select.js';
import type { Review, Thought, ReviewPosition } from './protocol/messages.js';
import { SERVER_WORDS } from './words.js';

/** How far back the log goes, in actions. */
const ACTIONS_LOGGED = 80;
/** The likeliest moves that a thought lists, besides the one that was made. */
const MOVES_LISTED = 4;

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

/** Shows any place in a replay, from either side. It runs no rule. */
export class Reviewer {
  private readonly presenters: Localized<Presenter>;

  constructor(readonly replay: Replay) {
    this.presenters = replayPresenters(replay);
  }

  review({ game, index, seat, showsAll }: ReviewPosition, language: Language): Review {
    const { replay } = this;
    const { steps } = replay;
    const presenter = this.presenters[language];
    const names = [nameOf(replay, 0, language), nameOf(replay, 1, language)] as const;
    const views = viewsAt(replay, index);
    const input = { view: views[seat], other: showsAll ? views[enemyOf(seat)] : undefined };
    const told = seenSteps(playedSteps(replay, index - ACTIONS_LOGGED, index), seat, showsAll ? 'all' : seat);
    // The other side's thoughts name its cards, and its values hint at them.
    const isOpen = (at: number): boolean => showsAll || steps[at].player === seat;
    return {
      game,
      index,
      seat,
      showsAll,
      length: steps.length,
      names,
      ...frameOf(presenter, input, told, 1),
      thought: index > 0 && isOpen(index - 1) ? this.thought(index - 1, presenter, names) : null,
      odds: steps.flatMap(({ player, thought }, at) =>
        thought?.value === undefined || !isOpen(at)
          ? []
          : [[at, winChance(player === seat ? thought.value : -thought.value)] as const],
      ),
    };
  }

  private thought(at: number, presenter: Presenter, names: Review['names']): Thought | null {
    const { replay } = this;
    const { player, action: taken, thought } = replay.steps[at];
    if (thought === undefined) return null;
    const view = viewsAt(replay, at)[player];
    return {
      who: names[player],
      odds: thought.value === undefined ? null : winChance(thought.value),
      options: movesToList(thought, taken, MOVES_LISTED).map(({ action, probability }) => ({
        text: presenter.nameMove(view, action),
        chance: probability,
        isTaken: action === taken,
      })),
    };
  }
}
