import { hang, pad, PAGE_WIDTH, wrap } from '../../../env/core/text/columns.js';
import type { CardDefinition } from '../../../env/kards/cards/definition.js';
import type { Renderer } from '../../../env/kards/display/renderer.js';
import { keywordName, keywordReminder, mechanicReminders } from '../../../env/kards/language/text/terms.js';
import type { Hq, KardsView, Unit } from '../../../env/kards/encoding/view.js';
import { moveParts, typed, unitsIn } from '../../text/kards/moves.js';
import { notesOn } from '../../text/kards/notes.js';
import type { Verb } from '../../text/kards/parse.js';
import { KARDS_WORDS } from '../../text/kards/words.js';
import type { Completions } from '../screen/completion.js';

/** What a player can look up without using a move. */

const COMMAND_WIDTH = 24;

const entry = (command: string, meaning: string): string[] =>
  meaning === '' ? [`  ${command}`] : hang(`  ${pad(command, COMMAND_WIDTH)}`, meaning);

export function help({ language }: Renderer): string[] {
  const { commands, legend } = KARDS_WORDS[language];
  return [...Object.values(commands).flatMap((command) => entry(...command)), ...wrap(legend, PAGE_WIDTH)];
}

export function usage(verb: Verb, { language }: Renderer): string[] {
  return [KARDS_WORDS[language].usage, ...entry(...KARDS_WORDS[language].commands[verb])];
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
    ...mechanicReminders(card, language).flatMap(({ name, reminder }) =>
      hang('  ', name + words.colon + reminder),
    ),
  ];
}

/** A unit or an HQ: its card if the viewer knows that, and all that holds for it now. */
export function explainPiece(thing: Unit | Hq, view: KardsView, renderer: Renderer): string[] {
  const card =
    thing.id === 'hq' || thing.card === ''
      ? wrap(renderer.actor(thing, view), PAGE_WIDTH)
      : explainCard(renderer.table.card(thing.card).definition, thing.keywords, renderer);
  const notes = notesOn(thing, view, renderer);
  return [
    ...card,
    ...notes.flatMap(({ name, reminder }) => hang('  ', name + renderer.words.colon + reminder)),
  ];
}

interface TypedMove {
  command: string;
  meaning: string;
  /** The same command with the card's name for its number. */
  byName?: string;
}

/** Those that differ only in position are one move. */
function typedMoves(view: KardsView, actions: readonly number[], renderer: Renderer): TypedMove[] {
  const moves = actions.map((action): TypedMove => {
    const { verb, numbers, names, takesName, cost } = moveParts(view, action, renderer);
    return {
      command: typed(renderer, verb, ...numbers),
      meaning: names.join(' -> ') + (cost === undefined ? '' : ` (${cost}K)`),
      byName: takesName ? typed(renderer, verb, ...names) : undefined,
    };
  });
  return [...new Map(moves.map((move) => [move.command, move])).values()];
}

/** Each legal move as it is typed. */
export const listMoves = (view: KardsView, actions: readonly number[], renderer: Renderer): string[] =>
  typedMoves(view, actions, renderer).flatMap(({ command, meaning }) => entry(command, meaning));

const LOOK_UPS: readonly Verb[] = ['moves', 'hint', 'log', 'board', 'save', 'help', 'quit'];

/** What Tab completes to: the legal moves, the cards in sight, and the commands that cost no move. */
export function completions(view: KardsView, actions: readonly number[], renderer: Renderer): Completions {
  const units = unitsIn(view);
  const cards = new Set([
    ...[...view.own.hand, ...(view.pendingChoice?.cards ?? [])].map(({ card }) => card.id),
    ...units.flatMap(({ card }) => card || []),
    ...Object.keys(view.enemy.known),
  ]);
  return [
    ...typedMoves(view, actions, renderer).flatMap(({ command, byName }) =>
      byName ? [command, byName] : command,
    ),
    ...Array.from(cards, (card) => typed(renderer, 'card', renderer.name(card))),
    ...units.map(({ id }) => typed(renderer, 'card', `#${id}`)),
    ...LOOK_UPS.map((verb) => typed(renderer, verb)),
  ];
}
