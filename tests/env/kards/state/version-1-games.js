// The games whose states version-1.json.gz holds. That file was saved in the version-1 layout: never regenerate it.

const words = (en) => ({ name: { en }, text: { en } });
const plugin = {
  name: 'extras',
  keywords: {
    exposed: { ...words('Exposed'), takesDamage: (_, amount) => amount + 1 },
    supplied: {
      ...words('Supplied'),
      abilities: [{ trigger: 'turnEnd', effects: [{ effect: 'gainHqDefense', amount: 1 }] }],
    },
  },
};

const card = (id, fields) => ({ id, name: id, nation: 'germany', cost: 1, ...fields });
const tank = (id, fields) => card(id, { type: 'tank', activationCost: 0, attack: 1, defense: 4, ...fields });
const each = (effect, keywords) => keywords.map((keyword) => ({ effect, keyword }));
const chosen = (effects) => ({ target: { pick: 'choice' }, effects });
const boost = { effect: 'modify', attack: 1, defense: 2, activationCost: 1 };
const penalty = { effect: 'modify', defense: -1 };

const cards = [
  tank('armored', { keywords: ['heavyArmor2', 'exposed', 'fury'] }),
  tank('leader', {
    abilities: [
      {
        trigger: 'static',
        target: { side: 'friendly' },
        effects: [boost, penalty, ...each('grantKeyword', ['supplied', 'heavyArmor1', 'blitz'])],
      },
    ],
  }),
  tank('scout', { abilities: [{ trigger: 'deployed', ...chosen([{ effect: 'retreat' }]) }] }),
  card('strip', { type: 'order', abilities: [chosen(each('removeKeyword', ['supplied', 'heavyArmor1']))] }),
  card('stun', { type: 'order', abilities: [chosen([{ effect: 'pin' }]), chosen([{ effect: 'suppress' }])] }),
  card('rally', {
    type: 'order',
    abilities: [chosen([boost, penalty].map((effect) => ({ ...effect, duration: 'turn' })))],
  }),
  card('trap', {
    type: 'countermeasure',
    abilities: [{ trigger: 'attacks', effects: [{ effect: 'cancel' }] }],
  }),
];

export const OPTIONS = {
  starters: { decks: 'starters' },
  custom: {
    cards,
    plugins: [plugin],
    deckRules: false,
    decks: [Object.fromEntries(cards.map(({ id }) => [id, 4]))],
  },
};
