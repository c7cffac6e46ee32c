import type { Command } from 'commander';
import { oneLine } from '../../env/core/text/paint.js';

export function addReportCommand(program: Command): void {
  program
    .command('report')
    .summary('chart training runs on one page')
    .description('Write one self-contained HTML page of win rates, losses, entropy and throughput.')
    .argument(
      '<runs...>',
      'folders that train wrote, finished or not. The runs of several seeds are shown as one',
    )
    .option('--out <file>', "the page (default: report.html, in the run's folder if there is only one)")
    .option('--force', 'replace that file if it exists')
    .action(async (folders: string[], flags: { out?: string; force?: boolean }) => {
      const { writeReport } = await import('../reports/runs/write.js');
      console.log(oneLine(await writeReport(folders, flags)));
    });
}
