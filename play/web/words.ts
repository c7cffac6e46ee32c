import type { Localized } from '../../env/core/text/language.js';

const en = {
  refusals: {
    malformed: 'The server did not understand that message.',
    oversized: 'That message is too long.',
    tooFast: 'Too many messages at once. Wait a moment.',
    stale: 'The game has moved on since that was sent.',
    unavailable: 'That is not available now.',
  },
  noSuchMove: 'There is no such move.',
  notYourTurn: 'It is not your turn.',
  wrongLink:
    'There is no game here. Open the whole link that kards-gym printed, which is new each time it starts.',
  player: 'the player',
  guide: 'the guide',
  notInLesson: 'This step of the guided game asks for another move.',
  thenChoose: (move: string, choice: string) => `${move}, and ${choice}`,
  alliedDeck: (main: string, ally: string) => `${main} with ${ally}`,
  agent: (level: string) => `the ${level.toLowerCase()} agent`,
  floor: (floor: number, boss: string) => `${floor}: ${boss}`,
  /** The rest go to the terminal. */
  openLink: 'Open this link in a browser. Ctrl-C stops the server.',
  openLinks: 'Open one link, and give the other player the other. Ctrl-C stops the server.',
  linkLabels: {
    kards: ['The player who moves first:', 'The player who moves second:'],
    boss: ['The challenger, who moves first:', 'The boss:'],
  },
  unencrypted: 'Other machines can connect, and the traffic is not encrypted: use a network that you trust.',
};

type ServerWords = typeof en;

const zh: ServerWords = {
  refusals: {
    malformed: '服务器无法理解这条消息。',
    oversized: '这条消息太长了。',
    tooFast: '消息太频繁，请稍等。',
    stale: '这条消息发出后，局面已经变了。',
    unavailable: '现在不能这样做。',
  },
  noSuchMove: '没有这种走法。',
  notYourTurn: '现在不是你的回合。',
  wrongLink: '这里没有对局。请打开 kards-gym 显示的完整链接；每次启动，链接都会更换。',
  player: '玩家',
  guide: '教官',
  notInLesson: '教学的这一步要求另一种走法。',
  thenChoose: (move, choice) => `${move}，${choice}`,
  alliedDeck: (main, ally) => `${main}与${ally}`,
  agent: (level) => `智能体（${level}）`,
  floor: (floor, boss) => `第${floor}层：${boss}`,
  openLink: '请在浏览器中打开这个链接。按 Ctrl-C 停止服务。',
  openLinks: '请打开其中一个链接，把另一个发给对手。按 Ctrl-C 停止服务。',
  linkLabels: { kards: ['先手玩家：', '后手玩家：'], boss: ['挑战者（先手）：', 'BOSS：'] },
  unencrypted: '其他设备也可以连接，且通信没有加密，请只在可信的网络中使用。',
};

export const SERVER_WORDS: Localized<ServerWords> = { en, zh };
