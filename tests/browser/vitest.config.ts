import { defineConfig } from 'vitest/config';
import base from '../../vitest.config.js';

export default defineConfig({
  test: {
    ...base.test,
    include: ['tests/browser/**/*.test.ts'],
    exclude: [],
    testTimeout: 300_000,
    expect: { poll: { timeout: 30_000 } },
    fileParallelism: false,
    // browser.ts registers its hooks as it loads, so each file has to load it anew.
    isolate: true,
  },
});
