import { readFileSync } from 'node:fs';
import { build, type Plugin } from 'rolldown';

const PAGE = 'scripts/reports/page';
const SCRIPTS = { training: 'scripts/reports/runs/page/main.ts', result: `${PAGE}/main.ts` };

const read = (path: string): string => readFileSync(path, 'utf8');

/** Makes the pages that commands fill in. Each is one file that holds its styles, its script and the charting library. */
export const reportPage: Plugin = {
  name: 'report-page',
  async buildStart(): Promise<void> {
    const styles = read('node_modules/uplot/dist/uPlot.min.css') + read(`${PAGE}/style.css`);
    const credit = `/*! Includes uPlot.\n${read('node_modules/uplot/LICENSE')}*/`;
    for (const [name, input] of Object.entries(SCRIPTS)) {
      const { output } = await build({ input, write: false, output: { format: 'iife', minify: true } });
      const source = read(`${PAGE}/index.html`)
        .replace('<!-- styles -->', () => `<style>${styles}</style>`)
        .replace('<!-- script -->', () => `<script>${credit}\n${output[0].code}</script>`);
      this.emitFile({ type: 'asset', fileName: `${name}-template.html`, source });
    }
  },
};
