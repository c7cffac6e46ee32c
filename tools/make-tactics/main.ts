import type { Floor } from '../../env/boss/options.js';
import { bossTactics } from './boss.js';
import { kardsTactics } from './kards.js';

// Prints tactical positions for a new version of a suite: those of KARDS, or given a floor, of the boss fight.
// node dist/make-tactics.js 7 > evaluation/suite/tactics/boss-7.json

const [floor] = process.argv.slice(2);
const tactics = floor === undefined ? kardsTactics() : bossTactics(Number(floor) as Floor);
console.log(`[\n${tactics.map((tactic) => JSON.stringify(tactic)).join(',\n')}\n]`);
