/** A new element. Strings among its children stay text. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export type Cell = Node | string;

export const figure = ({ title, note }: { title: string; note: string }, ...content: Node[]): HTMLElement =>
  element(
    'figure',
    {},
    element('figcaption', {}, element('h3', {}, title), element('p', {}, note)),
    ...content,
  );

/** The first `textColumns` sit left, and the rest, which hold figures, sit right. */
export function table(
  head: readonly string[],
  rows: readonly (readonly Cell[])[],
  textColumns: number = 1,
): HTMLElement {
  const row = (tag: 'th' | 'td', cells: readonly Cell[]): HTMLElement =>
    element(
      'tr',
      {},
      ...cells.map((cell, at) => element(tag, { className: at < textColumns ? 'text' : '' }, cell)),
    );
  const body = element('tbody', {}, ...rows.map((cells) => row('td', cells)));
  return element(
    'div',
    { className: 'table' },
    element('table', {}, element('thead', {}, row('th', head)), body),
  );
}

/** `kind` is such as "training report". */
export function showPage(kind: string, subject: string, ...content: Node[]): void {
  document.title = `${subject}: ${kind}`;
  const header = element('header', {}, element('p', {}, `kards-gym ${kind}`), element('h1', {}, subject));
  document.body.append(element('main', {}, header, ...content));
}

export const pageData = <Data>(): Data => JSON.parse(document.querySelector('#data')?.textContent ?? '');
