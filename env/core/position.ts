import { otherVersion, printable, quote, requireKnownKeys, requireOneOf, UsageError } from './checks.js';
import type { Game, Ruleset } from './game.js';
import { Header, Outcome } from './header.js';
import { asJson, isContainer, isSameJson } from './json-data.js';
import { fingerprintOf, withFingerprint } from './snapshot.js';

const POSITION_VERSION = 1;
const MAX_NAME_LENGTH = 200;

export const MAX_POSITIONS = 10_000;

/** Where a game starts, as plain data. It holds hidden cards, so keep it from the players. */
export interface Position {
  /** The game's name, as in `createGame`. */
  readonly game: string;
  /** Of the format. It is 1 unless given. */
  readonly version?: number;
  readonly name?: string;
  /** The game options that it needs, such as a floor or cards. A game that is made from it takes them. */
  readonly options?: object;
  /** A saved state in base64, from `positionOf`. A position without one has its game's own fields. */
  readonly state?: string;
  readonly [field: string]: unknown;
}

export interface PositionOption {
  /** Every game starts from this position. From a list, the game with seed n takes number n modulo its length. */
  position?: Position | readonly Position[];
}

/** The fields that every game's positions may have. */
export const COMMON_FIELDS = ['game', 'version', 'name', 'options'] as const;

/** Does for a position what `Game.deal` does for a new game, without allocating. */
export type SetUp = (game: Game, resetOptions: object | undefined) => void;

/** A checked position. */
export interface PreparedPosition {
  readonly position: Position;
  readonly setUp: SetUp;
}

/** The options that decide what a state's numbers mean, and their hash. */
export interface StateFormat {
  readonly options: object;
  readonly fingerprint: number;
}

/** The same rules without the `position` option. */
export const baseOf = <View>(ruleset: Ruleset<View>): Ruleset<View> => ruleset.base ?? ruleset;

const stateFormatOf = (ruleset: Ruleset): StateFormat => ruleset.stateFormat?.() ?? baseOf(ruleset);

/** The game exactly as it stands. A game that starts from it draws its future from its own seed. */
export function positionOf(game: Game): Position {
  if (typeof game?.save !== 'function')
    throw new UsageError(`Give a game, such as createGame gives or env.game holds, not ${quote(game)}.`);
  if (game.over) throw new UsageError('This game is over, so no game can start from it.');
  const { options, fingerprint } = stateFormatOf(game.ruleset);
  const bytes = withFingerprint(game.save(), fingerprint);
  const state = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
  return { game: game.ruleset.name, version: POSITION_VERSION, options: asJson(options), state };
}

/** `given`, and for the options that it leaves out, those that the first of these unchecked positions asks for. */
export function withPositionOptions(
  given: object,
  positions: unknown,
  optionNames: readonly string[],
): object {
  const asked = [positions]
    .flat()
    .flatMap((position) => Object.entries((position as Position)?.options ?? {}));
  // `preparePosition` explains any other name, and refuses a position that disagrees.
  const known = asked.reverse().filter(([name]) => optionNames.includes(name));
  return Object.fromEntries([...known, ...Object.entries(given).filter(([, value]) => value !== undefined)]);
}

/** Runs `check`, and starts the message of any mistake that it finds with `label`. */
export function labelled<Result>(label: string, check: () => Result): Result {
  try {
    return check();
  } catch (error) {
    throw error instanceof UsageError ? new UsageError(`${label}: ${error.message}`) : error;
  }
}

/** One position or a list, checked against the game's rules. */
export function preparePositions(game: Game, given: unknown): PreparedPosition[] {
  if (!Array.isArray(given)) return [preparePosition(game, given)];
  if (given.length < 1 || given.length > MAX_POSITIONS)
    throw new UsageError(`Give 1 to ${MAX_POSITIONS} positions, not ${given.length}.`);
  return Array.from(given, (position, index) =>
    preparePosition(game, position, given.length > 1 ? `Position ${index + 1}` : undefined),
  );
}

