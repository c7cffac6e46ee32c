import { BUILT_IN } from '../../agents/agent-name.js';
import { groupBySeed, withSeedRuns } from '../../agents/checkpoints/seeds.js';
import { gameForAgents, type ResultSetup, setupOf } from '../../agents/game-for-agents.js';
import { loadAgent } from '../../agents/load-agent.js';
import type { BossGame } from '../../env/boss/game.js';
import type { Floor } from '../../env/boss/options.js';
import type { Agent } from '../../env/core/agent.js';
import { requireInteger, requireKnownKeys, requireOneOf, UsageError } from '../../env/core/checks.js';
import type { Game } from '../../env/core/game.js';
import { GAME_NAMES, type GameName } from '../../env/game-names.js';
import { workerCount } from '../../runtime/workers/pool.js';
import { rateAcrossSeeds } from '../arena/across-seeds.js';
import { arena } from '../arena/arena.js';
import type { Interval } from '../arena/interval.js';
import { MAX_GAMES } from '../arena/limits.js';
import { nameAgents } from '../arena/named-agent.js';
import { type Part, PARTS } from './parts.js';
import { bossSuite, kardsSuite, type Opponent, type Suite } from './suites.js';
import { solveTactics } from './tactics.js';

export interface EvaluateOptions<View = unknown> {
  game: GameName;
  /** Names, paths or agents. Each takes the suite alone. */
  agents: readonly (string | Agent<View>)[];
  /** Of the boss fight. By default it is that of the agents' runs, or 4. */
  floor?: Floor;
  /** Runs only these parts of the suite. */
  parts?: readonly Part[];
  /** In place of the suite's games for each figure, and of its steps for the response. */
  games?: number;
  steps?: number;
  /** Threads to use. The result is the same for any number. */
  workers?: number;
  /** Ends the work after the test in hand. It cuts a response's training short, and leaves that figure out. */
  signal?: AbortSignal;
  onProgress?(progress: EvaluateProgress): void;
}

export interface EvaluateProgress {
  readonly agent: string;
  readonly part: Part;
  /** Of all the tests of all the agents. */
  readonly fraction: number;
}

/** One figure, with its 95% interval. */
export interface Score {
  readonly part: Part;
  readonly opponent?: string;
  /** A win rate, the share of tactics solved, or a response's mean reward. */
  readonly value: number;
  readonly interval: Interval;
  readonly games: number;
}

export interface AgentScores {
  readonly agent: string;
  readonly scores: readonly Score[];
}

export interface EvaluateResult extends ResultSetup {
  /** Its name and version, such as `kards-v1`. */
  readonly suite: string;
  /** False if `games` or `steps` was given. */
  readonly standard: boolean;
  readonly agents: readonly AgentScores[];
  /** The means of the agents that are runs of several seeds. */
  readonly acrossSeeds: readonly AgentScores[];
}

interface Candidate {
  readonly name: string;
  /** As the caller gave it, since a name or a path can go to other threads. */
  readonly source: string | Agent;
  readonly agent: Agent;
}

type Measurement = Omit<Score, 'part'>;

interface Test {
  readonly part: Part;
  run(candidate: Candidate, report: (fraction: number) => void): Promise<Measurement>;
}

const OPTION_NAMES = [
  'game',
  'agents',
  'floor',
  'parts',
  'games',
  'steps',
  'workers',
  'signal',
  'onProgress',
];

/** Runs the game's fixed suite of tests on each agent. */
export function evaluate<View>(options: EvaluateOptions<View>): Promise<EvaluateResult>;
export async function evaluate(options: EvaluateOptions): Promise<EvaluateResult> {
  requireKnownKeys('evaluate option', options, OPTION_NAMES);
  const { games, steps, signal, onProgress } = options;
  if (games !== undefined) requireInteger('games', games, 1, MAX_GAMES);
  if (steps !== undefined) requireInteger('steps', steps, 1);
  workerCount(options.workers);
  const sources = Array.isArray(options.agents) ? await withSeedRuns(options.agents) : options.agents;
  const names = nameAgents(sources, 1);
  const suite = await chooseSuite(options, sources);
  const tests = chooseTests(listTests(suite, options), options.parts);

  // Every agent loads first, so that a wrong name shows at once.
  const candidates: Candidate[] = [];
  for (const [index, source] of sources.entries()) {
    const agent = typeof source === 'string' ? await loadAgent(source, suite.game) : source;
    candidates.push({ name: names[index], source, agent });
  }
  const agents: AgentScores[] = [];
  let done = 0;
  for (const candidate of candidates) {
    const scores: Score[] = [];
    for (const { part, run } of tests) {
      if (signal?.aborted) break;
      const report = (fraction: number): void =>
        onProgress?.({
          agent: candidate.name,
          part,
          fraction: (done + fraction) / (tests.length * names.length),
        });
      report(0);
      const measurement = await run(candidate, report);
      if (part !== 'exploitability' || !signal?.aborted) scores.push({ part, ...measurement });
      done++;
    }
    agents.push({ agent: candidate.name, scores });
  }
  const standard = games === undefined && steps === undefined;
  const finished = agents.filter(({ scores }) => scores.length === tests.length);
  return {
    ...setupOf(suite.game),
    suite: suite.name,
    standard,
    agents,
    acrossSeeds: meansAcrossSeeds(finished),
  };
}

