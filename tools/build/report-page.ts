import { readFileSync } from 'node:fs';
import { build, type Plugin } from 'rolldown';

const PAGE = 'scripts/reports/runs/page';

const read = (path: string): string => readFileSync(path, 'utf8');

/** Makes the page that `report` fills in: one file that holds its styles, its script and the charting library. */
export const reportPage: Plugin = {
  name: 'report-page',
  async buildStart(): Promise<void> {
    const { output } = await build({
      input: `${PAGE}/main.ts`,
      write: false,
      output: { format: 'iife', minify: true },
    });
    const styles = read('node_modules/uplot/dist/uPlot.min.css') + read(`${PAGE}/style.css`);
    const credit = `/*! Includes uPlot.\n${read('node_modules/uplot/LICENSE')}*/`;
    const source = read(`${PAGE}/index.html`)
      .replace('<!-- styles -->', () => `<style>${styles}</style>`)
      .replace('<!-- script -->', () => `<script>${credit}\n${output[0].code}</script>`);
    this.emitFile({ type: 'asset', fileName: 'report-template.html', source });
  },
};
