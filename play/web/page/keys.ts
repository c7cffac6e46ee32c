const DIRECTIONS: Readonly<Record<string, readonly [x: number, y: number]>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** Whether they overlap by half the height of the shorter. */
const isInRow = (a: DOMRect, b: DOMRect): boolean =>
  Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > Math.min(a.height, b.height) / 2;

/** Up and down go to the very next row, however far aside its buttons are. Left and right stay in a row. */
function moveFocus([dx, dy]: readonly [number, number]): void {
  const buttons = [...document.querySelectorAll<HTMLElement>('main button:enabled')];
  const current = buttons.find((button) => button === document.activeElement);
  if (current === undefined) return (document.querySelector<HTMLElement>('main .lit') ?? buttons[0])?.focus();
  const from = current.getBoundingClientRect();
  const others = buttons.map((button) => {
    const box = button.getBoundingClientRect();
    const [x, y] = [
      box.left + box.right - from.left - from.right,
      box.top + box.bottom - from.top - from.bottom,
    ];
    return { button, box, x, y };
  });
  const [next] = others
    .filter(({ box, y }) => !isInRow(box, from) && y * dy > 0)
    .sort((a, b) => Math.abs(a.y) - Math.abs(b.y));
  const row = others.filter(({ box, x }) =>
    dy === 0 ? isInRow(box, from) && x * dx > 0 : next && isInRow(box, next.box),
  );
  row.sort((a, b) => Math.abs(a.x) - Math.abs(b.x))[0]?.button.focus();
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
  button.focus();
  button.click();
}
