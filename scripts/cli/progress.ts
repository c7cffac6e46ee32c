import { oneLine } from '../../env/core/text/paint.js';

/** Says how much is done, from 0 to 1, with a few words such as a rate. It is cheap to call often. */
export type ReportProgress = (fraction: number, note?: string) => void;

interface Display {
  report: ReportProgress;
  stop(): void;
}

const FIRST_LINE_MS = 1_000;
const LINE_EVERY_MS = 10_000;

/** Runs `work` with a progress bar on stderr, or a plain line now and then if that is no terminal. */
export async function withProgress<Result>(
  label: string,
  work: (report: ReportProgress) => Promise<Result>,
): Promise<Result> {
  const display = process.stderr.isTTY ? await createBar(label) : createLines(label);
  let latest: Parameters<ReportProgress> = [0];
  // Work that waits for another thread or process still shows that it is running.
  const timer = setInterval(() => display.report(...latest), FIRST_LINE_MS);
  try {
    return await work((...progress) => display.report(...(latest = progress)));
  } finally {
    clearInterval(timer);
    display.stop();
  }
}

async function createBar(label: string): Promise<Display> {
  const { SingleBar, Presets } = await import('cli-progress');
  // `linewrap` cuts long lines, where the default would switch a terminal mode that Ctrl-C leaves on.
  const bar = new SingleBar(
    { format: `${label} {bar} {percentage}% {note}`, barsize: 20, linewrap: true, clearOnComplete: true },
    Presets.shades_classic,
  );
  return {
    report(fraction, note = '') {
      if (bar.isActive) bar.update(fraction, { note: oneLine(note) });
      else bar.start(1, fraction, { note: oneLine(note) });
    },
    stop: () => bar.stop(),
  };
}

function createLines(label: string): Display {
  let due = performance.now() + FIRST_LINE_MS;
  return {
    report(fraction, note = '') {
      if (performance.now() < due) return;
      due = performance.now() + LINE_EVERY_MS;
      console.error(`${label} ${Math.floor(Math.min(fraction, 1) * 100)}% ${oneLine(note)}`.trimEnd());
    },
    stop() {},
  };
}
