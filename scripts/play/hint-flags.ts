import { type Command, Option } from 'commander';
import { UsageError } from '../../env/core/checks.js';
import { apiKey, defaultHintUrl, type HintModel, OPENAI_URL } from '../../play/hints/hint-settings.js';
import { positiveNumber } from '../cli/flags.js';

export interface HintFlags {
  hintModel?: string;
  hintUrl?: string;
  hintTimeout?: number;
}

const DEFAULT_SECONDS = 20;
const MAX_SECONDS = 240;

export function addHintFlags(command: Command): Command {
  const options = [
    new Option('--hint-model <name>', 'ask this language model for hints (default: the trained agent)'),
    new Option('--hint-url <url>', "its OpenAI-compatible API (default: OPENAI_BASE_URL, or OpenAI's)"),
    new Option('--hint-timeout <seconds>', `how long to wait for it (default: ${DEFAULT_SECONDS})`).argParser(
      positiveNumber,
    ),
  ];
  for (const option of options) command.addOption(option.helpGroup('Hint options:'));
  return command;
}

/** The model that the flags ask for. Without `--hint-model` there is none, whatever the environment holds. */
export function hintModelFromFlags({ hintModel, hintUrl, hintTimeout }: HintFlags): HintModel | undefined {
  if (hintModel === undefined) {
    if (hintUrl === undefined && hintTimeout === undefined) return undefined;
    throw new UsageError(
      `--hint-${hintUrl === undefined ? 'timeout' : 'url'} needs a model. Add --hint-model NAME.`,
    );
  }
  if (hintModel.trim() === '') throw new UsageError("--hint-model is empty. Give a model's name.");
  const seconds = hintTimeout ?? DEFAULT_SECONDS;
  if (seconds > MAX_SECONDS) throw new UsageError(`--hint-timeout may be at most ${MAX_SECONDS} seconds.`);
  const url = hintUrl ?? defaultHintUrl();
  requireApiUrl(hintUrl === undefined ? 'OPENAI_BASE_URL' : '--hint-url', url);
  if (url === OPENAI_URL && apiKey() === '') {
    throw new UsageError(
      "OpenAI's API needs a key. Set OPENAI_API_KEY, or give another server with --hint-url.",
    );
  }
  return { name: hintModel.trim(), url, seconds };
}

/** The refusal does not quote the address, which may hold a password. */
function requireApiUrl(source: string, text: string): void {
  const url = URL.canParse(text) ? new URL(text) : null;
  if (url === null || !/^https?:$/.test(url.protocol)) {
    throw new UsageError(`${source} must start with http:// or https://, as in http://localhost:11434/v1.`);
  }
  if (url.username || url.password || url.search || url.hash) {
    throw new UsageError(`${source} may hold no password, query or fragment. A key goes in OPENAI_API_KEY.`);
  }
}
