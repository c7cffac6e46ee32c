import { Moment, MOMENTS } from '../../state/card.js';
import type { TriggerWord } from './word.js';

const own = (moment: TriggerWord['moment']): TriggerWord => ({ moment, of: 'self' });
const anyones = (moment: TriggerWord['moment']): TriggerWord => ({ moment, of: 'any' });

export const TRIGGERS = {
  played: own('order'),
  deployed: own('deploy'),
  destroyed: own('destroy'),
  turnStart: { moment: 'turnStart', of: 'friendly' },
  turnEnd: { moment: 'turnEnd', of: 'friendly' },
  attacks: own('attack'),
  isAttacked: own('attacked'),
  movesToFront: own('move'),
  takesDamage: own('damage'),
  destroysUnit: own('kill'),
  unitDeployed: anyones('deploy'),
  orderPlayed: anyones('order'),
  static: own('always'),

  entersPlay: own('enter'),
  leavesPlay: own('leave'),
  returnsToHand: own('return'),
  retreats: own('retreat'),
  dealsDamage: own('hit'),
  dealsCombatDamage: own('combatHit'),
  isDamaged: own('hurt'),
  afterAttack: own('afterAttack'),
  afterCombat: own('afterCombat'),
  isRepaired: own('repair'),
  isPinned: own('pin'),
  isSuppressed: own('suppress'),
  gainsStats: own('boost'),
  promoted: own('promote'),
  revealed: own('reveal'),
  joinsPincer: own('pincer'),
  losesKeyword: own('keywordLoss'),
  isTargeted: own('targeted'),
  isTargetedByDeployment: own('deploymentTargeted'),
  cardPlayed: anyones('play'),
  cardDrawn: anyones('draw'),
  cardDiscarded: anyones('discard'),
  countermeasureFired: anyones('fire'),
  cardConverted: anyones('convert'),
  deckShuffled: anyones('shuffle'),
  hqGainsDefense: anyones('fortify'),
  slotsGained: anyones('slotGain'),
  slotsLost: anyones('slotLoss'),
  enemyTurnStart: { moment: 'turnStart', of: 'enemy' },
  enemyTurnEnd: { moment: 'turnEnd', of: 'enemy' },
} as const satisfies Record<string, TriggerWord>;

export type TriggerName = keyof typeof TRIGGERS;

export const momentOf = ({ moment }: Pick<TriggerWord, 'moment'>): Moment => MOMENTS.indexOf(moment);

/** Whether the one whose moment it is, is a player. Their HQ then stands for them. */
export function isPlayersMoment(trigger: Pick<TriggerWord, 'moment'>): boolean {
  const moment = momentOf(trigger);
  return (
    moment === Moment.Order ||
    moment === Moment.TurnStart ||
    moment === Moment.TurnEnd ||
    moment >= Moment.Convert
  );
}

export const isCardsMoment = (trigger: TriggerWord): boolean =>
  momentOf(trigger) >= Moment.Play && !isPlayersMoment(trigger);
