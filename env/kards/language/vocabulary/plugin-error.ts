import { quote, UsageError } from '../../../core/checks.js';
import { describeThrown } from '../../../core/describe-thrown.js';
import type { Plugin } from './plugin.js';

/** A plug-in's code threw. It may have been running for an agent's look ahead, which is not at fault. */
export class PluginError extends UsageError {}

type Word = (...args: unknown[]) => unknown;

function guard(word: Word, plugin: string, place: string): Word {
  return function (this: unknown, ...args) {
    try {
      return word.apply(this, args);
    } catch (cause) {
      if (cause instanceof PluginError) throw cause;
      const message = `The plug-in ${quote(plugin)} failed in ${place}: ${describeThrown(cause)}`;
      throw new PluginError(message, { cause });
    }
  };
}

/** Wraps each of a plug-in's functions, in place, so that its errors name the plug-in. */
export function wrapErrors(plugin: Plugin): void {
  const guardAll = (holder: object, path: string): void => {
    for (const [key, value] of Object.entries(holder)) {
      if (typeof value !== 'function') continue;
      Object.assign(holder, { [key]: guard(value, plugin.name, `${path}.${key}`) });
    }
  };
  for (const kind of ['keywords', 'triggers', 'selectors', 'effects'] as const) {
    for (const [name, spec] of Object.entries(plugin[kind] ?? {})) {
      guardAll(spec, `${kind}.${name}`);
      guardAll(spec.text, `${kind}.${name}.text`);
    }
  }
}
