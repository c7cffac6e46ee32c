import type { TriggerSpec } from './plugin.js';

export const TRIGGERS: Record<string, TriggerSpec> = {
  played: { moment: 'order', of: 'self', text: { en: '', zh: '' } },
  deployed: { moment: 'deploy', of: 'self', text: { en: 'Deployment:', zh: '部署：' } },
  destroyed: { moment: 'destroy', of: 'self', text: { en: 'Destruction:', zh: '亡计：' } },
  turnStart: {
    moment: 'turnStart',
    of: 'friendly',
    text: { en: 'At the start of your turn', zh: '你的回合开始时' },
  },
  turnEnd: {
    moment: 'turnEnd',
    of: 'friendly',
    text: { en: 'At the end of your turn', zh: '你的回合结束时' },
  },
  attacks: { moment: 'attack', of: 'self', text: { en: 'When {who} attacks', zh: '{who}攻击时' } },
  isAttacked: { moment: 'attacked', of: 'self', text: { en: 'When {who} is attacked', zh: '{who}被攻击时' } },
  movesToFront: {
    moment: 'move',
    of: 'self',
    text: { en: 'When {who} moves to the front line', zh: '{who}移至前线时' },
  },
  takesDamage: {
    moment: 'damage',
    of: 'self',
    text: { en: 'When {who} survives damage', zh: '{who}受到伤害并存活时' },
  },
  destroysUnit: {
    moment: 'kill',
    of: 'self',
    text: { en: 'When {who} destroys a unit', zh: '{who}消灭一个单位时' },
  },
  unitDeployed: {
    moment: 'deploy',
    of: 'any',
    text: { en: 'When {who} is deployed', zh: '{who}部署时' },
  },
  orderPlayed: { moment: 'order', of: 'any', text: { en: 'When {who} is played', zh: '{who}被使用时' } },
  static: { moment: 'always', of: 'self', text: { en: '', zh: '' } },
};
