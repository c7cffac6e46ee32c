import type { ActionSet } from './action-set.js';
import type { Agent } from './agent.js';
import { quote, UsageError } from './checks.js';
import type { EnvOptions, EnvSettings, WeightedOpponent } from './env-options.js';
import type { Game } from './game.js';
import { enemyOf, type Player } from './header.js';
import { Match } from './match.js';
import {
  createStream,
  freshSeed,
  highWord,
  lowWord,
  nextBits,
  nextFraction,
  nextHighWord,
  Purpose,
  seedStream,
} from './random.js';
import { Recorder } from './recording/recorder.js';

/** A saved env is the learner's seat, the opponent's index, the steps and the stream, and then the game. */
const SAVED_HEADER_BYTES = 5 * Int32Array.BYTES_PER_ELEMENT;

const onlyAction = new Int32Array(1);
const forcedMover: Agent = {
  act(seat) {
    seat.writeLegalActions(onlyAction, 0);
    return onlyAction[0];
  },
};

/** One environment of a batch: its current game, and the random stream that seeds each next one. */
export class SubEnv<View, ResetOptions extends object> extends Match<View> {
  declare readonly game: Game<View, ResetOptions>;
  /** The same as `game.legal`, kept here for speed. */
  readonly legal: ActionSet;
  /** The seat that the opponent does not play. */
  learner: Player = 0;
  steps = 0;
  /** This game's opponent, and its index in the list that it was drawn from. */
  opponent: WeightedOpponent<View>;
  opponentIndex = 0;
  private resetOptions: ResetOptions | undefined = undefined;
  private readonly stream: Int32Array = createStream(freshSeed(), Purpose.Episodes);

  constructor(
    game: Game<View, ResetOptions>,
    private readonly settings: EnvSettings<View>,
  ) {
    super(game, [null, null]);
    this.legal = game.legal;
    this.opponent = settings.opponents[0];
  }

  override get agentToMove(): Agent<View> | null {
    const { game } = this;
    if (game.over) return null;
    const isSkipped = this.settings.skipForcedMoves && game.legal.size === 1;
    return this.agents[game.player] ?? (isSkipped ? forcedMover : null);
  }

  startSeeded(seed: number, options?: ResetOptions): void {
    seedStream(this.stream, 0, lowWord(seed), highWord(seed), Purpose.Episodes);
    this.start(lowWord(seed), highWord(seed), options);
  }

  startNext(options?: ResetOptions): void {
    this.start(nextBits(this.stream, 0), nextHighWord(this.stream, 0), options);
  }

  /** Starts the next game with the reset options of this one. */
  redeal(): void {
    this.startNext(this.resetOptions);
  }

  save(): Uint8Array {
    const header = Int32Array.of(this.learner, this.opponentIndex, this.steps, ...this.stream);
    const game = this.game.save();
    const bytes = new Uint8Array(SAVED_HEADER_BYTES + game.length);
    bytes.set(new Uint8Array(header.buffer));
    bytes.set(game, SAVED_HEADER_BYTES);
    return bytes;
  }

  restore(bytes: Uint8Array): void {
    const header = new Int32Array(new Uint8Array(bytes.subarray(0, SAVED_HEADER_BYTES)).buffer);
    this.game.restore(bytes.subarray(SAVED_HEADER_BYTES));
    // The list of opponents may have been replaced since the game began.
    this.chooseOpponent(header[1] % this.settings.opponents.length);
    this.seatLearner(header[0] as Player);
    this.steps = header[2];
    this.stream.set(header.subarray(3));
  }

  seatLearner(learner: Player): void {
    this.learner = learner;
    this.agents[learner] = null;
    this.agents[enemyOf(learner)] = this.opponent.agent;
  }

  private start(seedLow: number, seedHigh: number, options?: ResetOptions): void {
    const { opponents, drawsOpponent, seat, takesSeatToMove } = this.settings;
    const { game } = this;
    const isSelfPlay = !drawsOpponent && opponents[0].agent === null;
    const learner = isSelfPlay ? 0 : seat === 'random' ? ((nextBits(this.stream, 0) & 1) as Player) : seat;
    this.chooseOpponent(drawsOpponent ? drawOpponent(opponents, this.stream) : 0);
    this.steps = 0;
    this.resetOptions = options;
    game.start(seedLow, seedHigh, learner === 1, options);
    const movesFirst = takesSeatToMove && game.positionFor(seedLow, seedHigh, options) !== undefined;
    this.seatLearner(movesFirst ? game.player : learner);
  }

  private chooseOpponent(index: number): void {
    this.opponentIndex = index;
    this.opponent = this.settings.opponents[index];
  }
}

function drawOpponent(opponents: readonly WeightedOpponent[], stream: Int32Array): number {
  let index = 0;
  let rest = nextFraction(stream, 0) - opponents[0].share;
  while (rest >= 0 && index < opponents.length - 1) rest -= opponents[++index].share;
  return index;
}

export function requireRecord(record: unknown): void {
  if (typeof record === 'function') return;
  throw new UsageError(
    `record must be a function, not ${quote(record)}. For files, pass recordTo(folder), from kards-gym/agents.`,
  );
}

/** Starts recording if the `record` option asks for it. Returns what to call as each env's episode ends. */
export function recordEpisodes<View>(
  envs: readonly SubEnv<View, object>[],
  { record }: EnvOptions<View>,
  firstRow: number,
): ((index: number) => void) | undefined {
  if (record === undefined) return undefined;
  requireRecord(record);
  const recorders = envs.map(({ game }) => new Recorder(game));
  return (index) => {
    const { name = 'opponent' } = envs[index].opponent;
    const [first, second] = envs[index].agents.map((agent) =>
      agent ? { name, agent } : { name: 'learner' },
    );
    record(recorders[index].replay({ players: [first, second] }), firstRow + index);
  };
}
