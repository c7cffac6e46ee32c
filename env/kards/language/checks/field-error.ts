import { quote, UsageError } from '../../../core/checks.js';

/** The keys and indexes that lead to a value. */
export type Path = readonly PropertyKey[];

/** A mistake at one place in a user's data. The path lets a file's reader find the line. */
export class FieldError extends UsageError {
  constructor(
    message: string,
    readonly path: Path = [],
  ) {
    super(message);
  }
}

export function refuse(path: Path, problem: string): never {
  throw new FieldError(problem, path);
}

function formatPath(path: Path): string {
  const steps = path.map((key) => {
    if (typeof key === 'number') return `[${key}]`;
    return /^\w{1,40}$/.test(String(key)) ? `.${String(key)}` : `[${quote(key)}]`;
  });
  return steps.join('').replace(/^\./, '');
}

/** Runs `check`, and adds `what` and the field to any mistake that it finds. `at` is the path to `what`. */
export function within<T>(what: () => string, at: Path, check: () => T): T {
  try {
    return check();
  } catch (error) {
    if (!(error instanceof FieldError)) throw error;
    const place = error.path.length === 0 ? what() : `${what()}, ${formatPath(error.path)}`;
    throw new FieldError(`${place}: ${error.message}`, [...at, ...error.path]);
  }
}
