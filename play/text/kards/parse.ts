import { lookUp, parseSave, SHARED_COMMANDS, wordsOf } from '../typed-line.js';

const VERBS = {
  mulligan: ['mulligan', 'replace', '换牌', '调度'],
  keep: ['keep', '保留'],
  deploy: ['deploy', 'd', '部署'],
  move: ['move', 'm', '移动', '前进'],
  attack: ['attack', 'a', '攻击'],
  play: ['play', 'p', '使用', '打出'],
  arm: ['arm', '激活'],
  choose: ['choose', 'c', '选择'],
  end: ['end', 'e', '结束', '结束回合'],
  card: ['card', '查看', '卡牌'],
  hint: ['hint', 'h', '提示'],
  board: ['board', '战场', '状态'],
  help: ['help', '?', '帮助'],
  ...SHARED_COMMANDS,
} as const;

export type Verb = keyof typeof VERBS;

/** A unit's number, or an HQ. Plain `hq` is the enemy's wherever that makes sense. */
export type Target = number | 'hq' | 'ownHq';

/** A number in hand, from 1, or a name. */
export type CardRef = number | string;

/** Numbers are as the player sees them: cards in hand and positions count from 1. */
export type Command =
  | { verb: 'keep' | 'end' | 'moves' | 'board' | 'log' | 'hint' | 'help' | 'quit' }
  | { verb: 'save'; path?: string }
  | { verb: 'mulligan'; cards: number[] }
  | { verb: 'deploy'; card: CardRef; position?: number }
  | { verb: 'play' | 'arm'; card: CardRef }
  | { verb: 'card'; card: CardRef }
  | { verb: 'card'; unit: Target }
  | { verb: 'move'; unit: number; position?: number }
  | { verb: 'attack'; unit: number; target: Target }
  | { verb: 'choose'; target: Target }
  | { verb: 'choose'; name: string };

/** A line that is no command. It names the verb if only the arguments are wrong. */
export interface ParseError {
  mistake: Verb | 'unknown';
}

/** Chinese needs no space after a verb, so the longest that starts the line is taken. */
const CHINESE_VERBS = Object.values(VERBS)
  .flat()
  .filter((word) => /\p{Script=Han}/u.test(word))
  .sort((one, other) => other.length - one.length);

const TOKENS = /\d+|(?:my|own|your) ?hq|我方总部|(?:enemy ?)?hq|(?:敌方)?总部|[a-z]+|[^\s#,、号]/g;
const FILLERS = ['at', 'to', 'the', 'front', 'turn', '到', '至', '前', '线'];

function readToken(token: string): Target | null {
  if (/^\d/.test(token)) return Number(token);
  if (!/^(my|own|your|enemy)? ?hq$|总部$/.test(token)) return null;
  return /^(my|own|your|我方)/.test(token) ? 'ownHq' : 'hq';
}

/** Null unless all of the text is numbers and HQs. */
function readTargets(text: string): Target[] | null {
  const tokens = (text.match(TOKENS) ?? []).filter((token) => !FILLERS.includes(token));
  const targets = tokens.map(readToken);
  return targets.every((target) => target !== null) ? targets : null;
}

function readNumbers(text: string): number[] | null {
  const targets = readTargets(text);
  return targets?.every((target) => typeof target === 'number') ? targets : null;
}

const readCard = (text: string): CardRef => (/^\d+$/.test(text) ? Number(text) : text);

function readDeployment(text: string, isCardName: (name: string) => boolean): Command {
  // A name may itself end in a number, as "Sd.Kfz. 222" does.
  const [, card, position] = /^(.+?)(?:[ ,]at)?[ ,]+(\d+)$/.exec(text) ?? [];
  if (card === undefined || isCardName(text)) return { verb: 'deploy', card: readCard(text) };
  return { verb: 'deploy', card: readCard(card), position: Number(position) };
}

function readAttack(text: string): Command | null {
  const [unit, target, ...more] = readTargets(text.split('with').reverse().join(' ')) ?? [];
  return typeof unit === 'number' && target !== undefined && more.length === 0
    ? { verb: 'attack', unit, target }
    : null;
}

function readArguments(verb: Verb, text: string, isCardName: (name: string) => boolean): Command | null {
  const numbers = readNumbers(text) ?? [];
  const targets = readTargets(text);
  switch (verb) {
    case 'mulligan':
      return numbers.length > 0 ? { verb, cards: numbers } : null;
    case 'deploy':
      return text === '' ? null : readDeployment(text, isCardName);
    case 'play':
    case 'arm':
      return text === '' || (targets?.length ?? 0) > 1 ? null : { verb, card: readCard(text) };
    case 'card':
      if (text.startsWith('#')) return numbers.length === 1 ? { verb, unit: numbers[0] } : null;
      if (targets?.length === 1 && numbers.length === 0) return { verb, unit: targets[0] };
      return text === '' ? null : { verb, card: readCard(text) };
    case 'move':
      return [1, 2].includes(numbers.length) ? { verb, unit: numbers[0], position: numbers[1] } : null;
    case 'attack':
      return readAttack(text);
    case 'choose':
      if (targets === null && isCardName(text)) return { verb, name: text };
      return targets?.length === 1 ? { verb, target: targets[0] } : null;
    default:
      return verb === 'help' || targets?.length === 0 ? { verb } : null;
  }
}

/** Case, spacing and full-width characters make no difference. A target, or a card's name, on its own is a choice. */
export function parseCommand(line: string, isCardName: (name: string) => boolean): Command | ParseError {
  const save = parseSave(line);
  if (save !== null) return { verb: 'save', ...save };
  const text = wordsOf(line).join(' ');
  const word = CHINESE_VERBS.find((verb) => text.startsWith(verb)) ?? /^[a-z]+|^\?/.exec(text)?.[0] ?? '';
  const verb = lookUp(VERBS, word);
  if (verb === undefined) return readArguments('choose', text, isCardName) ?? { mistake: 'unknown' };
  return readArguments(verb, text.slice(word.length).trim(), isCardName) ?? { mistake: verb };
}
