import type { Localized } from '../../env/core/text/language.js';

const LIST = new Intl.ListFormat('en-GB');

/** An effect is what follows "It", and the rest are whole sentences. */
const en = {
  wins: 'wins the game',
  takesFront: 'takes the front line',
  draws: (count: number) => `draws you ${count === 1 ? 'a card' : `${count} cards`}`,
  destroys: (unit: string) => `destroys ${unit}`,
  loses: (unit: string) => `costs you ${unit}`,
  damages: (unit: string, amount: number) => `deals ${amount} damage to ${unit}`,
  suffers: (unit: string, amount: number) => `takes ${amount} defense off ${unit}`,
  repairs: (unit: string, amount: number) => `repairs ${unit} by ${amount}`,
  modifies: (unit: string, stats: string) => `gives ${unit} ${stats}`,
  pinned: (unit: string) => `pins ${unit}`,
  suppressed: (unit: string) => `suppresses ${unit}`,
  retreated: (unit: string) => `sends ${unit} back`,
  left: (unit: string) => `takes ${unit} off the battlefield`,
  captured: (unit: string) => `makes ${unit} change sides`,
  readied: (unit: string) => `lets ${unit} act again`,
  unpinned: (unit: string) => `unpins ${unit}`,
  promoted: (unit: string) => `makes a veteran, ${unit}`,
  abilityGained: (unit: string) => `gives ${unit} an ability`,
  pincerFormed: (unit: string, partner: string) => `joins ${unit} and ${partner} in a pincer`,
  makes: (count: number) => `adds ${count === 1 ? 'a card' : `${count} cards`} to your hand`,

  effects: (effects: readonly string[], mayBeCountered: boolean) =>
    `It ${LIST.format(effects)}${mayBeCountered ? ', unless a countermeasure is armed' : ''}.`,
  cost: (cost: number, kredits: number) => `It costs ${cost}K of your ${kredits}K.`,
  says: (card: string, text: string) => `${card}: ${text}${text.endsWith('.') ? '' : '.'}`,
  aim: (target: string) => `Aim it at ${target}.`,
  pick: (answer: string) => `Then choose ${answer}.`,
  joinsFront: (units: number) =>
    `It adds to the ${units === 1 ? 'unit' : `${units} units`} that you have there.`,
  costs: (kept: readonly number[], drawn: number) =>
    (kept.length === 0 ? 'You keep no card' : `You keep ${LIST.format(kept.map((cost) => `${cost}K`))}`) +
    `${drawn === 0 ? '' : `, and draw ${drawn} anew`}. You start with 1 kredit slot and gain one a turn.`,
  nothingElse: 'You can do nothing else this turn.',
  holdBack: (kredits: number) => `That leaves ${kredits}K unspent, but no other move is rated as high.`,
};

type ReasonWords = typeof en;

const zh: ReasonWords = {
  wins: '赢下对局',
  takesFront: '占领前线',
  draws: (count) => `让你抽${count}张牌`,
  destroys: (unit) => `消灭${unit}`,
  loses: (unit) => `让你失去${unit}`,
  damages: (unit, amount) => `对${unit}造成${amount}点伤害`,
  suffers: (unit, amount) => `使${unit}受到${amount}点伤害`,
  repairs: (unit, amount) => `为${unit}修复${amount}点防御力`,
  modifies: (unit, stats) => `使${unit}获得${stats}`,
  pinned: (unit) => `压制${unit}`,
  suppressed: (unit) => `抑制${unit}`,
  retreated: (unit) => `使${unit}撤退`,
  left: (unit) => `使${unit}离开战场`,
  captured: (unit) => `使${unit}改换阵营`,
  readied: (unit) => `使${unit}可以再次行动`,
  unpinned: (unit) => `解除${unit}的压制`,
  promoted: (unit) => `得到老兵${unit}`,
  abilityGained: (unit) => `使${unit}获得一项能力`,
  pincerFormed: (unit, partner) => `使${unit}与${partner}组成钳击`,
  makes: (count) => `将${count}张牌加入你的手牌`,

  effects: (effects, mayBeCountered) =>
    `${mayBeCountered ? '只要敌方没有激活反制，' : ''}这一步会${effects.join('，')}。`,
  cost: (cost, kredits) => `它花费${cost}个指挥点，你有${kredits}个。`,
  says: (card, text) => `${card}：${text}${text.endsWith('。') ? '' : '。'}`,
  aim: (target) => `目标选${target}。`,
  pick: (answer) => `然后选择${answer}。`,
  joinsFront: (units) => `它会增援你在前线的${units}个单位。`,
  costs: (kept, drawn) =>
    (kept.length === 0 ? '你一张也不留' : `留下的牌花费为${kept.join('、')}`) +
    `${drawn === 0 ? '' : `，另外重抽${drawn}张`}。指挥点槽从1个开始，每回合增加1个。`,
  nothingElse: '本回合你已经没有别的行动了。',
  holdBack: (kredits) => `这样会剩下${kredits}个指挥点，但其他行动的评分都更低。`,
};

export const REASON_WORDS: Localized<ReasonWords> = { en, zh };
