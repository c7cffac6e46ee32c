import { requireKnownKeys } from './checks.js';
import type { Game } from './game.js';
import { type PositionOption, withPositionOptions } from './position.js';
import { freshSeed } from './random.js';

/** How to make one of the games from its options. */
export interface GameSpec<Options extends object = object, Made extends Game = Game> {
  /** The name in `make`. */
  readonly id: string;
  readonly optionNames: readonly string[];
  /** Checks the options' values. The game may be left blank, since `startGame` resets it. */
  create(options: Options): Made;
}

/** A game reset with a fresh seed. Options named in `otherNames` are the caller's, and any others refused. */
export function startGame<Options extends object, Made extends Game>(
  kind: GameSpec<Options, Made>,
  options: NoInfer<Options>,
  otherNames: readonly string[] = [],
): Made {
  requireKnownKeys('option', options, [...kind.optionNames, ...otherNames]);
  const { position } = options as PositionOption;
  const all = Object.entries(withPositionOptions(options, position, kind.optionNames));
  const own = all.filter(([name]) => name !== 'position' && !otherNames.includes(name));
  const dealing = kind.create(Object.fromEntries(own) as Options);
  const game = position === undefined ? dealing : dealing.withPositions(position);
  game.reset(freshSeed());
  return game;
}
