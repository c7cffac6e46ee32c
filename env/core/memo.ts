const MAX_RESULTS = 4096;

/** Results by key. When it is full it starts again, which is cheaper than tracking which are in use. */
export class Memo<Key, Result> {
  private readonly results: Map<Key, Result> = new Map();

  get(key: Key, compute: (key: Key) => Result): Result {
    let result = this.results.get(key);
    if (result !== undefined) return result;
    if (this.results.size === MAX_RESULTS) this.results.clear();
    this.results.set(key, (result = compute(key)));
    return result;
  }
}
