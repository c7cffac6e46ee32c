import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { type Browser, type CDPSession, chromium, firefox, type Page } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished, vi } from 'vitest';
import { DOUBLE_PRESS_MS } from '../../play/web/page/presses.js';

const TIMEOUT_MS = 30_000;

export const IS_FIREFOX = process.env.TEST_BROWSER === 'firefox';

// Stock Firefox is driven by WebDriver BiDi, through which Playwright has no touch. Its phones get a mouse.
// Playwright stays at 1.64, since later ones send emulation.setMediaFeaturesOverride, which Firefox 153 lacks.
const touch = IS_FIREFOX ? {} : { hasTouch: true, isMobile: true };

export const HAS_TOUCH = !IS_FIREFOX;

export const DEVICES = {
  desktop: { viewport: { width: 1280, height: 800 } },
  phone: { viewport: { width: 390, height: 760 }, ...touch },
};

export const SIDEWAYS_PHONE = { viewport: { width: 915, height: 412 }, ...touch };

/** Every device in every language. */
export const CASES = Object.keys(DEVICES).flatMap((device) =>
  ['en', 'zh'].map((language) => [device, language]),
);

/** Every device and every language, once each. */
export const TWO_CASES = [CASES[0], CASES[3]];

function findProgram(setting: string, names: string[]) {
  const paths = process.env
    .PATH!.split(delimiter)
    .flatMap((folder) => names.map((name) => join(folder, name)));
  const path = process.env[setting] ?? paths.find(existsSync);
  if (path === undefined) throw new Error(`Install ${names[0]}, or set ${setting} to its path.`);
  return path;
}

let browser: Browser;

beforeAll(async () => {
  browser = await (IS_FIREFOX
    ? firefox.launch({
        channel: 'moz-firefox',
        executablePath: findProgram('FIREFOX', ['firefox', 'firefox-esr']),
      })
    : chromium.launch({
        executablePath: findProgram('CHROMIUM', ['chromium', 'chromium-browser', 'google-chrome']),
        args: ['--disable-gpu', '--disable-quic'],
      }));
});

afterAll(() => browser?.close());

/** Opens a link. The test fails if the page throws, logs an error, or asks for anything outside its link. */
export async function openPage(link: string, query = 'fast', options = {}) {
  const context = await browser.newContext({ ...DEVICES.desktop, ...options });
  const page = await context.newPage();
  const faults: string[] = [];
  page.setDefaultTimeout(TIMEOUT_MS);
  page.on('pageerror', (error) => faults.push(error.stack!));
  page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
  page.on('request', (request) => request.url().startsWith(link) || faults.push(request.url()));
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  await page.addInitScript(() => {
    addEventListener('click', () => (globalThis.hasClicked = true), true);
    const { send } = WebSocket.prototype;
    globalThis.movesSent = 0;
    WebSocket.prototype.send = function (text) {
      globalThis.movesSent += +text.includes('"type":"move"');
      send.call(this, text);
    };
  });
  await page.goto(`${link}?${query}`);
  await page.locator('main').waitFor();
  return page;
}

export const NEW_GAME = 'nav .tool:nth-last-child(2)';
export const REVIEW = '.ending .button:not(.primary)';

const END = 'main [data-action="0"]:enabled:not([aria-disabled="true"])';

/** What a keen player presses, best first. */
const URGES = [
  '.target[data-key^="hq"]',
  '.target',
  '.slot.lit',
  '.cast',
  '.option.lit',
  '.piece.lit',
  '.held.lit',
  END,
];
const BOSS_URGES = [
  '.follow:not(.bluff):last-of-type',
  '.follow:not(.bluff)',
  '.challenge',
  '.follow',
  '.fold',
];

/** Waits for the page's turn, and gives what to press next, or null once the game is over. */
export async function nextPress(page: Page): Promise<string | null> {
  const wanted = ['.ending', ...BOSS_URGES, ...URGES];
  const found = await page.waitForFunction((all) => all.find((one) => document.querySelector(one)), wanted);
  const selector = (await found.jsonValue())!;
  return selector === '.ending' ? null : selector;
}

/** The second half of a double press comes this long after the first. */
const GAP_SECONDS = 0.15;

const lastPresses = new WeakMap<Page, { x: number; y: number; time: number }>();
const sessions = new WeakMap<Page, CDPSession>();

/** A finger's event, in Chromium. */
export async function touchAt(page: Page, type, point?, timestamp?) {
  if (!sessions.has(page)) sessions.set(page, await page.context().newCDPSession(page));
  await sessions
    .get(page)!
    .send('Input.dispatchTouchEvent', { type, touchPoints: point ? [point] : [], timestamp });
}

export const usesTouch = (page: Page) => HAS_TOUCH && page.viewportSize()!.width < 1000;

/** Waits until another press would not be taken for the second half of a double one. */
export const settle = () => setTimeout(DOUBLE_PRESS_MS + 20);

/** A point of the element that nothing covers, as soon as there is one. A hand's cards overlap. */
export async function pointOn(page: Page, selector: string) {
  const target = page.locator(selector).first();
  const find = (element) => {
    element.scrollIntoView({ block: 'nearest', inline: 'nearest' });
    const { x, y, width, height } = element.getBoundingClientRect();
    const points = [0.5, 0.15, 0.03].map((share) => ({ x: x + share * width, y: y + height / 2 }));
    const isReady = !element.disabled && element.getAnimations().length === 0;
    return isReady && points.find((point) => element.contains(document.elementFromPoint(point.x, point.y)));
  };
  return vi
    .waitUntil(() => target.evaluate(find), { timeout: TIMEOUT_MS, interval: 30 })
    .catch((cause) => {
      throw new Error(`${selector} cannot be pressed.`, { cause });
    });
}

