import type { Command } from 'commander';
import { reserveStdout } from '../cli/output.js';

export function addBridgeCommand(program: Command): void {
  program
    .command('bridge', { hidden: true })
    .description('Serve the Python client on standard input and output. The client starts this itself.')
    .argument('[command...]', 'after --, another command to run for the client instead')
    .action(async (words: string[]) => {
      const { connectToClient } = await import('../bridge/stdio.js');
      const streams = connectToClient();
      if (words.length > 0) return void (await program.parseAsync(words, { from: 'user' }));
      const { serve } = await import('../bridge/serve.js');
      reserveStdout();
      await serve(streams);
      // An agent's module may have left a timer running.
      process.exit();
    });
}
