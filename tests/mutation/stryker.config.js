/** Each area's code, and the quick tests that have to notice a change in it. */
const AREAS = {
  kards: {
    mutate: ['env/kards/{rules,abilities}/*.ts'],
    testFiles: [
      'tests/env/kards/{rules,abilities}/*.test.ts',
      'tests/env/kards/battle/{battle-engine,debug}.test.ts',
    ],
  },
  boss: {
    mutate: ['env/boss/{rules,deal}.ts'],
    testFiles: ['tests/env/boss/{rules,fight}.test.ts'],
  },
  envs: {
    mutate: ['env/core/{env,vector-env,batch,match,episodes,game}.ts'],
    testFiles: ['tests/env/core/{env,vector-env,batch,recorder,game}.test.ts'],
  },
  advantages: {
    mutate: ['agents/ppo/{advantages,collector}.ts'],
    testFiles: ['tests/agents/ppo/advantages.test.ts'],
  },
};

const { AREA } = process.env;
if (!Object.hasOwn(AREAS, AREA)) throw new Error(`Set AREA to one of ${Object.keys(AREAS).join(', ')}.`);

export default {
  ...AREAS[AREA],
  testRunner: 'vitest',
  vitest: { related: false },
  // Stryker would read it through TypeScript's JavaScript API, which version 7 does not have.
  tsconfigFile: '',
  disableTypeChecks: false,
  ignorePatterns: ['dist', 'runs', 'python'],
  // A mutant in code that runs as its module loads would need every test.
  ignoreStatic: true,
  timeoutMS: 30_000,
  tempDirName: 'runs/mutation/sandbox',
  incremental: true,
  incrementalFile: `runs/mutation/${AREA}.json`,
  reporters: ['progress', 'clear-text'],
  clearTextReporter: { logTests: false, reportTests: false },
};