/** `label` starts the message of a refusal. The game itself is left as it is. */
export function preparePosition(game: Game, given: unknown, label: string = 'Position'): PreparedPosition {
  const position = labelled(label, () => checkCommonFields(game.ruleset, given));
  const trial = game.clone();
  const setUp =
    position.state === undefined
      ? readWritten(trial, position, label)
      : labelled(label, () => readSaved(trial, position));
  trial.cells[Header.Outcome] = Outcome.Undecided;
  setUp(trial, undefined);
  if (trial.over) throw new UsageError(`${label}: The game is already over there. Give an earlier position.`);
  return { position: asJson(position), setUp };
}

function checkCommonFields(ruleset: Ruleset, given: unknown): Position {
  if (Array.isArray(given))
    throw new UsageError("Give one position. A list goes in the game's position option.");
  if (!isContainer(given) || given instanceof Promise) {
    const advice = isContainer(given)
      ? 'Await it first.'
      : 'readPositions, from kards-gym/agents, reads a file.';
    throw new UsageError(`Give an object, not ${quote(given)}. ${advice}`);
  }
  const { game, version = POSITION_VERSION, name = '', options = {} } = given as Position;
  if (Number.isInteger(version) && version > POSITION_VERSION)
    throw new UsageError(`It ${otherVersion(version, POSITION_VERSION)}`);
  requireOneOf('version', version, [POSITION_VERSION]);
  if (game === undefined) throw new UsageError(`It does not name its game. Add game: ${ruleset.name}.`);
  if (game !== ruleset.name)
    throw new UsageError(`It is for the game ${quote(game)}, not for ${ruleset.name}.`);
  if (typeof name !== 'string' || name.length > MAX_NAME_LENGTH || printable(name) !== name)
    throw new UsageError(`name must be one line of up to ${MAX_NAME_LENGTH} characters, not ${quote(name)}.`);
  requireKnownKeys('option', options, Object.keys(stateFormatOf(ruleset).options));
  return given as Position;
}

function readWritten(game: Game, position: Position, label: string): SetUp {
  const { ruleset } = game;
  const own = stateFormatOf(ruleset).options as Record<string, unknown>;
  for (const [name, wanted] of Object.entries(position.options ?? {})) {
    // A game may have more cards than the position needs.
    if ([wanted].flat().every((item) => [own[name]].flat().some((held) => isSameJson(item, held)))) continue;
    throw new UsageError(
      `${label}: It needs the option ${name} to be ${quote(wanted)}, and this game's differs. Use one value for both.`,
    );
  }
  if (ruleset.readPosition !== undefined) return ruleset.readPosition(position, label, game);
  throw new UsageError(`${label}: ${ruleset.name} has only the positions that positionOf gives.`);
}

function decodeState(state: unknown): Uint8Array {
  try {
    return Uint8Array.from(atob(state as string), (character) => character.charCodeAt(0));
  } catch {
    throw new UsageError('Its state is damaged. Make the position again.');
  }
}

function readSaved(game: Game, position: Position): SetUp {
  requireKnownKeys('field', position, [...COMMON_FIELDS, 'state']);
  const bytes = decodeState(position.state);
  const { fingerprint, options } = stateFormatOf(game.ruleset);
  if (fingerprintOf(bytes) !== fingerprint) {
    throw new UsageError(
      `It comes from a game with other options (${Object.keys(options).join(', ')}) or plug-ins, or is cut off. Use that game's.`,
    );
  }
  game.restore(withFingerprint(bytes, game.ruleset.fingerprint));
  const [mover, outcome] = [game.cells[Header.Mover], game.cells[Header.Outcome]];
  // The header's random streams stay those of the new game.
  const body = game.cells.slice(Header.Size);
  return (started) => {
    started.cells[Header.Mover] = mover;
    started.cells[Header.Outcome] = outcome;
    started.cells.set(body, Header.Size);
    started.continueFromSavedState();
  };
}
