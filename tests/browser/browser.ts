import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { type Browser, chromium, type Page } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';

export const DEVICES = {
  desktop: { viewport: { width: 1280, height: 800 } },
  phone: { viewport: { width: 390, height: 760 }, hasTouch: true, isMobile: true },
};

function findChromium() {
  const names = ['chromium', 'chromium-browser', 'google-chrome'];
  const paths = process.env
    .PATH!.split(delimiter)
    .flatMap((folder) => names.map((name) => join(folder, name)));
  const path = process.env.CHROMIUM ?? paths.find(existsSync);
  if (path === undefined) throw new Error('Install Chromium, or set CHROMIUM to its path.');
  return path;
}

let browser: Browser;

beforeAll(async () => {
  browser = await chromium.launch({
    executablePath: findChromium(),
    args: ['--disable-gpu', '--disable-quic'],
  });
});

afterAll(() => browser?.close());

/** Opens a link. The test fails if the page throws, logs an error, or asks for anything outside its link. */
export async function openPage(link: string, query = 'fast', options = {}) {
  const context = await browser.newContext({ ...DEVICES.desktop, ...options });
  const page = await context.newPage();
  const faults: string[] = [];
  page.setDefaultTimeout(60_000);
  page.on('pageerror', (error) => faults.push(error.stack!));
  page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
  page.on('request', (request) => request.url().startsWith(link) || faults.push(request.url()));
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  await page.addInitScript(() => addEventListener('click', () => (globalThis.hasClicked = true), true));
  await page.goto(`${link}?${query}`);
  await page.locator('main').waitFor();
  return page;
}

const END = 'main [data-action="0"]:enabled:not([aria-disabled="true"])';

/** What a keen player presses, best first. */
const URGES = [
  '.target[data-key^="hq"]',
  '.target',
  '.slot',
  '.cast',
  '.option.lit',
  '.piece.lit',
  '.held.lit',
  END,
];
const BOSS_URGES = ['.follow:not(.bluff):last-of-type', '.follow:not(.bluff)', '.challenge', '.follow'];

/** Waits for the page's turn, and gives what to press next, or null once the game is over. */
export async function nextPress(page: Page): Promise<string | null> {
  const wanted = ['.ending', ...BOSS_URGES, ...URGES];
  const found = await page.waitForFunction((all) => all.find((one) => document.querySelector(one)), wanted);
  const selector = (await found.jsonValue())!;
  return selector === '.ending' ? null : selector;
}

/** Presses by mouse or by finger. A hand's cards overlap, so it aims at the left edge. */
export async function press(page: Page, selector: string) {
  const isPhone = page.viewportSize()!.width < 900;
  const position = selector.startsWith('.held') ? { x: 12, y: 40 } : undefined;
  const target = page.locator(selector).first();
  if (!isPhone) return target.click({ position });
  // The click that a tap makes may come after the tap has returned.
  await page.evaluate(() => (globalThis.hasClicked = false));
  await target.tap({ position });
  await page.waitForFunction(() => globalThis.hasClicked);
}

/** Plays until the game is over, or `isDone` says so. */
export async function play(page: Page, isDone = async () => false) {
  for (let next; (next = await nextPress(page)) !== null && !(await isDone());) await press(page, next);
}

export const has = async (page: Page, selector: string) => (await page.locator(selector).count()) > 0;

export const textOf = (page: Page, selector: string) => page.locator(selector).first().innerText();

/** What is wrong with the layout: sideways scrolling, a button out of reach or unnamed, or text that is cut off. */
function findFlaws() {
  const named = (element: Element) => `${element.className}: ${element.textContent}`;
  const shown = (selector: string) =>
    [...document.querySelectorAll(selector)].filter((one) => one.checkVisibility());
  const isOutside = (one: Element) =>
    one.getBoundingClientRect().left < 0 || one.getBoundingClientRect().right > innerWidth;
  return [
    ...(document.documentElement.scrollWidth > screen.width ? ['the page scrolls sideways'] : []),
    ...shown('button:not(.hand *)').filter(isOutside).map(named),
    ...shown('button')
      .filter((one) => !one.ariaLabel && !one.textContent)
      .map(named),
    ...shown('.card .text, .button')
      .filter((one) => one.scrollHeight > one.clientHeight + 1 || one.scrollWidth > one.clientWidth + 1)
      .map(named),
  ];
}

/** With SCREENSHOTS=folder it also photographs the page. */
export async function expectTidyPage(page: Page, name: string) {
  const folder = process.env.SCREENSHOTS;
  if (folder) await page.screenshot({ path: join(folder, `${name}.png`), animations: 'disabled' });
  expect.soft(await page.evaluate(findFlaws), name).toEqual([]);
}
