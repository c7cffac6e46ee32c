// Rates an agent of your own in a round robin with two bots.
import { fileURLToPath } from 'node:url';
import { arena } from 'kards-gym/agents';

// An agent that is given by its path can play on every core. An object would do too, on one.
const mine = fileURLToPath(new URL('playout-agent.js', import.meta.url));
const { standings } = await arena({ game: 'boss', agents: [mine, 'honest', 'random'], games: 400 });

for (const { agent, elo, winRate } of standings) {
  console.log(
    `${agent === mine ? 'mine' : agent}: Elo ${elo.toFixed(0)}, wins ${(100 * winRate).toFixed(0)}%`,
  );
}
