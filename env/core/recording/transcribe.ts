import type { Agent } from '../agent.js';
import { findChanges } from '../changes.js';
import type { Game } from '../game.js';
import { Header } from '../header.js';
import { asJson, copyJson, isSameList } from '../json-data.js';
import { baseOf } from '../position.js';
import { highWord, lowWord } from '../random.js';
import type { Deal, CapturedEvents, Replay, ReplayStep, Thought } from './replay.js';

/** Whoever played a seat. An agent with a policy has its thoughts recorded. */
interface Participant<View = unknown> {
  readonly name: string;
  readonly agent?: Agent<View>;
}

export interface ReplayDetails<View = unknown> {
  /** By seat. */
  readonly players?: readonly [Participant<View>, Participant<View>];
  readonly extra?: Replay['extra'];
}

const UNNAMED: ReplayDetails['players'] & object = [{ name: 'seat 0' }, { name: 'seat 1' }];

const rounded = (value: number): number => (Number.isFinite(value) ? Number(value.toFixed(4)) + 0 : 0);

export const startDeal = (game: Game, { seed, swapSides, resetOptions }: Deal): void =>
  game.start(lowWord(seed), highWord(seed), swapSides, resetOptions);

/** `startDeal`, with its events. A position has none, since what led to it is no part of the game. */
export function captureDeal(game: Game, deal: Deal): CapturedEvents {
  const captured = game.captureEvents(() => startDeal(game, deal));
  return game.positionFor(0, 0, deal.resetOptions) === undefined ? captured : { events: [] };
}

export const takeStep = (game: Game, action: number | null): void =>
  action === null ? game.forfeit() : game.apply(action);

export const pluginNames = ({ ruleset }: Game): string[] =>
  ((ruleset.options as { plugins?: { name: string }[] }).plugins ?? []).map(({ name }) => name);

function thoughtOf<View>(game: Game<View>, agent: Agent<View> | undefined): Thought | undefined {
  const assessment = agent?.assess?.(game.seat());
  const probabilities = assessment?.policy ?? agent?.policy?.(game.seat());
  if (probabilities === undefined) return undefined;
  // An agent's memory moves on in `act`, and its next thought depends on it.
  if (game.hasMemory) agent!.act(game.seat());
  const policy = game
    .legalActions()
    .sort((a, b) => probabilities[b] - probabilities[a])
    .map((action) => ({ action, text: game.describe(action), probability: rounded(probabilities[action]) }));
  return { policy, value: assessment && rounded(assessment.value) };
}

/** Keeps what each seat saw only where that differs. */
function compact({ events, seen }: CapturedEvents): CapturedEvents {
  const differs = (side: readonly unknown[]): boolean =>
    side.length !== events.length ||
    (!isSameList(side, events) && JSON.stringify(side) !== JSON.stringify(events));
  return seen?.some(differs) ? { events, seen } : { events };
}

/** Writes a game down as it plays it. */
export class Transcript<View> {
  readonly opening: Replay<View>['opening'];
  readonly steps: ReplayStep[] = [];
  private readonly look: () => readonly [View, View];
  /** Every text and key so far, for the glossary. */
  private readonly words: Set<string> = new Set();
  private views: readonly [View, View];

  /** It takes `game` over. */
  constructor(
    private readonly game: Game<View>,
    private readonly deal: Deal,
  ) {
    const dealt = compact(captureDeal(game, deal));
    this.look = game.viewer();
    this.views = this.look();
    this.opening = this.keep({ ...dealt, views: this.views });
  }

  add(action: number | null, agent?: Agent<View>): ReplayStep {
    const { game, views } = this;
    const { player } = game;
    const text = action === null ? 'forfeit' : game.describe(action);
    const thought = action === null ? undefined : thoughtOf(game, agent);
    const happened = compact(game.captureEvents(() => takeStep(game, action)));
    this.views = this.look();
    const step = {
      player,
      action,
      text,
      ...(thought && { thought: copyJson(thought) }),
      ...this.keep(happened),
      changes: findChanges(views, this.views, this.keep),
    };
    this.steps.push(step);
    return step;
  }

  finish({ players = UNNAMED, extra }: ReplayDetails<View>): Replay<View> {
    const { game, opening, steps } = this;
    const { name, id, options, fingerprint } = baseOf(game.ruleset);
    const summary = asJson({
      game: name,
      env: id,
      options: { ...options, plugins: undefined },
      plugins: pluginNames(game),
      fingerprint,
      ...this.deal,
      players: [players[0].name, players[1].name] as const,
      over: game.over,
      winner: game.winner,
      seatStreams: [...game.cells.subarray(Header.SeatStreams, Header.Size)],
      extra,
    });
    const glossary = copyJson(game.glossary(this.words));
    return { ...summary, opening, steps, glossary };
  }

  /** A copy for the replay, which shares nothing with the game. */
  private readonly keep = <Part>(part: Part): Part => copyJson(part, this.words);
}
