import type { Hq, KardsView, SideView, Unit } from './view.js';

const thing = (it: Unit | Hq): string =>
  it.id === 'hq'
    ? `[HQ ${it.defense}]`
    : `[#${it.id} ${[`${it.name} ${it.attack}/${it.defense}`, ...it.keywords].join(', ')}]`;

const side = ({ name, kredits, slots, handSize, deckSize }: SideView): string =>
  `${name}: ${kredits}/${slots} kredits, ${handSize} in hand, ${deckSize} in deck`;

export function renderView(view: KardsView): string {
  return [
    view.stage === 'mulligan' ? 'Mulligan' : `Turn ${view.turn}`,
    side(view.enemy),
    `Support ${view.enemy.support.map(thing).join(' ')}`,
    `Front   ${view.front.map(thing).join(' ')}`,
    `Support ${view.own.support.map(thing).join(' ')}`,
    side(view.own),
    `Hand    ${view.own.hand.map(({ card }) => `${card.name} (${card.cost}K)`).join(', ')}`,
  ].join('\n');
}
