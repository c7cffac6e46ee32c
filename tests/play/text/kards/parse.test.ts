import { expect, test } from 'vitest';
import { parseCommand } from '../../../../play/text/kards/parse.js';

const parse = (line) => parseCommand(line, (name) => name === 'sd.kfz. 222');

test.each([
  [['mulligan 1 3', 'MULLIGAN 1,3', '换牌１、３', '换牌 1，3'], { verb: 'mulligan', cards: [1, 3] }],
  [['deploy 2', ' Deploy\t2 ', 'd2', 'ｄｅｐｌｏｙ　２', '部署2'], { verb: 'deploy', card: 2 }],
  [['deploy 2 1', 'deploy 2 at 1', '部署2，1'], { verb: 'deploy', card: 2, position: 1 }],
  [['deploy Sd.Kfz. 222'], { verb: 'deploy', card: 'sd.kfz. 222' }],
  [['deploy Sd.Kfz. 222 1'], { verb: 'deploy', card: 'sd.kfz. 222', position: 1 }],
  [['move 7', 'move #7 to the front', '移动7号到前线'], { verb: 'move', unit: 7 }],
  [['attack 7 4', 'a #7 #4', 'attack 4 with 7', '攻击＃７　＃４'], { verb: 'attack', unit: 7, target: 4 }],
  [['attack 7 HQ', 'attack the enemy hq with 7', '攻击7总部'], { verb: 'attack', unit: 7, target: 'hq' }],
  [['choose 4', '4', '#4', '选择4'], { verb: 'choose', target: 4 }],
  [['choose my HQ', '我方总部'], { verb: 'choose', target: 'ownHq' }],
  [['choose Sd.Kfz. 222', 'Sd.Kfz. 222'], { verb: 'choose', name: 'sd.kfz. 222' }],
  [['card my hq', '查看我方总部'], { verb: 'card', unit: 'ownHq' }],
  [['card #7', '查看 ＃7'], { verb: 'card', unit: 7 }],
  [['card 7'], { verb: 'card', card: 7 }],
  [['end', 'End turn', '结束', '结束回合'], { verb: 'end' }],
  [['help', '？', '帮助'], { verb: 'help' }],
])('%j read alike', (lines, command) => {
  for (const line of lines) expect(parse(line)).toEqual(command);
});

test.each([
  ['dance', 'unknown'],
  ['constructor', 'unknown'],
  ['mulligan', 'mulligan'],
  ['attack 7', 'attack'],
  ['attack hq 7', 'attack'],
  ['attack 7 4 2', 'attack'],
  ['move -1', 'move'],
  ['move 1.5', 'move'],
  ['play 2 7', 'play'],
  ['end 3', 'end'],
  ['choose nothing', 'choose'],
])('"%s" is a mistake: %s', (line, mistake) => {
  expect(parse(line)).toEqual({ mistake });
});
