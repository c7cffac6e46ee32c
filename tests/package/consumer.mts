// Compiled in a project that has installed the package and nothing else.
import { type Agent, createGame, KardsEnv, type KardsView } from 'kards-gym';
import { arena, train } from 'kards-gym/agents';
import { parseBattleCommand } from 'kards-gym/play';

const agent: Agent<KardsView> = {
  act: (seat) => (seat.view().turn > 1 ? seat.randomAction() : seat.legalActions()[0]),
};
const [observation] = new KardsEnv({ opponent: agent }).reset({ seed: 0 });
const { standings } = await arena({ game: createGame('kards'), agents: [agent, 'random'] });
export const figures: number[] = [observation[0], standings[0].elo];

// @ts-expect-error A floor is a number.
createGame('boss', { floor: 'seven' });
// @ts-expect-error Steps are a number.
await train({ game: 'boss', steps: 'many' });
// @ts-expect-error A command is text.
parseBattleCommand(7);
