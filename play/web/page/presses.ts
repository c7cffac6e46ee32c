// A press changes the page, so the second half of a double press would land on whatever has just appeared.

/** A press that follows another this soon, at the same spot or on the same key, is its second half. */
export const DOUBLE_PRESS_MS = 400;
const SAME_SPOT_PX = 32;

/** Keys that only move about, and may be pressed as fast as one likes. */
const MOVING_KEYS = /^(Arrow|Page|Tab$|Home$|End$|Escape$)/;

/** A control that stays where it is, and is meant to be pressed again and again, has `data-repeats`. */
const repeaterOf = ({ target }: Event): Element | null =>
  target instanceof Element ? target.closest('[data-repeats]') : null;

function ignore(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}

function ignoreSecondClicks(): void {
  let last = { time: -Infinity, x: 0, y: 0, repeater: null as Element | null };
  let isSecond = false;
  let isRepeat = false;
  const down = (event: PointerEvent): void => {
    const { timeStamp: time, clientX: x, clientY: y } = event;
    const repeater = repeaterOf(event);
    isSecond = time - last.time < DOUBLE_PRESS_MS && Math.hypot(x - last.x, y - last.y) < SAME_SPOT_PX;
    isRepeat = repeater !== null && repeater === last.repeater;
    last = { time, x, y, repeater };
  };
  // `detail` counts clicks by the system's own, perhaps slower, setting. It is 0 for a key or a script.
  const click = (event: MouseEvent): void => {
    if (!isRepeat && event.detail > 0 && (isSecond || event.detail > 1)) ignore(event);
  };
  addEventListener('pointerdown', down, true);
  addEventListener('click', click, true);
}

function ignoreSecondKeys(): void {
  let last = { time: -Infinity, key: '' };
  let isIgnored = false;
  const down = (event: KeyboardEvent): void => {
    const { timeStamp: time, key, target, altKey, ctrlKey, metaKey } = event;
    const isSecond = event.repeat || (key === last.key && time - last.time < DOUBLE_PRESS_MS);
    const isTyping = target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement;
    const isFree =
      isTyping || altKey || ctrlKey || metaKey || MOVING_KEYS.test(key) || repeaterOf(event) !== null;
    last = { time, key };
    isIgnored = isSecond && !isFree;
    if (isIgnored) ignore(event);
  };
  addEventListener('keydown', down, true);
  // The space bar presses a button as it comes up.
  addEventListener('keyup', (event) => isIgnored && ignore(event), true);
}

export function ignoreDoublePresses(): void {
  ignoreSecondClicks();
  ignoreSecondKeys();
}
