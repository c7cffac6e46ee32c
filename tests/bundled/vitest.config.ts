import { relative, resolve } from 'node:path';
import { mergeConfig } from 'vitest/config';
import base from '../../vitest.config.js';
import { BUNDLE } from './setup.js';

// What `npm test` runs. Each import from env/ gets the inlined code that users run, which is also faster.
export default mergeConfig(base, {
  plugins: [
    {
      name: 'env-from-bundle',
      enforce: 'pre',
      resolveId(source, importer) {
        if (importer === undefined || !source.startsWith('.')) return null;
        const inEnv = relative('env', resolve(importer, '..', source));
        return inEnv.startsWith('..') ? null : resolve(BUNDLE, inEnv);
      },
    },
  ],
  test: {
    provide: { isBundled: true },
    globalSetup: 'tests/bundled/setup.ts',
    exclude: ['**/*.slow.test.ts'],
  },
});
