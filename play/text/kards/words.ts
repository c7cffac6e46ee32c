import type { Localized } from '../../../env/core/text/language.js';
import { type Refusal, REFUSALS } from '../../../env/kards/rules/refusals.js';
import type { Verb } from './parse.js';

const en = {
  refusal: (reason: Refusal) => `Not possible: ${REFUSALS[reason]}`,
  /** It follows a refusal. */
  shortfall: (cost: number, kredits: number) => ` That costs ${cost}, and you have ${kredits}.`,
  sentences: (sentences: readonly string[]) =>
    sentences.join(' ').replace(/([."]) The enemy(?= [a-z])/g, '$1 It'),
  /** How each command is typed, and what it does. */
  commands: {
    mulligan: ['mulligan CARD...', 'Replace these opening cards: mulligan 1 3'],
    keep: ['keep', 'Keep the opening hand'],
    deploy: ['deploy CARD [POSITION]', 'Put a unit on your support line: deploy 2'],
    move: ['move UNIT [POSITION]', 'Move a unit to the front: move 7'],
    attack: ['attack UNIT TARGET', 'Attack with your unit: attack 7 4, attack 7 hq'],
    play: ['play CARD', 'Play an order. Its target is asked for next'],
    arm: ['arm CARD', "Arm a countermeasure for the enemy's next turn"],
    choose: [
      'choose ANSWER',
      'Choose a target, a card or an option: choose 4, choose hq, choose my hq, choose Panther',
    ],
    end: ['end', 'End your turn'],
    card: ['card CARD|#UNIT|hq', 'Explain a card: card 2, card #7, card Panther'],
    moves: ['moves', 'List the legal moves'],
    hint: ['hint', 'Ask what to do, and why'],
    log: ['log', 'Show all that has happened'],
    board: ['board', "Draw the board, with your hand's whole text"],
    save: ['save [FILE]', 'Save now, or save a copy. Leaving also saves'],
    help: ['help', 'Show this list'],
    quit: ['quit', 'Leave the game'],
  } satisfies Record<Verb, [usage: string, meaning: string]>,
  /** The words for the HQs in a command. */
  hq: 'hq',
  ownHq: 'my hq',
  usage: 'Usage:',
  opening: 'Bring the enemy HQ down to 0. Type "help" for the commands.',
  legend:
    'A CARD is its number in your hand, or its name. A UNIT is its # number. A POSITION counts from 1 at the ' +
    'left, and is the right end unless given. "#7 3/2(4) 1K" is unit 7, with 3 attack and 2 of 4 defense, which ' +
    'pays 1 kredit to move or attack. Short forms: d, m, a, p, c, e, h. Tab completes a command.',
  mulliganAdvice: 'Type "keep", or the cards to replace, such as "mulligan 1 3".',
  choiceAdvice: (answers: readonly string[]) => `Type one of: ${answers.join(', ')}`,
  onlyEndLeft: 'You can do nothing more this turn. Type "end".',
  unknownCommand: 'Unknown command. Type "moves" for what you can do now, or "help".',
  unknownCard: 'There is no such card. Give its number in your hand, its whole name, or #N for a unit.',
  emptyLog: 'Nothing has happened yet.',
  endings: {
    won: 'The enemy HQ has fallen. You win!',
    lost: 'Your HQ has fallen. You lose.',
    drawn: 'Both HQs have fallen. It is a draw.',
  },
  farewell: 'You left the battle.',
};

export type KardsWords = typeof en;

const CHINESE_REFUSALS: Readonly<Record<Refusal, string>> = {
  gameOver: '对局已经结束。',
  notYourTurn: '现在是对方的回合。',
  choicePending: '请先做出选择。',
  noChoicePending: '现在没有需要做的选择。',
  invalidChoice: '它不在可选的范围内。',
  mulliganPending: '请先完成换牌。',
  mulliganOver: '换牌阶段已经结束。',
  alreadyMarked: '这张牌已经标记过了。',
  actionLimit: '行动已满200次，或有卡牌结束了本回合，只能结束回合。',
  noSuchCard: '手牌中没有这张牌。',
  notAUnit: '只有单位才能部署。',
  notAnOrder: '这张牌不是指令。',
  notACountermeasure: '这张牌不是反制。',
  alreadyArmed: '这张反制已经激活。',
  noValidTarget: '这张指令没有合法目标。',
  notEnoughKredits: '指挥点不足。',
  lineFull: '这条战线已满。',
  badPosition: '这条战线上没有这个位置。',
  noSuchUnit: '没有这个单位。',
  notYourUnit: '这是敌方的单位。',
  pinned: '这个单位被压制了。',
  justDeployed: '没有闪击的单位在入场当回合不能行动。',
  alreadyActed: '这个单位本回合已经行动过了。',
  alreadyAtFront: '这个单位已经在前线。',
  enemyHoldsFront: '前线由敌方控制。',
  noSuchTarget: '没有这个可攻击的敌方目标。',
  outOfReach: '步兵和坦克只能攻击相邻的战线。',
  smokescreen: '具有烟幕的单位不能被攻击。',
  guarded: '这个目标受到守护。',
  fighterCover: '轰炸机必须先攻击那条战线上的战斗机。',
  playForbidden: '有效果禁止打出这张牌。',
  moveForbidden: '有效果禁止这个单位移动。',
  attackForbidden: '有效果禁止这个单位攻击。',
  targetForbidden: '有效果禁止这个单位攻击该目标。',
};

const zh: KardsWords = {
  refusal: (reason) => `无法执行：${CHINESE_REFUSALS[reason]}`,
  shortfall: (cost, kredits) => `需要${cost}个，你有${kredits}个。`,
  sentences: (sentences) => sentences.join('').replaceAll('。敌方', '，'),
  commands: {
    mulligan: ['换牌 手牌...', '更换这些起手牌：换牌 1 3'],
    keep: ['保留', '保留全部起手牌'],
    deploy: ['部署 手牌 [位置]', '把单位部署到支援线：部署 2'],
    move: ['移动 单位 [位置]', '把单位移到前线：移动 7'],
    attack: ['攻击 单位 目标', '用我方单位攻击：攻击 7 4，攻击 7 总部'],
    play: ['使用 手牌', '使用指令，之后再选择目标'],
    arm: ['激活 手牌', '激活反制，在敌方的下个回合生效'],
    choose: ['选择 答案', '选择目标、卡牌或选项：选择 4，选择 总部，选择 我方总部，或选择加牌名'],
    end: ['结束', '结束你的回合'],
    card: ['查看 手牌|#单位|总部', '查看卡牌说明：查看 2，查看 #7，或查看加牌名'],
    moves: ['行动', '列出现在可以做的事'],
    hint: ['提示', '获得建议和理由'],
    log: ['记录', '查看对局至今的经过'],
    board: ['战场', '重新显示战场和手牌的完整文字'],
    save: ['保存 [文件]', '立即保存，或另存一份。离开时也会保存'],
    help: ['帮助', '显示本列表'],
    quit: ['退出', '离开对局'],
  },
  hq: '总部',
  ownHq: '我方总部',
  usage: '用法：',
  opening: '把敌方总部的防御力降到0即可获胜。输入“帮助”查看命令。',
  legend:
    '手牌用序号或牌名表示，单位用#后的编号表示。位置从左边的1数起，省略则放在最右边。' +
    '“#7 3/2(4) 1K”表示7号单位，攻击力3，防御力2（满值4），每次移动或攻击花费1个指挥点。英文命令同样可用，按Tab可补全。',
  mulliganAdvice: '输入“保留”，或列出要更换的牌，例如“换牌 1 3”。',
  choiceAdvice: (answers) => `请输入其中之一：${answers.join('、')}`,
  onlyEndLeft: '本回合已无事可做，请输入“结束”。',
  unknownCommand: '无法识别的命令。输入“行动”查看现在可以做的事，或输入“帮助”。',
  unknownCard: '没有这张牌。请输入手牌序号、完整牌名，或用#加编号表示单位。',
  emptyLog: '还没有发生任何事。',
  endings: {
    won: '敌方总部陷落，你赢了！',
    lost: '我方总部陷落，你输了。',
    drawn: '双方总部同时陷落，平局。',
  },
  farewell: '你离开了战场。',
};

export const KARDS_WORDS: Localized<KardsWords> = { en, zh };
