import { UsageError } from '../../../env/core/checks.js';
import { enemyOf, type Player } from '../../../env/core/header.js';
import {
  eventsSeenBy,
  type Replay,
  type ReplayStep,
  type Viewer,
  walkViews,
} from '../../../env/core/recording/replay.js';
import { hang, wrap } from '../../../env/core/text/columns.js';
import type { Language } from '../../../env/core/text/language.js';
import { type Paint, paintLines, type Tone } from '../../../env/core/text/paint.js';
import { movesToList } from '../../text/chances.js';
import { presenterFor } from './presenter.js';
import { DAMAGED_VIEWS, REPLAY_WORDS } from '../../text/replay-words.js';

/** The likeliest moves that a thought lists, besides the one that was made. */
const MOVES_LISTED = 3;

const share = (probability: number): string => `${(100 * probability).toFixed(1)}%`.padStart(6);

/** A replay as pages of text for one viewer: one for the deal, and one for each step. */
export class Pages {
  /** The seat at the bottom of the board. */
  private readonly side: Player;

  constructor(
    private readonly replay: Replay,
    private readonly viewer: Viewer,
    private readonly language: Language,
    private readonly paint: Paint,
  ) {
    this.side = viewer === 'all' ? 0 : viewer;
  }

  title(): string[] {
    const words = REPLAY_WORDS[this.language];
    return [
      ...this.block('heading', words.title(this.replay.env, this.who(0), this.who(1))),
      ...this.block('muted', words.seenBy(this.who(this.side), this.viewer === 'all')),
    ];
  }

  /** The file reader does not check game-specific views and events, so damage to them first shows here. */
  *from(first: number, height: number = Infinity): Generator<string[]> {
    try {
      yield* this.renderPages(first, height);
    } catch (cause) {
      throw new UsageError(DAMAGED_VIEWS, { cause });
    }
  }

  private *renderPages(first: number, height: number): Generator<string[]> {
    const { replay, viewer, side } = this;
    const words = REPLAY_WORDS[this.language];
    const presenter = presenterFor(replay, this.language, this.paint);
    let position = 0;
    let decision = this.heading(0, words.deal);
    for (const views of walkViews(replay)) {
      if (position >= first) {
        const events = eventsSeenBy(position === 0 ? replay.opening : replay.steps[position - 1], viewer);
        const log = [...decision, ...events.flatMap((event) => presenter.log(event, side))];
        const result = position === replay.steps.length ? this.result() : [];
        const rowsLeft = height - log.length - result.length - 1;
        const board = presenter.board(
          views[side],
          viewer === 'all' ? views[enemyOf(side)] : undefined,
          rowsLeft,
        );
        // The top of a page that is too tall scrolls away, and that must not be the step itself.
        yield board.length <= rowsLeft
          ? [...log, '', ...board, ...result]
          : [...board, '', ...log, ...result];
      }
      // A move is named from the view before it, which the walk is about to change.
      const step = replay.steps.at(position++);
      if (step === undefined || position < first) continue;
      decision = this.decision(
        position,
        step,
        (action, text) => presenter.move?.(views[step.player], action) ?? text,
      );
    }
  }

  /** The other side's moves and thoughts may name its cards, so only its events are shown. */
  private decision(
    position: number,
    step: ReplayStep,
    name: (action: number, text: string) => string,
  ): string[] {
    const words = REPLAY_WORDS[this.language];
    const { player, action, text, thought } = step;
    const who = this.who(player);
    if (action === null) return this.heading(position, words.move(who, words.forfeit));
    if (this.viewer === enemyOf(player)) return this.heading(position, who);
    const heading = this.heading(position, words.move(who, name(action, text)));
    if (thought === undefined) return heading;

    const listed = movesToList(thought, action, MOVES_LISTED);
    const others = thought.policy.filter((move) => !listed.includes(move));
    const rest = others.reduce((sum, { probability }) => sum + probability, 0);
    const lines = [
      ...wrap(words.thinks(who, thought.value?.toFixed(2))),
      ...listed.flatMap((move) =>
        hang(
          `${move.action === action ? '>' : ' '} ${share(move.probability)} `,
          name(move.action, move.text),
        ),
      ),
      ...(others.length === 0 ? [] : hang(`  ${share(rest)} `, words.others(others.length))),
    ];
    return [...heading, ...paintLines(this.paint, 'muted', lines)];
  }

  private result(): string[] {
    const { over, winner } = this.replay;
    const words = REPLAY_WORDS[this.language];
    return this.block(
      'notice',
      !over ? words.unfinished : winner === null ? words.drawn : words.wins(this.who(winner)),
    );
  }

  private heading(position: number, what: string): string[] {
    return this.block('heading', REPLAY_WORDS[this.language].step(position, this.replay.steps.length, what));
  }

  private who(seat: Player): string {
    return REPLAY_WORDS[this.language].seat(this.replay.players[seat], seat);
  }

  private block(tone: Tone, text: string): string[] {
    return paintLines(this.paint, tone, wrap(text));
  }
}
