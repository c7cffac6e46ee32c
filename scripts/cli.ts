#!/usr/bin/env node
import { Command } from 'commander';
import manifest from '../package.json' with { type: 'json' };
import { runProgram } from './cli/run.js';
import { addArenaCommand } from './commands/arena.js';
import { addBenchCommand } from './commands/bench.js';

const program = new Command(manifest.name).description(manifest.description).version(manifest.version);

// Each command imports its heavy parts inside its action, so that no other command waits for them.
addArenaCommand(program);
addBenchCommand(program);

await runProgram(program);
