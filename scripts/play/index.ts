export type { BattleCommand } from '../../env/boss/actions.js';
export { CardType } from '../../env/boss/cards.js';
export type { Fight, GameState } from './boss/fight.js';
export { runBossFight } from './boss/loop.js';
export { parseBattleCommand } from '../text/boss/parse.js';
export { handleSystemCommand, type SystemResult } from './boss/system.js';
export type { Io } from './io.js';
