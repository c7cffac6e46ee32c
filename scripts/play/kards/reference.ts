import { ACTION_PARTS } from '../../../env/kards/actions.js';
import type { CardDefinition } from '../../../env/kards/cards/definition.js';
import { hang, pad, PAGE_WIDTH, wrap } from '../../../env/kards/columns.js';
import type { Renderer } from '../../../env/kards/render.js';
import { keywordName, keywordReminder } from '../../../env/kards/text/terms.js';
import type { Hq, KardsView, Unit } from '../../../env/kards/view.js';
import type { Verb } from './parse.js';
import { placesOf } from './plan.js';
import { TEXTS } from './texts.js';

/** What a player can look up without using a move. */

const COMMAND_WIDTH = 24;

const entry = (command: string, meaning: string): string[] =>
  meaning === '' ? [`  ${command}`] : hang(`  ${pad(command, COMMAND_WIDTH)}`, meaning);

export function help({ language }: Renderer): string[] {
  const { commands, legend } = TEXTS[language];
  return [...Object.values(commands).flatMap((command) => entry(...command)), ...wrap(legend, PAGE_WIDTH)];
}

export function usage(verb: Verb, { language }: Renderer): string[] {
  return [TEXTS[language].usage, ...entry(...TEXTS[language].commands[verb])];
}

/** A card as printed, and what each of `keywords` does. */
export function explainCard(card: CardDefinition, keywords: readonly string[], renderer: Renderer): string[] {
  const { language, table, words } = renderer;
  const reminders = keywords.flatMap((keyword) =>
    hang(
      '  ',
      keywordName(keyword, language, table) + words.colon + keywordReminder(keyword, language, table),
    ),
  );
  return [
    ...wrap(`${renderer.name(card.id)} (${card.cost}K)`, PAGE_WIDTH),
    ...hang('  ', renderer.summary(card)),
    ...reminders,
  ];
}

/** What a player types for a unit or an HQ. */
export function typedTarget({ id, owner }: Unit | Hq, view: KardsView, { language }: Renderer): string {
  if (id !== 'hq') return `${id}`;
  return owner === view.player ? TEXTS[language].ownHq : TEXTS[language].hq;
}

/** Each legal move as it is typed. Those that differ only in position are listed once. */
export function listMoves(view: KardsView, actions: readonly number[], renderer: Renderer): string[] {
  const { commands } = TEXTS[renderer.language];
  const places = placesOf(view) as (Unit | Hq)[];
  const typed = (verb: Verb, ...parts: (string | number)[]): string =>
    [commands[verb][0].split(' ')[0], ...parts].join(' ');
  const numberAt = (place: number): string => typedTarget(places[place], view, renderer);
  const nameAt = (place: number): string => renderer.actor(places[place], view);

  function describe(action: number): [command: string, meaning: string] {
    const { kind, from, to } = ACTION_PARTS[action];
    if (kind === 'end') return [typed(view.stage === 'mulligan' ? 'keep' : 'end'), ''];
    if (kind === 'attack')
      return [typed(kind, numberAt(from), numberAt(to)), `${nameAt(from)} -> ${nameAt(to)}`];
    if (kind === 'move' || kind === 'choose') return [typed(kind, numberAt(from)), nameAt(from)];
    const { card } = view.own.hand[from];
    const verb = kind === 'mark' ? 'mulligan' : card.type === 'countermeasure' ? 'arm' : kind;
    return [typed(verb, from + 1), `${renderer.name(card.id)} (${card.cost}K)`];
  }

  return [...new Map(actions.map(describe))].flatMap((move) => entry(...move));
}
