import type { Localized } from '../../../env/core/text/language.js';

type Section = readonly [title: string, ...rules: string[]];

const en = {
  kards: [
    [
      'The goal and the cards',
      'Bring the enemy HQ down to 0. Your kredits pay for everything. They refill each turn, with one more than before, up to 12.',
      'A unit has four numbers. One that is green or red is better or worse than the printed one.',
    ],
    [
      'Moving',
      'Pick a card or a unit, and then something that is lit, or drag it there. A card is paid for only once you have picked its target. Until then, press it again to take it back.',
      'A unit is deployed to your support line, and waits a turn unless it has Blitz. After that it moves or attacks each turn, and a tank may do both.',
      'The front lies between the support lines. Only one side can be on it, so destroy the enemy there before you move up. A unit cannot choose to go back.',
    ],
    [
      'Attacking',
      'Infantry and tanks reach only the next line, so they must take the front to hit the HQ. Artillery and aircraft reach any line.',
      'An attacked unit strikes back with its own attack. An HQ and a bomber never do. Nothing strikes back at artillery, and only a fighter strikes back at a bomber.',
      'A Guard protects its two neighbours from all but artillery and bombers. A fighter protects its whole line from bombers.',
    ],
    [
      'Orders and states',
      "An order takes effect at once. A countermeasure is armed in secret, and springs by itself in the enemy's next turn.",
      "A pinned unit cannot move or attack until its owner's next turn has ended. It still strikes back.",
      'A suppressed unit loses its keywords, its abilities and any changes to its stats, but keeps its damage.',
      'Point at any card, or press it, to read what its keywords mean.',
    ],
  ] as readonly Section[],
  numbers: {
    cost: 'At the top: the kredits that it costs to play.',
    attack: 'Attack: the damage that it deals.',
    activationCost: 'At the bottom: the kredits that each move or attack costs.',
    defense: 'Defense: the damage that destroys it. Damage stays from turn to turn.',
  },
  boss: (copies: number): readonly Section[] => [
    [
      'The goal and the cards',
      'Empty your hand to win. After the last round the smaller hand wins, and a tie goes to the boss.',
      `The deck has ${3 * copies} cards: ${copies} good, ${copies} evil and ${copies} neutral. Nobody sees those that are not dealt. Count the ones that you have seen to judge a claim.`,
    ],
    [
      'Your move',
      'Follow: put down 1 to 3 cards, and claim that they are all of one type. The leader picks the type, and the round keeps it.',
      'Challenge: turn over the last follow. Whoever was wrong takes the whole pile, and the other leads.',
      'Fold: accept the claim. The pile leaves the game, and the other side leads.',
      'Once the other hand is empty you cannot follow, and a fold loses at once.',
    ],
    [
      'Bluffing',
      'You choose the number, never the cards. Those of the claimed type go first.',
      'If you hold too few, it is a bluff, and the rest come from the type that you hold fewest of. In a tie, good goes before evil, and evil before neutral.',
      'Each button says whether it is a bluff. Point at it to see the cards that it would use.',
    ],
  ],
  keys: {
    kards:
      'Arrows or Tab move, Enter picks, Esc cancels. 1 to 9 pick a card, E ends the turn, H gives a hint.',
    boss: 'Arrows or Tab move, and Enter picks. C challenges, F folds, H gives a hint.',
  },
};

const zh: typeof en = {
  kards: [
    [
      '目标与卡牌',
      '把敌方总部的防御力降到0即可获胜。一切行动都要花费指挥点。指挥点每回合补满，并且多一个，最多12个。',
      '单位有四个数字。绿色或红色表示比卡面上的更好或更差。',
    ],
    [
      '行动',
      '先选手牌或单位，再选发亮的地方，也可以直接拖过去。选定目标之后才会花费指挥点；在此之前，再点一次即可收回。',
      '单位部署在支援线上，没有闪击就要等一回合。之后每回合可以移动或攻击，坦克两样都可以。',
      '前线位于两条支援线之间，只能由一方占领，所以要先消灭那里的敌人才能上前。单位不能主动后退。',
    ],
    [
      '攻击',
      '步兵和坦克只能攻击相邻的战线，所以要占领前线才能打到总部。炮兵和飞机可以攻击任何战线。',
      '被攻击的单位会按自己的攻击力反击。总部和轰炸机不会反击。炮兵不会受到反击，轰炸机只会受到战斗机的反击。',
      '守护单位保护两侧的相邻目标，但挡不住炮兵和轰炸机。战斗机保护整条战线不受轰炸机攻击。',
    ],
    [
      '指令与状态',
      '指令立即生效。激活的反制对方看不到，会在敌方的下个回合自动触发。',
      '被压制的单位在其拥有者的下个回合结束前不能移动或攻击，但仍会反击。',
      '被抑制的单位失去关键词、能力和数值变化，但伤害仍然保留。',
      '指向或点击任何一张牌，即可查看关键词的含义。',
    ],
  ],
  numbers: {
    cost: '上方：打出这张牌所需的指挥点。',
    attack: '攻击力：它造成的伤害。',
    activationCost: '下方：每次移动或攻击所需的指挥点。',
    defense: '防御力：受到这么多伤害就会被消灭。伤害会一直保留。',
  },
  boss: (copies) => [
    [
      '目标与卡牌',
      '先出完手牌者获胜。最后一轮结束时手牌少者获胜，张数相同算BOSS赢。',
      `整副牌共${3 * copies}张：善、恶、中立各${copies}张。没发出的牌谁也看不到。数一数你见过的牌，就能判断宣称的真假。`,
    ],
    [
      '你的行动',
      '跟牌：扣下1到3张牌，宣称它们都是同一种类型。类型由先出的一方决定，一轮之内不变。',
      '质疑：翻开上一手牌。错的一方收下整个牌堆，另一方先出。',
      '不跟：接受宣称。牌堆移出游戏，对方先出。',
      '对方出完手牌后，你就不能再跟牌，这时不跟会立即输掉。',
    ],
    [
      '吹牛',
      '你只能选张数，不能选牌。宣称的那种牌会先出。',
      '这种牌不够时就是吹牛，会用你最少的那种牌凑数。张数相同时，先用善，再用恶，最后用中立。',
      '每个按钮都标明了是不是吹牛。指向按钮即可看到它会用掉哪些牌。',
    ],
  ],
  keys: {
    kards: '方向键或 Tab 移动，Enter 选择，Esc 取消。1 到 9 选择手牌，E 结束回合，H 获得提示。',
    boss: '方向键或 Tab 移动，Enter 选择。C 质疑，F 不跟，H 获得提示。',
  },
};

export const HELP_WORDS: Localized<typeof en> = { en, zh };
