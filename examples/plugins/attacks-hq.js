// A trigger: one of the game's moments, narrowed by a test of your own.

/** @type {import('kards-gym').Plugin} */
export default {
  name: 'attacks-hq',
  triggers: {
    attacksHq: {
      moment: 'attack',
      of: 'self',
      when: (battle) => battle.subject !== null && battle.isHq(battle.subject),
      text: { en: 'When {who} attacks an HQ', zh: '{who}攻击总部时' },
    },
  },
};