async function chooseSuite({ game, floor }: EvaluateOptions, agents: readonly unknown[]): Promise<Suite> {
  if (requireOneOf('game', game, GAME_NAMES) === 'kards') {
    if (floor !== undefined) throw new UsageError('Only the boss fight has a floor. Leave it out.');
    return kardsSuite();
  }
  const { ruleset } = (await gameForAgents(game, agents, { floor })) as BossGame;
  const suite = await bossSuite(ruleset.options.floor);
  if (suite.game.ruleset.fingerprint === ruleset.fingerprint) return suite;
  throw new UsageError(
    'An agent was made for a fight of other sizes, and only the three floors have a suite. Give a floor, or use arena.',
  );
}

function listTests(suite: Suite, { games, steps, workers, signal }: EvaluateOptions): Test[] {
  const { name: seed, game, unseen, tactics, response } = suite;

  const against = (part: Part, game: Game, opponent: Opponent): Test => ({
    part,
    async run({ source }, report) {
      const { pairs } = await arena({
        game,
        agents: [source, BUILT_IN + opponent.agent],
        games: games ?? opponent.games,
        seed,
        workers,
        onProgress: (now) => report(now.played / now.games),
      });
      const [pair] = pairs;
      return { opponent: opponent.agent, value: pair.winRate!, interval: pair.interval, games: pair.games };
    },
  });

  async function solve({ name, agent }: Candidate, report: (fraction: number) => void): Promise<Measurement> {
    const record = (await solveTactics(game, tactics.slice(0, games), name, agent, report)).record();
    return { value: record.winRate!, interval: record.interval, games: record.games };
  }

  async function respond({ source }: Candidate, report: (fraction: number) => void): Promise<Measurement> {
    const { exploit } = await import('../exploit/exploit.js');
    const budget = { steps: steps ?? response.steps, games: games ?? response.games };
    // What a response learns depends on the number of workers.
    const result = await exploit({
      ...response,
      ...budget,
      game,
      agent: source,
      seed,
      workers: 1,
      signal,
      onProgress: ({ stage, fraction }) => report(stage === 'training' ? fraction : 1),
    });
    const value = result.exploitability;
    return { value, interval: result.exact ? [value, value] : result.interval, games: budget.games };
  }

  return [
    ...suite.opponents.map((opponent) => against('opponents', game, opponent)),
    ...(unseen === undefined ? [] : [against('unseen', unseen.game, unseen)]),
    { part: 'tactics', run: solve },
    { part: 'exploitability', run: respond },
  ];
}

function chooseTests(tests: Test[], parts: readonly Part[] | undefined): Test[] {
  if (parts === undefined) return tests;
  const known = PARTS.filter((part) => tests.some((test) => test.part === part));
  if (!Array.isArray(parts) || parts.length === 0)
    throw new UsageError(`parts must be a list of one or more of ${known.join(', ')}.`);
  for (const part of parts) requireOneOf('A part', part, known);
  return tests.filter(({ part }) => parts.includes(part));
}

function meansAcrossSeeds(agents: readonly AgentScores[]): AgentScores[] {
  const groups = groupBySeed(agents, ({ agent }) => agent).filter(({ members }) => members.length > 1);
  return groups.map(({ name, members }) => ({
    agent: name,
    scores: members[0].scores.map((score, at) =>
      meanOf(
        score,
        members.map(({ scores }) => scores[at]),
      ),
    ),
  }));
}

function meanOf(first: Score, scores: readonly Score[]): Score {
  // A reward runs from -1 to 1, and a rate from 0.
  const worst = first.part === 'exploitability' ? -1 : 0;
  const toRate = (value: number): number => (value - worst) / (1 - worst);
  const fromRate = (rate: number): number => worst + rate * (1 - worst);
  const { winRate, interval } = rateAcrossSeeds(
    scores.map(({ value, interval: [low, high] }) => [
      { winRate: toRate(value), interval: [toRate(low), toRate(high)] },
    ]),
  );
  const games = first.games * scores.length;
  return {
    ...first,
    value: fromRate(winRate),
    interval: [fromRate(interval[0]), fromRate(interval[1])],
    games,
  };
}
