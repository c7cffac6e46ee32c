import { isAbsolute } from 'node:path';
import { defineConfig } from 'rolldown';

// Bundling is for speed: V8 folds constants and inlines calls only within one module.
export default defineConfig({
  input: {
    index: 'env/index.ts',
    agents: 'agents/index.ts',
    cli: 'scripts/cli.ts',
    worker: 'scripts/worker.ts',
    'bench-case': 'benchmarks/case-process.ts',
  },
  platform: 'node',
  external: (id: string): boolean => !id.startsWith('.') && !isAbsolute(id),
  optimization: { inlineConst: { mode: 'all', pass: 4 } },
  output: { dir: 'dist', chunkFileNames: 'chunks/[name].js' },
});
