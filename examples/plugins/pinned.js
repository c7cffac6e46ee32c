// A selector: a new field for targets and conditions.

/** @type {import('kards-gym').Plugin} */
export default {
  name: 'pinned',
  selectors: {
    pinned: {
      parameter: { type: 'boolean' },
      matches: (battle, unit, wanted) => battle.isPinned(unit) === wanted,
      text: {
        en: (wanted, { target }) => `${wanted ? 'pinned' : 'unpinned'} ${target}`,
        zh: (wanted, { target }) => `${wanted ? '被' : '未被'}压制的${target}`,
      },
    },
  },
};
