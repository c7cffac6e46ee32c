import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { configDefaults, defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['tests/**/*.test.ts'],
    exclude: [...configDefaults.exclude, 'tests/browser/**'],
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // A game that a test leaves unfinished must not become the one that `play --resume` finds.
    env: { KARDS_GYM_SAVES: join(tmpdir(), 'kards-gym-test-saves') },
  },
});
