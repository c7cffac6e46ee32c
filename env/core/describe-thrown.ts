/** What a user's code threw, on one line, with the place in that code if the stack has one. */
export function describeThrown(thrown: unknown): string {
  const summary = String(thrown).split('\n')[0];
  const stack = thrown instanceof Error ? (thrown.stack ?? '') : '';
  const place = /^ +at (?!.*node:).*?([^/\\(]+:\d+):\d+\)?$/.exec(stack.split('\n').find(isFrame) ?? '');
  return place === null ? summary : `${summary} (${place[1]})`;
}

const isFrame = (line: string): boolean => /^ +at /.test(line);
