import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { build, preview } from 'vite';
import { expect, onTestFinished, test } from 'vitest';
import { scratch } from '../scratch.js';
import { runCli } from '../scripts/run-cli.js';
import { openPage } from './browser.js';

test('a report draws every run, reads off values, and shows names as text', async () => {
  const metrics = readFileSync('tests/fixtures/v1/metrics.jsonl', 'utf8');
  const names = ['<b>bold', 'one line', 'none yet'];
  const texts = [metrics, metrics.split('\n')[0], ''];
  const path = scratch(Object.fromEntries(names.map((name, run) => [`${name}/metrics.jsonl`, texts[run]])));
  runCli(['report', ...names], { cwd: path() });
  const page = await openPage(pathToFileURL(path('report.html')).href);
  expect(await page.locator('td label').allInnerTexts()).toEqual(names);
  expect(await page.locator('canvas').count()).toBe(8);

  const entropy = page.locator('figure', { hasText: 'Entropy' });
  const picture = () => entropy.locator('canvas').evaluate((canvas) => canvas.toDataURL());
  await page.getByLabel('one line').uncheck();
  await entropy.locator('.u-over').hover();
  await expect
    .poll(() => entropy.locator('output').innerText())
    .toMatch(/^<b>bold: 1\.\d+ at [\d.]+K steps$/);
  await page.getByLabel('By time').check();
  await entropy.locator('.u-over').hover();
  await expect.poll(() => entropy.locator('output').innerText()).toMatch(/ at [\d.]+ s$/);

  const drawn = await picture();
  await page.getByLabel('<b>bold').uncheck();
  await expect.poll(picture).not.toBe(drawn);
});

test('the web example plays a game to its end', async () => {
  const config = { root: 'examples/web', logLevel: 'error', build: { outDir: scratch()() } } as const;
  await build(config);
  const server = await preview({ ...config, preview: { host: '127.0.0.1', port: 0 } });
  onTestFinished(() => server.close());
  const page = await openPage(server.resolvedUrls!.local[0]);
  const first = page.locator('button').first();
  while ((await first.innerText()) !== 'Play again') await first.click();
  expect(await page.locator('#board').innerText()).toMatch(/HQ -?\d+/);
});
