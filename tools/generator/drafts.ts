import { FieldError, type Path } from '../../env/kards/language/checks/field-error.js';

/**
 * Random data that remembers how each of its parts was drawn. A part that a check refuses is drawn again,
 * so the generator needs no copy of the rules that say which cards are valid.
 */

export type Draft = Record<PropertyKey, unknown>;

/** Draws one part. It is given the object or list that it goes in, as far as that is drawn. */
export type Draw = (siblings: Draft) => unknown;

interface Part {
  readonly draw: Draw;
  redraws: number;
}

/** After this many, the part that holds it is drawn again instead. */
const MAX_REDRAWS = 8;

const partsOf: WeakMap<object, Map<PropertyKey, Part>> = new WeakMap();

function fill(draft: Draft, key: PropertyKey, draw: Draw): void {
  const value = draw(draft);
  if (value === undefined) delete draft[key];
  else draft[key] = value;
}

function drawParts(draft: Draft, draws: readonly (readonly [PropertyKey, Draw])[]): void {
  partsOf.set(draft, new Map(draws.map(([key, draw]) => [key, { draw, redraws: 0 }])));
  for (const [key, draw] of draws) fill(draft, key, draw);
}

/** An object with the `fixed` fields, and each drawn one that is not undefined. */
export function draftObject(draws: Readonly<Record<string, Draw>>, fixed: Draft = {}): Draft {
  const draft = { ...fixed };
  drawParts(draft, Object.entries(draws));
  return draft;
}

export function draftList(draws: readonly Draw[]): unknown[] {
  const draft: unknown[] = [];
  drawParts(draft as unknown as Draft, [...draws.entries()]);
  return draft;
}

/** Draws the innermost part on the path again. False if each part there has had its tries. */
function redraw(value: unknown, [key, ...rest]: Path): boolean {
  if (key === undefined || typeof value !== 'object' || value === null) return false;
  if (redraw((value as Draft)[key], rest)) return true;
  const part = partsOf.get(value)?.get(key);
  if (part === undefined || part.redraws++ >= MAX_REDRAWS) return false;
  fill(value as Draft, key, part.draw);
  return true;
}

/** Draws until `check` throws no `FieldError`. */
export function drawValid<Valid>(draw: () => object, check: (draft: Valid) => void): Valid {
  for (let draft = draw(); ;) {
    try {
      check(draft as Valid);
      return draft as Valid;
    } catch (error) {
      if (!(error instanceof FieldError)) throw error;
      if (!redraw(draft, error.path)) draft = draw();
    }
  }
}
