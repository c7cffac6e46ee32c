import type { TriggerSpec } from './plugin.js';

export const TRIGGERS: Record<string, TriggerSpec> = {
  played: { moment: 'order', of: 'self', text: { en: '', zh: '' } },
  deployed: { moment: 'deploy', of: 'self', text: { en: 'Deployment', zh: '部署' } },
  destroyed: { moment: 'destroy', of: 'self', text: { en: 'Destruction', zh: '亡计' } },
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
  attacks: { moment: 'attack', of: 'self', text: { en: 'When this attacks', zh: '本单位攻击时' } },
  isAttacked: { moment: 'attacked', of: 'self', text: { en: 'When this is attacked', zh: '本单位被攻击时' } },
  movesToFront: {
    moment: 'move',
    of: 'self',
    text: { en: 'When this moves to the front', zh: '本单位移至前线时' },
  },
  takesDamage: {
    moment: 'damage',
    of: 'self',
    text: { en: 'When this survives damage', zh: '本单位受到伤害并存活时' },
  },
  destroysUnit: {
    moment: 'kill',
    of: 'self',
    text: { en: 'When this destroys a unit', zh: '本单位消灭一个单位时' },
  },
  unitDeployed: {
    moment: 'deploy',
    of: 'any',
    text: { en: 'When another unit is deployed', zh: '其他单位部署时' },
  },
  orderPlayed: { moment: 'order', of: 'any', text: { en: 'When an order is played', zh: '有指令被使用时' } },
  static: { moment: 'always', of: 'self', text: { en: '', zh: '' } },
};
