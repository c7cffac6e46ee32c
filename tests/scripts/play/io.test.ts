import { PassThrough } from 'node:stream';
import { setImmediate } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { openTerminal } from '../../../scripts/play/io.js';

test('lines that arrive before they are read are kept, and the end of input is null', async () => {
  const [input, output] = [new PassThrough(), new PassThrough()];
  const io = openTerminal(input, output);
  const lines = Array.from({ length: 3000 }, (_, index) => `跟 ${index}`);
  input.end(lines.join('\r\n'));
  await setImmediate();
  const read = [];
  for (let count = 0; count < lines.length + 2; count++) read.push(await io.read());
  expect(read).toEqual([...lines, null, null]);
  io.write('shown');
  expect(String(output.read())).toBe('shown\n');
});
