import { isDeepStrictEqual } from 'node:util';
import { loadAgent } from '../../agents/load-agent.js';
import type { Agent } from '../../env/core/agent.js';
import type { Game } from '../../env/core/game.js';
import { Recorder } from '../../env/core/recording/recorder.js';
import type { Replay } from '../../env/core/recording/replay.js';
import type { KardsGame } from '../../env/kards/game.js';
import { type AnalysisOptions, analyzeGame, analyzePosition } from '../../evaluation/analysis/analyze.js';
import { Rater } from '../../evaluation/analysis/rater.js';
import { Rating } from '../../evaluation/analysis/rating.js';
import { findBlunder } from './blunders.js';
import { makePuzzles } from './puzzles.js';

/** `pretrained` plays both sides of every game. */
const playerOf = (game: Game): Promise<Agent> => loadAgent('pretrained', game);

function playOn(game: Game, agent: Agent, steps: number = Infinity): void {
  for (let step = 0; step < steps && !game.over; step++) game.apply(agent.act(game.seat()));
}

interface DrawnPosition {
  readonly position: Game;
  readonly played: number;
  /** How its game ended for its mover. */
  readonly result: number;
}

/** Every step has the same chance. Drawing a fixed number from each game would favour short games, which favourites win. */
function drawPositions(game: Game, agent: Agent, count: number): DrawnPosition[] {
  const stepsBetween = game.ruleset.name === 'kards' ? 50 : 8;
  const drawn: DrawnPosition[] = [];
  for (let seed = 0; drawn.length < count; seed++) {
    const ofGame: Omit<DrawnPosition, 'result'>[] = [];
    for (game.reset(seed); !game.over;) {
      const played = agent.act(game.seat());
      if (game.seat().randomBelow(stepsBetween) === 0) ofGame.push({ position: game.clone(), played });
      game.apply(played);
    }
    drawn.push(...ofGame.map((step) => ({ ...step, result: (game.reward(step.position.player) + 1) / 2 })));
  }
  return drawn.slice(0, count);
}

interface PlantedGame {
  readonly replay: Replay;
  readonly step: number;
}

/** From a step that differs by game, the first blunder that can be found is made. */
function plant(game: KardsGame, agent: Agent, seed: number): PlantedGame | null {
  const played = game.clone();
  const recorder = new Recorder(played);
  played.reset(seed);
  let step = 10 + ((7 * seed) % 50);
  for (playOn(played, agent, step); !played.over; step++) {
    // Ending the turn early is the easiest blunder to find, so half of the games must have another.
    const blunder = step % 3 === 0 ? findBlunder(played, seed % 2 === 0) : null;
    if (blunder !== null) {
      played.apply(blunder);
      playOn(played, agent);
      return { replay: recorder.replay(), step };
    }
    playOn(played, agent, 1);
  }
  return null;
}

export async function plantedBlunders(
  game: KardsGame,
  count: number,
  options: AnalysisOptions,
): Promise<object> {
  const agent = await playerOf(game);
  const sums = { games: 0, worst: 0, amongThreeWorst: 0, endedTurn: 0, endedTurnAmongThreeWorst: 0 };
  for (let seed = 0; sums.games < count; seed++) {
    const planted = plant(game, agent, seed);
    if (planted === null) continue;
    const rank = (await analyzeGame(planted.replay, options)).worst.indexOf(planted.step);
    const isFound = rank >= 0 && rank < 3;
    const endsTurn = planted.replay.steps[planted.step].action === 0;
    sums.games++;
    sums.worst += +(rank === 0);
    sums.amongThreeWorst += +isFound;
    sums.endedTurn += +endsTurn;
    sums.endedTurnAmongThreeWorst += +(endsTurn && isFound);
    if (sums.games % 10 === 0) console.error(`${sums.amongThreeWorst} of ${sums.games} found`);
  }
  return sums;
}

/** How many positions with a sure win are won within the turn by following the best line. */
export async function forcedWins(game: KardsGame, count: number, options: AnalysisOptions): Promise<object> {
  let won = 0;
  for (const puzzle of makePuzzles(game, count)) {
    const { player } = puzzle;
    while (!puzzle.over && puzzle.player === player) {
      const { line } = await analyzePosition(puzzle, options);
      for (const { action } of line)
        if (puzzle.player === player && puzzle.legal.has(action)) puzzle.apply(action);
    }
    won += +(puzzle.winner === player);
  }
  return { won };
}

/** Compares the rating of each move that was played with how its game ended. */
export async function calibration(game: Game, count: number, options: AnalysisOptions): Promise<object> {
  const agent = await playerOf(game);
  const drawn = drawPositions(game, agent, count);
  const ratings = drawn.map(({ position, played }) => new Rating(position, played));
  const rater = await Rater.start(ratings[0].known, options);
  await rater
    .rate(ratings, { samples: options.samples ?? 32, deadline: Infinity }, () => {})
    .finally(() => rater.close());
  const bins = Array.from({ length: 11 }, () => ({ positions: 0, rated: 0, won: 0 }));
  ratings.forEach((rating, index) => {
    const { winChance } = rating.moves().find(({ action }) => action === drawn[index].played)!;
    const bin = bins[Math.round(10 * winChance)];
    bin.positions++;
    bin.rated += winChance;
    bin.won += drawn[index].result;
  });
  const share = (sum: number, positions: number): string => `${((100 * sum) / positions).toFixed(1)}%`;
  const table = bins.map(
    ({ positions, rated, won }) =>
      `${positions} rated ${share(rated, positions)}, won ${share(won, positions)}`,
  );
  return { table };
}

/** How many positions are analyzed exactly alike after their hidden cards are dealt again. */
export async function hiddenCards(game: Game, count: number, options: AnalysisOptions): Promise<object> {
  const agent = await playerOf(game);
  let same = 0;
  for (const [seed, { position }] of drawPositions(game, agent, count).entries()) {
    const other = position.resample(position.player, 1_000_000 + seed);
    same += +isDeepStrictEqual(
      await analyzePosition(position, options),
      await analyzePosition(other, options),
    );
  }
  return { same };
}

/** The wall-clock time to review whole games, with the start of the threads. */
export async function reviewTime(game: Game, count: number, options: AnalysisOptions): Promise<object> {
  const agent = await playerOf(game);
  const reviews: string[] = [];
  for (let seed = 0; seed < count; seed++) {
    const played = game.clone();
    const recorder = new Recorder(played);
    played.reset(seed);
    playOn(played, agent);
    const replay = recorder.replay();
    const start = performance.now();
    const { moves } = await analyzeGame(replay, options);
    const samples = Math.max(...moves.map(({ played: move }) => move.samples));
    reviews.push(
      `${moves.length} moves, up to ${samples} samples, ${((performance.now() - start) / 1000).toFixed(1)} s`,
    );
  }
  return { reviews };
}
