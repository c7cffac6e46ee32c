export type { BattleCommand } from '../env/boss/actions.js';
export { CardType } from '../env/boss/cards.js';
export type { Fight, GameState } from './terminal/boss/fight.js';
export { runBossFight } from './terminal/boss/loop.js';
export { parseBattleCommand } from './text/boss/parse.js';
export { handleSystemCommand, type SystemResult } from './terminal/boss/system.js';
export type { Io } from './terminal/screen/io.js';
