import type { Agent } from '../agent.js';
import { findChanges, isContainer } from '../changes.js';
import type { Game } from '../game.js';
import { Header } from '../header.js';
import { asJson } from '../json-data.js';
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
  const isSecret = seen?.some((side) => JSON.stringify(side) !== JSON.stringify(events));
  return isSecret ? { events, seen } : { events };
}

function collectWords(value: unknown, words: Set<string>): Set<string> {
  if (typeof value === 'string') words.add(value);
  if (isContainer(value)) for (const key in value) collectWords(value[key], words.add(key));
  return words;
}

/** Writes a game down as it plays it. */
export class Transcript<View> {
  readonly opening: Replay<View>['opening'];
  readonly steps: ReplayStep[] = [];
  private views: readonly [View, View];

  /** It takes `game` over. */
  constructor(
    private readonly game: Game<View>,
    private readonly deal: Deal,
  ) {
    const dealt = compact(captureDeal(game, deal));
    this.views = this.look();
    this.opening = { ...dealt, views: this.views };
  }

  add(action: number | null, agent?: Agent<View>): ReplayStep {
    const { game, views } = this;
    const { player } = game;
    const text = action === null ? 'forfeit' : game.describe(action);
    const thought = action === null ? undefined : thoughtOf(game, agent);
    const happened = compact(game.captureEvents(() => takeStep(game, action)));
    this.views = this.look();
    const step = { player, action, text, thought, ...happened, changes: findChanges(views, this.views) };
    this.steps.push(step);
    return step;
  }

  finish({ players = UNNAMED, extra }: ReplayDetails<View>): Replay<View> {
    const { game, opening, steps } = this;
    const { name, id, options, fingerprint } = baseOf(game.ruleset);
    return asJson({
      game: name,
      env: id,
      options: { ...options, plugins: undefined },
      plugins: pluginNames(game),
      fingerprint,
      ...this.deal,
      players: [players[0].name, players[1].name],
      over: game.over,
      winner: game.winner,
      seatStreams: [...game.cells.subarray(Header.SeatStreams, Header.Size)],
      extra,
      opening,
      steps,
      glossary: game.glossary(collectWords([opening, steps], new Set())),
    });
  }

  private look(): readonly [View, View] {
    return asJson([this.game.view(0), this.game.view(1)]);
  }
}
