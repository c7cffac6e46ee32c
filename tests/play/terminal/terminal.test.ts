import { PassThrough } from 'node:stream';
import { setImmediate } from 'node:timers/promises';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { openTerminal } from '../../../play/terminal/screen/terminal.js';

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

function keyboard() {
  const input = Object.assign(new PassThrough(), { isTTY: true });
  const output = Object.assign(new PassThrough(), { isTTY: true, columns: 40 });
  const terminal = openTerminal(input, output);
  terminal.setCompletions(() => [
    ['deploy 1', 'deploy Panzer IV', 'end'],
    ['部署 1', '结束'],
  ]);
  async function press(...keys) {
    const line = terminal.read();
    for (const key of keys) {
      input.write(key);
      await setImmediate();
    }
    return line;
  }
  return { terminal, output, press };
}

describe('at a keyboard', () => {
  beforeEach(() => void vi.stubEnv('TERM', 'xterm'));
  afterEach(() => void vi.unstubAllEnvs());

  test('Tab completes a verb and then a command, in either language', async () => {
    const { press } = keyboard();
    expect(await press('d', '\t', 'p', '\t', '\r')).toBe('deploy Panzer IV');
    expect(await press('结', '\t', '\r')).toBe('结束');
  });

  test('a line can be edited, and an earlier one called back', async () => {
    const { press } = keyboard();
    expect(await press('ed', '\x1b[D', 'n', '\r')).toBe('end');
    expect(await press('\x1b[A', '\r')).toBe('end');
  });

  test('Ctrl-C interrupts and ends the input', async () => {
    const { terminal, press } = keyboard();
    expect(await Promise.all([press('dep', '\x03'), terminal.interrupted])).toEqual([null, undefined]);
  });

  test('running text is wrapped to the window, with its escapes disarmed', () => {
    const { terminal, output } = keyboard();
    terminal.say(`${'word '.repeat(9)}\x1b[2J`);
    expect(String(output.read())).toBe(`${'word '.repeat(7)}word\nword \uFFFD[2J\n`);
  });
});
