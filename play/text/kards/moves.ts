import type { Localized } from '../../../env/core/text/language.js';
import { asHeld, type Renderer } from '../../../env/kards/display/renderer.js';
import type { HandCard, Hq, KardsView, PendingChoice, Unit } from '../../../env/kards/encoding/view.js';
import { ACTION_PARTS } from '../../../env/kards/rules/actions.js';
import { LINE_SIZE } from '../../../env/kards/state/limits.js';
import type { Verb } from './parse.js';
import { KARDS_WORDS } from './words.js';

/** Everything on the battlefield, by place: a gap for each position that is not taken. */
export function placesOf(view: KardsView): (Unit | Hq | undefined)[] {
  return [view.own.support, view.front, view.enemy.support].flatMap((line) =>
    Array.from({ length: LINE_SIZE }, (_, position) => line.at(position)),
  );
}

export const unitsIn = (view: KardsView): Unit[] =>
  placesOf(view).filter((thing): thing is Unit => thing !== undefined && thing.id !== 'hq');

/** For a replay with all cards shown: `view` with the face-down units and the choice that `other` knows. */
export function withSecretsOf(other: KardsView, view: KardsView): KardsView {
  const { enemy, frontController, pendingChoice, player } = view;
  return {
    ...view,
    enemy: { ...enemy, support: other.own.support },
    front: frontController === player ? view.front : other.front,
    pendingChoice: pendingChoice?.player === player ? pendingChoice : other.pendingChoice,
  };
}

export const costNow = (held: HandCard): number => asHeld(held).cost;

export interface NamedMove {
  /** As it is typed in the terminal. */
  readonly command: string;
  readonly words: string;
}

const en = {
  keep: () => 'keep this hand',
  end: () => 'end your turn',
  mulligan: (cards: string) => `replace ${cards}`,
  deploy: (card: string) => `deploy ${card}`,
  play: (card: string) => `play ${card}`,
  arm: (card: string) => `arm ${card}`,
  move: (unit: string) => `move ${unit} to the front`,
  attack: (unit: string, target: string) => `attack ${target} with ${unit}`,
  choose: (target: string) => `choose ${target}`,
  option: (number: number, text: string) => `option ${number} (${text.replace(/\.$/, '')})`,
  at: (move: string, position: number) => `${move}, at position ${position}`,
};

type MoveWords = typeof en;

const zh: MoveWords = {
  keep: () => '保留这手牌',
  end: () => '结束回合',
  mulligan: (cards) => `换掉${cards}`,
  deploy: (card) => `部署${card}`,
  play: (card) => `使用${card}`,
  arm: (card) => `激活${card}`,
  move: (unit) => `将${unit}移到前线`,
  attack: (unit, target) => `用${unit}攻击${target}`,
  choose: (target) => `选择${target}`,
  option: (number, text) => `第${number}项（${text.replace(/。$/, '')}）`,
  at: (move, position) => `${move}，放在第${position}位`,
};

const MOVE_WORDS: Localized<MoveWords> = { en, zh };

/** What a player types for a unit or an HQ. */
export function typedTarget({ id, owner }: Unit | Hq, view: KardsView, { language }: Renderer): string {
  if (id !== 'hq') return `${id}`;
  return owner === view.player ? KARDS_WORDS[language].ownHq : KARDS_WORDS[language].hq;
}

/** The word for a command, and then its arguments. */
export const typed = ({ language }: Renderer, verb: Verb, ...parts: (string | number)[]): string =>
  [KARDS_WORDS[language].commands[verb][0].split(' ')[0], ...parts].join(' ');

/** Replacing the cards at these indexes of the hand, and no others. */
export function nameMulligan(view: KardsView, indexes: readonly number[], renderer: Renderer): NamedMove {
  const words = MOVE_WORDS[renderer.language];
  if (indexes.length === 0) return { command: typed(renderer, 'keep'), words: words.keep() };
  const names = indexes.map((index) => renderer.name(view.own.hand[index].card.id));
  return {
    command: typed(renderer, 'mulligan', ...indexes.map((index) => index + 1)),
    words: words.mulligan(names.join(renderer.words.comma)),
  };
}

interface MoveParts {
  readonly verb: Exclude<keyof MoveWords, 'at' | 'option'>;
  /** The cards or units that it involves: what is typed for each, and their names. */
  readonly numbers: readonly (string | number)[];
  readonly names: readonly string[];
  /** Whether it can be typed with a card's name in place of its number. */
  readonly takesName?: boolean;
  /** Of a card from the hand. */
  readonly cost?: number;
}

/** An answer that is no target. */
function answerParts(choice: PendingChoice, answer: number, renderer: Renderer): MoveParts {
  const card = choice.cards?.find((entry) => entry.answer === answer)?.card;
  const parts = { verb: 'choose', numbers: [answer + 1] } as const;
  if (card !== undefined) return { ...parts, names: [renderer.name(card.id)], takesName: true };
  const { option } = choice.options!.find((entry) => entry.answer === answer)!;
  const name = MOVE_WORDS[renderer.language].option(answer + 1, renderer.optionText(choice, option));
  return { ...parts, names: [name] };
}

/** A legal action from the mover's view, less its position. */
export function moveParts(view: KardsView, action: number, renderer: Renderer): MoveParts {
  const { kind, from, to } = ACTION_PARTS[action];
  if (kind === 'end') return { verb: view.stage === 'mulligan' ? 'keep' : 'end', numbers: [], names: [] };
  if (view.pendingChoice?.kind !== undefined) return answerParts(view.pendingChoice, from, renderer);
  if (kind === 'attack' || kind === 'move' || kind === 'choose') {
    const places = placesOf(view);
    const things = (kind === 'attack' ? [from, to] : [from]).map((place) => places[place]!);
    return {
      verb: kind,
      numbers: things.map((thing) => typedTarget(thing, view, renderer)),
      names: things.map((thing) => renderer.actor(thing, view)),
    };
  }
  const held = view.own.hand[from];
  const { card } = held;
  const verb = kind === 'mark' ? 'mulligan' : card.type === 'countermeasure' ? 'arm' : kind;
  return {
    verb,
    numbers: [from + 1],
    names: [renderer.name(card.id)],
    takesName: kind !== 'mark',
    cost: costNow(held),
  };
}

/** A position is named unless it is the right end. */
export function nameMove(view: KardsView, action: number, renderer: Renderer): NamedMove {
  const words = MOVE_WORDS[renderer.language];
  const { verb, numbers, names } = moveParts(view, action, renderer);
  const { to } = ACTION_PARTS[action];
  const text = words[verb](names[0], names[1]);
  const line = verb === 'deploy' ? view.own.support : verb === 'move' ? view.front : null;
  if (line === null || to === line.length) return { command: typed(renderer, verb, ...numbers), words: text };
  return { command: typed(renderer, verb, ...numbers, to + 1), words: words.at(text, to + 1) };
}
