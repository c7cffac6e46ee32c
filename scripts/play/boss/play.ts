import { loadAgent } from '../../../agents/load-agent.js';
import { BossFight } from '../../../env/boss/fight.js';
import { withTerminal } from '../io.js';
import type { PlayRequest } from '../request.js';
import { runBossFight } from './loop.js';
import { TEXTS } from './texts.js';

export async function playBoss({ game, agent = 'boss', language, seed }: PlayRequest): Promise<void> {
  const boss = await loadAgent(agent, game);
  const fight = new BossFight({ ...game.ruleset.options, boss, language, seed });
  await withTerminal((io) => {
    io.write(TEXTS[language].opening(fight.floor, fight.bossName));
    io.write(fight.greeting);
    return runBossFight(fight, { inBossFight: true }, io);
  });
}
