#!/usr/bin/env node
// The `kards-gym` that samples call. It runs the built one on capped budgets, and stands in for the person.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { capDefaults } from './budgets.js';

const CLI = fileURLToPath(new URL('../../dist/cli.js', import.meta.url));

const words = capDefaults(process.argv.slice(2));
const child = spawn(process.execPath, [CLI, ...words], { stdio: ['pipe', 'pipe', 'inherit'] });
child.stdout.pipe(process.stdout);

if (words.includes('--web')) {
  createInterface(child.stdout).once('line', async (link) => {
    const response = await fetch(link).finally(() => child.kill('SIGINT'));
    if (!response.ok) throw new Error(`${link} answered ${response.status}.`);
  });
} else if (words[0] === 'play') {
  // A hint is legal in any position, and gives `--resume` a saved game to find.
  child.stdin.write('hint\n');
}
child.stdin.end();
const [code] = await once(child, 'close');
process.exitCode = code ?? 1;
