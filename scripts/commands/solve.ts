import { Argument, type Command } from 'commander';
import { DEFAULT_ITERATIONS, DEFAULT_TARGET } from '../../agents/solvers/defaults.js';
import type { BossGame } from '../../env/boss/game.js';
import { jsonOption, positiveNumber, wholeNumber } from '../cli/flags.js';
import { addGameFlags, type GameFlags, gameFromFlags } from '../cli/game-flags.js';
import { printJson } from '../cli/output.js';
import { withProgress } from '../cli/progress.js';

interface SolveFlags extends GameFlags {
  target: number;
  iterations: number;
  out?: string;
  json?: boolean;
}

export function addSolveCommand(program: Command): void {
  const command = program
    .command('solve')
    .summary('solve a small boss fight')
    .description('Find an equilibrium of a small fight, such as --hand-size 3 --copies 3 --round-limit 2.')
    .addArgument(new Argument('<game>', 'which game').choices(['boss']))
    .option('--target <exploitability>', 'stop once this close to perfect', positiveNumber, DEFAULT_TARGET)
    .option('--iterations <count>', 'or after this many iterations', wholeNumber(1), DEFAULT_ITERATIONS)
    .option('--out <file>', "a new .json file for the solution, and then the agent's path")
    .addOption(jsonOption());
  addGameFlags(command, ['boss']).action(runSolve);
}

async function runSolve(name: 'boss', flags: SolveFlags): Promise<void> {
  const { target, iterations, out } = flags;
  const { solve } = await import('../../agents/solvers/solve.js');
  const game = (await gameFromFlags(name, flags)) as BossGame;
  const { agent: _, ...result } = await withProgress('Solving', (report) =>
    solve({
      game,
      target,
      iterations,
      out,
      onBuild: (fraction) => report(0, `building the tree, ${Math.floor(100 * fraction)}% done`),
      // Exploitability falls about as the square of the iterations rises.
      onProgress: (now) =>
        report(
          Math.min(1, Math.max(now.iterations / iterations, Math.sqrt(target / now.exploitability))),
          `exploitability ${now.exploitability.toFixed(5)}`,
        ),
    }),
  );
  if (flags.json) return printJson(result);
  const { formatSolution } = await import('../reports/solving.js');
  console.log(formatSolution(result));
}