async function pressAt(page: Page, point, clickCount: number, timestamp: number) {
  // Firefox counts clicks by its own clock, which a busy machine would miss. So the page gets that click's events.
  if (IS_FIREFOX && clickCount > 1) {
    return page.evaluate(({ x: clientX, y: clientY }) => {
      const target = document.elementFromPoint(clientX, clientY)!;
      const init = { clientX, clientY, detail: 2, bubbles: true, cancelable: true };
      for (const type of ['pointerdown', 'pointerup']) target.dispatchEvent(new PointerEvent(type, init));
      target.dispatchEvent(new MouseEvent('click', init));
    }, point);
  }
  if (!usesTouch(page)) {
    await page.mouse.move(point.x, point.y);
    await page.mouse.down({ clickCount });
    return page.mouse.up({ clickCount });
  }
  // The click that a tap makes may come after the tap has returned.
  await page.evaluate(() => (globalThis.hasClicked = false));
  await touchAt(page, 'touchStart', point, timestamp);
  await touchAt(page, 'touchEnd', undefined, timestamp + 0.01);
  if (clickCount === 1) await page.waitForFunction(() => globalThis.hasClicked);
}

/** Presses once, by mouse or by finger. Gives a function that adds the second half of a double press. */
export async function press(page: Page, selector: string) {
  const last = lastPresses.get(page);
  const point = await pointOn(page, selector);
  // A phone counts two taps as a double one from further apart than the page does.
  if (last && Math.hypot(last.x - point.x, last.y - point.y) < (usesTouch(page) ? 120 : 40))
    await setTimeout(last.time + DOUBLE_PRESS_MS + 50 - Date.now());
  const start = Date.now() / 1000;
  await pressAt(page, point, 1, start);
  lastPresses.set(page, { ...point, time: Date.now() });
  return async () => {
    await pressAt(page, point, 2, start + GAP_SECONDS);
    lastPresses.set(page, { ...point, time: Date.now() + 1000 * GAP_SECONDS });
  };
}

/** Drags by mouse or by finger. */
export async function drag(page: Page, from: string, to: string | { x: number; y: number }) {
  const start = await pointOn(page, from);
  const end = typeof to === 'string' ? await pointOn(page, to) : { x: start.x + to.x, y: start.y + to.y };
  // A drag from the hand leaves it upwards.
  const bend = typeof to === 'string' ? 3 : 1;
  const [first, ...rest] = [0, 0.3, 1].map((share) => ({
    x: start.x + (end.x - start.x) * share ** bend,
    y: start.y + (end.y - start.y) * share,
  }));
  if (usesTouch(page)) {
    await touchAt(page, 'touchStart', first);
    for (const point of rest) await touchAt(page, 'touchMove', point);
    // A finger that lifts at full speed starts a fling, and the next tap would only stop that.
    await setTimeout(150);
    await touchAt(page, 'touchMove', end);
    return touchAt(page, 'touchEnd');
  }
  await page.mouse.move(first.x, first.y);
  await page.mouse.down();
  for (const { x, y } of rest) await page.mouse.move(x, y);
  await page.mouse.up();
}

/** Plays until the game is over, or `isDone` says so. */
export async function play(page: Page, isDone = async () => false) {
  for (let next; (next = await nextPress(page)) !== null && !(await isDone());) await press(page, next);
}

/** How many moves the page has sent. */
export const movesSent = (page: Page) => page.evaluate(() => globalThis.movesSent);

export const expectText = (page: Page, selector: string) => expect.poll(() => textOf(page, selector));

export const expectCount = (page: Page, selector: string) =>
  expect.poll(() => page.locator(selector).count());

/** A card in hand, or a unit, by its name. */
export const held = (name: string) => `.held[aria-label^="${name}"]`;
export const piece = (name: string) => `.piece[aria-label^="${name}"]`;

export const has = async (page: Page, selector: string) => (await page.locator(selector).count()) > 0;

export const textOf = (page: Page, selector: string) => page.locator(selector).first().innerText();

/** What is wrong with the layout: sideways scrolling, a button out of sight or unnamed, or text that is cut off. */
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
    ...shown('main button:not(.hand *, .offered *), .ending button')
      .filter(
        (one) => !document.querySelector('.reviewing') && one.getBoundingClientRect().bottom > innerHeight,
      )
      .map(named),
    ...shown('.card .text, .button')
      .filter((one) => one.scrollHeight > one.clientHeight + 1 || one.scrollWidth > one.clientWidth + 1)
      .map(named),
  ];
}

/** With SCREENSHOTS=folder it also photographs the page, in Chromium. */
export async function expectTidyPage(page: Page, name: string) {
  const folder = process.env.SCREENSHOTS;
  // Playwright's screenshot adds an inline style, which Firefox reports as a breach of the page's policy.
  if (folder && !IS_FIREFOX)
    await page.screenshot({ path: join(folder, `${name}.png`), animations: 'disabled' });
  expect.soft(await page.evaluate(findFlaws), name).toEqual([]);
}
