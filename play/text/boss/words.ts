import type { BattleCommand } from '../../../env/boss/actions.js';
import type { DisplayState, FightSide } from '../../../env/boss/fight.js';
import { PHRASES } from '../../../env/boss/phrases.js';
import type { Localized } from '../../../env/core/text/language.js';

const en = {
  opening: (floor: number, boss: string) =>
    `Floor ${floor}: ${boss}. Empty your hand to win. Type "help" for the commands.`,
  counts: (state: DisplayState) =>
    `Your hand: ${state.playerHandCount}, boss's hand: ${state.bossHandCount}, pile: ${state.tablePileCount}`,
  lastClaim: (type: string) => `Last claim: ${type}`,
  turn: (side: FightSide) => `Turn: ${side === 'player' ? 'you' : 'boss'}`,
  hand: (cards: string) => `Your cards: ${cards}`,
  stake: (cards: string) => `Yours in the pile: ${cards}`,
  round: (round: number, limit: number) => `Round ${round} of ${limit}`,
  hintsLeft: (count: number) => `Hints left: ${count}`,
  /** A move as it is typed. */
  command: (move: BattleCommand) =>
    move.action === 'follow' ? `follow ${move.numCards} ${move.claim}` : move.action,
  bluffWith: (cards: string) => `a bluff: it puts down ${cards}`,
  /** For each seat. */
  sides: ['Player', 'Boss'],
  pile: 'Pile',
  emptyPile: 'empty',
  claim: 'Claim',
  generalHint: 'Hint: play what you hold, and challenge when the boss claims more than it is likely to have.',
  noFight: 'That command works only during a boss fight.',
  unknownCommand:
    'Unknown command. Make a move (follow 2 good, challenge, fold), or type help, moves, hint or quit.',
  emptyLog: 'Nobody has moved yet.',
  help: [
    'Empty your hand to win. After the last round the smaller hand wins, and a tie',
    'goes to the boss. Tab completes a command.',
    '  follow N TYPE  Put down 1 to 3 cards, and claim they are good, evil or',
    '                 neutral. A round keeps its first claim. If you hold too few,',
    '                 your scarcest other cards make up the bluff.',
    '  challenge      Turn over the last follow. Whoever was wrong takes the pile,',
    '                 and the other leads.',
    '  fold           Accept the claim. The pile leaves the game; the boss leads.',
    '  moves          List the legal moves.',
    '  hint, h, ?     Ask for advice, three times a fight.',
    '  pack           Show your cards.',
    '  status         Show the round and the table.',
    '  log            Show every move so far.',
    '  quit           Leave the fight.',
  ],
  saveHelp: '  save [FILE]    Save now, or save a copy. Leaving also saves.',
  farewell: 'You leave the fight.',
};

type BossWords = typeof en;

const zh: BossWords = {
  opening: (floor, boss) => `第${floor}层：${boss}。先出完手牌者获胜。输入“帮助”查看指令。`,
  counts: (state) =>
    `玩家手牌：${state.playerHandCount}张，BOSS手牌：${state.bossHandCount}张，桌面牌堆：${state.tablePileCount}张`,
  lastClaim: (type) => `上一轮宣称：${type}`,
  turn: (side) => `当前轮到：${side === 'player' ? '你' : 'BOSS'}`,
  hand: (cards) => `你的手牌：${cards}`,
  stake: (cards) => `你在牌堆中的牌：${cards}`,
  round: (round, limit) => `第${round}轮，共${limit}轮`,
  hintsLeft: (count) => `剩余提示：${count}次`,
  command: (move) =>
    move.action === 'follow'
      ? `跟牌 ${move.numCards} ${PHRASES.zh.types[move.claim]}`
      : { challenge: '质疑', fold: '不跟' }[move.action],
  bluffWith: (cards) => `虚张声势，实际打出${cards}`,
  sides: ['玩家', 'BOSS'],
  pile: '牌堆',
  emptyPile: '空',
  claim: '宣称',
  generalHint: '提示：有什么就出什么；BOSS宣称的数量多得不像真的，就质疑。',
  noFight: '这条指令只能在BOSS战中使用。',
  unknownCommand:
    '无效指令。请使用战斗指令（follow/跟牌/跟、challenge/质疑/疑、fold/不跟/弃）或系统指令（HELP/PACK/STATUS/HINT/QUIT）。',
  emptyLog: '还没有人出牌。',
  help: [
    '先出完手牌者获胜。最后一轮结束时手牌少者获胜，张数相同算BOSS赢。按Tab补全指令。',
    '  跟牌 数量 类型（follow、跟）  扣下1到3张牌，宣称它们是善、恶或中立，',
    '                                如“跟 2 善”。一轮之内类型不变。',
    '                                该类型不够时，用你最少的其他牌凑数。',
    '  质疑（challenge、疑）         翻开上一手牌。错的一方收下牌堆，另一方先出。',
    '  不跟（fold、弃）              接受宣称。牌堆移出游戏，BOSS先出。',
    '  行动（moves）                 列出现在可以出的牌。',
    '  提示（hint、h、？）           获得建议，每场3次。',
    '  背包（pack、手牌）            查看你的手牌。',
    '  状态（status）                查看轮数和牌局。',
    '  记录（log）                   查看本场的每一步。',
    '  退出（quit）                  离开战斗。',
  ],
  saveHelp: '  保存 [文件]（save）           立即保存，或另存一份。离开时也会保存。',
  farewell: '你离开了战斗。',
};

export const BOSS_WORDS: Localized<BossWords> = { en, zh };
