import { BossFight } from '../../env/boss/fight.js';
import type { Game } from '../../env/core/game.js';
import type { Player } from '../../env/core/header.js';
import { BattleEngine } from '../../env/kards/battle/battle-engine.js';
import type { ActionResult } from '../../env/kards/battle/results.js';
import type { UnitDefinition } from '../../env/kards/cards/definition.js';
import { type BenchCase, repeat, type Work } from '../case.js';

// The classes that programs use in place of `Game`.

const RAIDER: UnitDefinition = {
  id: 'raider',
  name: 'Raider',
  nation: 'germany',
  type: 'tank',
  cost: 0,
  activationCost: 0,
  attack: 1,
  defense: 1,
  keywords: ['blitz'],
};
const CALLS_PER_TRADE = 6;

/** A refusal is far cheaper than the action, so timing one by mistake would overstate the speed. */
function succeeded(result: ActionResult): ActionResult {
  if (!result.success) throw new Error(`The benchmark's action was refused: ${result.message}`);
  return result;
}

/** Two tanks are deployed and destroy each other, which leaves the sandbox empty again. */
function tradeTanks(battle: BattleEngine): ActionResult {
  const deploy = (player: Player): number =>
    succeeded(battle.deployUnitToSupport(RAIDER, player)).unitId as number;
  const first = deploy(0);
  succeeded(battle.moveUnit(first, ['front'], 0));
  succeeded(battle.endTurn());
  const second = deploy(1);
  succeeded(battle.attackTarget(second, first, 1));
  return succeeded(battle.endTurn());
}

export function battleCases({ ruleset: { options } }: Game): BenchCase[] {
  return [
    {
      name: 'create',
      unit: 'call',
      prepare: () => repeat(4, (seed) => new BattleEngine({ ...options, seed })),
    },
    { name: 'sandbox', unit: 'call', prepare: () => repeat(4, () => BattleEngine.sandbox()) },
    {
      name: 'actions',
      unit: 'call',
      prepare() {
        const battle = BattleEngine.sandbox();
        return repeat(16, () => tradeTanks(battle), CALLS_PER_TRADE);
      },
    },
    {
      name: 'read',
      unit: 'call',
      prepare() {
        const battle = BattleEngine.sandbox();
        const ids = Array.from({ length: 4 }, () => battle.debug.place(RAIDER, 0));
        return repeat(64, (count) => (count % 2 ? battle.line('support', 0) : battle.unit(ids[count % 4])));
      },
    },
  ];
}

/** Whole fights as a host game runs them: the display, then a move of the player's or the boss's. */
function playFights({ ruleset: { options } }: Game): Work {
  let seed = 0;
  return () => {
    const fight = new BossFight({ ...options, seed: seed++ });
    let moves = 0;
    for (; !fight.gameOver; moves++) {
      if (fight.getDisplayState().currentTurn === 'boss') fight.bossTurn();
      else fight.playerAction(fight.getHintContext().legalMoves[0]);
    }
    return moves;
  };
}

export const fightCases = (game: Game): BenchCase[] => [
  { name: 'moves', unit: 'move', prepare: () => playFights(game) },
];
