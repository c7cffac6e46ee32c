import fc from 'fast-check';

/** The settings of every fuzz test: seeded, and short unless FUZZ_RUNS asks for more. */
export const FUZZ = {
  seed: Number(process.env.FUZZ_SEED ?? 1),
  numRuns: Number(process.env.FUZZ_RUNS ?? 100),
};

const isContainer = (value) => typeof value === 'object' && value !== null;

/** Replaces or removes one part of some data, in place. Unlike an edit of the text, it gets past the syntax. */
export const dataEdits = (...likely) =>
  fc
    .tuple(
      fc.array(fc.noBias(fc.nat()), { minLength: 1, maxLength: 7 }),
      fc.oneof(
        fc.jsonValue({ maxDepth: 2 }),
        fc.nat(3),
        fc.constantFrom(-1, 1e9, '\u001b[2J', undefined, ...likely),
      ),
    )
    .map(([picks, replacement]) => {
      const edit = (node, [pick, ...rest] = picks) => {
        const key = Object.keys(node)[pick % Object.keys(node).length] ?? 'new';
        if (rest.length > 0 && isContainer(node[key])) edit(node[key], rest);
        else node[key] = replacement;
      };
      return edit;
    });
