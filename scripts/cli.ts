#!/usr/bin/env node
import { Command } from 'commander';
import manifest from '../package.json' with { type: 'json' };
import { restartIfLimited } from '../runtime/address-limit.js';
import { runProgram } from './cli/run.js';
import { addAnalyzeCommand } from './commands/analyze.js';
import { addArenaCommand } from './commands/arena.js';
import { addBenchCommand } from './commands/bench.js';
import { addBridgeCommand } from './commands/bridge.js';
import { addCardsCommand } from './commands/cards.js';
import { addCollectCommand } from './commands/collect.js';
import { addDeckCommand } from './commands/deck.js';
import { addEvaluateCommand } from './commands/evaluate.js';
import { addExploitCommand } from './commands/exploit.js';
import { addExportCommand } from './commands/export.js';
import { addMergeCommand } from './commands/merge.js';
import { addPlayCommand } from './commands/play.js';
import { addQuickstartCommand } from './commands/quickstart.js';
import { addReplayCommand } from './commands/replay.js';
import { addReportCommand } from './commands/report.js';
import { addSolveCommand } from './commands/solve.js';
import { addTrainCommand } from './commands/train.js';

await restartIfLimited();

const program = new Command(manifest.name).description(manifest.description).version(manifest.version);

// Each command imports its heavy parts inside its action, so that no other command waits for them.
addQuickstartCommand(program);
addTrainCommand(program);
addReportCommand(program);
addPlayCommand(program);
addReplayCommand(program);
addAnalyzeCommand(program);
addArenaCommand(program);
addMergeCommand(program);
addEvaluateCommand(program);
addSolveCommand(program);
addExploitCommand(program);
addExportCommand(program);
addCollectCommand(program);
addBenchCommand(program);
addCardsCommand(program);
addDeckCommand(program);
addBridgeCommand(program);

await runProgram(program);
