import { quote, UsageError } from '../../../core/checks.js';
import type { Language, Localized } from '../../../core/text/language.js';
import type { CardDefinition, Nation, Rarity } from '../../cards/definition.js';
import { KEYWORDS } from '../../state/keywords.js';
import type { KeywordSpec, Translated } from '../vocabulary/plugin.js';
import { lookUp } from '../vocabulary/vocabulary.js';
import type { CardTable } from '../compiler/table.js';
import { starterSet } from '../checks/card-set.js';

/** The names of things, in each language. A `table` is a game's `ruleset.table`. */

type KeywordWords = Pick<KeywordSpec, 'name' | 'text'>;

export const NATION_NAMES: Readonly<Record<Nation, Localized>> = {
  germany: { en: 'Germany', zh: '德国' },
  usa: { en: 'USA', zh: '美国' },
  britain: { en: 'Britain', zh: '英国' },
  japan: { en: 'Japan', zh: '日本' },
  soviet: { en: 'Soviet Union', zh: '苏联' },
  france: { en: 'France', zh: '法国' },
  italy: { en: 'Italy', zh: '意大利' },
  poland: { en: 'Poland', zh: '波兰' },
  finland: { en: 'Finland', zh: '芬兰' },
  anzac: { en: 'Anzac', zh: '澳新军团' },
};

export const TYPE_NAMES: Readonly<Record<CardDefinition['type'], Localized>> = {
  infantry: { en: 'infantry', zh: '步兵' },
  tank: { en: 'tank', zh: '坦克' },
  artillery: { en: 'artillery', zh: '炮兵' },
  fighter: { en: 'fighter', zh: '战斗机' },
  bomber: { en: 'bomber', zh: '轰炸机' },
  order: { en: 'order', zh: '指令' },
  countermeasure: { en: 'countermeasure', zh: '反制' },
};

export const RARITY_NAMES: Readonly<Record<Rarity, Localized>> = {
  standard: { en: 'standard', zh: '普通' },
  limited: { en: 'limited', zh: '限定' },
  special: { en: 'special', zh: '特殊' },
  elite: { en: 'elite', zh: '精英' },
};

const heavyArmor = (level: number): KeywordWords => ({
  name: { en: `Heavy Armor ${level}`, zh: `重甲${level}` },
  text: { en: `Takes ${level} less damage in combat.`, zh: `受到的战斗伤害减少${level}点。` },
});

