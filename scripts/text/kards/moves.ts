import type { Localized } from '../../../env/core/text/language.js';
import { Action, ACTION_PARTS } from '../../../env/kards/actions.js';
import type { Renderer } from '../../../env/kards/display/renderer.js';
import type { Hq, KardsView, Unit } from '../../../env/kards/view.js';
import type { Verb } from './parse.js';
import { placesOf } from './places.js';
import { KARDS_WORDS } from './words.js';

export interface NamedMove {
  /** As it is typed in the terminal. */
  readonly command: string;
  readonly words: string;
}

interface MoveWords {
  readonly keep: string;
  readonly end: string;
  replace(cards: string): string;
  deploy(card: string): string;
  play(card: string): string;
  arm(card: string): string;
  move(unit: string): string;
  attack(unit: string, target: string): string;
  choose(target: string): string;
  at(move: string, position: number): string;
}

const MOVE_WORDS: Localized<MoveWords> = {
  en: {
    keep: 'keep this hand',
    end: 'end your turn',
    replace: (cards) => `replace ${cards}`,
    deploy: (card) => `deploy ${card}`,
    play: (card) => `play ${card}`,
    arm: (card) => `arm ${card}`,
    move: (unit) => `move ${unit} to the front`,
    attack: (unit, target) => `attack ${target} with ${unit}`,
    choose: (target) => `choose ${target}`,
    at: (move, position) => `${move}, at position ${position}`,
  },
  zh: {
    keep: '保留这手牌',
    end: '结束回合',
    replace: (cards) => `换掉${cards}`,
    deploy: (card) => `部署${card}`,
    play: (card) => `使用${card}`,
    arm: (card) => `激活${card}`,
    move: (unit) => `将${unit}移到前线`,
    attack: (unit, target) => `用${unit}攻击${target}`,
    choose: (target) => `选择${target}`,
    at: (move, position) => `${move}，放在第${position}位`,
  },
};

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
  if (indexes.length === 0) return { command: typed(renderer, 'keep'), words: words.keep };
  const names = indexes.map((index) => renderer.name(view.own.hand[index].card.id));
  return {
    command: typed(renderer, 'mulligan', ...indexes.map((index) => index + 1)),
    words: words.replace(names.join(renderer.words.comma)),
  };
}

/** A legal action, from the mover's view. A position is named unless it is the right end. */
export function nameMove(view: KardsView, action: number, renderer: Renderer): NamedMove {
  const words = MOVE_WORDS[renderer.language];
  const { kind, from, to } = ACTION_PARTS[action];
  const places = placesOf(view) as (Unit | Hq)[];
  const numberAt = (place: number): string => typedTarget(places[place], view, renderer);
  const nameAt = (place: number): string => renderer.actor(places[place], view);
  const named = (text: string, verb: Verb, ...parts: (string | number)[]): NamedMove => ({
    command: typed(renderer, verb, ...parts),
    words: text,
  });
  const entering = (line: readonly unknown[], text: string, verb: Verb, who: string | number): NamedMove =>
    to === line.length ? named(text, verb, who) : named(words.at(text, to + 1), verb, who, to + 1);

  if (kind === 'mark') return nameMulligan(view, [from], renderer);
  if (action === Action.End)
    return view.stage === 'battle' ? named(words.end, 'end') : named(words.keep, 'keep');
  if (kind === 'attack')
    return named(words.attack(nameAt(from), nameAt(to)), kind, numberAt(from), numberAt(to));
  if (kind === 'choose') return named(words.choose(nameAt(from)), kind, numberAt(from));
  if (kind === 'move') return entering(view.front, words.move(nameAt(from)), kind, numberAt(from));
  const { card } = view.own.hand[from];
  if (kind === 'deploy')
    return entering(view.own.support, words.deploy(renderer.name(card.id)), kind, from + 1);
  const verb = card.type === 'countermeasure' ? 'arm' : 'play';
  return named(words[verb](renderer.name(card.id)), verb, from + 1);
}
