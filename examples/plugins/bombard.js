// An effect. Its chance comes from the battle, so clones, searches and replays agree.

/** @type {import('kards-gym').Plugin} */
export default {
  name: 'bombard',
  effects: {
    bombard: {
      on: 'unitOrHq',
      parameters: { most: { type: 'integer', min: 2, max: 12, default: 3 } },
      apply: (battle, target, { most }) => battle.damage(target, 1 + battle.random(most)),
      traits: ({ most }) => ({ damage: Math.ceil(most / 2) }),
      text: {
        en: ({ most }, { target }) => `deal 1 to ${most} damage, at random, to ${target}`,
        zh: ({ most }, { target }) => `对${target}随机造成1至${most}点伤害`,
      },
    },
  },
};