const KEYWORD_WORDS: Readonly<Record<(typeof KEYWORDS)[number], KeywordWords>> = {
  blitz: {
    name: { en: 'Blitz', zh: '闪击' },
    text: { en: 'Can move or attack in the turn it arrives.', zh: '入场当回合即可移动或攻击。' },
  },
  guard: {
    name: { en: 'Guard', zh: '守护' },
    text: {
      en: 'Only artillery and bombers can attack a neighbour of it that has no Guard.',
      zh: '与其相邻且不具有守护的单位或总部只能被炮兵和轰炸机攻击。',
    },
  },
  smokescreen: {
    name: { en: 'Smokescreen', zh: '烟幕' },
    text: { en: 'Cannot be attacked until it moves or attacks.', zh: '在移动或攻击之前无法被攻击。' },
  },
  ambush: {
    name: { en: 'Ambush', zh: '伏击' },
    text: {
      en: 'Strikes first against the first attack on it each turn.',
      zh: '每回合首次被攻击时，先造成反击伤害。',
    },
  },
  fury: {
    name: { en: 'Fury', zh: '奋战' },
    text: {
      en: 'Can attack twice a turn, paying each time.',
      zh: '每回合可攻击两次，每次均需支付行动花费。',
    },
  },
  shock: {
    name: { en: 'Shock', zh: '冲击' },
    text: {
      en: 'Takes no return damage in its next attack on a unit.',
      zh: '下一次攻击单位时不受反击伤害。',
    },
  },
  mobilize: {
    name: { en: 'Mobilize', zh: '动员' },
    text: {
      en: 'Gains +1/+1 at the start of your turn, until it takes damage.',
      zh: '你的回合开始时获得+1/+1，受到伤害后失去动员。',
    },
  },
  alpine: {
    name: { en: 'Alpine', zh: '山地' },
    text: {
      en: 'Arrives with +1/+1 for each other friendly Alpine unit.',
      zh: '入场时，每有一个其他友方山地单位便获得+1/+1。',
    },
  },
  covert: {
    name: { en: 'Covert', zh: '隐蔽' },
    text: {
      en: 'Deployed face down, out of reach of most effects, until it attacks or is attacked. It has no abilities until then.',
      zh: '背面朝上部署，在攻击或被攻击之前不受多数效果影响，自身能力也不生效。',
    },
  },
  salvage: {
    name: { en: 'Salvage', zh: '收缴' },
    text: {
      en: 'When it destroys an enemy unit in your turn, you get a 1/1 copy that costs at most 3.',
      zh: '在你的回合消灭敌方单位时，你获得其1/1的复制，花费至多为3。',
    },
  },
  bond: {
    name: { en: 'Bond', zh: '协力' },
    text: {
      en: 'Playing it causes fatigue, unless you began the turn with a face-up unit of its nation.',
      zh: '若回合开始时你没有同国家且正面朝上的单位，使用它会造成疲劳伤害。',
    },
  },
  veteran: {
    name: { en: 'Veteran', zh: '老兵' },
    text: { en: 'A unit that has been promoted.', zh: '已晋升的单位。' },
  },
  heavyArmor1: heavyArmor(1),
  heavyArmor2: heavyArmor(2),
  heavyArmor3: heavyArmor(3),
};

/** The mechanics that are fields of a card, and not keywords. */
const MECHANIC_WORDS: Readonly<Record<'intel' | 'pincer', KeywordWords>> = {
  intel: {
    name: { en: 'Intel', zh: '情报' },
    text: { en: "You see that many more cards of the enemy's hand.", zh: '随机查看相应数量的未知敌方手牌。' },
  },
  pincer: {
    name: { en: 'Pincer', zh: '钳击' },
    text: {
      en: 'As you deploy it, choose another friendly unit. Both have the ability until either leaves.',
      zh: '部署时选择另一个友方单位，两者均具有该能力，直到其中之一离场。',
    },
  },
};

export const translate = <T>(words: Translated<T>, language: Language): T => words[language] ?? words.en;

/** A card with no Chinese name keeps its English one. */
export function cardName(
  card: Pick<CardDefinition, 'name' | 'chineseName'>,
  language: Language = 'en',
): string {
  if (card?.name === undefined) throw new UsageError(`Give a card's definition, not ${quote(card)}.`);
  return translate({ en: card.name, zh: card.chineseName }, language);
}

function wordsOf(keyword: string, { vocabulary }: CardTable): KeywordWords {
  if (Object.hasOwn(KEYWORD_WORDS, keyword)) return KEYWORD_WORDS[keyword as keyof typeof KEYWORD_WORDS];
  return lookUp('keyword', new Map([...Object.entries(KEYWORD_WORDS), ...vocabulary.keywords]), keyword);
}

export function keywordName(
  keyword: string,
  language: Language = 'en',
  table: CardTable = starterSet().table,
): string {
  return translate(wordsOf(keyword, table).name, language);
}

/** One sentence on what the keyword does. */
export function keywordReminder(
  keyword: string,
  language: Language = 'en',
  table: CardTable = starterSet().table,
): string {
  return translate(wordsOf(keyword, table).text, language);
}

/** The name and meaning of Intel and of Pincer, for a card that has them. */
export function mechanicReminders(
  card: CardDefinition,
  language: Language,
): { id: string; name: string; reminder: string }[] {
  return Object.entries(MECHANIC_WORDS)
    .filter(([id]) => card[id as keyof CardDefinition] !== undefined)
    .map(([id, { name, text }]) => ({
      id,
      name: translate(name, language),
      reminder: translate(text, language),
    }));
}
