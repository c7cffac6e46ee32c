import { BossFightEnv } from './boss/env.js';
import { BOSS_SPEC } from './boss/game.js';
import { quote, suggest, UsageError } from './core/checks.js';
import type { Env, SingleEnvOptions } from './core/env.js';
import { ENV_OPTION_NAMES } from './core/env-options.js';
import type { Game } from './core/game.js';
import { type GameSpec, startGame } from './core/game-spec.js';
import { withPositionOptions } from './core/position.js';
import {
  type CreateBatch,
  VECTOR_OPTION_NAMES,
  VectorEnv,
  type VectorEnvOptions,
} from './core/vector-env.js';
import { GAME_NAMES, type GameName } from './game-names.js';
import { KARDS_SPEC, KardsEnv } from './kards/env.js';

const GAMES = {
  kards: { ...KARDS_SPEC, Env: KardsEnv },
  boss: { ...BOSS_SPEC, Env: BossFightEnv },
} as const;

type Games = typeof GAMES;

export type EnvId = Games[GameName]['id'];

interface AnyEntry extends GameSpec {
  readonly Env: new (options?: object) => Env;
}

// A name that is known only at run time gets the types that fit every game.
type EntryNamed<Name> = Name extends GameName ? Games[Name] : AnyEntry;
type EntryWithId<Id> = Id extends EnvId ? Extract<Games[GameName], { id: Id }> : AnyEntry;
type OptionsOf<Entry> = Entry extends { create(options: infer Options): Game } ? Options : never;
type GameOf<Entry> = Entry extends { create(options: never): infer Made } ? Made : never;
type EnvOf<Entry> = Entry extends { Env: new () => infer Made } ? Made : never;
type ViewOf<Entry> = EnvOf<Entry> extends Env<infer View, infer _> ? View : never;
type VectorEnvOf<Entry> = EnvOf<Entry> extends Env<infer View, infer Reset> ? VectorEnv<View, Reset> : never;

const ENTRIES: readonly AnyEntry[] = GAME_NAMES.map((name) => GAMES[name]);
const ENV_IDS = ENTRIES.map(({ id }) => id);

function findEntry(what: string, key: string, keys: readonly string[]): AnyEntry {
  if (!keys.includes(key)) throw new UsageError(`Unknown ${what} ${quote(key)}. ${suggest(key, keys)}`);
  return ENTRIES[keys.indexOf(key)];
}

/** A game, already reset with a fresh seed. */
export function createGame<Name extends GameName | (string & {})>(
  name: Name,
  options?: OptionsOf<EntryNamed<Name>>,
): GameOf<EntryNamed<Name>>;
export function createGame(name: string, options: unknown = {}): Game {
  return startGame(findEntry('game', name, GAME_NAMES), options as object);
}

/** The options of the game that `createGame` makes from `given` and these positions, without the positions. */
export const optionsForPositions = (name: string, positions: unknown, given: object): object =>
  withPositionOptions(given, positions, findEntry('game', name, GAME_NAMES).optionNames);

/** An environment. The options are the game's and the environment's together. */
export function make<Id extends EnvId | (string & {})>(
  id: Id,
  options?: OptionsOf<EntryWithId<Id>> & SingleEnvOptions<ViewOf<EntryWithId<Id>>>,
): EnvOf<EntryWithId<Id>>;
export function make(id: string, options: object = {}): Env {
  return new (findEntry('environment', id, ENV_IDS).Env)(options);
}

/** `count` environments that step together. */
export function makeVec<Id extends EnvId | (string & {})>(
  id: Id,
  options: OptionsOf<EntryWithId<Id>> & VectorEnvOptions<ViewOf<EntryWithId<Id>>>,
): VectorEnvOf<EntryWithId<Id>>;
export function makeVec(id: string, options?: VectorEnvOptions): VectorEnv {
  return makeVecWith(undefined, id, options);
}

export function makeVecWith(
  createThreaded: CreateBatch | undefined,
  id: string,
  options = {} as VectorEnvOptions,
): VectorEnv {
  const entry = findEntry('environment', id, ENV_IDS);
  const game = startGame(entry, options, [...ENV_OPTION_NAMES, ...VECTOR_OPTION_NAMES]);
  return new VectorEnv(game, options, undefined, createThreaded);
}
