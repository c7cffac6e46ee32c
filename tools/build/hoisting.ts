import { type AnyFunction, namesAssignedIn, namesDeclaredIn, type Node } from './syntax.js';

/** A state keeps its cells for life, but V8 would check it and fetch them anew after each call and in each loop. */

export const HOISTED_CELLS = 'cells$$';
export const FETCH_CELLS = `${HOISTED_CELLS} = state?.cells`;

/** Whether `state` means one parameter, and one value, all through the function. */
export function keepsState({ params }: AnyFunction, nodes: readonly Node[]): boolean {
  return (
    params.some((parameter) => parameter.type === 'Identifier' && parameter.name === 'state') &&
    namesDeclaredIn(nodes).filter((name) => name === 'state').length === 1 &&
    !namesAssignedIn(nodes).includes('state')
  );
}

/** Whether this is `this.cells`, in a method that is being written out for the function's own `state`. */
export function isCellsOfState(node: Node, receiver: string): boolean {
  if (node.type !== 'MemberExpression' || node.computed || node.object.type !== 'ThisExpression')
    return false;
  return node.property.name === 'cells' && /^\(+state\)+$/.test(receiver);
}
