/** Each area's code, and the quick tests that have to notice a change in it. */
export const AREAS = {
  kards: {
    mutate: ['env/kards/rules/*.ts'],
    testFiles: [
      'tests/env/kards/rules/*.test.ts',
      'tests/env/kards/abilities/*.test.ts',
      'tests/env/kards/battle/battle-engine.test.ts',
      'tests/env/kards/battle/debug.test.ts',
    ],
  },
  boss: {
    mutate: ['env/boss/rules.ts'],
    testFiles: ['tests/env/boss/rules.test.ts', 'tests/env/boss/fight.test.ts'],
  },
  envs: {
    mutate: ['env', 'vector-env', 'sub-env', 'batch', 'game'].map((name) => `env/core/${name}.ts`),
    testFiles: ['env', 'vector-env', 'batch', 'recorder', 'game'].map(
      (name) => `tests/env/core/${name}.test.ts`,
    ),
  },
  ppo: {
    mutate: ['agents/ppo/ppo.ts', 'agents/ppo/rollout.ts'],
    testFiles: ['tests/agents/ppo/ppo.test.ts', 'tests/agents/ppo/loss.test.ts'],
  },
};
