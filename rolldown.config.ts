import { readdirSync, readFileSync } from 'node:fs';
import { isAbsolute, resolve, sep } from 'node:path';
import asc from 'assemblyscript/asc';
import { defineConfig, type Plugin, type RenderedChunk, type SourceDescription } from 'rolldown';
import { inliner } from './tools/build/inliner/plugin.js';
import { reportPage } from './tools/build/report-page.js';

// Warning 112 takes any exported function that passes a vector for one that JavaScript calls.
const KERNEL_FLAGS =
  '-O3 --disableWarning 112 --enable simd --runtime stub --importMemory --noExportMemory --outFile kernels.wasm';

const kernels: Plugin = {
  name: 'kernels',
  async buildStart(): Promise<void> {
    const { error } = await asc.main(['agents/networks/assembly/kernels.ts', ...KERNEL_FLAGS.split(' ')], {
      stderr: process.stderr,
      writeFile: (fileName, source) => void this.emitFile({ type: 'asset', fileName, source }),
    });
    if (error) throw error;
  },
};

// V8 reads JSON many times faster than object literals, and every start loads the built-in cards.
const cardFiles: Plugin = {
  name: 'card-files',
  load: {
    filter: { id: /env.kards.cards.*\.json$/ },
    handler(path: string): SourceDescription {
      const json = JSON.stringify(JSON.parse(readFileSync(path, 'utf8')));
      return { code: `export default JSON.parse(${JSON.stringify(json)});`, moduleType: 'js' };
    },
  },
};

const pretrained: Plugin = {
  name: 'pretrained',
  buildStart(): void {
    for (const name of readdirSync('agents/pretrained')) {
      const fileName = `pretrained/${name}/checkpoint.bin`;
      this.emitFile({ type: 'asset', fileName, source: readFileSync(`agents/${fileName}`) });
    }
  },
};

export const fastRules: Plugin[] = inliner({
  tsconfig: 'tsconfig.json',
  folder: 'env',
  finalClasses: [
    'KardsState',
    'Defenses',
    'LegalSet',
    'Context',
    'Found',
    'CardValues',
    'Lookahead',
    'Plan',
    'Knapsack',
    'Measures',
  ],
  specializations: [
    {
      flag: 'isTrial',
      value: true,
      implies: { isExtended: false, report: null, cells: 'TRIAL_CELLS' },
      entries: ['perform', 'listActions', 'evaluate', 'mayDealEnough', 'measure', 'listDistinct'],
    },
    {
      flag: 'isExtended',
      entries: [
        'setUp',
        'perform',
        'listActions',
        'writeObservation',
        'determinize',
        'resolveDeaths',
        'runEffect',
        'runPick',
        'runSelector',
        'damageByEffect',
        'draw',
      ],
    },
  ],
});

// The few parts of zod that we use are bundled, since loading all of it would delay every start by 50 ms.
function creditZod({ moduleIds }: RenderedChunk): string {
  if (!moduleIds.some((id) => /node_modules.zod./.test(id))) return '';
  return `/*! Includes parts of zod.\n${readFileSync('node_modules/zod/LICENSE', 'utf8')}*/`;
}

/** What every command needs just to list its flags. It is kept out of the rules' chunk. */
const BASICS = [
  'core/checks',
  'core/describe-thrown',
  'core/layout',
  'core/text/language',
  'core/text/paint',
  'game-names',
].map((name) => resolve(`env/${name}.ts`));

// Bundling is for speed: V8 folds constants and inlines calls only within one module.
export default defineConfig({
  input: {
    index: 'env/index.ts',
    node: 'scripts/entries/node.ts',
    agents: 'scripts/entries/agents.ts',
    learning: 'scripts/entries/learning.ts',
    play: 'play/index.ts',
    cli: 'scripts/cli.ts',
    'time-to-win': 'benchmarks/time-to-win.ts',
    'unseen-cards': 'benchmarks/unseen-cards.ts',
    'play-checks': 'benchmarks/play/main.ts',
    worker: 'scripts/entries/worker.ts',
    'env-worker': 'scripts/entries/env-worker.ts',
    'env-supervisor': 'runtime/workers/supervisor.ts',
    'python-relay': 'agents/python/relay.ts',
    soak: 'tools/soak/main.ts',
    'soak-worker': 'tools/soak/worker.ts',
    retrain: 'tools/retrain/main.ts',
    'make-tactics': 'tools/make-tactics/main.ts',
    'bench-case': 'benchmarks/case-process.ts',
  },
  plugins: [kernels, cardFiles, pretrained, reportPage, fastRules],
  platform: 'node',
  external: (id: string): boolean => !id.startsWith('.') && !isAbsolute(id) && !id.startsWith('zod/'),
  optimization: { inlineConst: { mode: 'all', pass: 4 } },
  output: {
    dir: 'dist',
    sourcemap: true,
    chunkFileNames: 'chunks/[name].js',
    banner: creditZod,
    codeSplitting: {
      groups: [
        { name: 'basics', test: (id) => BASICS.includes(id), priority: 1 },
        { name: 'env', test: (id) => id.startsWith(resolve('env') + sep) },
      ],
    },
  },
});
