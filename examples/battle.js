// A short battle, move by move, in a sandbox: any card may be played, and nobody draws.
import { BattleEngine } from 'kards-gym';

const [GERMANY, USA] = [0, 1];
const battle = BattleEngine.sandbox({ playerNames: ['Germany', 'USA'] });
battle.debug.setKreditSlots(GERMANY, 4);
battle.debug.setKreditSlots(USA, 4);
battle.debug.setKredits(GERMANY, 4);

/** An action never throws. Its result tells what happened, or why nothing did. */
function narrate(result) {
  console.log(result.success ? `  ${result.message}` : `  Refused (${result.reason}): ${result.message}`);
  return result;
}

console.log('A tank with Blitz acts on the turn that it arrives.');
const panzer = narrate(battle.deployUnitToSupport('panzer-ii', GERMANY)).unitId;
narrate(battle.moveUnit(panzer, ['front'], GERMANY));
narrate(battle.attackTarget(panzer, 'hq', GERMANY));
narrate(battle.endTurn());

console.log('Other units must wait a turn, but Guard protects their neighbours at once.');
const rifles = narrate(battle.deployUnitToSupport('rifle-company', USA)).unitId;
narrate(battle.attackTarget(rifles, panzer, USA));
narrate(battle.endTurn());

console.log('So the tank has to fight the guard, which fires back.');
narrate(battle.attackTarget(panzer, 'hq', GERMANY));
narrate(battle.attackTarget(panzer, rifles, GERMANY));

console.log(`\n${battle.game.render(GERMANY)}`);
