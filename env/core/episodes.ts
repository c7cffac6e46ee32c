import { quote, UsageError } from './checks.js';
import type { EnvOptions, EnvSettings } from './env-options.js';
import type { SubEnv } from './sub-env.js';
import { Recorder } from './recording/recorder.js';

/** Starts recording these matches if `record` asks for it, and gives what to call as each one's episode ends. */
export function recordEpisodes<View>(
  matches: readonly SubEnv<View, object>[],
  { opponent }: EnvSettings<View>,
  options: EnvOptions<View>,
): ((index: number) => void) | null {
  const { record } = options;
  if (record === undefined) return null;
  if (typeof record !== 'function') {
    throw new UsageError(
      `record must be a function, not ${quote(record)}. For files, pass recordTo(folder), from kards-gym/agents.`,
    );
  }
  const recorders = matches.map(({ game }) => new Recorder(game));
  const learner = { name: 'learner' };
  const name = typeof options.opponent === 'object' ? 'opponent' : options.opponent;
  const other =
    opponent === null ? learner : { name: name ?? matches[0].game.ruleset.defaultOpponent, agent: opponent };
  return (index) => {
    const players = matches[index].learner === 0 ? ([learner, other] as const) : ([other, learner] as const);
    record(recorders[index].replay({ players }), index);
  };
}
