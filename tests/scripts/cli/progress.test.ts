import { afterEach, expect, test, vi } from 'vitest';
import { withProgress } from '../../../scripts/cli/progress.js';

afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
});

test('away from a terminal, progress is a plain line now and then', async () => {
  vi.useFakeTimers();
  const print = vi.spyOn(console, 'error').mockImplementation(() => {});
  await withProgress('Working', async (report) => {
    for (let tenth = 0; tenth < 250; tenth++) {
      report(tenth / 250, 'so far');
      vi.advanceTimersByTime(100);
    }
  });
  expect(print.mock.calls.flat()).toEqual(['Working 3% so far', 'Working 43% so far', 'Working 83% so far']);
});

test('work that is waiting repeats its last line, until it ends', async () => {
  vi.useFakeTimers();
  const print = vi.spyOn(console, 'error').mockImplementation(() => {});
  await withProgress('Working', async (report) => {
    report(0.5);
    vi.advanceTimersByTime(15_000);
  });
  vi.advanceTimersByTime(60_000);
  expect(print.mock.calls.flat()).toEqual(['Working 50%', 'Working 50%']);
});
