import { foldText, quote, requireKnownKeys, suggest, UsageError } from '../core/checks.js';
import type { Game } from '../core/game.js';
import { COMMON_FIELDS, type Position, type SetUp } from '../core/position.js';
import { ACTIONS, CHALLENGE } from './actions.js';
import { type BossResetOptions, type BossSettings, checkHands } from './options.js';
import { deal, perform } from './rules.js';

const ACTION_NAMES = ACTIONS.map(({ name }) => name);

/** A fight is its deal and its moves, so a written position is too. `trial` is a game that may be overwritten. */
export function readBossPosition(position: Position, settings: BossSettings, trial: Game): SetUp {
  requireKnownKeys('field', position, [...COMMON_FIELDS, 'hands', 'moves']);
  const { hands: given = {}, moves = [] } = position as BossResetOptions & { moves?: unknown };
  checkHands(given, settings);
  if (!Array.isArray(moves))
    throw new UsageError(`moves must be a list, such as [follow 2 good, fold], not ${quote(moves)}.`);
  const hands = structuredClone(given);

  deal(trial.cells, settings, hands);
  trial.updateLegalActions();
  const actions = Array.from(moves, (name, index) => {
    const action = typeof name === 'string' ? ACTION_NAMES.indexOf(foldText(name)) : -1;
    const move = `Move ${index + 1}, ${quote(name)},`;
    if (action < 0) throw new UsageError(`${move} is unknown. ${suggest(name, ACTION_NAMES)}`);
    if (trial.over) throw new UsageError(`${move} comes after the end of the fight.`);
    if (!trial.legal.has(action)) throw new UsageError(`${move} cannot be made. ${trial.refusal(action)}`);
    if (action === CHALLENGE && !(hands.player && hands.boss))
      throw new UsageError(`${move} needs both hands, since the cards decide who loses it. Give both.`);
    trial.applyLegal(action);
    return action;
  });
  return ({ cells }) => {
    deal(cells, settings, hands);
    for (let index = 0; index < actions.length; index++) perform(cells, actions[index]);
  };
}
