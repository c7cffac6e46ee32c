import type { Agent } from '../../../env/core/agent.js';
import type { Language } from '../../../env/core/text/language.js';
import type { GameName } from '../../../env/game-names.js';
import { createGame } from '../../../env/games.js';
import { GameSession } from '../../session/game-session.js';
import { newGame } from '../../session/start.js';
import type { Guidance, Scene } from '../protocol/messages.js';
import type { Move } from '../protocol/requests.js';
import { SERVER_WORDS } from '../words.js';
import { type LessonStep, LESSONS } from './lessons.js';

/** The scripted opponent's name in a replay. */
export const GUIDE_NAME = 'guide';

/** A guided game, in which the player may make only the lesson's next move. It is never saved. */
export class GuidedSession extends GameSession {
  private readonly steps: readonly LessonStep[];

  constructor(
    name: GameName,
    /** The game before it, whose opponent and options the next one takes. */
    readonly previous: GameSession,
  ) {
    const { position, steps } = LESSONS[name];
    const replies = steps.flatMap((step) => step.replies ?? []);
    const agent: Agent = { act: () => replies.shift()! };
    const game = createGame(name, { position });
    const start = newGame({ game, agent: GUIDE_NAME, seed: 0, language: previous.settings.language });
    super(start, previous.options, { agent, assessor: agent });
    this.steps = steps;
  }

  override autosave(): void {}

  /** While the opponent replies, the text stays, and no move is asked for. */
  guidance(language: Language): Guidance | null {
    if (this.game.over) return null;
    const { index, steps } = this;
    const { text, actions } = steps[index];
    return {
      text: text[language],
      number: index + 1,
      count: steps.length,
      actions: this.isOpponentsTurn ? [] : actions,
    };
  }

  /** Leaves only the lesson's move lit. */
  restrict(scene: Scene, language: Language): Scene {
    const [action, answer] = this.steps[this.index]?.actions ?? [];
    const legal = scene.legal.filter((each) => each === action);
    if (scene.game === 'boss')
      return { ...scene, legal, follows: scene.follows.filter((each) => each.action === action) };
    const aims = scene.aims
      .filter((aim) => aim.action === action)
      .map((aim) => ({ ...aim, targets: aim.targets.filter((target) => target.action === answer) }));
    const { notInLesson } = SERVER_WORDS[language];
    const things = [...scene.own.hand, ...scene.own.support, ...scene.front];
    const refusals = Object.fromEntries(things.map(({ key }) => [key, scene.refusals[key] ?? notInLesson]));
    return { ...scene, legal, aims, refusals };
  }

  /** `scene` is a restricted one. */
  allows(scene: Scene, { action, target }: Move): boolean {
    const wanted = scene.game === 'kards' ? scene.aims[0]?.targets[0].key : undefined;
    return scene.legal.includes(action) && target === wanted;
  }

  private get index(): number {
    let left = this.history.length - 1;
    return this.steps.findIndex(({ actions, replies = [] }) => (left -= actions.length + replies.length) < 0);
  }
}
