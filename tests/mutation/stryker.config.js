import { AREAS } from './areas.js';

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
