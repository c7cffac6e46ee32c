import type { ESTree } from 'rolldown/utils';
import { isFunction, namesAssignedIn, type Node, nodesIn } from './syntax.js';

/** In nodes of the syntax tree, over all its rounds. */
const LARGEST_LOOP = 500;

const COUNTING = /^for \(let (\w+) = (\d+); \1 <(=?) (\d+); \1(?:\+\+| \+= ([1-9]\d*))\) $/;

const needsItsLoop = (node: Node): boolean =>
  isFunction(node) || node.type === 'BreakStatement' || node.type === 'ContinueStatement';

/**
 * How often a short loop between two numbers runs, or null if it has to stay a loop. V8 checks a typed
 * array anew in each round of a loop, but only once in straight code, where the indexes are constants too.
 */
export function roundsToUnroll({ start, body }: ESTree.ForStatement, code: string): number | null {
  const header = COUNTING.exec(code.slice(start, body.start));
  if (header === null) return null;
  const [, counter, first, orEqual, end, stride = 1] = header;
  const rounds = Math.max(0, Math.ceil((+end + orEqual.length - +first) / +stride));
  const nodes = nodesIn(body);
  const isSteady = !nodes.some(needsItsLoop) && !namesAssignedIn(nodes).includes(counter);
  return isSteady && rounds * nodes.length <= LARGEST_LOOP ? rounds : null;
}
