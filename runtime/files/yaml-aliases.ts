import { type Alias, isAlias, isCollection, isNode, isPair, type Node } from 'yaml';

const MAX_VALUES_COPIED = 1_000_000;

/**
 * Puts what each alias stands for in its place, in one pass. The library searches the document for every alias,
 * which takes time as the square of their number.
 */
export function expandAliases(root: unknown, refuse: (alias: Alias, problem: string) => never): void {
  const anchors = new Map<string, { node: Node; size: number }>();
  let written = 0;
  let copied = 0;

  function copyFor(alias: Alias): Node {
    const { source, range } = alias;
    const { node, size } = anchors.get(source) ?? refuse(alias, `No value before this is marked &${source}.`);
    copied += size;
    if (copied > MAX_VALUES_COPIED)
      refuse(alias, `The aliases expand to over ${MAX_VALUES_COPIED} values. Use fewer.`);
    // With a place of its own, so that a mistake is blamed on the alias's line.
    return Object.assign(Object.create(node), { range });
  }

  function expand(node: unknown): unknown {
    if (isAlias(node)) return copyFor(node);
    if (isPair(node)) return Object.assign(node, { key: expand(node.key), value: expand(node.value) });
    const before = written++ + copied;
    if (isCollection(node)) node.items = node.items.map(expand);
    if (isNode(node) && node.anchor) anchors.set(node.anchor, { node, size: written + copied - before });
    return node;
  }

  expand(root);
}
