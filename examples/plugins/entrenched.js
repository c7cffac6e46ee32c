// A keyword. It may bend combat damage, give abilities, or both.

/** @type {import('kards-gym').Plugin} */
export default {
  name: 'entrenched',
  keywords: {
    entrenched: {
      name: { en: 'Entrenched', zh: '固守' },
      text: {
        en: 'Takes 1 less combat damage on the support line, and repairs 1 damage at the start of your turn.',
        zh: '位于支援线时受到的战斗伤害减少1点；你的回合开始时修复1点防御力。',
      },
      takesDamage: (battle, amount) => (battle.line(battle.source) === 'support' ? amount - 1 : amount),
      abilities: [
        { trigger: 'turnStart', target: { self: true }, effects: [{ effect: 'repair', amount: 1 }] },
      ],
    },
  },
};
