import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { configDefaults, defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['tests/**/*.test.ts'],
    exclude: [...configDefaults.exclude, 'tests/browser/**'],
    maxWorkers: '100%',
    // Loading the source anew for each file would take longer than most files' tests.
    isolate: false,
    unstubEnvs: true,
    // Built code needs no transform, which would only slow it down.
    server: { deps: { external: [/\/dist\/.*\.js$/] } },
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // A game that a test leaves unfinished must not become the one that `play --resume` finds.
    env: { KARDS_GYM_SAVES: join(tmpdir(), 'kards-gym-test-saves') },
  },
});
