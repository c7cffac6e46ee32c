import type { Agent } from '../../env/core/agent.js';
import { quote, requireKnownKeys, UsageError } from '../../env/core/checks.js';
import { ismcts, ISMCTS_OPTION_NAMES } from './ismcts.js';

export const SEARCH_NAME = 'ismcts';

export const namesSearch = (name: string): boolean => name.split(':')[0] === SEARCH_NAME;

/** The network's path or name in a search's name, if it has one. */
export const searchNetwork = (name: string): string | undefined => parseSettings(name).network;

/** The search that a name such as `ismcts:ms=500,network=runs/kards` stands for. */
export async function loadSearch(
  name: string,
  loadNetwork: (name: string) => Promise<Agent>,
): Promise<Agent> {
  const { iterations, ms, network: networkName } = parseSettings(name);
  const network = networkName === undefined ? undefined : await loadNetwork(networkName);
  return ismcts({ iterations: parseCount('iterations', iterations), ms: parseCount('ms', ms), network });
}

function parseSettings(name: string): Readonly<Record<string, string | undefined>> {
  const text = name.slice(SEARCH_NAME.length + 1);
  const settings = new Map<string, string>();
  // Only a comma before a setting's name divides, so a path may hold one.
  for (const setting of text.trim() === '' ? [] : text.split(/,(?=\s*\w+\s*=)/)) {
    const [, key, value] = /^\s*(\w+)\s*=(.+)$/s.exec(setting) ?? [];
    if (key === undefined) {
      throw new UsageError(
        `Each ismcts setting is name=value, as in ismcts:ms=500,network=runs/kards, not ${quote(setting)}.`,
      );
    }
    if (settings.has(key)) throw new UsageError(`The ismcts setting ${quote(key)} is given twice. Keep one.`);
    settings.set(key, value.trim());
  }
  const named = Object.fromEntries(settings);
  requireKnownKeys('ismcts setting', named, ISMCTS_OPTION_NAMES);
  return named;
}

function parseCount(key: string, text: string | undefined): number | undefined {
  if (text === undefined) return undefined;
  if (/^\d+$/.test(text)) return Number(text);
  throw new UsageError(`ismcts ${key} must be digits alone, as in ${key}=500, not ${quote(text)}.`);
}
