import { deepStrictEqual as same, ok, throws } from 'node:assert/strict';
import fc from 'fast-check';
import { createStream, nextBelow, Purpose } from '../../env/core/random.js';
import { Box, Env, type Game, type Info, UsageError, VectorEnv } from '../../env/index.js';

const PLAYERS = [0, 1] as const;
const ENV_COUNT = 3;

export interface ConformanceOptions {
  /** How many games to play. */
  runs?: number;
  /** Decides which games those are. */
  seed?: number;
  /** The costlier checks look at one position in this many. */
  stride?: number;
}

/**
 * Throws unless a game keeps the `Game` contract through seeded random play. `checkCards` is called on
 * every position, resampled ones included, and must throw if a card has appeared or vanished.
 */
export function expectConformance<G extends Game>(
  model: G,
  checkCards: (game: G) => void,
  { runs = 20, seed = 1, stride = 1 }: ConformanceOptions = {},
) {
  const property = fc.property(fc.maxSafeNat(), (gameSeed) => {
    const actions = checkOneGame(model, checkCards, gameSeed, stride);
    checkEnvs(model, gameSeed % 2 ** 50, 'self', actions.length + 10);
    checkEnvs(model, gameSeed % 2 ** 50, 'random', actions.length + 10);
  });
  fc.assert(property, { seed, numRuns: runs, endOnFailure: true });
}

export const maskOf = (game: Game) => {
  const mask = new Uint8Array(game.actionCount);
  for (const action of game.legalActions()) mask[action] = 1;
  return mask;
};

export const rowOf = (buffer: Uint8Array, size: number, row: number) =>
  buffer.slice(row * size, (row + 1) * size);

function shownTo(player: 0 | 1, game: Game) {
  const legal = game.player === player ? game.legalActions() : [];
  return {
    standing: [game.player, game.over, game.winner],
    observation: game.observation(player),
    view: game.view(player),
    text: game.render(player),
    legal,
    descriptions: legal.map((action) => game.describe(action)),
  };
}

function checkOneGame<G extends Game>(model: G, checkCards: (game: G) => void, seed: number, stride: number) {
  const stream = createStream(seed, Purpose.Sampling);
  const below = (bound: number) => nextBelow(stream, 0, bound);
  const space = new Box(model.observationLayout);
  const actions: number[] = [];
  const game = model.clone();
  game.reset(seed);
  // The twin has played another game before, of which nothing may remain.
  const twin = model.clone();
  twin.reset('an earlier game');
  twin.playout(seed);
  twin.reset(seed);

  for (;;) {
    checkCards(game);
    same(twin.save(), game.save(), 'a seed replays');
    for (const player of PLAYERS) ok(space.contains(game.observation(player)), 'observations are in bounds');
    if (game.over || below(stride) === 0) {
      checkMask(game);
      checkCopies(game, model, below(1000));
      for (const player of PLAYERS) checkSecrecy(game, player, checkCards, below(1000));
    }
    if (game.over) return actions;
    const action = game.legalActions()[below(game.legalActions().length)];
    game.apply(action);
    twin.apply(action);
    actions.push(action);
  }
}

function checkMask(game: Game) {
  const legal = game.legalActions();
  same(
    legal,
    [...new Set(legal)].sort((a, b) => a - b),
    'legal actions ascend',
  );
  same(legal.length === 0, game.over, 'only a finished game has no action');
  const before = game.save();
  for (const action of [...maskOf(game).keys(), -1, game.actionCount, 0.5, NaN]) {
    if (legal.includes(action)) game.clone().apply(action);
    else throws(() => game.apply(action), UsageError, `action ${action} is not in the mask`);
  }
  same([game.save(), game.legalActions()], [before, legal], 'a refusal changes nothing');
}

function checkCopies(game: Game, model: Game, seed: number) {
  const before = game.save();
  const restored = model.clone();
  restored.restore(before);
  const endings = [game.clone(), restored].map((copy) => {
    for (const player of PLAYERS) same(shownTo(player, copy), shownTo(player, game), 'a copy looks the same');
    return [copy.seat().random(), copy.playout(seed), copy.save()];
  });
  same(endings[0], endings[1], 'a clone and a restored game play on alike');
  same(game.save(), before, 'a copy leaves its source alone');
}

function checkSecrecy<G extends Game>(game: G, player: 0 | 1, checkCards: (game: G) => void, seed: number) {
  const before = game.save();
  const redrawn = game.resample(player, seed);
  checkCards(redrawn);
  same(shownTo(player, redrawn), shownTo(player, game), 'hidden cards change nothing that is shown');
  if (game.player === player) {
    const refused = [...maskOf(game).keys()].filter((action) => !game.legal.has(action));
    const refusals = (source: Game) => refused.map((action) => source.refusal(action));
    same(refusals(redrawn), refusals(game), 'hidden cards change no refusal');
  }
  const [fromTruth, fromRedrawn] = [game, redrawn].map((source) => source.resample(player, seed + 1));
  same(fromRedrawn.save(), fromTruth.save(), 'a resample depends only on what the player knows');
  same(game.save(), before, 'a resample leaves its source alone');
  fromTruth.playout(seed);
  checkCards(fromTruth);
}

const asFrame = (observation: Uint8Array, info: Info) => [observation, info.actionMask, info.player];

function checkEnvs(model: Game, seed: number, opponent: string, steps: number) {
  const vector = new VectorEnv(model, { count: ENV_COUNT, opponent });
  const singles = vector.games.map(() => new Env(model, { opponent }));
  const frame = (row: number, observations: Uint8Array, masks: Uint8Array, players: Uint8Array) => [
    rowOf(observations, model.observationSize, row),
    rowOf(masks, model.actionCount, row),
    players[row],
  ];
  const current = (row: number) => frame(row, vector.observations, vector.actionMasks, vector.players);
  const final = (row: number) =>
    frame(row, vector.finalObservations, vector.finalActionMasks, vector.finalPlayers);

  vector.reset({ seed });
  singles.forEach((env, row) => {
    same(current(row), asFrame(...env.reset({ seed: seed + row })), 'a vector env resets as single ones do');
  });
  // In self-play, a raw game follows the first env through its first episode.
  const raw = model.clone();
  raw.reset(seed);

  for (let step = 0; step < steps; step++) {
    const actions = vector.sampleActions();
    vector.step(actions);
    singles.forEach((env, row) => {
      const [observation, reward, terminated, , info] = env.step(actions[row]);
      same([vector.rewards[row], vector.terminated[row]], [reward, +terminated], 'rewards and endings agree');
      same([observation, info.actionMask], [env.game.observation(info.player), maskOf(env.game)]);
      if (opponent === 'self' && row === 0 && !raw.over) {
        const mover = raw.player;
        raw.apply(actions[row]);
        same([env.game.save(), reward], [raw.save(), raw.reward(mover)], 'an env plays what a game plays');
      }
      if (terminated) same(final(row), asFrame(observation, info), 'final observations agree');
      const next = terminated ? asFrame(...env.reset()) : asFrame(observation, info);
      same(current(row), next, 'a vector env steps as single ones do');
    });
  }
}
