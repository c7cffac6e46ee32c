import { type Command, Option } from 'commander';
import { UsageError } from '../../env/core/checks.js';
import { wholeNumber } from '../cli/flags.js';

export interface WebFlags {
  web?: boolean;
  host?: string;
  port?: number;
  versus?: boolean;
}

export const versusOption = (): Option =>
  new Option('--versus', 'two people play, with a link for each seat').conflicts([
    'agent',
    'level',
    'seat',
    'campaign',
    'resume',
    'hintModel',
  ]);

export function addWebFlags(command: Command, ...more: Option[]): Command {
  const options = [
    new Option('--web', 'use the browser: print a link, and serve it until Ctrl-C'),
    ...more,
    new Option(
      '--host <address>',
      'listen here, such as 0.0.0.0 for the network (default: this machine only)',
    ),
    new Option('--port <port>', 'listen on this port (default: any free one)').argParser(
      wholeNumber(0, 65_535),
    ),
  ];
  for (const option of options) command.addOption(option.helpGroup('Browser options:'));
  return command;
}

export function wantsWeb(flags: WebFlags): boolean {
  const stray = (['versus', 'host', 'port'] as const).find((name) => flags[name] !== undefined);
  if (!flags.web && stray !== undefined) throw new UsageError(`--${stray} is for the browser. Add --web.`);
  // Node takes an empty host for every interface.
  if (flags.host?.trim() === '') throw new UsageError('--host is empty. Give an address, or drop it.');
  return flags.web === true;
}
