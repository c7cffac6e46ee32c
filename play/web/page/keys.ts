const DIRECTIONS: Readonly<Record<string, readonly [x: number, y: number]>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** A sideways offset counts this many times as much as distance, so that focus stays in a row. */
const SIDEWAYS_WEIGHT = 3;

function moveFocus([dx, dy]: readonly [number, number]): void {
  const buttons = [...document.querySelectorAll<HTMLElement>('main button:enabled')];
  const current = buttons.find((button) => button === document.activeElement);
  if (current === undefined) return (document.querySelector<HTMLElement>('main .lit') ?? buttons[0])?.focus();
  const from = current.getBoundingClientRect();
  const costOf = (button: HTMLElement): number => {
    const to = button.getBoundingClientRect();
    const [x, y] = [to.left + to.right - from.left - from.right, to.top + to.bottom - from.top - from.bottom];
    const ahead = x * dx + y * dy;
    return ahead > (dy === 0 ? 0 : from.height)
      ? ahead + SIDEWAYS_WEIGHT * Math.abs(x * dy + y * dx)
      : Infinity;
  };
  const ahead = buttons.filter((button) => costOf(button) < Infinity);
  ahead.sort((a, b) => costOf(a) - costOf(b))[0]?.focus();
}

/** A key presses the button that names it in `aria-keyshortcuts`. Other arrows move the focus about the board. */
export function pressKey(event: KeyboardEvent): void {
  const isTaken = event.altKey || event.ctrlKey || event.metaKey || event.target instanceof HTMLInputElement;
  if (isTaken || document.querySelector('dialog[open]')) return;
  const button = document.querySelector<HTMLElement>(`[aria-keyshortcuts="${CSS.escape(event.key)}" i]`);
  const direction = DIRECTIONS[event.key];
  if (button === null && direction === undefined) return;
  event.preventDefault();
  if (button === null) return moveFocus(direction);
  // A held key would otherwise end the next turn too.
  if (event.repeat && direction === undefined) return;
  button.focus();
  button.click();
}
